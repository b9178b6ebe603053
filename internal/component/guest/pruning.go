package guest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// pruningWarnings returns warnings that name the objects which have left the manifests or the
// add-ons, and say what became of them.
func pruningWarnings(pods []reports.PodReport) []string {
	var deleted, retained, waiting []protocol.ObjectList
	for _, report := range pods {
		deleted, retained, waiting = append(deleted, report.Pruning.Deleted), append(retained, report.Pruning.Retained), append(waiting, report.Pruning.Waiting)
	}
	var warnings []string
	warn := func(lists []protocol.ObjectList, text string) {
		if names := joinLists(lists); names != "" {
			warnings = append(warnings, text+": "+names)
		}
	}
	warn(deleted, "these objects left the manifests or the add-ons, and were deleted from the guest within the last day")
	warn(waiting, "these objects left the manifests or the add-ons, and will be deleted from the guest once all other objects can be applied")
	warn(retained, "these objects left the manifests or the add-ons, and stay in the guest because they hold data; list them again, or annotate them there with "+
		protocol.AnnotationPrune+"=true to delete them or =false to keep them")
	return warnings
}

// joinLists joins the lists of all replicas, since only one of them makes each deletion.
func joinLists(lists []protocol.ObjectList) string {
	var names []string
	total := 0
	for _, list := range lists {
		total = max(total, len(list.Names)+list.More)
		for _, name := range list.Names {
			names = append(names, fmt.Sprintf("%.350s", name))
		}
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	total, names = max(total, len(names)), names[:min(len(names), protocol.MaxListed)]
	if total > len(names) {
		names = append(names, fmt.Sprintf("and %d more", total-len(names)))
	}
	return strings.Join(names, ", ")
}
