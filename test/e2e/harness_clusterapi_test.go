package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

const (
	// capiVersion is the API version of Cluster API's own kinds.
	capiVersion = "cluster.x-k8s.io/v1beta2"

	capiClusterLabel = "cluster.x-k8s.io/cluster-name"
)

// needClusterAPI gives the host Cluster API, the kinds of the stand-in provider, and what the function needs to use them.
func needClusterAPI(t *testing.T) {
	t.Helper()
	needMachines(t)
	must(t, installClusterAPI())
}

var installClusterAPI = sync.OnceValue(func() error {
	if _, err := run("", os.Getenv("E2E_TESTHOST"), "cluster-api", os.Getenv("CLUSTER_API_DIR")); err != nil {
		return fmt.Errorf("cannot start Cluster API, whose logs are %s: %w", hostLog("cluster-api*"), err)
	}
	if _, err := kubectl("apply", "--filename=testdata/provider.yaml", "--filename="+repository+"/deploy/cluster-api.yaml"); err != nil {
		return err
	}
	return poll(func() error {
		_, err := kubectl("wait", "--for=condition=Established", "customresourcedefinitions", "--selector=cluster.x-k8s.io/v1beta2")
		return err
	})
})

// hostLog returns the path of the log of one of the private host's programs.
func hostLog(name string) string {
	return filepath.Join(os.Getenv("HOST_DIR"), "logs", name+".log")
}

// describeClusterAPI returns the conditions of Cluster API's objects in the namespace, and what its managers last said of them.
func (ns *namespace) describeClusterAPI() string {
	var b strings.Builder
	for _, kind := range [][2]string{
		{capiVersion, "Cluster"}, {capiVersion, "MachineDeployment"}, {capiVersion, "Machine"},
		{infrastructureVersion, "TestCluster"}, {infrastructureVersion, "TestMachine"},
	} {
		objects, err := ns.list(kind[0], kind[1])
		if err != nil {
			fmt.Fprintln(&b, "cannot read:", err)
		}
		for _, o := range objects[:min(len(objects), 5)] {
			fmt.Fprintf(&b, "\n== %s %s (deleted: %t)\n%s", o.GetKind(), o.GetName(), o.GetDeletionTimestamp() != nil, describeConditions(&o))
		}
	}
	for _, manager := range []string{"cluster-api", "cluster-api-kubeadm"} {
		// A refused watch is logged without a namespace.
		describeHostLog(&b, manager, 40, ns.name, "forbidden")
	}
	return b.String()
}

// describeHostLog writes the last lines of a log that have any of the words, or simply the last lines if no word is given.
func describeHostLog(b *strings.Builder, name string, limit int, words ...string) {
	log, err := os.ReadFile(hostLog(name))
	if err != nil {
		fmt.Fprintln(b, "cannot read:", err)
		return
	}
	var lines []string
	for line := range strings.Lines(string(log)) {
		if len(words) == 0 || slices.ContainsFunc(words, func(word string) bool { return strings.Contains(line, word) }) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	fmt.Fprintf(b, "\n== From %s\n", hostLog(name))
	for _, line := range lines[max(0, len(lines)-limit):] {
		fmt.Fprintf(b, "%.500s\n", line)
	}
}
