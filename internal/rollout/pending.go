package rollout

import "github.com/function-managed-cluster/function-managed-cluster/internal/workload"

// IsPending reports whether a workload that has been through Choose still has pods of an earlier release.
func IsPending(object workload.Object) bool { return object.GetAnnotations()[annotationPending] != "" }
