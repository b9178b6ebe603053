package e2e

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func TestControlAccessToAGuest(t *testing.T) {
	needPrivateHost(t, "can reach an issuer that the test starts")
	t.Parallel()
	ns, provider := newNamespace(t), startIssuer(t)
	c := ns.apply("demo", fmt.Sprintf(`
audit: {}
authentication:
  jwt:
  - issuer: {url: %q, audiences: [demo], certificateAuthority: %q}
    claimMappings: {username: {claim: sub, prefix: "id:"}, groups: {expression: 'dyn(claims.groups).map(g, "id:" + g)'}}`,
		provider.Issuer(), provider.ca))
	c.waitUp()
	secret := c.writeSecret()

	c.step(t, "OIDC", func(t *testing.T, c *cluster) { c.expectTokensWork(t, provider) })
	c.step(t, "Audit", func(_ *testing.T, c *cluster) { c.expectAudited(secret) })
	c.step(t, "RevokeTheKubeconfig", func(_ *testing.T, c *cluster) { c.expectRevocation() })

	var firstKey string
	c.step(t, "Encrypt", func(t *testing.T, c *cluster) {
		if !bytes.Contains(c.storedSecrets()["/registry/secrets/default/password"], secret.Data["value"]) {
			t.Fatal("the value is not in etcd even without encryption")
		}
		c.edit(`{encryption: {}}`)
		c.waitRotated("encryption", 0)
		firstKey = c.expectEncrypted(secret)
	})
	c.step(t, "RotateTheEncryptionKey", func(t *testing.T, c *cluster) {
		c.edit(`{encryption: {generation: 1}}`)
		c.waitRotated("encryption", 1)
		if key := c.expectEncrypted(secret); key == firstKey {
			t.Errorf("Secrets are still under the key %s", key)
		}
	})
}

// writeSecret creates an immutable Secret, because those must be encrypted with a new key too.
func (c *cluster) writeSecret() *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: named("default", "password"), Immutable: new(true), Data: map[string][]byte{"value": []byte(rand.Text())}}
	must(c.t, c.guest().Create(ctx, secret))
	return secret
}

// as connects with other credentials than the kubeconfig's, or none.
func (c *cluster) as(token string) *kube {
	c.t.Helper()
	config := rest.AnonymousClientConfig(c.kubeconfig())
	config.BearerToken = token
	guest, err := connect(config)
	must(c.t, err)
	return guest
}

func whoAmI(guest *kube) (authenticationv1.UserInfo, error) {
	review, err := guest.clientset.AuthenticationV1().SelfSubjectReviews().Create(ctx, &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	return review.Status.UserInfo, err
}

func listSecrets(guest *kube) error {
	_, err := guest.clientset.CoreV1().Secrets("default").List(ctx, metav1.ListOptions{})
	return err
}

func (c *cluster) expectTokensWork(t *testing.T, provider *issuer) {
	jane := c.as(provider.signIn(t, "jane", "demo"))
	var user authenticationv1.UserInfo
	eventually(t, "the issuer's token is accepted", func() (err error) {
		user, err = whoAmI(jane)
		return err
	})
	if user.Username != "id:jane" || !slices.Contains(user.Groups, "id:developers") {
		t.Errorf("the token is of %+v", user)
	}
	if _, err := whoAmI(c.as(provider.signIn(t, "jane", "another"))); !apierrors.IsUnauthorized(err) {
		t.Errorf("a token for another audience gives %v", err)
	}

	// A kubernetes cluster accepts anonymous requests, for kubeadm, and allows them almost nothing. k0s refuses them.
	refused := apierrors.IsForbidden
	if c.distribution == k0s {
		refused = apierrors.IsUnauthorized
	}
	if err := listSecrets(c.as("")); !refused(err) {
		t.Errorf("an anonymous request gives %v", err)
	}
}

func (c *cluster) expectAudited(secret *corev1.Secret) {
	eventually(c.t, "the audit log has the Secret's creation and the token's user", func() error {
		log, err := podLog(c.pods("control-plane")[0], corev1.PodLogOptions{Container: "audit"})
		var created, signedIn bool
		for line := range strings.Lines(log) {
			var event auditv1.Event
			if problem := json.Unmarshal([]byte(line), &event); problem != nil || event.RequestObject != nil || event.ResponseObject != nil {
				return fmt.Errorf("a line is no event, or has a body (%v): %.300s", problem, line) //nolint:errorlint // It may be nil.
			}
			object := event.ObjectRef
			created = created || (event.Verb == "create" && object != nil && object.Name == secret.Name && event.User.Username == "managed-cluster:admin:0")
			signedIn = signedIn || event.User.Username == "id:jane"
		}
		if !created || !signedIn {
			return errors.Join(err, fmt.Errorf("in %d bytes, the creation: %t, the user: %t", len(log), created, signedIn))
		}
		return nil
	})
}

// keepUsingTheKubeconfig acts as provider-kubernetes does, which reads the Secret for each reconcile.
func (c *cluster) keepUsingTheKubeconfig() (stop func()) {
	return keepRequesting(c.t, func() error {
		secret := &corev1.Secret{ObjectMeta: c.publicName("kubeconfig")}
		if err := host.refresh(secret); err != nil {
			return err
		}
		config, err := clientcmd.RESTConfigFromKubeConfig(secret.Data["internal"])
		if err != nil {
			return err
		}
		config.Dial = dial
		guest, err := connect(config)
		if err != nil {
			return err
		}
		defer utilnet.CloseIdleConnectionsFor(guest.clientset.CoreV1().RESTClient().(*rest.RESTClient).Client.Transport)
		return listSecrets(guest)
	})
}

func (c *cluster) revokeTheKubeconfig() {
	old, pods, stop := c.guest(), c.podRuns(), c.keepUsingTheKubeconfig()
	// The guest already trusts the next generation, so skipping one is the harder case.
	published := c.secret("kubeconfig").Data["tls.crt"]
	c.edit(`{kubeconfig: {generation: 5}}`)
	eventually(c.t, "a new kubeconfig is published", func() error {
		if bytes.Equal(c.secret("kubeconfig").Data["tls.crt"], published) {
			return errors.New("it is the old one")
		}
		return nil
	})
	c.waitUp()
	if err := listSecrets(old); !apierrors.IsForbidden(err) {
		c.t.Errorf("the cluster is ready, and the old kubeconfig gives %v", err)
	}
	must(c.t, listSecrets(c.guest()))
	stop()
	must(c.t, c.podRuns().same(pods))
}

func (c *cluster) expectRevocation() {
	if haveProvider() {
		c.edit(`{addons: {flatcarUpdates: {delivery: Provider}}}`)
		c.waitUp()
	}
	c.revokeTheKubeconfig()

	if haveProvider() {
		c.edit(`{addons: {flatcarUpdates: {nodeSelector: {after: revocation}}}}`)
		c.waitUp()
		var sets appsv1.DaemonSetList
		must(c.t, c.guest().List(ctx, &sets, client.MatchingLabels{"app.kubernetes.io/component": "flatcar-update-agent"}))
		if len(sets.Items) != 1 || sets.Items[0].Spec.Template.Spec.NodeSelector["after"] != "revocation" {
			c.t.Errorf("the provider has not applied the change: %v", sets.Items)
		}
		c.edit(`{addons: null}`)
	}
}

// waitRotated waits until a part of the status shows a generation, and logs each stage.
func (c *cluster) waitRotated(part string, generation int64) {
	c.t.Helper()
	c.followRotation(func(u *unstructured.Unstructured) bool {
		reached, found, _ := unstructured.NestedInt64(u.Object, "status", part, "generation")
		return found && reached == generation && text(u, "status", "rotation", "stage") == ""
	})
	c.waitUp()
}

// followRotation waits for a rotation, and starts the timeout again at each stage.
func (c *cluster) followRotation(done func(*unstructured.Unstructured) bool) {
	c.t.Helper()
	for stage, finished := c.status("rotation", "stage"), false; !finished; {
		eventually(c.t, fmt.Sprintf("the rotation has left the stage %q", stage), func() error {
			u := c.get()
			now := text(u, "status", "rotation", "stage")
			if finished = done(u); !finished && now == stage {
				return fmt.Errorf("it waits for %s", text(u, "status", "rotation", "waitingFor"))
			}
			stage = now
			return nil
		})
	}
}

// storedSecrets reads every Secret from etcd itself.
func (c *cluster) storedSecrets() map[string][]byte {
	c.t.Helper()
	var found struct{ KVs []struct{ Key, Value []byte } }
	must(c.t, c.etcd().call("kv/range", map[string][]byte{"key": []byte("/registry/secrets/"), "range_end": []byte("/registry/secrets0")}, &found))
	stored := map[string][]byte{}
	for _, kv := range found.KVs {
		stored[string(kv.Key)] = kv.Value
	}
	return stored
}

// expectEncrypted returns the name of the one key under which etcd has every Secret.
func (c *cluster) expectEncrypted(secret *corev1.Secret) (key string) {
	c.t.Helper()
	stored := c.storedSecrets()
	for name, value := range stored {
		after, encrypted := bytes.CutPrefix(value, []byte("k8s:enc:secretbox:v1:"))
		under, _, _ := strings.Cut(string(after), ":")
		if key = cmp.Or(key, under); !encrypted || under != key || bytes.Contains(value, secret.Data["value"]) {
			c.t.Errorf("etcd has %s as %.40q, and another Secret under %.20q", name, value, key)
		}
	}
	read := &corev1.Secret{ObjectMeta: named(secret.Namespace, secret.Name)}
	must(c.t, c.guest().refresh(read))
	if stored["/registry/secrets/default/"+secret.Name] == nil || !bytes.Equal(read.Data["value"], secret.Data["value"]) {
		c.t.Errorf("the Secret reads as %q, and etcd has %d Secrets", read.Data, len(stored))
	}
	return key
}
