package backup

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// serverSELinux returns the SELinux options with which a backup's pod can share SQLite's volume. They
// are those of the server that runs, which may come from its podTemplate or from an earlier release.
func serverSELinux(in component.Input) *corev1.SELinuxOptions {
	if server := in.Host.StatefulSet(cluster.ComponentControlPlane); server.Exists() {
		return cmp.Or(server.Template.Spec.SecurityContext, &corev1.PodSecurityContext{}).SELinuxOptions.DeepCopy()
	}
	return podspec.SharedSELinux(in.Host)
}

// seLinux returns the options of a pod that mounts the store. Another cluster's Job may have the same claim mounted.
func (s store) seLinux(in component.Input) *corev1.SELinuxOptions {
	if s.bucket != nil {
		return nil
	}
	return podspec.SharedSELinux(in.Host)
}

// explainDenial adds the likely cure to a backup's error, if the server's pod is from before it had a level to share.
func explainDenial(in component.Input, cause string) string {
	if strings.Contains(cause, "permission denied") && in.Cluster.Datastore.InControlPlane() && serverSELinux(in) == nil && podspec.SharedSELinux(in.Host) != nil {
		return "if the host has SELinux, set spec.restartedAt, which gives the server a level that a backup can share. The backup says: " + cause
	}
	return cause
}
