package k0s

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// mirrorImages moves the guest's system images to the platform's registry.
func mirrorImages(c *cluster.Cluster, config *tree.Config) {
	registry := c.Platform.Images.Registry
	if registry == "" {
		return
	}
	config.Own("spec.images.repository", registry)
	// The tenant's images are mirrored here too, because k0s skips any image whose name merely starts with
	// the repository's, such as mirror.example.com.evil.org.
	tree.Walk(tree.Get(config.Values, "spec.images"), func(spec tree.Map) {
		if image, ok := spec["image"].(string); ok {
			spec["image"] = c.Mirror(image)
		}
	})
}

// imageTable has a row for each release of k0s, from its pkg/constant, and a column for
// each key of spec.images. A cell is a whole image, or the tag of one in quay.io/k0sproject.
//
//go:embed images.csv
var imageTable string

// A systemImage is an image that k0s may run in the guest.
type systemImage struct {
	key, name string
	needed    bool
}

func routerImage(c *cluster.Cluster) systemImage {
	return systemImage{"kuberouter.cni", "kube-router", runsPlugin(c, "kuberouter")}
}

func systemImages(c *cluster.Cluster) []systemImage {
	return []systemImage{
		{"konnectivity", "apiserver-network-proxy-agent", !disables(c, "konnectivity-server")},
		{"metricsserver", "metrics-server", !disables(c, "metrics-server")},
		{"pause", "pause", true},
		{"kubeproxy", "kube-proxy", !disables(c, "kube-proxy") && tree.Get(c.ControlPlane.Config, "spec.network.kubeProxy.disabled") != true},
		{"coredns", "coredns", !disables(c, "coredns")},
		{"pushgateway", "pushgateway-ttl", slices.ContainsFunc(cmdline.ParseFlags(c.ControlPlane.Args), isScraper)},
		routerImage(c),
		{"kuberouter.cniInstaller", "cni-node", runsPlugin(c, "kuberouter")},
		{"calico.cni", "calico-cni", runsPlugin(c, "calico")},
		{"calico.node", "calico-node", runsPlugin(c, "calico")},
		{"calico.kubecontrollers", "calico-kube-controllers", runsPlugin(c, "calico")},
	}
}

// releaseImages returns a release's row of imageTable, by column name. The result is empty for a
// release that the table does not have.
func releaseImages(v cluster.Version) map[string]string {
	rows := strings.Fields(imageTable)
	keys, cells := strings.Split(rows[0], ","), map[string]string{}
	for _, row := range rows {
		if strings.HasPrefix(row, v.String()+",") {
			for i, cell := range strings.Split(row, ",") {
				cells[keys[i]] = cell
			}
		}
	}
	return cells
}

// locate returns the name and the tag under which k0s runs the image. The tag is empty if
// neither the config nor the release's cells have it.
func (image systemImage) locate(c *cluster.Cluster, cells map[string]string) (name, tag string) {
	config, at := c.ControlPlane.Config, "spec.images."+image.key
	name, tag, whole := strings.Cut(cells[image.key], ":")
	if !whole {
		name, tag = "quay.io/k0sproject/"+image.name, cells[image.key]
	}
	if at == routerImageKey {
		tag = cmp.Or(routerTag(c), tag)
	}
	// k0s replaces each image's host with the config's repository, just as Mirror
	// does with the platform's registry.
	var moved cluster.Cluster
	moved.Platform.Images.Registry = cmp.Or(c.Platform.Images.Registry, tree.Text(config, "spec.images.repository"))
	return moved.Mirror(cmp.Or(tree.Text(config, at+".image"), name)), cmp.Or(tree.Text(config, at+".version"), tag)
}

// GuestImages implements distro.Distribution.
func (K0s) GuestImages(c *cluster.Cluster) (images []string, rest string) {
	config, cells := c.ControlPlane.Config, releaseImages(c.Version)
	var untagged, missing []string
	for _, image := range systemImages(c) {
		name, tag := image.locate(c, cells)
		switch {
		case !image.needed:
		case tag == "":
			untagged = append(untagged, name)
		default:
			images = append(images, name+":"+tag)
		}
	}
	if sizer := tunnelSizerImage(c); sizesTunnels(c) && !slices.Contains(images, sizer) {
		images = append(images, sizer)
	}
	if len(untagged) > 0 {
		missing = append(missing, fmt.Sprintf("the tags of %s, since k0s %s is not a release that this function knows (its `k0s airgap list-images` has them)", strings.Join(untagged, ", "), c.Version))
	}
	if charts, _ := tree.Get(config, "spec.extensions.helm.charts").([]any); len(charts) > 0 {
		missing = append(missing, "the images of the charts in "+cluster.ConfigField("spec.extensions.helm").String())
	}
	if len(missing) > 0 {
		rest = "it lacks " + strings.Join(missing, ", and ")
	}
	return images, rest
}
