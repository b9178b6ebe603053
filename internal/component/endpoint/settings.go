package endpoint

import (
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// resolveSettings checks and defaults spec.endpoint.
func resolveSettings(c *cluster.Cluster, v *validate.Validator, spec v1alpha1.Endpoint) cluster.Endpoint {
	path := cluster.Spec.Child("endpoint")
	spec.SANs, spec.LoadBalancerSourceRanges = slices.Clone(spec.SANs), slices.Clone(spec.LoadBalancerSourceRanges)
	spec.Type = validate.OneOf(v, path.Child("type"), spec.Type, corev1.ServiceTypeClusterIP, corev1.ServiceTypeNodePort, corev1.ServiceTypeLoadBalancer, v1alpha1.EndpointIngress, v1alpha1.EndpointGateway)
	spec = expandNames(v, c, path, spec)
	spec.SANs = v.SANs(path.Child("sans"), spec.SANs)
	v.Labels(path.Child("labels"), spec.Labels)
	v.Annotations(path.Child("annotations"), spec.Annotations)

	api := v.Count(path.Child("apiPort"), spec.APIPort, cluster.DefaultAPIPort, 1, 65535)
	konnectivity := v.Count(path.Child("konnectivityPort"), spec.KonnectivityPort, cluster.DefaultKonnectivityPort, 1, 65535)
	if api == konnectivity && c.Distribution.Konnectivity {
		v.Invalid(path.Child("apiPort"), api, "must differ from konnectivityPort")
	}

	if spec.LoadBalancerClass != "" && len(validation.IsQualifiedName(spec.LoadBalancerClass)) > 0 {
		v.Invalid(path.Child("loadBalancerClass"), spec.LoadBalancerClass, "must be a name such as example.com/internal")
	}
	v.AtMost(path.Child("loadBalancerSourceRanges"), len(spec.LoadBalancerSourceRanges), validate.MaxItems)
	for i, text := range spec.LoadBalancerSourceRanges {
		prefix, err := netip.ParsePrefix(strings.TrimSpace(text))
		if err != nil {
			v.Invalid(path.Child("loadBalancerSourceRanges").Index(i), text, "must be one CIDR, such as 203.0.113.0/24")
		} else if prefix != prefix.Masked() || text != strings.TrimSpace(text) {
			spec.LoadBalancerSourceRanges[i] = prefix.Masked().String() // This is how Kubernetes reads the range.
		}
	}
	if spec.ExternalTrafficPolicy != "" {
		validate.OneOf(v, path.Child("externalTrafficPolicy"), spec.ExternalTrafficPolicy, corev1.ServiceExternalTrafficPolicyCluster, corev1.ServiceExternalTrafficPolicyLocal)
	}
	if spec.IPFamilyPolicy != "" {
		validate.OneOf(v, path.Child("ipFamilyPolicy"), spec.IPFamilyPolicy, corev1.IPFamilyPolicySingleStack, corev1.IPFamilyPolicyPreferDualStack, corev1.IPFamilyPolicyRequireDualStack)
	}
	spec = withoutOtherTypes(v, path, spec)
	if spec.Type == corev1.ServiceTypeNodePort && spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal && spec.Address == "" {
		v.Invalid(path.Child("externalTrafficPolicy"), spec.ExternalTrafficPolicy, "the node that is advertised may have no control-plane pod; set address to something that finds one, or use Cluster")
	}

	e := cluster.Endpoint{Endpoint: spec}
	if spec.Address != "" {
		var ok bool
		if e.Host, e.Port, ok = splitAddress(spec.Address); !ok {
			v.Invalid(path.Child("address"), spec.Address, "must be a host or host:port, such as api.example.com, 203.0.113.7:443 or [2001:db8::7]:443")
			return e
		}
	}
	if e.ByName() {
		return resolvePassthrough(v, c, path, e)
	}
	return e
}

// withoutOtherTypes handles the fields that apply only to other types of endpoint. It drops the
// platform's defaults for them, and refuses the tenant's values. Ignoring those silently could be
// unsafe: ignored source ranges would leave the API open to clients that the tenant believes are
// blocked.
func withoutOtherTypes(v *validate.Validator, path *field.Path, spec v1alpha1.Endpoint) v1alpha1.Endpoint {
	hasNoEffect := func(name string, isSet bool, types ...corev1.ServiceType) bool {
		if slices.Contains(types, spec.Type) {
			return false
		}
		if at := path.Child(name); isSet && v.Written(at) {
			v.Forbid(at, "has no effect with type %s; remove it, or set type %s", spec.Type, types[0])
		}
		return true
	}
	if hasNoEffect("loadBalancerSourceRanges", len(spec.LoadBalancerSourceRanges) > 0, corev1.ServiceTypeLoadBalancer) {
		spec.LoadBalancerSourceRanges = nil
	}
	if hasNoEffect("loadBalancerClass", true, corev1.ServiceTypeLoadBalancer) {
		spec.LoadBalancerClass = ""
	}
	if hasNoEffect("externalTrafficPolicy", spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal, corev1.ServiceTypeLoadBalancer, corev1.ServiceTypeNodePort) {
		spec.ExternalTrafficPolicy = ""
	}
	if hasNoEffect("konnectivityHost", true, v1alpha1.EndpointGateway, v1alpha1.EndpointIngress) {
		spec.KonnectivityHost = ""
	}
	hasNoEffect("ingress", spec.Ingress.ClassName != "" || len(spec.Ingress.Annotations) > 0 || spec.Ingress.AwaitAddress != nil, v1alpha1.EndpointIngress)
	hasNoEffect("gateway", len(spec.Gateway.ParentRefs) > 0, v1alpha1.EndpointGateway)
	return spec
}

func splitAddress(address string) (host string, port int32, ok bool) {
	host, portText, err := net.SplitHostPort(address)
	if err != nil {
		host = address
		if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
			host = host[1 : len(host)-1]
		}
		return strings.ToLower(host), 0, cluster.ValidHost(host)
	}
	n, err := strconv.ParseUint(portText, 10, 16)
	return strings.ToLower(host), int32(n), err == nil && n > 0 && cluster.ValidHost(host)
}
