package cluster

import (
	"strings"
	"testing"

	"github.com/distribution/reference"
)

func FuzzParseVersion(f *testing.F) {
	for _, seed := range []string{"1.34.3", "v1.34.3+k0s.0", "v1.34.3-k3s2", "1.34", "1.034.3", "v1.34.3\n", "v2.0.0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, d := range []Distribution{{Name: "k0s", BuildPrefix: "k0s."}, {Name: "k3s", BuildPrefix: "k3s", FirstBuild: 1}} {
			v, ok := d.ParseVersion(text)
			if !ok {
				continue
			}
			for _, written := range []string{v.String(), v.Tag()} {
				if again, _ := d.ParseVersion(written); again != v {
					t.Errorf("%q is %s, which reads back as %s", text, written, again)
				}
			}
			if _, err := reference.Parse("image:" + v.Tag()); err != nil || !strings.HasPrefix(v.Build, string(d.Name)) {
				t.Errorf("%q is %s, which is no tag of %s", text, v.Tag(), d.Name)
			}
		}
	})
}

// A host name goes into certificates and configs exactly as the tenant wrote it.
func TestAHostThatIsNotASCIIIsRefused(t *testing.T) {
	for _, host := range []string{"\u212a.example.com", "b\u00fccher.example.com"} {
		if ValidHost(host) {
			t.Errorf("%+q is taken for a host", host)
		}
	}
}

func TestAFeatureIsInEveryReleaseFromItsBackports(t *testing.T) {
	for v, want := range map[Version]bool{
		{Minor: 31, Patch: 99}: false,
		{Minor: 32, Patch: 10}: false,
		{Minor: 32, Patch: 11}: true,
		{Minor: 33, Patch: 6}:  false,
		{Minor: 34, Patch: 0}:  true,
	} {
		if got := v.Since(map[int]int{32: 11, 33: 7}); got != want {
			t.Errorf("1.%d.%d: got %t, want %t", v.Minor, v.Patch, got, want)
		}
	}
}

func TestMirrorReplacesOnlyTheRegistry(t *testing.T) {
	var c Cluster
	c.Platform.Images.Registry = "mirror.example.com/k8s"
	digest := "sha256:" + strings.Repeat("0", 64)
	for image, want := range map[string]string{
		"busybox:1.37":                   "library/busybox:1.37",
		"docker.io/busybox":              "library/busybox",
		"rancher/k3s":                    "rancher/k3s",
		"registry.k8s.io/pause":          "pause",
		"localhost/a/b":                  "a/b",
		"[2001:db8::7]:5000/a@" + digest: "a@" + digest,
		"mirror.example.com/k8s/a":       "a",
		"mirror.example.com/k8s-other/a": "k8s-other/a",
	} {
		if got := c.Mirror(image); got != "mirror.example.com/k8s/"+want {
			t.Errorf("%s became %s", image, got)
		}
	}
}
