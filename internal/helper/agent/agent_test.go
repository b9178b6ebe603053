package agent

import (
	"fmt"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func TestTheKubeletIsKeptToThePodsCgroupWhereItSeesTheNodes(t *testing.T) {
	k0s := protocol.Agent{
		Command: []string{"k0s", "worker"}, KubeletFlag: "--kubelet-extra-args", JoinKubeletArgs: true,
		KubeletArgs: []string{"--max-pods=9"}, KubeletCgroup: "kubelet", SharedCgroupsEnv: []string{"NESTING=0"},
	}
	k3s := protocol.Agent{Command: []string{"k3s", "agent"}, KubeletFlag: "--kubelet-arg", KubeletCgroup: "k3s"}
	for _, c := range []struct {
		config protocol.Agent
		cgroup string
		want   Start
	}{
		{k0s, "0::/pods/p1/c1\n", Start{Command: []string{"k0s", "worker", "--kubelet-extra-args=--cgroup-root=/pods/p1 --kubelet-cgroups=/pods/p1/kubelet --max-pods=9", "--own"}, Env: []string{"NESTING=0"}}},
		{k0s, "0::/\n", Start{Command: []string{"k0s", "worker", "--kubelet-extra-args=--max-pods=9", "--own"}, OwnCgroups: true}},
		{k3s, "1:net_cls:/\n0::/pods/p1/c1\n", Start{Command: []string{"k3s", "agent", "--kubelet-arg=cgroup-root=/pods/p1", "--kubelet-arg=kubelet-cgroups=/pods/p1/k3s", "--own"}}},
		{k3s, "0::/\n", Start{Command: []string{"k3s", "agent", "--own"}, OwnCgroups: true}},
		{protocol.Agent{Command: []string{"kubelet"}, KubeletCgroup: "kubelet"}, "0::/pods/p1/c1\n", Start{Command: []string{"kubelet", "--cgroup-root=/pods/p1", "--kubelet-cgroups=/pods/p1/kubelet", "--own"}}},
	} {
		root := ht.Dir(t, map[string]string{"sys/fs/cgroup/cgroup.controllers": "", "proc/self/cgroup": c.cgroup})
		got, err := Prepare(&c.config, root, Resources{}, []string{"--own"})
		ht.Must(t, err)
		ht.Equal(t, got, c.want)
	}
}

func TestANodeWithCgroupV1IsRefused(t *testing.T) {
	hybrid := ht.Dir(t, map[string]string{"sys/fs/cgroup/unified/cgroup.controllers": "", "proc/self/cgroup": "4:memory:/pods/p1/c1\n0::/pods/p1/c1\n"})
	_, err := Prepare(&protocol.Agent{}, hybrid, Resources{}, nil)
	ht.Contains(t, fmt.Sprint(err), "cgroup v1", "nodeSelector")
}

func TestANodeThatHasJoinedIsPointedAtTheServer(t *testing.T) {
	t.Chdir(ht.Dir(t, map[string]string{
		"sys/fs/cgroup/cgroup.controllers": "", "proc/self/cgroup": "0::/\n", "node-password": "same",
		"kubelet.conf": "clusters:\n- cluster:\n    server: https://old:1\n  name: a\n",
	}))
	config := &protocol.Agent{Kubeconfig: "kubelet.conf", Server: "https://new:2", Files: []protocol.File{{From: "node-password", To: "node/password", Mode: 0o600}}}
	_, err := Prepare(config, ".", Resources{}, nil)
	ht.Must(t, err)
	ht.Equal(t, []string{ht.Read(t, "kubelet.conf"), ht.Read(t, "node/password")}, []string{"clusters:\n- cluster:\n    server: https://new:2\n  name: a\n", "same"})

	config.Kubeconfig = "not-joined-yet"
	_, err = Prepare(config, ".", Resources{}, nil)
	ht.Must(t, err)
	ht.Equal(t, ht.Exists("not-joined-yet"), false)
}
