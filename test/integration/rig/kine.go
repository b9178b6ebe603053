package rig

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"net"
	"net/http"
	"os"
	"os/exec"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/keyutil"
)

// A KineServer is a real API server on kine and SQLite, which keeps its address when it restarts.
type KineServer struct {
	Config *rest.Config

	address string
	args    []string
	running *process
}

// APIServerOnKine starts a KineServer with state.db in a folder.
func APIServerOnKine(tb testing.TB, dir string) *KineServer {
	tb.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	Must(tb, err)
	encoded, err := keyutil.MarshalPrivateKeyToPEM(key)
	Must(tb, err)
	address, keyFile := FreeAddress(tb), WriteFile(tb, encoded)
	_, port, err := net.SplitHostPort(address)
	Must(tb, err)
	s := &KineServer{
		Config:  &rest.Config{Host: "https://" + address, BearerToken: "rig", QPS: -1, TLSClientConfig: rest.TLSClientConfig{Insecure: true}},
		address: address,
		args: []string{
			"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", "--secure-port=" + port, "--cert-dir=" + tb.TempDir(),
			"--token-auth-file=" + WriteFile(tb, []byte("rig,rig,rig,system:masters")), "--service-cluster-ip-range=10.53.0.0/16",
			"--service-account-issuer=https://example.com", "--service-account-key-file=" + keyFile, "--service-account-signing-key-file=" + keyFile,
		},
	}
	s.start(tb, dir)
	return s
}

// Restart kills the API server, and starts one on the database in another folder.
func (s *KineServer) Restart(tb testing.TB, dir string) {
	tb.Helper()
	_, _ = s.running.Stop(os.Kill) // The error only says that it was killed.
	s.start(tb, dir)
}

func (s *KineServer) start(tb testing.TB, dir string) {
	tb.Helper()
	s.running = serve(tb, exec.Command(Program(tb, "kube-apiserver"), append(s.args, "--etcd-servers=http://"+Kine(tb, dir))...), s.address)
	client, err := rest.HTTPClientFor(s.Config)
	Must(tb, err)
	Must(tb, wait.PollUntilContextTimeout(tb.Context(), 100*time.Millisecond, startTimeout, true, func(context.Context) (bool, error) {
		response, err := client.Get(s.Config.Host + "/readyz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK, nil
	}))
}
