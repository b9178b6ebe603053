package delivery

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// keySourcesDigest in the bundle spares every call the parsing of large manifests.
// After the digest and a newline, it has any warning that the parsing gave.
const keySourcesDigest = "manifests-from.digest"

// Manifests are the tenant's own objects for the guest, and those that the platform enforces.
type Manifests struct {
	// Inline is spec.manifests, and FromSecrets is spec.manifestsFrom.
	Inline, FromSecrets File
	SourcesDigest       string

	// Problem says why a source cannot be used. FromSecrets is then as it was stored,
	// since the guest would lose the objects that a partial stack lacks.
	Problem string

	// Warnings name the tenant's manifests that give way to the platform's.
	Warnings []string
}

// ReadManifests gathers the manifests of the spec and of its Secrets. None of the
// tenant's replaces an object of the platform's, or of an add-on that it enforces.
func ReadManifests(c *cluster.Cluster, k *validate.Check, host *observed.World, addons ...workload.Set) Manifests {
	reserved := reservedBy(c, addons)
	inline, own := NewStack(), filter{reserved: reserved}
	for _, manifest := range c.Manifests {
		if own.admits(manifest) {
			inline = inline.with(adapt(c, manifest))
		}
	}
	for _, manifest := range c.EnforcedManifests {
		inline = inline.with(adapt(c, manifest))
	}
	m := Manifests{Inline: fileFor(inline, cluster.MaxStoredManifestBytes)}
	k.ManifestBytes(len(m.Inline.Content))
	room := cluster.MaxStoredManifestBytes - len(m.Inline.Content) + len(NewStack())

	sources, problem := readSources(c, host)
	m.Problem = problem
	digest := sha256.New()
	_ = json.NewEncoder(digest).Encode([]any{c.Platform.Images.Registry, sources}) // a hash takes whatever it is given
	for _, object := range reserved {
		_, _ = fmt.Fprintln(digest, object)
	}
	sum := hex.EncodeToString(digest.Sum(nil))

	stored := StoredBundle(c, host)
	last := stored.File(StackManifestsFrom)
	m.FromSecrets, m.SourcesDigest = last, string(stored[keySourcesDigest])
	if m.Problem == "" && !strings.HasPrefix(m.SourcesDigest, sum) {
		var stack Stack
		sourced := filter{reserved: reserved}
		if stack, m.Problem = fromSecrets(c, k.Budget(), sources, &sourced, cluster.MaxManifestBytes-len(inline)); m.Problem == "" {
			m.FromSecrets, m.SourcesDigest = fileFor(stack, room), strings.TrimSpace(sum+"\n"+sourced.warning("spec.manifestsFrom"))
		}
	}
	if size := len(m.FromSecrets.Content); size > room {
		m.Problem = cmp.Or(m.Problem, fmt.Sprintf("spec.manifestsFrom takes %d KiB when compressed, and a cluster's manifests may take %d KiB in all", size>>10, cluster.MaxStoredManifestBytes>>10))
		m.FromSecrets = last
	}
	if m.Problem != "" {
		m.SourcesDigest = string(stored[keySourcesDigest])
	}
	if len(m.FromSecrets.Content) > room {
		m.FromSecrets = File{}
	}
	_, sourced, _ := strings.Cut(m.SourcesDigest, "\n")
	m.Warnings = slices.DeleteFunc([]string{own.warning("spec.manifests"), sourced}, func(warning string) bool { return warning == "" })
	return m
}

// fromSecrets returns a stack of up to room bytes, or says why it cannot.
func fromSecrets(c *cluster.Cluster, budget *decode.Budget, sources []map[string][]byte, sourced *filter, room int) (Stack, string) {
	stack := NewStack()
	for i, data := range sources {
		source := fmt.Sprintf("Secret %s (spec.manifestsFrom[%d])", c.ManifestsFrom[i], i)
		if data == nil {
			return nil, source + " does not exist; create it in this namespace"
		}
		for _, key := range slices.Sorted(maps.Keys(data)) {
			manifests, problem := parseWithin(budget, data[key], room-len(stack))
			for _, manifest := range manifests {
				if sourced.admits(manifest) {
					stack = stack.with(adapt(c, manifest))
				}
			}
			if len(stack) > room {
				problem = tooLarge
			}
			if problem != "" {
				return nil, fmt.Sprintf("key %s of %s: %s", key, source, problem)
			}
		}
	}
	return stack, ""
}

// namespacedKinds are the built-in kinds for which kubectl would assume the
// namespace `default`. The helper does the same for every kind.
var namespacedKinds = strings.Fields(`ConfigMap CronJob DaemonSet Deployment HorizontalPodAutoscaler Ingress Job LimitRange
	NetworkPolicy PersistentVolumeClaim Pod PodDisruptionBudget ReplicaSet ResourceQuota Role RoleBinding Secret Service
	ServiceAccount StatefulSet`)

// adapt returns a tenant's manifest with a namespace and the platform's registry.
func adapt(c *cluster.Cluster, manifest tree.Map) tree.Map {
	kind, _ := manifest["kind"].(string)
	namespace, _ := tree.Get(manifest, "metadata.namespace").(string)
	homeless := namespace == "" && slices.Contains(namespacedKinds, kind)
	if !homeless && c.Platform.Images.Registry == "" {
		return manifest
	}

	manifest = tree.Copy(manifest).(tree.Map)
	if homeless {
		tree.Set(manifest, "metadata.namespace", metav1.NamespaceDefault)
	}
	tree.VisitImages(manifest, func(image string, replace func(string)) { replace(c.Mirror(image)) })
	return manifest
}
