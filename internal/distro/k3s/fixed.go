package k3s

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// egressMode is our default. With no agent on the servers, only this mode reaches
// webhooks and metrics.
const egressMode = "cluster"

var fixedSettings = []cluster.FixedSetting{
	{Key: "cluster-dns", InForce: dnsInForce},
	// The cloud controller leaves the old address on the Node of a replaced pod.
	{Key: "disable-cloud-controller", Initial: true, InForce: switchInForce},
	{Key: "disable-helm-controller", InForce: switchInForce},
	{Key: "disable-network-policy", InForce: switchInForce},
	{Key: "egress-selector-mode", InForce: wordInForce(egressMode)},
	{Key: "embedded-registry", InForce: switchInForce},
	{Key: "flannel-backend", InForce: wordInForce("vxlan")},
	{Key: "flannel-external-ip", InForce: switchInForce},
	{Key: "flannel-ipv6-masq", InForce: switchInForce},
	{Key: "secrets-encryption", InForce: switchInForce},
}

// flagValues returns what k3s passes for a key of its config: one flag for a
// value, or for each entry of a list.
func flagValues(value any) []string {
	if texts, ok := value.([]string); ok {
		return texts
	}
	items, isList := value.([]any)
	if !isList && value != nil {
		items = []any{value}
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = fmt.Sprint(item)
	}
	return texts
}

// splitValues is for a flag whose values k3s also splits at their commas.
func splitValues(value any) []string {
	var parts []string
	for _, text := range flagValues(value) {
		for part := range strings.SplitSeq(text, ",") {
			parts = append(parts, strings.TrimSpace(part))
		}
	}
	return parts
}

// wordInForce is for a flag that takes one value, of which the last counts.
func wordInForce(fallback string) func(*cluster.Cluster, any) string {
	return func(_ *cluster.Cluster, value any) string {
		values := append([]string{fallback}, flagValues(value)...)
		return values[len(values)-1]
	}
}

func switchInForce(c *cluster.Cluster, value any) string {
	text := wordInForce("false")(c, value)
	if on, err := strconv.ParseBool(text); err == nil {
		return strconv.FormatBool(on)
	}
	return text
}

// isOn reports whether the config turns a switch on.
func isOn(c *cluster.Cluster, key string) bool {
	return switchInForce(c, c.ControlPlane.Config[key]) == "true"
}

// dnsInForce defaults to the tenth address of each Service range.
func dnsInForce(c *cluster.Cluster, value any) string {
	addresses := splitValues(value)
	if value == nil {
		for _, services := range c.Network.ServiceCIDRs() {
			address := services.Addr()
			for range 10 {
				address = address.Next()
			}
			addresses = append(addresses, address.String())
		}
	}
	for i, text := range addresses {
		if address, err := netip.ParseAddr(text); err == nil {
			addresses[i] = address.String()
		}
	}
	return strings.Join(addresses, ",")
}
