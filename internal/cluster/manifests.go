package cluster

import "github.com/function-managed-cluster/function-managed-cluster/internal/tree"

// MaxManifestBytes bounds a cluster's manifests, inline and from Secrets
// together. They share one Secret, of at most 1 MiB, with the add-ons.
const MaxManifestBytes = 768 << 10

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
