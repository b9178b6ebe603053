package k0s

import (
	"slices"
	"strings"
	"testing"

	"github.com/distribution/reference"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func release(t *testing.T, version string) *cluster.Cluster {
	t.Helper()
	v, ok := K0s{}.Traits().ParseVersion(version)
	if !ok {
		t.Fatalf("%s is no version", version)
	}
	return &cluster.Cluster{Version: v}
}

func TestEveryListedReleaseHasAllItsImages(t *testing.T) {
	for _, row := range strings.Fields(imageTable)[1:] {
		version, _, _ := strings.Cut(row, ",")
		for provider, count := range map[string]int{"kuberouter": 8, "calico": 9, "custom": 6} {
			c := release(t, version)
			c.ControlPlane.Args = []string{"--enable-metrics-scraper"}
			c.ControlPlane.Config = tree.Map{"spec": tree.Map{"network": tree.Map{"provider": provider}}}
			images, rest := K0s{}.GuestImages(c)
			if len(images) != count || rest != "" {
				t.Errorf("%s with %s: got %v, %q", version, provider, images, rest)
			}
			for _, image := range images {
				if _, err := reference.ParseNamed(image); err != nil {
					t.Errorf("%s: %s: %v", version, image, err)
				}
			}
		}
	}
}

func TestTheListFollowsTheConfig(t *testing.T) {
	c := release(t, "1.30.0")
	c.ControlPlane.Args = []string{"--disable-components", "konnectivity-server,network-provider,kube-proxy"}
	c.ControlPlane.Config = tree.Map{"spec": tree.Map{"images": tree.Map{"repository": "example.com/a", "coredns": tree.Map{"version": "9"}}}}
	want := []string{"example.com/a/metrics-server/metrics-server:v0.7.1", "example.com/a/pause:3.9", "example.com/a/k0sproject/coredns:9"}
	if got, rest := (K0s{}).GuestImages(c); !slices.Equal(got, want) || rest != "" {
		t.Errorf("got %v, %q", got, rest)
	}
}

func TestWhatCannotBeListedIsNamed(t *testing.T) {
	c := release(t, "1.99.1")
	c.ControlPlane.Config = tree.Map{"spec": tree.Map{"extensions": tree.Map{"helm": tree.Map{"charts": []any{tree.Map{}}}}}}
	images, rest := K0s{}.GuestImages(c)
	if len(images) > 0 || !strings.Contains(rest, "quay.io/k0sproject/kube-router") || strings.Contains(rest, "calico") || !strings.Contains(rest, "spec.extensions.helm") {
		t.Errorf("got %v, %q", images, rest)
	}
}
