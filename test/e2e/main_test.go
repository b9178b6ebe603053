// Package e2e installs the packages on a real host, as a user would, and runs
// real clusters there. Run it with `make e2e`; docs/contributing/testing.md has the details.
//
// Files named harness_*.go hold what the tests share.
package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"testing"

	"github.com/go-logr/logr"
	"k8s.io/client-go/tools/clientcmd"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

// repository is the checkout's top folder.
const repository = "../.."

var (
	// host is the cluster where Crossplane runs.
	host *kube

	// ctx is never cancelled, since clean-up uses it too. Each wait has its own deadline.
	ctx = context.Background()
)

func TestMain(m *testing.M) {
	flag.Parse()
	ctrllog.SetLogger(logr.Discard())
	if err := setUp(); err != nil {
		fmt.Fprintln(os.Stderr, "cannot set up the host:", err)
		os.Exit(1)
	}
	m.Run()
}

func setUp() error {
	// Whatever cluster the shell happens to point at is not ours to install on.
	if os.Getenv("DIST") == "" || !onPrivateHost() && os.Getenv("E2E_KUBECONFIG") == "" {
		return errors.New("run these tests with `make e2e`")
	}
	if err := checkTested(); err != nil {
		return err
	}
	config, err := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	if err != nil {
		return err
	}
	if host, err = connect(config); err != nil {
		return err
	}
	return install()
}

// onPrivateHost is false for a cluster given by E2E_KUBECONFIG, which pulls the upstream images.
func onPrivateHost() bool { return os.Getenv("E2E_TESTHOST") != "" }

func haveK0s() bool { return !onPrivateHost() || os.Getenv("K0S_BINARY") != "" }

func haveProvider() bool { return !onPrivateHost() || os.Getenv("PROVIDER_KUBERNETES_BINARY") != "" }

// skip words the reason so that hack/e2e can list it at the end.
func skip(t testing.TB, reason string) {
	t.Helper()
	t.Skipf("SKIPPED %s: %s", t.Name(), reason)
}

func needK0s(t testing.TB) {
	t.Helper()
	if !haveK0s() {
		skip(t, "K0S_BINARY is not set")
	}
}

var largeTests = make(chan struct{}, runtime.NumCPU())

// largeAndParallel replaces t.Parallel in a long test with several replicas or machines. Only one of those runs
// for each core, because more of them starve each other, and then every start of a pod takes minutes.
func largeAndParallel(t *testing.T) {
	t.Helper()
	t.Parallel()
	largeTests <- struct{}{}
	t.Cleanup(func() { <-largeTests })
}

// soak is for a test that mostly waits, or goes over what a shorter one has covered.
func soak(t testing.TB) {
	t.Helper()
	if os.Getenv("E2E_SOAK") == "" {
		skip(t, "it is left to `make soak`")
	}
}

func needProvider(t testing.TB) {
	t.Helper()
	if !haveProvider() {
		skip(t, "PROVIDER_KUBERNETES_BINARY is not set")
	}
}

func needPrivateHost(t testing.TB, why string) {
	t.Helper()
	if !onPrivateHost() {
		skip(t, "only the private host "+why)
	}
}

func needGivenCluster(t testing.TB, what string) {
	t.Helper()
	if onPrivateHost() {
		skip(t, "the private host cannot run "+what+"; set E2E_KUBECONFIG")
	}
}

func needEnv(t testing.TB, name string) string {
	t.Helper()
	value := os.Getenv(name)
	if value == "" {
		skip(t, name+" is not set")
	}
	return value
}
