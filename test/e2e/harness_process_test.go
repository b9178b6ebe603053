package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// processes is processesOf for all of a cluster's pods.
func (c *cluster) processes(b *testing.B) map[string]string {
	all := map[string]string{}
	for _, pod := range c.pods("") {
		maps.Copy(all, processesOf(b, pod))
	}
	return all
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

func residentMiB(b *testing.B, process, field string) (mib float64) {
	b.Helper()
	status, err := os.ReadFile(process + "/status")
	must(b, err)
	_, rest, _ := strings.Cut(string(status), field+":")
	_, err = fmt.Sscan(rest, &mib)
	must(b, err)
	return mib / 1024
}

// cpuTime adds up a process's threads.
func cpuTime(b *testing.B, process string) (total time.Duration) {
	b.Helper()
	threads, err := filepath.Glob(process + "/task/*/schedstat")
	must(b, err)
	for _, thread := range threads {
		var spent time.Duration
		text, err := os.ReadFile(thread)
		must(b, err)
		_, err = fmt.Sscan(string(text), &spent)
		must(b, err)
		total += spent
	}
	return total
}

// cpuTimes returns the processor time of the helpers and runners in a cluster's pods, and that of all their other programs.
func (c *cluster) cpuTimes(b *testing.B) (helpers, programs time.Duration) {
	for process, program := range c.processes(b) {
		if program != "helper" && program != "runner" {
			programs += cpuTime(b, process)
			continue
		}
		// A runner's children that have ended were helpers. Fields 16 and 17 have their time.
		helpers += cpuTime(b, process) + clockTicks(b, process+"/stat", 16, 17)
	}
	return helpers, programs
}

// machineCPUTime returns how long all processors have been busy.
func machineCPUTime(b *testing.B) time.Duration { return clockTicks(b, "/proc/stat", 2, 3, 4, 7, 8) }

// clockTicks adds up some fields of a file in /proc. They are numbered from 1.
func clockTicks(b *testing.B, file string, numbers ...int) (total time.Duration) {
	b.Helper()
	text, err := os.ReadFile(file)
	must(b, err)
	fields := strings.Fields(string(text))
	for _, number := range numbers {
		ticks, err := strconv.Atoi(fields[number-1])
		must(b, err)
		total += time.Duration(ticks) * 10 * time.Millisecond
	}
	return total
}
