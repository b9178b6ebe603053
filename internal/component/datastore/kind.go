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

// These values say whether the tenant's spec or the Input's defaults chose the datastore.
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

func isExternal(kind string) bool { return kind == kindSQL || kind == kindExternalEtcd }

// resolveKind keeps a cluster on the kind of datastore that has its data, and refuses a tenant's
// change of kind. If only the Input's defaults have changed, it returns the datastore that they named
// before.
func resolveKind(v *validate.Validator, given v1alpha1.Datastore, s section) (v1alpha1.Datastore, section) {
	wanted, from := kindOf(given), fromDefaults
	namesEtcd, namesKine := v.Written(root.Child("etcd")), v.Written(root.Child("kine"))
	namesExternal := v.Written(root.Child("etcd", "external")) || v.Written(root.Child("kine", "dataSource")) || v.Written(root.Child("kine", "dataSourceSecretRef"))
	if namesExternal || (!isExternal(wanted) && (namesEtcd || namesKine)) {
		from = fromSpec
	}

	kind := cmp.Or(s.Kind, wanted)
	usesKine := kind == kindSQLite || kind == kindSQL
	byTenant := (usesKine && namesEtcd) || (!usesKine && namesKine) ||
		(from == fromSpec && isExternal(wanted)) ||
		(s.From == fromSpec && (isExternal(kind) || (usesKine && !namesKine)))
	if wanted != kind && byTenant {
		v.Invalid(root, wanted, "cannot change from %s; set it back, or hibernate the cluster and restore its final snapshot into a new ManagedCluster", kind)
	}

	// A cluster keeps an external datastore that came from the defaults, even if the defaults now name
	// another.
	var source v1alpha1.Datastore
	sameLocation := given.Kine != nil && given.Kine.DataSource != "" && s.hasLocationOf(given.Kine.DataSource)
	if isExternal(kind) && !sameLocation && (from != fromSpec || wanted != kind) && json.Unmarshal([]byte(s.Source), &source) == nil {
		given.Etcd, given.Kine, from = source.Etcd, source.Kine, fromDefaults
	}
	s.Kind, s.From = kind, from
	return given, s
}

// awaitMove returns a blocker until the tenant confirms the move to a datastore at a new location. A
// cluster that is pointed at another database starts empty and looks healthy, and its nodes then stop
// every pod. A cluster that has never started has nothing to lose, and needs no confirmation.
func awaitMove(in component.Input, path *field.Path, location string) condition.Blocker {
	if !in.Record.HasStarted() || in.Spec.Datastore.ConfirmMove == location {
		return condition.Blocker{}
	}
	return condition.Newf(condition.MoveNotConfirmed,
		"%s names another place than the one that holds the cluster's data, so the cluster stays where it is. Set it back or, once the data is there, set spec.datastore.confirmMove to %q", path, location)
}
