package e2e

import (
	"maps"
	"os"
	"slices"
	"testing"
	"time"
)

// BenchmarkIdle measures clusters without nodes, for a minute after they have rested for two. They rest side by side,
// and beside a bare API server on SQLite.
// Private memory is what each additional cluster costs, because all clusters on a host node share the programs' files.
func BenchmarkIdle(b *testing.B) {
	needPrivateHost(b, "shows its processes")
	clusters := map[string]*cluster{"kubernetes/SQLite": newNamespaceFor(b, upstream).apply("demo", onSQLite), "kubernetes/Etcd": newNamespaceFor(b, upstream).apply("demo", `{}`)}
	if os.Getenv("K0S_BINARY") != "" {
		clusters["k0s/SQLite"] = newNamespaceFor(b, k0s).apply("demo", onSQLite)
	}
	for _, c := range clusters {
		c.waitUp()
	}
	bare, _ := startBareServer(b, "")
	time.Sleep(2 * time.Minute)
	processes, before := map[string]map[string]string{"bare/SQLite": bare.processes}, map[string]time.Duration{}
	for name, c := range clusters {
		processes[name] = c.processes(b)
	}
	for _, programs := range processes {
		for process := range programs {
			before[process] = cpuTime(b, process)
		}
	}
	time.Sleep(time.Minute)
	for _, name := range slices.Sorted(maps.Keys(processes)) {
		b.Run(name, func(b *testing.B) {
			totals := map[string]float64{"ns/op": 0}
			for process, program := range processes[name] {
				for _, name := range []string{program, "all"} {
					totals[name+"-millicores"] += float64(cpuTime(b, process)-before[process]) / float64(time.Minute) * 1000
					totals[name+"-private-MiB"] += residentMiB(b, process, "RssAnon")
				}
			}
			for unit, total := range totals {
				b.ReportMetric(total, unit)
			}
		})
	}
}
