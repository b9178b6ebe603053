package reconcile

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/hostrestore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/protection"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/jsonfield"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// An Outcome is everything that one call has decided.
type Outcome struct {
	Composite observed.Composite

	Resources  map[string]component.Resource
	Conditions []Condition

	// Status is nil if the call has not got as far as a status.
	Status *v1alpha1.Status

	// Trial says why the spec has yet to pass its trial. A preview shows the plan all the same.
	Trial condition.Blocker

	// Warnings become events.
	Warnings []string

	// NotReady keeps the composite unready even if all its resources are ready.
	NotReady bool

	// TTL is when Crossplane is to call again if nothing happens before.
	TTL time.Duration

	// Due is when the clock next gives a component something to do, if it ever does.
	Due time.Time

	// Fatal, if set, makes Crossplane change nothing.
	Fatal error

	// Requirements are the objects and schemas that Crossplane must fetch.
	Requirements *fnv1.Requirements

	request       *fnv1.RunFunctionRequest
	images        []string
	unknownStatus []string
	precondition  string
	response      *fnv1.RunFunctionResponse

	// missingSecret says why the control plane cannot use a Secret that the spec names.
	missingSecret condition.Blocker

	// trialResources are the objects of the trial that the spec has yet to pass.
	trialResources map[string]component.Resource
}

// A Condition is set on the composite. It is true if it has no Blocker.
type Condition struct {
	condition.Blocker

	Type string

	// Unknown is set if the Blocker says why the condition could not be checked.
	Unknown bool
}

const maxWarnings = 50

// summarize adds up the Results of a valid spec.
func summarize(in component.Input, results []component.Result, record state.Record, warnings []string) Outcome {
	out := Outcome{Resources: map[string]component.Resource{}, Status: &v1alpha1.Status{}}
	conditions, standing := component.ConditionsOf(results), condition.Set{}
	var conflict condition.Blocker
	for _, result := range results {
		maps.Copy(out.Resources, result.Resources)
		standing.Merge(result.Standing)
		conflict, warnings = cmp.Or(conflict, result.NameConflict), append(warnings, result.Warnings...)
		result.Status.RolloutPending = result.Status.RolloutPending || out.Status.RolloutPending
		tree.Overlay(out.Status, result.Status)
		out.Due = component.Earliest(out.Due, result.RequeueAt)
	}
	if conflict.Exists() && !in.HasRecord {
		// Nothing is created, since a partly composed cluster could start on an earlier cluster's data.
		out = unchanged(in.Host)
		out.Conditions = append([]Condition{specAccepted}, listConditions(conditions, conflict)...)
		return out
	}
	protection.Retain(in, out.Resources, record)

	var overall condition.Blocker
	if out.NotReady = !conditions.Ready(); in.Cluster.Hibernate {
		out.NotReady, overall = true, condition.New(condition.Hibernated, "no pod runs; "+in.Cluster.HowToWake())
	}
	if in.Cluster.AwaitsFinalSnapshot() {
		overall.Message = "the API stops, and a final snapshot is taken; see status.finalSnapshot"
	}
	out.Conditions = append([]Condition{specAccepted}, listConditions(conditions, overall)...)
	steadyMessages(out.Conditions, in.Host.Composite.Conditions, in.Now)
	out.Status.Activity = activityOf(in, out)
	out.Conditions = append(out.Conditions, listConditions(standing, condition.Blocker{})...)
	out.TTL = requeueAfter(in, results, out.Due, out.NotReady && !in.Cluster.Hibernate)

	// Crossplane makes an event of each warning in each response, so only new ones are sent.
	warnings = sets.List(sets.New(warnings...))
	out.Status.Recorded, out.Status.Warnings = record, warnings[:min(len(warnings), maxWarnings)]
	out.Warnings = slices.DeleteFunc(slices.Clone(out.Status.Warnings), func(w string) bool { return slices.Contains(in.Host.Composite.Status.Warnings, w) })
	return out
}

// specAccepted leads the conditions of every Outcome that is not Fatal.
var specAccepted = Condition{Type: v1alpha1.ConditionSpecAccepted}

// firstConditions are listed next, in the order in which a cluster comes up.
var firstConditions = []string{
	v1alpha1.ConditionDatastoreReady, v1alpha1.ConditionControlPlaneReady, v1alpha1.ConditionCompanionsReady,
	v1alpha1.ConditionAgentsReady, v1alpha1.ConditionMachinesReady, v1alpha1.ConditionChartsReady,
	v1alpha1.ConditionAddonsReady, v1alpha1.ConditionManifestsApplied, v1alpha1.ConditionNodesReachable,
}

// listConditions returns the conditions of a Set. If overall is set, it replaces the Blocker of each.
func listConditions(set condition.Set, overall condition.Blocker) []Condition {
	var list []Condition
	others := sets.List(sets.KeySet(set).Delete(firstConditions...))
	for _, conditionType := range slices.Concat(firstConditions, others) {
		if blocker, isSet := set[conditionType]; isSet {
			list = append(list, Condition{Type: conditionType, Blocker: cmp.Or(overall, blocker)})
		}
	}
	return list
}

// unchanged asks for every resource to stay as it is.
func unchanged(host *observed.Host) Outcome {
	out := Outcome{Resources: map[string]component.Resource{}, NotReady: true, TTL: waitingTTL}
	for key, object := range host.AllComposed("") {
		out.Resources[key] = component.Resource{Object: object.Unchanged()}
	}
	return out
}

// failure returns a Fatal result. Crossplane reports that in Synced and leaves Ready as it
// was, which is easy to miss, so lost keys and a restore of the host are also named in a condition of our own.
func failure(host *observed.Host, err error) Outcome {
	out := Outcome{Fatal: err, TTL: waitingTTL}
	if pending, ok := errors.AsType[*hostrestore.PendingError](err); ok {
		out.Conditions = []Condition{{Type: v1alpha1.ConditionControlPlaneReady, Blocker: condition.New(condition.WaitingForRestore, pending.Error())}}
		return out
	}
	lost, ok := errors.AsType[*component.LostKeysError](err)
	if !ok {
		return out
	}

	// While Crossplane refers to the missing Secret, a copy that is put back without
	// Crossplane's annotation would stop all calls. One call that is not Fatal drops the reference.
	if host.Composite.References(lost.Composed) && !host.Composed(lost.Composed).Exists() {
		out = unchanged(host)
		status := host.Composite.Status
		out.Status, status.Activity = &status, v1alpha1.ActivityDegraded
	}
	out.Conditions = []Condition{{Type: v1alpha1.ConditionControlPlaneReady, Blocker: condition.New(condition.KeysLost, lost.Error())}}
	return out
}

// unknownStatusFields returns the fields of our status that the host's XRD lacks, because the
// API server would refuse a status with any of them. The function is upgraded before the XRD, and a
// platform may have published a copy of its own. An XRD that has activity has every field.
func unknownStatusFields(host *observed.Host) []string {
	const newest = "activity"
	if slices.Contains(host.Composite.StatusFields, newest) || !host.OffersSchemas() {
		return nil
	}
	// The first reconcile of a new cluster does not wait for the schema.
	later := []string{"acceptedDigest", "activity", "finalSnapshot", "fixed", "hibernation", "nextVersion", "observedGeneration", "restorable", "restoredTo", "rolloutPending", "snapshot", "workloadIdentity"}
	if len(host.Composite.Status.Recorded) == 0 {
		return later
	}
	schema, _ := host.Schema(host.Composite.GroupVersionKind())
	known, _ := tree.Get(schema.AsMap(), "properties.status.properties").(tree.Map)
	var unknown []string
	for _, field := range jsonfield.Of(reflect.TypeFor[v1alpha1.Status]()).List {
		if known[field.Name] == nil && (len(known) > 0 || slices.Contains(later, field.Name)) {
			unknown = append(unknown, field.Name)
		}
	}
	return unknown
}
