package reconcile

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/accepted"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// hasRun reports whether this ManagedCluster has had a spec accepted. A record that an earlier
// ManagedCluster of the same name left behind does not count.
func hasRun(host *observed.Host) bool {
	return !state.Record(host.Composite.Status.Recorded).IsNew() || host.Controls(host.Own(&corev1.ConfigMap{}, cluster.RoleState))
}

// fallBack runs a cluster under its last good spec, because the present Settings are invalid or
// have yet to pass their trial. held is the Outcome of the present Settings.
func (r *Reconciler) fallBack(host *observed.Host, present accepted.Settings, held Outcome) Outcome {
	out := r.runLastGood(host, present, held)
	if held.trialResources == nil {
		held.trialResources = out.trialResources
	}
	if out.Status != nil {
		return out.insteadOf(held, host, goesOn)
	}

	// An error that is no fault of the spec, such as lost keys, stays Fatal.
	for _, err := range []error{held.Fatal, out.Fatal} {
		if _, invalid := errors.AsType[*validate.InvalidError](err); err != nil && !invalid {
			return failure(host, err)
		}
	}
	return frozen(host).insteadOf(held, host, staysAsItIs)
}

// postpone holds back a valid spec if the last good one can run instead, and otherwise returns false.
// That is for two cases. A control plane that waits for a Secret is neither healed nor renewed, so a
// mistyped name must not be accepted. And a new ManagedCluster that adopts a running cluster must not
// bring it settings that have not been tried.
func (r *Reconciler) postpone(host *observed.Host, present accepted.Settings, held Outcome) (Outcome, bool) {
	out := r.runLastGood(host, present, held)
	if out.Status == nil || out.missingSecret.Exists() {
		return Outcome{}, false
	}
	if held.missingSecret.Exists() {
		held.Trial, held.trialResources = condition.Blocker{}, nil
	}
	return out.insteadOf(held, host, goesOn), true
}

// missingSecret says which Secret of the tenant's keeps the control plane's pods from being made, if one does.
func missingSecret(result component.Result) condition.Blocker {
	for _, w := range result.Workloads {
		// The reason Waiting is for a data source that cannot be used.
		if reason := w.Blocker.Reason; w.Reports == protocol.PartControlPlane && (reason == condition.WaitingForSecret || reason == condition.Waiting) {
			return w.Blocker
		}
	}
	return condition.Blocker{}
}

// runLastGood plans a cluster under its last good spec. The Outcome has no Status if that is impossible.
//
// The present Input is tried first, so that a tenant cannot shut out the platform's changes by leaving
// a spec invalid. The present spec is never tried with the earlier Input, which would let a tenant go
// on editing under a policy that has ended.
func (r *Reconciler) runLastGood(host *observed.Host, present accepted.Settings, held Outcome) Outcome {
	stored, isStored := accepted.Read(host)
	if !isStored {
		return Outcome{}
	}
	newInput, heldBy := !tree.Equal(stored.Input, present.Input), cmp.Or(held.Trial, held.missingSecret)
	if held.Fatal != nil {
		heldBy = condition.New(condition.InvalidSpec, held.Fatal.Error())
	}

	var withNewInput, out Outcome
	if newInput && !tree.Equal(stored.Spec, present.Spec) {
		withNewInput = r.run(host, accepted.Settings{Spec: stored.Spec, Input: present.Input}, heldBy)
		if withNewInput.Status != nil && !withNewInput.Trial.Exists() && !withNewInput.missingSecret.Exists() {
			return withNewInput
		}
	}
	if stored.Vouched || !newInput {
		out = r.run(host, stored.Settings, heldBy)
	}
	// The new Input may need a trial of its own. The Settings that were accepted need none.
	out.trialResources = withNewInput.trialResources
	return out
}

// These begin the message of SpecAccepted for an invalid spec.
const (
	goesOn      = "the spec is invalid, so the cluster goes on under its last good spec:"
	staysAsItIs = "the spec is invalid, and there is no last good spec that can be used, so nothing is changed, healed or renewed:"
)

// insteadOf marks an Outcome as the stand-in for one that is held back, and adds the objects of a trial.
func (out Outcome) insteadOf(held Outcome, host *observed.Host, consequence string) Outcome {
	blocker := held.Trial
	if invalid, ok := errors.AsType[*validate.InvalidError](held.Fatal); ok {
		blocker = condition.New(condition.InvalidSpec, consequence+invalid.List())
	} else if held.Fatal != nil {
		blocker = condition.New(condition.InvalidSpec, consequence+"\n- "+held.Fatal.Error())
	} else if !blocker.Exists() {
		blocker = condition.New(condition.WaitingForSecret, held.missingSecret.Message+"; until then the cluster goes on under its last good spec")
	}
	out.Status.Activity = v1alpha1.ActivitySpecRefused
	if blocker.Reason == condition.Trying {
		out.Status.Activity, out.TTL = v1alpha1.ActivityTrying, min(out.TTL, waitingTTL)
	} else if blocker.Message != host.Composite.Conditions.Get(v1alpha1.ConditionSpecAccepted).Message {
		out.Warnings = append(out.Warnings, blocker.Message)
	}
	out.NotReady, out.Trial, out.Conditions[0] = true, held.Trial, Condition{Type: v1alpha1.ConditionSpecAccepted, Blocker: blocker}

	// An edit may have made a claim just before its reconcile was cut short, and the tenant still wants that claim.
	for key, claim := range host.AllComposed("PersistentVolumeClaim") {
		if _, wanted := out.Resources[key]; !wanted && claim.Claim().Status.Phase == corev1.ClaimBound {
			out.Resources[key] = component.Resource{Object: claim.Unchanged(), Ready: true}
		}
	}
	maps.Copy(out.Resources, held.trialResources)
	return out
}

// frozen keeps every resource as it is. A Fatal result would too, but it would leave Ready true
// while nobody looks after the cluster.
func frozen(host *observed.Host) Outcome {
	out, status := unchanged(host), host.Composite.Status
	out.Status, out.Conditions = &status, []Condition{specAccepted}
	for _, conditionType := range slices.Concat(firstConditions, []string{v1alpha1.ConditionBackedUp}) {
		if host.Composite.Conditions.Has(conditionType) {
			unchecked := condition.New(condition.InvalidSpec, "this is not checked until the spec is accepted; see the condition SpecAccepted")
			out.Conditions = append(out.Conditions, Condition{Type: conditionType, Blocker: unchecked, Unknown: true})
		}
	}
	return out
}
