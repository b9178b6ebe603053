package cluster

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
)

// The ports that the API Service has unless the spec says otherwise.
const (
	DefaultAPIPort          = 6443
	DefaultKonnectivityPort = 8132
)

// TunnelPort is the port, on the Service and on the pod, to which the guest's pods connect when a
// shared proxy routes to clusters by their TLS server name.
const TunnelPort = 8134

// The names of the control plane's ports, on the Service and on the pod.
const (
	PortAPI          = "api"
	PortKonnectivity = "konnectivity"
	PortTunnel       = "pods"
)

// Endpoint is how the API server is reached.
type Endpoint struct {
	v1alpha1.Endpoint

	// Host and Port are the address that the spec declares. Either may be unset.
	Host string
	Port int32

	// TunnelHost is the name by which the guest's pods reach the API, if they need one. The name is
	// only sent to the proxy, so it needs no DNS record.
	TunnelHost string

	// Advertised is the address that nodes and kubeconfigs get. Blocker says why a new address
	// cannot be found. Advertised then keeps the last address, since nodes still dial it and it may
	// work again.
	Advertised Address
	Blocker    condition.Blocker

	// Balanced is set while Advertised leads to the load balancer of the Service.
	Balanced bool

	// APINodePort and KonnectivityNodePort are the ports that a NodePort Service asks for, or 0.
	APINodePort, KonnectivityNodePort int32

	// ClusterIPChanges counts how often the Service has been recreated with another cluster IP.
	ClusterIPChanges int32
}

// ByName reports whether a shared proxy passes TLS through, and routes by the server name (SNI).
func (e Endpoint) ByName() bool {
	return e.Type == v1alpha1.EndpointIngress || e.Type == v1alpha1.EndpointGateway
}

// AddressBlocker returns the Blocker for objects that cannot be built until the cluster has an
// address.
func (e Endpoint) AddressBlocker() condition.Blocker {
	if e.Advertised.Known() {
		return condition.Blocker{}
	}
	return condition.New(condition.Waiting, e.Blocker.Message)
}

// An Address is where clients and nodes reach a cluster.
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

// InternalAddress is where the host's own pods reach the cluster, through its Service.
func (c *Cluster) InternalAddress() Address {
	address := Address{Host: c.ServiceHost(RoleAPI), APIPort: DefaultAPIPort, KonnectivityPort: DefaultKonnectivityPort}
	// With type NodePort, the spec's ports are the node ports.
	if e := c.Endpoint; e.Type != corev1.ServiceTypeNodePort {
		address.APIPort, address.KonnectivityPort = ptr.Deref(e.APIPort, DefaultAPIPort), ptr.Deref(e.KonnectivityPort, DefaultKonnectivityPort)
	}
	return address
}

// SANs are the names that the API server's certificate needs.
func (c *Cluster) SANs(address Address) []string {
	name, host := c.ObjectName(RoleAPI), c.ServiceHost(RoleAPI)
	advertised := slices.Compact([]string{address.Host, address.KonnectivityName()})
	return slices.Concat(advertised, []string{name, name + "." + c.Namespace, host, host + ".cluster.local"}, c.Endpoint.SANs)
}

// ValidHost reports whether host is an IP address or a DNS name that can be dialled and put in a certificate.
func ValidHost(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return !ip.IsUnspecified() && ip.Zone() == ""
	}
	mistypedIP := strings.Trim(host, "0123456789.") == ""
	// Lower case is shorter if it turns a character such as the kelvin sign into ASCII.
	lower := strings.ToLower(host)
	return !mistypedIP && len(lower) == len(host) && len(validation.IsDNS1123Subdomain(lower)) == 0
}
