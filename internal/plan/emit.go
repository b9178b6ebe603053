package plan

import (
	"bytes"
	"cmp"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/components"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/diagnose"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// An emitter collects this call's desired resources. Crossplane deletes whatever is
// left out, so each of its methods emits an object as it is wanted or as it is observed.
//
// A parameter named about is the type of the condition that says what is awaited.
type emitter struct {
	cluster *cluster.Cluster
	host    *observed.World
	held    heldKeys
	issuer  *keys.Issuer
	guest   diagnose.Guest

	resources map[string]wire.Resource
	report    *report

	// system collects what the guest must hold for the objects emitted so far.
	system []workload.Object

	// released holds the keys of the claims that are left out on purpose.
	released map[string]bool

	// sawOtherKeys is set if a stored Secret was made from other keys than the held ones.
	sawOtherKeys bool

	// behindSecret names the first Secret that is not yet stored for the rotation's step.
	behindSecret string
}

func newEmitter(c *cluster.Cluster, host *observed.World, held heldKeys, issuer *keys.Issuer) *emitter {
	e := &emitter{cluster: c, host: host, held: held, issuer: issuer, guest: diagnose.GuestOf(c, host), resources: map[string]wire.Resource{}, released: map[string]bool{}, report: newReport()}
	for _, secret := range held.secrets {
		e.set(secret, true)
	}
	e.report.obstacle = held.obstacle
	e.report.warn(held.warnings...)
	e.report.warn(c.Access.Warnings...)
	e.report.callBy(held.renewAt)
	return e
}

func (e *emitter) emitComponent(component components.Component) {
	about := component.Condition
	e.report.warn(component.Warnings...)
	e.report.await(about, component.Waits...)
	if !component.OnHost() {
		return // see emitGuest
	}

	for _, object := range component.Objects {
		e.emit(about, object)
	}
	for _, object := range component.Held {
		ref := workload.RefOf(object)
		if stored, ours := e.lookUp(about, ref); ours {
			e.emitAsObserved(ref, stored)
		}
	}
	for _, credential := range component.Credentials {
		e.emitSecret(about, workload.DerivedSecret{ObjectMeta: credential.ObjectMeta, Derive: func(signer keys.Signer, stored map[string][]byte) workload.Derived {
			return workload.Derived{Data: signer.Issue(credential.Authority, credential.Subject, stored)}
		}})
	}
	for _, secret := range component.Secrets {
		e.emitSecret(about, secret)
	}
	for _, w := range component.Workloads {
		e.emitWorkload(about, w)
	}
	e.system = append(e.system, component.Guest...)
	if component.GuestFromKeys != nil && e.held.current != nil {
		e.system = append(e.system, component.GuestFromKeys(e.held.current)...)
	}
}

// emit is for an object that is ready as soon as it exists.
func (e *emitter) emit(about string, object workload.Object) {
	ref := workload.RefOf(object)
	stored, ours := e.lookUp(about, ref)
	switch {
	case !ours:
	case e.lacksRole(object):
		e.emitAsObserved(ref, stored)
	default:
		e.set(object, true)
	}
}

func (e *emitter) emitSecret(about string, secret workload.DerivedSecret) {
	object := &corev1.Secret{ObjectMeta: secret.ObjectMeta}
	ref := workload.RefOf(object)
	stored, ours := e.lookUp(about, ref)
	if step := strconv.Itoa(int(e.held.record.Rotation.Step)); step != "0" {
		workload.Annotate(object, annotationStep, step)
		if stored.Text("metadata", "annotations", annotationStep) != step {
			e.behindSecret = cmp.Or(e.behindSecret, ref.Name)
		}
	}
	if !ours {
		return
	}
	if e.held.current == nil {
		e.emitAsObserved(ref, stored)
		return
	}
	storedData := observed.SecretData(stored)
	derived := secret.Derive(keys.Signer{Keys: e.held.current, Issuer: e.issuer}, storedData)
	for _, entry := range []string{"ca.crt", record.RotationKey} {
		e.sawOtherKeys = e.sawOtherKeys || (stored.Exists() && !bytes.Equal(storedData[entry], derived.Data[entry]))
	}
	e.system = append(e.system, derived.Guest...)
	e.report.callBy(derived.RenewAt)
	object.Data = derived.Data
	e.set(object, true)
}

// emitAsObserved leaves an object as it is, or absent.
func (e *emitter) emitAsObserved(ref observed.Ref, stored wire.Doc) {
	if stored.Exists() {
		e.resources[ref.Key()] = wire.Resource{Object: wire.Reemit(stored), Ready: true}
	}
}

// set puts an object among the desired resources, with no check of who has its name.
func (e *emitter) set(object workload.Object, ready bool) {
	protectFromArgoCD(object)
	e.resources[workload.RefOf(object).Key()] = wire.Resource{Ready: ready, Object: wire.Encode(object)}
}

// lookUp returns the object that has one of our names, if any, and whether the
// name is ours to use.
func (e *emitter) lookUp(about string, ref observed.Ref) (wire.Doc, bool) {
	doc, owner := e.host.Own(ref)
	if owner == observed.Leaving || owner == observed.Stranger {
		obstacle := obstruction(ref, owner)
		e.report.obstacle = cmp.Or(e.report.obstacle, obstacle)
		e.report.await(about, obstacle)
		return wire.Doc{}, false
	}
	if !e.host.Composed(ref).Exists() {
		e.report.creating(about, ref)
	}
	return doc, true
}

// obstruction describes an object that has one of our names.
func obstruction(ref observed.Ref, owner observed.Owner) condition.Wait {
	if owner == observed.Stranger {
		return condition.Forf(condition.NameTaken, "%s %s exists and is not this cluster's; delete it, or give the ManagedCluster another name", ref.Kind, ref.Name)
	}
	return condition.Forf(condition.WaitingForDeletion, "%s %s, of an earlier cluster with this name, is still being deleted", ref.Kind, ref.Name)
}
