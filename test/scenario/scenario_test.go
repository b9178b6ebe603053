// Package scenario runs the function on a host in memory, through the life of a cluster.
package scenario

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/reconcile"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// The keys of the composed resources that many tests look at.
const (
	keysKey       = "pki-secret"
	stateKey      = "state-configmap"
	configKey     = "config-configmap"
	kubeconfigKey = "kubeconfig-secret"
	joinKey       = "join-secret"
	acceptedKey   = "accepted-secret"
	bundleKey     = "bundle-secret"
	apiKey        = "api-service"
	serversKey    = "control-plane-statefulset"
	etcdKey       = "etcd-statefulset"
	etcdClaimKey  = "etcd.data-0-persistentvolumeclaim"
	poolKey       = "agent-default-statefulset"
)

const (
	specAccepted      = "SpecAccepted"
	datastoreReady    = "DatastoreReady"
	controlPlaneReady = "ControlPlaneReady"
	agentsReady       = "AgentsReady"
	addonsReady       = "AddonsReady"
)

const (
	oneDay        = 24 * time.Hour
	mainContainer = "spec.template.spec.containers.main"

	// permissive is the Input that a scenario starts with.
	permissive = `policy: {allowAgents: true, allowHostAddons: true, allowPodIdentity: true}`
)

// revision is the FunctionRevision in which the function finds its own image.
var revision = simhost.Object{"apiVersion": "pkg.crossplane.io/v1", "kind": "FunctionRevision"}.
	With("metadata.name", "function-1").With("status.resolvedImage", "example.com/function:v1")

// A failer is what *testing.T and the property test's *rapid.T have in common.
type failer interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// A function does what the Function of package main does, on a test's clock. Package main cannot be imported.
type function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
	*reconcile.Reconciler

	// due is when the last call said that it next has something to do.
	due atomic.Pointer[time.Time]
}

func newFunction(now func() time.Time) *function {
	f := &function{Reconciler: reconcile.New()}
	f.Now = now
	return f
}

func (f *function) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	out := f.Reconcile(req)
	f.due.Store(&out.Due)
	return out.Response(), nil
}

// A scenario is one ManagedCluster on a host of its own.
type scenario struct {
	*simhost.Composite
	t    failer
	host *simhost.Host

	// upgraded is set if another release of the function has composed the cluster.
	upgraded bool

	// mayBeInvalid lets the cluster run on although its spec is refused.
	mayBeInvalid bool
}

// newScenario creates the ManagedCluster demo. Its spec is the smallest for k0s, with merge patches applied.
func newScenario(t failer, patches ...string) *scenario {
	t.Helper()
	return onHost(t, simhost.New(1), patches...)
}

func onHost(t failer, host *simhost.Host, patches ...string) *scenario {
	t.Helper()
	f := newFunction(func() time.Time { return host.Now })
	f.Revision, host.Function = revision.Name(), f
	host.Put(revision)
	host.Put(parseObject(t, `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: snapshots}, spec: {storageClassName: standard}}`))
	host.Input = parseObject(t, permissive)
	s := &scenario{t: t, host: host, Composite: host.Create("demo", simhost.Object{"distribution": "k0s", "version": "1.34.3"})}
	s.installPolicies()
	return s.edit(patches...)
}

// runningScenario is newScenario for a cluster that has become ready.
func runningScenario(t failer, patches ...string) *scenario {
	t.Helper()
	return newScenario(t, patches...).becomesReady()
}

func parseObject(t failer, text string) simhost.Object {
	t.Helper()
	var object simhost.Object
	if err := yaml.Unmarshal([]byte(text), &object); err != nil {
		t.Fatalf("cannot parse %s: %v", text, err)
	}
	return object
}

// another makes a composite with the same spec on the same host.
func (s *scenario) another(name string) *scenario {
	return &scenario{t: s.t, host: s.host, Composite: s.host.Create(name, s.Spec)}
}

// edit applies merge patches to the spec.
func (s *scenario) edit(patches ...string) *scenario {
	s.t.Helper()
	for _, patch := range patches {
		s.Spec = s.Spec.Patched(parseObject(s.t, patch))
	}
	return s
}

// input applies a merge patch to the Input.
func (s *scenario) input(patch string) *scenario {
	s.t.Helper()
	s.host.Input = s.host.Input.Patched(parseObject(s.t, patch))
	return s
}

func (s *scenario) reconcile(faults simhost.Faults) simhost.Pass {
	s.t.Helper()
	pass, err := s.Reconcile(faults)
	if err != nil {
		s.t.Fatalf("the reconcile failed: %v", err)
	}
	return pass
}

// step runs one reconcile, and requires that it has no Fatal result and that the host refuses nothing.
func (s *scenario) step() simhost.Pass {
	s.t.Helper()
	pass := s.reconcile(simhost.Faults{})
	if pass.Fatal != "" || len(pass.Refused) > 0 {
		s.t.Fatalf("the reconcile was refused: %s %v", pass.Fatal, pass.Refused)
	}
	if nameless, isSet := s.Conditions[""]; isSet {
		s.t.Fatalf("a condition has no type: %+v", nameless)
	}
	if verdict := s.Conditions[specAccepted]; verdict.Reason == "InvalidSpec" && !s.mayBeInvalid {
		s.t.Fatalf("the spec was refused: %s", verdict.Message)
	}
	return pass
}

// A history is all that happened while a cluster settled.
type history struct{ written, deleted, started, warnings []string }

// settle runs the cluster until nothing changes any more. Each check runs after
// every step of the controllers.
func (s *scenario) settle(checks ...func()) history {
	s.t.Helper()
	var h history
	before := len(s.host.Starts)
	for range 60 {
		pass := s.step()
		h.written, h.deleted, h.warnings = append(h.written, pass.Written...), append(h.deleted, pass.Deleted...), append(h.warnings, pass.Warnings...)
		moved := s.host.Tick()
		for _, check := range checks {
			check()
		}
		if !moved && !pass.Changed {
			// A trial's objects come and go with an edit, and are no loss.
			h.deleted = slices.DeleteFunc(h.deleted, isOfTrial)
			slices.Sort(h.written)
			h.written, h.started = slices.Compact(h.written), s.host.Starts[before:]
			return h
		}
	}
	s.t.Fatalf("the cluster does not settle; it last wrote %v", s.step().Written)
	return h
}

func (s *scenario) becomesReady(checks ...func()) *scenario {
	s.t.Helper()
	s.settle(checks...)
	s.isReady()
	// With no new release, a pending rollout means that a field is missing from a workload's Settings
	// or Inputs, so that an edit of that field would never reach the pods.
	if !s.upgraded && s.Status["rolloutPending"] != false {
		s.t.Fatalf("a rollout is pending, with no new release")
	}
	return s
}

func (s *scenario) isReady() {
	s.t.Helper()
	if !s.Ready {
		s.t.Fatalf("the cluster is not ready: %+v", s.Conditions)
	}
}

// staysUndisturbed settles, and requires that no pod starts and nothing is deleted.
func (s *scenario) staysUndisturbed() history {
	s.t.Helper()
	h := s.settle()
	wantSame(s.t, "the pods that started", nil, h.started)
	wantSame(s.t, "the deleted resources", nil, h.deleted)
	return h
}

// isRefused requires that the spec is refused with a message that holds each of the texts, and returns
// the message. That is one Fatal result, or SpecAccepted on a running cluster.
func (s *scenario) isRefused(texts ...string) string {
	s.t.Helper()
	hasRun := s.Status.Get("recorded.distribution") != nil
	pass := s.reconcile(simhost.Faults{})
	if hasRun && pass.Fatal == "" {
		s.awaits(specAccepted, "InvalidSpec", texts...)
		return s.Conditions[specAccepted].Message
	}
	if pass.Fatal == "" || len(pass.Response.GetResults()) != 1 {
		s.t.Fatalf("want one Fatal result with %q, got %v", texts, pass.Response.GetResults())
	}
	wantIn(s.t, "the Fatal result", pass.Fatal, texts...)
	return pass.Fatal
}

// awaits requires that the cluster is not ready, and that a condition says why.
func (s *scenario) awaits(conditionType, reason string, texts ...string) {
	s.t.Helper()
	condition := s.Conditions[conditionType]
	if s.Ready || condition.True || condition.Reason != reason {
		s.t.Fatalf("want an unready cluster whose %s says %s, got ready %t and %+v", conditionType, reason, s.Ready, condition)
	}
	wantIn(s.t, conditionType, condition.Message, texts...)
}

// get returns a composed resource that must exist.
func (s *scenario) get(key string) simhost.Object {
	s.t.Helper()
	object := s.Resource(key)
	if object == nil {
		s.t.Fatalf("there is no %s among %v", key, s.keys(""))
	}
	return object
}

// keys lists the keys of the existing composed resources, filtered to the keys that contain the text.
func (s *scenario) keys(text string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Resources())), func(key string) bool { return !strings.Contains(key, text) })
}

// config returns the distribution's config file.
func (s *scenario) config() simhost.Object {
	s.t.Helper()
	files := s.get(configKey)
	return parseObject(s.t, files.Text("data", "k0s.yaml")+files.Text("data", "config.yaml"))
}

// podNames names the pods of a workload that have the given ordinals.
func (s *scenario) podNames(key string, ordinals ...int) []string {
	s.t.Helper()
	pods, names := s.host.Pods(s.get(key)), []string{}
	for _, ordinal := range ordinals {
		names = append(names, pods[ordinal].Name)
	}
	return names
}

func (s *scenario) warnings() string { return fmt.Sprint(s.Status["warnings"]) }

func asYAML(t failer, value any) string {
	t.Helper()
	text, err := yaml.Marshal(value)
	if err != nil {
		t.Fatalf("cannot encode %v: %v", value, err)
	}
	return string(text)
}

func wantSame[T any](t failer, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s: -want +got:\n%s", what, diff)
	}
}

func wantIn(t failer, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%.3000s", what, part, text)
		}
	}
}

func wantNotIn(t failer, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%s holds %q:\n%.3000s", what, part, text)
		}
	}
}

// wantFields compares the fields at the dotted paths of a YAML map. Null means absent.
func wantFields(t failer, object simhost.Object, fields string) {
	t.Helper()
	for path, want := range parseObject(t, fields) {
		if diff := cmp.Diff(want, object.Get(path)); diff != "" {
			t.Errorf("%s %s: -want +got:\n%s", object.Kind(), path, diff)
		}
	}
}
