package datastore

import (
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// maxPrefix is the schema's limit. A prefix from the Input may be longer.
const maxPrefix = 320

// fixed returns what resolve will not let the tenant change, except for the settings in which the
// tenant has no say.
func fixed(in component.Input) v1alpha1.Fixed {
	c, v, s := in.Cluster, in.NewValidator(), state.Read[section](in.Record)
	var f v1alpha1.Fixed
	if !v.Enforced(root.Child("etcd")) && !v.Enforced(root.Child("kine")) {
		var byDefault v1alpha1.Datastore
		fields, _ := c.Platform.Defaults["datastore"].(tree.Map)
		decode.Strict(root, fields, &byDefault) // The Input has been checked, so this finds no problem.
		f.Datastore, f.DatastoreRequired = s.Kind, s.From == fromSpec && !slices.Contains([]string{kindEtcd, kindOf(byDefault)}, s.Kind)
	}
	if s.Kind == kindEtcd && !v.Enforced(root.Child("etcd", "members")) && !c.Restore.Active {
		f.EtcdMembers = s.EtcdMembers
	}
	if in.Record.HasStarted() && !v.Enforced(externalField) && len(s.EtcdPrefix) <= maxPrefix {
		f.EtcdPrefix = s.EtcdPrefix
	}
	if s.Kind == kindSQLite && !v.Enforced(cluster.Spec.Child("controlPlane", "replicas")) {
		f.ControlPlaneReplicas = 1
	}
	return f
}
