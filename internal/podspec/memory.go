package podspec

import corev1 "k8s.io/api/core/v1"

// Most clusters are mostly idle, so their programs collect garbage sooner than Go's default of 100 would.
// That saves memory at all times, and costs processor time mostly at the start and under load.

// ServerGC is the setting for an API server, or for a program that contains one.
func ServerGC() corev1.EnvVar { return Env("GOGC", "40") }

// RequestPathGC is the setting for a smaller program that requests pass through, such as a datastore.
func RequestPathGC() corev1.EnvVar { return Env("GOGC", "50") }

// ControllerGC is the setting for a program that no request waits for.
func ControllerGC() corev1.EnvVar { return Env("GOGC", "25") }
