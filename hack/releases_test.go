package hack

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// craneStandIn lists tags in no order, among them those that are no release.
const craneStandIn = `#!/bin/sh
case $2 in
*/kube-apiserver) printf '%s\n' v1.31.9 v1.32.0 v1.39.10 v1.39.9 v1.40.0 v1.41.0-rc.1 v1.38.1 sha256-0a.sig ;;
*/k0s) printf '%s\n' v1.36.3-k0s.0 v1.36.3-k0s.2 v1.35.7-k0s.0 v1.37.0-rc.1-k0s.0 latest ;;
*/k3s) printf '%s\n' v1.36.3-k3s1 v1.37.1-k3s1 v1.37.1-k3s1-arm64 v1.37.2-rc1-k3s1 ;;
*/some) printf '%s\n' v1.39.10 v1.38.1 sha256-0b.sig ;;
*/new) echo 'NAME_UNKNOWN: repository name not known to registry' >&2 && exit 1 ;;
*) echo '503 Service Unavailable' >&2 && exit 1 ;;
esac
`

func TestReleasesAreReadFromTheRegistries(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "crane"), []byte(craneStandIn), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	for args, want := range map[string]string{
		"newest kubernetes 2":                   "kubernetes v1.40.0 v1.39.10\nkubernetes v1.39.10 v1.38.1\n",
		"newest k0s 1":                          "k0s v1.36.3+k0s.2 v1.35.7+k0s.0\n",
		"newest k3s 1":                          "k3s v1.37.1+k3s1 v1.36.3+k3s1\n",
		"without-node-image example.com/some":   "v1.40.0\nv1.39.9\nv1.32.0\n",
		"without-node-image example.com/new":    "v1.40.0\nv1.39.10\nv1.39.9\nv1.38.1\nv1.32.0\n",
		"without-node-image example.com/broken": "releases: 503 Service Unavailable\n",
		"newest rke2 1":                         "releases: the distribution is 'rke2'; use kubernetes, k0s or k3s\n",
	} {
		got, err := exec.CommandContext(t.Context(), "./releases", strings.Fields(args)...).CombinedOutput()
		if string(got) != want || (err != nil) != strings.HasPrefix(want, "releases:") {
			t.Errorf("%s: got %q and %v; want %q", args, got, err, want)
		}
	}
}
