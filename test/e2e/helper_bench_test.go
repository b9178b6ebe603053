package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// helperProcess returns the folder in /proc of one of a pod's helpers.
func helperProcess(b *testing.B, pod corev1.Pod, command string) string {
	b.Helper()
	processes, err := filepath.Glob("/proc/[0-9]*")
	must(b, err)
	for _, process := range processes {
		// A process may have ended since the listing.
		args, _ := os.ReadFile(process + "/cmdline")
		mounts, _ := os.ReadFile(process + "/mountinfo")
		if strings.Contains(string(args), "\x00"+command+"\x00") && strings.Contains(string(mounts), string(pod.UID)) {
			return process
		}
	}
	b.Fatalf("%s has no helper %s", pod.Name, command)
	return ""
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

// BenchmarkHelper measures the helpers of a settled cluster that has applied a
// large CRD, and a probe beside the command that earlier releases ran as one.
func BenchmarkHelper(b *testing.B) {
	needPrivateHost(b, "shows its processes")
	ns := newK0sNamespace(b)
	ns.createSecret("large", map[string]string{"crd.yaml": "---\n" + widgetDefinition(600<<10)})
	c := ns.apply("demo", `{manifestsFrom: [{secretName: large}]}`)
	c.waitUp()
	server := c.pods("control-plane")[0]
	processes := map[string]string{
		"run":          helperProcess(b, server, "run"),
		"watch-server": helperProcess(b, server, "watch-server"),
		"watch-etcd":   helperProcess(b, c.pods("etcd")[0], "watch-etcd"),
	}

	for b.Loop() {
		const rest = time.Minute
		before := map[string]time.Duration{}
		for name, process := range processes {
			before[name] = cpuTime(b, process)
		}
		time.Sleep(rest)
		for name, process := range processes {
			b.ReportMetric(float64(cpuTime(b, process)-before[name])/float64(rest)*1000, name+"-millicores")
			b.ReportMetric(residentMiB(b, process, "VmRSS"), name+"-MiB")
			b.ReportMetric(residentMiB(b, process, "RssAnon"), name+"-private-MiB")
		}
		b.ReportMetric(probeCost(b, server, processes["watch-server"]).Seconds()*1000, "probe-CPU-ms")
		b.ReportMetric(execProbeCost(b, c).Seconds()*1000, "exec-probe-CPU-ms")
	}
	b.ReportMetric(0, "ns/op")
}

func probeCost(b *testing.B, pod corev1.Pod, process string) time.Duration {
	const probes = 200
	main := podspec.MainContainer(&pod.Spec)
	get := main.ReadinessProbe.HTTPGet
	port := get.Port.IntValue()
	for _, named := range main.Ports {
		if named.Name == get.Port.StrVal && port == 0 {
			port = int(named.ContainerPort)
		}
	}
	kubelet := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	before := cpuTime(b, process)
	for range probes {
		response, err := kubelet.Get("http://" + net.JoinHostPort(pod.Status.PodIP, fmt.Sprint(port)) + get.Path)
		must(b, err)
		body, err := io.ReadAll(response.Body)
		if response.Body.Close(); err != nil || response.StatusCode != http.StatusOK {
			b.Fatalf("the probe failed: %s %v", body, err)
		}
	}
	return (cpuTime(b, process) - before) / probes
}

// execProbeCost leaves out what the container runtime spends on starting the command.
func execProbeCost(b *testing.B, c *cluster) time.Duration {
	const probes = 20
	out, err := c.inServer(fmt.Sprintf(`set -e; for i in $(seq %d); do k0s kubectl --cache-dir=/tmp/probe get --raw=/readyz >/dev/null; done; times`, probes))
	must(b, err)
	var total time.Duration
	for _, field := range strings.Fields(out) {
		spent, err := time.ParseDuration(field)
		must(b, err)
		total += spent
	}
	return total / probes
}
