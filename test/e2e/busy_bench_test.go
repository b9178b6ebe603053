package e2e

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
)

// BenchmarkBusy runs 50 writers as fast as they can go, and 500 watchers of one object each, against a
// guest and then against a bare API server. It fails if a write to the guest does.
func BenchmarkBusy(b *testing.B) {
	needPrivateHost(b, "shows its processes")
	for _, kind := range []string{"sqlite", "etcd", "postgres"} {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				ns := newNamespace(b)
				c := ns.apply("demo", "datastore: {"+ns.prepareDatastore(kind, 1)+"}")
				c.waitUp()
				if failures := measureBusy(b, "guest", c.kubeconfig(), c.processes(b)); len(failures) > 0 {
					b.Errorf("%d writes failed, the first with: %v", len(failures), failures[0])
				}
				c.edit(`hibernate: true`)
				c.waitStopped()

				source := map[string]string{"etcd": "etcd"}[kind]
				if kind == "postgres" {
					source = newNamespace(b).createDatabase()
				}
				bare, _ := startBareServer(b, source)
				measureBusy(b, "bare", bare.config, bare.processes)
				bare.stop()
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

func measureBusy(b *testing.B, name string, config *rest.Config, processes map[string]string) (failures []error) {
	l := newLoad(b, config)
	for _, objects := range []int{2000, 20_000} {
		l.growTo(objects)
		stop := l.watch(500)
		done := l.write(50, 0, 15*time.Second)
		if events := stop(); events == 0 {
			b.Errorf("the watchers of the %s server have seen nothing", name)
		}
		memory := 0.0
		for process := range processes {
			memory += residentMiB(b, process, "RssAnon")
		}
		for unit, figure := range map[string]float64{"writes/s": done.perSecond(), "p99-ms": done.milliseconds(0.99), "failed": float64(len(done.failures)), "MiB": memory} {
			b.ReportMetric(figure, fmt.Sprintf("%s-%d-%s", name, objects, unit))
		}
		failures = append(failures, done.failures...)
	}
	return failures
}

// watch opens a watch on each of the first objects. stop returns how many changes they have seen.
func (l *load) watch(watchers int) (stop func() int64) {
	watching, cancel := context.WithCancel(ctx)
	var events atomic.Int64
	var all sync.WaitGroup
	for n := range watchers {
		changes, err := l.guest.CoreV1().ConfigMaps("default").Watch(watching, metav1.ListOptions{FieldSelector: "metadata.name=" + loadObject(n).Name, ResourceVersion: "0"})
		must(l.t, err)
		all.Go(func() {
			for event := range changes.ResultChan() {
				if event.Type == "MODIFIED" {
					events.Add(1)
				}
			}
		})
	}
	return func() int64 { cancel(); all.Wait(); return events.Load() }
}
