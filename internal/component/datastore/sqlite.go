package datastore

import (
	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// sqlite is the driver of a database file on the control plane's own volume, behind kine.
type sqlite struct{}

func (sqlite) resolve(in component.Input, v *validate.Validator, given v1alpha1.Datastore, s section) (cluster.Datastore, section) {
	d := cluster.Datastore{StatefulSetRole: cluster.ComponentControlPlane, ThroughKine: true}
	if d.Volume = resolveVolume(in, v, root.Child("kine", "storage"), d.StatefulSetRole, given.Kine.Storage); d.Volume.Ephemeral {
		d.Snapshots.Unsupported = "snapshots need SQLite on a volume; remove storage.ephemeral"
	}
	return d, s
}

func (sqlite) connect(component.Input) cluster.Connection { return cluster.Connection{} }

func (sqlite) build(component.Input) component.Result { return component.Result{} }
