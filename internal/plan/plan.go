// Package plan decides, from one request, what is to exist: in which order, what
// waits for what, and what is ready. It keeps nothing between calls, so any
// replica of the function can take over at any moment.
package plan

import (
	"cmp"
	"errors"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/k0s"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/k3s"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/pki"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

var distributions = map[v1alpha1.Distribution]distro.Distribution{
	v1alpha1.DistributionK0s: k0s.K0s{},
	v1alpha1.DistributionK3s: k3s.K3s{},
}

// A planner holds what one call has worked out so far.
type planner struct {
	req    wire.Request
	w      *observed.World
	issuer pki.Issuer

	c      *cluster.Cluster
	k      *cluster.Check
	state  *cluster.State // what will be on record
	distro distro.Distribution

	// established is set once the cluster has a record.
	established bool

	// servers is the control plane as it was observed.
	servers observed.Workload

	// restoring is set until a snapshot's keys are on record. snapshot is what the
	// restore Job has unpacked so far.
	restoring bool
	snapshot  *datastore.Snapshot

	// keys is nil while there are none. noKeys says why no pod may use them yet.
	keys   *pki.Keys
	noKeys wait

	// discardedKeys is set while some Secret is from keys that were made but never stored.
	discardedKeys bool

	address   endpoint.Address
	noAddress string

	resources map[string]wire.Resource
	report    report
}

// Decide works out what Crossplane is to do.
func Decide(req wire.Request, now time.Time, entropy pki.Entropy) wire.Outcome {
	p := &planner{
		req:       req,
		w:         observed.New(req),
		issuer:    pki.Issuer{Entropy: entropy, Now: now},
		resources: map[string]wire.Resource{},
	}
	out, err := p.decide()
	switch {
	case p.w.Incomplete():
		// Crossplane will call again. A Fatal result would stop it from fetching.
		out = p.standStill()
	case err != nil:
		out = p.failure(err)
	}
	out.Requirements = p.w.Requirements()
	return out
}

func (p *planner) decide() (wire.Outcome, error) {
	p.resolve()
	service := p.w.Find(p.ref("v1", "Service", cluster.RoleAPI))
	endpoint.KeepLoadBalancerClass(p.c, p.k, service)
	p.address, p.noAddress = endpoint.Resolve(p.c, p.w, service, p.state)
	keysErr := p.settleKeys()

	// Builders check their own part of the spec, so that a tenant sees every problem at once.
	built := p.build()
	if err := p.k.Err(); err != nil {
		return wire.Outcome{}, err
	}
	if keysErr != nil {
		return wire.Outcome{}, keysErr
	}

	p.emit(built)
	if err := cmp.Or(p.k.Err(), p.issuer.Err); err != nil {
		return wire.Outcome{}, err
	}
	if p.report.obstacle.message != "" && !p.established {
		// Half a cluster beside another's leftovers could start on their data.
		out := p.standStill()
		out.Conditions = p.report.conditions(p.report.obstacle)
		return out, nil
	}
	return p.outcome(built), nil
}

// standStill asks for everything to stay as it is.
func (p *planner) standStill() wire.Outcome {
	out := wire.Outcome{Resources: map[string]wire.Resource{}, NotReady: true, TTL: waitingTTL}
	for key, doc := range p.w.Ours("") {
		out.Resources[key] = wire.Resource{Object: wire.Reemit(doc)}
	}
	return out
}

// failure leaves the conditions to Crossplane, except for lost keys: it puts a
// Fatal result in Synced and leaves Ready as it was, which is easy to miss.
func (p *planner) failure(err error) wire.Outcome {
	out := wire.Outcome{Fatal: err, TTL: waitingTTL}
	lost, ok := errors.AsType[*LostKeysError](err)
	if !ok {
		return out
	}
	// While Crossplane refers to the Secret, one that is put back without its
	// annotation would stop all calls. One pass that changes nothing drops the reference.
	if ref := p.ref("v1", "Secret", cluster.RoleKeys); p.w.Referenced(ref) && !p.w.Composed(ref).Exists() {
		out = p.standStill()
		out.Status = p.lastStatus()
	}
	out.Conditions = []wire.Condition{{Type: v1alpha1.ConditionControlPlaneReady, Reason: reasonKeysLost, Message: lost.Error()}}
	return out
}
