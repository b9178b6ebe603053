// Package datastore resolves where a cluster's objects are stored, and builds the objects for that
// datastore. Each kind of datastore is a driver. Other packages use the capabilities in
// cluster.Datastore, and never test its kind.
package datastore

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/volume"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Component resolves and builds spec.datastore, apart from its backup and restore.
var Component = component.Component{
	Name:      "datastore",
	DependsOn: []string{"keys", "version"},
	Condition: v1alpha1.ConditionDatastoreReady,
	Rules:     rules,
	Observe:   observe,
	Inherit:   inherit,
	Resolve:   resolve,
	Build:     build,
}

// A driver is one kind of datastore.
type driver interface {
	// resolve checks and defaults the driver's part of the spec. It gets the recorded section, and
	// returns the section to record next.
	resolve(in component.Input, v *validate.Validator, given v1alpha1.Datastore, s section) (cluster.Datastore, section)

	// connect says how the control plane reaches the datastore.
	connect(in component.Input) cluster.Connection

	// build returns the datastore's own objects.
	build(in component.Input) component.Result
}

// These are the kinds of datastore, as the record and the restore Job name them.
const (
	kindEtcd         = protocol.DatastoreEtcd
	kindExternalEtcd = protocol.DatastoreExternalEtcd
	kindSQLite       = protocol.DatastoreSQLite
	kindSQL          = protocol.DatastoreSQL
)

var drivers = map[string]driver{kindEtcd: etcd{}, kindExternalEtcd: externalEtcd{}, kindSQLite: sqlite{}, kindSQL: sql{}}

// driverOf returns the etcd driver for an unknown kind, so that the rest of the spec can be checked.
// resolve refuses a record with such a kind.
func driverOf(kind string) driver { return cmp.Or[driver](drivers[kind], etcd{}) }

var root = cluster.Spec.Child("datastore")

type section struct {
	Kind string `json:"datastore"`

	// From is fromSpec if the tenant named the datastore, and otherwise fromDefaults.
	From string `json:"datastoreFrom"`

	// Source has the spec of an external datastore as JSON, so that the cluster keeps its datastore
	// when the Input's defaults change. It holds no password.
	Source     string `json:"datastoreSource"`
	EtcdPrefix string `json:"etcdPrefix"`

	// Location is a hash of a data source's server and database. Some stored records have only
	// LegacyLocation, which is a hash of the text between the last @ and the options.
	Location       string `json:"dataSourcePlace"`
	LegacyLocation string `json:"dataSourceAt"`

	// EtcdMembers is the desired number of members. EtcdJoined is the highest number that have been
	// ready at once. Once EtcdJoined is above 0, etcd has formed, and no member may bootstrap a new
	// cluster.
	EtcdMembers int32 `json:"etcdMembers,string"`
	EtcdJoined  int32 `json:"etcdJoined,string"`

	// OwnerUID and OwnerHost are the UIDs of the ManagedCluster and of its host's namespace
	// kube-system. The pods write them to an external datastore, to mark it as this cluster's.
	OwnerUID  string `json:"ownerUID"`
	OwnerHost string `json:"ownerHost"`
}

// observe derives the datastore's kind and etcd's size from the StatefulSets, since the record may be
// damaged or not yet written.
func observe(host *observed.Host, recorded, backup state.Record) state.Record {
	s := state.Read[section](recorded)
	s.EtcdJoined = max(s.EtcdJoined, state.Read[section](backup).EtcdJoined)
	composed := func(role string) *appsv1.StatefulSet {
		return observed.As[appsv1.StatefulSet](host.Composed(host.Ref(&appsv1.StatefulSet{}, role)))
	}
	if composed(cluster.ComponentEtcd).Name != "" {
		s.Kind = kindEtcd
	} else if len(composed(cluster.ComponentControlPlane).Spec.VolumeClaimTemplates) > 0 {
		s.Kind = kindSQLite
	}
	if s.Kind == "" || s.Kind == kindEtcd {
		members := host.StatefulSet(cluster.ComponentEtcd)
		s.EtcdJoined, s.EtcdMembers = max(s.EtcdJoined, min(members.Ready, maxMembers)), max(s.EtcdMembers, members.Wanted)
	}
	return state.Of(s)
}

// inherit records a restored etcd as already formed, so that no member bootstraps an empty cluster in
// its place.
func inherit(snapshot state.Record) state.Record {
	changes := state.Of(section{EtcdJoined: min(state.Read[section](snapshot).EtcdMembers, 1)})
	return state.Record{protocol.RecordEtcdJoined: changes[protocol.RecordEtcdJoined]}
}

// AsRestored adjusts a snapshot's record to the datastore that it was restored into. Whatever is
// restored into our etcd has become an etcd of one member.
func AsRestored(d cluster.Datastore, snapshot state.Record) state.Record {
	s := state.Read[section](snapshot)
	if s.EtcdMembers = 0; d.HasOwnPods() {
		s.EtcdMembers = 1
	}
	return snapshot.With(state.Of(s))
}

func resolve(in component.Input) component.Resolved {
	c, v := *in.Cluster, in.NewValidator()
	if in.Spec.Datastore.Etcd != nil && in.Spec.Datastore.Kine != nil {
		v.Forbid(root, "set etcd or kine, not both")
	}
	given, s := resolveKind(v, in.Spec.Datastore, state.Read[section](in.Record))
	if drivers[s.Kind] == nil {
		v.Forbid(root, "ConfigMap %s records the datastore %.50q, which this release does not know; correct the record, or upgrade the function", c.ObjectName(cluster.RoleState), s.Kind)
	}
	given.Etcd, given.Kine = cmp.Or(given.Etcd, &v1alpha1.Etcd{}), cmp.Or(given.Kine, &v1alpha1.Kine{})
	c.Datastore, s = driverOf(s.Kind).resolve(in, v, given, s)
	c.Datastore.Kind, c.Datastore.TakeOver = s.Kind, given.TakeOver

	if path := root.Child("takeOver"); !c.Datastore.External() && v.Written(path) {
		v.Forbid(path, "applies to an SQL server, NATS or an external etcd; remove it")
	}
	// A record with another owner's UID may have been copied from another host, so the host's UID is
	// read again too.
	if uid := string(in.Host.Composite.UID); c.Datastore.External() && (uid != s.OwnerUID || s.OwnerHost == "") {
		s.OwnerUID, s.OwnerHost = uid, string(in.Host.ClusterScoped(&corev1.Namespace{}, metav1.NamespaceSystem).UID)
	}
	return component.Resolved{Cluster: c, State: state.Of(s), Findings: v.Findings()}
}

// Connect says how the control plane reaches the cluster's datastore.
func Connect(in component.Input) cluster.Connection {
	return driverOf(in.Cluster.Datastore.Kind).connect(in)
}

func build(in component.Input) component.Result {
	c := in.Cluster
	result := driverOf(c.Datastore.Kind).build(in)
	result.Blockers, result.Status.Fixed = []condition.Blocker{c.Datastore.Blocker}, fixed(in)

	// Only the control plane can tell whether a datastore without pods of its own works.
	if !c.Datastore.HasOwnPods() && in.Host.StatefulSet(cluster.ComponentControlPlane).Ready == 0 {
		result.Blockers = append(result.Blockers, in.Keys.Blocker, Connect(in).Blocker, c.Endpoint.AddressBlocker(),
			condition.New(condition.Starting, "no control-plane replica has reached the datastore; see ControlPlaneReady"))
	}
	return result
}

// MayHoldData reports whether the cluster's own etcd has formed, or an earlier ManagedCluster has left
// its data volume behind.
func MayHoldData(in component.Input) bool {
	return state.Read[section](in.Record).EtcdJoined > 0 || HasOrphanedData(in)
}

// HasOrphanedData reports whether an earlier ManagedCluster of the same name has left a data
// volume behind.
func HasOrphanedData(in component.Input) bool {
	if in.Cluster.Datastore.External() {
		return false
	}
	claim := in.Host.Find(in.Host.ClaimRef(in.Cluster.Datastore.StatefulSetRole, cluster.DataVolume, 0))
	// A claim that has just been restored names its volume or a snapshot, and may not be bound yet.
	stored := claim.Claim()
	return !in.Host.Controls(claim) && (stored.Status.Phase == corev1.ClaimBound || stored.Spec.VolumeName != "" || stored.Spec.DataSource != nil)
}

// resolveVolume checks the storage of the StatefulSet that holds the data.
func resolveVolume(in component.Input, v *validate.Validator, path *field.Path, role string, storage *v1alpha1.Storage) cluster.Volume {
	resolved := volume.Resolve(in, v, path, role, cmp.Or(storage, &v1alpha1.Storage{}), "4Gi")
	if resolved.Ephemeral && in.Cluster.Hibernate {
		v.Invalid(cluster.Spec.Child("hibernate"), true, "would lose every object, since %s is ephemeral; delete the ManagedCluster instead", path)
	}
	return resolved
}

// wantedReplicas reads the control plane's replicas from the spec, because the control plane is
// resolved after the datastore.
func wantedReplicas(in component.Input) int32 { return ptr.Deref(in.Spec.ControlPlane.Replicas, 1) }
