package controlplane

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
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
func kubeconfig(c *cluster.Cluster, address endpoint.Address) workload.DerivedSecret {
	wanted := c.Access.Kubeconfig
	meta := c.Meta(component, cluster.RoleKubeconfig)
	meta.Labels = cluster.With(cluster.With(meta.Labels, wanted.Labels), (&cluster.Cluster{Name: c.Name}).ObjectLabels(component, cluster.RoleKubeconfig))
	meta.Annotations = cluster.With(meta.Annotations, wanted.Annotations)

	// Any change to the Secret may restart what reads it, so an earlier release's stays as it is.
	untouched := wanted.Published == cluster.Irrevocable && len(wanted.Labels)+len(wanted.Annotations) == 0

	derive := func(signer keys.Signer, stored map[string][]byte) workload.Derived {
		data := signer.Issue(keys.ClientCA, keys.Admin(wanted.Published), stored)
		// The user is named after the cluster, so that merged kubeconfigs do not collide.
		published := keys.Kubeconfig{
			Cluster: c.Name, Server: address.URL(), CA: data["ca.crt"],
			User: c.Name + "-admin", Pair: keys.Pair{Cert: data["tls.crt"], Key: data["tls.key"]},
		}
		internal := published
		internal.Server = endpoint.Internal(c).URL()

		text := published.YAML()
		data["value"], data["kubeconfig"], data["internal"], data["server"] = text, text, internal.YAML(), []byte(published.Server)
		if !untouched {
			data["name"] = []byte(c.Name + "." + c.Namespace)
			data["config"] = []byte(tree.JSON(argoConfig{argoTLS{CA: published.CA, Cert: published.Pair.Cert, Key: published.Pair.Key}}))
		}
		return workload.Derived{Data: data}
	}
	return workload.DerivedSecret{ObjectMeta: meta, Derive: derive}
}

// adminBinding gives kubeconfigs their rights, so leaving one out revokes it. The next
// generation is bound before it exists, so that it can be published at once.
func adminBinding(c *cluster.Cluster) []workload.Object {
	wanted := c.Access.Kubeconfig
	if wanted.Generation == cluster.Irrevocable {
		return nil
	}
	binding := &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: cluster.AdminBinding},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: "cluster-admin"},
	}
	for _, generation := range slices.Compact([]int32{wanted.Published, wanted.Generation, wanted.Generation + 1}) {
		if generation != cluster.Irrevocable {
			binding.Subjects = append(binding.Subjects, rbacv1.Subject{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: keys.Admin(generation).CommonName})
		}
	}
	return []workload.Object{binding}
}
