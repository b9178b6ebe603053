package endpoint

import (
	"cmp"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

const gatewayGroup = "gateway.networking.k8s.io"

// A tlsRoute has the fields that every version of the Gateway API's TLSRoute shares.
type tlsRoute struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec   tlsRouteSpec `json:"spec"`
	Status struct {
		Parents []parentStatus `json:"parents"`
	} `json:"status"`
}

type tlsRouteSpec struct {
	ParentRefs []v1alpha1.ParentReference `json:"parentRefs"`
	Hostnames  []string                   `json:"hostnames"`
	Rules      []tlsRouteRule             `json:"rules"`
}

type tlsRouteRule struct {
	BackendRefs []backendRef `json:"backendRefs"`
}

type backendRef struct {
	Name string `json:"name"`
	Port int32  `json:"port"`
}

type parentStatus struct {
	ParentRef  v1alpha1.ParentReference `json:"parentRef"`
	Conditions observed.Conditions      `json:"conditions"`
}

// tlsRoutes builds a TLSRoute for each name, since a TLSRoute has a single rule.
func tlsRoutes(c *cluster.Cluster, host *observed.Host) component.Result {
	version := tlsRouteVersion(host)
	if version == "" {
		// Composing a kind that the host lacks would fail the whole reconcile.
		return component.Result{Blockers: []condition.Blocker{condition.New(condition.RouteNotAccepted,
			"the host has no TLSRoutes; ask the platform team to install the Gateway API, or use another spec.endpoint.type")}}
	}

	var result component.Result
	for _, r := range routes(c) {
		object := &tlsRoute{
			TypeMeta:   metav1.TypeMeta{APIVersion: gatewayGroup + "/" + version, Kind: "TLSRoute"},
			ObjectMeta: c.Meta(cluster.ComponentControlPlane, r.role),
			Spec: tlsRouteSpec{
				ParentRefs: c.Endpoint.Gateway.ParentRefs,
				Hostnames:  []string{r.host},
				Rules:      []tlsRouteRule{{BackendRefs: []backendRef{{Name: c.ObjectName(cluster.RoleAPI), Port: r.port}}}},
			},
		}
		result.Objects = append(result.Objects, object)
		if live := host.Composed(observed.RefOf(object)); live.Exists() {
			for _, parent := range object.Spec.ParentRefs {
				result.Blockers = append(result.Blockers, whyNotAccepted(object, observed.As[tlsRoute](live), parent))
			}
		}
	}
	return result
}

// tlsRouteVersion returns the newest version that the host serves, or "".
//
// Fetching the CRD makes Crossplane cache them all, so that is left to hosts without v1. There it is
// worth it: Crossplane watches the CRD, and the routes move on before their version stops being served.
func tlsRouteVersion(host *observed.Host) string {
	const crdName = "tlsroutes." + gatewayGroup
	v1 := schema.GroupVersionKind{Group: gatewayGroup, Version: "v1", Kind: "TLSRoute"}
	var onV1, onOlder bool
	for _, route := range host.AllComposed(v1.Kind) {
		onV1, onOlder = onV1 || route.GroupVersionKind() == v1, onOlder || route.GroupVersionKind() != v1
	}
	if onV1 {
		return v1.Version
	}
	if !onOlder && host.OffersSchemas() {
		if host.Serves(v1, crdName) {
			return v1.Version
		}
		if _, fetched := host.Schema(v1); !fetched {
			return "" // Crossplane calls again.
		}
	}

	crd, established := host.CRD(crdName)
	if crd.Name == "" && host.Preview() {
		return "v1"
	}
	for _, version := range []string{"v1", "v1alpha3", "v1alpha2"} {
		if established && apihelpers.HasServedCRDVersion(crd, version) {
			return version
		}
	}
	return ""
}

// whyNotAccepted returns a blocker unless the parent Gateway has accepted the route's current
// generation.
func whyNotAccepted(object, live *tlsRoute, parent v1alpha1.ParentReference) condition.Blocker {
	namespace := cmp.Or(parent.Namespace, object.Namespace)
	gateway := cmp.Or(parent.Kind, "Gateway") + " " + namespace + "/" + parent.Name
	for _, status := range live.Status.Parents {
		ref, accepted := status.ParentRef, status.Conditions.Get("Accepted")
		if ref.Name != parent.Name || cmp.Or(ref.Namespace, object.Namespace) != namespace ||
			ref.SectionName != parent.SectionName || !ptr.Equal(ref.Port, parent.Port) || accepted.Type == "" {
			continue
		}
		if accepted.ObservedGeneration != 0 && accepted.ObservedGeneration < live.Generation {
			break
		}
		for _, c := range []metav1.Condition{accepted, status.Conditions.Get("ResolvedRefs")} {
			if c.Type != "" && c.Status != metav1.ConditionTrue {
				return condition.Newf(condition.RouteNotAccepted, "%s does not accept TLSRoute %s for %s: %.100s (%.300s); it needs a TLS listener in mode Passthrough that allows this namespace and that name",
					gateway, object.Name, object.Spec.Hostnames[0], c.Reason, cmp.Or(c.Message, "it says no more"))
			}
		}
		return condition.Blocker{}
	}
	return condition.Newf(condition.RouteNotAccepted, "%s has not answered TLSRoute %s; if this lasts, check spec.endpoint.gateway.parentRefs, and that its controller serves TLSRoutes", gateway, object.Name)
}
