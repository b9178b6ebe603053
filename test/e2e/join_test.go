package e2e

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// bootstrapKubeconfig unpacks a k0s join token, as `k0s worker` does.
func bootstrapKubeconfig(t *testing.T, token []byte) []byte {
	t.Helper()
	unzipped, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(token)))
	must(t, err)
	kubeconfig, err := io.ReadAll(unzipped)
	must(t, err)
	return kubeconfig
}

// authenticate returns nil if the guest accepts the join token.
func (c *cluster) authenticate(t *testing.T, token []byte) error {
	t.Helper()
	config := rest.AnonymousClientConfig(c.kubeconfig())
	config.BearerToken = string(token)
	if c.distribution == k0s {
		packed, err := clientcmd.RESTConfigFromKubeConfig(bootstrapKubeconfig(t, token))
		must(t, err)
		config = packed
	}
	config.Dial = dial
	guest, err := connect(config)
	must(t, err)
	_, err = guest.clientset.AuthenticationV1().SelfSubjectReviews().Create(ctx, &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	return err
}

func TestJoinAMachineWithThePublishedCommand(t *testing.T) {
	needK0s(t)
	needEmulation(t)
	ns := newK0sNamespace(t)
	c := ns.apply("demo", `
controlPlane: {`+ns.withMachines()+`}
datastore: {kine: {}}
endpoint: {type: LoadBalancer}
join: {nodeLabels: {x-kubernetes.io/distribution: flatcar, rack: a1}, nodeTaints: ["example.com/new=true:PreferNoSchedule"]}`)
	c.setLoadBalancerAddress("10.200.1.10")
	machine := emulate(t, "machine", "outside", k0s)
	c.waitUp()
	guest := c.guest()
	describeOnFailure(t, guest)
	app := c.deploy(t, "rack: a1", "rack: a1", slowly)

	c.step(t, "Join", func(t *testing.T, c *cluster) {
		join := c.secret("join").Data
		if server := string(join["server"]); server != c.status("endpoint") {
			t.Errorf("the join Secret's server is %q; want %q", server, c.status("endpoint"))
		}
		machine.must(t, string(join["command"]))
		slowly(t, "the machine's Node is ready", func() error { return nodeReady(guest, machine.name) })
		node := &corev1.Node{ObjectMeta: named("", machine.name)}
		must(t, guest.refresh(node))
		if !slices.Contains(node.Spec.Taints, corev1.Taint{Key: "example.com/new", Value: "true", Effect: corev1.TaintEffectPreferNoSchedule}) {
			t.Errorf("the Node has the taints %v", node.Spec.Taints)
		}
		app.waitServing(t)
		app.expectKubectlWorks(t)
	})
	c.step(t, "FlatcarUpdate", func(t *testing.T, c *cluster) { updateFlatcar(t, c, machine, app) })
}

func TestChangeManifestsAndTokensWithoutARestart(t *testing.T) {
	t.Parallel()
	manifest := func(name, value string) string {
		return fmt.Sprintf(`{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, namespace: default}, data: {value: %q}}`, name, value)
	}
	const awkward = `$(HOME) ${PATH} "quoted" \ # text`
	ns := newNamespace(t)
	source := ns.createSecret("private", map[string]string{"a.yaml": manifest("private", "one")})
	c := ns.apply("demo", fmt.Sprintf(`{datastore: {kine: {}}, join: {}, manifests: [%s, %s], manifestsFrom: [{secretName: private}]}`,
		manifest("kept", "one"), manifest("dropped", "one")))
	c.waitUp()
	guest, pods := c.guest(), c.podRuns()
	holds := func(name, value string) error {
		got := &corev1.ConfigMap{ObjectMeta: named("default", name)}
		if err := guest.refresh(got); err != nil {
			return err
		}
		if got.Data["value"] != value {
			return fmt.Errorf("%s holds %q; want %q", name, got.Data["value"], value)
		}
		return nil
	}
	eventually(t, "the manifests arrive", func() error {
		return errors.Join(holds("kept", "one"), holds("dropped", "one"), holds("private", "one"))
	})
	oldToken := c.secret("join").Data["token"]
	eventually(t, "the token is accepted", func() error { return c.authenticate(t, oldToken) })

	// A new lifetime replaces the token at once; waiting for a renewal would take minutes.
	c.edit(fmt.Sprintf(`{manifests: [%s], join: {tokenLifetime: 1h}}`, manifest("kept", awkward)))
	source.StringData = map[string]string{"a.yaml": manifest("private", "two")}
	must(t, host.Update(ctx, source))
	eventually(t, "the changes arrive", func() error {
		return errors.Join(holds("kept", awkward), holds("private", "two"),
			guest.lacks(&corev1.ConfigMap{ObjectMeta: named("default", "dropped")}))
	})
	eventually(t, "a new token replaces the old", func() error {
		if err := c.authenticate(t, oldToken); !apierrors.IsUnauthorized(err) {
			return errors.Join(errors.New("the old token is not refused"), err)
		}
		return c.authenticate(t, c.secret("join").Data["token"])
	})
	must(t, c.podRuns().same(pods))
}
