package e2e

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"
)

// BenchmarkIdle measures clusters without nodes. They rest side by side for a minute, and beside a bare API
// server on SQLite. Each figure is the median of the five minutes that follow.
// Private memory is what each additional cluster costs, because all clusters on a host node share the programs' files.
func BenchmarkIdle(b *testing.B) {
	needPrivateHost(b, "shows its processes")
	const unwatched = "kubernetes/EtcdWithHelpersPaused"
	clusters := map[string]*cluster{
		"kubernetes/SQLite": newNamespaceFor(b, upstream).apply("demo", onSQLite),
		"kubernetes/Etcd":   newNamespaceFor(b, upstream).apply("demo", `{}`),
		unwatched:           newNamespaceFor(b, upstream).apply("demo", `{}`),
	}
	if os.Getenv("K0S_BINARY") != "" {
		clusters["k0s/SQLite"] = newNamespaceFor(b, k0s).apply("demo", onSQLite)
	}
	for _, c := range clusters {
		c.waitUp()
	}
	bare, _ := startBareServer(b, "")
	time.Sleep(time.Minute)
	processes := map[string]map[string]string{"bare/SQLite": bare.processes}
	for name, c := range clusters {
		processes[name] = c.processes(b)
	}
	defer pauseHelpers(b, processes[unwatched])()

	figures := map[string]map[string][]float64{}
	for name := range processes {
		figures[name] = map[string][]float64{}
	}
	for range *rounds {
		for name, minute := range measureAMinute(b, processes) {
			for unit, figure := range minute {
				figures[name][unit] = append(figures[name][unit], figure)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		b.Run(name, func(b *testing.B) {
			b.ReportMetric(0, "ns/op")
			for unit, minutes := range figures[name] {
				b.ReportMetric(median(minutes), unit)
			}
		})
	}
}

// measureAMinute returns each cluster's figures, by their unit.
func measureAMinute(b *testing.B, processes map[string]map[string]string) map[string]map[string]float64 {
	before := map[string]time.Duration{}
	for _, programs := range processes {
		for process := range programs {
			before[process] = cpuTime(b, process)
		}
	}
	time.Sleep(time.Minute)
	figures := map[string]map[string]float64{}
	for name, programs := range processes {
		figures[name] = map[string]float64{}
		for process, program := range programs {
			for _, part := range []string{program, "all"} {
				figures[name][part+"-millicores"] += float64(cpuTime(b, process)-before[process]) / float64(time.Minute) * 1000
				figures[name][part+"-private-MiB"] += residentMiB(b, process, "RssAnon")
			}
		}
	}
	return figures
}

// pauseHelpers leaves a cluster with the work that Kubernetes and etcd do of their own accord.
func pauseHelpers(b *testing.B, programs map[string]string) (resume func()) {
	signal := func(signal syscall.Signal) {
		for process, program := range programs {
			if program == "helper" {
				id, err := strconv.Atoi(filepath.Base(process))
				must(b, err)
				must(b, syscall.Kill(id, signal))
			}
		}
	}
	signal(syscall.SIGSTOP)
	return func() { signal(syscall.SIGCONT) }
}
