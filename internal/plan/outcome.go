package plan

import (
	"reflect"
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/components"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/jsonfield"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// Watches bring most news sooner, but Crossplane drops their events when there
// are many, and says so with the condition Responsive.
const (
	waitingTTL   = 10 * time.Second
	unwatchedTTL = 30 * time.Second
	restingTTL   = 10 * time.Minute
)

const maxWarnings = 50

func (e *emitter) outcome(status v1alpha1.Status) wire.Outcome {
	r, composite := e.report, e.host.Composite()
	out := wire.Outcome{Resources: e.resources, Status: wire.Encode(status), TTL: restingTTL, NotReady: !r.ready()}

	var overall condition.Wait
	if e.cluster.Hibernate {
		out.NotReady, overall = true, condition.For(condition.Hibernated, "no pod runs; set spec.hibernate to false to wake the cluster")
	} else if out.NotReady {
		out.TTL = waitingTTL
	}
	if observed.Condition(composite, "Responsive").Text("status") == "False" {
		out.TTL = min(out.TTL, unwatchedTTL)
	}
	out.Conditions = append(r.conditions(overall), e.protectionConditions()...)

	if r.callBy(e.issuer.Renewal); !r.due.IsZero() {
		out.TTL = min(out.TTL, max(r.due.Sub(e.issuer.Now).Round(time.Minute), waitingTTL))
	}

	// A result becomes an event on every call, so only new warnings are results.
	known := tree.Strings(composite.Get("status", "warnings").Value())
	out.Warnings = slices.DeleteFunc(slices.Clone(status.Warnings), func(w string) bool { return slices.Contains(known, w) })
	return out
}

func status(e *emitter, spec resolvedSpec, built components.Built, address endpoint.Resolved) v1alpha1.Status {
	if lacking := e.unprotected(); lacking.Exists() {
		e.report.warn(lacking.Message)
	}
	warnings := slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.report.warnings, e.cluster.Warnings, built.Manifests.Warnings))))
	status := v1alpha1.Status{
		Version:            spec.progress.Version,
		DeletionProtection: e.cluster.DeletionProtection,
		Warnings:           warnings[:min(len(warnings), maxWarnings)],
	}
	if address.Known() {
		status.Endpoint = address.URL()
	}
	published := func(role string) string {
		if ref := observed.RefTo(e.cluster, "v1", "Secret", role); e.resources[ref.Key()].Object.Exists() {
			return ref.Name
		}
		return ""
	}
	status.KubeconfigSecretName, status.JoinSecretName = published(cluster.RoleKubeconfig), published(cluster.RoleJoin)

	if expiry := e.issuer.Expiry; !expiry.IsZero() {
		status.CertificatesExpireAt = expiry.UTC().Format(time.RFC3339)
	} else if e.held.current == nil {
		status.CertificatesExpireAt = e.host.Composite().Text("status", "certificatesExpireAt")
	}
	for _, component := range built.Components {
		if component.Publish != nil {
			component.Publish(&status)
		}
	}
	return status
}

// lastStatus is our part of the composite's status, as it stands.
func lastStatus(host *observed.World) wire.Doc {
	status := tree.Map{}
	for _, field := range jsonfield.Of(reflect.TypeFor[v1alpha1.Status]()).List {
		tree.Set(status, field.Name, host.Composite().Get("status", field.Name).Value())
	}
	return wire.Encode(status)
}

// fitStatus leaves rolloutPending out until the XRD is known to have that field, as
// the API server would refuse the whole status. The function is upgraded before the
// XRD, and a platform may have published a copy of its own.
func fitStatus(req wire.Request, host *observed.World, out wire.Outcome) wire.Outcome {
	const name = "rolloutPending"
	stored := host.Composite().Get("status")
	if stored.Get(name).Exists() || !req.OffersSchemas() || host.Preview() {
		return out
	}
	// A new cluster's first pass is not held up for the schema.
	out.WantsSchema = stored.Get("recorded").Exists()
	if status := out.Status.Map(); status != nil && !req.CompositeSchema().Get("properties", "status", "properties", name).Exists() {
		delete(status, name)
		out.Status = wire.Encode(status)
	}
	return out
}
