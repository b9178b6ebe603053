package guest

import (
	"bytes"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// stackConditions says whether the guest has each of the bundle's stacks.
func stackConditions(host *observed.Host, pods []reports.PodReport, stacks []protocol.Stack, hasBundledAddons bool) condition.Set {
	const applied = v1alpha1.ConditionManifestsApplied
	conditions := condition.Set{}
	if len(stacks) == 0 {
		conditions.Add(applied, condition.New(condition.Starting, "the control plane, which applies the manifests, is not up"))
	}
	for _, stack := range stacks {
		switch blocker, begun := awaitStack(pods, stack); stack.Name {
		case stackAddons:
			if hasBundledAddons || blocker.NamesCause() {
				conditions.Add(v1alpha1.ConditionAddonsReady, blocker)
			}
		case stackSystem:
			// The guest has each join token long before it is published, so a settled cluster stays
			// ready while the next one is being applied. After an edit, the condition waits for the stack.
			composite := host.Composite
			edited := !composite.Conditions.IsTrue(applied) || composite.Conditions.Get("Synced").ObservedGeneration < composite.Generation ||
				composite.Conditions.Get(v1alpha1.ConditionSpecAccepted).Reason == condition.Trying
			if !begun || blocker.NamesCause() || edited {
				conditions.Add(applied, blocker)
			}
		default:
			conditions.Add(applied, blocker)
		}
	}
	return conditions
}

var stackTitles = map[string]string{
	stackSystem:        "the cluster's tokens and system objects",
	stackAddons:        "the objects of the add-ons",
	stackManifestsFrom: "the objects of spec.manifestsFrom",
	stackManifests:     "the objects of spec.manifests",
}

// awaitStack says why a stack is not applied, going by the replica with the highest revision.
// begun is set once any revision of the stack has been applied.
func awaitStack(pods []reports.PodReport, stack protocol.Stack) (blocker condition.Blocker, begun bool) {
	var best protocol.StackReport
	for _, pod := range pods {
		for _, applied := range pod.Stacks {
			if applied.Name == stack.Name && (applied.Revision > best.Revision || (applied.Revision == best.Revision && applied.Failed < best.Failed)) {
				best = applied
			}
		}
	}
	switch title := stackTitles[stack.Name]; {
	case best.Revision == 0:
		return condition.Newf(condition.Starting, "the control plane has yet to apply %s", title), false
	case best.Revision < stack.Revision:
		return condition.Newf(condition.Updating, "the control plane has yet to apply a change to %s", title), true
	case best.Failed > 0:
		return condition.Newf(condition.ManifestRefused, "the guest refuses %d of %s: %.2000s", best.Failed, title, strings.Join(best.Errors, "; ")), true
	}
	return condition.Blocker{}, true
}

// HasApplied reports whether the stored system stack contains some text, and the guest has applied that stack.
func HasApplied(host *observed.Host, text string) bool {
	stored := readBundle(host)
	blocker, _ := awaitStack(reports.OfControlPlane(host), stored.listed(stackSystem))
	return !blocker.Exists() && bytes.Contains(stored.file(stackSystem).content, []byte(text))
}
