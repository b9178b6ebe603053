package guest

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// keySourcesDigest in the bundle lets a call skip parsing large manifests that have not changed.
// Its value is the digest, followed by a newline and any warning that the parsing gave.
const keySourcesDigest = "manifests-from.digest"

// Limits on a cluster's manifests, inline and from Secrets together.
const (
	maxSources = 32

	// maxManifestBytes is what they may take as JSON.
	maxManifestBytes = 8 << 20

	// maxSourceBytes is for the Secrets. It leaves room for YAML's indentation and comments.
	maxSourceBytes = maxManifestBytes * 3 / 2

	// maxStoredManifestBytes is what they may take of the bundle's 1 MiB, compressed if need be.
	maxStoredManifestBytes = 768 << 10
)

// manifests are the tenant's own objects for the guest, and those that the platform enforces.
type manifests struct {
	// inline is spec.manifests, and fromSecrets is spec.manifestsFrom.
	inline, fromSecrets file
	sourcesDigest       string

	// problem says why a source cannot be used. fromSecrets then stays as it was stored, since
	// the guest would lose the objects that a partial stack lacks.
	problem string
}

// readManifests gathers the manifests of the spec and of its Secrets. None of the tenant's
// replaces an object of the platform's, or of an add-on that it enforces.
func readManifests(in component.Input, v *validate.Validator, stored bundle, addons []component.Result) manifests {
	c, path, reserved := in.Cluster, cluster.Spec.Child("manifests"), reservedBy(in, addons)
	inline, own := newStack(), filter{reserved: reserved}
	for _, manifest := range v.Manifests(path, in.Spec.Manifests) {
		if own.admits(manifest) {
			inline = inline.with(adapt(c, manifest))
		}
	}
	for _, manifest := range in.Spec.EnforcedManifests {
		inline = inline.with(adapt(c, manifest))
	}
	last, lastDigest := stored.file(stackManifestsFrom), string(stored[keySourcesDigest])
	inlineFile := fileWriter{room: maxStoredManifestBytes}
	inlineFile.write(inline)
	m := manifests{inline: inlineFile.close(), fromSecrets: last, sourcesDigest: lastDigest}
	if size := len(m.inline.content); size > maxStoredManifestBytes {
		v.Forbid(path, "take %d KiB when compressed, and the limit is %d KiB", size>>10, maxStoredManifestBytes>>10)
	}
	room := maxStoredManifestBytes - len(m.inline.content) + len(newStack())

	var sources []observed.Object
	if sources, m.problem = fetchSources(in, v); m.problem == "" {
		if sum := digestOf(c, sources, reserved); !strings.HasPrefix(lastDigest, sum) {
			parsed, sourced := fileWriter{room: room}, filter{reserved: reserved}
			if m.problem = writeSources(&parsed, c, sources, &sourced, maxManifestBytes-len(inline)); m.problem == "" {
				m.fromSecrets, m.sourcesDigest = parsed.close(), strings.TrimSpace(sum+"\n"+sourced.warning("spec.manifestsFrom"))
			}
		}
	}
	if size := len(m.fromSecrets.content); size > room {
		m.problem = cmp.Or(m.problem, fmt.Sprintf("spec.manifestsFrom takes at least %d KiB when compressed, and a cluster's manifests may take %d KiB in all", size>>10, maxStoredManifestBytes>>10))
		m.fromSecrets, m.sourcesDigest = last, lastDigest
	}
	if len(m.fromSecrets.content) > room {
		m.fromSecrets = file{}
	}

	_, sourcedWarning, _ := strings.Cut(m.sourcesDigest, "\n")
	for _, warning := range []string{own.warning("spec.manifests"), sourcedWarning} {
		if warning != "" {
			v.Warnf("%s", warning)
		}
	}
	return m
}

// fetchSources returns the Secrets of spec.manifestsFrom, or says why they cannot be used.
func fetchSources(in component.Input, v *validate.Validator) (sources []observed.Object, problem string) {
	path := cluster.Spec.Child("manifestsFrom")
	if !v.AtMost(path, len(in.Spec.ManifestsFrom), maxSources) {
		return nil, ""
	}
	// Every Secret is asked for, so that Crossplane fetches them all in one round.
	size := 0
	for i, source := range in.Spec.ManifestsFrom {
		v.RequiredName(path.Index(i).Child("secretName"), source.SecretName)
		secret := in.Host.Named(&corev1.Secret{}, source.SecretName)
		if sources = append(sources, secret); problem != "" {
			continue
		}
		for _, content := range secret.SecretData() {
			size += len(content)
		}
		if !secret.Exists() {
			problem = fmt.Sprintf("Secret %s (%s) does not exist; create it in this namespace", source.SecretName, path.Index(i))
		} else if size > maxSourceBytes {
			problem = fmt.Sprintf("the Secrets of spec.manifestsFrom may hold %d KiB in all, and Secret %s exceeds that", maxSourceBytes>>10, source.SecretName)
		}
	}
	return sources, problem
}

// digestOf hashes everything that goes into the stack of spec.manifestsFrom.
func digestOf(c *cluster.Cluster, sources []observed.Object, reserved []identity) string {
	// The JSON array [registry, [data, ...]] is hashed one Secret at a time, to save memory.
	// Writing to a hash cannot fail.
	digest, separator := sha256.New(), ""
	_, _ = fmt.Fprintf(digest, "[%s,[", tree.JSON(c.Platform.Images.Registry))
	for _, source := range sources {
		_, _ = io.WriteString(digest, separator+tree.JSON(source.SecretData()))
		separator = ","
	}
	_, _ = io.WriteString(digest, "]]\n")
	for _, object := range reserved {
		_, _ = fmt.Fprintln(digest, object)
	}
	return hex.EncodeToString(digest.Sum(nil))
}

// writeSources writes the Secrets' manifests as a stack of up to room bytes, or says why it cannot.
func writeSources(parsed *fileWriter, c *cluster.Cluster, sources []observed.Object, sourced *filter, room int) string {
	budget := &decode.Budget{Left: cluster.CallBudget - c.Cost}
	parsed.write(newStack())
	for i, source := range sources {
		data := source.SecretData()
		for _, key := range slices.Sorted(maps.Keys(data)) {
			manifests, problem := parseManifests(budget, data[key], room-parsed.written)
			for _, manifest := range manifests {
				if sourced.admits(manifest) {
					parsed.write(stack{}.with(adapt(c, manifest)))
				}
			}
			if parsed.written > room {
				problem = tooLarge
			}
			if problem != "" {
				return fmt.Sprintf("key %s of Secret %s (spec.manifestsFrom[%d]): %s", key, source.Name, i, problem)
			}
			if parsed.full() {
				return "" // The caller refuses the file by its size, so the rest need not be parsed.
			}
		}
	}
	return ""
}

// namespacedKinds are the built-in kinds for which kubectl would assume the
// namespace `default`. The helper does the same for every kind.
var namespacedKinds = strings.Fields(`ConfigMap CronJob DaemonSet Deployment HorizontalPodAutoscaler Ingress Job LimitRange
	NetworkPolicy PersistentVolumeClaim Pod PodDisruptionBudget ReplicaSet ResourceQuota Role RoleBinding Secret Service
	ServiceAccount StatefulSet`)

// adapt returns a tenant's manifest with a namespace and the platform's registry.
func adapt(c *cluster.Cluster, manifest tree.Map) tree.Map {
	needsNamespace := tree.Text(manifest, "metadata.namespace") == "" && slices.Contains(namespacedKinds, tree.Text(manifest, "kind"))
	if !needsNamespace && c.Platform.Images.Registry == "" {
		return manifest
	}

	manifest = tree.Copy(manifest).(tree.Map)
	if needsNamespace {
		tree.Set(manifest, "metadata.namespace", metav1.NamespaceDefault)
	}
	tree.VisitImages(manifest, func(image string, replace func(string)) { replace(c.Mirror(image)) })
	return manifest
}
