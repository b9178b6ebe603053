package rig

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// StartStatefulSetController starts an API server, and a controller manager that only runs StatefulSets.
// Both have the given feature gates, and come from a folder or, if that is empty, from PATH.
func StartStatefulSetController(tb testing.TB, folder, gates string) *Host {
	tb.Helper()
	log.SetLogger(logr.Discard())
	env := &envtest.Environment{
		UseExistingCluster: new(false),
		ControlPlane: envtest.ControlPlane{
			Etcd:      &envtest.Etcd{Path: Program(tb, "etcd")},
			APIServer: &envtest.APIServer{Path: Program(tb, filepath.Join(folder, "kube-apiserver"))},
		},
		ControlPlaneStartTimeout: startTimeout,
	}
	env.ControlPlane.APIServer.Configure().Set("feature-gates", gates)
	tb.Cleanup(func() { Must(tb, env.Stop()) })
	config, err := env.Start()
	Must(tb, err)

	address := FreeAddress(tb)
	serve(tb, exec.Command(Program(tb, filepath.Join(folder, "kube-controller-manager")), "--kubeconfig="+WriteFile(tb, env.KubeConfig),
		"--controllers=statefulset-controller", "--leader-elect=false", "--feature-gates="+gates,
		"--bind-address=127.0.0.1", "--secure-port="+address[len("127.0.0.1:"):]), address)
	return connect(tb, config)
}
