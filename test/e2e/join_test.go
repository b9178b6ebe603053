package e2e

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
func authenticate(t *testing.T, token []byte) error {
	t.Helper()
	config, err := clientcmd.RESTConfigFromKubeConfig(bootstrapKubeconfig(t, token))
	must(t, err)
	config.Dial = dial
	guest, err := connect(config)
	must(t, err)
	_, err = guest.clientset.AuthenticationV1().SelfSubjectReviews().Create(ctx, &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	return err
}

// startMachine runs a kubelet, in namespaces of its own on the private host's network, until the test ends.
func startMachine(t *testing.T, name string, token []byte) {
	t.Helper()
	bootstrap := filepath.Join(t.TempDir(), "bootstrap.kubeconfig")
	must(t, os.WriteFile(bootstrap, bootstrapKubeconfig(t, token), 0o600))
	var log bytes.Buffer
	machine := exec.CommandContext(t.Context(), os.Getenv("E2E_TESTHOST"), "machine", name, bootstrap)
	machine.Stdout, machine.Stderr = &log, &log
	must(t, machine.Start())
	t.Cleanup(func() {
		err := machine.Wait()
		if t.Failed() {
			t.Logf("the machine ended with %v:\n%s", err, log.Bytes()[max(0, log.Len()-4000):])
		}
	})
}

func TestJoinAMachine(t *testing.T) {
	needK0s(t)
	needPrivateHost(t, "has a machine to spare")
	t.Parallel()
	c := newNamespace(t).apply("demo", `{datastore: {kine: {}}, endpoint: {type: NodePort}, join: {nodeLabels: {rack: a1}}}`)
	c.waitUp()
	join := c.secret("join").Data
	if server := string(join["server"]); server != c.status("endpoint") {
		t.Errorf("the join Secret's server is %q; want %q", server, c.status("endpoint"))
	}
	for _, part := range []string{"worker", "rack=a1", string(join["token"])} {
		if !strings.Contains(string(join["command"]), part) {
			t.Errorf("the join command lacks %.20q", part)
		}
	}

	startMachine(t, "machine-1", join["token"])
	guest := c.guest()
	eventually(t, "the machine's Node is ready", func() error { return nodeReady(guest, "machine-1") })
}

func nodeReady(guest *kube, name string) error {
	node := object("v1", "Node", "", name)
	if err := guest.refresh(node); err != nil {
		return err
	}
	return isTrue(node, "Ready")
}

func TestChangeManifestsAndTokensWithoutARestart(t *testing.T) {
	needK0s(t)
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
	eventually(t, "the token is accepted", func() error { return authenticate(t, oldToken) })

	// A new lifetime replaces the token at once; waiting for a renewal would take minutes.
	c.edit(fmt.Sprintf(`{manifests: [%s], join: {tokenLifetime: 1h}}`, manifest("kept", awkward)))
	source.StringData = map[string]string{"a.yaml": manifest("private", "two")}
	must(t, host.Update(ctx, source))
	eventually(t, "the changes arrive", func() error {
		return errors.Join(holds("kept", awkward), holds("private", "two"),
			guest.lacks(&corev1.ConfigMap{ObjectMeta: named("default", "dropped")}))
	})
	eventually(t, "a new token replaces the old", func() error {
		if err := authenticate(t, oldToken); !apierrors.IsUnauthorized(err) {
			return errors.Join(errors.New("the old token is not refused"), err)
		}
		return authenticate(t, c.secret("join").Data["token"])
	})
	must(t, c.podRuns().same(pods))
}
