package k3s

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// egressMode is our default for egress-selector-mode. The servers run no agent, so they can reach the
// guest's webhooks and metrics only in this mode.
const egressMode = "cluster"

var fixedSettings = []cluster.FixedSetting{
	{Key: "cluster-dns", Effective: dnsInForce},
	// The cloud controller is off in new clusters, because it leaves the old address
	// on the Node of a replaced pod.
	{Key: "disable-cloud-controller", Initial: true, Effective: boolInForce},
	{Key: "disable-helm-controller", Effective: boolInForce},
	{Key: "disable-network-policy", Effective: boolInForce},
	{Key: "egress-selector-mode", Effective: valueInForce(egressMode)},
	{Key: "embedded-registry", Effective: boolInForce},
	{Key: "flannel-backend", Effective: valueInForce("vxlan")},
	{Key: "flannel-external-ip", Effective: boolInForce},
	{Key: "flannel-ipv6-masq", Effective: boolInForce},
	{Key: "secrets-encryption", Effective: boolInForce},
}

// flagValues returns the values that k3s passes as flags for a key of its config: a single
// value, or each entry of a list.
func flagValues(value any) []string {
	texts, isTexts := value.([]string)
	if !isTexts && value != nil {
		for _, item := range tree.AsList(value) {
			texts = append(texts, fmt.Sprint(item))
		}
	}
	return texts
}

// splitValues returns the values of a flag that k3s also splits at commas.
func splitValues(value any) []string {
	var parts []string
	for _, text := range flagValues(value) {
		for part := range strings.SplitSeq(text, ",") {
			parts = append(parts, strings.TrimSpace(part))
		}
	}
	return parts
}

// valueInForce returns a function that gives the effective value of a flag that takes one value. If the
// flag is repeated, the last value wins.
func valueInForce(fallback string) func(*cluster.Cluster, any) string {
	return func(_ *cluster.Cluster, value any) string {
		values := append([]string{fallback}, flagValues(value)...)
		return values[len(values)-1]
	}
}

func boolInForce(c *cluster.Cluster, value any) string {
	text := valueInForce("false")(c, value)
	if on, err := strconv.ParseBool(text); err == nil {
		return strconv.FormatBool(on)
	}
	return text
}

// isOn reports whether the config sets a boolean flag to true.
func isOn(c *cluster.Cluster, key string) bool {
	return boolInForce(c, c.ControlPlane.Config[key]) == "true"
}

// dnsInForce returns the effective cluster-dns, whose default is the tenth address of each Service range.
func dnsInForce(c *cluster.Cluster, value any) string {
	addresses := splitValues(value)
	if value == nil {
		for _, services := range c.Network.ServiceCIDRs() {
			addresses = append(addresses, distro.DNSAddress(services).String())
		}
	}
	for i, text := range addresses {
		if address, err := netip.ParseAddr(text); err == nil {
			addresses[i] = address.String()
		}
	}
	return strings.Join(addresses, ",")
}
