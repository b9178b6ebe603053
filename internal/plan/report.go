package plan

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/jsonfield"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// The reasons of our conditions.
const (
	reasonAvailable  = "Available"
	reasonStarting   = "Starting"
	reasonUpdating   = "Updating"
	reasonHibernated = "Hibernated"
	reasonRestoring  = "Restoring"
	reasonAddress    = "WaitingForAddress"
	reasonSecret     = "WaitingForSecret"
	reasonKeys       = "WaitingForKeys"
	reasonLeftovers  = "WaitingForDeletion"
	reasonMissing    = "Waiting"
	reasonTaken      = "NameTaken"
	reasonKeysLost   = "KeysLost"
	reasonDelivery   = "DeliveryFailed"
	reasonNoNode     = "NoMatchingNode"
)

// Watches bring most news sooner, but Crossplane drops their events when there
// are many, and says so with the condition Responsive.
const (
	waitingTTL   = 10 * time.Second
	unwatchedTTL = 30 * time.Second
	restingTTL   = 10 * time.Minute
)

const maxWarnings = 50

// A wait is one thing that is awaited. One with no message is none.
type wait struct{ reason, message string }

// holds reports whether the wait keeps the cluster from being ready.
func (w wait) holds() bool { return w.message != "" && w.reason != reasonNoNode }

// A part is what one condition is about.
type part struct {
	awaited wait

	// pending names the first object that has yet to be created.
	pending string
}

// await keeps the first thing that is awaited, as the later often follow from it.
func (p *part) await(w wait) {
	if p.awaited.message == "" && w.message != "" || w.holds() && !p.awaited.holds() {
		p.awaited = w
	}
}

func (p *part) verdict() wait {
	if p.pending != "" && !p.awaited.holds() {
		return wait{reasonStarting, p.pending + " is being created; if this lasts, see the ManagedCluster's events"}
	}
	return p.awaited
}

// A report collects what the composite is to say.
type report struct {
	datastore, controlPlane, agents, addons part

	// obstacle is the first object that has one of our names and is not ours.
	obstacle wait

	warnings []string
	due      time.Time
}

func (r *report) warn(warnings ...string) { r.warnings = append(r.warnings, warnings...) }

// callBy asks for the next call no later than t.
func (r *report) callBy(t time.Time) {
	if !t.IsZero() && (r.due.IsZero() || t.Before(r.due)) {
		r.due = t
	}
}

// conditions returns every part's condition. If overall is set, each says that.
func (r *report) conditions(overall wait) []wire.Condition {
	condition := func(conditionType string, p *part) wire.Condition {
		if awaited := cmp.Or(overall, p.verdict()); awaited.message != "" {
			return wire.Condition{Type: conditionType, Reason: awaited.reason, Message: awaited.message}
		}
		return wire.Condition{Type: conditionType, Reason: reasonAvailable, True: true}
	}
	return []wire.Condition{
		condition(v1alpha1.ConditionDatastoreReady, &r.datastore),
		condition(v1alpha1.ConditionControlPlaneReady, &r.controlPlane),
		condition(v1alpha1.ConditionAgentsReady, &r.agents),
		condition(v1alpha1.ConditionAddonsReady, &r.addons),
	}
}

func (p *planner) outcome(b *built) wire.Outcome {
	r, status := &p.report, p.status(b)
	out := wire.Outcome{Resources: p.resources, Status: wire.Encode(status), TTL: restingTTL}
	out.NotReady = slices.ContainsFunc([]*part{&r.datastore, &r.controlPlane, &r.agents, &r.addons}, func(p *part) bool { return p.verdict().holds() })

	var overall wait
	if p.c.Hibernate {
		out.NotReady, overall = true, wait{reasonHibernated, "no pod runs; set spec.hibernate to false to wake the cluster"}
	} else if out.NotReady {
		out.TTL = waitingTTL
	}
	if observed.Condition(p.req.Composite(), "Responsive").Text("status") == "False" {
		out.TTL = min(out.TTL, unwatchedTTL)
	}
	out.Conditions = r.conditions(overall)

	if r.callBy(p.issuer.Renewal); !r.due.IsZero() {
		out.TTL = min(out.TTL, max(r.due.Sub(p.issuer.Now).Round(time.Minute), waitingTTL))
	}

	// A result becomes an event on every call, so only news is one.
	known := tree.Strings(p.req.Composite().Get("status", "warnings").Value())
	out.Warnings = slices.DeleteFunc(slices.Clone(status.Warnings), func(w string) bool { return slices.Contains(known, w) })

	if p.req.WantsImages() {
		var warnings []string
		out.Images, warnings = p.images(b)
		out.Warnings = append(out.Warnings, warnings...)
	}
	return out
}

func (p *planner) status(b *built) v1alpha1.Status {
	slices.Sort(p.report.warnings)
	warnings := slices.Compact(p.report.warnings)
	status := v1alpha1.Status{
		Version:      p.state.Version,
		LastBackupAt: p.lastBackup(),
		Warnings:     warnings[:min(len(warnings), maxWarnings)],
		Recorded:     p.state.Data(),
	}
	if p.address.Known() {
		status.Endpoint = p.address.URL()
	}
	published := func(role string) string {
		if ref := p.ref("v1", "Secret", role); p.resources[ref.Key()].Object.Exists() {
			return ref.Name
		}
		return ""
	}
	status.KubeconfigSecretName, status.JoinSecretName = published(cluster.RoleKubeconfig), published(cluster.RoleJoin)

	if expiry := p.issuer.Expiry; !expiry.IsZero() {
		status.CertificatesExpireAt = expiry.UTC().Format(time.RFC3339)
	} else if p.keys == nil {
		status.CertificatesExpireAt = p.req.Composite().Text("status", "certificatesExpireAt")
	}
	if b.cortex != nil {
		status.Cortex = &b.cortex.Status
	}
	return status
}

// lastStatus is our part of the composite's status, as it stands.
func (p *planner) lastStatus() wire.Doc {
	status := tree.Map{}
	for _, field := range jsonfield.Of(reflect.TypeFor[v1alpha1.Status]()).List {
		tree.Set(status, field.Name, p.req.Composite().Get("status", field.Name).Value())
	}
	return wire.Encode(status)
}
