// Package plan decides, from one request, what is to exist now: what waits for
// what, how fast a change goes, and what is ready. It keeps nothing between calls,
// so any replica of the function can take over at any moment.
//
// It knows no distribution or add-on. It gets what the builders make from package
// components, and may not import them.
package plan

import (
	"cmp"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/components"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// A Planner answers requests.
type Planner struct {
	Catalog components.Catalog
	Now     func() time.Time
	Entropy keys.Entropy

	// Revision names the FunctionRevision that runs this process, if Crossplane does.
	Revision string
}

// New returns a Planner with the standard catalog, and the system's clock and randomness.
func New() *Planner {
	return &Planner{Catalog: components.Standard(), Now: time.Now, Entropy: keys.SystemEntropy()}
}

// Decide works out what Crossplane is to do.
func (p *Planner) Decide(req wire.Request) wire.Outcome {
	host := observed.New(req)
	preview := host.Preview()
	out, err := p.decide(req, host)
	out = fitStatus(req, host, out)
	wantsSchema := out.WantsSchema
	switch {
	case host.Incomplete():
		// Crossplane will call again. A Fatal result would stop it from fetching.
		out = unchanged(host)
	case err != nil:
		out = failure(host, err)
	}
	// A preview applies nothing, so it shows a removal at once and races with no deletion.
	if out.Fatal == nil && !preview {
		out = respectOrphaning(host, releaseBeforeDropping(host, out))
	}
	out = keepRetained(host, out)
	out.Requirements, out.WantsSchema = host.Requirements(), wantsSchema
	return out
}

// decide runs the stages. Each takes what it needs from those before it.
func (p *Planner) decide(req wire.Request, host *observed.World) (wire.Outcome, error) {
	issuer := &keys.Issuer{Entropy: p.Entropy, Now: p.Now()}

	// 1. The spec is checked against the record, which fills in the fixed choices.
	spec := resolveSpec(req, host, p.Catalog.Traits(), p.ownImage(host))
	c := spec.cluster

	// 2. The builders need the address, and need to know whether there are keys.
	address := endpoint.Resolve(c, host, spec.recorded.Endpoint, issuer.Now)
	held, keysErr := loadKeys(spec, host, issuer)
	rotation := held.record.Rotation
	c.Access.Encrypts, c.Access.Rotated = rotation.Pods.Encrypts, rotation.Pods.Rotated
	c.Access.AgentsRotated = rotation.Pods.Agents
	kubeconfigWait := chooseKubeconfig(c, host, rotation)

	// 3. The builders describe the end state. They run even if the spec is invalid,
	// since they find problems of their own, and an invalid spec outranks lost keys.
	built := p.Catalog.Build(components.Input{
		Cluster: c, Check: spec.check, Host: host, Now: issuer.Now, Progress: spec.progress, Address: address,
		NoKeys: held.wait, Restoring: spec.restore.active,
	})
	checkLimits(spec, built)

	// 4. Running workloads keep their templates. What the guest is to hold follows from that.
	templates := chooseTemplates(spec, host, built, held.record, issuer.Now)
	guest := planGuest(spec, host, built)
	if err := cmp.Or(spec.check.Err(), keysErr); err != nil {
		return wire.Outcome{}, explainRetained(host, err)
	}

	// 5. The emitter takes one safe step from what is observed towards that state.
	// The bundle follows the host's objects, as it holds the tokens of their Secrets.
	emitter := newEmitter(c, host, held, issuer)
	for _, component := range built.Components {
		emitter.emitComponent(component)
	}
	emitter.keepInheritedClaims(built)
	emitter.report.await(v1alpha1.ConditionManifestsApplied, kubeconfigWait)
	inGuest := emitter.emitGuest(guest)
	emitter.reportBackups()
	if issuer.Err != nil {
		return wire.Outcome{}, issuer.Err
	}

	// 6. The record comes last, when all that goes into it is known.
	var access v1alpha1.AccessStatus
	held.record.Rotation, access = emitter.rotate(spec, built)
	recorded := nextRecord(spec, address, held, inGuest, emitter.sawOtherKeys)
	emitter.emit(v1alpha1.ConditionControlPlaneReady, &corev1.ConfigMap{ObjectMeta: c.Meta(cluster.ComponentControlPlane, cluster.RoleState), Data: recorded})
	keysOnRecord := record.Parse(recorded).CAFingerprint != ""
	emitter.retainKeys(keysOnRecord)

	if obstacle := emitter.report.obstacle; obstacle.Exists() && !spec.exists {
		// Half a cluster beside another's leftovers could start on their data.
		out := unchanged(host)
		out.Conditions = emitter.report.conditions(obstacle)
		return out, nil
	}

	// 7. The status, the conditions and the time of the next call.
	next := status(emitter, spec, built, address)
	next.Recorded, next.RolloutPending, next.AccessStatus = recorded, templates.Pending, access
	emitter.report.callBy(templates.Due)
	out := emitter.outcome(next)
	if keysOnRecord {
		out.Conditions = append(out.Conditions, wire.Condition{Type: v1alpha1.ConditionKeysCreated, True: true, Reason: condition.Available})
	}
	if held.record.Rotation.String() != rotation.String() {
		out.TTL = rotatingTTL
	}
	if req.WantsImages() {
		var warnings []string
		out.Images, warnings = p.Catalog.Images(c, built)
		out.Warnings = append(out.Warnings, warnings...)
	}
	return out, nil
}

// ownImage returns the image that Crossplane runs, after any ImageConfig has rewritten it.
func (p *Planner) ownImage(host *observed.World) string {
	revision := host.ClusterWide("pkg.crossplane.io/v1", "FunctionRevision", p.Revision)
	return cmp.Or(revision.Text("status", "resolvedImage"), revision.Text("spec", "image"))
}

// nextRecord is the record's one writer.
func nextRecord(spec resolvedSpec, address endpoint.Resolved, held heldKeys, guest record.Guest, sawOtherKeys bool) map[string]string {
	next := record.State{Choices: spec.check.Choices, Progress: spec.progress, Endpoint: address.Record, Keys: held.record, Guest: guest}
	next.KubeconfigGeneration = max(0, spec.cluster.Access.Kubeconfig.Generation)
	if spec.restore.active && held.current == nil {
		next = next.Inherit(record.State{}) // these are for the snapshot to decide
	}
	if sawOtherKeys && spec.recorded.CAFingerprint == "" {
		// The fingerprint lets pods start, and it may be applied before their Secrets are.
		next.CAFingerprint, next.KeysDigest = "", ""
	}
	return record.Write(spec.recorded, next)
}

// unchanged asks for everything to stay as it is.
func unchanged(host *observed.World) wire.Outcome {
	out := wire.Outcome{Resources: map[string]wire.Resource{}, NotReady: true, TTL: waitingTTL}
	for key, doc := range host.Ours("") {
		out.Resources[key] = wire.Resource{Object: wire.Reemit(doc)}
	}
	return out
}

// failure leaves the conditions to Crossplane, except for lost keys: it puts a
// Fatal result in Synced and leaves Ready as it was, which is easy to miss.
func failure(host *observed.World, err error) wire.Outcome {
	out := wire.Outcome{Fatal: err, TTL: waitingTTL}
	lost, ok := errors.AsType[*LostKeysError](err)
	if !ok {
		return out
	}
	// While Crossplane refers to the Secret, one that is put back without its
	// annotation would stop all calls. One pass that changes nothing drops the reference.
	if host.Referenced(lost.ref) && !host.Composed(lost.ref).Exists() {
		out = unchanged(host)
		out.Status = lastStatus(host)
	}
	out.Conditions = []wire.Condition{{Type: v1alpha1.ConditionControlPlaneReady, Reason: condition.KeysLost, Message: lost.Error()}}
	return out
}
