package e2e

import (
	"cmp"
	"errors"
	"flag"
	"maps"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

var rounds = flag.Int("rounds", 5, "how many times BenchmarkBoot starts each cluster, and how many minutes BenchmarkIdle measures")

// closely polls often enough to measure a tenth of a second, and seldom enough to leave the processors to the cluster.
const closely = 50 * time.Millisecond

// timings has the seconds that each round took to reach each point.
type timings map[string][]float64

func (t timings) add(point string, since time.Time) {
	t[point] = append(t[point], time.Since(since).Seconds())
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func (t timings) median(point string) float64 { return median(t[point]) }

// BenchmarkBoot times `kubectl apply`, and waking, to the first object created with the published
// kubeconfig. Each figure is the median of five, and those that start with s-to show where the time goes.
// After each turn, a bare API server starts on the same kind of datastore, and then a bare pod with a new
// volume. No control plane in a pod can be quicker than those two together, which x-least gives.
// The figures that start with s-cpu are the processor time that has been used until the cluster is Ready.
func BenchmarkBoot(b *testing.B) {
	needPrivateHost(b, "has the images at hand")
	for _, d := range []distribution{upstream, k0s} {
		for _, shape := range []struct{ name, spec, bare string }{
			{"SQLite", onSQLite, ""}, {"Etcd", `{}`, "etcd"}, {"ThreeOfEach", `{controlPlane: {replicas: 3}}`, "etcd"},
		} {
			b.Run(d.name+"/"+shape.name, func(b *testing.B) {
				if d == k0s {
					needK0s(b)
				}
				taken := timings{}
				for b.Loop() {
					for range *rounds {
						timeBoot(b, newNamespaceFor(b, d), shape.spec, taken)
						bare, took := startBareServer(b, shape.bare)
						bare.stop()
						taken["bare"] = append(taken["bare"], took.Seconds())
						taken["bare-pod"] = append(taken["bare-pod"], newNamespace(b).timeBarePod().Seconds())
					}
				}
				b.ReportMetric(0, "ns/op")
				for _, point := range slices.Sorted(maps.Keys(taken)) {
					b.ReportMetric(taken.median(point), "s-"+point)
				}
				b.ReportMetric(taken.median("create")/taken.median("bare"), "x-bare")
				b.ReportMetric(1+taken.median("bare-pod")/taken.median("bare"), "x-least")
			})
		}
	}
}

func timeBoot(b *testing.B, ns *namespace, spec string, taken timings) {
	began, machine := time.Now(), machineCPUTime(b)
	stop := ns.timeFirstReplica(began, taken)
	c := ns.apply("demo", spec)
	ready := ns.timeReady(began)
	c.awaitFirstWrite()
	works := time.Since(began)
	stop()
	saysReady := <-ready
	machine = machineCPUTime(b) - machine
	helpers, programs := c.cpuTimes(b)
	for point, took := range map[string]time.Duration{
		"create": works, "to-Ready": saysReady, "Ready-after-write": saysReady - works,
		"cpu-machine": machine, "cpu-helpers": helpers, "cpu-programs": programs,
	} {
		taken[point] = append(taken[point], took.Seconds())
	}
	c.awaitControllers()
	taken.add("to-controllers", began)
	c.expectOneCleanStart()
	c.timePrograms(began, taken)

	c.edit(`hibernate: true`)
	c.waitStopped()
	time.Sleep(3 * time.Second) // The reconciles that the stop has caused would otherwise be timed too.
	began = time.Now()
	c.edit(`hibernate: false`)
	c.awaitFirstWrite()
	taken.add("wake", began)
	c.awaitControllers()
	taken.add("wake-controllers", began)

	c.delete(metav1.DeletePropagationBackground)
	ns.waitEmpty()
}

// timeReady gives the time at which the namespace's cluster first says Ready.
func (ns *namespace) timeReady(began time.Time) <-chan time.Duration {
	changes, ready := ns.watchClusters(), make(chan time.Duration, 1)
	go func() {
		defer changes.Stop()
		defer close(ready)
		for event := range changes.ResultChan() {
			if u, ok := event.Object.(*unstructured.Unstructured); ok && isTrue(u, "Ready") == nil {
				ready <- time.Since(began)
				return
			}
		}
	}()
	return ready
}

// timePrograms notes when the first replica's server started, and the first member of etcd.
func (c *cluster) timePrograms(began time.Time, taken timings) {
	for component, point := range map[string]string{"control-plane": "to-server-logs", "etcd": "to-etcd-logs"} {
		if pods := c.pods(component); len(pods) > 0 {
			at, err := firstLogged(pods[0])
			must(c.t, err)
			taken[point] = append(taken[point], at.Sub(began).Seconds())
		}
	}
}

// firstLogged returns when a pod's main container logged its first line, apart from the runner's own.
func firstLogged(pod corev1.Pod) (time.Time, error) {
	log, err := podLog(pod, corev1.PodLogOptions{Container: "main", Timestamps: true, LimitBytes: new(int64(4096))})
	for line := range strings.Lines(log) {
		if stamp, text, _ := strings.Cut(line, " "); err == nil && !strings.Contains(text, "INFO Waiting for ") {
			return time.Parse(time.RFC3339Nano, stamp)
		}
	}
	return time.Time{}, cmp.Or(err, errors.New("the container has logged nothing"))
}

// timeBarePod returns how long the host takes to run a program in a pod with a new volume.
func (ns *namespace) timeBarePod() time.Duration {
	eventually(ns.t, "the namespace takes pods", func() error { return host.refresh(&corev1.ServiceAccount{ObjectMeta: named(ns.name, "default")}) })
	pod := &corev1.Pod{ObjectMeta: named(ns.name, "bare"), Spec: corev1.PodSpec{
		RestartPolicy:   corev1.RestartPolicyNever,
		SecurityContext: podspec.RestrictedPod(),
		Containers: []corev1.Container{{
			Name: "main", Image: distro.KineImage, Command: []string{distro.KineProgram, "--version"},
			SecurityContext: podspec.RestrictedContainer(), VolumeMounts: []corev1.VolumeMount{podspec.Mount("data", "/data")},
		}},
		Volumes: []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "snapshots"}}}},
	}}
	began := time.Now()
	ns.createSnapshotClaim()
	must(ns.t, host.Create(ctx, pod))
	var at time.Time
	eventually(ns.t, "the program runs", func() (err error) {
		at, err = firstLogged(*pod)
		return err
	})
	return at.Sub(began)
}

// timeFirstReplica notes when the host first shows each step of a control-plane pod's start.
func (ns *namespace) timeFirstReplica(began time.Time, taken timings) (stop func()) {
	watch, err := host.clientset.CoreV1().Pods(ns.name).Watch(ctx, metav1.ListOptions{LabelSelector: "app.kubernetes.io/component=control-plane"})
	must(ns.t, err)
	done := make(chan struct{})
	go func() {
		defer close(done)
		seen := map[string]bool{}
		for event := range watch.ResultChan() {
			pod, ok := event.Object.(*corev1.Pod)
			if !ok {
				continue
			}
			for point, reached := range map[string]bool{
				"to-1-pod":        true,
				"to-2-scheduled":  pod.Spec.NodeName != "",
				"to-3-running":    pod.Status.Phase == corev1.PodRunning,
				"to-4-in-service": podReady(*pod),
			} {
				if reached && !seen[point] {
					seen[point] = true
					taken.add(point, began)
				}
			}
		}
	}()
	return func() {
		watch.Stop()
		<-done
	}
}

func closelyAwait(t testing.TB, check func() error) {
	t.Helper()
	for began := time.Now(); ; time.Sleep(closely) {
		if err := check(); err == nil {
			return
		} else if time.Since(began) > *patience {
			t.Fatal(err)
		}
	}
}

func (c *cluster) awaitFirstWrite() {
	secret := &corev1.Secret{ObjectMeta: c.publicName("kubeconfig")}
	closelyAwait(c.t, func() error { return host.refresh(secret) })
	config, err := clientcmd.RESTConfigFromKubeConfig(secret.Data["value"])
	must(c.t, err)
	// Before the host has a rule for a Service, its packets are lost, and would be sent again a second later.
	config.Dial, config.QPS = (&net.Dialer{Timeout: 2 * closely}).DialContext, -1
	guest, err := kubernetes.NewForConfig(config)
	must(c.t, err)
	closelyAwait(c.t, func() error {
		_, err := guest.CoreV1().ConfigMaps("default").Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{GenerateName: "first-"}}, metav1.CreateOptions{})
		return err
	})
}
