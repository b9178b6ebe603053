package controlplane

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/pki"
)

// Admin is who the published kubeconfig signs in as.
var Admin = pki.Subject{CommonName: "admin", Groups: []string{"system:masters"}}

// Kubeconfig builds <name>-kubeconfig from the admin's ca.crt, tls.crt and tls.key.
func Kubeconfig(c *cluster.Cluster, address endpoint.Address, admin map[string][]byte) *corev1.Secret {
	// The user is named after the cluster, so that merged kubeconfigs do not collide.
	published := pki.Kubeconfig{
		Cluster: c.Name, Server: address.URL(), CA: admin["ca.crt"],
		User: c.Name + "-admin", Pair: pki.Pair{Cert: admin["tls.crt"], Key: admin["tls.key"]},
	}
	internal := published
	internal.Server = endpoint.Internal(c).URL()

	text := published.YAML()
	return &corev1.Secret{
		ObjectMeta: c.Meta(component, cluster.RoleKubeconfig),
		Data: map[string][]byte{
			"value":      text,
			"kubeconfig": text,
			"internal":   internal.YAML(),
			"server":     []byte(published.Server),
			"ca.crt":     admin["ca.crt"],
			"tls.crt":    admin["tls.crt"],
			"tls.key":    admin["tls.key"],
		},
	}
}

// JoinSecret builds <name>-join.
func JoinSecret(c *cluster.Cluster, d distro.Distribution, keys *pki.Keys, address endpoint.Address, token pki.BootstrapToken) *corev1.Secret {
	encoded, command := d.Join(c, keys, address, token)
	return &corev1.Secret{
		ObjectMeta: c.Meta(component, cluster.RoleJoin),
		Data:       map[string][]byte{"token": []byte(encoded), "server": []byte(address.URL()), "command": []byte(command)},
	}
}

// BootstrapSecret builds the guest's Secret that makes it accept a token.
func BootstrapSecret(d distro.Distribution, token pki.BootstrapToken) *corev1.Secret {
	data := map[string][]byte{
		"token-id":                       []byte(token.ID),
		"token-secret":                   []byte(token.Secret),
		"usage-bootstrap-authentication": []byte("true"),
	}
	if group := d.BootstrapGroup(); group != "" {
		data["auth-extra-groups"] = []byte(group)
	}
	if !token.Expires.IsZero() {
		data["expiration"] = []byte(token.Expires.UTC().Format(time.RFC3339))
	}
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: "bootstrap-token-" + token.ID, Namespace: metav1.NamespaceSystem},
		Type:       corev1.SecretTypeBootstrapToken,
		Data:       data,
	}
}
