package controlplane

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// kineTLSVolume has the certificates with which the helper offers kine to a continuous backup. Every
// pod on kine has the volume, so that turning that backup on restarts nothing.
func kineTLSVolume(c *cluster.Cluster) corev1.Volume {
	volume := podspec.SecretVolume(cluster.RoleKineTLS, c.ObjectName(cluster.RoleKineTLS))
	volume.Secret.Optional = new(true)
	return volume
}

// mustOfferKine reports whether a continuous backup needs kine from running pods that do not offer it.
func mustOfferKine(in component.Input) bool {
	live := in.Host.StatefulSet(role)
	return in.Cluster.FollowsKine() && live.Exists() &&
		!slices.ContainsFunc(live.Template.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == cluster.RoleKineTLS })
}
