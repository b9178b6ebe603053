package validate

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Manifests checks manifests, and returns them with each List replaced by its items.
func (v *Validator) Manifests(path *field.Path, manifests []v1alpha1.Object) []v1alpha1.Object {
	if !v.AtMost(path, len(manifests), maxManifests) {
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
			if missing := MissingFromManifest(manifest); missing != "" {
				v.Require(at.Child(missing), "every manifest has an apiVersion, a kind and a metadata.name")
				continue
			}
			if !HasValidPruneAnnotation(manifest) {
				v.Forbid(at.Child("metadata", "annotations").Key(AnnotationPrune), PruneValues)
			}
			group, _, _ := strings.Cut(tree.Text(manifest, "apiVersion"), "/")
			kind, name := tree.Text(manifest, "kind"), tree.Text(manifest, "metadata.name")
			id := strings.Join([]string{group, kind, tree.Text(manifest, "metadata.namespace"), name}, "/")
			if seen[id] {
				v.Invalid(at.Child("metadata", "name"), name, "this %s is listed twice", kind)
			}
			seen[id], opened = true, append(opened, manifest)
		}
	}
	return opened
}

// MissingFromManifest returns the first required field that a manifest lacks, or "".
func MissingFromManifest(manifest tree.Map) string {
	for _, path := range []string{"apiVersion", "kind", "metadata.name"} {
		if tree.Text(manifest, path) == "" {
			return path
		}
	}
	return ""
}

// AnnotationPrune says whether an object is deleted when it leaves the manifests.
// PruneValues is the error for any value that HasValidPruneAnnotation rejects.
const (
	AnnotationPrune = protocol.AnnotationPrune
	PruneValues     = `must be "true" or "false", in quotes`
)

// HasValidPruneAnnotation reports whether a manifest's AnnotationPrune is absent or valid.
func HasValidPruneAnnotation(manifest tree.Map) bool {
	annotations, _ := tree.Get(manifest, "metadata.annotations").(tree.Map)
	value, set := annotations[AnnotationPrune]
	return !set || value == "true" || value == "false"
}
