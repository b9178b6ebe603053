package access

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// argoConfig is the key `config` of a cluster Secret of Argo CD, which reads no kubeconfig.
type argoConfig struct {
	TLS argoTLS `json:"tlsClientConfig"`
}

type argoTLS struct {
	CA   []byte `json:"caData"`
	Cert []byte `json:"certData"`
	Key  []byte `json:"keyData"`
}

// kubeconfig builds <name>-kubeconfig.
func kubeconfig(in component.Input, generation int32) component.Secret {
	c := in.Cluster
	wanted, address := c.Access.Kubeconfig, c.Endpoint.Advertised
	meta := c.Meta(cluster.ComponentControlPlane, cluster.RoleKubeconfig)
	meta.Labels = manifest.With(manifest.With(meta.Labels, wanted.Labels), (&cluster.Cluster{Name: c.Name}).ObjectLabels(cluster.ComponentControlPlane, cluster.RoleKubeconfig))
	meta.Annotations = manifest.With(meta.Annotations, wanted.Annotations)

	// Any change to the Secret may restart what reads it, so an earlier release's stays as it is.
	untouched := generation == irrevocable && len(wanted.Labels)+len(wanted.Annotations) == 0

	derive := func(signer keys.Signer, stored map[string][]byte) component.SecretContent {
		if !address.Known() {
			return component.SecretContent{}
		}
		data := signer.Issue(keys.ClientCA, keys.Admin(generation), stored)
		// The user is named after the cluster, so that merged kubeconfigs do not collide.
		published := keys.Kubeconfig{
			Cluster: c.Name, Server: address.URL(), CA: data["ca.crt"],
			User: c.Name + "-admin", Pair: keys.Pair{Cert: data["tls.crt"], Key: data["tls.key"]},
		}
		internal := published
		internal.Server = c.InternalAddress().URL()

		text := published.YAML()
		data["value"], data["kubeconfig"], data["internal"], data["server"] = text, text, internal.YAML(), []byte(published.Server)
		if !untouched {
			data["name"] = []byte(c.Name + "." + c.Namespace)
			data["config"] = []byte(tree.JSON(argoConfig{argoTLS{CA: published.CA, Cert: published.Pair.Cert, Key: published.Pair.Key}}))
		}
		return component.SecretContent{Data: data}
	}
	return in.DeriveSecret(meta, derive)
}

// adminBinding gives kubeconfigs their rights, so leaving one out revokes it. The next
// generation is bound before it exists, so that it can be published at once.
func adminBinding(wanted, published int32) []manifest.Object {
	if wanted == irrevocable {
		return nil
	}
	binding := &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: cluster.AdminBinding},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: "cluster-admin"},
	}
	for _, generation := range slices.Compact([]int32{published, wanted, wanted + 1}) {
		if generation != irrevocable {
			binding.Subjects = append(binding.Subjects, rbacv1.Subject{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: keys.Admin(generation).CommonName})
		}
	}
	return []manifest.Object{binding}
}
