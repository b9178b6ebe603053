// Package components knows what a cluster is made of. It is the only package that
// imports every builder, so that the planner needs to know none of them.
package components

import (
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/internal/addon"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/k0s"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/k3s"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/kubernetes"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// A Catalog lists the distributions and the add-ons that a spec may ask for.
type Catalog struct {
	Distributions []distro.Distribution
	Addons        []addon.Builder
}

// Standard returns the catalog of this release.
func Standard() Catalog {
	return Catalog{
		Distributions: []distro.Distribution{k0s.K0s{}, k3s.K3s{}, kubernetes.Kubernetes{}},
		Addons:        addon.All,
	}
}

// Traits returns those of every distribution.
func (cat Catalog) Traits() []cluster.Distribution {
	traits := make([]cluster.Distribution, len(cat.Distributions))
	for i, d := range cat.Distributions {
		traits[i] = d.Traits()
	}
	return traits
}

func (cat Catalog) distribution(c *cluster.Cluster) distro.Distribution {
	return cat.Distributions[slices.IndexFunc(cat.Distributions, func(d distro.Distribution) bool { return d.Traits().Name == c.Distribution.Name })]
}

// Images lists what a cluster pulls, including what no composed resource shows.
func (cat Catalog) Images(c *cluster.Cluster, built Built) (images, warnings []string) {
	images, rest := cat.distribution(c).GuestImages(c)
	if rest != "" {
		warnings = []string{"the list of images is not complete: " + rest}
	}
	if c.HelperImage == cluster.UnknownHelperImage {
		warnings = append(warnings, c.Mirror(c.HelperImage)+" stands for the function's own image; set images.helper in the Input to list it by name")
	}
	for _, w := range built.workloads() {
		for container := range workload.Containers(&workload.Template(w.Object).Spec) {
			images = append(images, container.Image)
		}
	}
	slices.Sort(images)
	return slices.Compact(images), warnings
}
