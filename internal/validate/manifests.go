package validate

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func (k *Check) manifests(c *cluster.Cluster, manifests []v1alpha1.Object, sources []v1alpha1.ManifestSource) {
	c.Manifests = k.manifestList(cluster.Spec.Child("manifests"), manifests)

	path := cluster.Spec.Child("manifestsFrom")
	k.AtMost(path, len(sources), maxSources)
	for i, source := range sources {
		k.RequiredName(path.Index(i).Child("secretName"), source.SecretName)
		c.ManifestsFrom = append(c.ManifestsFrom, source.SecretName)
	}
}

// manifestList checks manifests, and returns them with any List opened.
func (k *Check) manifestList(path *field.Path, manifests []v1alpha1.Object) []v1alpha1.Object {
	if !k.AtMost(path, len(manifests), maxManifests) {
		manifests = nil
	}
	var opened []v1alpha1.Object
	seen := make(map[string]bool, len(manifests))
	for i, written := range manifests {
		for j, manifest := range decode.OpenLists(written) {
			at := path.Index(i)
			if written["items"] != nil && manifest["kind"] != written["kind"] {
				at = at.Child("items").Index(j)
			}
			if missing := cluster.MissingFromManifest(manifest); missing != "" {
				k.Require(at.Child(missing), "every manifest has an apiVersion, a kind and a metadata.name")
				continue
			}
			if !cluster.HasValidPruneAnnotation(manifest) {
				k.Forbid(at.Child("metadata", "annotations").Key(cluster.AnnotationPrune), cluster.PruneValues)
			}
			group, _, _ := strings.Cut(tree.Text(manifest, "apiVersion"), "/")
			kind, name := tree.Text(manifest, "kind"), tree.Text(manifest, "metadata.name")
			id := strings.Join([]string{group, kind, tree.Text(manifest, "metadata.namespace"), name}, "/")
			if seen[id] {
				k.Invalid(at.Child("metadata", "name"), name, "this %s is listed twice", kind)
			}
			seen[id], opened = true, append(opened, manifest)
		}
	}
	return opened
}

// SecretKey checks the name of a key within a Secret.
func (k *Check) SecretKey(path *field.Path, key string) {
	if len(validation.IsConfigMapKey(key)) > 0 {
		k.Invalid(path, key, "must be a key of the Secret: letters, digits, '-', '_' and '.'")
	}
}
