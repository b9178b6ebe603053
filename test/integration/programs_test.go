package integration

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"k8s.io/client-go/rest"

	resolved "github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/access"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/network"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/program"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

func TestAKubeletConfigIsRefusedJustIfTheKubeletRefusesIt(t *testing.T) {
	kubernetes, c := installedKubernetes(t), &resolved.Cluster{}
	_, err := fmt.Sscanf(kubernetes.run(t, program.APIServer, "--version"), "Kubernetes v1.%d.%d", &c.Version.Minor, &c.Version.Patch)
	rig.Must(t, err)

	settings := componenttest.Parse(t, `
cpuCFSQuotaPeriod: {cpuCFSQuotaPeriod: 10ms}
crashLoopBackOff.maxContainerRestartPeriod: {crashLoopBackOff: {maxContainerRestartPeriod: 1m}}
defaultPodSysctls: {defaultPodSysctls: {net.ipv4.ip_local_port_range: 1024 65000}}
enableSystemLogQuery: {enableSystemLogQuery: true}
imageMaximumGCAge: {imageMaximumGCAge: 24h}
imagePullCredentialsVerificationPolicy: {imagePullCredentialsVerificationPolicy: AlwaysVerify}
memorySwap.swapBehavior: {memorySwap: {swapBehavior: LimitedSwap}}
preloadedImagesVerificationAllowlist: {preloadedImagesVerificationAllowlist: [example.com/a], imagePullCredentialsVerificationPolicy: NeverVerifyAllowlistedImages}
serverTLSBootstrap: {serverTLSBootstrap: true}
shutdownGracePeriod: {shutdownGracePeriod: 30s}
shutdownGracePeriodByPodPriority: {shutdownGracePeriodByPodPriority: [{priority: 0, shutdownGracePeriodSeconds: 10}]}
shutdownGracePeriodCriticalPods: {shutdownGracePeriod: 30s, shutdownGracePeriodCriticalPods: 10s}`)
	configs := []tree.Map{
		componenttest.Parse(t, `featureGates: {TopologyManager: true}`),
		componenttest.Parse(t, `{cpuCFSQuotaPeriod: 0.1s, shutdownGracePeriod: 0s, crashLoopBackOff: {}, memorySwap: {}, featureGates: {GracefulNodeShutdownBasedOnPodPriority: false}}`),
		componenttest.Parse(t, `{cpuCFSQuotaPeriod: 0s}`),
	}
	for _, value := range []string{
		`imageGCHighThresholdPercent: 70`, `{imageGCHighThresholdPercent: 70, imageGCLowThresholdPercent: 60}`, `imageGCHighThresholdPercent: 101`,
		`maxPods: -1`, `maxPods: 0`, `podsPerCore: -1`, `oomScoreAdj: -1001`, `readOnlyPort: 65536`, `containerLogMaxFiles: 1`, `containerLogMaxFiles: 2`,
		`maxParallelImagePulls: 0`, `maxParallelImagePulls: 5`, `{maxParallelImagePulls: 5, serializeImagePulls: true}`,
		`topologyManagerPolicy: BestEffort`, `topologyManagerPolicy: best-effort`, `topologyManagerScope: node`, `hairpinMode: veth`,
		`memorySwap: {swapBehavior: UnlimitedSwap}`, `shutdownGracePeriodCriticalPods: 10s`,
	} {
		configs = append(configs, componenttest.Parse(t, value))
	}
	for _, setting := range program.GatedSettings {
		config := settings[setting.Key].(tree.Map)
		configs = append(configs, config)
		for _, on := range []bool{true, false} {
			configs = append(configs, tree.Merge(config, tree.Map{"featureGates": tree.Map{setting.Gate: on}}))
		}
	}

	for _, config := range configs {
		v := validate.New(nil, nil, nil)
		program.OnEveryNode(c, v, program.Kubelet).CheckKubeletConfig(resolved.Spec, config, nil)
		file := tree.YAML(tree.Merge(config, tree.Map{"apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration"}))
		// The kubelet comes to the cipher suite that stops it only once it has accepted its config.
		answer := kubernetes.run(t, program.Kubelet, "--config="+rig.WriteFile(t, []byte(file)))
		if accepts := strings.Contains(answer, "Cipher suite none"); accepts != v.Findings().Valid() {
			t.Errorf("for %v, the function says %v, and the kubelet:\n%s", config, v.Findings().Refusal(), answer)
		}
	}
}

func TestAnonymousRequestsReachOnlyTheirPathsOnARealAPIServer(t *testing.T) {
	spec := componenttest.Parse(t, `authentication: {anonymous: {enabled: true, conditions: [{path: /healthz}]}}`)
	in, _, findings := componenttest.Call{Spec: spec}.Resolve(t, network.Component, access.Component)
	rig.Must(t, findings.Refusal())

	config := installedKubernetes(t).startAPIServer(t, map[string]string{"authentication-config": rig.WriteFile(t, []byte(in.Cluster.Access.Authentication))})
	for path, want := range map[string]int{"/healthz": http.StatusOK, "/livez": http.StatusUnauthorized, "/version": http.StatusUnauthorized} {
		if got, body := get(t, rest.AnonymousClientConfig(config), path); got != want {
			t.Errorf("%s: got %d %s, want %d", path, got, body, want)
		}
	}
}
