// Package kubernetes runs upstream Kubernetes's own programs in pods. It gives the guest what kubeadm
// would: kube-proxy, CoreDNS, and the objects that `kubeadm join` reads.
package kubernetes

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Kubernetes is the distribution.
type Kubernetes struct{}

const (
	dataDir   = "/var/lib/kubernetes"
	pkiDir    = dataDir + "/pki"
	sqliteDir = dataDir + "/db"

	kineSocket         = dataDir + "/kine.sock"
	konnectivitySocket = dataDir + "/konnectivity.sock"

	// konnectivitySocket is a link to this one. See protocol.Gate.
	konnectivityOwnSocket = dataDir + "/konnectivity-server.sock"

	egressFile = "egress.yaml"
)

// egressConfig sends the API server's traffic to the guest's nodes and pods through konnectivity, because
// the host has no route to them.
const egressConfig = `apiVersion: apiserver.k8s.io/v1beta1
kind: EgressSelectorConfiguration
egressSelections:
- name: cluster
  connection:
    proxyProtocol: GRPC
    transport:
      uds:
        udsName: ` + konnectivitySocket + "\n"

// Traits implements distro.Distribution.
func (Kubernetes) Traits() cluster.Distribution {
	return cluster.Distribution{
		Name:           v1alpha1.DistributionKubernetes,
		Konnectivity:   true,
		SharesEtcd:     true,
		BootstrapGroup: bootstrapGroup,
		SignsDiscovery: true,
		KubeletKey:     "kubelet",
		Kubeadm:        true,

		SignedKubeletsKey: "kubelet.serverTLSBootstrap",
	}
}

// Server implements distro.Distribution.
func (Kubernetes) Server(c *cluster.Cluster, v *validate.Validator, address cluster.Address, store cluster.Connection) distro.Server {
	config := readConfig(c, v)
	checkRelease(c, v)
	checkConfig(c, v, config)
	checkNodeConfigs(c, v, config)
	checkPrograms(c, v, config)
	distro.CheckOverlay(c, v, !c.Network.NoPlugin)

	main, controllers, scheduler := apiServer(c, config, address, store), controllerManager(c, config), scheduler(c, config)
	addAccess(c, v, config, &main, &controllers, &scheduler)
	server := distro.Server{
		ConfigFile: egressFile,
		Config:     egressConfig,
		Program:    "kube-apiserver",
		Containers: []corev1.Container{main, controllers, scheduler, konnectivityServer(config)},
		Siblings: []protocol.Sibling{
			{Name: "kube-controller-manager", Container: containerControllerManager, AfterServer: true},
			{Name: "kube-scheduler", Container: containerScheduler, AfterServer: true},
			{Name: "konnectivity", Container: containerKonnectivity, AfterServer: true, StopsLast: true,
				Gate: &protocol.Gate{Socket: konnectivityOwnSocket, Link: konnectivitySocket, ReadyURL: "http://127.0.0.1:8092/readyz"}},
		},
		Components: []protocol.Component{
			{Name: "kube-controller-manager", URL: "https://127.0.0.1:10257/healthz"},
			{Name: "kube-scheduler", URL: "https://127.0.0.1:10259/healthz"},
			{Name: "konnectivity", URL: "http://127.0.0.1:8092/healthz"},
		},
		Prepare:    protocol.Prepare{Files: keyFiles(), Leaves: leaves(c, address)},
		Security:   podspec.RestrictedPod(),
		DataDir:    dataDir,
		SQLiteDir:  sqliteDir,
		KineSocket: kineSocket,
		Kubeconfig: kubeconfigOf(leafAdmin),
		AwaitEtcd:  true,
		Drains:     true,
	}
	if c.Datastore.ThroughKine {
		server.Containers = slices.Insert(server.Containers, 1, kine(config, store))
		server.Siblings = append(server.Siblings, protocol.Sibling{Name: "kine", Container: containerKine, StopsLast: true})
		server.SQLiteIn, server.AwaitSocket = containerKine, kineSocket
	}
	if address.Known() {
		server.API = &protocol.API{Host: address.Host, Port: address.APIPort, IPv6: c.Network.ServiceCIDR.Addr().Is6()}
		server.KubeletCertificates = &protocol.KubeletCertificates{Reserved: servingNames(c, address)}
		server.Guest = func(clusterKeys *keys.Keys) []manifest.Object {
			return slices.Concat(
				joinObjects(c, config, address, clusterKeys),
				kubeProxy(c, config, address),
				networkPlugin(c, config, address),
				konnectivityAgents(c, address),
				coreDNS(c),
			)
		}
	}
	addPassthrough(c, address, &server)
	return server
}
