package k0s

import (
	"cmp"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// mirrorImages moves the guest's system images to the platform's registry.
func mirrorImages(c *cluster.Cluster, config *tree.Config) {
	registry := c.Platform.Images.Registry
	if registry == "" {
		return
	}
	config.Own("spec.images.repository", registry)
	// k0s leaves alone any image that merely starts with the repository's name,
	// as mirror.example.com.evil.org does.
	tree.Walk(tree.Get(config.Values, "spec.images"), func(spec tree.Map) {
		if image, ok := spec["image"].(string); ok {
			spec["image"] = c.Mirror(image)
		}
	})
}

// A systemImage is one that k0s runs in the guest, as of listedVersion.
type systemImage struct {
	key, name, tag string

	// provider is the network provider that needs the image, or "" for all.
	provider string
}

const listedVersion = "v1.34.3+k0s.0"

var systemImages = []systemImage{
	{"konnectivity", "apiserver-network-proxy-agent", "v0.33.0", ""},
	{"metricsserver", "metrics-server", "v0.7.2-0", ""},
	{"pause", "pause", "3.10.1", ""},
	{"kubeproxy", "kube-proxy", "v1.34.3", ""},
	{"coredns", "coredns", "1.13.2", ""},
	{"kuberouter.cni", "kube-router", "v2.6.2-iptables1.8.11-0", "kuberouter"},
	{"kuberouter.cniInstaller", "cni-node", "1.8.0-k0s.0", "kuberouter"},
	{"calico.cni", "calico-cni", "v3.29.7-0", "calico"},
	{"calico.node", "calico-node", "v3.29.7-0", "calico"},
	{"calico.kubecontrollers", "calico-kube-controllers", "v3.29.7-0", "calico"},
}

// GuestImages implements distro.Distribution.
func (K0s) GuestImages(c *cluster.Cluster) (images []string, rest string) {
	const ask = "`k0s airgap list-images --all` of this release lists the guest's system images"
	if c.Version.String() != listedVersion {
		return nil, ask
	}
	setting := func(path, fallback string) string {
		text, _ := tree.Get(c.ControlPlane.Config, path).(string)
		return cmp.Or(text, fallback)
	}
	provider, repository := setting("spec.network.provider", "kuberouter"), setting("spec.images.repository", "quay.io")
	if c.Platform.Images.Registry != "" {
		repository = "quay.io"
	}
	for _, image := range systemImages {
		if image.provider == "" || image.provider == provider {
			at := "spec.images." + image.key
			images = append(images, c.Mirror(setting(at+".image", repository+"/k0sproject/"+image.name)+":"+setting(at+".version", image.tag)))
		}
	}
	if slices.ContainsFunc(c.ControlPlane.Args, func(arg string) bool { return strings.Contains(arg, "enable-metrics-scraper") }) {
		rest = ask
	}
	return images, rest
}
