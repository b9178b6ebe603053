package access

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// kubeconfig builds the Secret <name>-kubeconfig.
func kubeconfig(in component.Input, generation int32) component.Secret {
	c := in.Cluster
	wanted, address := c.Access.Kubeconfig, c.Endpoint.Advertised
	meta := c.Meta(cluster.ComponentControlPlane, cluster.RoleKubeconfig)
	// The labels in spec.kubeconfig win over those in spec.labels, but not over the function's own.
	meta.Labels = manifest.With(manifest.With(meta.Labels, wanted.Labels), (&cluster.Cluster{Name: c.Name}).ObjectLabels(cluster.ComponentControlPlane, cluster.RoleKubeconfig))
	if c.ClusterAPI || (len(c.MachinePools) > 0 && in.Host.Preview()) {
		// Cluster API expects this Secret's name and its key `value`, and sees only Secrets with this label.
		meta.Labels[clusterv1.ClusterNameLabel] = c.Name
	}
	meta.Annotations = manifest.With(meta.Annotations, wanted.Annotations)

	// A Secret with a system:masters certificate was created without Argo CD's keys. Any change to it may
	// restart the workloads that read it, so it gets those keys only once the tenant edits spec.kubeconfig.
	addArgoKeys := generation != irrevocable || len(wanted.Labels)+len(wanted.Annotations) > 0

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
		if addArgoKeys {
			// Argo CD reads the keys name, server and config of a cluster Secret, and no kubeconfig.
			tls := tree.Map{"caData": published.CA, "certData": published.Pair.Cert, "keyData": published.Pair.Key}
			data["name"] = []byte(c.Name + "." + c.Namespace)
			data["config"] = []byte(tree.JSON(tree.Map{"tlsClientConfig": tls}))
		}
		return component.SecretContent{Data: data}
	}
	return in.DeriveSecret(meta, derive)
}

// adminBinding binds the kubeconfig's user to cluster-admin in the guest. Each generation has a user
// of its own, so leaving a generation out revokes it. The next generation is bound in advance, so that
// its kubeconfig can be published as soon as the tenant asks for it.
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
