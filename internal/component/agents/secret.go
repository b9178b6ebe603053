package agents

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// joinSecret builds the Secret that every pool joins with. It also names the pods whose Nodes have been drained.
func joinSecret(in component.Input, redirected []protocol.Redirect, drained []string) component.Secret {
	c := in.Cluster
	return in.DeriveSecret(c.Meta(cluster.ComponentAgent, roleSecret), func(signer keys.Signer, _ map[string][]byte) component.SecretContent {
		data, tokens := in.Distribution().AgentSecret(c, signer.Keys)
		if redirected != nil {
			data[protocol.RedirectsFile] = []byte(tree.JSON(redirected))
		}
		if len(drained) > 0 {
			data[protocol.DrainedFile] = []byte(strings.Join(drained, "\n") + "\n")
		}
		return component.SecretContent{Data: data, GuestObjects: distro.BootstrapSecrets(c, tokens)}
	})
}

// redirects returns the rules that send an agent pod's connections straight to the API Service on the
// host. All of a guest's nodes dial the same advertised address, but a load balancer may refuse
// connections from the host's own pods.
func redirects(c *cluster.Cluster, public cluster.Address) []protocol.Redirect {
	internal := c.InternalAddress()
	dialsServers := c.Distribution.TunnelPerServer != nil && !c.Tunnel.Advertised && !c.Tunnel.InForce
	if !public.Known() || dialsServers {
		return []protocol.Redirect{}
	}
	api := cluster.HostPort(internal.Host, internal.APIPort)
	// The guest's kubernetes Service needs its own rule. kube-proxy would translate its address to the
	// public one, and a connection is translated only once. If that is the Service on the host, the rule still
	// serves a host on which the helper must relay.
	service := protocol.Redirect{From: cluster.HostPort(c.Network.ServiceCIDR.Addr().Next().String(), 443), To: api}
	if public == internal {
		return []protocol.Redirect{service}
	}
	if public.KonnectivityHost != "" {
		return []protocol.Redirect{service} // The two names share an address and a port, so a redirect cannot tell them apart.
	}
	endpoint := protocol.Redirect{From: cluster.HostPort(public.Host, public.APIPort), To: api}
	if !c.Distribution.Konnectivity {
		return []protocol.Redirect{endpoint, service}
	}
	return []protocol.Redirect{
		endpoint,
		{From: cluster.HostPort(public.Host, public.KonnectivityPort), To: cluster.HostPort(internal.Host, internal.KonnectivityPort)},
		service,
	}
}

const redirectorName = "redirect"

// redirector returns the sidecar that applies the redirects. A pod has it even while there are no
// redirects, so that a change of address restarts no agent.
func redirector(c *cluster.Cluster) corev1.Container {
	container := podspec.HelperContainer(c, redirectorName, "redirect", podspec.ReadOnly("join", protocol.AgentDir))
	container.SecurityContext = podspec.RestrictedContainer("NET_ADMIN")
	container.SecurityContext.RunAsUser = new(int64(0))
	return container
}
