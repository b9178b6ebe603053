package endpoint

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const gatewayGroup = "gateway.networking.k8s.io"

// A tlsRoute has the fields that every version of the Gateway API's TLSRoute shares.
type tlsRoute struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec tlsRouteSpec `json:"spec"`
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

// tlsRoutes builds a TLSRoute for each name, as one has a single rule.
func tlsRoutes(c *cluster.Cluster, host *observed.World) workload.Set {
	version := tlsRouteVersion(host)
	if version == "" {
		// Composing a kind that the host lacks would fail the whole reconcile.
		return workload.Set{Waits: []condition.Wait{condition.For(condition.RouteNotAccepted,
			"the host has no TLSRoutes; ask the platform team to install the Gateway API, or use another spec.endpoint.type")}}
	}
	var set workload.Set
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
		set.Objects = append(set.Objects, object)
		if live := host.Composed(workload.RefOf(object)); live.Exists() {
			for _, parent := range object.Spec.ParentRefs {
				set.Waits = append(set.Waits, verdict(object, live, parent))
			}
		}
	}
	return set
}

// tlsRouteVersion returns the newest version that the host serves, or "".
func tlsRouteVersion(host *observed.World) string {
	definition := host.ClusterWide("apiextensions.k8s.io/v1", "CustomResourceDefinition", "tlsroutes."+gatewayGroup)
	served := map[string]bool{"v1": !definition.Exists() && host.Preview()}
	for version := range definition.Items("spec", "versions") {
		served[version.Text("name")] = version.Bool("served") && observed.IsTrue(definition, "Established")
	}
	for _, version := range []string{"v1", "v1alpha3", "v1alpha2"} {
		if served[version] {
			return version
		}
	}
	return ""
}

// verdict says what keeps a Gateway from serving a route.
func verdict(object *tlsRoute, live wire.Doc, parent v1alpha1.ParentReference) condition.Wait {
	gateway := cmp.Or(parent.Kind, "Gateway") + " " + cmp.Or(parent.Namespace, object.Namespace) + "/" + parent.Name
	for status := range live.Items("status", "parents") {
		ref, accepted := status.Get("parentRef"), saidOf(status, "Accepted")
		if ref.Text("name") != parent.Name || cmp.Or(ref.Text("namespace"), object.Namespace) != cmp.Or(parent.Namespace, object.Namespace) ||
			ref.Text("sectionName") != parent.SectionName || ref.Int("port") != ptr.Deref(parent.Port, 0) || !accepted.Exists() {
			continue
		}
		if seen := accepted.Int("observedGeneration"); seen != 0 && seen < live.Int("metadata", "generation") {
			break
		}
		for _, said := range []wire.Doc{accepted, saidOf(status, "ResolvedRefs")} {
			if said.Exists() && said.Text("status") != string(metav1.ConditionTrue) {
				return condition.Forf(condition.RouteNotAccepted, "%s does not accept TLSRoute %s for %s: %.100s (%.300s); it needs a TLS listener in mode Passthrough that allows this namespace and that name",
					gateway, object.Name, object.Spec.Hostnames[0], said.Text("reason"), cmp.Or(said.Text("message"), "it says no more"))
			}
		}
		return condition.Wait{}
	}
	return condition.Forf(condition.RouteNotAccepted, "%s has not answered TLSRoute %s; if this lasts, check spec.endpoint.gateway.parentRefs, and that its controller serves TLSRoutes", gateway, object.Name)
}

// saidOf returns one of the conditions that a Gateway has set on a route.
func saidOf(status wire.Doc, conditionType string) wire.Doc {
	for said := range status.Items("conditions") {
		if said.Text("type") == conditionType {
			return said
		}
	}
	return wire.Doc{}
}
