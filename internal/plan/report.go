package plan

import (
	"cmp"
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// conditionTypes are the conditions that every ManagedCluster has.
var conditionTypes = []string{
	v1alpha1.ConditionDatastoreReady,
	v1alpha1.ConditionControlPlaneReady,
	v1alpha1.ConditionAgentsReady,
	v1alpha1.ConditionAddonsReady,
	v1alpha1.ConditionManifestsApplied,
}

// A report collects what the ManagedCluster is to say.
type report struct {
	// types are those of the conditions to set.
	types []string

	// awaited has, by type of condition, the first cause that is named, as the later
	// often follow from it. uncreated has the first object that has yet to be created.
	awaited   map[string]condition.Wait
	uncreated map[string]observed.Ref

	// obstacle is the first object that has one of our names and is not ours.
	obstacle condition.Wait

	warnings []string
	due      time.Time
}

func newReport() *report {
	return &report{types: slices.Clone(conditionTypes), awaited: map[string]condition.Wait{}, uncreated: map[string]observed.Ref{}}
}

func (r *report) await(about string, waits ...condition.Wait) {
	for _, w := range waits {
		r.awaited[about] = r.awaited[about].Or(w)
	}
}

func (r *report) creating(about string, ref observed.Ref) {
	r.uncreated[about] = cmp.Or(r.uncreated[about], ref)
}

func (r *report) warn(warnings ...string) { r.warnings = append(r.warnings, warnings...) }

// callBy asks for the next call no later than t.
func (r *report) callBy(t time.Time) {
	if !t.IsZero() && (r.due.IsZero() || t.Before(r.due)) {
		r.due = t
	}
}

// lacking returns what a condition is to say.
func (r *report) lacking(about string) condition.Wait {
	if ref, pending := r.uncreated[about]; pending && !r.awaited[about].BlocksReady() {
		return condition.Forf(condition.Starting, "%s %s is being created; if this lasts, see the ManagedCluster's events", ref.Kind, ref.Name)
	}
	return r.awaited[about]
}

func (r *report) ready() bool {
	return !slices.ContainsFunc(r.types, func(about string) bool { return r.lacking(about).BlocksReady() })
}

// conditions returns every condition. If overall is set, each says that.
func (r *report) conditions(overall condition.Wait) []wire.Condition {
	var all []wire.Condition
	for _, about := range r.types {
		lacking := cmp.Or(overall, r.lacking(about))
		all = append(all, wire.Condition{Type: about, True: !lacking.Exists(), Reason: cmp.Or(lacking.Reason, condition.Available), Message: lacking.Message})
	}
	return all
}
