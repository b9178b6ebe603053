package endpoint

import (
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// passthroughAnnotations turn on TLS passthrough in each known controller. The Ingress API has no
// field for that.
var passthroughAnnotations = map[string]string{
	"nginx.ingress.kubernetes.io/ssl-passthrough": "true",
	"haproxy.org/ssl-passthrough":                 "true",
	"haproxy-ingress.github.io/ssl-passthrough":   "true",
	"route.openshift.io/termination":              "passthrough",
}

func ingress(c *cluster.Cluster, host *observed.Host) component.Result {
	spec := c.Endpoint.Ingress
	object := &networkingv1.Ingress{ObjectMeta: c.Meta(cluster.ComponentControlPlane, cluster.RoleAPI)}
	object.Annotations = manifest.With(manifest.With(object.Annotations, passthroughAnnotations), spec.Annotations)
	if spec.ClassName != "" {
		object.Spec.IngressClassName = &spec.ClassName
	}

	// OpenShift passes TLS through only if the path is empty. The other controllers need the path "/".
	path := "/"
	if strings.HasPrefix(spec.ClassName, "openshift") {
		path = ""
	}
	for _, r := range routes(c) {
		object.Spec.Rules = append(object.Spec.Rules, networkingv1.IngressRule{
			Host: r.host,
			IngressRuleValue: networkingv1.IngressRuleValue{HTTP: &networkingv1.HTTPIngressRuleValue{Paths: []networkingv1.HTTPIngressPath{{
				Path:     path,
				PathType: new(networkingv1.PathTypeImplementationSpecific),
				Backend: networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{
					Name: c.ObjectName(cluster.RoleAPI), Port: networkingv1.ServiceBackendPort{Number: r.port},
				}},
			}}}},
		})
	}

	result := component.Result{Objects: []manifest.Object{object}}
	// An address in the status is the only sign that a controller has accepted an Ingress.
	if live := host.Composed(observed.RefOf(object)); live.Exists() && len(observed.As[networkingv1.Ingress](live).Status.LoadBalancer.Ingress) == 0 && ptr.Deref(spec.AwaitAddress, true) {
		result.Blockers = []condition.Blocker{condition.Newf(condition.RouteNotAccepted,
			"no controller has given Ingress %s an address; check spec.endpoint.ingress.className or, if its controller gives none, set awaitAddress there to false", object.Name)}
	}
	return result
}
