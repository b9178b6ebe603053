package validate

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// ownership records what tells a cluster apart from others on an outside datastore.
// The control plane's pods compare that with the mark in the datastore.
func (k *Check) ownership(c *cluster.Cluster, host *observed.World) {
	if c.Datastore.Kind.Ours() {
		if path := cluster.Spec.Child("datastore", "takeOver"); k.Written(path) {
			k.Forbid(path, "applies to an SQL server, NATS or an external etcd; remove it")
		}
		return
	}
	// A record with another UID may have been copied from another host.
	if uid := host.Composite().Text("metadata", "uid"); uid != k.Recorded.OwnerUID || k.Recorded.OwnerHost == "" {
		k.Choices.OwnerUID = uid
		k.Choices.OwnerHost = host.ClusterWide("v1", "Namespace", metav1.NamespaceSystem).Text("metadata", "uid")
	}
}
