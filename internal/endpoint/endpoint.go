// Package endpoint builds the API Service and the routes to it, and works out the
// address under which a cluster is advertised. It may import workload and what that
// imports, and no builder.
package endpoint

import (
	"cmp"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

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

	// KonnectivityHost is set if konnectivity has a name of its own.
	KonnectivityHost string
}

// KonnectivityName is the host that konnectivity's agents dial.
func (a Address) KonnectivityName() string { return cmp.Or(a.KonnectivityHost, a.Host) }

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
	advertised := slices.Compact([]string{address.Host, address.KonnectivityName()})
	return slices.Concat(advertised, []string{name, name + "." + c.Namespace, host, host + ".cluster.local"}, c.Endpoint.SANs)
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
func Resolve(c *cluster.Cluster, w *observed.World, state record.Endpoint, now time.Time) Resolved {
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
		address, awaited = nodePortAddress(c, w, service, &state, now)
	case corev1.ServiceTypeLoadBalancer:
		state.NodePorts = ""
		if address.Host = cmp.Or(c.Endpoint.Host, ingressHost(service, state.Address)); address.Host == "" {
			awaited = fmt.Sprintf("the load balancer has given Service %s no address; see that Service's events, or set spec.endpoint.address", c.ObjectName(cluster.RoleAPI))
		}
	default:
		state.NodePorts = ""
	}
	if c.Endpoint.Type != corev1.ServiceTypeNodePort {
		state.RestoredNodePorts, state.RestoredAddress, state.RestoredUntil = "", "", ""
	}
	if awaited != "" {
		last := Address{Host: state.Address, APIPort: state.APIPort, KonnectivityPort: state.KonnectivityPort, KonnectivityHost: state.KonnectivityHost}
		return Resolved{Address: last, Wait: condition.For(condition.WaitingForAddress, awaited), Record: state}
	}

	if c.Endpoint.Host != "" {
		address.Host, address.APIPort, from = c.Endpoint.Host, cmp.Or(c.Endpoint.Port, address.APIPort), "spec"
	}
	if c.Endpoint.ByName() {
		address.KonnectivityHost, address.KonnectivityPort = c.Endpoint.KonnectivityHost, address.APIPort
	}
	state.KonnectivityHost = address.KonnectivityHost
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
