package observed

import (
	"fmt"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
)

// ClaimRef identifies the claim of one of a StatefulSet's pods, by the name under
// which the StatefulSet looks for it.
func (h *Host) ClaimRef(role, template string, ordinal int32) Ref {
	return Ref{
		GroupVersionKind: manifest.KindOf(&corev1.PersistentVolumeClaim{}),
		Name:             h.identity().ClaimName(role, template, ordinal),
		Role:             fmt.Sprintf("%s.%s-%d", role, template, ordinal),
	}
}

// ClaimsOf fetches every claim of a role's StatefulSet, composed or not.
func (h *Host) ClaimsOf(role string) map[Ref]Object {
	claims := map[Ref]Object{}
	for _, claim := range h.List(&corev1.PersistentVolumeClaim{}, map[string]string{cluster.LabelInstance: cluster.LabelValue(h.Composite.Name)}) {
		template, suffix, found := strings.Cut(claim.Name, "-"+h.identity().ObjectName(role)+"-")
		if ordinal, err := strconv.ParseInt(suffix, 10, 32); found && err == nil {
			claims[h.ClaimRef(role, template, int32(ordinal))] = claim
		}
	}
	return claims
}

// Claim returns the object as a PersistentVolumeClaim.
func (o Object) Claim() *corev1.PersistentVolumeClaim { return As[corev1.PersistentVolumeClaim](o) }

// VolumeOf returns the size and the class that a claim, or a claim template, asks for.
func VolumeOf(claim *corev1.PersistentVolumeClaim) cluster.Volume {
	return cluster.Volume{Size: *claim.Spec.Resources.Requests.Storage(), ClassName: ptr.Deref(claim.Spec.StorageClassName, "")}
}
