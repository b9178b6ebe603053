package endpoint

import (
	"cmp"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// ipFamilyPolicy returns the API Service's policy, or "" to leave it to the host. A guest with IPv6 gets
// both families where the host has them. No family is named, because a host refuses one that it lacks, and
// any change to a Service's first. An existing Service of one family is left alone, since some clouds
// replace the load balancer to add another.
func ipFamilyPolicy(c *cluster.Cluster, service *corev1.Service) corev1.IPFamilyPolicy {
	staysSingle := service.Name != "" && ptr.Deref(service.Spec.IPFamilyPolicy, corev1.IPFamilyPolicySingleStack) == corev1.IPFamilyPolicySingleStack
	if c.Endpoint.IPFamilyPolicy == "" && (wantsIPv6(c) || c.Network.DualStack()) && !staysSingle {
		return corev1.IPFamilyPolicyPreferDualStack
	}
	return c.Endpoint.IPFamilyPolicy
}

// wantsIPv6 reports whether IPv6 is the guest's primary family. The guest's Service `kubernetes` can lead
// only to an address of that family.
func wantsIPv6(c *cluster.Cluster) bool { return c.Network.ServiceCIDR.Addr().Is6() }

// firstOfFamily returns the first host that is a name or an address of the wanted family, or else the first.
func firstOfFamily(hosts []string, ipv6 bool) string {
	at := slices.IndexFunc(hosts, func(host string) bool {
		ip, err := netip.ParseAddr(host)
		return err != nil || ip.Is6() == ipv6
	})
	if at < 0 {
		return cmp.Or(hosts...)
	}
	return hosts[at]
}
