package agent

import (
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func TestANodeOffersNoMoreThanItsContainersLimits(t *testing.T) {
	// The host's node has 16 CPUs and 64Gi. Of a limit of 8Gi, the guest's pods get all but 256Mi.
	root := ht.Dir(t, map[string]string{
		"sys/fs/cgroup/cgroup.controllers": "", "proc/self/cgroup": "0::/\n",
		"sys/devices/system/cpu/online": "0-7,9,16-22\n", "proc/meminfo": "MemTotal:       67108864 kB\nMemFree: 1 kB\n",
	})
	const rest = "cpu=13500m,memory=60397977600"
	limits := Resources{MilliCPU: 2500, Memory: 8 << 30}
	for name, c := range map[string]struct {
		config     protocol.Agent
		limits     Resources
		args, want []string
	}{
		"the kubelet":      {protocol.Agent{}, limits, nil, []string{"--system-reserved=" + rest}},
		"a small limit":    {protocol.Agent{}, Resources{Memory: 512 << 20}, nil, []string{"--system-reserved=memory=68316823552"}},
		"a limit to spare": {protocol.Agent{}, Resources{MilliCPU: 32000, Memory: 128 << 30}, nil, []string{}},
		"k0s": {
			protocol.Agent{KubeletFlag: "--extra", JoinKubeletArgs: true, KubeletArgs: []string{"--system-reserved=pid=9"}}, limits, []string{"--debug"},
			[]string{"--extra=--system-reserved=pid=9 --system-reserved=" + rest + ",pid=9", "--debug"},
		},
		"k3s": {
			protocol.Agent{KubeletFlag: "--kubelet-arg"}, limits, []string{"--kubelet-arg=system-reserved=cpu=1"},
			[]string{"--kubelet-arg=system-reserved=cpu=1", "--kubelet-arg=system-reserved=" + rest},
		},
		"the tenant has reserved the difference": {
			protocol.Agent{}, limits, []string{"--system-reserved", "cpu=14", "--kube-reserved=memory=57Gi"},
			[]string{"--system-reserved", "cpu=14", "--kube-reserved=memory=57Gi"},
		},
		"the tenant has reserved a part": {
			protocol.Agent{}, Resources{MilliCPU: 2500}, []string{"--kube-reserved=cpu=500m"},
			[]string{"--kube-reserved=cpu=500m", "--system-reserved=cpu=13"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.config.Command = []string{"program"}
			got, err := Prepare(&c.config, root, c.limits, c.args)
			ht.Must(t, err)
			ht.Equal(t, got.Command[1:], c.want)
		})
	}
}
