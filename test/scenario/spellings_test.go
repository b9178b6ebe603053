package scenario

import (
	"slices"
	"strings"
	"testing"
)

func inConfig(config string) string { return "controlPlane: {config: " + config + "}" }
func inArgs(args string) string     { return "controlPlane: {args: [" + args + "]}" }
func inPoolArgs(args string) string { return "agents: [{name: default, args: [" + args + "]}]" }

// Each key is another way to write a setting, which the distribution accepts or its users often write.
// It must give the same pods and config as the canonical form in the value.
func TestEachSpellingMeansTheSame(t *testing.T) {
	t.Parallel()
	for distribution, spellings := range map[string]map[string]string{
		"k0s": {
			inArgs(`"--logging etcd=debug", " --debug\n"`):                                    inArgs(`--logging=etcd=debug, --debug`),
			inPoolArgs(`'--kubelet-extra-args "--max-pods 50 --v=2"'`):                        inPoolArgs(`"--kubelet-extra-args=--max-pods=50 --v=2"`),
			inPoolArgs(`--kubelet-extra-args, "--fail-swap-on --v 2"`):                        inPoolArgs(`"--kubelet-extra-args=--fail-swap-on --v=2"`),
			inConfig(`{kind: Cluster, status: {}}`):                                           inConfig(`{}`),
			inConfig(`{spec: {api: {extraArgs: {--v: "2"}, rawArgs: ["--event-ttl 2h"]}}}`):   inConfig(`{spec: {api: {extraArgs: {v: "2"}, rawArgs: [--event-ttl=2h]}}}`),
			inConfig(`{spec: {api: {sans: ["a_b.example.com., 0.0.0.0"]}}}`):                  `endpoint: {sans: [a_b.example.com, 0.0.0.0]}`,
			inConfig(`{spec: {network: {podCIDR: 10.60.0.1/16}}}`):                            `network: {podCIDR: 10.60.0.0/16}`,
			`controlPlane: {image: "registry.example.com:5000/platform/k0s"}`:                 `controlPlane: {image: "registry.example.com:5000/platform/k0s:v1.34.3-k0s.0"}`,
			`controlPlane: {podTemplate: {spec: {containers: [{name: main, image: a/k0s}]}}}`: `controlPlane: {image: "a/k0s:v1.34.3-k0s.0"}`,
		},
		"k3s": {
			inArgs(`"--disable metrics-server", "--kube-apiserver-arg 'v 2'"`): inArgs(`--disable=metrics-server, --kube-apiserver-arg=v=2`),
			inPoolArgs(`"--node-label a=b", --kubelet-arg, "max-pods 50"`):     inPoolArgs(`--node-label=a=b, --kubelet-arg, max-pods=50`),
			inConfig(`{tls-san: "api.example.com,192.0.2.7"}`):                 inConfig(`{tls-san: [api.example.com, 192.0.2.7]}`),
			inConfig(`{tls-san: [a.example.com], tls-san+: b.example.com}`):    inConfig(`{tls-san: [a.example.com, b.example.com]}`),
			inConfig(`{disable+: [coredns]}`):                                  inConfig(`{disable: [coredns, servicelb, traefik]}`),
			inConfig(`{kube-apiserver-arg+: ["v 2"]}`):                         inConfig(`{kube-apiserver-arg: [v=2]}`),
			`agents: [{name: default, image: example.com/k3s}]`:                `agents: [{name: default, image: "example.com/k3s:v1.34.3-k3s1"}]`,
		},
	} {
		for spelt, plain := range spellings {
			t.Run(distribution+" "+spelt, func(t *testing.T) {
				want, got := runningScenario(t, "distribution: "+distribution, plain), runningScenario(t, "distribution: "+distribution, spelt)
				wantSame(t, "the config", want.config(), got.config())
				wantSame(t, "the pods", want.podTemplates(), got.podTemplates())
			})
		}
	}
}

func TestWhatUpstreamAcceptsReachesIt(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onK3s, `version: 1.36.3`, inConfig(`{tls-san: "*.example.com", etcd-s3: false, etcd-disable-snapshots: true}`),
		`agents: [{name: default, nodeLabels: {failure-domain.beta.kubernetes.io/zone: a}}]`,
		`endpoint: {type: LoadBalancer, address: a.example.com, loadBalancerSourceRanges: [203.0.113.7/24]}`)
	wantFields(t, s.config(), `tls-san.0: "*.example.com"`)
	wantFields(t, s.get(apiKey), `spec.loadBalancerSourceRanges: [203.0.113.0/24]`)
	wantIn(t, "the pool's args", asYAML(t, s.get(poolKey).Get(mainContainer+".args")), "--node-label=failure-domain.beta.kubernetes.io/zone=a")

	s = runningScenario(t, onSQLite, `version: 1.35.1`, inArgs(`--enable-metrics-scraper`), inConfig(`{spec: {storage: {type: kine, kine: {extraArgs: {slow-sql-threshold: 5s, debug: true}}}}}`))
	wantFields(t, s.config(), `{spec.storage.kine.extraArgs: {slow-sql-threshold: 5s, debug: "true"}, spec.storage.kine.dataSource: "sqlite://file:/var/lib/k0s/db/state.db?mode=rwc&_journal=WAL&_busy_timeout=30000&_txlock=immediate"}`)
	wantFields(t, s.Status, `warnings: null`)
}

func TestK3sDNSMustBeAmongTheServices(t *testing.T) {
	t.Parallel()
	usual := inConfig(`{cluster-dns: 10.43.0.10}`)
	newScenario(t, onK3s, usual).isRefused("spec.controlPlane.config.cluster-dns", "10.53.0.0/16")
	runningScenario(t, onK3s, usual, `network: {serviceCIDR: 10.43.0.0/16}`)
	runningScenario(t, onK3s, inConfig(`{cluster-dns: 169.254.20.10, disable+: coredns}`))
}

func TestAFlagWithASpaceIsRefusedLikeAnyOther(t *testing.T) {
	t.Parallel()
	for _, distribution := range []string{"k0s", "k3s"} {
		for _, where := range []func(string) string{inArgs, inPoolArgs} {
			want := newScenario(t, "distribution: "+distribution, where(`--data-dir=/srv`)).isRefused(`the flag "data-dir"`)
			wantSame(t, "the refusal", want, newScenario(t, "distribution: "+distribution, where(`"--data-dir /srv"`)).isRefused())
		}
	}
	newScenario(t, onK3s, inConfig(`{kube-apiserver-arg+: ["secure-port 1"]}`)).isRefused(`the flag "secure-port"`)
	newScenario(t, inConfig(`{spec: {api: {rawArgs: ["--secure-port 1"]}}}`)).isRefused(`the flag "secure-port"`)
	newScenario(t, onK3s, inConfig(`{tls-san: "*.example.com"}`)).isRefused("wildcard", "1.36.3")
}

// unusable maps a setting that would be ignored, or cannot work, to the advice that its refusal must give.
var unusable = map[string]map[string]string{
	"k0s": {
		inArgs(`--enable-metrics-scraper`):                            "spec.addons.cortex",
		inArgs(`--labels, a=b`):                                       "spec.agents",
		inArgs(`"--debug --verbose"`):                                 "an entry of its own",
		inArgs(`"--logging=etcd=debug --verbose"`):                    "an entry of its own",
		inArgs(`--debug=true, verbose`):                               "--name=value",
		inConfig(`{spec: {storage: {etcd: {extraArgs: {a: b}}}}}`):    "spec.datastore.etcd.podTemplate",
		inConfig(`{spec: {storage: {kine: {extraArgs: {a: 1}}}}}`):    "the datastore is etcd",
		inPoolArgs(`--disable-components=coredns`):                    "a controller's",
		inPoolArgs(`--labels=node-role.kubernetes.io/worker=`):        "node.kubernetes.io/",
		inPoolArgs(`--kubelet-extra-args, "--v=2 --node-labels a=b"`): "nodeLabels",

		inConfig(`{spec: {extensions: {storage: {type: openebs_local_storage}}}}`):                                       "spec.extensions.helm",
		`{version: 1.33.7, ` + inConfig(`{spec: {api: {rawArgs: [--v=2]}}}`) + `}`:                                       "extraArgs",
		`{` + onSQLite + `, ` + inConfig(`{spec: {storage: {kine: {rawArgs: [--debug]}}}}`) + `}`:                        "from 1.35",
		`{version: 1.35.1, ` + onSQLite + `, ` + inConfig(`{spec: {storage: {kine: {extraArgs: {endpoint: x}}}}}`) + `}`: "spec.datastore.kine",
	},
	"k3s": {
		inConfig(`{etcd-s3: true, etcd-s3-bucket: a, etcd-snapshot-schedule-cron: "0 */6 * * *"}`): "spec.datastore.backup",

		inArgs(`--etcd-s3`):                             "spec.datastore.backup",
		inConfig(`{etcd-arg: [a=b]}`):                   "spec.datastore.etcd.podTemplate",
		inConfig(`{kubelet-arg: [max-pods=50]}`):        "spec.agents",
		inConfig(`{node-label: [a=b]}`):                 "nodeLabels",
		inPoolArgs(`--disable=traefik`):                 "spec.controlPlane.config",
		inPoolArgs(`--kubelet-arg=hostname-override=a`): "its pod's",
		inPoolArgs(`--node-label=kubernetes.io/role=a`): "node.kubernetes.io/",
	},
}

// withToleratedSettings edits the spec as if the cluster had the settings before they were refused.
func (s *scenario) withToleratedSettings(patch string) *scenario {
	s.t.Helper()
	s.host.Put(s.get(stateKey).With("data.tolerated", "").With("data.settingsInForce", ""))
	s.Status = s.Status.With("recorded.settingsInForce", "")
	return s.edit(patch)
}

func TestASettingWithNoEffectIsRefusedUnlessTheClusterHadItBefore(t *testing.T) {
	t.Parallel()
	for distribution, cases := range unusable {
		for patch, way := range cases {
			t.Run(distribution+" "+patch, func(t *testing.T) {
				on := "distribution: " + distribution
				newScenario(t, on, patch).isRefused(way)

				const without = `{controlPlane: null, agents: null}`
				s := runningScenario(t, on, patch, without)
				s.edit(patch).isRefused(way)

				s.withToleratedSettings(patch).becomesReady().staysUndisturbed()
				wantIn(t, "the warnings", s.warnings(), way)

				s.edit(without).becomesReady()
				wantNotIn(t, "the warnings", s.warnings(), way)
				s.edit(patch).isRefused(way)
			})
		}
	}
}

func TestOneToleratedSettingExcusesNoOther(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onK3s).withToleratedSettings(inArgs(`--etcd-s3`)).becomesReady()
	s.edit(inArgs(`--debug, --etcd-s3`)).becomesReady()
	message := s.edit(inArgs(`--etcd-s3, --etcd-s3-bucket=a`)).isRefused("args[1]")
	wantSame(t, "the number of problems in "+message, 1, strings.Count(message, "\n- "))
}

func TestAnImageWithoutATagFollowsTheVersion(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `{controlPlane: {image: example.com/k0s}, agents: [{name: default, image: example.com/k0s}], datastore: {etcd: {image: example.com/etcd}}}`)
	s.input(`policy: {versions: ">=1.34"}`).becomesReady()
	_, etcdTag, _ := strings.Cut(runningScenario(t).get(etcdKey).Text(mainContainer+".image"), ":")
	wantSame(t, "etcd's image", "example.com/etcd:"+etcdTag, s.get(etcdKey).Text(mainContainer+".image"))

	const before, after = "example.com/k0s:v1.34.3-k0s.0", "example.com/k0s:v1.35.1-k0s.0"
	var steps [][2]string
	s.edit(`version: 1.35.1`).becomesReady(func() {
		steps = append(steps, [2]string{s.get(serversKey).Text(mainContainer + ".image"), s.get(poolKey).Text(mainContainer + ".image")})
	})
	wantSame(t, "the images of the servers and the pool", [][2]string{{before, before}, {after, before}, {after, after}}, slices.Compact(steps))
}
