package scenario

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/conditions"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource/unstructured/composite"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"github.com/fluxcd/cli-utils/pkg/kstatus/status"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/test/gitops"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// A verdict is what Flux and Argo CD say.
type verdict struct{ Flux, ArgoCD string }

var (
	healthy     = verdict{"Current", "Healthy"}
	progressing = verdict{"InProgress", "Progressing"}
	failed      = verdict{"Failed", "Degraded"}
	suspended   = verdict{"Current", "Suspended"}
)

// A watchedCluster is a scenario's ManagedCluster as the API server would hold it. The status is the
// function's, and is written in the two steps in which Crossplane writes it.
type watchedCluster struct {
	*scenario
	test   *testing.T
	checks *gitops.Checks
	xr     *composite.Unstructured
}

func watchHealth(t *testing.T, s *scenario) *watchedCluster {
	t.Helper()
	checks, err := gitops.Load("../..")
	if err != nil {
		t.Fatal(err)
	}
	s.mayBeInvalid = true
	w := &watchedCluster{scenario: s, test: t, checks: checks, xr: composite.New()}
	w.xr.SetAPIVersion(v1alpha1.Group + "/" + v1alpha1.Version)
	w.xr.SetKind(v1alpha1.Kind)
	w.xr.SetName(s.Name)
	return w
}

// mark sets conditions with the present generation, as Crossplane does with its own.
func (w *watchedCluster) mark(marked ...xpv2.Condition) {
	w.xr.SetGeneration(w.Generation())
	conditions.ObservedGenerationPropagationManager{}.For(w.xr).MarkConditions(marked...)
}

// pass reconciles once, and returns the verdict after each write. If edit is set, it is made while
// the reconcile is under way, and Crossplane then gives its generation to conditions about the earlier spec.
func (w *watchedCluster) pass(edit ...string) (verdicts []verdict, changed bool) {
	w.t.Helper()
	pass := w.reconcile(simhost.Faults{})
	if pass.Fatal != "" {
		w.mark(xpv2.ReconcileError(errors.New(pass.Fatal)))
		return []verdict{w.verdict()}, false
	}
	w.edit(edit...)
	before := w.xr.GetConditions()
	w.xr.Object["status"] = tree.WithIntegers(tree.Merge(nil, w.Status))
	w.xr.SetConditions(before...)
	verdicts = append(verdicts, w.verdict())

	for _, name := range slices.Sorted(maps.Keys(w.Conditions)) {
		c := w.Conditions[name]
		holds := map[bool]corev1.ConditionStatus{true: corev1.ConditionTrue, false: corev1.ConditionFalse}[c.True]
		w.xr.SetConditions(xpv2.Condition{Type: xpv2.ConditionType(name), Status: holds, Reason: xpv2.ConditionReason(c.Reason), Message: c.Message})
	}
	w.mark(xpv2.ReconcileSuccess(), map[bool]xpv2.Condition{true: xpv2.Available(), false: xpv2.Creating()}[w.Ready])
	return append(verdicts, w.verdict()), pass.Changed
}

// goesThrough settles the cluster, and requires the verdicts on the way, beginning with the present one.
func (w *watchedCluster) goesThrough(what string, want ...verdict) {
	w.t.Helper()
	seen := []verdict{w.verdict()}
	for range 60 {
		verdicts, changed := w.pass()
		if seen = append(seen, verdicts...); !w.host.Tick() && !changed {
			wantSame(w.t, what, want, slices.Compact(seen))
			return
		}
	}
	w.t.Fatalf("%s does not settle", what)
}

func (w *watchedCluster) verdict() verdict {
	w.t.Helper()
	w.xr.SetGeneration(w.Generation())
	flux, err := w.checks.Flux(w.test.Context(), &w.xr.Unstructured)
	if err != nil {
		w.t.Fatalf("Flux: %v", err)
	}
	return verdict{string(flux), w.argoCD().Status}
}

func (w *watchedCluster) argoCD() gitops.Health {
	w.t.Helper()
	health, err := w.checks.ArgoCD(&w.xr.Unstructured)
	if err != nil {
		w.t.Fatalf("Argo CD: %v", err)
	}
	return health
}

// unseen is the verdict on a cluster that has no status yet. Flux goes on waiting.
var unseen = verdict{"Unknown", "Progressing"}

func runningWatchedCluster(t *testing.T) *watchedCluster {
	t.Helper()
	w := watchHealth(t, newScenario(t))
	w.goesThrough("a new cluster", unseen, progressing, healthy)
	return w
}

func TestHealthChecksFailForANewClusterThatIsInvalid(t *testing.T) {
	t.Parallel()
	w := watchHealth(t, newScenario(t, invalidEdit))
	w.goesThrough("an invalid spec", unseen, failed)
	wantIn(t, "the message", w.argoCD().Message, "spec.join.tokenLifetime")

	// This is why Flux needs a check of ours.
	builtIn, err := status.Compute(&w.xr.Unstructured)
	wantSame(t, "the error", nil, err)
	wantSame(t, "Flux's built-in verdict", status.CurrentStatus, builtIn.Status)

	w.edit(`join: null`)
	w.goesThrough("its correction", progressing, healthy)
}

func TestHealthChecksFollowEveryEdit(t *testing.T) {
	t.Parallel()
	w := runningWatchedCluster(t)
	for _, step := range []struct {
		edit, message string
		want          verdict
	}{
		{edit: `version: 1.35.1`, want: healthy},
		{edit: `deletionProtection: true`, want: healthy},
		{edit: invalidEdit, want: failed, message: "spec.join.tokenLifetime"},
		{edit: `join: null`, want: healthy},
		{edit: `hibernate: true`, want: suspended, message: "hibernated"},
		{edit: invalidEdit, want: failed, message: "spec.join.tokenLifetime"},
		{edit: `{join: null, hibernate: false}`, want: healthy},
	} {
		verdicts, _ := w.pass(step.edit)
		wantSame(t, "while "+step.edit+" has not been seen", []verdict{progressing, progressing}, verdicts)
		w.goesThrough(step.edit, progressing, step.want)
		wantIn(t, "the message", w.argoCD().Message, step.message)
	}
}

func TestHealthChecksWaitForATrial(t *testing.T) {
	t.Parallel()
	w := runningWatchedCluster(t)
	var trial component.Trial
	f := w.host.Function.(*function)
	f.Components = slices.Insert(f.Components, 0, component.Component{Name: "judge", Build: func(in component.Input) component.Result {
		if in.Cluster.Labels["try"] == "" {
			return component.Result{}
		}
		return component.Result{Trial: trial}
	}})

	trial.Pending = condition.New(condition.Trying, "the judge is out")
	w.edit(`labels: {try: a}`)
	w.goesThrough("a pending trial", progressing)
	wantIn(t, "the message", w.argoCD().Message, "the judge is out")

	trial.Failure = condition.New(condition.TrialFailed, "the judge says no")
	w.goesThrough("a failed trial", progressing, failed)
	wantIn(t, "the message", w.argoCD().Message, "the judge says no")

	trial = component.Trial{}
	w.edit(`labels: {try: b}`)
	w.goesThrough("a passed trial", progressing, healthy)
}

func TestHealthChecksSeeFaultsPausesAndDeletion(t *testing.T) {
	t.Parallel()
	t.Run("a pod is down", func(t *testing.T) {
		w := runningWatchedCluster(t)
		w.host.Down[w.podNames(etcdKey, 0)[0]] = true
		w.host.Tick()
		w.goesThrough("the fault", healthy, verdict{"InProgress", "Degraded"})
		wantIn(t, "the message", w.argoCD().Message, "etcd")
	})
	t.Run("Crossplane fails on an edit", func(t *testing.T) {
		w := runningWatchedCluster(t)
		w.edit(`labels: {team: a}`)
		w.mark(xpv2.ReconcileError(errors.New("no function")))
		wantSame(t, "the verdict", verdict{"InProgress", "Degraded"}, w.verdict())
	})
	t.Run("Crossplane fails at rest", func(t *testing.T) {
		w := runningWatchedCluster(t)
		w.mark(xpv2.ReconcileError(errors.New("no function")))
		wantSame(t, "the verdict", failed, w.verdict())
	})
	t.Run("paused", func(t *testing.T) {
		w := runningWatchedCluster(t)
		w.mark(xpv2.ReconcilePaused())
		wantSame(t, "the verdict", suspended, w.verdict())
		w.edit(`labels: {team: a}`)
		w.mark(xpv2.ReconcilePaused())
		wantSame(t, "the verdict on an edit", progressing, w.verdict())
	})
	t.Run("deleted", func(t *testing.T) {
		w := runningWatchedCluster(t)
		w.xr.SetDeletionTimestamp(new(metav1.Now()))
		wantSame(t, "the verdict", progressing, w.verdict())
	})
}
