package e2e

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// A load is ConfigMaps of 2 kB in a guest, and clients that change them.
type load struct {
	t       testing.TB
	guest   *kubernetes.Clientset
	objects int
}

func newLoad(t testing.TB, config *rest.Config) *load {
	config = rest.CopyConfig(config)
	config.QPS, config.Timeout, config.ContentType = -1, 0, runtime.ContentTypeProtobuf
	guest, err := kubernetes.NewForConfig(config)
	must(t, err)
	return &load{t: t, guest: guest}
}

func loadObject(n int) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: named("default", fmt.Sprint("load-", n)), Data: map[string]string{"value": strings.Repeat(rand.Text(), 80)[:2000]}}
}

// growTo creates objects until there are as many.
func (l *load) growTo(objects int) {
	var creating errgroup.Group
	creating.SetLimit(16)
	for n := l.objects; n < objects; n++ {
		creating.Go(func() error {
			_, err := l.guest.CoreV1().ConfigMaps("default").Create(ctx, loadObject(n), metav1.CreateOptions{})
			return err
		})
	}
	must(l.t, creating.Wait())
	l.objects = objects
}

// writes is what some writers have achieved. latencies are in order of size.
type writes struct {
	latencies []time.Duration
	failures  []error
	period    time.Duration
}

func (w writes) perSecond() float64 { return float64(len(w.latencies)) / w.period.Seconds() }

func (w writes) milliseconds(quantile float64) float64 {
	return float64(w.latencies[int(quantile*float64(len(w.latencies)))]) / float64(time.Millisecond)
}

// write runs some writers for a period. Each updates objects of its own, at most once in each interval.
func (l *load) write(writers int, interval, period time.Duration) writes {
	writing, stop := context.WithTimeout(ctx, period)
	defer stop()
	var mu sync.Mutex
	var all sync.WaitGroup
	done := writes{period: period}
	for writer := range writers {
		all.Go(func() {
			next := time.Now().Add(interval * time.Duration(writer) / time.Duration(writers))
			for n := writer; writing.Err() == nil; n, next = (n+writers)%l.objects, next.Add(interval) {
				time.Sleep(time.Until(next))
				object, began := loadObject(n), time.Now()
				_, err := l.guest.CoreV1().ConfigMaps("default").Update(ctx, object, metav1.UpdateOptions{})
				mu.Lock()
				if err != nil {
					done.failures = append(done.failures, err)
				} else {
					done.latencies = append(done.latencies, time.Since(began))
				}
				mu.Unlock()
			}
		})
	}
	all.Wait()
	slices.Sort(done.latencies)
	return done
}
