package podspec

import (
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
)

// Hasten returns a workload's AfterOverrides that spares its pods two waits for the kubelet. The
// kubelet notices the end of an init container only at its next poll, a second later, and probes for
// readiness only a round after the startup probe has passed.
//
// Both changes come after the overrides, which are written for the pod as it was built. Each is made
// only if the overrides have not built on what it takes away.
func Hasten(template *corev1.PodTemplateSpec) func(*corev1.PodSpec) {
	containers, startup := len(template.Spec.Containers), MainContainer(&template.Spec).StartupProbe.DeepCopy()
	return func(pod *corev1.PodSpec) {
		if main := MainContainer(pod); startup != nil && reflect.DeepEqual(main.StartupProbe, startup) {
			dropStartupProbe(main)
		}
		if len(pod.InitContainers) == 1 && pod.InitContainers[0].Name == PrepareContainer && len(pod.Containers) == containers {
			prepareAlongside(pod)
			if template.Annotations[annotationDefaultContainer] == "" {
				manifest.Annotate(template, annotationDefaultContainer, Main)
			}
		}
	}
}

// annotationDefaultContainer tells kubectl which container to use if the first is not the one.
const annotationDefaultContainer = "kubectl.kubernetes.io/default-container"

// maxLivenessDelay is in seconds.
const maxLivenessDelay = 900

// dropStartupProbe holds the liveness probe back by a delay in its place.
func dropStartupProbe(main *corev1.Container) {
	if liveness := main.LivenessProbe; liveness != nil {
		liveness.InitialDelaySeconds = max(liveness.InitialDelaySeconds, min(main.StartupProbe.PeriodSeconds*main.StartupProbe.FailureThreshold, maxLivenessDelay))
	}
	main.StartupProbe = nil
}

// prepareAlongside makes the init container the first of the others. The kubelet starts those in
// order, and waits for a hook before it goes on. So they find their programs installed, and each
// then waits for whatever else it needs.
func prepareAlongside(pod *corev1.PodSpec) {
	prepare := pod.InitContainers[0]
	prepare.Command = []string{protocol.Runner, "prepare"}
	prepare.Lifecycle = &corev1.Lifecycle{PostStart: &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: []string{protocol.Runner, "await-install"}}}}
	pod.InitContainers, pod.Containers = nil, slices.Insert(pod.Containers, 0, prepare)
}
