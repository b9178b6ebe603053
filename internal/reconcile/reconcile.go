// Package reconcile answers one call from Crossplane. It runs the components in their
// order, and adds their Results up to the desired resources, the record and the status.
// It keeps nothing between calls, so any replica of the function can take over at any moment.
package reconcile

import (
	"cmp"
	"runtime"
	"slices"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/request"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/accepted"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/protection"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/emit"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// A Reconciler answers requests.
type Reconciler struct {
	Components    []component.Component
	Distributions []distro.Distribution

	Now     func() time.Time
	Entropy keys.Entropy

	// Revision names the FunctionRevision that runs this process, if Crossplane runs it.
	Revision string
}

// New returns a Reconciler with every component, and the system's clock and randomness.
func New() *Reconciler {
	return &Reconciler{Components: Components(), Distributions: Distributions(), Now: time.Now, Entropy: keys.SystemEntropy()}
}

// Reconcile decides the desired resources, the status and the conditions for one request.
func (r *Reconciler) Reconcile(req *fnv1.RunFunctionRequest) Outcome {
	host := observed.Read(req)
	if host.Large() {
		// The decoded request is garbage from here on. A collection that began earlier counts it as
		// live, and would let the heap grow to three times its size before the next one.
		runtime.GC()
	}
	input, _ := tree.WithIntegers(host.Request.GetInput().AsMap()).(tree.Map)
	present := accepted.Settings{Spec: host.Composite.Spec, Input: input}

	out := r.run(host, present, condition.Blocker{})
	// A preview has no cluster to keep running, and its user wants to hear of every problem.
	onHost := !host.Preview()
	mayFallBack := onHost && hasRun(host)
	if onHost && (out.missingSecret.Exists() || (out.Trial.Exists() && !mayFallBack)) {
		if earlier, helps := r.postpone(host, present, out); helps {
			return r.finish(host, earlier)
		}
	}
	if out.Fatal == nil && (!out.Trial.Exists() || !mayFallBack) {
		// Only the finished response shows whether the spec is too large.
		if out = r.finish(host, out); out.Fatal == nil {
			return out
		}
	}
	if mayFallBack {
		return r.finish(host, r.fallBack(host, present, out))
	}
	return r.finish(host, failure(host, protection.ExplainRetained(host, out.Fatal)))
}

// finish applies the safeguards that every Outcome needs, and encodes it.
func (r *Reconciler) finish(host *observed.Host, out Outcome) Outcome {
	if out.Fatal == nil && !host.Incomplete() && !host.Preview() {
		out = out.withoutRemovedKinds(host)
	}
	switch {
	case host.Err() != nil:
		out = Outcome{Fatal: host.Err(), TTL: waitingTTL}
	case host.Incomplete():
		// Crossplane will fetch what is missing and call again. A Fatal result would stop it.
		out = unchanged(host)
	}

	// A preview applies nothing, so it shows a removal at once and races with no deletion.
	preview := host.Preview()
	if out.Fatal == nil && !preview {
		if releasing := protection.ReleaseBeforeDropping(host, out.Resources); releasing {
			out.TTL = immediateTTL
		}
		protection.RespectOrphaning(host, out.Resources)
	}
	protection.KeepRetained(host, out.Resources)

	out.TTL = min(out.TTL, breakerTTL(host, r.Now()))
	if out.Status != nil {
		out.Status.ObservedGeneration = observedGeneration(host.Composite, out.NotReady)
	}
	if !preview {
		out.unknownStatus, out.precondition = unknownStatusFields(host), statusPrecondition(host, out.Resources)
	}
	out.Composite, out.Requirements, out.request = host.Composite, host.Requirements(), host.Request
	return out.encoded()
}

// run plans the cluster under some Settings. If it cannot, the Outcome has only Fatal. heldBy is set
// if they stand in for the present ones.
func (r *Reconciler) run(host *observed.Host, settings accepted.Settings, heldBy condition.Blocker) Outcome {
	if err := checkOrder(r.Components); err != nil {
		return Outcome{Fatal: err}
	}
	source := spec.Source{Name: host.Composite.Name, Namespace: host.Composite.Namespace, Spec: settings.Spec, Input: settings.Input, OwnImage: r.ownImage(host)}
	in := component.Input{Host: host, HeldBy: heldBy, Distributions: r.Distributions, Now: r.Now(), Entropy: r.Entropy}
	in.Record, in.HasRecord = r.readRecord(host)

	resolved := r.resolve(in, source)
	if snapshot := resolved.Cluster.Restore.Snapshot; snapshot != nil {
		// The snapshot's objects depend on its address ranges, so the spec is resolved again with those.
		in.Record = r.inherit(in.Record, snapshot.Record)
		resolved = r.resolve(in, source)
	}

	results, findings := r.build(resolved.Input, resolved.Findings)
	err := findings.Refusal()
	for _, result := range results {
		err = cmp.Or(err, result.Err)
	}
	if err != nil {
		return Outcome{Fatal: err}
	}

	record := r.nextRecord(resolved, results, findings)
	onHost := emit.Host{Host: host}
	results = append(results, emitRecord(resolved.Input, record), emit.To(onHost, resolved.Input, accepted.Store(resolved.Input, settings)))
	out := summarize(resolved.Input, results, record, findings.Warnings)
	for _, result := range results {
		out.missingSecret = cmp.Or(out.missingSecret, missingSecret(result))
		if result.Trial.Blocker().Exists() {
			out.Trial, out.trialResources = result.Trial.Blocker(), emit.To(onHost, resolved.Input, component.Result{Objects: result.Trial.Objects}).Resources
		}
	}
	if _, asked := request.GetContextKey(host.Request, observed.ImagesKey); asked {
		out.images, out.Warnings = listImages(resolved.Input, results, out.Warnings)
	}
	return out
}

// build runs each component's Build, and emits the objects that are for the host. It runs them
// all even if the spec is invalid, since each finds problems of its own, but emits nothing then.
func (r *Reconciler) build(in component.Input, findings validate.Findings) ([]component.Result, validate.Findings) {
	var results []component.Result
	emitted := 0
	emitPending := func() {
		pending := results[emitted:]
		emit.ProtectEnforced(in.Cluster, pending)
		for i, result := range pending {
			if result.OnHost() && findings.Valid() {
				pending[i] = emit.To(emit.Host{Host: in.Host}, in, result)
			}
		}
		emitted = len(results)
	}

	for _, c := range r.Components {
		if c.Build == nil {
			continue
		}
		in.Earlier = nil
		if slices.Contains(c.DependsOn, component.AllEarlier) {
			emitPending()
			in.Earlier = results
		}
		result := emit.Customize(in, c.Build(in))
		result.Condition = cmp.Or(result.Condition, c.Condition)
		results, findings = append(results, result), findings.With(result.Findings)
		if result.Keys != nil {
			in.Keys = *result.Keys
		}
		if !findings.Valid() {
			in.Keys.Current = nil // Nothing may be signed for a spec that is refused.
		}
	}
	emitPending()
	return results, findings
}

// A functionRevision has the fields of Crossplane's kind that name the function's image.
type functionRevision struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		Image string `json:"image"`
	} `json:"spec"`
	Status struct {
		ResolvedImage string `json:"resolvedImage"`
	} `json:"status"`
}

// ownImage returns the image that Crossplane runs, after any ImageConfig has rewritten it.
func (r *Reconciler) ownImage(host *observed.Host) string {
	kind := &functionRevision{TypeMeta: metav1.TypeMeta{APIVersion: "pkg.crossplane.io/v1", Kind: "FunctionRevision"}}
	revision := observed.As[functionRevision](host.ClusterScoped(kind, r.Revision))
	return cmp.Or(revision.Status.ResolvedImage, revision.Spec.Image)
}

// listImages returns every image that a cluster pulls, including those that no composed resource
// names. It adds a warning if the list may be incomplete.
func listImages(in component.Input, results []component.Result, warnings []string) (images, _ []string) {
	c := in.Cluster
	images, rest := in.Distribution().GuestImages(c)
	if rest != "" {
		warnings = append(warnings, "the list of images is not complete: "+rest)
	}
	if c.HelperImage == cluster.UnknownHelperImage {
		warnings = append(warnings, c.Mirror(c.HelperImage)+" stands for the function's own image; set images.helper in the Input to list it by name")
	}
	in.Earlier = results
	for _, w := range in.Workloads() {
		for container := range podspec.Containers(&w.Template().Spec) {
			images = append(images, container.Image)
		}
	}
	return sets.List(sets.New(images...)), warnings
}
