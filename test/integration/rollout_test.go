package integration

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// With its gate on, the controller of 1.34 rolls a StatefulSet as that of 1.35.0 does by default.
func TestARealControllerFollowsThePace(t *testing.T) {
	for name, c := range map[string]struct{ folder, gates string }{
		"without the gate": {gates: "MaxUnavailableStatefulSet=false"},
		"with the gate":    {gates: "MaxUnavailableStatefulSet=true"},
		"1.37":             {folder: os.Getenv("NEWEST_KUBERNETES_DIR")},
	} {
		t.Run(name, func(t *testing.T) {
			if c.gates == "" && c.folder == "" {
				t.Skip("NEWEST_KUBERNETES_DIR does not name a folder with the programs of Kubernetes 1.37")
			}
			host := rig.StartStatefulSetController(t, c.folder, c.gates)

			single := &pacedSet{t: t, host: host, name: "single", members: 1}
			single.roll("good", "good")
			single.roll("broken", "broken")
			single.roll("mended", "mended")

			three := &pacedSet{t: t, host: host, name: "three", members: 3}
			three.roll("good", "good good good")
			three.spared = 2
			three.roll("broken", "good good broken")

			// The two other members are down for a while, and must come back on their own template.
			three.spared, three.down = 0, []string{"three-0", "three-1"}
			three.roll("broken", "good good broken")
			three.down = nil
			three.roll("broken", "good good broken")

			three.spared = 2
			three.roll("broken-too", "good good broken-too")
			three.roll("good", "good good good")
			three.roll("broken", "good good broken")
			three.roll("mended", "mended mended mended")
		})
	}
}

// A pacedSet is a StatefulSet for which the test plays the function and the kubelet.
type pacedSet struct {
	t       *testing.T
	host    *rig.Host
	name    string
	members int32

	// spared is how many pods must stay ready. down names the pods that are unready whatever their image.
	spared int
	down   []string
}

// roll asks for an image until the pods have the wanted images and the controller has nothing left to do.
func (s *pacedSet) roll(image, want string) {
	s.t.Helper()
	var got, lastVersion string
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		images, ready := s.runPods()
		if ready < s.spared {
			s.t.Fatalf("on the way to %s, only %d pods of %v are ready", image, ready, images)
		}
		live := s.live()
		if int(live.Ready) != ready {
			continue
		}
		got = strings.Join(images, " ")
		version := s.apply(image, live)
		if got == want && live.GenerationObserved && version == lastVersion {
			return
		}
		lastVersion = version
	}
	s.t.Fatalf("on the way to %s, the pods have %q, want %q", image, got, want)
}

func (s *pacedSet) pods() (pods []*corev1.Pod) {
	var list corev1.PodList
	rig.Must(s.t, s.host.List(s.t.Context(), &list, client.InNamespace(metav1.NamespaceDefault), client.MatchingLabels{"set": s.name}))
	for _, pod := range list.Items {
		pods = append(pods, &pod)
	}
	return pods
}

// runPods gives each pod its status. An image with "broken" in its name never gets ready.
func (s *pacedSet) runPods() (images []string, ready int) {
	for _, pod := range s.pods() {
		image, status := pod.Spec.Containers[0].Image, corev1.ConditionFalse
		if images = append(images, image); !strings.Contains(image, "broken") && !slices.Contains(s.down, pod.Name) {
			status, ready = corev1.ConditionTrue, ready+1
		}
		if len(pod.Status.Conditions) == 0 || pod.Status.Conditions[0].Status != status {
			pod.Status.Phase, pod.Status.Conditions = corev1.PodRunning, []corev1.PodCondition{{Type: corev1.PodReady, Status: status}}
			if err := s.host.Status().Update(s.t.Context(), pod); !apierrors.IsConflict(err) {
				rig.Must(s.t, client.IgnoreNotFound(err))
			}
		}
	}
	return images, ready
}

func (s *pacedSet) live() observed.Workload {
	u := &unstructured.Unstructured{}
	u.SetGroupVersionKind(appsv1.SchemeGroupVersion.WithKind("StatefulSet"))
	err := s.host.Get(s.t.Context(), client.ObjectKey{Namespace: metav1.NamespaceDefault, Name: s.name}, u)
	if apierrors.IsNotFound(err) {
		return observed.Workload{}
	}
	rig.Must(s.t, err)
	return new(observed.Host).Wrap(u.Object).Workload()
}

// apply takes the next step, and returns the StatefulSet's resourceVersion. Like the function's apply, it
// is refused if the StatefulSet has changed since it was observed.
func (s *pacedSet) apply(image string, live observed.Workload) string {
	labels := map[string]string{"set": s.name}
	set := &appsv1.StatefulSet{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: s.name, ResourceVersion: live.ResourceVersion},
		Spec: appsv1.StatefulSetSpec{Selector: &metav1.LabelSelector{MatchLabels: labels}, Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: labels},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: image}}},
		}},
	}
	changed := live.Exists() && live.Template.Spec.Containers[0].Image != image
	pods := rollout.Pods{List: s.pods, ReportsHealthy: func(int32) bool { return false }}
	rollout.PaceOf(component.Scaling{Members: s.members, Quorum: s.members/2 + 1}, false, s.members, live, changed, pods).Apply(set)
	stored, err := s.host.Put(s.t, "function", &unstructured.Unstructured{Object: manifest.EncodeObject(set)})
	if apierrors.IsConflict(err) {
		return fmt.Sprint("refused at ", time.Now())
	}
	rig.Must(s.t, err)
	return stored.GetResourceVersion()
}
