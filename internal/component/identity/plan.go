package identity

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/apiserver"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// A planner moves the keyring one step towards the spec. The pods follow in the next call, once the
// step is on record.
type planner struct {
	component.Input

	// wanted is nil while workload identity is off or must wait.
	wanted *settings

	ring     keyring
	uploaded string

	// podsFollow is set if every replica runs with the keyring that this call began with.
	podsFollow bool

	status v1alpha1.WorkloadIdentityStatus
	result component.Result
}

func build(in component.Input) component.Result {
	recorded := state.Read[section](in.Record)
	p := &planner{Input: in, wanted: readSettings(in, in.NewValidator()), uploaded: recorded.Uploaded}
	p.ring = presentKeyring(in, p.wanted)
	if p.wanted == nil && p.ring.String() == "" && !in.Host.Composite.Conditions.Has(v1alpha1.ConditionIdentityPublished) {
		return component.Result{}
	}
	servers := in.Host.StatefulSet(cluster.ComponentControlPlane)
	p.podsFollow = apiserver.HasIdentity(servers.Template.Annotations, in.Cluster.Access.Identity) && servers.Settled()

	blocker := condition.Advisoryf(condition.Restoring, "the cluster is being restored")
	if !in.Cluster.Restore.Active {
		blocker = p.plan()
		next := section{Keyring: p.ring.String(), Uploaded: p.uploaded}
		p.result.State, p.result.RequeueNow = state.Of(next), next != recorded
	}
	if p.status != (v1alpha1.WorkloadIdentityStatus{}) {
		p.result.Status.WorkloadIdentity = &p.status
	}
	p.result.Standing = condition.Set{v1alpha1.ConditionIdentityPublished: blocker}
	return p.result
}

// plan returns what keeps the cluster from signing with a published key, as the spec asks.
func (p *planner) plan() condition.Blocker {
	r, held := &p.ring, p.reasonToWait()
	signed := r.Signing
	switch {
	case !held.Exists():
		p.begin()
	case p.wanted != nil && r.Signing != nil && r.Signing.Issuer == p.wanted.Issuer:
		p.wanted.purpose = r.Signing.purpose
	default:
		p.wanted = nil
	}
	conflict := p.storeKeys()
	p.dropRetired()
	if p.podsFollow && r.Signing != nil && r.Signing == signed {
		p.status.Issuer, p.status.KeyID = r.Signing.Issuer, r.Signing.Key.ID()
	} else if before := p.Host.Composite.Status.WorkloadIdentity; before != nil && (r.Signing != nil || !p.podsFollow) {
		p.status.Issuer, p.status.KeyID = before.Issuer, before.KeyID
	}
	if p.wanted == nil {
		p.uploaded = ""
		return cmp.Or(held, condition.Advisoryf(condition.IdentityOff, "no documents are published; set spec.workloadIdentity"))
	}

	switch pending := cmp.Or(conflict, p.publish(), held); {
	case pending.Exists():
		return pending
	case r.Next != nil:
		return p.switchToNext()
	case r.Signing == nil || p.status.KeyID != r.Signing.Key.ID():
		return condition.Advisoryf(condition.Updating, "the control plane is starting with the new signing key")
	}
	return condition.Blocker{}
}

// reasonToWait says why the change that the spec asks for cannot begin, if it asks for one.
func (p *planner) reasonToWait() condition.Blocker {
	c, r := p.Cluster, p.ring
	begins := r.Signing != nil
	if p.wanted != nil {
		begins = !r.Signing.serves(p.wanted.purpose) && !r.Next.serves(p.wanted.purpose)
	}
	switch turn := c.Maintenance.Awaits(p.Now); {
	case !begins:
	case p.wanted != nil && !p.wanted.takeOver && slices.Contains(r.Inherited, p.wanted.Issuer):
		return condition.Advisoryf(condition.IssuerInUse, "%s is the issuer of the cluster that this one was restored from; "+
			"if that cluster is gone, set spec.workloadIdentity.takeOver to true, and otherwise choose another issuer", p.wanted.Issuer)
	case p.restartLosesData():
		return condition.Advisoryf(condition.RestartNeeded, "spec.workloadIdentity stays as it was, since a restart would lose the data on the ephemeral volume; create a new ManagedCluster")
	case !turn.IsZero() && p.isPlatformsChange():
		p.requeueAt(turn)
		return condition.Advisoryf(condition.Waiting, "the platform has changed spec.workloadIdentity, which restarts the control plane at %s", turn.Format(time.RFC3339))
	}
	return condition.Blocker{}
}

func (p *planner) restartLosesData() bool {
	return p.Cluster.Datastore.InControlPlane() && p.Cluster.Datastore.Volume.Ephemeral && p.Record.HasStarted()
}

// isPlatformsChange reports whether the Input has given a running cluster another issuer.
func (p *planner) isPlatformsChange() bool {
	return p.wanted != nil && !p.wanted.takeOver && p.Record.HasStarted() && p.NewValidator().FromPlatform(issuerField) &&
		(p.ring.Signing == nil || p.ring.Signing.Issuer != p.wanted.Issuer)
}

// begin asks for the key that the spec needs, and gives up one that it no longer does.
func (p *planner) begin() {
	switch r := &p.ring; {
	case p.wanted == nil:
		r.Next = nil
		r.retire(p.now())
	case r.Signing.serves(p.wanted.purpose):
		r.Next = nil
	case !r.Next.serves(p.wanted.purpose):
		r.Next = r.add(p.wanted.purpose)
		r.Inherited = slices.DeleteFunc(r.Inherited, func(issuer string) bool { return issuer == p.wanted.Issuer })
	}
}

// storeKeys composes the Secrets of the keys that sign or are about to. It gives up a key whose Secret is lost.
func (p *planner) storeKeys() (conflict condition.Blocker) {
	r := &p.ring
	if r.Signing != nil {
		lost, blocker := p.store(r.Signing)
		if conflict = blocker; lost {
			p.result.Warnings = append(p.result.Warnings, "Secret "+p.Cluster.ObjectName(r.Signing.role())+" is missing or has changed, so workload identity gets a new key")
			r.retire(p.now())
		}
	}
	if r.Next != nil {
		lost, blocker := p.store(r.Next)
		if conflict = cmp.Or(conflict, blocker); lost {
			r.Next = nil
		}
	}
	if !p.podsFollow || r.forPods(p.Cluster).KeySecret != p.Cluster.Access.Identity.KeySecret {
		// A replica that has yet to restart may be evicted, and then needs its key again.
		for _, secret := range p.Host.AllComposed("Secret") {
			if role := secret.Labels[cluster.LabelRole]; secret.Labels[cluster.LabelComponent] == roleDocuments && !p.composes(role) {
				p.result.Unchanged = append(p.result.Unchanged, &corev1.Secret{ObjectMeta: p.Cluster.Meta(roleDocuments, role)})
			}
		}
	}
	return conflict
}

func (p *planner) composes(role string) bool {
	return slices.ContainsFunc([]*signer{p.ring.Signing, p.ring.Next}, func(s *signer) bool { return s != nil && s.role() == role })
}

// store makes a key, and records its public half once the Secret has been observed. The Secret is
// immutable, so a second key from a call that saw too little cannot replace the first.
func (p *planner) store(s *signer) (lost bool, conflict condition.Blocker) {
	secret := &corev1.Secret{ObjectMeta: p.Cluster.Meta(roleDocuments, s.role()), Immutable: new(true)}
	// Only a read by name proves that a Secret is absent.
	stored := p.Host.Named(secret, secret.Name)
	if !stored.Exists() {
		stored = p.Host.Composed(observed.RefOf(secret))
	}
	switch ownership := p.Host.OwnershipOf(stored); {
	case ownership == observed.Ours:
		public := keys.PublicHalf(stored.SecretData()[keys.ServiceAccountKey])
		if public == nil || (s.Key != nil && !bytes.Equal(s.Key, public)) {
			return true, condition.Blocker{}
		}
		s.Key, secret.Data = public, stored.SecretData()
	case ownership != observed.Absent:
		taken := ownership.Conflict(observed.RefOf(secret))
		return false, condition.Advisoryf(taken.Reason, "%s", taken.Message)
	case p.Host.Incomplete():
		return false, condition.Blocker{} // Crossplane discards this response.
	case s.Key != nil:
		return true, condition.Blocker{}
	default:
		private, err := keys.GenerateIdentityKey(p.Entropy)
		secret.Data, p.result.Err = map[string][]byte{keys.ServiceAccountKey: private}, cmp.Or(p.result.Err, err)
	}
	p.result.Objects = append(p.result.Objects, secret)
	return false, condition.Blocker{}
}

// switchToNext lets a published key sign, once every replica accepts it and no verifier can have a
// key set without it.
func (p *planner) switchToNext() condition.Blocker {
	r := &p.ring
	if r.Next.Key == nil {
		return condition.Advisoryf(condition.Starting, "the signing key is being stored")
	}
	if r.Next.Since.IsZero() {
		r.Next.Since = p.now()
	}
	// A verifier has cached nothing of an issuer that is new. And with no key that signs, waiting helps nobody.
	if from := r.Next.Since.Add(p.wanted.publishAhead); r.Signing != nil && r.Signing.Issuer == r.Next.Issuer && p.Now.Before(from) {
		p.requeueAt(from)
		return condition.Advisoryf(condition.Updating, "the new key is published, and signs from %s (spec.workloadIdentity.publishAhead)", from.Format(time.RFC3339))
	}
	if p.podsFollow && bytes.Contains([]byte(p.Cluster.Access.Identity.OtherKeys), r.Next.Key.PEM()) {
		r.retire(p.now())
		r.Signing, r.Next = r.Next, nil
		r.Signing.Since = time.Time{}
	}
	return condition.Advisoryf(condition.Updating, "the control plane is starting with the new signing key")
}

// dropRetired stops accepting the keys whose tokens have expired. That restarts the control plane.
func (p *planner) dropRetired() {
	if p.restartLosesData() {
		return
	}
	turn := p.Cluster.Maintenance.Awaits(p.Now)
	var kept []signer
	for _, s := range p.ring.Retired {
		if s.Since.IsZero() {
			s.Since = p.now() // The key was inherited.
		}
		if until := slices.MaxFunc([]time.Time{s.Since.Add(tokenLifetime), turn}, time.Time.Compare); p.Now.Before(until) {
			kept = append(kept, s)
			p.requeueAt(until)
		}
	}
	p.ring.Retired = kept
}

func (p *planner) now() time.Time { return p.Now.UTC().Truncate(time.Second) }

func (p *planner) requeueAt(at time.Time) {
	p.result.RequeueAt = component.Earliest(p.result.RequeueAt, at)
}
