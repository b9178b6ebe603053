package distro

import "net/netip"

// RouterAdminPort is the flag of kube-router, from v2.6.0 on, that turns off GoBGP's admin
// API when it is 0. Before v2.9.0 that API lets anyone who reaches a node change its routes.
const RouterAdminPort = "gobgp-admin-port"

// DNSAddress returns the tenth address of a Service range, where k3s and kubeadm expect the cluster's DNS.
func DNSAddress(services netip.Prefix) netip.Addr {
	address := services.Addr()
	for range 10 {
		address = address.Next()
	}
	return address
}
