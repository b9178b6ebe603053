package datastore

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// etcd is the driver of an etcd that the function runs in a StatefulSet.
type etcd struct{}

const (
	// etcdImage has etcd, etcdctl and etcdutl.
	etcdImage = "quay.io/k0sproject/etcd:v3.7.1"

	roleEtcd   = cluster.ComponentEtcd
	roleClient = "etcd-client"

	clientPort  = 2379
	peerPort    = 2380
	metricsPort = 2381

	etcdVolume = "/var/lib/etcd"
	maxMembers = 5
)

func (etcd) resolve(in component.Input, v *validate.Validator, given v1alpha1.Datastore, s section) (cluster.Datastore, section) {
	c, path := in.Cluster, root.Child("etcd")
	members, at := int32(1), path.Child("members")
	if wantedReplicas(in) > 1 {
		members = 3
	}
	switch wanted := given.Etcd.Members; {
	case wanted == nil:
	case !slices.Contains([]int32{1, 3, maxMembers}, *wanted):
		v.Invalid(at, *wanted, "must be 1, 3 or 5")
	case *wanted < s.EtcdMembers && v.Written(at):
		v.Invalid(at, *wanted, "etcd cannot shrink from %d; set it back, or restore a snapshot into a new ManagedCluster", s.EtcdMembers)
	default:
		members = *wanted
	}

	d := cluster.Datastore{StatefulSetRole: roleEtcd, Overrides: podspec.ResolveOverrides(v, path, given.Etcd.Workload)}
	first := c.ObjectName(roleEtcd) + "-0"
	d.Snapshots = cluster.Snapshots{
		RestoreImage: cmp.Or(d.Overrides.Image, etcdImage),
		Member:       first, PeerURL: fmt.Sprintf("https://%s.%s:%d", first, c.ServiceHost(roleEtcd), peerPort),
	}
	if d.Volume = resolveVolume(in, v, path.Child("storage"), roleEtcd, given.Etcd.Storage); d.Volume.Ephemeral {
		d.Snapshots.Unsupported = "snapshots need etcd on volumes; remove storage.ephemeral"

		// If the first member loses its data, it cannot tell whether the others are gone or only
		// unreachable, so it may bootstrap a second etcd cluster beside theirs.
		existing := max(s.EtcdMembers, 1)
		if members > existing && v.Written(at) {
			v.Invalid(at, members, "members on ephemeral volumes can split into two clusters; set %d, or remove storage.ephemeral in a new ManagedCluster", existing)
		}
		if members = min(members, existing); existing > 1 {
			v.Warnf("spec.datastore.etcd: members on ephemeral volumes can split into two clusters when they are replaced; move to a new ManagedCluster")
		}
	}
	d.Members = max(members, min(s.EtcdMembers, maxMembers))
	s.EtcdMembers = d.Members
	return d, s
}

// clientURL is the URL of the Service that routes to the ready members.
func clientURL(c *cluster.Cluster) string {
	return "https://" + cluster.HostPort(c.ServiceHost(roleClient), clientPort)
}

// connect uses a prefix without the cluster's name, so that a snapshot can be restored under any name.
func (etcd) connect(in component.Input) cluster.Connection {
	return cluster.Connection{Endpoints: []string{clientURL(in.Cluster)}, Prefix: "/registry", TLSSecret: in.Cluster.ObjectName(roleClient)}
}

func (etcd) build(in component.Input) component.Result {
	c, joined := in.Cluster, state.Read[section](in.Record).EtcdJoined
	members, set := max(joined, 1), etcdStatefulSet(c)
	result := component.Result{
		Objects: []manifest.Object{
			podspec.Headless(c, cluster.ComponentEtcd, roleEtcd, podspec.ServicePort("client", clientPort), podspec.ServicePort("peer", peerPort)),
			clientService(c),
			podspec.PDB(c, cluster.ComponentEtcd, roleEtcd),
		},
		Secrets: []component.Secret{
			in.Certificate(c.Meta(cluster.ComponentEtcd, roleEtcd), keys.EtcdCA,
				keys.Subject{CommonName: "etcd", DNSNames: []string{"*." + c.ServiceHost(roleEtcd), c.ServiceHost(roleClient), "localhost"}}),
			in.Certificate(c.Meta(cluster.ComponentControlPlane, roleClient), keys.EtcdCA, keys.Subject{CommonName: "apiserver-etcd-client"}),
		},
		Workloads: []component.Workload{{
			Object:         set,
			AfterOverrides: podspec.Hasten(&set.Spec.Template),
			Title:          "etcd",
			Overrides:      []cluster.Overrides{c.Datastore.Overrides},
			Blocker:        in.Keys.Blocker,
			Reports:        protocol.PartDatastore,
			Awake:          c.AwaitsFinalSnapshot(),
			Restarting:     component.Restarting{RotationStep: in.Keys.Restarts.Etcd, LosesData: c.Datastore.Volume.Ephemeral && joined > 0},
			Scaling:        component.Scaling{Volume: c.Datastore.Volume, Members: members, Quorum: members/2 + 1},
		}},
	}
	if c.Network.Isolate {
		result.Objects = append(result.Objects, etcdPolicy(c))
	}
	return result
}
