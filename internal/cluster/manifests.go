package cluster

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// MaxManifestBytes bounds a cluster's manifests, inline and from Secrets
// together. They share one Secret, of at most 1 MiB, with the add-ons.
const MaxManifestBytes = 768 << 10

func (k *Check) manifests(c *Cluster, manifests []v1alpha1.Object, sources []v1alpha1.ManifestSource) {
	path := Spec.Child("manifests")
	if k.AtMost(path, len(manifests), maxManifests) {
		c.Manifests = manifests
	}
	seen := make(map[string]bool, len(c.Manifests))
	for i, manifest := range c.Manifests {
		if missing := MissingFromManifest(manifest); missing != "" {
			k.Require(path.Index(i).Child(missing), "every manifest has an apiVersion, a kind and a metadata.name")
			continue
		}
		group, _, _ := strings.Cut(text(manifest, "apiVersion"), "/")
		id := strings.Join([]string{group, text(manifest, "kind"), text(manifest, "metadata.namespace"), text(manifest, "metadata.name")}, "/")
		if seen[id] {
			k.Invalid(path.Index(i).Child("metadata", "name"), text(manifest, "metadata.name"), "this %s is listed twice", text(manifest, "kind"))
		}
		seen[id] = true
	}

	path = Spec.Child("manifestsFrom")
	k.AtMost(path, len(sources), maxSources)
	for i, source := range sources {
		k.RequiredName(path.Index(i).Child("secretName"), source.SecretName)
		c.ManifestsFrom = append(c.ManifestsFrom, source.SecretName)
	}
}

// MissingFromManifest returns the first field that every object has and this
// one lacks, or "".
func MissingFromManifest(manifest tree.Map) string {
	for _, path := range []string{"apiVersion", "kind", "metadata.name"} {
		if text(manifest, path) == "" {
			return path
		}
	}
	return ""
}

// SecretKey checks the name of a key within a Secret.
func (k *Check) SecretKey(path *field.Path, key string) {
	if len(validation.IsConfigMapKey(key)) > 0 {
		k.Invalid(path, key, "must be a key of the Secret: letters, digits, '-', '_' and '.'")
	}
}
