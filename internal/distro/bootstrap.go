package distro

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
)

// BootstrapSecrets builds the Secrets that make the guest accept tokens.
func BootstrapSecrets(c *cluster.Cluster, tokens []keys.BootstrapToken) []manifest.Object {
	secrets := make([]manifest.Object, len(tokens))
	for i, token := range tokens {
		data := map[string][]byte{
			"token-id":                       []byte(token.ID),
			"token-secret":                   []byte(token.Secret),
			"usage-bootstrap-authentication": []byte("true"),
		}
		if group := c.Distribution.BootstrapGroup; group != "" {
			data["auth-extra-groups"] = []byte(group)
		}
		if c.Distribution.SignsDiscovery {
			data["usage-bootstrap-signing"] = []byte("true")
		}
		if !token.Expires.IsZero() {
			data["expiration"] = []byte(token.Expires.UTC().Format(time.RFC3339))
		}
		secrets[i] = &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Name: "bootstrap-token-" + token.ID, Namespace: metav1.NamespaceSystem},
			Type:       corev1.SecretTypeBootstrapToken,
			Data:       data,
		}
	}
	return secrets
}
