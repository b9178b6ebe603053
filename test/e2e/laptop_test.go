package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
)

const laptopPage = "tenants/laptop.md"

// The Composition is the one that hack/install applied. The example's agent stays pending here, since its image is
// only in kind, so the test ends where the guest has the Deployment and the page's kubeconfig reaches it.
func TestFollowTheLaptopPage(t *testing.T) {
	needPrivateHost(t, "has its node ports on 127.0.0.1, as kind publishes them")
	t.Parallel()
	c, dir := &cluster{namespace: newNamespaceFor(t, upstream), name: "demo"}, t.TempDir()
	_, err := kubectl("label", "--overwrite", "namespace", c.namespace.name, podSecurityLabel+"=privileged")
	must(t, err)
	example, err := os.ReadFile(repository + "/example/laptop/xr.yaml")
	must(t, err)
	must(t, kubectlApply(strings.Replace(atHostsVersion(string(example)), "namespace: default", "namespace: "+c.namespace.name, 1)))

	c.waitFor("ControlPlaneReady")
	guest := c.guest()
	eventually(t, "the guest has the Deployment", func() error {
		return guest.refresh(&appsv1.Deployment{ObjectMeta: named("default", "hello")})
	})
	eventually(t, "the agent has the image that hack/laptop loads", func() error {
		return says("laptop.invalid/node:" + upstream.version)(kubectl("get", "pods", "--namespace="+c.namespace.name, "--output=jsonpath={..image}"))
	})

	blocks := readManual(t)[laptopPage]
	must(t, os.MkdirAll(filepath.Join(dir, "dist", "laptop"), 0o700))
	must(t, says("hello")(run("", "bash", "-euo", "pipefail", "-c", `cd "$1"
kubectl config view --raw --flatten >host.kubeconfig
export KUBECONFIG=$PWD/host.kubeconfig
kubectl config set-context --current --namespace="$2"
`+strings.Join(blocks, ""), "laptop", dir, c.namespace.name)))
}
