// Package endpoint builds the API Service and the routes to it, and works out the address
// under which a cluster is advertised.
package endpoint

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Component resolves and builds spec.endpoint.
var Component = component.Component{
	Name:      "endpoint",
	DependsOn: []string{"version", "network"},
	Condition: v1alpha1.ConditionControlPlaneReady,
	Rules:     spec.Rules{Immutable: []string{"endpoint.loadBalancerClass"}},
	Inherit:   inherit,
	Resolve:   resolve,
	Build:     build,
}

// A section has the address that nodes and kubeconfigs have been given.
type section struct {
	// From is the type of the Service from which Address was detected, or "spec" if the spec gave the
	// address.
	From    string `json:"addressFrom"`
	Address string `json:"address"`
	APIPort int32  `json:"apiPort,string"`

	// AddressNode names the host Node that last had the detected Address.
	AddressNode string `json:"addressNode"`

	KonnectivityHost string `json:"konnectivityHost"`
	KonnectivityPort int32  `json:"konnectivityPort,string"`

	// NodePorts are the allocated node ports, as api,konnectivity.
	NodePorts        string `json:"nodePorts"`
	ClusterIP        string `json:"clusterIP"`
	ClusterIPChanges int32  `json:"clusterIPChanges,string"`

	restored

	// RestoredUntil is when the Service stops requesting the snapshot's node ports. The request needs a
	// deadline because another Service may have those ports.
	RestoredUntil string `json:"restoredUntil"`
}

// restored has the node ports and the address from a snapshot. Machines that had joined the original
// cluster still dial them.
type restored struct {
	RestoredNodePorts string `json:"restoredNodePorts"`
	RestoredAddress   string `json:"restoredAddress"`
}

func inherit(snapshot state.Record) state.Record {
	s := state.Read[section](snapshot)
	if s.From != string(corev1.ServiceTypeNodePort) {
		s.Address = ""
	}
	return state.Of(restored{RestoredNodePorts: s.NodePorts, RestoredAddress: s.Address})
}

func resolve(in component.Input) component.Resolved {
	c, v := *in.Cluster, in.NewValidator()
	service := observed.As[corev1.Service](in.Host.Own(&corev1.Service{}, cluster.RoleAPI))
	c.Endpoint = resolveSettings(&c, v, in.Spec.Endpoint)
	c.Endpoint.LoadBalancerClass = keepLoadBalancerClass(v, c.Endpoint, service)
	c.Endpoint.IPFamilyPolicy = ipFamilyPolicy(&c, service)

	in.Cluster = &c
	s, awaited := advertise(in, service)
	c.Endpoint.Advertised = cluster.Address{Host: s.Address, APIPort: s.APIPort, KonnectivityHost: s.KonnectivityHost, KonnectivityPort: s.KonnectivityPort}
	c.Endpoint.Blocker, c.Endpoint.ClusterIPChanges = condition.New(condition.WaitingForAddress, awaited), s.ClusterIPChanges
	c.Endpoint.Balanced = s.From == string(corev1.ServiceTypeLoadBalancer) || s.From == "spec" && c.Endpoint.Type == corev1.ServiceTypeLoadBalancer
	if c.Endpoint.Type == corev1.ServiceTypeNodePort {
		c.Endpoint.APINodePort, c.Endpoint.KonnectivityNodePort = nodePorts(&c, s)
	}
	return component.Resolved{Cluster: c, State: state.Of(s), Findings: v.Findings()}
}

// keepLoadBalancerClass returns the class of the existing load balancer, if there is one. Kubernetes
// rejects a change of class, and so would reject every later update of the Service too.
func keepLoadBalancerClass(v *validate.Validator, e cluster.Endpoint, service *corev1.Service) string {
	if e.Type != corev1.ServiceTypeLoadBalancer || service.Spec.Type != corev1.ServiceTypeLoadBalancer {
		return e.LoadBalancerClass
	}
	path, class := cluster.Spec.Child("endpoint", "loadBalancerClass"), ptr.Deref(service.Spec.LoadBalancerClass, "")
	if e.LoadBalancerClass != class && v.Written(path) {
		v.Invalid(path, e.LoadBalancerClass, "cannot change from %q on an existing load balancer; switch to type ClusterIP first, then back with the new class", class)
	}
	return class
}

// advertise returns the section with the address to advertise. If a new address is not available yet,
// the section keeps the previous one, and awaited says what is missing.
func advertise(in component.Input, service *corev1.Service) (s section, awaited string) {
	c := in.Cluster
	s = state.Read[section](in.Record)
	if ip := service.Spec.ClusterIP; ip != "" && ip != s.ClusterIP {
		if s.ClusterIP != "" {
			s.ClusterIPChanges++
		}
		s.ClusterIP = ip
	}

	address, from := c.InternalAddress(), string(c.Endpoint.Type)
	if c.Endpoint.Type == corev1.ServiceTypeNodePort {
		address, awaited = nodePortAddress(in, service, &s)
	} else {
		s.NodePorts, s.restored, s.RestoredUntil = "", restored{}, ""
	}
	if c.Endpoint.Type == corev1.ServiceTypeLoadBalancer {
		if address.Host = cmp.Or(c.Endpoint.Host, loadBalancerHost(service, s.Address, wantsIPv6(c))); address.Host == "" {
			awaited = fmt.Sprintf("the load balancer has given Service %s no address; see that Service's events, or set spec.endpoint.address", c.ObjectName(cluster.RoleAPI))
		}
	}
	if awaited != "" {
		return s, awaited
	}

	if c.Endpoint.Host != "" {
		address.Host, address.APIPort, from = c.Endpoint.Host, cmp.Or(c.Endpoint.Port, address.APIPort), "spec"
	}
	if c.Endpoint.ByName() {
		address.KonnectivityHost, address.KonnectivityPort = c.Endpoint.KonnectivityHost, address.APIPort
	}
	s.From, s.Address, s.APIPort, s.KonnectivityHost, s.KonnectivityPort = from, address.Host, address.APIPort, address.KonnectivityHost, address.KonnectivityPort
	return s, ""
}

// loadBalancerHost returns one of the load balancer's addresses. It prefers the one in use, so that a
// reordered list does not change the cluster's address.
func loadBalancerHost(service *corev1.Service, inUse string, ipv6 bool) string {
	var hosts []string
	for _, ingress := range service.Status.LoadBalancer.Ingress {
		if host := strings.ToLower(cmp.Or(ingress.IP, ingress.Hostname)); cluster.ValidHost(host) {
			hosts = append(hosts, host)
		}
	}
	if slices.Contains(hosts, inUse) {
		return inUse
	}
	return firstOfFamily(hosts, ipv6)
}

func build(in component.Input) component.Result {
	c := in.Cluster
	var result component.Result
	switch c.Endpoint.Type {
	case v1alpha1.EndpointIngress:
		result = ingress(c, in.Host)
	case v1alpha1.EndpointGateway:
		result = tlsRoutes(c, in.Host)
	}
	result.Objects = slices.Insert(result.Objects, 0, manifest.Object(service(c)))
	result.Blockers = slices.Insert(result.Blockers, 0, c.Endpoint.Blocker)
	result.Status.Fixed.LoadBalancerClass = fixedClass(in)

	if address := c.Endpoint.Advertised; address.Known() {
		result.Status.Endpoint = address.URL()
		// The ConfigMap is for guest pods that must reach the API server before Services work, such as a
		// network plugin that replaces kube-proxy.
		result.GuestObjects = []manifest.Object{&corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Name: "control-plane-endpoint", Namespace: metav1.NamespaceSystem},
			Data:       map[string]string{"apiServerHost": address.Host, "apiServerPort": strconv.Itoa(int(address.APIPort))},
		}}
	}
	return result
}

// service builds <name>-api. It has no session affinity, since each konnectivity agent
// dials until it has reached every replica.
func service(c *cluster.Cluster) *corev1.Service {
	e, internal := c.Endpoint, c.InternalAddress()
	port := func(name string, number, nodePort int32) corev1.ServicePort {
		port := podspec.ServicePort(name, number)
		port.NodePort = nodePort
		return port
	}

	// The endpoint's labels override spec.labels, and the function's own labels override both.
	labelled := *c
	labelled.Labels = manifest.With(c.Labels, e.Labels)
	service := &corev1.Service{
		ObjectMeta: labelled.Meta(cluster.ComponentControlPlane, cluster.RoleAPI),
		Spec: corev1.ServiceSpec{
			Type:                     e.Type,
			ExternalTrafficPolicy:    e.ExternalTrafficPolicy,
			Selector:                 c.Selector(cluster.ComponentControlPlane),
			LoadBalancerSourceRanges: e.LoadBalancerSourceRanges,
			Ports:                    []corev1.ServicePort{port(cluster.PortAPI, internal.APIPort, e.APINodePort)},
		},
	}
	service.Annotations = manifest.With(service.Annotations, e.Annotations)
	if e.ByName() {
		service.Spec.Type = corev1.ServiceTypeClusterIP
	}
	if e.IPFamilyPolicy != "" {
		service.Spec.IPFamilyPolicy = &e.IPFamilyPolicy
	}
	if e.LoadBalancerClass != "" {
		service.Spec.LoadBalancerClass = &e.LoadBalancerClass
	}
	if c.Distribution.Konnectivity {
		service.Spec.Ports = append(service.Spec.Ports, port(cluster.PortKonnectivity, internal.KonnectivityPort, e.KonnectivityNodePort))
	}
	if e.TunnelHost != "" {
		service.Spec.Ports = append(service.Spec.Ports, port(cluster.PortTunnel, cluster.TunnelPort, 0))
	}
	return service
}

// A route sends the TLS connections for one host name to a port of the API Service.
type route struct {
	role, host string
	port       int32
}

func routes(c *cluster.Cluster) []route {
	internal := c.InternalAddress()
	all := []route{{cluster.RoleAPI, c.Endpoint.Host, internal.APIPort}}
	if host := c.Endpoint.KonnectivityHost; host != "" {
		all = append(all, route{"api-konnectivity", host, internal.KonnectivityPort})
	}
	if host := c.Endpoint.TunnelHost; host != "" {
		all = append(all, route{"api-pods", host, cluster.TunnelPort})
	}
	return all
}
