// Package hostrestore holds a ManagedCluster back while a tool such as Velero restores the host. Such a
// tool skips every object that exists, so new keys and empty claims would take the place of the real ones.
package hostrestore

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Component ends the call while some of a restored cluster's objects have yet to come back. It comes
// before the keys, which would otherwise be reported as lost.
var Component = component.Component{Name: "host-restore", Build: build}

const (
	// annotationFinished on the ManagedCluster says that nothing more will be restored. Its value is the
	// ManagedCluster's UID, so that it says nothing about the next restore.
	annotationFinished = cluster.Prefix + "host-restored"

	// labelVelero is on every object that Velero has restored.
	labelVelero = "velero.io/restore-name"
)

// A PendingError names the objects that have yet to come back. It ends in a Fatal result, because after any
// other result Crossplane would rewrite resourceRefs, which is the only list of those objects.
type PendingError struct {
	composite observed.Composite
	missing   []string
}

func (e *PendingError) Error() string {
	c := e.composite
	return fmt.Sprintf("this cluster is coming back from a backup of the host, and nothing is created until these are back too, without their old ownerReferences: %s. "+
		"To go on without them, which makes an empty cluster if its keys and data are gone, run: kubectl -n %s annotate --overwrite managedcluster/%s %s=%s",
		strings.Join(validate.First(6, e.missing), ", "), c.Namespace, c.Name, annotationFinished, c.UID)
}

func build(in component.Input) component.Result {
	host := in.Host
	if hasComposed(host) || host.Composite.Annotations[annotationFinished] == string(host.Composite.UID) || host.Preview() {
		return component.Result{}
	}
	var missing []string
	// A copy under another name has the references of the original, which say nothing about the copy.
	if host.Composite.CameWithReferences && host.Composite.References(host.Ref(&corev1.ConfigMap{}, cluster.RoleState)) {
		missing = missingReferences(host)
	} else {
		missing = missingBesideRestored(in)
	}
	if len(missing) == 0 {
		return component.Result{}
	}
	slices.Sort(missing)
	return component.Result{Err: &PendingError{composite: host.Composite, missing: missing}}
}

func hasComposed(host *observed.Host) bool {
	for _, object := range host.AllComposed("") {
		if host.Controls(object) {
			return true
		}
	}
	return false
}

// missingReferences is for a ManagedCluster that was itself restored. The StatefulSets count because
// Velero fills some volumes through the pods that it restores, and a new StatefulSet would take their names.
func missingReferences(host *observed.Host) (missing []string) {
	keys, record := host.Ref(&corev1.Secret{}, cluster.RoleKeys), host.Ref(&corev1.ConfigMap{}, cluster.RoleState)
	for _, ref := range host.Unobserved() {
		is := func(own observed.Ref) bool { return ref.Kind == own.Kind && ref.Name == own.Name }
		if is(keys) || is(record) || ref.Kind == "PersistentVolumeClaim" || ref.Kind == "StatefulSet" {
			missing = append(missing, ref.Kind+" "+ref.Name)
		}
	}
	return missing
}

// missingBesideRestored is for a ManagedCluster that was applied afresh, as GitOps does, during a restore.
func missingBesideRestored(in component.Input) (missing []string) {
	host, store := in.Host, in.Cluster.Datastore
	needed := []observed.Ref{host.Ref(&corev1.ConfigMap{}, cluster.RoleState)}
	if store.StatefulSetRole != "" && !store.Volume.Ephemeral {
		needed = append(needed, host.Ref(&appsv1.StatefulSet{}, store.StatefulSetRole))
		for ordinal := range max(store.Members, 1) {
			needed = append(needed, host.ClaimRef(store.StatefulSetRole, cluster.DataVolume, ordinal))
		}
	}

	// Once the record is back, it makes the cluster wait for its keys.
	isRestored := func(object observed.Object) bool { return object.Labels[labelVelero] != "" && !host.Controls(object) }
	begun := isRestored(host.Own(&corev1.Secret{}, cluster.RoleKeys))
	for _, ref := range needed {
		object := host.Find(ref)
		if begun = begun || isRestored(object); !object.Exists() {
			missing = append(missing, ref.Kind+" "+ref.Name)
		}
	}
	if !begun {
		return nil
	}
	return missing
}
