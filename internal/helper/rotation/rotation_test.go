package rotation

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
)

func newKeys(t *testing.T) keys.Signer {
	t.Helper()
	data, err := keys.Generate(keys.SystemEntropy(), time.Now(), false)
	helpertest.Must(t, err)
	parsed, err := keys.Parse(data, false)
	helpertest.Must(t, err)
	return keys.Signer{Keys: parsed, Issuer: &keys.Issuer{Entropy: keys.SystemEntropy(), Now: time.Now()}}
}

func TestARefusedSecretIsNamedAndTriedAgainByItself(t *testing.T) {
	api := helpertest.NewAPI(t)
	const a, b = "/api/v1/namespaces/one/secrets/a", "/api/v1/namespaces/two/secrets/b"
	api.Put(t, a, `{apiVersion: v1, kind: Secret}`)
	api.Put(t, b, `{apiVersion: v1, kind: Secret}`)
	api.Refuse("PATCH "+a, apierrors.NewForbidden(schema.GroupResource{}, "a", errors.New("hunter2 is too short")))

	var r Rewriter
	err := r.Rewrite(t.Context(), api.Client)
	if err == nil || !strings.Contains(err.Error(), "one/a (Forbidden)") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("the error must name the Secret and not quote the answer: %v", err)
	}
	if writes := api.Writes(""); !slices.Equal(writes, []string{"PATCH " + a, "PATCH " + b}) {
		t.Errorf("the first attempt wrote %v", writes)
	}

	api.Refuse("PATCH "+a, nil)
	helpertest.Must(t, r.Rewrite(t.Context(), api.Client))
	helpertest.Must(t, r.Rewrite(t.Context(), api.Client))
	if writes := api.Writes(""); !slices.Equal(writes, []string{"PATCH " + a}) {
		t.Errorf("the later attempts wrote %v", writes)
	}
}

func TestOnlyAJoinWithATokenUnderTheNewCACounts(t *testing.T) {
	api, old, next := helpertest.NewAPI(t), newKeys(t), newKeys(t)
	request := func(node, user string, ca keys.Signer) {
		api.Put(t, "/api/v1/nodes/"+node, `{apiVersion: v1, kind: Node}`)
		issued := ca.Issue(keys.ClientCA, keys.Subject{CommonName: "system:node:" + node}, nil)["tls.crt"]
		api.Put(t, "/apis/certificates.k8s.io/v1/certificatesigningrequests/"+node, fmt.Sprintf(
			`{apiVersion: certificates.k8s.io/v1, kind: CertificateSigningRequest, spec: {username: %q}, status: {certificate: %q}}`, user, base64.StdEncoding.EncodeToString(issued)))
	}
	wantLeft := func(want ...string) {
		t.Helper()
		left, err := NodesLeft(t.Context(), api.Client, string(next.Server.PEM))
		if err != nil || !slices.Equal(left, want) {
			t.Errorf("got %v and %v, want %v", left, err, want)
		}
	}
	request("early", "system:bootstrap:abcdef", old)
	request("rejoined", "system:bootstrap:abcdef", next)
	request("renewed", "system:node:renewed", next)
	wantLeft("early", "renewed")

	// The guest forgets a request after an hour.
	api.Put(t, "/apis/certificates.k8s.io/v1/certificatesigningrequests/rejoined", `{apiVersion: certificates.k8s.io/v1, kind: CertificateSigningRequest}`)
	wantLeft("early", "renewed")
}

func TestRetiredCAsLeaveTheExtensionServersConfigMap(t *testing.T) {
	api, old, next := helpertest.NewAPI(t), newKeys(t), newKeys(t)
	const at = "/api/v1/namespaces/kube-system/configmaps/extension-apiserver-authentication"
	entries := map[string]string{"client-ca-file": "ca.crt", "requestheader-client-ca-file": "front-proxy-ca.crt"}
	var data string
	for key, entry := range entries {
		data += fmt.Sprintf("%s: %q, ", key, slices.Concat(old.Data[entry], next.Data[entry]))
	}
	api.Put(t, at, `{apiVersion: v1, kind: ConfigMap, data: {`+data+`}}`)

	for range 2 {
		helpertest.Must(t, RemoveRetired(t.Context(), api.Client, old.ClientFingerprints()))
	}
	for key, entry := range entries {
		if got := api.Get(at).Object["data"].(map[string]any)[key]; got != string(next.Data[entry]) {
			t.Errorf("%s holds %s", key, got)
		}
	}
	if writes := api.Writes(""); len(writes) != 1 {
		t.Errorf("want one write, got %v", writes)
	}
}
