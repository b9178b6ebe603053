package distro

import (
	"maps"
	"strconv"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
)

// InForce maps some of the flags that the function owns to the values that they have anyway. A tenant may
// repeat those values, as pasted configs often do.
type InForce map[string]string

// RangesInForce returns the flags for the guest's address ranges.
func RangesInForce(network cluster.Network) InForce {
	return InForce{"cluster-cidr": cluster.JoinCIDRs(network.PodCIDRs()), "service-cluster-ip-range": cluster.JoinCIDRs(network.ServiceCIDRs())}
}

// Has reports whether a value of a flag is the one in force.
func (f InForce) Has(name, value string) bool {
	inForce, known := f[name]
	if !known || value == inForce {
		return known
	}
	if inForce == "true" || inForce == "false" {
		on, err := strconv.ParseBool(value)
		return err == nil && strconv.FormatBool(on) == inForce
	}
	duration, err := time.ParseDuration(value)
	return err == nil && duration.String() == inForce
}

// StillOwned returns owned without the flags to which a command line gives only the value in force.
func (f InForce) StillOwned(owned map[string]string, args []string) map[string]string {
	onlyInForce := map[string]bool{}
	// Every argument counts, since the program may take for a flag what looks like another flag's value.
	for i, arg := range args {
		if flag, count := cmdline.NextFlag(args[i:]); strings.HasPrefix(arg, "-") {
			name := cmdline.ParseFlag(arg).Name
			soFar, seen := onlyInForce[name]
			// A switch takes no value from the next argument, so `--name false` turns it on.
			onlyInForce[name] = (soFar || !seen) && f.Has(name, flag.Value) && (count == 1 || f[name] != "false")
		}
	}
	owned = maps.Clone(owned)
	maps.DeleteFunc(owned, func(name, _ string) bool { return onlyInForce[name] })
	return owned
}
