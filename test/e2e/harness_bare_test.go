package e2e

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
)

// A bareServer is an API server and its datastore as plain processes, with no flag that they can do without.
type bareServer struct {
	config *rest.Config
	stop   func()

	// processes has the program of each process, by its folder in /proc.
	processes map[string]string
}

// startBareServer returns once the API server is ready, and says how long that took. dataSource is
// "etcd", or what kine takes, which is "" for SQLite.
func startBareServer(b *testing.B, dataSource string) (*bareServer, time.Duration) {
	dir := b.TempDir()
	held, err := keys.Generate(keys.SystemEntropy(), time.Now(), false)
	must(b, err)
	held["tokens"] = []byte("bench,bench,bench,system:masters")
	for name, content := range held {
		must(b, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	const store, port = "127.0.0.1:12379", "16443"
	running, cancel := context.WithCancel(ctx)
	var ended sync.WaitGroup
	s := &bareServer{
		config: &rest.Config{Host: "https://127.0.0.1:" + port, BearerToken: "bench", QPS: -1, TLSClientConfig: rest.TLSClientConfig{Insecure: true}},
		stop:   func() { cancel(); ended.Wait() },

		processes: map[string]string{},
	}
	b.Cleanup(s.stop)
	start := func(command ...string) {
		cmd := exec.CommandContext(running, command[0], command[1:]...)
		cmd.Dir, cmd.Env = dir, []string{} // The shell's GOGC would change the result.
		must(b, cmd.Start())
		s.processes[fmt.Sprint("/proc/", cmd.Process.Pid)] = command[0]
		ended.Go(func() { _ = cmd.Wait() }) // It is killed.
	}

	began := time.Now()
	if dataSource == "etcd" {
		start("etcd", "--listen-client-urls=http://"+store, "--advertise-client-urls=http://"+store, "--listen-peer-urls=http://127.0.0.1:12380")
	} else {
		start("kine", "--listen-address="+store, "--metrics-bind-address=0", "--endpoint="+dataSource)
	}
	closelyAwait(b, func() error {
		conn, err := net.Dial("tcp", store)
		if err != nil {
			return err
		}
		return conn.Close()
	})
	start("kube-apiserver", "--etcd-servers=http://"+store, "--bind-address=127.0.0.1", "--secure-port="+port, "--token-auth-file=tokens",
		"--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", "--authorization-mode=Node,RBAC",
		"--tls-cert-file=ca.crt", "--tls-private-key-file=ca.key", "--service-cluster-ip-range=10.53.0.0/16",
		"--service-account-issuer=https://kubernetes.default.svc", "--service-account-key-file=sa.pub", "--service-account-signing-key-file=sa.key")
	client, err := kubernetes.NewForConfig(s.config)
	must(b, err)
	closelyAwait(b, func() error { return client.RESTClient().Get().AbsPath("/readyz").MaxRetries(0).Do(ctx).Error() })
	return s, time.Since(began)
}
