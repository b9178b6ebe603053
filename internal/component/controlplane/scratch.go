package controlplane

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// HasServed reports whether a replica of this cluster has ever been ready. Unlike Record.HasStarted,
// it is false while a cluster is being restored.
func HasServed(record state.Record) bool { return state.Read[section](record).ServersReady > 0 }

// Replica returns the pod of one replica, without the overrides, and its helper's config. If the data
// is in the control plane, the pod has an emptyDir for it.
func Replica(c *cluster.Cluster, server distro.Server, store cluster.Connection) (corev1.PodTemplateSpec, protocol.PodConfig) {
	template := pod(c, podspec.PodMeta(c.Meta(role, role)), server, store)
	if c.Datastore.InControlPlane() {
		template.Spec.Volumes = append(template.Spec.Volumes, podspec.EmptyDir(cluster.DataVolume))
	}
	return template, helperConfig(c, server, store)
}
