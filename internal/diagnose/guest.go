package diagnose

import (
	"cmp"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// A Guest is what the control plane's helpers report of the guest.
type Guest struct {
	Reports []PodReport
}

// GuestOf gathers the reports of the control plane's pods.
func GuestOf(c *cluster.Cluster, host *observed.World) Guest {
	return Guest{Reports: Reports(c, host, host.StatefulSet(c, cluster.ComponentControlPlane))}
}

// Stack says what is lacking of a stack, by the replica that has got furthest.
// begun is set once any revision of it has been applied.
func (g Guest) Stack(stack protocol.Stack, title string) (lacking condition.Wait, begun bool) {
	var best protocol.StackReport
	for _, report := range g.Reports {
		for _, applied := range report.Stacks {
			if applied.Name == stack.Name && (applied.Revision > best.Revision || (applied.Revision == best.Revision && applied.Failed < best.Failed)) {
				best = applied
			}
		}
	}
	switch {
	case best.Revision == 0:
		return condition.Forf(condition.Starting, "the control plane has yet to apply %s", title), false
	case best.Revision < stack.Revision:
		return condition.Forf(condition.Updating, "the control plane has yet to apply a change to %s, which takes up to two minutes to reach its pods", title), true
	case best.Failed > 0:
		return condition.Forf(condition.ManifestRefused, "the guest refuses %d of %s: %.2000s", best.Failed, title, strings.Join(best.Errors, "; ")), true
	}
	return condition.Wait{}, true
}

// Nodes says whether every replica reaches the guest's nodes. known is false while
// the guest has none, or no replica has said.
func (g Guest) Nodes(c *cluster.Cluster) (lacking condition.Wait, known bool) {
	needs := ""
	if c.Join != nil && c.Distribution.JoinNeeds != "" {
		needs = "; " + c.Distribution.JoinNeeds
	}
	var ready int32
	for _, report := range g.Reports {
		if nodes := report.Nodes; nodes != nil {
			known, ready = known || nodes.Total > 0, max(ready, nodes.Ready)
			if nodes.Unreachable != "" {
				return condition.Forf(condition.NodeUnreachable, "logs, exec and webhooks fail through pod %s: %.1000s%s", report.Pod, nodes.Unreachable, needs), true
			}
		}
	}
	if ready == 0 {
		// A machine that cannot join leaves no Node, so what it needs is said beforehand.
		return condition.For(condition.NoReadyNode, "the guest has no node that is ready"+needs), known || needs != ""
	}
	return condition.Wait{}, true
}

// Pool says whether a pool's pods have become ready Nodes.
func (g Guest) Pool(w workload.Workload, wanted int32) condition.Wait {
	var ready int32
	var why string
	for _, report := range g.Reports {
		if nodes := report.Nodes; nodes != nil {
			ready, why = max(ready, nodes.ReadyByPool[w.Pool]), cmp.Or(why, nodes.NotReady[w.Pool])
		}
	}
	switch {
	case ready >= wanted:
		return condition.Wait{}
	case why == "":
		return condition.Forf(condition.Starting, "%s has %d of %d Nodes ready in the guest", w.Title, ready, wanted)
	}
	return condition.Forf(condition.NodeNotReady, "%s has %d of %d Nodes ready in the guest: %.600s", w.Title, ready, wanted, why)
}
