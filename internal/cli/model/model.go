// Package model runs the real reconciler against a model of a host until nothing changes any more. On
// that host nothing goes wrong: every pod starts, every claim is bound and the guest accepts every
// manifest. The package decides nothing about a cluster. It only answers as Kubernetes would.
package model

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/preview"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/reconcile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// maxReconciles is several times what a rotation of the CAs takes, which is the longest edit.
const maxReconciles = 200

// Settings are what people write for a cluster.
type Settings struct {
	Spec, Input tree.Map
	Annotations map[string]string

	// Objects are applied along with the cluster, such as its Secrets.
	Objects []*files.Object
}

// A RefusedError has the function's Fatal result.
type RefusedError struct {
	Message string
	cause   error
}

func (e *RefusedError) Error() string { return e.Message }
func (e *RefusedError) Unwrap() error { return e.cause }

// A Host has one cluster that has settled. Its objects are replaced and never changed, so Hosts can share them.
type Host struct {
	Settings Settings

	// Resources are the composed resources, by key.
	Resources map[string]*files.Object

	// Outcome is that of the last call. Plan is what a last component would be given in that call.
	Outcome reconcile.Outcome
	Plan    component.Input

	// Rollouts lists, by key, each time that the last Settings replaced a workload's pods. An entry
	// is the number of pods that the workload had throughout.
	Rollouts map[string][]int32

	// Jobs names the Jobs that the last Settings have run.
	Jobs []string

	// Trial is set if a real host would have tried the last Settings first.
	Trial condition.Blocker

	// Assumed says what the model has made up in place of objects that no file has.
	Assumed []string

	reconciler reconcile.Reconciler
	composite  *files.Object
	others     []*files.Object
	machines   []*files.Object
	asked      *fnv1.Requirements
}

// After returns the Host as it is once the cluster has settled under other Settings.
func (h *Host) After(ctx context.Context, settings Settings) (*Host, error) {
	next := *h
	next.Settings, next.Rollouts, next.Jobs, next.Trial = settings, map[string][]int32{}, nil, condition.Blocker{}
	next.composite = &files.Object{Unstructured: *h.composite.DeepCopy(), Source: h.composite.Source}
	next.composite.Object["spec"] = settings.Spec
	next.composite.SetAnnotations(settings.Annotations)
	next.others, next.Assumed = slices.Clone(h.others), slices.Clone(h.Assumed)
	for _, o := range settings.Objects {
		next.put(o)
	}
	return &next, next.settle(ctx)
}

func (h *Host) settle(ctx context.Context) error {
	for range maxReconciles {
		rsp, err := h.call(ctx)
		if err != nil {
			return err
		}
		if added, err := h.addStandIns(); err != nil {
			return err
		} else if added {
			continue
		}
		if fatal := preview.FatalResult(rsp); fatal != nil {
			return &RefusedError{Message: fatal.GetMessage(), cause: h.Outcome.Fatal}
		}
		if !h.Trial.Exists() {
			h.Trial = h.Outcome.Trial
		}

		resources, status := h.Resources, h.composite.Object["status"]
		if err := h.apply(rsp); err != nil {
			return err
		}
		same := func(a, b *files.Object) bool { return reflect.DeepEqual(a.Object, b.Object) }
		if maps.EqualFunc(resources, h.Resources, same) && reflect.DeepEqual(status, h.composite.Object["status"]) {
			return nil
		}
	}
	return errors.New("the cluster does not settle in the model of the host; please report this as a bug")
}

// A function is the reconciler, with a last component that only notes its Input.
type function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	host *Host
}

func (f function) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	r := f.host.reconciler
	r.Components = append(slices.Clip(r.Components), component.Component{
		Name: "model", DependsOn: []string{component.AllEarlier},
		Build: func(in component.Input) component.Result {
			f.host.Plan = in
			return component.Result{}
		},
	})
	f.host.Outcome = r.Reconcile(req)
	return f.host.Outcome.Response(), nil
}

func (h *Host) call(ctx context.Context) (*fnv1.RunFunctionResponse, error) {
	state := preview.State{
		Composite: h.composite, Input: h.Settings.Input, Observed: h.Resources,
		Existing: slices.AppendSeq(slices.Concat(h.others, h.machines), maps.Values(h.Resources)),
	}
	req, err := state.Request()
	if err != nil {
		return nil, err
	}
	rsp, err := state.Call(ctx, function{host: h}, req, h.asked)
	h.asked = rsp.GetRequirements()
	return rsp, err
}

// apply does what Crossplane does with a response, and then what the controllers do.
func (h *Host) apply(rsp *fnv1.RunFunctionResponse) error {
	before := h.Resources
	h.Resources = map[string]*files.Object{}
	for key, desired := range rsp.GetDesired().GetResources() {
		o := newObject(tree.WithIntegers(desired.GetResource().AsMap()).(tree.Map))
		o.SetNamespace(h.composite.GetNamespace())
		o.SetUID(types.UID(key))
		o.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(h.composite, h.composite.GroupVersionKind())})
		h.Resources[key] = o
	}
	if err := h.runControllers(before); err != nil {
		return err
	}
	for key, o := range h.Resources {
		if old := before[key]; old != nil && !SameTemplate(&old.Unstructured, &o.Unstructured) {
			if pods := min(Pods(old), Pods(o)); pods > 0 {
				h.Rollouts[key] = append(h.Rollouts[key], pods)
			}
		}
	}

	status := rsp.GetDesired().GetComposite().GetResource().GetFields()["status"].GetStructValue().AsMap()
	var conditions []any
	for _, c := range h.Outcome.Conditions {
		conditions = append(conditions, newCondition(c.Type, !c.Exists()))
	}
	status["conditions"] = conditions
	h.composite.Object["status"] = status
	return nil
}

// put stores an object that is not composed. It keeps the UID of the one that it replaces, as an update does.
func (h *Host) put(o *files.Object) {
	o = &files.Object{Unstructured: *o.DeepCopy(), Source: o.Source}
	if old := h.Other(o); old != nil {
		o.SetUID(old.GetUID())
	}
	h.others = append(h.others, o)
}

// Other returns the object that is not composed, and that applying o would replace. It is nil if there is none.
func (h *Host) Other(o *files.Object) *files.Object {
	here := func(o *files.Object) bool {
		return o.GetNamespace() == "" || o.GetNamespace() == h.composite.GetNamespace()
	}
	for _, other := range slices.Backward(h.others) {
		if other.GetKind() == o.GetKind() && other.GetName() == o.GetName() && here(other) && here(o) {
			return other
		}
	}
	return nil
}

func (h *Host) assume(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(h.Assumed, text) {
		h.Assumed = append(h.Assumed, text)
	}
}

func newObject(fields tree.Map) *files.Object {
	return &files.Object{Unstructured: unstructured.Unstructured{Object: fields}, Source: "the model of the host"}
}

func newCondition(conditionType string, holds bool) tree.Map {
	status := metav1.ConditionFalse
	if holds {
		status = metav1.ConditionTrue
	}
	return tree.Map{"type": conditionType, "status": string(status)}
}

func stoppedClock(now time.Time) func() time.Time { return func() time.Time { return now } }
