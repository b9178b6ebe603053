package version

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/calendar"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/program"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// Patches chooses the next patch of a cluster that follows a minor version. It comes after the components
// that say whether the cluster is healthy. It only records its choice, which the next call resolves.
var Patches = component.Component{
	Name:      "patches",
	DependsOn: []string{"version", component.AllEarlier},
	Build:     choosePatch,
}

type patchSection struct {
	// Target is a patch that has been chosen and not yet accepted. It lapses when its window Closes.
	// Closes stays after that, so that a window has only one attempt.
	Target string `json:"patchTarget"`
	Closes string `json:"patchWindowCloses"`

	// Failure is why the last Target was given up.
	Failure string `json:"patchFailure"`
}

func choosePatch(in component.Input) component.Result {
	c, s := in.Cluster, state.Read[patchSection](in.Record)
	later := readOffers(in, in.NewValidator(), c).after(c.Version)
	closes, _ := time.Parse(time.RFC3339, s.Closes)
	switch {
	case s.Target == "":
	case !in.HeldBy.Exists():
		s.Target, s.Failure = "", "" // The patch is accepted with this call, or has lapsed.
	case in.HeldBy.Reason == condition.Trying && in.Now.Before(closes):
		next := &v1alpha1.NextVersion{Version: s.Target, At: c.PatchWindow().Turn(closes.Add(-c.PatchWindow().Length)).At.Format(time.RFC3339)}
		return component.Result{Status: v1alpha1.Status{NextVersion: next}}
	default:
		// A bad patch must not keep the cluster unready, nor the tenant's edits from being accepted.
		s.Target, s.Failure = "", fmt.Sprintf("%s was not accepted: %.600s", s.Target, in.HeldBy.Message)
		return component.Result{State: state.Of(s), RequeueNow: true}
	}
	if !c.FollowsMinor || len(later) == 0 {
		return component.Result{State: state.Of(patchSection{})}
	}

	soonest := slices.MinFunc(later, func(a, b offer) int { return a.notBefore.Compare(b.notBefore) }).notBefore.Add(c.Maintenance.PatchDelay)
	from := slices.MaxFunc([]time.Time{in.Now, soonest, closes}, time.Time.Compare)
	turn := c.PatchWindow().Turn(from)
	begins := slices.MaxFunc([]time.Time{turn.At, soonest.UTC()}, time.Time.Compare)
	patch, _ := later.newestAt(begins.Add(-c.Maintenance.PatchDelay))

	next := &v1alpha1.NextVersion{Version: patch.String(), Skipped: whyNeverPatched(in)}
	result := component.Result{Status: v1alpha1.Status{NextVersion: next}}
	if next.Skipped == "" {
		obstacle := whyNotNow(in)
		next.At, next.Skipped, result.RequeueAt = begins.Format(time.RFC3339), cmp.Or(obstacle, s.Failure), begins
		if obstacle == "" && !in.Now.Before(begins) {
			s.Target, s.Closes, result.RequeueNow = patch.String(), turn.Closes.Format(time.RFC3339), true
		} else if !in.Now.Before(begins) {
			result.RequeueAt = turn.At.Add(calendar.TurnLength)
		}
	}
	result.State = state.Of(s)
	return result
}

func whyNeverPatched(in component.Input) string {
	if in.Cluster.Datastore.Volume.Ephemeral {
		return "the datastore is ephemeral, so a restart could lose its data"
	}
	for _, w := range in.Workloads() {
		for _, overrides := range w.Overrides {
			if w.DistributionImage != "" && program.HasOwnImage(overrides, podspec.Main) {
				return overrides.Field.String() + " has an image of its own, which a patch would not change"
			}
		}
	}
	return ""
}

// whyNotNow names no cause that a condition has, so that the status changes no more often than it must.
func whyNotNow(in component.Input) string {
	c := in.Cluster
	switch {
	case in.HeldBy.Exists():
		return "the spec is not accepted; see the condition SpecAccepted"
	case state.Read[section](in.Record).Running != c.Version.String() && !c.Sleep.Due:
		return "the cluster has yet to run " + c.Version.String()
	case c.Hibernate && !c.Sleep.Due:
		return "spec.hibernate is set"
	case c.Sleep.Unhealthy:
		return "the cluster was not ready when it went to sleep"
	case c.Hibernate && !c.AwaitsFinalSnapshot():
		return "" // The cluster wakes on the new version.
	case !component.ConditionsOf(in.Earlier).Ready():
		return "the cluster is not ready; see its conditions"
	}
	return ""
}
