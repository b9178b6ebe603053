package validate

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// Delivery checks how the add-on at path is to reach its nodes.
func (k *Check) Delivery(c *cluster.Cluster, path *field.Path, delivery v1alpha1.Delivery, nodeSelector map[string]string) v1alpha1.Delivery {
	delivery = OneOf(k, path.Child("delivery"), delivery, v1alpha1.DeliveryProvider, v1alpha1.DeliveryBundle, v1alpha1.DeliveryHost)
	k.Selector(path.Child("nodeSelector"), nodeSelector)
	if delivery != v1alpha1.DeliveryHost {
		return delivery
	}
	if !c.Platform.Policy.AllowHostAddons {
		k.Forbid(path.Child("delivery"), "a Host add-on acts on the host's nodes, and this Composition does not allow that; use Provider or Bundle, or ask the platform team to set policy.allowHostAddons in the function's Input")
	}
	if len(nodeSelector) == 0 {
		k.Require(path.Child("nodeSelector"), "Host delivery needs the labels of the host nodes that are set aside for this cluster")
	}
	return delivery
}

// ManifestBytes refuses manifests that the bundle Secret cannot hold.
func (k *Check) ManifestBytes(size int) {
	if size > cluster.MaxStoredManifestBytes {
		k.Forbid(cluster.Spec.Child("manifests"), "take %d KiB when compressed, and the limit is %d KiB", size>>10, cluster.MaxStoredManifestBytes>>10)
	}
}

// maxBundled is what the bundle Secret's 1 MiB leaves beside the manifests, the
// tokens and the lists. The host would refuse a larger one, and no token be renewed.
const maxBundled = corev1.MaxSecretSize - cluster.MaxStoredManifestBytes - 32<<10

// BundledBytes refuses add-ons that the bundle Secret cannot hold.
func (k *Check) BundledBytes(size int) {
	if size > maxBundled {
		k.Forbid(cluster.Spec.Child("addons"), "those with Bundle delivery take %d KiB, and the limit is %d KiB; use Provider delivery", size>>10, maxBundled>>10)
	}
}
