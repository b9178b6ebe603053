package validate

import (
	"cmp"
	"encoding/json"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func kindOf(spec v1alpha1.Datastore) cluster.DatastoreKind {
	switch {
	case spec.Kine != nil && (spec.Kine.DataSource != "" || spec.Kine.DataSourceSecretRef != nil):
		return cluster.SQL
	case spec.Kine != nil:
		return cluster.SQLite
	case spec.Etcd != nil && spec.Etcd.External != nil:
		return cluster.ExternalEtcd
	}
	return cluster.Etcd
}

// dropRivalDatastore removes the defaults that belong to another kind of
// datastore, or of place for snapshots, than the tenant names.
func dropRivalDatastore(defaults, spec tree.Map) {
	drop := func(when string, paths ...string) {
		if value := tree.Get(spec, "datastore."+when); value != nil && value != "" {
			for _, path := range paths {
				tree.Set(defaults, "datastore."+path, nil)
			}
		}
	}
	drop("etcd", "kine")
	drop("kine", "etcd")
	drop("etcd.external", "etcd.members", "etcd.storage")
	drop("etcd.members", "etcd.external")
	drop("etcd.storage", "etcd.external")
	drop("kine.dataSource", "kine.dataSourceSecretRef", "kine.storage")
	drop("kine.dataSourceSecretRef", "kine.dataSource", "kine.storage")
	drop("kine.storage", "kine.dataSource", "kine.dataSourceSecretRef")
	for _, job := range []string{"backup", "restore"} {
		drop(job+".bucket", job+".claimName")
		drop(job+".claimName", job+".bucket")
	}
}

func (k *Check) datastore(c *cluster.Cluster, spec v1alpha1.Datastore) {
	path := cluster.Spec.Child("datastore")
	if spec.Etcd != nil && spec.Kine != nil {
		k.Forbid(path, "set etcd or kine, not both")
	}
	c.Datastore.Kind, c.Datastore.ConfirmMove = k.datastoreKind(path, &spec), spec.ConfirmMove
	c.Datastore.TakeOver = spec.TakeOver
	etcd, kine := cmp.Or(spec.Etcd, &v1alpha1.Etcd{}), cmp.Or(spec.Kine, &v1alpha1.Kine{})

	switch c.Datastore.Kind {
	case cluster.Etcd:
		k.etcd(c, path.Child("etcd"), etcd)
	case cluster.ExternalEtcd:
		k.externalEtcd(c, path.Child("etcd"), etcd)
	case cluster.SQLite:
		k.sqlite(c, path.Child("kine"), kine)
	case cluster.SQL:
		k.sql(c, path.Child("kine"), kine)
	default:
		k.Forbid(path, "ConfigMap %s records the datastore %.50q, which this release does not know; correct the record, or upgrade the function", c.ObjectName(cluster.RoleState), c.Datastore.Kind)
	}
	k.backup(c, path.Child("backup"), spec.Backup)
	k.restore(c, path.Child("restore"), spec.Restore)
}

// datastoreKind settles the kind. Where only the defaults have moved, it puts
// back into spec what they used to say.
func (k *Check) datastoreKind(path *field.Path, spec *v1alpha1.Datastore) cluster.DatastoreKind {
	wanted, recorded := kindOf(*spec), cluster.DatastoreKind(k.Recorded.Datastore)
	from := "defaults"
	if k.Written(path.Child("etcd", "external")) || k.Written(path.Child("kine", "dataSource")) || k.Written(path.Child("kine", "dataSourceSecretRef")) {
		from = "spec"
	}
	namesEtcd, namesKine := k.Written(path.Child("etcd")), k.Written(path.Child("kine"))
	if wanted.Ours() && (namesEtcd || namesKine) {
		from = "spec"
	}

	kind := cmp.Or(recorded, wanted)
	usesKine := kind == cluster.SQLite || kind == cluster.SQL
	byTenant := (usesKine && namesEtcd) || (!usesKine && namesKine) ||
		(from == "spec" && !wanted.Ours()) ||
		(k.Recorded.DatastoreFrom == "spec" && (!kind.Ours() || (usesKine && !namesKine)))
	if wanted != kind && byTenant {
		way := "create a new ManagedCluster and move the workloads"
		if kind == cluster.SQLite && wanted == cluster.Etcd {
			way = "restore a snapshot into a new ManagedCluster on etcd"
		}
		k.Invalid(path, string(wanted), "cannot change from %s; set it back, or %s", kind, way)
	}

	// An outside datastore that came from the defaults stays the one that holds
	// the data, wherever the defaults now point.
	var source v1alpha1.Datastore
	samePlace := spec.Kine != nil && spec.Kine.DataSource != "" && k.atRecordedPlace(spec.Kine.DataSource)
	if !kind.Ours() && !samePlace && (from != "spec" || wanted != kind) && json.Unmarshal([]byte(k.Recorded.DatastoreSource), &source) == nil {
		spec.Etcd, spec.Kine, from = source.Etcd, source.Kine, "defaults"
	}
	k.Choices.Datastore, k.Choices.DatastoreFrom = string(kind), from
	return kind
}

func (k *Check) etcd(c *cluster.Cluster, path *field.Path, spec *v1alpha1.Etcd) {
	members := int32(1)
	if c.ControlPlane.Replicas > 1 {
		members = 3
	}
	switch at := path.Child("members"); {
	case spec.Members == nil:
	case !slices.Contains([]int32{1, 3, cluster.MaxEtcdMembers}, *spec.Members):
		k.Invalid(at, *spec.Members, "must be 1, 3 or 5")
	case *spec.Members < k.Recorded.EtcdMembers && k.Written(at):
		k.Invalid(at, *spec.Members, "etcd cannot shrink from %d; set it back, or restore a snapshot into a new ManagedCluster", k.Recorded.EtcdMembers)
	default:
		members = *spec.Members
	}
	c.Datastore.Volume = k.dataVolume(c, path.Child("storage"), cluster.ComponentEtcd, spec.Storage)

	// A first member that loses its data cannot tell whether the others are gone or
	// only silent, so it may found a second etcd beside theirs.
	if existing := max(k.Recorded.EtcdMembers, 1); c.Datastore.Volume.Ephemeral && members > existing {
		if at := path.Child("members"); k.Written(at) {
			k.Invalid(at, members, "members on ephemeral volumes can split into two clusters; set %d, or remove storage.ephemeral in a new ManagedCluster", existing)
		}
		members = existing
	}
	c.Datastore.Members = max(members, min(k.Recorded.EtcdMembers, cluster.MaxEtcdMembers))
	c.Datastore.Overrides = k.Overrides(path, spec.Workload)
	k.Choices.EtcdMembers = c.Datastore.Members
}

func (k *Check) sqlite(c *cluster.Cluster, path *field.Path, spec *v1alpha1.Kine) {
	if at := cluster.Spec.Child("controlPlane", "replicas"); c.ControlPlane.Replicas > 1 && k.Written(at) {
		k.Invalid(at, c.ControlPlane.Replicas, "SQLite serves one replica; set 1, or use etcd or a kine data source")
	}
	c.ControlPlane.Replicas = 1
	c.Datastore.Volume = k.dataVolume(c, path.Child("storage"), cluster.ComponentControlPlane, spec.Storage)
}

func (k *Check) dataVolume(c *cluster.Cluster, path *field.Path, role string, storage *v1alpha1.Storage) cluster.Volume {
	volume := k.Volume(c, path, role, cmp.Or(storage, &v1alpha1.Storage{}), "4Gi")
	if volume.Ephemeral && k.hibernated {
		k.Invalid(cluster.Spec.Child("hibernate"), true, "would lose every object, since %s is ephemeral; delete the ManagedCluster instead", path)
	}
	return volume
}
