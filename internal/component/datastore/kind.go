package datastore

import (
	"cmp"
	"encoding/json"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Who named the datastore.
const (
	fromSpec     = "spec"
	fromDefaults = "defaults"
)

func kindOf(given v1alpha1.Datastore) string {
	switch {
	case given.Kine != nil && (given.Kine.DataSource != "" || given.Kine.DataSourceSecretRef != nil):
		return kindSQL
	case given.Kine != nil:
		return kindSQLite
	case given.Etcd != nil && given.Etcd.External != nil:
		return kindExternalEtcd
	}
	return kindEtcd
}

func isOutside(kind string) bool { return kind == kindSQL || kind == kindExternalEtcd }

// settleKind holds a cluster to the kind of datastore that has its data. It refuses a tenant's
// change. Where only the Input's defaults have moved, it returns the spec as they used to have it.
func settleKind(v *validate.Validator, given v1alpha1.Datastore, s section) (v1alpha1.Datastore, section) {
	wanted, from := kindOf(given), fromDefaults
	namesEtcd, namesKine := v.Written(root.Child("etcd")), v.Written(root.Child("kine"))
	namesOutside := v.Written(root.Child("etcd", "external")) || v.Written(root.Child("kine", "dataSource")) || v.Written(root.Child("kine", "dataSourceSecretRef"))
	if namesOutside || (!isOutside(wanted) && (namesEtcd || namesKine)) {
		from = fromSpec
	}

	kind := cmp.Or(s.Kind, wanted)
	usesKine := kind == kindSQLite || kind == kindSQL
	byTenant := (usesKine && namesEtcd) || (!usesKine && namesKine) ||
		(from == fromSpec && isOutside(wanted)) ||
		(s.From == fromSpec && (isOutside(kind) || (usesKine && !namesKine)))
	if wanted != kind && byTenant {
		way := "create a new ManagedCluster and move the workloads"
		if kind == kindSQLite && wanted == kindEtcd {
			way = "restore a snapshot into a new ManagedCluster on etcd"
		}
		v.Invalid(root, wanted, "cannot change from %s; set it back, or %s", kind, way)
	}

	// An outside datastore that came from the defaults stays the one that holds the data,
	// wherever the defaults now point.
	var source v1alpha1.Datastore
	samePlace := given.Kine != nil && given.Kine.DataSource != "" && s.hasPlaceOf(given.Kine.DataSource)
	if isOutside(kind) && !samePlace && (from != fromSpec || wanted != kind) && json.Unmarshal([]byte(s.Source), &source) == nil {
		given.Etcd, given.Kine, from = source.Etcd, source.Kine, fromDefaults
	}
	s.Kind, s.From = kind, from
	return given, s
}

// awaitMove says how to confirm that the cluster is to use the datastore at a new place. A cluster
// that is pointed at another database comes up empty and looks healthy, and its nodes then stop
// every pod. So it stays where it is until the tenant confirms. Before its first start there is
// nothing to lose.
func awaitMove(in component.Input, path *field.Path, place string) condition.Blocker {
	if !in.Record.HasStarted() || in.Spec.Datastore.ConfirmMove == place {
		return condition.Blocker{}
	}
	return condition.Newf(condition.MoveNotConfirmed,
		"%s names another place than the one that holds the cluster's data, so the cluster stays where it is. Set it back or, once the data is there, set spec.datastore.confirmMove to %q", path, place)
}
