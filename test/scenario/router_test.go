package scenario

import (
	"strings"
	"testing"
)

// kube-router: pkg/options/options.go has --gobgp-admin-port from v2.6.0 on, and
// startBgpServer in pkg/controllers/routing starts no gRPC server if it is 0.
func TestKubeRoutersAdminAPIIsOffOnK0s(t *testing.T) {
	t.Parallel()
	const port, tag = "spec.network.kuberouter.extraArgs.gobgp-admin-port: ", "\nspec.images.kuberouter.cni.version: "
	images := func(config string) string { return `controlPlane: {config: {spec: {images: ` + config + `}}}` }
	for _, c := range []struct {
		version, patch, want string
		warns                bool
	}{
		{"1.34.3", `{}`, port + `"0"` + tag + `null`, false},
		{"1.33.7", `{}`, port + `"0"` + tag + `v2.6.3-iptables1.8.11-0`, false},
		{"1.33.7", images(`{kuberouter: {cni: {version: v2.10.0}}}`), port + `"0"` + tag + `v2.10.0`, false},
		{"1.33.7", `network: {plugin: None}`, port + `null` + tag + `null`, false},
		{"1.33.7", images(`{default_pull_policy: Never}`), port + `null` + tag + `null`, true},
		{"1.34.3", images(`{kuberouter: {cni: {version: v2.5.0}}}`), port + `null` + tag + `v2.5.0`, true},
	} {
		s := runningScenario(t, "version: "+c.version, c.patch)
		wantFields(t, s.config(), c.want)
		wantSame(t, "a warning for "+c.patch, c.warns, strings.Contains(s.warnings(), "50051"))
	}
}

func TestKubeRoutersAdminAPIIsOffOnKubernetes(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `distribution: kubernetes`)
	wantIn(t, "the system objects", s.get(bundleKey).Data()["system.yaml"], "--gobgp-admin-port=0")
}
