package agent

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// Resources are millicores and bytes of memory. Zero means that the amount is unknown.
type Resources struct{ MilliCPU, Memory int64 }

// nodeMemory is kept from the guest's pods for the kubelet and the container runtime,
// which share the pod's limit with them.
const nodeMemory = 256 << 20

// reservation returns the kubelet flag that lowers the Node's allocatable resources to the
// container's limits, or "" if none is needed. Without it, a kubelet offers the capacity of the
// host's node. What the tenant's arguments reserve counts towards it, and is never lowered.
func reservation(root string, limits Resources, args []string) (string, error) {
	if limits == (Resources{}) {
		return "", nil
	}
	capacity, err := readCapacity(root)
	if err != nil {
		return "", fmt.Errorf("cannot read the capacity of the host's node: %w", err)
	}
	system, kube := reservedBy(args, "system"), reservedBy(args, "kube")
	raised := false
	reserve := func(name string, capacity, allocatable int64, scale resource.Scale) {
		amount := func(reserved map[string]string) int64 {
			quantity, _ := resource.ParseQuantity(reserved[name]) // the kubelet reports a malformed quantity
			return quantity.ScaledValue(scale)
		}
		if needed := capacity - allocatable - amount(kube); allocatable > 0 && needed > amount(system) {
			system[name], raised = resource.NewScaledQuantity(needed, scale).String(), true
		}
	}
	reserve("cpu", capacity.MilliCPU, limits.MilliCPU, resource.Milli)
	reserve("memory", capacity.Memory, limits.Memory-min(nodeMemory, limits.Memory/4), 0)
	if !raised {
		return "", nil
	}
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(system)) {
		pairs = append(pairs, name+"="+system[name])
	}
	return "--system-reserved=" + strings.Join(pairs, ","), nil
}

var reservedFlag = regexp.MustCompile(`\b(system|kube)-reserved[= ](\S+)`)

// reservedBy reads --system-reserved or --kube-reserved, in whichever flag it is wrapped.
func reservedBy(args []string, kind string) map[string]string {
	reserved := map[string]string{}
	for _, match := range reservedFlag.FindAllStringSubmatch(strings.Join(args, " "), -1) {
		for pair := range strings.SplitSeq(match[2], ",") {
			if name, amount, found := strings.Cut(pair, "="); found && match[1] == kind {
				reserved[name] = amount
			}
		}
	}
	return reserved
}

var memTotal = regexp.MustCompile(`(?m)^MemTotal:\s*(\d+) kB`)

// readCapacity counts as the kubelet does: all CPUs that are online, and all memory.
func readCapacity(root string) (capacity Resources, err error) {
	online, cpuErr := os.ReadFile(filepath.Join(root, "sys/devices/system/cpu/online"))
	meminfo, memoryErr := os.ReadFile(filepath.Join(root, "proc/meminfo"))
	if err := errors.Join(cpuErr, memoryErr); err != nil {
		return capacity, err
	}
	for span := range strings.SplitSeq(strings.TrimSpace(string(online)), ",") {
		from, to, isRange := strings.Cut(span, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.ParseInt(from, 10, 32)
		last, lastErr := strconv.ParseInt(to, 10, 32)
		if err := errors.Join(firstErr, lastErr); err != nil {
			return capacity, err
		}
		capacity.MilliCPU += 1000 * (last - first + 1)
	}
	match := memTotal.FindSubmatch(meminfo)
	if match == nil {
		return capacity, errors.New("/proc/meminfo has no MemTotal")
	}
	kibibytes, err := strconv.ParseInt(string(match[1]), 10, 64)
	capacity.Memory = kibibytes << 10
	return capacity, err
}
