package k3s

import (
	"slices"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func TestTheImagesThatCannotBeListedAreNamed(t *testing.T) {
	c := &cluster.Cluster{Version: cluster.Version{Minor: 34, Patch: 3, Build: "k3s1"}}
	c.ControlPlane.Config = tree.Map{"disable+": "local-storage", "helm-job-image": "example.com/helm:1"}
	c.ControlPlane.Args = []string{"--disable", "metrics-server"}

	const want = "it lacks rancher/mirrored-pause, rancher/mirrored-coredns-coredns, whose tags are in the file k3s-images.txt of the k3s release v1.34.3+k3s1"
	if images, rest := (K3s{}).GuestImages(c); !slices.Equal(images, []string{"example.com/helm:1"}) || rest != want {
		t.Errorf("got %v, %q", images, rest)
	}
}
