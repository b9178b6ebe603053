package endpoint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// nodePorts returns the node ports to request, or 0 to let the host allocate one. Recorded ports are
// requested again, so that a deleted Service is recreated with the same ports.
func nodePorts(c *cluster.Cluster, s section) (api, konnectivity int32) {
	_, _ = fmt.Sscanf(cmp.Or(s.RestoredNodePorts, s.NodePorts), "%d,%d", &api, &konnectivity) // With nothing on record, both stay 0.
	return ptr.Deref(c.Endpoint.APIPort, api), ptr.Deref(c.Endpoint.KonnectivityPort, konnectivity)
}

// nodePortAddress returns the address of a NodePort cluster. If the address cannot be used yet,
// awaited says why.
func nodePortAddress(in component.Input, service *corev1.Service, s *section) (address cluster.Address, awaited string) {
	c, serviceExists := in.Cluster, service.Name != ""

	// Once the Service exists, its actual ports are advertised. They may differ from the requested
	// ones, because the host refuses a port that another Service has.
	if !serviceExists {
		address.APIPort, address.KonnectivityPort = nodePorts(c, *s)
	}
	for _, port := range service.Spec.Ports {
		switch port.Name {
		case cluster.PortAPI:
			address.APIPort = port.NodePort
		case cluster.PortKonnectivity:
			address.KonnectivityPort = port.NodePort
		}
	}
	allocated := address.APIPort != 0 && (address.KonnectivityPort != 0 || !c.Distribution.Konnectivity)
	if allocated && serviceExists {
		s.NodePorts = fmt.Sprintf("%d,%d", address.APIPort, address.KonnectivityPort)
	}
	reclaiming := reclaimNodePorts(in, address, serviceExists, s)

	candidates := func() []*corev1.Node { return observed.ListAs[corev1.Node](in.Host, c.Platform.AddressNodeSelector) }
	switch {
	case c.Endpoint.Host != "":
		address.Host = c.Endpoint.Host
	case s.RestoredAddress != "" && nodeWith(s.RestoredAddress, candidates()...) != "":
		address.Host = s.RestoredAddress
	case s.From == string(corev1.ServiceTypeNodePort) && s.Address != "":
		address.Host = s.Address
	default:
		address.Host = chooseAddress(candidates(), wantsIPv6(c))
	}

	switch {
	case address.Host == "":
		return address, "no ready host node has an address to advertise; set spec.endpoint.address, or ask the platform team to check addressNodeSelector"
	case c.Endpoint.Host == "" && nodeIsGone(in, address.Host, s):
		// No other address is chosen, because machines dial this one and its node may come back.
		return address, fmt.Sprintf("no host node has the advertised address %s any more; set spec.endpoint.address to that of another node, or to a DNS name for them", address.Host)
	case reclaiming:
		return address, fmt.Sprintf("Service %s is asking for the snapshot's node ports; if they are taken, it keeps others", c.ObjectName(cluster.RoleAPI))
	case !allocated:
		return address, fmt.Sprintf("the host has not allocated node ports to Service %s; if this lasts, the ports may be taken or outside the host's range: change spec.endpoint.apiPort and konnectivityPort", c.ObjectName(cluster.RoleAPI))
	}
	s.RestoredAddress = ""
	return address, ""
}

// reclaimTimeout leaves enough time for Crossplane to apply a Service and observe it.
const reclaimTimeout = 15 * time.Second

// reclaimNodePorts reports whether the Service should keep requesting a snapshot's node ports. The
// function cannot see the Services of other namespaces, so requesting the ports is the only way to
// find out whether they are free.
func reclaimNodePorts(in component.Input, current cluster.Address, serviceExists bool, s *section) bool {
	if s.RestoredNodePorts == "" {
		s.RestoredUntil = ""
		return false
	}
	until, err := time.Parse(time.RFC3339, s.RestoredUntil)
	if err != nil {
		until = in.Now.Add(reclaimTimeout)
		s.RestoredUntil = until.UTC().Format(time.RFC3339)
	}
	api, konnectivity := nodePorts(in.Cluster, *s)
	if granted := serviceExists && current.APIPort == api && current.KonnectivityPort == konnectivity; granted || in.Now.After(until) {
		s.RestoredNodePorts = ""
	}
	return s.RestoredNodePorts != ""
}

// nodeIsGone reports whether no host node has a detected address any more. It records the node that
// has the address, so that later calls fetch that one Node instead of listing all.
func nodeIsGone(in component.Input, host string, s *section) bool {
	recorded := observed.As[corev1.Node](in.Host.ClusterScoped(&corev1.Node{}, s.AddressNode))
	if nodeWith(host, recorded) != "" || (s.AddressNode != "" && in.Host.Incomplete()) {
		return false
	}
	selector := in.Cluster.Platform.AddressNodeSelector
	if host == s.Address {
		selector = nil // The selector applies only to the choice of a new address.
	}
	s.AddressNode = nodeWith(host, observed.ListAs[corev1.Node](in.Host, selector)...)
	return s.AddressNode == "" && !in.Host.Preview()
}

// nodeWith returns the name of the first node that has the given address, or "".
func nodeWith(host string, nodes ...*corev1.Node) string {
	for _, node := range nodes {
		if slices.ContainsFunc(node.Status.Addresses, func(a corev1.NodeAddress) bool { return strings.EqualFold(a.Address, host) }) {
			return node.Name
		}
	}
	return ""
}

// chooseAddress picks an external address of a ready node, or else an internal one, and among those prefers
// the wanted family. The choice is permanent, so cordoned nodes come last, since they are likely to be removed.
func chooseAddress(nodes []*corev1.Node, ipv6 bool) string {
	var schedulable, cordoned []corev1.NodeAddress
	for _, node := range nodes {
		isReady := func(c corev1.NodeCondition) bool {
			return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
		}
		switch {
		case !slices.ContainsFunc(node.Status.Conditions, isReady) || node.DeletionTimestamp != nil:
		case node.Spec.Unschedulable:
			cordoned = append(cordoned, node.Status.Addresses...)
		default:
			schedulable = append(schedulable, node.Status.Addresses...)
		}
	}
	for _, wanted := range []corev1.NodeAddressType{corev1.NodeExternalIP, corev1.NodeExternalDNS, corev1.NodeInternalIP} {
		var hosts []string
		for _, address := range slices.Concat(schedulable, cordoned) {
			if host := strings.ToLower(address.Address); address.Type == wanted && cluster.ValidHost(host) {
				hosts = append(hosts, host)
			}
		}
		if len(hosts) > 0 {
			return firstOfFamily(hosts, ipv6)
		}
	}
	return ""
}
