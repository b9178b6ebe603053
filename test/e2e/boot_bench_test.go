package e2e

import (
	"context"
	"crypto/tls"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
)

const (
	rounds = 5

	// closely polls often enough to measure a tenth of a second, and seldom enough to leave the processors to the cluster.
	closely = 50 * time.Millisecond
)

// timings has the seconds that each round took to reach each point.
type timings map[string][]float64

func (t timings) add(point string, since time.Time) {
	t[point] = append(t[point], time.Since(since).Seconds())
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func (t timings) median(point string) float64 { return median(t[point]) }

// BenchmarkBoot times `kubectl apply`, and waking, to the first object created with the published
// kubeconfig. Each figure is the median of five, and those that start with s-to show where the time goes.
func BenchmarkBoot(b *testing.B) {
	needPrivateHost(b, "has the images at hand")
	for _, d := range []distribution{upstream, k0s} {
		for _, datastore := range []struct{ name, spec string }{{"SQLite", onSQLite}, {"ThreeMemberEtcd", onThreeEtcd}} {
			b.Run(d.name+"/"+datastore.name, func(b *testing.B) {
				if d == k0s {
					needK0s(b)
				}
				taken := timings{}
				for b.Loop() {
					for range rounds {
						timeBoot(newNamespaceFor(b, d), datastore.spec, taken)
						if d == upstream && datastore.spec == onSQLite {
							timeBareAPIServer(b, taken)
						}
					}
				}
				b.ReportMetric(0, "ns/op")
				for _, point := range slices.Sorted(maps.Keys(taken)) {
					b.ReportMetric(taken.median(point), "s-"+point)
				}
				if taken["bare"] != nil {
					b.ReportMetric(taken.median("create")/taken.median("bare"), "x-bare")
				}
			})
		}
	}
}

func timeBoot(ns *namespace, spec string, taken timings) {
	began := time.Now()
	stop := ns.timeFirstReplica(began, taken)
	c := ns.apply("demo", spec)
	c.awaitFirstWrite()
	works := time.Since(began)
	stop()
	taken["create"] = append(taken["create"], works.Seconds())
	c.waitUp()
	taken.add("to-Ready", began)
	c.expectOneCleanStart()

	c.edit(`hibernate: true`)
	c.waitStopped()
	c.waitQuiet()
	began = time.Now()
	c.edit(`hibernate: false`)
	c.awaitFirstWrite()
	taken.add("wake", began)

	c.delete(metav1.DeletePropagationBackground)
	ns.waitEmpty()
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
				"to-3-prepared":   len(pod.Status.InitContainerStatuses) > 0 && pod.Status.InitContainerStatuses[0].Ready,
				"to-4-running":    pod.Status.Phase == corev1.PodRunning,
				"to-5-in-service": podReady(*pod),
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

// timeBareAPIServer times kine and an API server as plain processes, until that is ready.
func timeBareAPIServer(b *testing.B, taken timings) {
	dir := b.TempDir()
	held, err := keys.Generate(keys.SystemEntropy(), time.Now(), false)
	must(b, err)
	for name, content := range held {
		must(b, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	running, stop := context.WithCancel(ctx)
	start := func(command ...string) (wait func() error) {
		cmd := exec.CommandContext(running, command[0], command[1:]...)
		cmd.Dir = dir
		must(b, cmd.Start())
		return cmd.Wait
	}
	const socket, port = "/run/bare-kine.sock", "16443"
	_ = os.Remove(socket) // the last round's

	began := time.Now()
	waitKine := start("kine", "--listen-address=unix://"+socket, "--metrics-bind-address=0")
	closelyAwait(b, func() error {
		_, err := os.Stat(socket)
		return err
	})
	waitServer := start("kube-apiserver", "--etcd-servers=unix://"+socket, "--bind-address=127.0.0.1", "--secure-port="+port,
		"--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", "--authorization-mode=Node,RBAC",
		"--tls-cert-file=ca.crt", "--tls-private-key-file=ca.key", "--service-cluster-ip-range=10.53.0.0/16",
		"--service-account-issuer=https://kubernetes.default.svc", "--service-account-key-file=sa.pub", "--service-account-signing-key-file=sa.key")
	defer func() {
		stop()
		_, _ = waitKine(), waitServer() // they were killed
	}()
	anyone := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
	closelyAwait(b, func() error {
		answer, err := anyone.Get("https://127.0.0.1:" + port + "/readyz")
		if err != nil {
			return err
		}
		if answer.Body.Close(); answer.StatusCode != http.StatusOK {
			return fmt.Errorf("the bare API server answers %s", answer.Status)
		}
		return nil
	})
	taken.add("bare", began)
}
