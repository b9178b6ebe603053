package validate

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// AgainstHost refuses what is wrong only because of an object on the host.
func (k *Check) AgainstHost(c *cluster.Cluster, host *observed.World) {
	k.loadBalancerClass(c, host.Find(observed.RefTo(c, "v1", "Service", cluster.RoleAPI)))
	k.ownership(c, host)
	if c.Datastore.Kind == cluster.SQL {
		k.dataSource(c, host)
	}
	if backup := c.Datastore.Backup; backup != nil {
		claim := host.Named("v1", "PersistentVolumeClaim", backup.ClaimName)
		if claim.Text("metadata", "labels", cluster.LabelManagedBy) == cluster.ManagedBy {
			k.Invalid(cluster.Spec.Child("datastore", "backup", "claimName"), backup.ClaimName, "this claim belongs to a ManagedCluster, and is deleted with it; name one of your own")
		}
	}
}

// loadBalancerClass holds the class to that of the existing load balancer, since
// Kubernetes would reject every later change to the Service along with it.
func (k *Check) loadBalancerClass(c *cluster.Cluster, service wire.Doc) {
	if c.Endpoint.Type != corev1.ServiceTypeLoadBalancer || service.Text("spec", "type") != string(corev1.ServiceTypeLoadBalancer) {
		return
	}
	path, class := cluster.Spec.Child("endpoint", "loadBalancerClass"), service.Text("spec", "loadBalancerClass")
	if c.Endpoint.LoadBalancerClass != class && k.Written(path) {
		k.Invalid(path, c.Endpoint.LoadBalancerClass, "cannot change from %q on an existing load balancer; switch to type ClusterIP first, then back with the new class", class)
	}
	c.Endpoint.LoadBalancerClass = class
}

// UserKeys refuses a key Secret that would be deleted with a ManagedCluster, and
// reports whether the Secret may be used. haveOurs says that <name>-pki is composed.
func (k *Check) UserKeys(c *cluster.Cluster, secret wire.Doc, haveOurs bool) bool {
	composed := secret.Text("metadata", "labels", cluster.LabelManagedBy) == cluster.ManagedBy &&
		(observed.Controller(secret).Exists() || (haveOurs && c.UserKeys == c.ObjectName(cluster.RoleKeys)))
	if composed {
		k.Invalid(cluster.Spec.Child("pki", "secretName"), c.UserKeys, "this Secret belongs to a ManagedCluster, and is deleted with it; copy its data to a Secret of your own")
	}
	return !composed
}

// VolumeSize refuses to lower a size below that of a claim which exists. A claim that
// was grown by hand is no reason to refuse a size that has stayed the same.
func (k *Check) VolumeSize(volume cluster.Volume, claim wire.Doc) {
	size, exists := observed.ClaimSize(claim)
	asked, err := resource.ParseQuantity(claim.Text("metadata", "annotations", observed.AnnotationSize))
	if exists && err == nil && volume.SizeField != nil && !volume.Replace && volume.Size.Cmp(size) < 0 && volume.Size.Cmp(asked) < 0 {
		k.Invalid(volume.SizeField, volume.Size.String(), "a volume cannot shrink from %s; set it back", &size)
	}
}
