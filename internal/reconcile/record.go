package reconcile

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/emit"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// readRecord reads the ConfigMap <name>-state or, if that is lost, its copy in the status.
// Each component then corrects its section by what the host shows.
func (r *Reconciler) readRecord(host *observed.Host) (record state.Record, exists bool) {
	backup, stored := state.Record(host.Composite.Status.Recorded), host.Own(&corev1.ConfigMap{}, cluster.RoleState)
	exists = stored.Exists() || len(backup) > 0
	if record = backup; stored.Exists() {
		record = stored.ConfigMapData()
	}

	// Once a cluster has keys, the values that guard its keys and its data never leave the record.
	// A ConfigMap that lacks such a value is stale or damaged, and the backup fills it in.
	if !record.HasKeys() && !backup.HasKeys() {
		backup = nil
	}
	for _, c := range r.Components {
		if c.Observe != nil {
			record = record.With(c.Observe(host, record, backup))
		}
	}
	return record, exists
}

// inherit returns the record with the values that a restored cluster takes from its snapshot.
func (r *Reconciler) inherit(record, snapshot state.Record) state.Record {
	for _, c := range r.Components {
		if c.Inherit != nil {
			record = record.With(c.Inherit(snapshot))
		}
	}
	return record
}

func (r *Reconciler) nextRecord(resolved resolution, results []component.Result, findings validate.Findings) state.Record {
	record, hasKeys := resolved.next.With(findings.ToleratedState()), false
	for _, result := range results {
		record, hasKeys = record.With(result.State), hasKeys || (result.Keys != nil && result.Keys.Current != nil)
	}
	if resolved.Cluster.Restore.Active && !hasKeys {
		// The snapshot will decide these values, so the spec's defaults must not be recorded meanwhile.
		record = r.inherit(record, nil)
	}
	return record
}

func emitRecord(in component.Input, record state.Record) component.Result {
	configMap := &corev1.ConfigMap{ObjectMeta: in.Cluster.Meta(cluster.ComponentControlPlane, cluster.RoleState), Data: record}
	return emit.To(emit.Host{Host: in.Host}, in, component.Result{Condition: v1alpha1.ConditionControlPlaneReady, Objects: []manifest.Object{configMap}})
}
