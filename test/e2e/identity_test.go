package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/go-jose/go-jose/v4"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
)

// serveBucket stands for the web server in front of a public bucket. It returns its URL and its CA.
func serveBucket(t *testing.T, b bucket) (address string, ca []byte) {
	t.Helper()
	listener, _, ca := listenOnTheNode(t)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		document, err := bucket{server: b.server, name: b.name + r.URL.Path}.call(http.MethodGet)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, document)
	}))
	must(t, server.Listener.Close())
	server.Listener = listener
	server.Start()
	t.Cleanup(server.Close)
	return "https://" + listener.Addr().String(), ca
}

// tokenFor asks the guest for a token of its default ServiceAccount, as a kubelet does.
func (c *cluster) tokenFor(audiences ...string) (token string, header jose.Header) {
	c.t.Helper()
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{Audiences: audiences}}
	eventually(c.t, "the guest issues a token", func() error {
		return c.guest().SubResource("token").Create(ctx, &corev1.ServiceAccount{ObjectMeta: named("default", "default")}, request)
	})
	signed, err := jose.ParseSigned(request.Status.Token, []jose.SignatureAlgorithm{jose.RS256, jose.ES256})
	must(c.t, err)
	return request.Status.Token, signed.Signatures[0].Header
}

func (c *cluster) knowsToken(token, user string) error {
	got, err := whoAmI(c.as(token))
	if err == nil && got.Username != user {
		return fmt.Errorf("the token is of %s", got.Username)
	}
	return err
}

// A second guest's API server stands for the cloud, with the OIDC verifier of Kubernetes.
func TestASecondGuestAcceptsTheFirstOnesTokensThroughARotation(t *testing.T) {
	needPrivateHost(t, "has a node on which the test can serve the issuer's URL")
	t.Parallel()
	const account, inCloud = "system:serviceaccount:default:default", "first:system:serviceaccount:default:default"
	ns := newNamespace(t)
	b := ns.createBucket()
	address, ca := serveBucket(t, b)
	issuer := address + "/" + ns.name + "/first"
	ns.createSecret("s3", b.credentials())
	first := ns.apply("first", onSQLite)
	first.waitUp()
	earlier, _ := first.tokenFor()

	first.edit(fmt.Sprintf(`workloadIdentity: {issuer: "%s/{namespace}/{name}", publishAhead: 20s,
  bucket: {url: "s3://%s/{namespace}/{name}?use_path_style=true&endpoint=http://%s", secretName: s3}}`, address, b.name, b.server.Host))
	first.waitFor("IdentityPublished", "Ready")
	cloud := ns.apply("cloud", fmt.Sprintf(`{datastore: {kine: {}}, authentication: {jwt: [{issuer: {url: %q, audiences: [cloud], certificateAuthority: %q},
  claimMappings: {username: {claim: sub, prefix: "first:"}}}]}}`, issuer, ca))
	cloud.waitUp()

	before, header := first.tokenFor("cloud")
	if header.Algorithm != "RS256" || header.KeyID != first.status("workloadIdentity", "keyID") {
		t.Errorf("the token's header is %+v", header)
	}
	eventually(t, "the cloud has read the issuer's documents", func() error { return cloud.knowsToken(before, inCloud) })
	must(t, first.knowsToken(earlier, account))
	if own, _ := first.tokenFor(); first.knowsToken(own, account) != nil || cloud.knowsToken(own, inCloud) == nil {
		t.Error("a pod's ordinary token must be good in its own guest, and nowhere else")
	}

	first.edit(`workloadIdentity: {generation: 1}`)
	var after string
	eventually(t, "another key signs", func() error {
		token, now := first.tokenFor("cloud")
		must(t, cloud.knowsToken(token, inCloud))
		if after = token; now.KeyID == header.KeyID {
			return fmt.Errorf("%s still does: %s", now.KeyID, first.condition("IdentityPublished").Message)
		}
		return nil
	})
	first.waitFor("IdentityPublished", "Ready")
	must(t, first.knowsToken(earlier, account))
	must(t, cloud.knowsToken(before, inCloud))
	must(t, cloud.knowsToken(after, inCloud))
}
