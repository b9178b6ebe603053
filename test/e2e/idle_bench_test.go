package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// BenchmarkIdle measures a cluster on SQLite, without nodes, for a minute after it has rested for one.
// Private memory is what each additional cluster costs, because all clusters on a host node share the programs' files.
func BenchmarkIdle(b *testing.B) {
	needPrivateHost(b, "shows its processes")
	for _, d := range []distribution{upstream, k0s} {
		b.Run(d.name, func(b *testing.B) {
			if d == k0s {
				needK0s(b)
			}
			c := newNamespaceFor(b, d).apply("demo", onSQLite)
			c.waitUp()
			time.Sleep(time.Minute)
			processes := processesOf(b, c.pods("control-plane")[0])
			for b.Loop() {
				before := map[string]time.Duration{}
				for process := range processes {
					before[process] = cpuTime(b, process)
				}
				time.Sleep(time.Minute)
				totals := map[string]float64{}
				for process, program := range processes {
					for _, name := range []string{program, "all"} {
						totals[name+"-millicores"] += float64(cpuTime(b, process)-before[process]) / float64(time.Minute) * 1000
						totals[name+"-private-MiB"] += residentMiB(b, process, "RssAnon")
					}
				}
				for unit, total := range totals {
					b.ReportMetric(total, unit)
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// processesOf returns the program of each of a pod's processes, by its folder in /proc.
func processesOf(b *testing.B, pod corev1.Pod) map[string]string {
	folders, err := filepath.Glob("/proc/[0-9]*")
	must(b, err)
	programs := map[string]string{}
	for _, folder := range folders {
		// A process may have ended since the listing.
		name, _ := os.ReadFile(folder + "/comm")
		if mounts, _ := os.ReadFile(folder + "/mountinfo"); strings.Contains(string(mounts), " /etc/managed-cluster/orders ") && strings.Contains(string(mounts), string(pod.UID)) {
			programs[folder] = strings.TrimSpace(string(name))
		}
	}
	return programs
}
