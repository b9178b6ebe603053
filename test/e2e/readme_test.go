package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var quickStart = regexp.MustCompile("(?s)## From apply to a running pod\n.*?```sh\n(.*?)```")

// The commands are the README's, word for word. The test plays the cloud, which gives the
// load balancer its address, and sshd, which runs what it is sent on the machine.
func TestFollowTheREADMEToARunningPod(t *testing.T) {
	needMachines(t)
	t.Parallel()
	readme, err := os.ReadFile(repository + "/README.md")
	must(t, err)
	block := quickStart.FindSubmatch(readme)
	if block == nil {
		t.Fatal("the README has no quick start")
	}

	c, dir := &cluster{namespace: newNamespaceFor(t, upstream), name: "demo"}, t.TempDir()
	script := `set -euo pipefail
cd "$1"
kubectl config view --raw --flatten >host.kubeconfig
export KUBECONFIG=$PWD/host.kubeconfig
kubectl config set-context --current --namespace="$2"
ssh() { cat >sent.partial && mv sent.partial sent; }
` + string(block[1])
	type result struct {
		output string
		err    error
	}
	ended := make(chan result, 1)
	go func() {
		output, err := run("", "timeout", "15m", "bash", "-c", script, "quick-start", dir, c.namespace.name)
		ended <- result{output, err}
	}()

	c.setLoadBalancerAddress("10.200.1.12")
	var command []byte
	eventually(t, "the join command is sent", func() (err error) {
		if len(ended) > 0 {
			t.Fatalf("the commands ended early: %+v", <-ended)
		}
		command, err = os.ReadFile(filepath.Join(dir, "sent"))
		return err
	})
	runUntilTheEnd(t, "kubeadm-machine", "my-machine", upstream.version, string(command))
	describeOnFailure(t, c.guest())
	if end := <-ended; end.err != nil || !strings.HasSuffix(end.output, "\nhello\n") {
		t.Errorf("the commands ended with %v, after printing:\n%s", end.err, end.output)
	}
}
