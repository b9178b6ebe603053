package volume

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// A claim is deleted only when the tenant scales its workload down or turns it off. A change to the
// Input can remove pods too. To tell the two apart, each claim has a hash of the Input's settings for
// its component, from the last time that a pod used the claim.

// annotationDefaults on a claim is <field>=<hash of the Input's defaults and enforced at that field>.
const annotationDefaults = cluster.Prefix + "defaults"

// defaultsMark returns the value of annotationDefaults under the current Input.
func defaultsMark(c *cluster.Cluster, path string) string {
	settings := []string{tree.JSON(cluster.ValueAt(c.Platform.Defaults, path))}
	if enforced := cluster.ValueAt(c.Platform.Enforced, path); enforced != nil {
		settings = append(settings, tree.JSON(enforced))
	}
	return path + "=" + cluster.Hash(settings...)
}

// markUse updates annotationDefaults on a claim that is in use. An unused claim keeps its stored value.
func markUse(c *cluster.Cluster, claim *corev1.PersistentVolumeClaim, stored observed.Object, w component.Workload, inUse bool) {
	if inUse && w.EnabledBy != nil {
		manifest.Annotate(claim, annotationDefaults, defaultsMark(c, w.EnabledBy.String()))
	} else if mark := stored.Annotations[annotationDefaults]; !inUse && mark != "" {
		manifest.Annotate(claim, annotationDefaults, mark)
	}
}

// keepUnused keeps the claims that no workload wants any more, unless the tenant has asked for
// them to be deleted. A renamed pool, a line missing from the spec or another mode of Cortex also
// leaves claims unused, and those may have the only copy of data that nobody meant to delete.
func keepUnused(in component.Input) component.Result {
	c, result := in.Cluster, component.Result{}
	result.Resources = map[string]component.Resource{}
	kept := map[string][]string{}
	for key, claim := range in.Host.AllComposed("PersistentVolumeClaim") {
		if claim.Terminating() || slices.ContainsFunc(in.Earlier, func(earlier component.Result) bool {
			return earlier.Resources[key].Object != nil || slices.Contains(earlier.DiscardedClaims, key)
		}) {
			continue
		}
		mark := claim.Annotations[annotationDefaults]
		path, _, _ := strings.Cut(mark, "=")
		if mark == "" || !turnsOff(cluster.ValueAt(c.Written, path)) && (mark != defaultsMark(c, path) || !isScaledDown(in, claim.Name)) {
			result.Resources[key], kept[path] = component.Resource{Object: claim.Unchanged(), Ready: true}, append(kept[path], claim.Name)
		}
	}

	for path, names := range kept {
		slices.Sort(names)
		orTurnOff := ""
		if path != "" {
			orTurnOff = fmt.Sprintf(", or turn %s off in your own spec (enabled: false, or [] for a list)", path)
		}
		result.Warnings = append(result.Warnings, fmt.Sprintf("no pod uses these claims since the spec or the platform's settings changed, and they are kept with their data: %s. "+
			"To remove them, use kubectl delete pvc%s", strings.Join(validate.First(5, names), ", "), orTurnOff))
	}
	return result
}

// turnsOff reports whether a value in the tenant's spec is an empty list or has enabled: false.
func turnsOff(written any) bool {
	list, isList := written.([]any)
	fields, _ := written.(tree.Map)
	return (isList && len(list) == 0) || fields["enabled"] == false
}

// isScaledDown reports whether the tenant has given an unused claim's StatefulSet fewer replicas.
func isScaledDown(in component.Input, claim string) bool {
	for _, w := range in.Workloads() {
		set, isSet := w.Object.(*appsv1.StatefulSet)
		if isSet && slices.ContainsFunc(set.Spec.VolumeClaimTemplates, func(template corev1.PersistentVolumeClaim) bool {
			_, isItsClaim := protocol.Ordinal(template.Name+"-"+set.Name, claim)
			return isItsClaim
		}) {
			return w.ReplicasField == nil || cluster.ValueAt(in.Cluster.Written, w.ReplicasField.String()) != nil
		}
	}
	return false
}
