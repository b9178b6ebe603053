// Package endpoint builds the API Service and works out the address under which
// a cluster is advertised. It may import cluster, record and observed.
package endpoint

import (
	"cmp"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// An Address is where clients and nodes outside the host reach a cluster.
type Address struct {
	Host             string
	APIPort          int32
	KonnectivityPort int32
}

// Known reports whether there is an address yet.
func (a Address) Known() bool { return a.Host != "" && a.APIPort != 0 }

// URL is the API server's URL.
func (a Address) URL() string { return "https://" + HostPort(a.Host, a.APIPort) }

// HostPort joins a host, in brackets if it is an IPv6 address, and a port.
func HostPort(host string, port int32) string { return net.JoinHostPort(host, strconv.Itoa(int(port))) }

// Internal is where the host's own pods reach a cluster.
func Internal(c *cluster.Cluster) Address {
	api, konnectivity := servicePorts(c)
	return Address{Host: c.ServiceHost(cluster.RoleAPI), APIPort: api, KonnectivityPort: konnectivity}
}

// SANs are the names that the API server's certificate needs.
func SANs(c *cluster.Cluster, address Address) []string {
	name, host := c.ObjectName(cluster.RoleAPI), c.ServiceHost(cluster.RoleAPI)
	return slices.Concat([]string{address.Host, name, name + "." + c.Namespace, host, host + ".cluster.local"}, c.Endpoint.SANs)
}

// Resolved is the address to advertise.
type Resolved struct {
	Address

	// Wait says what is missing for a new address. The last one stands meanwhile:
	// nodes and kubeconfigs still have it, and it may well come back.
	Wait condition.Wait

	Record record.Endpoint
}

// Resolve decides the address.
func Resolve(c *cluster.Cluster, w *observed.World, state record.Endpoint) Resolved {
	service := w.Find(observed.RefTo(c, "v1", "Service", cluster.RoleAPI))
	if ip := service.Text("spec", "clusterIP"); ip != "" && ip != state.ClusterIP {
		if state.ClusterIP != "" {
			state.ClusterIPChanges++
		}
		state.ClusterIP = ip
	}

	address, from, awaited := Internal(c), string(c.Endpoint.Type), ""
	switch c.Endpoint.Type {
	case corev1.ServiceTypeNodePort:
		address, awaited = nodePortAddress(c, w, service, &state)
	case corev1.ServiceTypeLoadBalancer:
		state.NodePorts = ""
		if address.Host = cmp.Or(c.Endpoint.Host, ingressHost(service, state.Address)); address.Host == "" {
			awaited = fmt.Sprintf("the load balancer has given Service %s no address; see that Service's events, or set spec.endpoint.address", c.ObjectName(cluster.RoleAPI))
		}
	default:
		state.NodePorts = ""
	}
	if awaited != "" {
		last := Address{Host: state.Address, APIPort: state.APIPort, KonnectivityPort: state.KonnectivityPort}
		return Resolved{Address: last, Wait: condition.For(condition.WaitingForAddress, awaited), Record: state}
	}

	if c.Endpoint.Host != "" {
		address.Host, address.APIPort, from = c.Endpoint.Host, cmp.Or(c.Endpoint.Port, address.APIPort), "spec"
	}
	state.AddressFrom, state.Address, state.APIPort, state.KonnectivityPort = from, address.Host, address.APIPort, address.KonnectivityPort
	return Resolved{Address: address, Record: state}
}

// ingressHost prefers the address in use, so that a reordered list moves nothing.
func ingressHost(service wire.Doc, inUse string) string {
	var first string
	for ingress := range service.Items("status", "loadBalancer", "ingress") {
		host := strings.ToLower(cmp.Or(ingress.Text("ip"), ingress.Text("hostname")))
		if !cluster.ValidHost(host) {
			continue
		}
		if host == inUse {
			return host
		}
		first = cmp.Or(first, host)
	}
	return first
}

func nodePortAddress(c *cluster.Cluster, w *observed.World, service wire.Doc, state *record.Endpoint) (Address, string) {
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

	address.Host = c.Endpoint.Host
	if address.Host == "" && state.AddressFrom == string(corev1.ServiceTypeNodePort) {
		address.Host = state.Address
	}
	if address.Host == "" {
		address.Host = nodeAddress(w.Nodes(c.Platform.AddressNodeSelector))
	}

	switch {
	case address.Host == "":
		return address, "no ready host node has an address to advertise; set spec.endpoint.address, or ask the platform team to check addressNodeSelector"
	case !allocated:
		return address, fmt.Sprintf("the host has not allocated node ports to Service %s; if this lasts, the ports may be taken or outside the host's range: change spec.endpoint.apiPort and konnectivityPort", c.ObjectName(cluster.RoleAPI))
	}
	return address, ""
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
