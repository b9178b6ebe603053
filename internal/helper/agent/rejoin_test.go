package agent

import (
	"os"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/prepare"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func TestANodeForgetsItsCredentialsOnceForEachStepOfARotation(t *testing.T) {
	root := ht.Dir(t, map[string]string{"sys/fs/cgroup/cgroup.controllers": "", "proc/self/cgroup": "0::/\n"})
	files := []string{root + "/data/kubelet.conf", root + "/kubelet/pki/client.pem", root + "/kubelet/pods/a/volume"}
	for _, c := range []struct {
		step int32
		kept []bool
	}{
		{3, []bool{false, false, true}},
		{3, []bool{true, true, true}},
		{5, []bool{false, false, true}},
	} {
		for _, file := range files {
			ht.Must(t, prepare.Write(protocol.Text{To: file}))
		}
		rejoin := &protocol.Rejoin{Step: c.step, StepFile: root + "/data/step", Credentials: []string{files[0], root + "/kubelet/pki", root + "/data/absent"}}
		_, err := Prepare(&protocol.Agent{Kubeconfig: files[0], Rejoin: rejoin}, root, Resources{}, nil)
		ht.Must(t, err)
		var kept []bool
		for _, file := range files {
			_, err := os.Stat(file)
			kept = append(kept, err == nil)
		}
		ht.Equal(t, kept, c.kept)
	}
}
