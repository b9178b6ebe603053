package endpoint

import (
	"cmp"
	"net/netip"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// resolvePassthrough checks an endpoint of type Ingress or Gateway, and derives its other host names
// from the address.
func resolvePassthrough(v *validate.Validator, c *cluster.Cluster, path *field.Path, e cluster.Endpoint) cluster.Endpoint {
	if e.Type == v1alpha1.EndpointIngress {
		v.Name(path.Child("ingress", "className"), e.Ingress.ClassName)
		v.Annotations(path.Child("ingress", "annotations"), e.Ingress.Annotations)
	} else {
		checkParentRefs(v, path.Child("gateway", "parentRefs"), e.Gateway.ParentRefs)
	}
	if e.Host == "" {
		v.Require(path.Child("address"), "with type %s, clusters are told apart by name; give one that leads to the proxy, such as demo.k8s.example.com", e.Type)
		return e
	}
	if !isRouteName(e.Host) {
		v.Invalid(path.Child("address"), e.Address, "must be a DNS name with type %s, since a client that dials an IP address asks for no name", e.Type)
		return e
	}
	e.Port = cmp.Or(e.Port, 443)

	// The other names differ from the address only in the first label, so one wildcard in DNS or on a
	// listener covers them all.
	siblingName := func(suffix string) string {
		label, _, _ := strings.Cut(e.Host, ".")
		name := label + suffix + e.Host[len(label):]
		if !isRouteName(name) {
			v.Invalid(path.Child("address"), e.Address, "is too long to have %s after its first label; shorten it", suffix)
		}
		return name
	}
	if c.Distribution.NoJoinByName == "" {
		e.TunnelHost = siblingName("-pods")
		for name, port := range map[string]*int32{"apiPort": e.APIPort, "konnectivityPort": e.KonnectivityPort} {
			if ptr.Deref(port, 0) == cluster.TunnelPort {
				v.Invalid(path.Child(name), *port, "is the Service's port for the guest's pods; use another")
			}
		}
	}
	switch at, given := path.Child("konnectivityHost"), strings.ToLower(e.KonnectivityHost); {
	case !c.Distribution.Konnectivity:
		if e.KonnectivityHost = ""; v.Written(at) {
			v.Forbid(at, "%s has no konnectivity; remove it", c.Distribution.Name)
		}
	case given == "":
		e.KonnectivityHost = siblingName("-konnectivity")
	case !isRouteName(given) || given == e.Host || given == e.TunnelHost:
		v.Invalid(at, e.KonnectivityHost, "must be a DNS name of its own, without a port: it shares that of address")
	default:
		e.KonnectivityHost = given
	}
	return e
}

func isRouteName(host string) bool {
	_, err := netip.ParseAddr(host)
	label, _, _ := strings.Cut(host, ".")
	return err != nil && cluster.ValidHost(host) && len(label) <= validation.DNS1123LabelMaxLength
}

func checkParentRefs(v *validate.Validator, path *field.Path, refs []v1alpha1.ParentReference) {
	if len(refs) == 0 {
		v.Require(path, "name a Gateway that has a TLS listener in mode Passthrough")
	}
	v.AtMost(path, len(refs), 32)
	for i, ref := range refs {
		at := path.Index(i)
		if ref.Name == "" {
			v.Require(at.Child("name"), "name a Gateway")
		}
		for name, value := range map[string]string{"group": ref.Group, "name": ref.Name, "namespace": ref.Namespace, "sectionName": ref.SectionName} {
			if value != "" && len(validation.IsDNS1123Subdomain(value)) > 0 {
				v.Invalid(at.Child(name), value, "must be a name of lower-case letters, digits, '-' and '.'")
			}
		}
		v.Count(at.Child("port"), ref.Port, 0, 1, 65535)
	}
}
