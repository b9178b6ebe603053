package scenario

import (
	"fmt"
	"strings"
	"testing"
)

// placesOfAPIServerFlags are the ways to give the API server a flag, by its name and value.
var placesOfAPIServerFlags = []string{
	`{distribution: kubernetes, controlPlane: {args: ["--%s=%s"]}}`,
	`{distribution: kubernetes, controlPlane: {config: {apiServer: {extraArgs: {%s: "%s"}}}}}`,
	`{distribution: k0s, controlPlane: {config: {spec: {api: {extraArgs: {%s: "%s"}}}}}}`,
	`{distribution: k0s, controlPlane: {config: {spec: {api: {rawArgs: [--%s, "%s"]}}}}}`,
	`{distribution: k3s, controlPlane: {config: {kube-apiserver-arg: ["%s=%s"]}}}`,
	`{distribution: k3s, controlPlane: {args: [--kube-apiserver-arg, "%s=%s"]}}`,
}

func TestAFlagThatStopsTheAPIServerIsRefusedWhereverItIsSet(t *testing.T) {
	t.Parallel()
	for _, place := range placesOfAPIServerFlags {
		for flag, texts := range map[[2]string][]string{
			{"cloud-provider", "external"}:                         {`"cloud-provider"`, "1.34", "no longer"},
			{"event-tll", "2h"}:                                    {`did you mean "event-ttl"`},
			{"node-monitor-period", "5s"}:                          {"a flag of kube-controller-manager"},
			{"feature-gates", "WatchList=true,TTLAfterFinished=1"}: {`"TTLAfterFinished"`, "1.34"},
			{"feature-gates", "SidecarContainers=false"}:           {`"SidecarContainers"`, "locked to true"},
			{"feature-gates", "WatchList"}:                         {"Name=true"},
			{"enable-admission-plugins", "PodSecurityPolicy"}:      {`"PodSecurityPolicy"`},
			{"audit-policy-file", "/etc/audit/rules.yaml"}:         {"spec.audit", "spec.controlPlane.podTemplate"},
			{"audit-log-path", "/var/log/audit.log"}:               {"spec.audit", "cannot be written"},
			{"encryption-provider-config", "/etc/enc/enc.yaml"}:    {"spec.encryption"},
			{"tls-sni-cert-key", "/tmp/a.crt,/tmp/a.key:a.test"}:   {"/tmp/a.crt"},
		} {
			patch := fmt.Sprintf(place, flag[0], flag[1])
			t.Run(patch, func(t *testing.T) { newScenario(t, patch).isRefused(texts...) })
		}
		for _, flag := range [][2]string{
			{"event_ttl", "2h"}, {"kubelet-port", "10250"}, {"feature-gates", "SidecarContainers=true, kube:WatchList=false,AllBeta=true,"},
			{"audit-log-path", "-"}, {"audit-log-path", "/tmp/audit.log"}, {"oidc-ca-file", "/etc/ssl/certs/ca-certificates.crt"},
		} {
			patch := fmt.Sprintf(place, flag[0], flag[1])
			t.Run(patch, func(t *testing.T) { newScenario(t, patch).step() })
		}
	}
}

func TestTheOtherProgramsAreCheckedToo(t *testing.T) {
	t.Parallel()
	const backOff, gate = `crashLoopBackOff: {maxContainerRestartPeriod: 1m}`, "KubeletCrashLoopBackOffMax"
	for patch, texts := range map[string][]string{
		upstreamWith(`{controllerManager: {extraArgs: {pod-eviction-timeout: 1m}}}`):       {"kube-controller-manager 1.34", `"pod-eviction-timeout"`},
		upstreamWith(`{scheduler: {extraArgs: {config: /etc/scheduler.yaml}}}`):            {"/etc/scheduler.yaml", "container scheduler"},
		upstreamWith(`{kubelet: {featureGates: {TopologyManager: true}}}`):                 {"kubelet.featureGates[TopologyManager]", "1.34"},
		upstreamWith(`{kubelet: {` + backOff + `}}`):                                       {"kubelet.crashLoopBackOff.maxContainerRestartPeriod", gate, "1.34"},
		upstreamWith(`{kubelet: {featureGates: {RotateKubeletServerCertificate: false}}}`): {"kubelet.serverTLSBootstrap"},
		upstreamWith(`{kubeProxy: {featureGates: {NFTablesProxyMode: false}}}`):            {"kubeProxy.featureGates[NFTablesProxyMode]", "locked"},

		`{` + onUpstream + `, agents: [{name: a, image: example.com/node, args: [--network-plugin=cni]}]}`: {"agents[0].args[0]", `"network-plugin"`},

		inConfig(`{spec: {scheduler: {extraArgs: {port: "0"}}}}`):                          {"kube-scheduler 1.34", `"port"`},
		inConfig(`{spec: {network: {kubeProxy: {extraArgs: {udp-timeout: 1s}}}}}`):         {"kube-proxy 1.34"},
		inConfig(`{spec: {featureGates: [{name: TopologyManager, enabled: true}]}}`):       {"spec.featureGates[0]", `"TopologyManager"`},
		inConfig(`{spec: {workerProfiles: [{name: a, values: {` + backOff + `}}]}}`):       {"workerProfiles[0].values.crashLoopBackOff", gate},
		inPoolArgs(`"--kubelet-extra-args=--v=2 --container-runtime remote"`):              {`"container-runtime"`},
		`{` + onK3s + `, ` + inConfig(`{kube-scheduler-arg: port=0}`) + `}`:                {`"port"`},
		`{` + onK3s + `, ` + inPoolArgs(`--kubelet-arg=feature-gates=Topology=true`) + `}`: {`"Topology"`},
		`{` + onK3s + `, ` + inPoolArgs(`--kube-proxy-arg=udp-timeout=1s`) + `}`:           {"kube-proxy 1.34"},

		`{` + onK3s + `, ` + inConfig(`{kube-apiserver-arg: [admission-control-config-file=/var/lib/rancher/k3s/server/psa.yaml]}`) + `}`: {"psa.yaml"},
	} {
		t.Run(patch, func(t *testing.T) { newScenario(t, patch).isRefused(texts...) })
	}
	for _, patch := range []string{
		upstreamWith(`{kubelet: {featureGates: {` + gate + `: true}, ` + backOff + `}}`),
		upstreamWith(`{kubelet: {crashLoopBackOff: {}, memorySwap: {}, cpuCFSQuotaPeriod: 0.1s, enableSystemLogQuery: false, shutdownGracePeriod: 0s}}`),
		`{version: 1.35.1, ` + onUpstream + `, ` + inConfig(`{kubelet: {`+backOff+`}}`) + `}`,
		inConfig(`{spec: {featureGates: [{name: ` + gate + `, enabled: true, components: [kubelet]}], workerProfiles: [{name: a, values: {` + backOff + `}}]}}`),
	} {
		t.Run(patch, func(t *testing.T) { newScenario(t, patch).step() })
	}
}

// A kubelet reads these only on a node, so no trial finds them.
func TestAKubeletValueThatStopsEveryNodeIsRefused(t *testing.T) {
	t.Parallel()
	for value, text := range map[string]string{
		`cpuManagerPolicy: Static`:                 "none, static",
		`kubeReserved: {memory: 1GB}`:              "kubeReserved[memory]",
		`systemReserved: {storage: 1Gi}`:           "ephemeral-storage",
		`evictionHard: {memory.free: 100Mi}`:       "memory.available",
		`evictionHard: {memory.available: <100Mi}`: "such as 10% or 500Mi",
		`evictionHard: {nodefs.available: 110%}`:   "evictionHard[nodefs.available]",
		`evictionSoft: {memory.available: 1Gi}`:    "evictionSoftGracePeriod",
		`imageGCHighThresholdPercent: 70`:          "it is 80",
	} {
		newScenario(t, upstreamWith(`{kubelet: {`+value+`}}`)).isRefused(text)
		newScenario(t, inConfig(`{spec: {workerProfiles: [{name: a, values: {`+value+`}}]}}`)).isRefused(text)
	}
	newScenario(t, upstreamWith(`{kubelet: {cpuManagerPolicy: static, kubeReserved: {cpu: 500m, pid: "0"}, evictionHard: {nodefs.available: 0%},
		evictionSoft: {memory.available: 7.5%}, evictionSoftGracePeriod: {memory.available: 1m30s}}}`)).step()
}

func TestOnlyWhatIsCertainIsRefused(t *testing.T) {
	t.Parallel()
	const removed, unheardOf = `controlPlane: {args: [--cloud-provider=external]}`, `controlPlane: {args: [--added-by-a-patch=1]}`
	for name, patches := range map[string][]string{
		"a version that has the flag":    {removed, `version: 1.32.9`},
		"a version newer than the table": {unheardOf, `version: 1.36.1`},
		"the tenant's image":             {removed, `controlPlane: {image: "example.com/fork:v1.34.3"}`},
		"an image in the podTemplate":    {removed, `controlPlane: {podTemplate: {spec: {containers: [{name: main, image: "example.com/fork:v1.34.3"}]}}}`},
		"a node image of another tag":    {`agents: [{name: a, image: "example.com/node:stable", args: [--network-plugin=cni]}]`},
		"an emulated version":            {inArgs(`--emulated-version=1.32, --feature-gates=SidecarContainers=false`)},
		"a flag that spec.audit drops":   {inArgs(`--audit-policy-file=/etc/audit/rules.yaml`), audited},
		"a file that is never read":      {inConfig(`{controllerManager: {extraArgs: {cloud-provider: external, cloud-config: /etc/kubernetes/cloud.conf}}}`)},
		"a mounted file": {inArgs(`--audit-policy-file=/etc/audit/rules.yaml`),
			`controlPlane: {podTemplate: {spec: {volumes: [{name: a, configMap: {name: a}}], containers: [{name: main, volumeMounts: [{name: a, mountPath: /etc/audit/}]}]}}}`},
		"a file that an init container may write": {inArgs(`--audit-policy-file=/tmp/rules.yaml`),
			`controlPlane: {podTemplate: {spec: {initContainers: [{name: fetch, image: example.com/fetch, volumeMounts: [{name: tmp, mountPath: /tmp}]}]}}}`},
	} {
		t.Run(name, func(t *testing.T) { newScenario(t, append(patches, onUpstream)...).step() })
	}

	wantIn(t, "the warnings", runningScenario(t, onUpstream, unheardOf, `version: 1.34.99`).warnings(), `"added-by-a-patch"`)
	newScenario(t, onUpstream, removed, `version: 1.34.99`).isRefused(`"cloud-provider"`)
	injected := `controlPlane: {args: [--token-auth-file=/vault/secrets/tokens], podTemplate: {metadata: {annotations: {vault.hashicorp.com/agent-inject: "true"}}}}`
	wantIn(t, "the warnings", runningScenario(t, onUpstream, injected).warnings(), "/vault/secrets/tokens")
	newScenario(t, onUpstream, inArgs(`--audit-policy-file=/etc/audit-2/rules.yaml`),
		`controlPlane: {podTemplate: {spec: {volumes: [{name: a, emptyDir: {}}], containers: [{name: main, volumeMounts: [{name: a, mountPath: /etc/audit}]}]}}}`).isRefused("audit-2")
}

func TestAnUpgradeIsRefusedBeforeItReplacesAPodWithOneThatCannotStart(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream, `version: 1.32.3`, inArgs(`--cloud-provider=external`))
	before := s.podTemplates()
	s.edit(`version: 1.33.4`).isRefused(`"cloud-provider"`, "1.33")
	wantSame(t, "the pods", before, s.podTemplates())
}

func TestAClusterOfTheLastReleaseKeepsWhatIsNowRefused(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream, `join: {}`).withToleratedSettings(inConfig(`{kubelet: {featureGates: {TopologyManager: true}}}`))
	s.host.Put(s.get(stateKey).With("data.tolerated", "2"))
	s.becomesReady().staysUndisturbed()
	wantIn(t, "the warnings", s.warnings(), "TopologyManager")
}

// A webhook of the host may give the pods a file, and the cluster then works.
func TestAClusterThatRunsWithAnUnmountedFileCanBeUpgraded(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream).withToleratedSettings(inArgs(`--token-auth-file=/injected/tokens`)).becomesReady()
	wantIn(t, "the warnings", s.edit(`version: 1.35.1`).becomesReady().warnings(), "/injected/tokens")
}

func TestManyUnknownFlagsGiveABoundedAnswer(t *testing.T) {
	t.Parallel()
	var flags []string
	for i := range 5000 {
		flags = append(flags, fmt.Sprintf("unheard-of-%d: a", i))
	}
	s := runningScenario(t, `version: 1.34.99`, upstreamWith(`{apiServer: {extraArgs: {`+strings.Join(flags, ",")+`}}}`))
	if count := strings.Count(s.warnings(), "unheard-of"); count == 0 || count > 100 {
		t.Errorf("the warnings name %d flags, want some and at most 100", count)
	}
}
