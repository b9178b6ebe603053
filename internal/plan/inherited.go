package plan

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/components"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// A change to the Input never deletes a claim. To tell such a change from the
// tenant's own, a claim notes what the Input said of its component when
// a pod last had use for it.

// annotationDefaults on a claim is <field>=<hash of the Input's defaults and enforced at that field>.
const annotationDefaults = cluster.Prefix + "defaults"

func defaultsMark(c *cluster.Cluster, path string) string {
	said := []string{tree.JSON(cluster.ValueAt(c.Platform.Defaults, path))}
	if enforced := cluster.ValueAt(c.Platform.Enforced, path); enforced != nil {
		said = append(said, tree.JSON(enforced))
	}
	return path + "=" + cluster.Hash(said...)
}

func markInUse(c *cluster.Cluster, claim *corev1.PersistentVolumeClaim, enabledBy *field.Path) {
	if enabledBy != nil {
		workload.Annotate(claim, annotationDefaults, defaultsMark(c, enabledBy.String()))
	}
}

func keepMark(claim *corev1.PersistentVolumeClaim, stored wire.Doc) {
	if mark := stored.Text("metadata", "annotations", annotationDefaults); mark != "" {
		workload.Annotate(claim, annotationDefaults, mark)
	}
}

// keepInheritedClaims emits the claims that no workload wants any more, unless the
// tenant has scaled their workload down or turned it off.
func (e *emitter) keepInheritedClaims(built components.Built) {
	kept := map[string][]string{}
	for key, claim := range e.host.Ours("PersistentVolumeClaim") {
		mark := claim.Text("metadata", "annotations", annotationDefaults)
		path, _, _ := strings.Cut(mark, "=")
		_, emitted := e.resources[key]
		tenantScaledDown := mark == defaultsMark(e.cluster, path) && scaledDown(e.cluster, built, claim.Text("metadata", "name"))
		if emitted || e.released[key] || claim.Text("metadata", "deletionTimestamp") != "" ||
			(mark != "" && (tenantScaledDown || turnsOff(cluster.ValueAt(e.cluster.Written, path)))) {
			continue
		}
		e.resources[key] = wire.Resource{Object: wire.Reemit(claim), Ready: true}
		kept[path] = append(kept[path], claim.Text("metadata", "name"))
	}

	for path, names := range kept {
		slices.Sort(names)
		if len(names) > 5 {
			names = append(names[:5], fmt.Sprintf("and %d more", len(names)-5))
		}
		orTurnOff := ""
		if path != "" {
			orTurnOff = fmt.Sprintf(", or turn %s off in your own spec (enabled: false, or [] for a list)", path)
		}
		e.report.warn(fmt.Sprintf("no pod uses these claims since the spec or the platform's settings changed, and they are kept with their data: %s. To remove them, use kubectl delete pvc%s", strings.Join(names, ", "), orTurnOff))
	}
}

func turnsOff(written any) bool {
	list, isList := written.([]any)
	fields, _ := written.(tree.Map)
	return (isList && len(list) == 0) || fields["enabled"] == false
}
