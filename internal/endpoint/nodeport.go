package endpoint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

func nodePortAddress(c *cluster.Cluster, w *observed.World, service wire.Doc, state *record.Endpoint, now time.Time) (Address, string) {
	// The Service's own ports count, not those asked for, which the host refuses
	// if they are another Service's.
	var address Address
	address.APIPort, address.KonnectivityPort = nodePorts(c, *state)
	if service.Exists() {
		address = Address{}
	}
	for port := range service.Items("spec", "ports") {
		switch port.Text("name") {
		case PortAPI:
			address.APIPort = port.Int("nodePort")
		case PortKonnectivity:
			address.KonnectivityPort = port.Int("nodePort")
		}
	}
	allocated := address.APIPort != 0 && (address.KonnectivityPort != 0 || !c.Distribution.Konnectivity)
	if allocated && service.Exists() {
		state.NodePorts = fmt.Sprintf("%d,%d", address.APIPort, address.KonnectivityPort)
	}
	reclaiming := reclaimNodePorts(c, address, service.Exists(), state, now)

	address.Host = c.Endpoint.Host
	if address.Host == "" && state.RestoredAddress != "" && nodeWith(state.RestoredAddress, w.Nodes(c.Platform.AddressNodeSelector)...) != "" {
		address.Host = state.RestoredAddress
	}
	if address.Host == "" && state.AddressFrom == string(corev1.ServiceTypeNodePort) {
		address.Host = state.Address
	}
	if address.Host == "" {
		address.Host = nodeAddress(w.Nodes(c.Platform.AddressNodeSelector))
	}

	switch {
	case address.Host == "":
		return address, "no ready host node has an address to advertise; set spec.endpoint.address, or ask the platform team to check addressNodeSelector"
	case c.Endpoint.Host == "" && nodeIsGone(c, w, address.Host, state):
		// The address stays, as machines dial it and its node may come back.
		return address, fmt.Sprintf("no host node has the advertised address %s any more; set spec.endpoint.address to that of another node, or to a DNS name for them", address.Host)
	case reclaiming:
		return address, fmt.Sprintf("Service %s is asking for the snapshot's node ports; if they are taken, it keeps others", c.ObjectName(cluster.RoleAPI))
	case !allocated:
		return address, fmt.Sprintf("the host has not allocated node ports to Service %s; if this lasts, the ports may be taken or outside the host's range: change spec.endpoint.apiPort and konnectivityPort", c.ObjectName(cluster.RoleAPI))
	}
	state.RestoredAddress = ""
	return address, ""
}

// reclaimPatience is ample for a Service to be applied and observed.
const reclaimPatience = 15 * time.Second

// reclaimNodePorts reports whether the Service is still to ask for a snapshot's node
// ports. The function cannot see other namespaces' Services, so asking is the only
// way to find out whether the ports are free.
func reclaimNodePorts(c *cluster.Cluster, current Address, serviceExists bool, state *record.Endpoint, now time.Time) bool {
	if state.RestoredNodePorts == "" {
		state.RestoredUntil = ""
		return false
	}
	until, err := time.Parse(time.RFC3339, state.RestoredUntil)
	if err != nil {
		until = now.Add(reclaimPatience)
		state.RestoredUntil = until.UTC().Format(time.RFC3339)
	}
	api, konnectivity := nodePorts(c, *state)
	if granted := serviceExists && current.APIPort == api && current.KonnectivityPort == konnectivity; granted || now.After(until) {
		state.RestoredNodePorts = ""
	}
	return state.RestoredNodePorts != ""
}

// nodeIsGone reports whether no host node has a detected address. It records the node
// that has it, so that later calls fetch one Node and not all.
func nodeIsGone(c *cluster.Cluster, w *observed.World, host string, state *record.Endpoint) bool {
	if nodeWith(host, w.ClusterWide("v1", "Node", state.AddressNode)) != "" || (state.AddressNode != "" && w.Incomplete()) {
		return false
	}
	selector := c.Platform.AddressNodeSelector
	if host == state.Address {
		selector = nil // it only chooses a new address
	}
	state.AddressNode = nodeWith(host, w.Nodes(selector)...)
	return state.AddressNode == "" && !w.Preview()
}

// nodeWith names the first node that has an address, or returns "".
func nodeWith(host string, nodes ...wire.Doc) string {
	for _, node := range nodes {
		for address := range node.Items("status", "addresses") {
			if strings.EqualFold(address.Text("address"), host) {
				return node.Text("metadata", "name")
			}
		}
	}
	return ""
}

// nodeAddress picks an external address of a ready node, else an internal one.
func nodeAddress(nodes []wire.Doc) string {
	nodes = slices.DeleteFunc(nodes, func(node wire.Doc) bool {
		return !observed.IsTrue(node, string(corev1.NodeReady)) || node.Text("metadata", "deletionTimestamp") != ""
	})
	// The address is kept for good, so a cordoned node, likely on its way out,
	// comes last.
	rank := func(node wire.Doc) string {
		return strconv.FormatBool(node.Bool("spec", "unschedulable")) + node.Text("metadata", "name")
	}
	slices.SortFunc(nodes, func(a, b wire.Doc) int { return strings.Compare(rank(a), rank(b)) })

	for _, wanted := range []corev1.NodeAddressType{corev1.NodeExternalIP, corev1.NodeExternalDNS, corev1.NodeInternalIP} {
		for _, node := range nodes {
			for address := range node.Items("status", "addresses") {
				if host := strings.ToLower(address.Text("address")); address.Text("type") == string(wanted) && cluster.ValidHost(host) {
					return host
				}
			}
		}
	}
	return ""
}
