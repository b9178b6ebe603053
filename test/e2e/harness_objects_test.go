package e2e

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const providerAPIVersion = "kubernetes.m.crossplane.io/v1alpha1"

// composedKinds are the kinds that the function composes, by API version.
var composedKinds = map[string][]string{
	"v1":                           {"ConfigMap", "PersistentVolumeClaim", "Secret", "Service", "ServiceAccount"},
	"apps/v1":                      {"DaemonSet", "Deployment", "StatefulSet"},
	"batch/v1":                     {"CronJob", "Job"},
	"networking.k8s.io/v1":         {"NetworkPolicy"},
	"policy/v1":                    {"PodDisruptionBudget"},
	"rbac.authorization.k8s.io/v1": {"Role", "RoleBinding"},
	providerAPIVersion:             {"Object", "ProviderConfig"},
}

// An inventory maps Kind/name to one fact about each object.
type inventory map[string]string

// same returns nil if nothing has changed since before.
func (i inventory) same(before inventory) error {
	if diff := cmp.Diff(before, i); diff != "" {
		return fmt.Errorf("these changed (-before +after):\n%s", diff)
	}
	return nil
}

// inventory records a fact about each ManagedCluster and each object of a composed kind in the namespace,
// whatever its labels, apart from those that Kubernetes puts in every namespace.
func (ns *namespace) inventory(fact func(*unstructured.Unstructured) string) inventory {
	ns.t.Helper()
	found := inventory{}
	kinds := maps.Clone(composedKinds)
	kinds[clusterAPIVersion] = []string{"ManagedCluster"}
	for apiVersion := range kinds {
		for _, kind := range kinds[apiVersion] {
			objects, err := ns.list(apiVersion, kind)
			must(ns.t, err)
			for _, o := range objects {
				found[kind+"/"+o.GetName()] = fact(&o)
			}
		}
	}
	delete(found, "ConfigMap/kube-root-ca.crt")
	delete(found, "ServiceAccount/default")
	return found
}

func uid(u *unstructured.Unstructured) string { return string(u.GetUID()) }

// resourceVersion changes with every write. The exception is Crossplane's own condition Responsive,
// which a burst of events turns false for five minutes. So a ManagedCluster is compared by the rest of its
// content, in which a condition that changed and changed back has a new time.
func resourceVersion(u *unstructured.Unstructured) string {
	if u.GetKind() != "ManagedCluster" {
		return u.GetResourceVersion()
	}
	others := slices.DeleteFunc(conditions(u), func(c metav1.Condition) bool { return c.Type == "Responsive" })
	unstructured.RemoveNestedField(u.Object, "status", "conditions")
	return fmt.Sprint(u.GetGeneration(), others, u.Object["status"])
}

// waitQuiet waits until nothing has been written for a while, and returns the resource versions.
func (ns *namespace) waitQuiet() inventory {
	ns.t.Helper()
	last := ns.inventory(resourceVersion)
	eventually(ns.t, "writes stop", func() error {
		time.Sleep(8 * time.Second)
		before := last
		last = ns.inventory(resourceVersion)
		return last.same(before)
	})
	return last
}

// expectNoWrites fails the test if any object is written in the period.
func (ns *namespace) expectNoWrites(since inventory, period time.Duration) {
	ns.t.Helper()
	// A resource version never returns to an old value, so one look at the end sees every write.
	time.Sleep(period)
	if err := ns.inventory(resourceVersion).same(since); err != nil {
		ns.t.Fatalf("objects were written within %s: %v", period, err)
	}
}

// waitEmpty waits until the namespace holds no pod and no object of a composed kind, but for the test's own.
func (ns *namespace) waitEmpty(except ...string) {
	ns.t.Helper()
	eventually(ns.t, "nothing is left", func() error {
		pods, err := ns.list("v1", "Pod")
		if err != nil {
			return err
		}
		if len(pods) > 0 {
			return fmt.Errorf("pod %s is left", pods[0].GetName())
		}
		left := ns.inventory(uid)
		for _, name := range except {
			delete(left, name)
		}
		if len(left) > 0 {
			return fmt.Errorf("left: %v", slices.Sorted(maps.Keys(left)))
		}
		return nil
	})
}

// find lists the cluster's objects of one component, or of all if that is empty.
func (c *cluster) find(list client.ObjectList, component string) {
	c.t.Helper()
	labels := client.MatchingLabels{"app.kubernetes.io/instance": c.name}
	if component != "" {
		labels["app.kubernetes.io/component"] = component
	}
	must(c.t, host.List(ctx, list, client.InNamespace(c.namespace.name), labels))
}

// pods returns a component's pods, or all of them, in order of name.
func (c *cluster) pods(component string) []corev1.Pod {
	c.t.Helper()
	var pods corev1.PodList
	c.find(&pods, component)
	return pods.Items
}

// statefulSet waits for a component's only StatefulSet.
func (c *cluster) statefulSet(component string) *appsv1.StatefulSet {
	c.t.Helper()
	var sets appsv1.StatefulSetList
	eventually(c.t, component+" has a StatefulSet", func() error {
		if c.find(&sets, component); len(sets.Items) != 1 {
			return fmt.Errorf("it has %d", len(sets.Items))
		}
		return nil
	})
	return &sets.Items[0]
}

func podReady(pod corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// restarts counts the restarts of all of a pod's containers.
func restarts(pod corev1.Pod) (n int32) {
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		n += container.RestartCount
	}
	return n
}

// podRuns changes when one of the cluster's pods is replaced or one of its containers restarts.
func (c *cluster) podRuns() inventory {
	c.t.Helper()
	runs := inventory{}
	for _, pod := range c.pods("") {
		runs["Pod/"+pod.Name] = fmt.Sprintf("%s, %d restarts, terminating: %t", pod.UID, restarts(pod), pod.DeletionTimestamp != nil)
	}
	if len(runs) == 0 {
		c.t.Fatalf("%s has no pods", c.name)
	}
	return runs
}

// waitReplaced waits until none of the old pods is left, and as many are ready in their place.
func (c *cluster) waitReplaced(component string, old []corev1.Pod) {
	c.t.Helper()
	if len(old) == 0 {
		c.t.Fatalf("%s had no pods of %q", c.name, component)
	}
	eventually(c.t, fmt.Sprintf("%d new pods are ready", len(old)), func() error {
		pods := c.pods(component)
		for _, pod := range pods {
			if slices.ContainsFunc(old, func(o corev1.Pod) bool { return o.UID == pod.UID }) {
				return fmt.Errorf("%s has not been replaced", pod.Name)
			}
			if !podReady(pod) {
				return fmt.Errorf("%s is not ready", pod.Name)
			}
		}
		if len(pods) != len(old) {
			return fmt.Errorf("there are %d pods", len(pods))
		}
		return nil
	})
}

// deletePods deletes all of a component's pods at once, or all of the cluster's, and waits for new ones.
func (c *cluster) deletePods(component string) {
	c.t.Helper()
	old := c.pods(component)
	for _, pod := range old {
		must(c.t, host.Delete(ctx, &pod))
	}
	c.waitReplaced(component, old)
}

// waitStopped waits until the cluster has no pod.
func (c *cluster) waitStopped() {
	c.t.Helper()
	eventually(c.t, "no pod runs", func() error {
		if pods := c.pods(""); len(pods) > 0 {
			return fmt.Errorf("%s is left", pods[0].Name)
		}
		return nil
	})
}

// containerOf returns a pod's container or init container by its name, or an empty one.
func containerOf(pod corev1.PodSpec, name string) corev1.Container {
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
		if container.Name == name {
			return container
		}
	}
	return corev1.Container{}
}

func mainOf(pod corev1.PodSpec) corev1.Container { return containerOf(pod, "main") }
