package distro

import "github.com/function-managed-cluster/function-managed-cluster/internal/cluster"

// Issuer returns the default issuer of the guest's ServiceAccount tokens.
func Issuer(c *cluster.Cluster) string {
	return "https://kubernetes.default.svc." + c.Network.ClusterDomain
}

// KeySetURL returns where the default issuer's discovery document says that its keys are. Left to itself, the API
// server names its address on the host, which the guest's pods may be unable to resolve or reach.
func KeySetURL(c *cluster.Cluster) string { return Issuer(c) + "/" + cluster.KeySetPath }
