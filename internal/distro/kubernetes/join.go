package kubernetes

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientcmdv1 "k8s.io/client-go/tools/clientcmd/api/v1"
	certutil "k8s.io/client-go/util/cert"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const (
	bootstrapGroup = "system:bootstrappers:kubeadm:default-node-token"
	kubeadmVersion = "kubeadm.k8s.io/v1beta4"
)

// Join implements distro.Distribution.
func (Kubernetes) Join(clusterKeys *keys.Keys, address cluster.Address, token keys.BootstrapToken, machine distro.Machine) (encoded, command string) {
	server, pin := cluster.HostPort(address.Host, address.APIPort), caPin(clusterKeys)
	kubelet := append(registrationFlags(distro.Pairs(machine.Node.NodeLabels), machine.Node.NodeTaints), machine.KubeletFlags()...)
	if len(kubelet) == 0 {
		return token.String(), distro.Words("sudo", "kubeadm", "join", server, "--token", token.String(), "--discovery-token-ca-cert-hash", pin)
	}

	// kubeadm has no flag for labels or taints, so the command passes it a JoinConfiguration.
	var extraArgs []tree.Map
	for _, flag := range kubelet {
		name, value, _ := strings.Cut(flag, "=")
		extraArgs = append(extraArgs, tree.Map{"name": flagName(name), "value": value})
	}
	config := tree.Map{
		"apiVersion":       kubeadmVersion,
		"kind":             "JoinConfiguration",
		"discovery":        tree.Map{"bootstrapToken": tree.Map{"apiServerEndpoint": server, "token": token.String(), "caCertHashes": []string{pin}}},
		"nodeRegistration": tree.Map{"kubeletExtraArgs": extraArgs},
	}
	return token.String(), distro.Words("echo", tree.JSON(config)) + " | sudo kubeadm join --config /dev/stdin"
}

// registrationFlags returns the kubelet's flags that give its Node labels and taints.
func registrationFlags(labels, taints []string) []string {
	return append(distro.ListFlag("--node-labels", labels), distro.ListFlag("--register-with-taints", taints)...)
}

// caPin returns the hash of the CA's public key, with which `kubeadm join` verifies the cluster.
func caPin(clusterKeys *keys.Keys) string {
	chain, err := certutil.ParseCertsPEM(clusterKeys.Server.PEM)
	utilruntime.Must(err) // The keys were parsed when they were loaded, so an error here is a bug.
	return fmt.Sprintf("sha256:%x", sha256.Sum256(chain[0].RawSubjectPublicKeyInfo))
}

// joinObjects builds the ConfigMaps that `kubeadm join` reads, and the RBAC that a new node needs. They
// have the names that kubeadm gives them.
func joinObjects(c *cluster.Cluster, config config, address cluster.Address, clusterKeys *keys.Keys) []manifest.Object {
	joining := rbacv1.Subject{APIGroup: rbacv1.GroupName, Kind: rbacv1.GroupKind, Name: bootstrapGroup}
	nodes := rbacv1.Subject{APIGroup: rbacv1.GroupName, Kind: rbacv1.GroupKind, Name: "system:nodes"}
	const approval = "system:certificates.k8s.io:certificatesigningrequests:"

	// The controller manager adds a signature to cluster-info for each token. Server-side
	// apply leaves those entries alone.
	info := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Name: "cluster-info", Namespace: metav1.NamespacePublic},
		Data:       map[string]string{"kubeconfig": discoveryKubeconfig(address, clusterKeys)},
	}
	kubeadm := &corev1.ConfigMap{ObjectMeta: inSystem("kubeadm-config"), Data: map[string]string{"ClusterConfiguration": tree.YAML(clusterConfiguration(c, address))}}
	kubelet := &corev1.ConfigMap{ObjectMeta: inSystem("kubelet-config"), Data: map[string]string{"kubelet": tree.YAML(kubeletConfig(c, config.Kubelet))}}

	return slices.Concat(
		readableBy(info, "kubeadm:bootstrap-signer-clusterinfo", user("system:anonymous")),
		readableBy(kubeadm, "kubeadm:nodes-kubeadm-config", joining, nodes),
		readableBy(kubelet, "kubeadm:kubelet-config", joining, nodes),
		clusterGrant("kubeadm:get-nodes", joining, rule("", []string{"nodes"}, "get")),
		[]manifest.Object{
			clusterBinding("kubeadm:kubelet-bootstrap", "system:node-bootstrapper", joining),
			clusterBinding("kubeadm:node-autoapprove-bootstrap", approval+"nodeclient", joining),
			clusterBinding("kubeadm:node-autoapprove-certificate-rotation", approval+"selfnodeclient", nodes),
			clusterBinding("kubeadm:apiserver-kubelet-client", "system:kubelet-api-admin", user(userKubeletClient)),
		},
	)
}

func discoveryKubeconfig(address cluster.Address, clusterKeys *keys.Keys) string {
	return tree.JSON(clientcmdv1.Config{
		APIVersion: "v1",
		Kind:       "Config",
		Clusters:   []clientcmdv1.NamedCluster{{Cluster: clientcmdv1.Cluster{Server: address.URL(), CertificateAuthorityData: clusterKeys.Server.Trusted}}},
	})
}

func clusterConfiguration(c *cluster.Cluster, address cluster.Address) tree.Map {
	config := tree.Map{
		"apiVersion":           kubeadmVersion,
		"kind":                 "ClusterConfiguration",
		"clusterName":          c.Name,
		"kubernetesVersion":    c.Version.String(),
		"controlPlaneEndpoint": cluster.HostPort(address.Host, address.APIPort),
		"networking": tree.Map{
			"dnsDomain":     c.Network.ClusterDomain,
			"podSubnet":     cluster.JoinCIDRs(c.Network.PodCIDRs()),
			"serviceSubnet": cluster.JoinCIDRs(c.Network.ServiceCIDRs()),
		},
	}
	if registry := c.Platform.Images.Registry; registry != "" {
		config["imageRepository"] = registry
	}
	return config
}

// kubeletConfig sets only what is the same on every node. kubeadm fills in the rest for each machine.
func kubeletConfig(c *cluster.Cluster, given tree.Map) tree.Map {
	return tree.Merge(tree.Map{
		"apiVersion":         "kubelet.config.k8s.io/v1beta1",
		"kind":               "KubeletConfiguration",
		"clusterDomain":      c.Network.ClusterDomain,
		"clusterDNS":         []any{distro.DNSAddress(c.Network.ServiceCIDR).String()},
		"rotateCertificates": true,
		"serverTLSBootstrap": true,
	}, given)
}

func readableBy(config *corev1.ConfigMap, role string, subjects ...rbacv1.Subject) []manifest.Object {
	read := rule("", []string{"configmaps"}, "get")
	read.ResourceNames = []string{config.Name}
	return append(grant(metav1.ObjectMeta{Name: role, Namespace: config.Namespace}, read, subjects...), config)
}
