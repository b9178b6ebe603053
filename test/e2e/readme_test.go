package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

var quickStart = regexp.MustCompile("(?s)## From apply to a running pod\n.*?```sh\n(.*?)```")

// The commands are the README's, but for the version. The test plays the platform team, which offers the class,
// and the cloud, which gives the load balancer its address. The cluster then lives on, to share its cost.
func TestFollowTheREADMEToARunningPod(t *testing.T) {
	needClusterAPI(t)
	largeAndParallel(t)
	readme, err := os.ReadFile(repository + "/README.md")
	must(t, err)
	block := quickStart.FindSubmatch(readme)
	if block == nil {
		t.Fatal("the README has no quick start")
	}

	c := &cluster{namespace: newNamespaceFor(t, upstream), name: "demo"}
	c.composition = "machines"
	must(t, kubectlApply(composition(c.composition, functionName, withTestClasses)))
	p := startProvider(t, c.namespace)

	script := `set -euo pipefail
cd "$1"
kubectl config view --raw --flatten >host.kubeconfig
export KUBECONFIG=$PWD/host.kubeconfig
kubectl config set-context --current --namespace="$2"
` + atHostsVersion(string(block[1]))
	type result struct {
		output string
		err    error
	}
	ended := make(chan result, 1)
	go func() {
		output, err := run("", "timeout", "10m", "bash", "-c", script, "quick-start", t.TempDir(), c.namespace.name)
		ended <- result{output, err}
	}()

	c.setLoadBalancerAddress("10.200.1.12")
	c.waitFor("ControlPlaneReady")
	describeOnFailure(t, c.guest())
	if end := <-ended; end.err != nil || !strings.HasSuffix(end.output, "\nhello\n") {
		t.Fatalf("the commands ended with %v, after printing:\n%s", end.err, end.output)
	}
	c.expectEveryApplyAccepted()
	liveOnAsAPool(t, c, p)
}
