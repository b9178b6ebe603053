package scenario

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

func TestTheConfigLeadsToTheDatastore(t *testing.T) {
	t.Parallel()
	const ours = `"https://SERVICE.team-a.svc:2379"`
	for name, c := range map[string]struct{ datastore, k0s, k3s string }{
		"our etcd": {
			k0s: `{spec.storage.type: etcd, spec.storage.etcd.externalCluster: {endpoints: [` + ours + `], etcdPrefix: /registry,
				caFile: /etc/managed-cluster/etcd/ca.crt, clientCertFile: /etc/managed-cluster/etcd/tls.crt, clientKeyFile: /etc/managed-cluster/etcd/tls.key}}`,
			k3s: `{datastore-endpoint: ` + ours + `, datastore-cafile: /etc/managed-cluster/etcd/ca.crt,
				datastore-certfile: /etc/managed-cluster/etcd/tls.crt, datastore-keyfile: /etc/managed-cluster/etcd/tls.key}`,
		},
		"another etcd": {
			datastore: onOtherEtcd,
			k0s:       `{spec.storage.etcd.externalCluster.endpoints: ["https://a:2379", "https://b:2379"], spec.storage.etcd.externalCluster.etcdPrefix: team-a_demo}`,
			k3s:       `{datastore-endpoint: "https://a:2379,https://b:2379", datastore-keyfile: /etc/managed-cluster/etcd/tls.key}`,
		},
		"an etcd without TLS": {
			datastore: `datastore: {etcd: {external: {endpoints: ["http://a:2379"]}}}`,
			k0s:       `spec.storage.etcd.externalCluster: {endpoints: ["http://a:2379"], etcdPrefix: team-a_demo}`,
			k3s:       `{datastore-endpoint: "http://a:2379", datastore-cafile: null}`,
		},
		"SQLite": {
			datastore: onSQLite,
			k0s:       `{spec.storage.type: kine, spec.storage.etcd: null}`,
			k3s:       `datastore-endpoint: null`,
		},
		"an inline data source": {datastore: onPostgres, k0s: `spec.storage.type: kine`, k3s: `datastore-endpoint: null`},
		"a secret data source":  {datastore: onSecretSQL, k0s: `spec.storage.type: kine`, k3s: `datastore-endpoint: null`},
	} {
		for distribution, want := range map[string]string{"k0s": c.k0s, "k3s": c.k3s} {
			t.Run(distribution+" on "+name, func(t *testing.T) {
				s := newScenario(t, "distribution: "+distribution, c.datastore).withPrerequisites().becomesReady()
				want = strings.ReplaceAll(want, "SERVICE", s.Resource("etcd-client-service").Name())
				wantFields(t, s.config(), strings.ReplaceAll(want, "\t", " "))
				wantSame(t, "whether we run an etcd", c.datastore == "", s.Resource(etcdKey) != nil)
			})
		}
	}
}

func TestADataSourceReachesItsPodByteForByte(t *testing.T) {
	t.Parallel()
	const source = `postgres://kine:a&b|c\d"e#f$(g)/h 'i'@db/demo`
	for distribution, variable := range map[string]string{
		"k0s": "spec.template.spec.containers.prepare.env.DATA_SOURCE",
		"k3s": mainContainer + ".env.K3S_DATASTORE_ENDPOINT",
	} {
		s := newScenario(t, "distribution: "+distribution)
		s.host.Input = s.host.Input.With("defaults.datastore.kine.dataSource", source)
		ref := s.becomesReady().get(serversKey).Map(variable + ".valueFrom.secretKeyRef")
		wantSame(t, distribution+"'s data source", source, s.host.Get("Secret", ref.Text("name")).Data()[ref.Text("key")])
	}
}

func TestATenantsK0sConfigIsMergedUnderOurs(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `
endpoint: {sans: [b.example.com]}
controlPlane:
  config:
    spec:
      api: {port: 7443, externalAddress: mine.example.com, sans: [a.example.com, b.example.com], extraArgs: {v: "2", profiling: "no"}}
      storage: {type: kine, kine: {dataSource: "mysql://root:hunter2-hunter2@db"}}
      network: {provider: calico, podCIDR: 10.60.0.0/16, calico: {mtu: 1000000}}
      novelty: {}`)

	wantFields(t, s.config(), `
apiVersion: k0s.k0sproject.io/v1beta1
kind: ClusterConfig
spec.telemetry.enabled: false
spec.api.port: 6443
spec.api.externalAddress: demo-api.team-a.svc:6443
spec.api.extraArgs: {v: "2", profiling: "no"}
spec.api.sans: [a.example.com, b.example.com, demo-api, demo-api.team-a, demo-api.team-a.svc, demo-api.team-a.svc.cluster.local]
spec.storage.kine: null
spec.network: {provider: calico, podCIDR: 10.60.0.0/16, serviceCIDR: 10.53.0.0/16, clusterDomain: cluster.local, calico: {mtu: 1000000}}`)
	wantIn(t, "the file", s.get(configKey).Text("data", "k0s.yaml"), "mtu: 1000000")
	wantIn(t, "the warnings", s.warnings(), "spec.api.port is overridden", "spec.api.externalAddress is overridden", "spec.storage.type is overridden", "spec.storage.kine is overridden", "spec.novelty is not known")
	wantNotIn(t, "the warnings", s.warnings(), "hunter2", "sans", "podCIDR")
}

func TestATenantsK3sConfigIsMergedUnderOurs(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onK3s, `
controlPlane:
  config: {tls-san: a.example.com, disable: [metrics-server], data-dir: /data, token: hunter2, cluster-init: true, cluster-cidr: 10.60.0.0/16, novelty: 1}`)

	wantFields(t, s.config(), `
disable: [metrics-server]
disable-agent: true
egress-selector-mode: cluster
data-dir: /var/lib/rancher/k3s
token: null
cluster-init: null
advertise-address: null
cluster-cidr: 10.60.0.0/16
novelty: 1
tls-san: [a.example.com, demo-api, demo-api.team-a, demo-api.team-a.svc, demo-api.team-a.svc.cluster.local]`)
	wantIn(t, "the warnings", s.warnings(), "data-dir is overridden", "token is overridden", "cluster-init is overridden", "novelty is not known")
	wantNotIn(t, "the warnings", s.warnings(), "hunter2", "cluster-cidr")
}

func TestAWarningIsAnEventOnceAndStaysInTheStatus(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `controlPlane: {config: {spec: {api: {port: 7443}}}}`)
	wantSame(t, "the number of events", 1, len(s.settle().warnings))
	wantIn(t, "the warnings", s.warnings(), "spec.api.port")
	s.edit(`controlPlane: null`).settle()
	wantFields(t, s.Status, `warnings: null`)
}

func TestEveryK3sKeyAndFlagThatWeWriteExists(t *testing.T) {
	t.Parallel()
	list, err := os.ReadFile("testdata/k3s-flags.txt")
	if err != nil {
		t.Fatal(err)
	}
	known := strings.Split(string(list), "\n")
	check := func(command, flag string) {
		if name, _, _ := strings.Cut(strings.TrimPrefix(flag, "--"), "="); !slices.Contains(known, command+" "+name) {
			t.Errorf("k3s %s has no flag %s", command, name)
		}
	}
	for _, datastore := range []string{"", onSQLite, onPostgres, onOtherEtcd} {
		s := newScenario(t, onK3s, datastore, `agents: [{name: default, nodeTaints: ["a:NoSchedule"]}]`)
		s.input(`images: {registry: mirror.example.com}`).withPrerequisites().becomesReady()
		for key := range s.config() {
			check("server", key)
		}
		for _, flag := range argsOf(s.get(poolKey).Map(mainContainer)) {
			check("agent", flag)
		}
	}
}

func argsOf(container simhost.Object) []string { return tree.Strings(container["args"]) }

func TestConfigAndArgsCannotTakeWhatTheFunctionOwns(t *testing.T) {
	t.Parallel()
	for distribution, cases := range map[string]map[string]string{
		"k0s": {
			`config: {apiVersion: k0s.k0sproject.io/v2}`:                             `config.apiVersion: Invalid value: "k0s.k0sproject.io/v2"`,
			`config: {api: {}}`:                                                      "config.api: ",
			`config: {spec: {api: {extraArgs: {etcd-servers: x}}}}`:                  "extraArgs[etcd-servers]: ",
			`config: {spec: {api: {extraArgs: {v: 2}}}}`:                             `write "2" in quotes`,
			`config: {spec: {api: {rawArgs: [--service_cluster_ip_range=x]}}}`:       "rawArgs[0]: ",
			`config: {spec: {api: {sans: ["*.example.com"]}}}`:                       "sans: ",
			`config: {spec: {network: {nodeLocalLoadBalancing: {enabled: true}}}}`:   "nodeLocalLoadBalancing.enabled: ",
			`config: {spec: {controllerManager: {extraArgs: {cluster-cidr: a/16}}}}`: "extraArgs[cluster-cidr]: ",
			`args: [--debug, --enable-worker]`:                                       "args[1]: ",
			`args: [-c/tmp/k0s.yaml]`:                                                "args[0]: ",
			`args: [--disable-components, applier-manager]`:                          "args[1]: ",
		},
		"k3s": {
			`config: {spec: {}}`:                               "config.spec: ",
			`config: {t: x}`:                                   "config.t: ",
			`config: {token+: x}`:                              "config.token+: ",
			`config: {node-label: {a: b}}`:                     "config.node-label: ",
			`config: {kube-apiserver-arg: [etcd-prefix=/x]}`:   "kube-apiserver-arg[0]: ",
			`args: [--datastore-endpoint=mysql://u:hunter2@h]`: "args[0]: ",
			`args: [-token, hunter2]`:                          "args[0]: ",
			`args: [--flannel-backend=none]`:                   "args[0]: ",
			`args: [--kube-apiserver-arg, secure-port=1]`:      "args[0]: ",
		},
	} {
		for patch, want := range cases {
			t.Run(distribution+" "+patch, func(t *testing.T) {
				message := newScenario(t, "distribution: "+distribution, "controlPlane: {"+patch+"}").isRefused("- spec.controlPlane.", want)
				wantNotIn(t, "the Fatal result", message, "hunter2")
			})
		}
	}
}

func TestAPodTemplateIsMergedOverOurs(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `
controlPlane:
  image: example.com/k0s:custom
  resources: {limits: {memory: 256Mi}}
  podTemplate:
    metadata: {labels: {tier: gold}}
    spec:
      priorityClassName: high
      initContainers: [{name: first, image: busybox}]
      containers:
      - {name: sidecar, image: busybox}
      - name: main
        env: [{name: HOME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: EXTRA, value: x}]
        livenessProbe: {tcpSocket: {port: api}}
      volumes: [{name: tmp, configMap: {name: demo-config}}]`)

	wantFields(t, s.get(serversKey), `{spec.template.metadata.labels.tier: gold, spec.selector.matchLabels.tier: null}`)
	wantFields(t, s.get(serversKey).Map("spec.template.spec"), `
priorityClassName: high
initContainers.0.name: prepare
initContainers.0.image: example.com/function:v1
initContainers.1.image: busybox
containers.0.name: main
containers.sync.image: example.com/function:v1
containers.sidecar.image: busybox
containers.main.resources: {limits: {memory: 256Mi}, requests: {cpu: 200m, memory: 256Mi}}
containers.main.env.HOME.value: null
containers.main.env.EXTRA.value: x
containers.main.env.KUBECONFIG.name: KUBECONFIG
containers.main.livenessProbe.exec: null
containers.main.livenessProbe.tcpSocket.port: api
volumes.tmp: {name: tmp, configMap: {name: demo-config}}`)
}

func TestAMissingSecretHoldsBackOnlyItsOwnComponent(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onSecretSQL, withPool)
	s.settle()
	s.awaits(controlPlaneReady, "WaitingForSecret", "Secret db", "spec.datastore.kine.dataSourceSecretRef")
	wantSame(t, "the StatefulSets", []string{poolKey}, s.keys("-statefulset"))

	s.host.Put(simhost.Secret("db", map[string]string{"uri": "postgres://db"}))
	s.settle()
	s.awaits(controlPlaneReady, "WaitingForSecret", "has no key url")

	s.host.Put(simhost.Secret("db", map[string]string{"url": "postgres://kine:hunter2@db\n"}))
	s.settle()
	s.awaits(controlPlaneReady, "Waiting", "line break")
	wantNotIn(t, "the condition", s.Conditions[controlPlaneReady].Message, "hunter2")

	s.withPrerequisites().becomesReady()
	s.host.Delete(s.host.Get("Secret", "db"))
	s.edit(`controlPlane: {args: [--debug]}`).staysUndisturbed()
	s.awaits(controlPlaneReady, "WaitingForSecret")
}

func TestAChangedDataSourceOrSecretReachesThePods(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		datastore string
		change    func(*scenario)
	}{
		"inline": {onPostgres, func(s *scenario) { s.edit(`datastore: {kine: {dataSource: "postgres://other@db:5432/demo"}}`) }},
		"in a Secret": {onSecretSQL, func(s *scenario) {
			s.host.Put(simhost.Secret("db", map[string]string{"url": "postgres://kine:new@db:5432/demo"}))
		}},
		"an etcd's certificate": {onOtherEtcd, func(s *scenario) {
			s.host.Put(simhost.Secret("etcd-tls", map[string]string{"ca.crt": "ca", "tls.crt": "renewed", "tls.key": "key"}))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, c.datastore).withPrerequisites().becomesReady()
			c.change(s)
			wantSame(t, "the pods that started", s.podNames(serversKey, 0), s.settle().started)
		})
	}
}

func TestTheTenantsBurstForTheControllersWins(t *testing.T) {
	t.Parallel()
	wantFields(t, runningScenario(t, `controlPlane: {config: {spec: {controllerManager: {extraArgs: {kube-api-burst: "9"}}}}}`).config(),
		`{spec.controllerManager.extraArgs.kube-api-burst: "9"}`)
	wantFields(t, runningScenario(t, onK3s, `controlPlane: {config: {kube-controller-manager-arg: kube-api-burst=9}}`).config(),
		`{kube-controller-manager-arg: [kube-api-burst=200, kube-api-burst=9]}`)
	wantFields(t, runningScenario(t, onK3s, `controlPlane: {args: [--kube-controller-arg=kube-api-burst=9]}`).config(), `{kube-controller-manager-arg: null}`)

	flags := runningScenario(t, upstreamWith(`{controllerManager: {extraArgs: {kube-api-burst: 9}}}`)).flagsOf("controller-manager")
	wantSame(t, "the flags", []string{"--kube-api-burst=9"}, slices.DeleteFunc(flags, func(flag string) bool { return !strings.Contains(flag, "burst") }))
}

func TestMonitoringHasTheControllersAnswerOnThePodsAddress(t *testing.T) {
	t.Parallel()
	const monitored = `addons: {monitoring: {}}`
	wantFields(t, runningScenario(t, monitored).config(),
		`{spec.controllerManager.extraArgs.bind-address: 0.0.0.0, spec.scheduler.extraArgs.bind-address: 0.0.0.0}`)
	wantFields(t, runningScenario(t, onK3s, `controlPlane: {config: {kube-controller-arg: v=2}}`, monitored).config(),
		`{kube-controller-arg: [bind-address=0.0.0.0, kube-api-burst=200, v=2], kube-controller-manager-arg: null, kube-scheduler-arg: [bind-address=0.0.0.0]}`)
}
