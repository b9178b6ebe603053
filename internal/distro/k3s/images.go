package k3s

import (
	"fmt"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// GuestImages implements distro.Distribution. It can name the images that a config needs, but not their
// tags, which differ with each release of k3s.
func (K3s) GuestImages(c *cluster.Cluster) (images []string, rest string) {
	helm, ownHelmImage := !isOn(c, "disable-helm-controller"), valueInForce("")(c, c.ControlPlane.Config["helm-job-image"])
	if helm && ownHelmImage != "" {
		images = append(images, c.Mirror(ownHelmImage))
	}
	var untagged []string
	for _, image := range []struct {
		name   string
		needed bool
	}{
		{"mirrored-pause", true},
		{"mirrored-coredns-coredns", !disables(c, "coredns")},
		{"mirrored-metrics-server", !disables(c, "metrics-server")},
		{"local-path-provisioner", !disables(c, "local-storage")},
		{"mirrored-library-busybox", !disables(c, "local-storage")},
		{"mirrored-library-traefik", !disables(c, "traefik")},
		{"klipper-lb", !disables(c, "servicelb")},
		{"klipper-helm", helm && ownHelmImage == ""},
	} {
		if image.needed {
			untagged = append(untagged, "rancher/"+image.name)
		}
	}
	return images, fmt.Sprintf("it lacks %s, whose tags are in the file k3s-images.txt of the k3s release %s", strings.Join(untagged, ", "), c.Version)
}
