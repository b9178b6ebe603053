package scenario

import (
	"testing"
)

// These tests do not run k0s or k3s, so each names the upstream source that its expectation comes from.

// k0s: docker-entrypoint.sh at v1.30.14+k0s.0 and v1.31.14+k0s.0 runs iptables-save
// under set -e, whatever the role.
func TestAK0sControllerDoesWithoutTheImagesEntrypoint(t *testing.T) {
	t.Parallel()
	main := runningScenario(t, `version: 1.30.14`).get(serversKey).Map(mainContainer)
	wantFields(t, main, `{command: [/managed-cluster/runner, run, --], args.0: k0s}`)
	wantNotIn(t, "the container", asYAML(t, main), "entrypoint")
}

// k0s: the list of its release tags; pkg/component/controller/controllermanager.go:111 at v1.34.3+k0s.0;
// pkg/apis/k0s/v1beta1/network.go:121 at v1.35.1+k0s.0.
func TestWhatAReleaseOfK0sCannotRunIsRefused(t *testing.T) {
	t.Parallel()
	const onIPv6 = `network: {podCIDR: "fd00:52::/108", serviceCIDR: "fd00:53::/112"}`
	newScenario(t, `version: 1.35.0`).isRefused("spec.version", "no such release", "1.35.1")
	newScenario(t, onIPv6, `version: 1.33.7`).isRefused("spec.network.serviceCIDR", "1.34 or later")

	s := runningScenario(t, onIPv6)
	wantFields(t, s.config(), `spec.network.primaryAddressFamily: IPv6`)
	s.edit(`version: 1.35.1`).isRefused("spec.network.serviceCIDR", "/108")
	runningScenario(t, onK3s, `version: 1.35.0`)
}

// k0s: pkg/apis/k0s/v1beta1/clusterconfig_types.go:45 at v1.36.1+k0s.0.
func TestAKeyOfALaterK0sIsKnownFromThatRelease(t *testing.T) {
	t.Parallel()
	const config = `controlPlane: {config: {spec: {metricsServer: {}}}}`
	wantIn(t, "the warnings of 1.34", runningScenario(t, config).warnings(), "metricsServer")
	wantNotIn(t, "the warnings of 1.36", runningScenario(t, config, `version: 1.36.1`).warnings(), "metricsServer")
}

func TestTrafficBetweenK0sAgentPodsIsUDP(t *testing.T) {
	t.Parallel()
	wantFields(t, runningScenario(t, withPool).config(), `spec.network.kuberouter.extraArgs: {gobgp-admin-port: "0", overlay-type: full, overlay-encap: fou, routes-sync-period: 15s}`)
	wantFields(t, newScenario(t).input(`policy: null`).becomesReady().config(), `spec.network.kuberouter.extraArgs.routes-sync-period: null`)
	own := `controlPlane: {config: {spec: {network: {kuberouter: {extraArgs: {overlay-encap: ipip}}}}}}`
	wantFields(t, runningScenario(t, withPool, own).config(), `spec.network.kuberouter.extraArgs.overlay-encap: ipip`)
}

// k3s: pkg/cloudprovider/instances.go, InstanceMetadata, answers with the address in
// the Node's annotation, which is the old pod's until the new agent has started.
func TestK3sLeavesANodesAddressToItsKubelet(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onK3s, withPool)
	wantFields(t, s.config(), `disable-cloud-controller: true`)
	wantFields(t, s.get(poolKey), `spec.minReadySeconds: 15`)
	wantNotIn(t, "the warnings", s.warnings(), "cloud controller")

	s = runningScenario(t, onK3s, withPool, `controlPlane: {config: {disable-cloud-controller: false}}`)
	wantIn(t, "the warnings", s.warnings(), "spec.agents[0]", "cloud controller")
}

// k3s: pkg/agent/config/config.go. locateOrGenerateResolvConf writes 8.8.8.8 for a
// nameserver that is not global unicast, unless the flag is set; get takes the
// kubelet's listen address from the family of the node's.
func TestAK3sAgentKeepsItsPodsNameserverAndAnswersOurProbe(t *testing.T) {
	t.Parallel()
	wantIn(t, "the arguments", asYAML(t, runningScenario(t, onK3s, withPool).get(poolKey).Get(mainContainer+".args")),
		"--resolv-conf=/etc/resolv.conf", "healthz-bind-address=127.0.0.1")
}

// k3s: pkg/cli/server/server.go, run. It sets AdvertiseIP from NodeExternalIP, NodeIP
// or FlannelIface; puts DefaultLocalStoragePath in the data folder; and disables only
// what app.StringSlice("disable") lists, split at commas.
func TestK3sSettingsThatSurpriseAreNamed(t *testing.T) {
	t.Parallel()
	for patch, words := range map[string][]string{
		`controlPlane: {config: {node-ip: 192.0.2.7}}`:          {"config.node-ip changes the address"},
		`controlPlane: {config: {node-external-ip: 192.0.2.7}}`: {"config.node-external-ip changes the address"},
		`controlPlane: {config: {flannel-iface: eth1}}`:         {"config.flannel-iface changes the address"},
		`controlPlane: {config: {disable: [metrics-server]}}`:   {"replaces the default list", "installs servicelb and traefik"},
		`controlPlane: {config: {disable: servicelb}}`:          {"installs traefik;"},
		withPool:   {"spec.agents[0]", "local-path volumes are lost"},
		`join: {}`: {"host's pod network"},
	} {
		wantIn(t, "the warnings of "+patch, runningScenario(t, onK3s, patch).warnings(), words...)
	}
	quiet := runningScenario(t, onK3s, withPool, `controlPlane: {config: {disable: "traefik, servicelb,local-storage"}}`)
	wantFields(t, quiet.Status, `warnings: null`)
}
