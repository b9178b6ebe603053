package e2e

import (
	"errors"
	"fmt"
	"os"
	"testing"
	"time"
)

// packageEmptyFunction builds ./emptyfunction in the folder $1, and pushes it as $2.
const packageEmptyFunction = `
mkdir -m 755 "$1/root" "$1/package"
CGO_ENABLED=0 go build -o "$1/root/function" ./emptyfunction
chmod 755 "$1/root/function"
printf '%s\n' 'apiVersion: meta.pkg.crossplane.io/v1' 'kind: Function' 'metadata: {name: empty}' >"$1/package/crossplane.yaml"
../../hack/image-tarball "$2" "$(go env GOARCH)" "$1/root" '{"Entrypoint": ["/function"], "User": "65532"}' >"$1/image.tar"
crossplane xpkg build --package-root="$1/package" --examples-root="$1/none" --embed-runtime-image-tarball="$1/image.tar" --package-file="$1/empty.xpkg"
crossplane xpkg push --package-files="$1/empty.xpkg" "$2"`

// installEmptyFunction installs a Function named empty, which returns no resources.
func installEmptyFunction(t *testing.T) {
	image := os.Getenv("REGISTRY") + "/empty-function:v0.1.0"
	_, err := run("", "bash", "-euc", packageEmptyFunction, "package", t.TempDir(), image)
	must(t, err)
	must(t, kubectlApply(fmt.Sprintf(`{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: empty}, spec: {package: %q}}`, image)))
	function := object("pkg.crossplane.io/v1", "Function", "", "empty")
	t.Cleanup(func() { must(t, host.Delete(ctx, function)) })
	eventually(t, "the empty function is healthy", func() error { return errors.Join(host.refresh(function), isTrue(function, "Healthy")) })
}

// makeMistakesInTheComposition is for a cluster with a Composition of its own, from useInput("").
func makeMistakesInTheComposition(t *testing.T, c *cluster) {
	needPrivateHost(t, "has the architecture for which the test builds a function")
	ns := c.namespace
	installEmptyFunction(t)
	w := c.writeWitness()
	objects, pods := ns.inventory(uid), c.podRuns()
	expectKept := func() error { return errors.Join(ns.inventory(uid).same(objects), c.podRuns().same(pods)) }

	withoutOurStep := ns.name + "-other"
	must(t, kubectlApply(composition(withoutOurStep, "empty", "")))
	t.Cleanup(func() {
		must(t, host.Delete(ctx, object("apiextensions.crossplane.io/v1", "Composition", "", withoutOurStep)))
	})
	for name, mistake := range map[string]func(){
		"a later step returns no resources": func() {
			must(t, kubectlApply(composition(ns.name, functionName, "")+"\n  - {step: empty, functionRef: {name: empty}}"))
		},
		"the Composition lacks our step": func() { c.edit(`crossplane: {compositionRef: {name: ` + withoutOurStep + `}}`) },
	} {
		mistake()
		c.waitForComplaint("has not released")
		consistently(t, 4*time.Second, "nothing goes while "+name, expectKept)

		ns.useInput("")
		c.edit(`crossplane: {compositionRef: {name: ` + ns.name + `}}`)
		c.waitUp()
		must(t, expectKept())
	}
	w.expectKept()
}
