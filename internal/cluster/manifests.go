package cluster

import "github.com/function-managed-cluster/function-managed-cluster/internal/tree"

// Limits on a cluster's manifests, inline and from Secrets together.
const (
	// MaxManifestBytes is what they may take as JSON.
	MaxManifestBytes = 8 << 20

	// MaxStoredManifestBytes is what they may take of the bundle Secret's 1 MiB,
	// compressed if need be.
	MaxStoredManifestBytes = 768 << 10
)

// MissingFromManifest returns the first field that every object has and this
// one lacks, or "".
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
	AnnotationPrune = Prefix + "prune"
	PruneValues     = `must be "true" or "false", in quotes`
)

// HasValidPruneAnnotation reports whether a manifest's AnnotationPrune is absent or valid.
func HasValidPruneAnnotation(manifest tree.Map) bool {
	annotations, _ := tree.Get(manifest, "metadata.annotations").(tree.Map)
	value, set := annotations[AnnotationPrune]
	return !set || value == "true" || value == "false"
}
