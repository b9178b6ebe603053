package validate

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func (k *Check) manifests(c *cluster.Cluster, manifests []v1alpha1.Object, sources []v1alpha1.ManifestSource) {
	path := cluster.Spec.Child("manifests")
	if k.AtMost(path, len(manifests), maxManifests) {
		c.Manifests = manifests
	}
	seen := make(map[string]bool, len(c.Manifests))
	for i, manifest := range c.Manifests {
		if missing := cluster.MissingFromManifest(manifest); missing != "" {
			k.Require(path.Index(i).Child(missing), "every manifest has an apiVersion, a kind and a metadata.name")
			continue
		}
		group, _, _ := strings.Cut(tree.Text(manifest, "apiVersion"), "/")
		id := strings.Join([]string{group, tree.Text(manifest, "kind"), tree.Text(manifest, "metadata.namespace"), tree.Text(manifest, "metadata.name")}, "/")
		if seen[id] {
			k.Invalid(path.Index(i).Child("metadata", "name"), tree.Text(manifest, "metadata.name"), "this %s is listed twice", tree.Text(manifest, "kind"))
		}
		seen[id] = true
	}

	path = cluster.Spec.Child("manifestsFrom")
	k.AtMost(path, len(sources), maxSources)
	for i, source := range sources {
		k.RequiredName(path.Index(i).Child("secretName"), source.SecretName)
		c.ManifestsFrom = append(c.ManifestsFrom, source.SecretName)
	}
}

// SecretKey checks the name of a key within a Secret.
func (k *Check) SecretKey(path *field.Path, key string) {
	if len(validation.IsConfigMapKey(key)) > 0 {
		k.Invalid(path, key, "must be a key of the Secret: letters, digits, '-', '_' and '.'")
	}
}
