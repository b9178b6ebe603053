package scenario

import (
	"strings"
	"testing"
)

func upstreamWith(config string) string { return "{" + onUpstream + ", " + inConfig(config) + "}" }

func TestEveryFormOfExtraArgsMeansTheSame(t *testing.T) {
	t.Parallel()
	const upstream = `{apiServer: {extraArgs: {event-ttl: 2h, v: "2", watch-cache: "true", api-audiences: [a, b=c]}}}`
	for pasted, plain := range map[string]string{
		upstreamWith(`{apiServer: {extraArgs: [{name: event-ttl, value: 2h}, {name: v, value: 2}, {name: watch-cache, value: true},
			{name: api-audiences, value: a}, {name: api-audiences, value: b=c}]}}`): upstreamWith(upstream),
		upstreamWith(`{apiServer: {extraArgs: [--event-ttl, 2h, --watch-cache, -v=2, "--api-audiences a", api_audiences=b=c]}}`): upstreamWith(upstream),
		upstreamWith(`{scheduler: {extraArgs: [--kube-api-qps, "-1"]}, konnectivity: {extraArgs: []}}`):                          upstreamWith(`{scheduler: {extraArgs: {kube-api-qps: -1}}}`),

		upstreamWith(`{apiVersion: kubeadm.k8s.io/v1beta4, kind: ClusterConfiguration, dns: {}, proxy: {}, apiServer: {certSANs: []}}`): onUpstream,

		inConfig(`{spec: {api: {extraArgs: [{name: event-ttl, value: 2h}]}, scheduler: {extraArgs: [--v=2]}}}`): inConfig(`{spec: {api: {extraArgs: {event-ttl: 2h}}, scheduler: {extraArgs: {v: "2"}}}}`),
	} {
		t.Run(pasted, func(t *testing.T) {
			want, got := runningScenario(t, plain), runningScenario(t, strings.ReplaceAll(pasted, "\t", " "))
			wantSame(t, "the config", want.config(), got.config())
			wantSame(t, "the pods", want.podTemplates(), got.podTemplates())
		})
	}
}

func TestAListOfExtraArgsMergesWithThePlatformsAsAMapDoes(t *testing.T) {
	t.Parallel()
	s := newScenario(t, upstreamWith(`{apiServer: {extraArgs: [--event-ttl=2h, --profiling=true, --v=4]}}`))
	s.input(`defaults: {` + inConfig(`{apiServer: {extraArgs: [{name: request-timeout, value: 2m}, {name: event-ttl, value: 5m}]}}`) + `}`)
	s.input(`enforced: {controlPlane: {args: [--profiling=false], config: {apiServer: {extraArgs: [--v=1]}}}}`).becomesReady()
	flags := s.apiServerFlags()
	wantSame(t, "the flags", [][]string{{"2h"}, {"2m"}, {"false"}, {"1"}}, [][]string{flags["event-ttl"], flags["request-timeout"], flags["profiling"], flags["v"]})
	wantIn(t, "the warnings", s.warnings(), "overridden", "extraArgs.profiling", "extraArgs.v")
}

func TestWhatHasAnotherFormIsRefusedWithThatForm(t *testing.T) {
	t.Parallel()
	for pasted, form := range map[string]string{
		upstreamWith(`{kubernetesVersion: v1.34.3}`):                                         "spec.version",
		upstreamWith(`{controlPlaneEndpoint: "api.example.com:6443"}`):                       "spec.endpoint.address",
		upstreamWith(`{imageRepository: registry.example.com}`):                              "images.registry",
		upstreamWith(`{proxy: {disabled: true}}`):                                            "kubeProxy",
		upstreamWith(`{featureGates: {RootlessControlPlane: true}}`):                         "feature-gates",
		upstreamWith(`{apiServer: {extraVolumes: [{name: a}]}}`):                             "spec.controlPlane.podTemplate",
		upstreamWith(`{kind: InitConfiguration}`):                                            "ClusterConfiguration",
		upstreamWith(`{extraArgs: {apiServer: [--v=2]}}`):                                    "{apiServer: {extraArgs:",
		upstreamWith(`{admissionControllers: [PodNodeSelector]}`):                            "enable-admission-plugins",
		upstreamWith(`{kubelet: {cgroupfs: systemd}}`):                                       "cgroupDriver",
		upstreamWith(`{kubelet: {preferredAddressTypes: [InternalIP]}}`):                     "kubelet-preferred-address-types",
		upstreamWith(`{kubelet: {extraArgs: {max-pods: "50"}}}`):                             "KubeletConfiguration",
		upstreamWith(`{apiServer: {extraArgs: [{name: v, valu: "2"}]}}`):                     "{name: event-ttl, value: 2h}",
		upstreamWith(`{apiServer: {extraArgs: [--v=2, stray]}}`):                             "--event-ttl=2h",
		upstreamWith(`{apiServer: {extraArgs: ["--v=2 --event-ttl=2h"]}}`):                   "--event-ttl=2h",
		upstreamWith(`{apiServer: {extraArgs: [--etcd-servers=http://a]}}`):                  "spec.datastore",
		inConfig(`{apiServer: {extraArgs: {v: "2"}}}`):                                       "spec.api",
		inConfig(`{spec: {api: {extraArgs: "--v=2"}}}`):                                      "by its name",
		inConfig(`{spec: {api: {extraArgs: [--v=2, --v=3]}}}`):                               "rawArgs",
		`{` + onK3s + `, ` + inConfig(`{apiServer: {extraArgs: {v: 2}}}`) + `}`:              "kube-apiserver-arg: [",
		`{` + onK3s + `, ` + inConfig(`{scheduler: {extraArgs: {v: 2}}}`) + `}`:              "kube-scheduler-arg",
		`{` + onK3s + `, ` + inConfig(`{kube-apiserver-arg: [{name: v, value: "2"}]}`) + `}`: "name=value",
	} {
		t.Run(pasted, func(t *testing.T) { newScenario(t, pasted).isRefused(form) })
	}
}

func TestAnOwnedFlagMayHaveTheValueInForce(t *testing.T) {
	t.Parallel()
	pool := func(args string) string {
		return `{` + onUpstream + `, agents: [{name: default, image: example.com/node, args: [` + args + `]}]}`
	}
	onK3sWith := func(patch string) string { return `{` + onK3s + `, ` + patch + `}` }
	for inForce, other := range map[string][2]string{
		upstreamWith(`{controllerManager: {extraArgs: {bind-address: 0.0.0.0}}}`):               {"0.0.0.0", "127.0.0.1"},
		upstreamWith(`{scheduler: {extraArgs: {bind-address: 0.0.0.0, secure-port: 10259}}}`):   {"10259", "10257"},
		upstreamWith(`{scheduler: {extraArgs: [--leader-elect]}}`):                              {"elect", "elect=false"},
		upstreamWith(`{controllerManager: {extraArgs: {cluster-cidr: 10.52.0.0/16}}}`):          {"10.52", "10.244"},
		upstreamWith(`{apiServer: {extraArgs: {enable-bootstrap-token-auth: true}}}`):           {"true", "[true, false]"},
		upstreamWith(`{konnectivity: {extraArgs: {mode: grpc}}}`):                               {"grpc", "http-connect"},
		`{` + onUpstream + `, ` + inArgs(`--secure-port, "6443", --bind-address=0.0.0.0`) + `}`: {`"6443"`, `"6443", --secure-port=443`},
		pool(`--cgroup-driver=cgroupfs, --healthz-port=10248`):                                  {"cgroupfs", "systemd"},
		inConfig(`{spec: {api: {extraArgs: {service-cluster-ip-range: 10.53.0.0/16}}}}`):        {"10.53", "10.96"},
		inConfig(`{spec: {api: {rawArgs: [--secure-port, "6443"]}}}`):                           {"6443", "443"},
		inArgs(`--data-dir=/var/lib/k0s, --enable-worker=false`):                                {"=false", ""},
		inArgs(`--single=false`): {"=false", `, "false"`},
		onK3sWith(inConfig(`{kube-controller-manager-arg: [cluster-cidr=10.52.0.0/16]}`)): {"cidr=", "cidr+="},
		onK3sWith(inArgs(`--disable-agent, --https-listen-port=6443`)):                    {"agent", "agent=false"},
	} {
		t.Run(inForce, func(t *testing.T) {
			runningScenario(t, inForce)
			newScenario(t, strings.Replace(inForce, other[0], other[1], 1)).isRefused("cannot be set here")
		})
	}
}
