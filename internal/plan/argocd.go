package plan

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// protectFromArgoCD marks the claims, the keys and the record. When Argo CD tracks by the
// label app.kubernetes.io/instance, an Application with the cluster's name takes them for
// its own as soon as they have no owner, which is when they are being kept for later.
func protectFromArgoCD(object workload.Object) {
	_, isClaim := object.(*corev1.PersistentVolumeClaim)
	role := workload.Role(object)
	if isClaim || role == cluster.RoleState || role == cluster.RolePodKeys || role == cluster.RoleKeys || strings.HasPrefix(role, cluster.RoleKeys+"-") {
		addOptions(object, "argocd.argoproj.io/sync-options", "Prune=false", "Delete=false")
		addOptions(object, "argocd.argoproj.io/compare-options", "IgnoreExtraneous")
	}
}

// addOptions keeps the other options that spec.annotations has in the same annotation.
func addOptions(object workload.Object, annotation string, ours ...string) {
	options := strings.FieldsFunc(object.GetAnnotations()[annotation], func(r rune) bool { return r == ',' || r == ' ' })
	options = slices.DeleteFunc(options, func(option string) bool { return slices.Contains(ours, option) })
	workload.Annotate(object, annotation, strings.Join(append(options, ours...), ","))
}
