package agents

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/inpod"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// joinSecret builds the Secret that every pool joins with.
func joinSecret(c *cluster.Cluster, d distro.Distribution, redirected []protocol.Redirect) workload.DerivedSecret {
	derive := func(signer keys.Signer, _ map[string][]byte) workload.Derived {
		data, tokens := d.AgentSecret(c, signer.Keys)
		if redirected != nil {
			data[protocol.RedirectsFile] = []byte(tree.JSON(redirected))
		}
		return workload.Derived{Data: data, Guest: distro.BootstrapSecrets(c, tokens)}
	}
	return workload.DerivedSecret{ObjectMeta: c.Meta(component, roleSecret), Derive: derive}
}

// redirects send agent pods to the Service on the host. A guest has one advertised
// address for all its nodes, which a load balancer may deny to the host's own pods.
func redirects(c *cluster.Cluster, public endpoint.Address) []protocol.Redirect {
	internal := endpoint.Internal(c)
	if !public.Known() || public == internal {
		return []protocol.Redirect{}
	}
	api := endpoint.HostPort(internal.Host, internal.APIPort)
	// A connection is translated only once, and kube-proxy would send this one to the public address.
	service := protocol.Redirect{From: endpoint.HostPort(c.Network.ServiceCIDR.Addr().Next().String(), 443), To: api}
	if public.KonnectivityHost != "" {
		return []protocol.Redirect{service} // the two names share an address and a port
	}
	return []protocol.Redirect{
		{From: endpoint.HostPort(public.Host, public.APIPort), To: api},
		{From: endpoint.HostPort(public.Host, public.KonnectivityPort), To: endpoint.HostPort(internal.Host, internal.KonnectivityPort)},
		service,
	}
}

const redirectorName = "redirect"

// redirector is in every pod, so that a change of address restarts no agent.
func redirector(c *cluster.Cluster) corev1.Container {
	container := inpod.Container(c, redirectorName, "redirect", workload.ReadOnly("join", protocol.AgentDir))
	container.SecurityContext = workload.Confined("NET_ADMIN")
	container.SecurityContext.RunAsUser = new(int64(0))
	return container
}
