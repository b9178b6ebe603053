package companions

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	clientcmdv1 "k8s.io/client-go/tools/clientcmd/api/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Platform teams write these paths in their companions' flags.
const (
	kubeconfigDir  = "/etc/managed-cluster/guest"
	kubeconfigKey  = "kubeconfig"
	kubeconfigPath = kubeconfigDir + "/" + kubeconfigKey
)

// kubeconfig builds a companion's Secret. The kubeconfig names the certificate's files and does not
// embed them, because only then does client-go take up a renewed certificate without a restart.
func kubeconfig(in component.Input, c *cluster.Cluster, each companion) component.Secret {
	config := clientcmdv1.Config{
		APIVersion: clientcmdv1.SchemeGroupVersion.Version, Kind: "Config", CurrentContext: c.Name,
		Clusters: []clientcmdv1.NamedCluster{{
			Name: c.Name, Cluster: clientcmdv1.Cluster{Server: c.InternalAddress().URL(), CertificateAuthority: kubeconfigDir + "/ca.crt"},
		}},
		AuthInfos: []clientcmdv1.NamedAuthInfo{{
			Name: each.name, AuthInfo: clientcmdv1.AuthInfo{ClientCertificate: kubeconfigDir + "/tls.crt", ClientKey: kubeconfigDir + "/tls.key"},
		}},
		Contexts: []clientcmdv1.NamedContext{{Name: c.Name, Context: clientcmdv1.Context{Cluster: c.Name, AuthInfo: each.name}}},
	}
	return in.DeriveSecret(c.Meta(cluster.ComponentCompanion, each.role()), func(signer keys.Signer, stored map[string][]byte) component.SecretContent {
		data := signer.Issue(keys.ClientCA, keys.Subject{CommonName: each.user()}, stored)
		data[kubeconfigKey] = []byte(tree.YAML(manifest.Encode(&config)))
		return component.SecretContent{Data: data}
	})
}

// guestNamespaces returns the namespaces that the companions' rules name, and those that earlier rules
// have named. The tenant may keep data in them, so none is ever left out for the helper to prune.
func guestNamespaces(all []companion, recorded section) ([]manifest.Object, section) {
	names := sets.New(strings.Fields(recorded.Namespaces)...)
	for _, each := range all {
		names = names.Union(sets.KeySet(each.guestRules))
	}
	sorted := sets.List(names.Delete("", metav1.NamespaceDefault, metav1.NamespaceSystem, metav1.NamespacePublic, corev1.NamespaceNodeLease))
	var objects []manifest.Object
	for _, name := range sorted {
		objects = append(objects, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
	}
	return objects, section{Namespaces: strings.Join(sorted, " ")}
}

// guestRights grants a companion's user its rules. The user is in no group, so leaving these objects
// out revokes its certificate. They have none of the tenant's labels, which could aggregate a role.
func guestRights(each companion) []manifest.Object {
	var objects []manifest.Object
	subjects := []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: each.user()}}
	for _, namespace := range slices.Sorted(maps.Keys(each.guestRules)) {
		meta, rules := metav1.ObjectMeta{Name: each.user(), Namespace: namespace}, each.guestRules[namespace]
		if namespace == "" {
			objects = append(objects,
				&rbacv1.ClusterRole{ObjectMeta: meta, Rules: rules},
				&rbacv1.ClusterRoleBinding{ObjectMeta: meta, Subjects: subjects, RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: meta.Name}},
			)
			continue
		}
		objects = append(objects,
			&rbacv1.Role{ObjectMeta: meta, Rules: rules},
			&rbacv1.RoleBinding{ObjectMeta: meta, Subjects: subjects, RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: meta.Name}},
		)
	}
	return objects
}
