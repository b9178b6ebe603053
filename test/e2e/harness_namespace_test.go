package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const podSecurityLabel = "pod-security.kubernetes.io/enforce"

// A namespace is one test's place on the host.
type namespace struct {
	t           testing.TB
	name        string
	composition string

	// distribution is that of the clusters whose spec names none.
	distribution distribution

	withoutServers bool

	// hasAgents is set once the namespace's Input allows agent pools.
	hasAgents bool
}

// newNamespace makes a namespace that enforces the baseline Pod Security level.
// When the test ends it is deleted, after being described if the test failed.
func newNamespace(t testing.TB) *namespace {
	t.Helper()
	created := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		GenerateName: "e2e-",
		Labels:       map[string]string{podSecurityLabel: "baseline"},
		Annotations:  map[string]string{"test": t.Name()},
	}}
	must(t, host.Create(ctx, created))
	ns := &namespace{t: t, name: created.Name, composition: packagedComposition, distribution: tested()}
	t.Cleanup(func() {
		if t.Failed() {
			fmt.Fprintln(t.Output(), ns.describe())
			if os.Getenv("E2E_KEEP") != "" {
				return
			}
		}
		must(t, client.IgnoreNotFound(host.Delete(ctx, created)))
		if ns.composition != packagedComposition {
			must(t, host.Delete(ctx, object("apiextensions.crossplane.io/v1", "Composition", "", ns.composition)))
		}
	})
	return ns
}

func (ns *namespace) createSecret(name string, data map[string]string) *corev1.Secret {
	ns.t.Helper()
	secret := &corev1.Secret{ObjectMeta: named(ns.name, name), StringData: data}
	must(ns.t, host.Create(ctx, secret))
	return secret
}

// list returns the namespace's objects of one kind.
func (ns *namespace) list(apiVersion, kind string, options ...client.ListOption) ([]unstructured.Unstructured, error) {
	list := &unstructured.UnstructuredList{}
	list.SetAPIVersion(apiVersion)
	list.SetKind(kind + "List")
	err := host.List(ctx, list, append(options, client.InNamespace(ns.name))...)
	return list.Items, err
}

// expectEveryApplyAccepted fails the test if the host has turned a composed object away,
// even if a later attempt got through.
func (ns *namespace) expectEveryApplyAccepted() {
	ns.t.Helper()
	var events corev1.EventList
	must(ns.t, host.List(ctx, &events, client.InNamespace(ns.name)))
	for _, e := range events.Items {
		if strings.Contains(e.Message, "cannot apply composed resource") {
			ns.t.Errorf("%s: %s", e.InvolvedObject.Name, e.Message)
		}
	}
}

// describe returns what might explain a failure: conditions, events and logs.
// It reports what it can't read in place, since the rest may still help.
func (ns *namespace) describe() string {
	var b strings.Builder
	note := func(err error) {
		if err != nil {
			fmt.Fprintln(&b, "cannot read:", err)
		}
	}
	for _, kind := range [][2]string{{clusterAPIVersion, "ManagedCluster"}, {providerAPIVersion, "Object"}} {
		objects, err := ns.list(kind[0], kind[1])
		note(err)
		for _, o := range objects[:min(len(objects), 5)] {
			fmt.Fprintf(&b, "\n== %s %s/%s\n%s", o.GetKind(), ns.name, o.GetName(), describeConditions(&o))
		}
	}
	table, err := kubectl("get", "--namespace="+ns.name, "pods,statefulsets,deployments,jobs,persistentvolumeclaims,services")
	note(err)
	fmt.Fprintf(&b, "\n%s\n== Events\n", table)

	var events corev1.EventList
	note(host.List(ctx, &events, client.InNamespace(ns.name)))
	// Crossplane records one of these for each unready object on each pass.
	events.Items = slices.DeleteFunc(events.Items, func(e corev1.Event) bool {
		return e.Type == corev1.EventTypeNormal && e.Reason == "ComposeResources"
	})
	slices.SortStableFunc(events.Items, func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) })
	for _, e := range events.Items[max(0, len(events.Items)-40):] {
		fmt.Fprintf(&b, "%s %s/%s %s x%d: %.400s\n", e.LastTimestamp.Format(time.TimeOnly),
			e.InvolvedObject.Kind, e.InvolvedObject.Name, e.Reason, e.Count, e.Message)
	}

	var pods corev1.PodList
	note(host.List(ctx, &pods, client.InNamespace(ns.name)))
	function, err := functionPods()
	note(err)
	for _, pod := range append(pods.Items, function...) {
		describeLogs(&b, pod)
	}
	return b.String()
}

func describeLogs(b *strings.Builder, pod corev1.Pod) {
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		for _, previous := range []bool{true, false} {
			log, err := podLog(pod, corev1.PodLogOptions{Container: container.Name, Previous: previous, TailLines: new(int64(20))})
			if err != nil || log == "" {
				continue // it hasn't started, or has never restarted
			}
			fmt.Fprintf(b, "\n== Log of %s/%s (previous: %t)\n", pod.Name, container.Name, previous)
			for line := range strings.Lines(log) {
				fmt.Fprintf(b, "%.400s\n", strings.TrimSpace(line))
			}
		}
	}
}

func podLog(pod corev1.Pod, options corev1.PodLogOptions) (string, error) {
	log, err := host.clientset.CoreV1().Pods(pod.Namespace).GetLogs(pod.Name, &options).DoRaw(ctx)
	return string(log), err
}
