package diagnose

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// podCauses reads the pods that are not ready. The messages leave out what changes
// from one try to the next, so that the condition stays the same.
func (s Subject) podCauses(pods []wire.Doc) (cannotStart, crashes condition.Wait) {
	slices.SortFunc(pods, func(a, b wire.Doc) int {
		return strings.Compare(a.Text("metadata", "name"), b.Text("metadata", "name"))
	})
	for _, pod := range pods {
		if observed.IsTrue(pod, string(corev1.PodReady)) || pod.Text("metadata", "deletionTimestamp") != "" {
			continue
		}
		name := pod.Text("metadata", "name")
		if scheduled := observed.Condition(pod, string(corev1.PodScheduled)); scheduled.Text("reason") == corev1.PodReasonUnschedulable {
			why, _, _ := strings.Cut(scheduled.Text("message"), " preemption:")
			cannotStart = cannotStart.Or(condition.Forf(condition.Unschedulable,
				"no host node can take pod %s: %.400s. Check %s's resources and podTemplate", name, strings.TrimRight(why, ".,"), s.field()))
		}
		for _, list := range []string{"initContainerStatuses", "containerStatuses"} {
			for container := range pod.Items("status", list) {
				if cause := s.containerCause(name, container); cause.Reason == condition.ContainerFailing {
					crashes = crashes.Or(cause)
				} else {
					cannotStart = cannotStart.Or(cause)
				}
			}
		}
	}
	return cannotStart, crashes
}

func (s Subject) containerCause(pod string, container wire.Doc) condition.Wait {
	name, waiting := container.Text("name"), container.Get("state", "waiting")
	ended := container.Get("state", "terminated")
	if !ended.Exists() {
		ended = container.Get("lastState", "terminated")
	}
	switch reason := waiting.Text("reason"); {
	case container.Bool("ready"):
	case slices.Contains([]string{"ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName"}, reason):
		return condition.Forf(condition.ImagePullFailed,
			"pod %s cannot pull the image %s; check that it exists (spec.version, %s.image) and that the namespace may pull it", pod, container.Text("image"), s.field())
	case reason == "CreateContainerConfigError" || reason == "CreateContainerError":
		return condition.Forf(condition.ContainerFailing, "container %s of pod %s cannot be created: %.400s", name, pod, waiting.Text("message"))
	case ended.Text("reason") == "OOMKilled":
		return condition.Forf(condition.OutOfMemory,
			"container %s of pod %s was killed for want of memory; raise %s.resources.limits.memory", name, pod, s.field())
	case ended.Int("exitCode") != 0:
		words := "see its log"
		// Where the message may be the end of the log, it is not fit to be shown.
		if message := strings.TrimSpace(ended.Text("message")); message != "" && !s.fallsBackToLog(name) {
			words = fmt.Sprintf("it says: %.400s", message)
		}
		return condition.Forf(condition.ContainerFailing, "container %s of pod %s exits with code %d; %s", name, pod, ended.Int("exitCode"), words)
	}
	return condition.Wait{}
}

func (s Subject) fallsBackToLog(name string) bool {
	for container := range workload.Containers(&workload.Template(s.Workload.Object).Spec) {
		if container.Name == name {
			return container.TerminationMessagePolicy == corev1.TerminationMessageFallbackToLogsOnError
		}
	}
	return true
}

// field is where the spec has the workload's own settings.
func (s Subject) field() *field.Path {
	path := cluster.Spec
	for _, overrides := range s.Workload.Overrides {
		path = overrides.Field
	}
	return path
}
