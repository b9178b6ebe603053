package scenario

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	certutil "k8s.io/client-go/util/cert"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	onUpstream   = `distribution: kubernetes`
	withNodePool = `agents: [{name: default, image: example.com/node}]`
)

func (s *scenario) flagsOf(container string) []string {
	s.t.Helper()
	return tree.Strings(s.get(serversKey).Get("spec.template.spec.containers." + container + ".args"))
}

// inSystemStack returns one of the objects that the distribution puts into the guest, or nil.
func (s *scenario) inSystemStack(kind, name string) simhost.Object {
	s.t.Helper()
	for _, object := range s.stack("system.yaml") {
		if object.Kind() == kind && object.Name() == name {
			return object
		}
	}
	return nil
}

func TestUpstreamMeetsRestrictedOnEveryDatastore(t *testing.T) {
	t.Parallel()
	for datastore, server := range map[string]string{
		`{}`:        "--etcd-prefix=/registry",
		onOtherEtcd: "--etcd-prefix=",
		onSQLite:    "--etcd-servers=unix:///",
		onPostgres:  "--etcd-servers=unix:///",
	} {
		s := newScenario(t, onUpstream, datastore).input(`policy: {podSecurity: restricted}`).withPrerequisites().becomesReady()
		wantIn(t, "the API server's flags", strings.Join(s.flagsOf("main"), " "), server)
		wantSame(t, "whether there is kine", strings.Contains(server, "unix"), s.flagsOf("kine") != nil)
		wantFields(t, s.Status, `version: v1.34.3`)
	}
}

func TestATenantsFlagsReplaceOrAddToOurs(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream, `
controlPlane:
  args: [--event-ttl, 2h, --watch-cache, "--audit-log-maxage 3", "--cors-allowed-origins=$(HOME)"]
  config:
    apiServer:
      extraArgs:
        --profiling: true
        max_requests_inflight: 1000000
        enable-admission-plugins: AlwaysPullImages
        service-account-issuer: [https://new.example.com, https://old.example.com]
        authorization-config: /etc/authorization/config.yaml
    controllerManager: {extraArgs: {controllers: -ttl}}
  podTemplate:
    spec:
      volumes: [{name: authorization, emptyDir: {}}]
      containers: [{name: main, volumeMounts: [{name: authorization, mountPath: /etc/authorization}]}]`)
	named := func(container string, names ...string) []string {
		return slices.DeleteFunc(s.flagsOf(container), func(flag string) bool {
			name, _, _ := strings.Cut(flag[2:], "=")
			return !slices.Contains(names, name)
		})
	}
	wantSame(t, "the API server's flags", []string{
		"--cors-allowed-origins=$$(HOME)",
		"--enable-admission-plugins=AlwaysPullImages", "--enable-admission-plugins=NodeRestriction",
		"--event-ttl=2h", "--max-requests-inflight=1000000", "--profiling=true",
		"--service-account-issuer=https://new.example.com", "--service-account-issuer=https://old.example.com", "--watch-cache=true",
	}, named("main", "authorization-mode", "cors-allowed-origins", "enable-admission-plugins", "event-ttl", "max-requests-inflight", "profiling", "service-account-issuer", "watch-cache"))
	wantSame(t, "the controllers", []string{"--controllers=-ttl", "--controllers=*,bootstrapsigner,tokencleaner"}, named("controller-manager", "controllers"))

	s.edit(`controlPlane: {config: {scheduler: {extraArgs: {v: 4}}}}`).becomesReady()
	wantSame(t, "the scheduler's flag", []string{"--v=4"}, named("scheduler", "v"))
}

func TestWhatUpstreamCannotRunIsRefusedByName(t *testing.T) {
	t.Parallel()
	const config = "spec.controlPlane.config."
	for patch, words := range map[string][]string{
		`version: v1.31.4`:        {"spec.version", "1.32 or later"},
		`version: v1.34.3+k0s.0`:  {"spec.version", "such as 1.34.3"},
		`agents: [{name: nodes}]`: {"spec.agents[0].image", "images/node"},
		`agents: [{name: a, image: example.com/node, args: [--node-labels=a=b]}]`:              {"spec.agents[0].args[0]", "nodeLabels"},
		`controlPlane: {args: ["--etcd_servers http://elsewhere"]}`:                            {"spec.controlPlane.args[0]", "spec.datastore"},
		`controlPlane: {config: {apiServer: {extraArgs: {--secure_port: 1}}}}`:                 {config + "apiServer.extraArgs", `"secure-port"`, "apiPort"},
		`controlPlane: {config: {apiServer: {extraArgs: {"v=4": ""}}}}`:                        {config + "apiServer.extraArgs", "name alone"},
		`controlPlane: {config: {apiServer: {extraArgs: {v: {level: 4}}}}}`:                    {config + "apiServer.extraArgs", "must be a value"},
		`controlPlane: {config: {controllerManager: {extraArgs: {cluster-cidr: 10.0.0.0/8}}}}`: {config + "controllerManager.extraArgs", "podCIDR"},
		`controlPlane: {config: {scheduler: {extraArgs: {leader-elect: false}}}}`:              {config + "scheduler.extraArgs", "against each other"},
		`controlPlane: {config: {apiserver: {}}}`:                                              {config + "apiserver", "apiServer"},
		`controlPlane: {config: {kine: {extraArgs: {debug: true}}}}`:                           {config + "kine", "no effect"},
		`controlPlane: {config: {kubelet: {kind: Pod}}}`:                                       {config + "kubelet.kind", "KubeletConfiguration"},
		`controlPlane: {config: {kubelet: {clusterDomain: other.local}}}`:                      {config + "kubelet.clusterDomain", "spec.network.clusterDomain"},
		`controlPlane: {config: {kubelet: {maxPod: 3}}}`:                                       {config + "kubelet.maxPod", `did you mean "maxPods"`},
		`controlPlane: {config: {kubelet: {maxPods: "3"}}}`:                                    {config + "kubelet.maxPods", "without quotes"},
		`controlPlane: {config: {kubelet: {logging: {verbosity: -1}}}}`:                        {config + "kubelet.logging.verbosity", "negative"},
		`controlPlane: {config: {kubelet: {memoryThrottlingFactor: high}}}`:                    {config + "kubelet.memoryThrottlingFactor", "must be a number"},
		`controlPlane: {config: {kubeProxy: {iptables: {syncPeriod: soon}}}}`:                  {config + "kubeProxy.iptables.syncPeriod", "duration"},
		`controlPlane: {config: {apiServer: {extraArgs: [{name: v, values: "4"}]}}}`:           {config + "apiServer.extraArgs", `{event-ttl: 2h}`},
		`controlPlane: {config: {apiServer: {certSANs: [a.example.com]}}}`:                     {config + "apiServer.certSANs", "spec.endpoint.sans"},
		`controlPlane: {config: {apiServer: {extraArgs: {authorization-mode: RBAC}}}}`:         {"authorization-mode", "Node,RBAC,Webhook"},
		`controlPlane: {args: ["--authorization-mode=AlwaysAllow,Node,RBAC"]}`:                 {"authorization-mode", "revoked"},
		`controlPlane: {args: ["--disable-admission-plugins=LimitRanger,NodeRestriction"]}`:    {"disable-admission-plugins", "NodeRestriction"},
		`controlPlane: {config: {kubeProxy: {disabled: true}}}`:                                {config + "kubeProxy.disabled", "spec.network.plugin"},
		`datastore: {kine: {dataSource: "nats://nats.example.com:4222"}}`:                      {"spec.datastore.kine", "noEmbed"},
	} {
		t.Run(patch, func(t *testing.T) { newScenario(t, onUpstream, patch).isRefused(words...) })
	}
}

func TestASwitchTakesNoFlagForItsValue(t *testing.T) {
	t.Parallel()
	flags := runningScenario(t, onUpstream, `controlPlane: {args: [--profiling, -v4, --watch-cache, -v, "5", --goaway-chance, "-0"]}`).flagsOf("main")
	wantIn(t, "the API server's flags", strings.Join(flags, " "), "--profiling=true", "--v=4 --v=5", "--watch-cache=true", "--goaway-chance=-0")
}

func TestNodeConfigsAreTakenAsKubeadmWritesThem(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream, `
controlPlane:
  config:
    kubelet:
      apiVersion: kubelet.config.k8s.io/v1beta1
      kind: KubeletConfiguration
      authentication: {webhook: {cacheTTL: 0s, enabled: true}}
      crashLoopBackOff: {}
      evictionHard: {memory.available: 100Mi}
      logging: {flushFrequency: 0, options: {json: {infoBufferSize: "0"}}, verbosity: 0}
      memoryThrottlingFactor: 0.9
    kubeProxy:
      clientConnection: {acceptContentTypes: "", burst: 0, qps: 0}
      conntrack: {min: null}
      featureGates: {NFTablesProxyMode: true}`)
	wantFields(t, parseObject(t, s.inSystemStack("ConfigMap", "kubelet-config").Text("data.kubelet")), `{memoryThrottlingFactor: 0.9}`)

	// This key is newer than the kubelet's Go types that the function is built with.
	later := runningScenario(t, onUpstream, `{version: 1.99.0, controlPlane: {config: {kubelet: {notYetInvented: None}}}}`)
	wantIn(t, "the warnings", fmt.Sprint(later.Status["warnings"]), "kubelet.notYetInvented", "passed on")
	wantIn(t, "the kubelet's config", later.inSystemStack("ConfigMap", "kubelet-config").Text("data.kubelet"), "notYetInvented")

	// This key is in those types, and is newer than the cluster.
	newScenario(t, onUpstream, `controlPlane: {config: {kubelet: {memoryReservationPolicy: None}}}`).isRefused("kubelet.memoryReservationPolicy", "from 1.36")
}

func TestKubeProxyAndAgentsWaitForEveryReplica(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream, withThreeReplicas, withNodePool, `version: 1.33.4`)
	images := func() []string {
		return []string{
			s.inSystemStack("DaemonSet", "kube-proxy").Text("spec.template.spec.containers.kube-proxy.image"),
			s.get(poolKey).Text(mainContainer + ".image"),
		}
	}
	s.edit(`version: 1.35.0`).isRefused("cannot skip a minor version")

	early := 0
	s.edit(`version: 1.34.3`).becomesReady(func() {
		if s.Status["version"] == "v1.33.4" {
			early++
			wantSame(t, "the images during the rollout", []string{"registry.k8s.io/kube-proxy:v1.33.4", "example.com/node:v1.33.4"}, images())
		}
	})
	if early == 0 {
		t.Error("the rollout was not seen")
	}
	wantSame(t, "the images after it", []string{"registry.k8s.io/kube-proxy:v1.34.3", "example.com/node:v1.34.3"}, images())
}

func TestTheKubeletsConfigReachesMachinesAndAgentsAndRestartsNoReplica(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream, withNodePool)
	started := s.edit(`controlPlane: {config: {kubelet: {maxPods: 77}}}`).settle().started
	wantSame(t, "the pods that started", s.podNames(poolKey, 0), started)
	wantIn(t, "the agents' template", asYAML(t, s.get(poolKey)), "maxPods")
	wantFields(t, parseObject(t, s.inSystemStack("ConfigMap", "kubelet-config").Text("data.kubelet")), `{maxPods: 77, clusterDNS: [10.53.0.10]}`)
}

func TestTheJoinCommandPinsTheCAThatTheGuestPublishes(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream, `{join: {}, endpoint: {type: LoadBalancer, address: "[2001:db8::7]:443"}}`)
	join := s.get(joinKey).Data()
	published := parseObject(t, s.inSystemStack("ConfigMap", "cluster-info").Text("data.kubeconfig")).List("clusters")[0]
	wantFields(t, published, `{cluster.server: "https://[2001:db8::7]:443", cluster.certificate-authority-data: `+s.get(keysKey).Text("data", "ca.crt")+`}`)
	ca, err := certutil.ParseCertsPEM([]byte(s.get(keysKey).Data()["ca.crt"]))
	if err != nil {
		t.Fatal(err)
	}
	wantSame(t, "the command", fmt.Sprintf("sudo kubeadm join '[2001:db8::7]:443' --token %s --discovery-token-ca-cert-hash sha256:%x",
		join["token"], sha256.Sum256(ca[0].RawSubjectPublicKeyInfo)), join["command"])
	wantSame(t, "the token's use for signing", "true", s.guestToken(join["token"])["usage-bootstrap-signing"])
}

func TestEveryImageOfAnUpstreamGuestIsMirrored(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onUpstream, onSQLite).input(`images: {registry: mirror.example.com}`).becomesReady()
	var images []string
	for _, object := range append(s.stack("system.yaml"), s.get(serversKey)) {
		for _, container := range slices.Concat(object.List("spec.template.spec.initContainers"), object.List("spec.template.spec.containers")) {
			images = append(images, container.Text("image"))
		}
	}
	if len(images) < 12 || slices.ContainsFunc(images, func(image string) bool { return !strings.HasPrefix(image, "mirror.example.com/") }) {
		t.Errorf("the images are %q", images)
	}
}

func TestAGuestCanBringItsOwnNetwork(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream, `{network: {plugin: None}, controlPlane: {config: {kubeProxy: {disabled: true}}}}`)
	for name, want := range map[string]bool{"kube-router": false, "kube-proxy": false, "konnectivity-agent": true} {
		wantSame(t, "whether the guest has "+name, want, s.inSystemStack("DaemonSet", name) != nil)
	}
}
