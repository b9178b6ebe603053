package kubernetes

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
)

const (
	kubeRouterImage = "docker.io/cloudnativelabs/kube-router:v2.11.1"

	// Every version of Kubernetes gets the same konnectivity, so that an upgrade never leaves its server
	// and agents on different releases. It is the one that Kubernetes 1.37 deploys itself.
	konnectivityServerImage = "registry.k8s.io/kas-network-proxy/proxy-server:v0.36.0"
	konnectivityAgentImage  = "registry.k8s.io/kas-network-proxy/proxy-agent:v0.36.0"
)

// coreDNSTags maps each minor version to the CoreDNS that kubeadm installs for it. A later version gets
// the last one.
var coreDNSTags = map[int]string{32: "v1.11.3", 33: "v1.12.0", 34: "v1.12.1", 35: "v1.13.1", 36: "v1.14.2", 37: "v1.14.6"}

func releaseImage(program string, v cluster.Version) string {
	return "registry.k8s.io/" + program + ":" + v.Tag()
}

func coreDNSImage(v cluster.Version) string {
	return "registry.k8s.io/coredns/coredns:" + coreDNSTags[min(v.Minor, cluster.NewestMinor)]
}

// Image implements distro.Distribution.
func (Kubernetes) Image(v cluster.Version) string { return releaseImage("kube-apiserver", v) }

// GuestImages implements distro.Distribution.
func (Kubernetes) GuestImages(c *cluster.Cluster) (images []string, rest string) {
	config, _ := decodeConfig(c)
	images = []string{konnectivityAgentImage, coreDNSImage(c.Version)}
	if config.hasKubeProxy() {
		images = append(images, releaseImage("kube-proxy", c.Version))
	}
	if !c.Network.NoPlugin {
		images = append(images, kubeRouterImage)
	}
	if c.Datastore.External() && !c.Datastore.ThroughKine {
		images = append(images, distro.KineImage) // A trial of new settings needs a datastore of its own.
	}
	if len(c.Agents) > 0 {
		images = append(images, pauseImage)
	}
	for i, image := range images {
		images[i] = c.Mirror(image)
	}
	if c.HasMachines() {
		rest = "each machine's container runtime also pulls a pause image, which its own config names"
	}
	return images, rest
}
