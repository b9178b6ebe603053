package keys

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	clientcmdv1 "k8s.io/client-go/tools/clientcmd/api/v1"
	"sigs.k8s.io/yaml"
)

func TestKubeconfigHoldsOneKindOfCredential(t *testing.T) {
	// YAML would read these names as a number and a boolean if they lost their quotes.
	const common = `
apiVersion: v1
kind: Config
current-context: "1e3"
clusters: [{name: "1e3", cluster: {server: "https://[fd00::1]:6443", certificate-authority-data: Y2E=}}]
contexts: [{name: "1e3", context: {cluster: "1e3", user: "no"}}]
`
	for users, k := range map[string]Kubeconfig{
		`users: [{name: "no", user: {token: a.b}}]`:                                           {Token: "a.b"},
		`users: [{name: "no", user: {client-certificate-data: Y3J0, client-key-data: a2V5}}]`: {Pair: Pair{Cert: []byte("crt"), Key: []byte("key")}},
	} {
		k.Cluster, k.Server, k.CA, k.User = "1e3", "https://[fd00::1]:6443", []byte("ca"), "no"
		var want, got clientcmdv1.Config
		if err := yaml.UnmarshalStrict([]byte(common+users), &want); err != nil {
			t.Fatal(err)
		}
		if err := yaml.UnmarshalStrict(k.YAML(), &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
	}
}
