package kubernetes

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
)

// These are the names of the leaf certificates and of their users. The helper issues the certificates
// whenever a pod starts.
const (
	leafServing           = "apiserver"
	leafKubeletClient     = "kubelet-client"
	leafFrontProxy        = "front-proxy-client"
	leafControllerManager = "controller-manager"
	leafScheduler         = "scheduler"
	leafKonnectivity      = "konnectivity"
	leafAdmin             = "admin"

	userKubeletClient = "kube-apiserver-kubelet-client"
	userFrontProxy    = "front-proxy-client"
	userKonnectivity  = "system:konnectivity-server"
)

// signingCert is the server CA's certificate without its chain, because the controller manager refuses a
// file with more than one certificate.
const signingCert = pkiDir + "/signing.crt"

func certOf(name string) string       { return pkiDir + "/" + name + ".crt" }
func keyOf(name string) string        { return pkiDir + "/" + name + ".key" }
func kubeconfigOf(name string) string { return pkiDir + "/" + name + ".conf" }

// trustBundleOf returns the file with every certificate that is trusted for a CA.
func trustBundleOf(authority string) string { return certOf(authority) }

// keyFiles copies the keys out of the mounted Secret, so that a pod's keys change only when it restarts.
func keyFiles() []protocol.File {
	var files []protocol.File
	for _, name := range []string{"ca.crt", "ca.key", "front-proxy-ca.crt", keys.ServiceAccountPublic, keys.ServiceAccountKey} {
		files = append(files, protocol.File{From: protocol.KeysDir + "/" + name, To: pkiDir + "/" + name, Mode: 0o600})
	}
	return append(files, protocol.File{From: protocol.KeysDir + "/ca.crt", To: signingCert, Mode: 0o600, FirstBlock: true})
}

func leaves(c *cluster.Cluster, address cluster.Address) []protocol.Leaf {
	const serverCA = protocol.KeysDir + "/" + keys.ServerCA
	client := func(name, user string, groups ...string) protocol.Leaf {
		return protocol.Leaf{
			Path: pkiDir + "/" + name, Authority: serverCA, CommonName: user, Groups: groups,
			Server: "https://" + cluster.HostPort("127.0.0.1", cluster.DefaultAPIPort), ServerCA: trustBundleOf(keys.ServerCA),
		}
	}
	return []protocol.Leaf{
		{Path: pkiDir + "/" + leafServing, Authority: serverCA, CommonName: "kube-apiserver", Names: servingNames(c, address)},
		{Path: pkiDir + "/" + leafKubeletClient, Authority: serverCA, CommonName: userKubeletClient},
		{Path: pkiDir + "/" + leafFrontProxy, Authority: protocol.KeysDir + "/" + keys.FrontProxyCA, CommonName: userFrontProxy},
		client(leafControllerManager, "system:kube-controller-manager"),
		client(leafScheduler, "system:kube-scheduler"),
		client(leafKonnectivity, userKonnectivity),
		client(leafAdmin, "managed-cluster-helper", "system:masters"),
	}
}

func servingNames(c *cluster.Cluster, address cluster.Address) []string {
	names := append(c.SANs(address),
		"localhost", "127.0.0.1", c.Network.ServiceCIDR.Addr().Next().String(),
		"kubernetes", "kubernetes.default", "kubernetes.default.svc", "kubernetes.default.svc."+c.Network.ClusterDomain,
	)
	return sets.List(sets.New(names...))
}
