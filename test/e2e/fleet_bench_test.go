package e2e

import (
	"flag"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

var liveGuests = flag.Int("guests", 25, "how many clusters BenchmarkLiveFleet runs")

// applyFleet creates some clusters with one command, and waits until each has a condition.
func (ns *namespace) applyFleet(size int, spec string, done func(*unstructured.Unstructured) error) {
	var manifest strings.Builder
	for i := range size {
		fmt.Fprintf(&manifest, `---
apiVersion: %s
kind: ManagedCluster
metadata: {name: fleet-%d, namespace: %s}
spec: {distribution: kubernetes, version: v1.34.3, %s, crossplane: {compositionRef: {name: %s}}}
`, clusterAPIVersion, i, ns.name, spec, ns.composition)
	}
	must(ns.t, kubectlApply(manifest.String()))
	for i := range size {
		c := &cluster{namespace: ns, name: fmt.Sprint("fleet-", i)}
		must(ns.t, poll(func() error { return done(c.get()) }))
	}
}

// BenchmarkHibernatedFleet counts the writes that 100 hibernated clusters on SQLite ask of the host until
// they have settled. It fails if there is another write in the next minute.
func BenchmarkHibernatedFleet(b *testing.B) {
	const size = 100
	for b.Loop() {
		ns := newNamespace(b)
		before, began := hostWrites(b), time.Now()
		ns.applyFleet(size, `hibernate: true, datastore: {kine: {}}`, func(u *unstructured.Unstructured) error { return isTrue(u, "KeysCreated") })
		quiet := ns.waitQuiet()
		b.ReportMetric(lastWrite(ns).Sub(began).Seconds(), "s-to-settle")
		ns.expectNoWrites(quiet, time.Minute)
		total := 0.0
		for resource, count := range hostWrites(b) {
			if each := (count - before[resource]) / size; each >= 0.5 {
				total += each
				b.ReportMetric(each, resource)
			}
		}
		b.ReportMetric(total, "writes-each")
	}
	b.ReportMetric(0, "ns/op")
}

var writeCount = regexp.MustCompile(`\napiserver_request_total\{.*resource="(\w+)",scope="\w*",subresource="(\w*)",verb="(?:POST|PUT|PATCH|APPLY|DELETE)".*} (\S+)`)

// hostWrites counts the requests to write each resource, whether or not they changed anything. It
// leaves out the Leases, which the host renews anyway.
func hostWrites(b *testing.B) map[string]float64 {
	page, err := host.clientset.RESTClient().Get().AbsPath("/metrics").DoRaw(ctx)
	must(b, err)
	counts := map[string]float64{}
	for _, match := range writeCount.FindAllStringSubmatch(string(page), -1) {
		count, err := strconv.ParseFloat(match[3], 64)
		must(b, err)
		counts[strings.TrimSuffix(match[1]+"/"+match[2], "/")] += count
	}
	delete(counts, "leases")
	return counts
}

// lastWrite is the latest time, to the second, that the API server recorded for any field of any object.
func lastWrite(ns *namespace) (last time.Time) {
	ns.inventory(func(u *unstructured.Unstructured) string {
		for _, entry := range u.GetManagedFields() {
			if entry.Time != nil && entry.Time.After(last) {
				last = entry.Time.Time
			}
		}
		return ""
	})
	return last
}

// BenchmarkLiveFleet creates clusters on SQLite all at once, and times them until all are Ready.
func BenchmarkLiveFleet(b *testing.B) {
	needPrivateHost(b, "serves Crossplane's heap profile")
	for b.Loop() {
		ns, heap := newNamespace(b), steadyHeapMiB(b)
		began := time.Now()
		ns.applyFleet(*liveGuests, `datastore: {kine: {}}`, func(u *unstructured.Unstructured) error { return isTrue(u, "Ready") })
		b.ReportMetric(time.Since(began).Seconds(), "s-to-Ready")
		restarted := 0
		pods, err := host.clientset.CoreV1().Pods(ns.name).List(ctx, metav1.ListOptions{})
		must(b, err)
		for _, pod := range pods.Items {
			restarted += int(restarts(pod))
		}
		b.ReportMetric(float64(restarted), "restarts")
		b.ReportMetric(heap, "MiB-heap-before")
		b.ReportMetric(steadyHeapMiB(b), "MiB-heap")
		b.ReportMetric(crossplaneFigure(b, "18080/metrics", `\nprocess_resident_memory_bytes (\S+)`)/(1<<20), "MiB-resident")
	}
	b.ReportMetric(0, "ns/op")
}
