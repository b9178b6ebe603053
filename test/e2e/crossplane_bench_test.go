package e2e

import (
	"crypto/rand"
	"fmt"
	"io"
	"math"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// BenchmarkCrossplaneMemory adds objects to the host step by step, and reports how much each one adds to
// Crossplane's live heap. Crossplane never drops a cache, so it needs a host that has had no cluster yet.
func BenchmarkCrossplaneMemory(b *testing.B) {
	needPrivateHost(b, "serves Crossplane's heap profile")
	ns := newNamespaceWithoutServers(b)
	for b.Loop() {
		heap := steadyHeapMiB(b)
		b.ReportMetric(heap, "MiB-at-first")
		step := func(what string, count int, add func(i int)) {
			for i := range count {
				add(i)
			}
			before := heap
			heap = steadyHeapMiB(b)
			b.ReportMetric((heap-before)*1024/float64(count), "KiB/"+what)
			b.Logf("%.0f MiB after %d of %s", heap, count, what)
		}
		create := func(o client.Object) {
			o.SetNamespace(ns.name)
			o.SetGenerateName("bystander-")
			must(b, host.Create(ctx, o))
		}
		// A cluster that hibernates after it was created has all of a running one's objects but its pods.
		hibernated := func(name string) {
			c := ns.apply(name, `{}`)
			c.waitFor("KeysCreated")
			c.edit(`hibernate: true`)
			c.waitStopped()
		}
		filler := func(kB int) string { return strings.Repeat(rand.Text(), 40*kB)[:1000*kB] }

		step("first-cluster", 1, func(int) { hibernated("first") })
		step("cluster", 20, func(i int) { hibernated(fmt.Sprint("more-", i)) })
		for _, size := range []struct{ kB, count int }{{1, 1000}, {100, 300}} {
			step(fmt.Sprintf("Secret-%dkB", size.kB), size.count, func(int) { create(&corev1.Secret{StringData: map[string]string{"value": filler(size.kB)}}) })
			step(fmt.Sprintf("ConfigMap-%dkB", size.kB), size.count, func(int) { create(&corev1.ConfigMap{Data: map[string]string{"value": filler(size.kB)}}) })
		}

		// No scheduler takes these pods. They cost nothing until a cluster's own pod stays unready.
		template := (&cluster{namespace: ns, name: "first"}).statefulSet("control-plane").Spec.Template
		const pods = 300
		step("Pod-unread", pods, func(int) {
			create(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Annotations: template.Annotations}, Spec: template.Spec})
		})
		step("Pod", pods, func(i int) {
			if i == 0 {
				stuck := ns.apply("stuck", `{datastore: {kine: {storage: {ephemeral: true}}}, controlPlane: {podTemplate: {spec: {schedulerName: null, nodeSelector: {no-such: node}}}}}`)
				stuck.waitForComplaint("Unschedulable")
			}
		})
		b.ReportMetric(heap, "MiB-at-last")
		b.ReportMetric(crossplaneFigure(b, "18080/metrics", `\nprocess_resident_memory_bytes (\S+)`)/(1<<20), "resident-MiB-at-last")
	}
	b.ReportMetric(0, "ns/op")
}

// steadyHeapMiB returns Crossplane's heap after a collection, once its caches have caught up.
func steadyHeapMiB(b *testing.B) (mib float64) {
	eventually(b, "Crossplane's heap is steady", func() error {
		time.Sleep(3 * time.Second)
		before := mib
		if mib = crossplaneFigure(b, "18083/debug/pprof/heap?gc=1&debug=1", `# HeapAlloc = (\d+)`) / (1 << 20); math.Abs(mib-before) > 0.5 {
			return fmt.Errorf("it went from %.1f to %.1f MiB", before, mib)
		}
		return nil
	})
	return mib
}

func crossplaneFigure(b *testing.B, portAndPath, pattern string) float64 {
	response, err := http.Get("http://127.0.0.1:" + portAndPath)
	must(b, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	must(b, err)
	match := regexp.MustCompile(pattern).FindSubmatch(page)
	if match == nil {
		b.Fatalf("%s has nothing like %s", portAndPath, pattern)
	}
	figure, err := strconv.ParseFloat(string(match[1]), 64)
	must(b, err)
	return figure
}
