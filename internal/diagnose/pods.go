package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// podCauses finds out why pods are not ready. Its messages leave out details that change with each
// restart, so that the condition stays stable.
func (s Subject) podCauses(pods []*corev1.Pod) (cannotStart, crashes condition.Blocker) {
	for _, pod := range pods {
		isReady := func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue }
		if slices.ContainsFunc(pod.Status.Conditions, isReady) || pod.DeletionTimestamp != nil {
			continue
		}
		for _, c := range pod.Status.Conditions {
			if c.Type == corev1.PodScheduled && c.Reason == corev1.PodReasonUnschedulable {
				why, _, _ := strings.Cut(c.Message, " preemption:")
				cannotStart = cannotStart.Or(condition.Newf(condition.Unschedulable,
					"no host node can take pod %s: %.400s. Check %s's resources and podTemplate", pod.Name, strings.TrimRight(why, ".,"), s.field()))
			}
		}
		for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			if cause := s.containerCause(pod.Name, container); cause.Reason == condition.ContainerFailing {
				crashes = crashes.Or(cause)
			} else {
				cannotStart = cannotStart.Or(cause)
			}
		}
	}
	return cannotStart, crashes
}

func (s Subject) containerCause(pod string, container corev1.ContainerStatus) condition.Blocker {
	waiting := cmp.Or(container.State.Waiting, &corev1.ContainerStateWaiting{})
	ended := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated, &corev1.ContainerStateTerminated{})
	switch {
	case container.Ready:
	case slices.Contains([]string{"ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName"}, waiting.Reason):
		return condition.Newf(condition.ImagePullFailed,
			"pod %s cannot pull the image %s; check that it exists (spec.version, %s.image) and that the namespace may pull it",
			pod, container.Image, cmp.Or(s.ImagesFrom[container.Name], s.field()))
	case waiting.Reason == "CreateContainerConfigError" || waiting.Reason == "CreateContainerError":
		return condition.Newf(condition.ContainerFailing, "container %s of pod %s cannot be created: %.400s", container.Name, pod, waiting.Message)
	case ended.Reason == "OOMKilled":
		return condition.Newf(condition.OutOfMemory,
			"container %s of pod %s was killed for want of memory; raise %s.resources.limits.memory", container.Name, pod, s.field())
	case ended.ExitCode != 0:
		detail := "see its log"
		// With FallbackToLogsOnError the termination message may be the end of the log, which may hold a
		// secret. Such a message is not shown.
		if message := strings.TrimSpace(ended.Message); message != "" && !s.fallsBackToLog(container.Name) {
			detail = fmt.Sprintf("it says: %.400s", message)
		}
		return condition.Newf(condition.ContainerFailing, "container %s of pod %s exits with code %d; %s", container.Name, pod, ended.ExitCode, detail)
	}
	return condition.Blocker{}
}

func (s Subject) fallsBackToLog(name string) bool {
	for container := range podspec.Containers(&s.Workload.Template().Spec) {
		if container.Name == name {
			return container.TerminationMessagePolicy == corev1.TerminationMessageFallbackToLogsOnError
		}
	}
	return true
}
