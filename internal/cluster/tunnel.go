package cluster

// AnnotationKeptService on the control plane's pod template says that its API server leaves the
// endpoints of the guest's Service `kubernetes` to the helper.
const AnnotationKeptService = Prefix + "kept-service"

// A Tunnel says where nodes find the servers, on a distribution whose nodes open a tunnel to each
// endpoint of the guest's Service `kubernetes`. Those endpoints are either the servers' own
// addresses, or the advertised address. On other distributions it is zero.
type Tunnel struct {
	// Advertised is set if the endpoints are to be the advertised address. InForce is set while the
	// control plane has a pod template for that, which a running one takes only when it restarts.
	Advertised, InForce bool

	// MachinesAdded is set if the cluster got its first machines while it ran.
	MachinesAdded bool

	// Needs says why machines must reach the host's pod network, and how to avoid that. It is empty
	// if they need not, and in a cluster that has never had machines.
	Needs string
}

// TunnelPerServer describes a distribution whose servers each reach only the nodes that have a
// tunnel to them, and whose nodes open one to each endpoint of the guest's Service `kubernetes`.
type TunnelPerServer struct {
	// ChoosesReconciler reports whether spec.controlPlane sets the API server's endpoint-reconciler-type.
	ChoosesReconciler func(*Cluster) bool
}
