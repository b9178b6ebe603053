package supervise

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/history"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

func terminationMessages(dir string) (all []string) {
	for _, exit := range history.Exits(dir) {
		all = append(all, exit.Program+": "+exit.Message)
	}
	return all
}

func TestOutputAndExitCodePassThroughAndExitsAreKeptAcrossStarts(t *testing.T) {
	dir := t.TempDir()
	var stdout, stderr bytes.Buffer
	script := `printf '%0100000d\nend' 0; echo 'Error: no good' >&2; exit 3`
	code, err := (&Child{Program: history.Server, Command: []string{"sh", "-c", script}, Stdout: &stdout, Stderr: &stderr, History: history.File(dir)}).Run()
	ht.Must(t, err)
	ht.Equal(t, code, 3)
	ht.Equal(t, []string{stdout.String(), stderr.String()}, []string{strings.Repeat("0", 100000) + "\nend", "Error: no good\n"})

	code, err = (&Child{Program: history.Server, Command: []string{"sh", "-c", "echo 'Error: beside the point'; kill -9 $$"}, Stdout: &stdout, Stderr: &stderr, History: history.File(dir)}).Run()
	ht.Must(t, err)
	ht.Equal(t, code, 137)
	ht.Equal(t, terminationMessages(dir), []string{"server: no good", "server: signal: killed"})
}

func TestAContainerThatWasKilledCountsAsAnExit(t *testing.T) {
	dir := t.TempDir()
	ht.Must(t, (&history.History{Running: true}).Write(history.File(dir)))
	if _, err := (&Child{Program: history.Server, Command: []string{"no-such-program"}, History: history.File(dir)}).Run(); err == nil {
		t.Error("a program that is not there gave no error")
	}
	ht.Contains(t, strings.Join(terminationMessages(dir), "\n"), "server: it was killed", "no-such-program")
}

func TestASignalIsPassedOnAndStoppingIsNoCrash(t *testing.T) {
	t.Chdir(t.TempDir())
	signals := make(chan os.Signal, 1)
	go func() {
		ht.Eventually(t, "the child has started", func() bool { return ht.Exists("started") })
		signals <- syscall.SIGTERM
	}()
	script := "trap 'exit 7' TERM; : >started; while :; do sleep 0.05; done"
	code, err := (&Child{Program: history.Server, Command: []string{"sh", "-c", script}, Stdout: os.Stdout, Stderr: os.Stderr, Signals: signals, History: history.File(".")}).Run()
	ht.Must(t, err)
	ht.Equal(t, code, 7)
	ht.Equal(t, history.Read(history.File(".")), history.History{})
}

func TestTheProbeFollowsTheAPIServer(t *testing.T) {
	api := ht.NewAPI(t)
	expect := func(guest *kube.Guest, code int, message string) {
		t.Helper()
		answer := httptest.NewRecorder()
		waiting, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		Probe(guest).ServeHTTP(answer, httptest.NewRequestWithContext(waiting, http.MethodGet, "/readyz", nil))
		ht.Equal(t, answer.Code, code)
		ht.Contains(t, answer.Body.String(), message)
	}
	expect(&kube.Guest{Kubeconfig: "not-written-yet"}, 503, "has not started")
	expect(api.Guest, 200, "ok")
	api.Refuse("GET /readyz", apierrors.NewServiceUnavailable("[+]ping ok [-]etcd failed: reason withheld"))
	expect(api.Guest, 503, "these checks fail: etcd\n")
}

func TestEtcdIsAwaitedUntilAnyEndpointListens(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ht.Must(t, err)
	defer listener.Close()
	AwaitEtcd(t.Context(), []string{"://", "https://" + listener.Addr().String()})
	conn, err := listener.Accept()
	ht.Must(t, err)
	conn.Close()

	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	AwaitEtcd(stopped, []string{"://"})
}
