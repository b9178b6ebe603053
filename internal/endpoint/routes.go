package endpoint

import (
	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// A route leads the connections that ask for a name to a port of the Service.
type route struct {
	role, host string
	port       int32
}

func routes(c *cluster.Cluster) []route {
	api, konnectivity := servicePorts(c)
	all := []route{{cluster.RoleAPI, c.Endpoint.Host, api}}
	if host := c.Endpoint.KonnectivityHost; host != "" {
		all = append(all, route{"api-konnectivity", host, konnectivity})
	}
	if host := c.Endpoint.TunnelHost; host != "" {
		all = append(all, route{"api-pods", host, cluster.TunnelPort})
	}
	return all
}

// Routes builds what has a shared proxy pass TLS through to the Service, and says
// what the proxy has not accepted. The Set is empty for the types of a Service.
func Routes(c *cluster.Cluster, host *observed.World) workload.Set {
	switch c.Endpoint.Type {
	case v1alpha1.EndpointIngress:
		return ingress(c, host)
	case v1alpha1.EndpointGateway:
		return tlsRoutes(c, host)
	}
	return workload.Set{}
}
