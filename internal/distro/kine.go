package distro

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// KineImage has kine at KineProgram.
const (
	KineImage   = "ghcr.io/k3s-io/kine:v0.17.8"
	KineProgram = "/bin/kine"
)

// KineCompaction makes kine compact as far as the API server asks, as etcd does. By default it keeps the last
// 1,000 revisions, so on a quiet cluster a list's continue token doesn't expire when Kubernetes says that it will.
// It is a variable because neither k0s nor k3s passes flags to kine in every release. A flag still overrides it.
func KineCompaction() corev1.EnvVar { return podspec.Env("KINE_COMPACT_MIN_RETAIN", "0") }
