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

// KineEnv makes kine behave more like etcd. These are variables because neither k0s nor k3s passes flags to
// kine in every release. A flag still overrides them.
func KineEnv() []corev1.EnvVar {
	return []corev1.EnvVar{
		// By default kine keeps the last 1,000 revisions, whatever the API server asks. On a quiet cluster, a
		// list's continue token then doesn't expire when Kubernetes says that it will.
		podspec.Env("KINE_COMPACT_MIN_RETAIN", "0"),
		// By default kine tells each idle watch the revision every 5 seconds, and etcd every 10 minutes. An API
		// server that needs the revision sooner asks for it.
		podspec.Env("KINE_WATCH_PROGRESS_NOTIFY_INTERVAL", "1m"),
	}
}
