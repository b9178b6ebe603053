package cluster

import (
	"cmp"
	"net"
	"net/netip"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// The ports that the API Service has unless the spec says otherwise.
const (
	DefaultAPIPort          = 6443
	DefaultKonnectivityPort = 8132
)

// ValidHost reports whether host is an IP address or a DNS name that can be
// dialled and put in a certificate.
func ValidHost(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return !ip.IsUnspecified() && ip.Zone() == ""
	}
	mistypedIP := strings.Trim(host, "0123456789.") == ""
	lower := strings.ToLower(host) // shorter if it turns a sign such as the kelvin's into ASCII
	return !mistypedIP && len(lower) == len(host) && len(validation.IsDNS1123Subdomain(lower)) == 0
}

// SANs checks names for the API server's certificate.
func (k *Check) SANs(path *field.Path, sans []string) {
	k.AtMost(path, len(sans), maxItems)
	for i, san := range sans {
		if !ValidHost(san) {
			k.Invalid(path.Index(i), san, "must be an IP address or a DNS name, without a wildcard or a port")
		}
	}
}

func (k *Check) endpoint(c *Cluster, spec v1alpha1.Endpoint) {
	path := Spec.Child("endpoint")
	spec.Type = OneOf(k, path.Child("type"), spec.Type, corev1.ServiceTypeClusterIP, corev1.ServiceTypeNodePort, corev1.ServiceTypeLoadBalancer)
	k.SANs(path.Child("sans"), spec.SANs)
	k.Annotations(path.Child("annotations"), spec.Annotations)

	api := k.Count(path.Child("apiPort"), spec.APIPort, DefaultAPIPort, 1, 65535)
	konnectivity := k.Count(path.Child("konnectivityPort"), spec.KonnectivityPort, DefaultKonnectivityPort, 1, 65535)
	if api == konnectivity && c.Distribution == v1alpha1.DistributionK0s {
		k.Invalid(path.Child("apiPort"), api, "must differ from konnectivityPort")
	}

	if spec.LoadBalancerClass != "" && len(validation.IsQualifiedName(spec.LoadBalancerClass)) > 0 {
		k.Invalid(path.Child("loadBalancerClass"), spec.LoadBalancerClass, "must be a name such as example.com/internal")
	}
	k.AtMost(path.Child("loadBalancerSourceRanges"), len(spec.LoadBalancerSourceRanges), maxItems)
	for i, text := range spec.LoadBalancerSourceRanges {
		k.cidr(path.Child("loadBalancerSourceRanges").Index(i), text, "203.0.113.0/24")
	}
	if spec.Type != corev1.ServiceTypeLoadBalancer {
		// Passing over source ranges in silence would leave the API open to
		// clients that the tenant believes are shut out.
		if at := path.Child("loadBalancerSourceRanges"); len(spec.LoadBalancerSourceRanges) > 0 && k.Written(at) {
			k.Forbid(at, "has no effect on a %s Service; remove it, or set type LoadBalancer", spec.Type)
		}
		if at := path.Child("loadBalancerClass"); k.Written(at) {
			k.Forbid(at, "has no effect on a %s Service; remove it, or set type LoadBalancer", spec.Type)
		}
		spec.LoadBalancerClass, spec.LoadBalancerSourceRanges = "", nil
	}

	c.Endpoint = Endpoint{Endpoint: spec}
	if spec.Address != "" {
		var ok bool
		if c.Endpoint.Host, c.Endpoint.Port, ok = splitAddress(spec.Address); !ok {
			k.Invalid(path.Child("address"), spec.Address, "must be a host or host:port, such as api.example.com, 203.0.113.7:443 or [2001:db8::7]:443")
		}
	}
}

func splitAddress(address string) (host string, port int32, ok bool) {
	host, portText, err := net.SplitHostPort(address)
	if err != nil {
		host = address
		if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
			host = host[1 : len(host)-1]
		}
		return strings.ToLower(host), 0, ValidHost(host)
	}
	n, err := strconv.ParseUint(portText, 10, 16)
	return strings.ToLower(host), int32(n), err == nil && n > 0 && ValidHost(host)
}

func (k *Check) cidr(path *field.Path, text, example string) netip.Prefix {
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		k.Invalid(path, text, "must be one CIDR, such as %s", example)
	} else if prefix != prefix.Masked() {
		k.Invalid(path, text, "has host bits set; write %s", prefix.Masked())
	}
	return prefix
}

func (k *Check) network(c *Cluster, spec v1alpha1.Network) {
	keys := configKeysOf(c.Distribution)
	podPath, pods := k.networkChoice(c, "podCIDR", keys.podCIDR, spec.PodCIDR, k.Recorded.PodCIDR, "10.52.0.0/16")
	servicePath, services := k.networkChoice(c, "serviceCIDR", keys.serviceCIDR, spec.ServiceCIDR, k.Recorded.ServiceCIDR, "10.53.0.0/16")
	domainPath, domain := k.networkChoice(c, "clusterDomain", keys.clusterDomain, spec.ClusterDomain, k.Recorded.ClusterDomain, "cluster.local")

	n := Network{
		PodCIDR:       k.cidr(podPath, pods, "10.52.0.0/16"),
		ServiceCIDR:   k.cidr(servicePath, services, "10.53.0.0/16"),
		ClusterDomain: domain,
		Isolate:       ptr.Deref(spec.Isolate, true),
	}
	if len(validation.IsDNS1123Subdomain(domain)) > 0 {
		k.Invalid(domainPath, domain, "must be a DNS name, such as cluster.local")
	}
	if n.PodCIDR.IsValid() && n.ServiceCIDR.IsValid() {
		k.ranges(podPath, servicePath, n)
	}
	c.Network = n
	k.State.PodCIDR, k.State.ServiceCIDR, k.State.ClusterDomain = pods, services, domain
}

func (k *Check) ranges(podPath, servicePath *field.Path, n Network) {
	pods, services := n.PodCIDR.String(), n.ServiceCIDR.String()

	// Each node takes a block of the pod range, and the controller manager
	// handles at most 2^16 of them.
	if n.PodCIDR.Addr().Is4() && (n.PodCIDR.Bits() > 24 || n.PodCIDR.Bits() < 8) {
		k.Invalid(podPath, pods, "must be between /8 and /24, since each node takes a /24")
	}
	// The cluster's DNS is the tenth address.
	if hostBits := n.ServiceCIDR.Addr().BitLen() - n.ServiceCIDR.Bits(); hostBits < 4 || hostBits > 20 {
		k.Invalid(servicePath, services, "must hold between 16 and 2^20 addresses: /12 to /28, or /108 to /124")
	}
	if n.PodCIDR.Addr().Is4() != n.ServiceCIDR.Addr().Is4() {
		k.Invalid(servicePath, services, "must be of the same IP family as %s, %s", podPath, pods)
	}
	if n.PodCIDR.Overlaps(n.ServiceCIDR) {
		k.Invalid(servicePath, services, "must not overlap %s, %s", podPath, pods)
	}
}

// networkChoice settles a setting that can be written in spec.network or in the
// distribution's own config, and says where it came from.
func (k *Check) networkChoice(c *Cluster, name, configKey, inSpec, recorded, fallback string) (*field.Path, string) {
	path, configPath := Spec.Child("network", name), ConfigField(configKey)
	wanted := cmp.Or(inSpec, fallback)
	if value := tree.Get(c.ControlPlane.Config, configKey); value != nil {
		inConfig := cmp.Or(strings.Join(tree.Strings(value), ","), tree.JSON(value))
		switch {
		case !k.Written(path) && (inSpec == "" || k.Written(configPath)):
			path, wanted = configPath, inConfig
		case k.Written(configPath) && inConfig != inSpec:
			k.Invalid(configPath, inConfig, "contradicts %s, %s; set it there alone", path, inSpec)
		}
	}
	return path, k.fixed(path, recorded, wanted)
}
