package scenario

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// invalidSpecs maps a patch to the texts that its refusal must contain. The first is the field's path.
var invalidSpecs = map[string][]string{
	`controlplane: {}`:                  {"spec.controlplane", `did you mean "controlPlane"`},
	`endpoint: {zzzzzz: 1}`:             {"spec.endpoint.zzzzzz", "the fields here are type, address"},
	`distribution: null`:                {"spec.distribution", "k0s or k3s"},
	`distribution: rke2`:                {"spec.distribution", `"rke2"`, `"k0s", "k3s"`},
	`version: null`:                     {"spec.version", "1.34.3"},
	`version: 1.34`:                     {"spec.version", "1.34", `such as "v1.34.3"`},
	`version: "1.34"`:                   {"spec.version", `"1.34"`, "full release"},
	`version: v1.34.3+k3s1`:             {"spec.version", "v1.34.3+k0s.0"},
	`version: 1.29.1`:                   {"spec.version", "1.30 or later"},
	`hibernate: "true"`:                 {"spec.hibernate", "without quotes"},
	`labels: {a: 1}`:                    {"spec.labels[a]", `write "1" in quotes`},
	`labels: {a: "b c"}`:                {"spec.labels", `"b c"`},
	`annotations: {crossplane.io/x: a}`: {"spec.annotations[crossplane.io/x]", "reserved"},
	`pki: {secretName: other/keys}`:     {"spec.pki.secretName", "this namespace only"},

	`controlPlane: {replicas: 0}`:                                           {"spec.controlPlane.replicas", "between 1 and 9"},
	`controlPlane: {replicas: 1.5}`:                                         {"spec.controlPlane.replicas", "whole number"},
	`controlPlane: {replicas: 4294967297}`:                                  {"spec.controlPlane.replicas", "too large"},
	`controlPlane: {args: --debug}`:                                         {"spec.controlPlane.args", "must be a list"},
	`controlPlane: {image: "not an image"}`:                                 {"spec.controlPlane.image", "image reference"},
	`controlPlane: {resources: {requests: {memory: 1GB}}}`:                  {"spec.controlPlane.resources.requests[memory]", `"1GB"`, "512Mi"},
	`controlPlane: {resources: {requests: {cpu: "1e999999999"}}}`:           {"spec.controlPlane.resources.requests[cpu]", "quantity"},
	`controlPlane: {resources: {limits: {cpu: -1}}}`:                        {"spec.controlPlane.resources.limits[cpu]", "negative"},
	`controlPlane: {resources: {limits: {ram: 1Gi}}}`:                       {"spec.controlPlane.resources.limits[ram]", "memory"},
	`controlPlane: {resources: {requests: {cpu: 2}, limits: {cpu: 1}}}`:     {"spec.controlPlane.resources.requests[cpu]", "exceed"},
	`controlPlane: {podTemplate: {spec: {nodeSelecter: {}}}}`:               {"spec.controlPlane.podTemplate.spec.nodeSelecter", `"nodeSelector"`},
	`controlPlane: {podTemplate: {spec: {containers: [{name: k0s}]}}}`:      {"spec.controlPlane.podTemplate.spec.containers[k0s].image", "name it main"},
	`controlPlane: {podTemplate: {spec: {containers: [{image: busybox}]}}}`: {"spec.controlPlane.podTemplate", "needs its name"},

	`controlPlane: {podTemplate: {spec: {containers: [{name: main, $patch: delete}]}}}`:  {"spec.controlPlane.podTemplate.spec.containers", "must keep"},
	`controlPlane: {podTemplate: {metadata: {labels: {app.kubernetes.io/instance: x}}}}`: {"spec.controlPlane.podTemplate.metadata.labels[app.kubernetes.io/instance]", "selects"},

	`datastore: {etcd: {}, kine: {}}`:                                      {"spec.datastore", "not both"},
	`datastore: {etcd: {members: 2}}`:                                      {"spec.datastore.etcd.members", "1, 3 or 5"},
	`datastore: {etcd: {storage: {size: 10}}}`:                             {"spec.datastore.etcd.storage.size", `such as "10Gi"`},
	`datastore: {etcd: {storage: {size: "10"}}}`:                           {"spec.datastore.etcd.storage.size", "unit"},
	`datastore: {etcd: {storage: {ephemeral: true, className: fast}}}`:     {"spec.datastore.etcd.storage.className", "no class"},
	`datastore: {etcd: {external: {}}}`:                                    {"spec.datastore.etcd.external.endpoints", "at least one"},
	`datastore: {etcd: {external: {endpoints: ["etcd:2379"]}}}`:            {"spec.datastore.etcd.external.endpoints[0]", "https://"},
	`datastore: {etcd: {members: 3, external: {endpoints: ["http://e"]}}}`: {"spec.datastore.etcd.members", "our own etcd"},
	`{datastore: {kine: {}}, controlPlane: {replicas: 2}}`:                 {"spec.controlPlane.replicas", "SQLite"},
	`datastore: {kine: {dataSource: "sqlite://file"}}`:                     {"spec.datastore.kine.dataSource", "postgres://"},
	`datastore: {kine: {dataSource: "mysql://db\n"}}`:                      {"spec.datastore.kine.dataSource", "line break"},
	`datastore: {kine: {dataSourceSecretRef: {name: db}}}`:                 {"spec.datastore.kine.dataSourceSecretRef.key"},
	`datastore: {backup: {}}`:                                              {"spec.datastore.backup.claimName", "Required"},
	`datastore: {backup: {claimName: a, schedule: daily}}`:                 {"spec.datastore.backup.schedule", "0 3 * * *"},
	`datastore: {backup: {claimName: a, schedule: "TZ=UTC"}}`:              {"spec.datastore.backup.schedule", "in UTC"},
	`datastore: {restore: {claimName: a, snapshot: ../etc}}`:               {"spec.datastore.restore.snapshot", "latest"},

	`datastore: {kine: {dataSource: "nats://"}, backup: {claimName: a}}`:                          {"spec.datastore.backup", "runs within kine"},
	`{datastore: {kine: {dataSource: "nats://n"}}, controlPlane: {replicas: 2}}`:                  {"spec.datastore.kine.dataSource", "noEmbed"},
	`{datastore: {etcd: {storage: {ephemeral: true}}}, hibernate: true}`:                          {"spec.hibernate", "ephemeral"},
	`{distribution: k3s, datastore: {etcd: {external: {endpoints: ["http://e"], prefix: mine}}}}`: {"spec.datastore.etcd.external.prefix", "cannot share"},

	`endpoint: {type: Route}`:                            {"spec.endpoint.type", "LoadBalancer"},
	`endpoint: {apiPort: 70000}`:                         {"spec.endpoint.apiPort", "70000", "65535"},
	`endpoint: {apiPort: 8132}`:                          {"spec.endpoint.apiPort", "konnectivityPort"},
	`endpoint: {address: "https://api.example.com"}`:     {"spec.endpoint.address", "host:port"},
	`endpoint: {address: "api.example.com:0"}`:           {"spec.endpoint.address"},
	`endpoint: {address: 203.0.113.256}`:                 {"spec.endpoint.address"},
	`endpoint: {address: 0.0.0.0}`:                       {"spec.endpoint.address"},
	`endpoint: {sans: ["*.example.com"]}`:                {"spec.endpoint.sans", "wildcard"},
	`endpoint: {loadBalancerSourceRanges: [10.0.0.0/8]}`: {"spec.endpoint.loadBalancerSourceRanges", "no effect"},
	`network: {podCIDR: 10.52.0.0}`:                      {"spec.network.podCIDR", `"10.52.0.0"`, "/16"},
	`network: {podCIDR: 10.52.0.1/16}`:                   {"spec.network.podCIDR", "write 10.52.0.0/16"},
	`network: {podCIDR: 10.52.0.0/26}`:                   {"spec.network.podCIDR", "/24"},
	`network: {podCIDR: 10.0.0.0/8}`:                     {"spec.network.serviceCIDR", "overlap", "10.0.0.0/8"},
	`network: {serviceCIDR: "fd00::/108"}`:               {"spec.network.serviceCIDR", "IP family"},
	`network: {clusterDomain: "my domain"}`:              {"spec.network.clusterDomain", "DNS name"},

	`agents: [{name: a}, {name: a}]`:                                {"spec.agents[1].name", "duplicate"},
	`agents: [{name: Big}]`:                                         {"spec.agents[0].name", "lower-case"},
	`agents: [{name: a, kind: Statefulset}]`:                        {"spec.agents[0].kind", `"StatefulSet"`},
	`agents: [{name: a, kind: Deployment, storage: {}}]`:            {"spec.agents[0].storage", "StatefulSet"},
	`agents: [{name: a, nodeTaints: [gpu]}]`:                        {"spec.agents[0].nodeTaints[0]", "key=value:Effect"},
	`agents: [{name: a, nodeLabels: {kubernetes.io/role: worker}}]`: {"spec.agents[0].nodeLabels[kubernetes.io/role]", "kubelet"},
	`join: {tokenLifetime: 1d}`:                                     {"spec.join.tokenLifetime", "1h30m"},
	`join: {tokenLifetime: 1m}`:                                     {"spec.join.tokenLifetime", "10m"},
	`manifests: [{apiVersion: v1, kind: Namespace}]`:                {"spec.manifests[0].metadata.name"},
	`manifestsFrom: [{}]`:                                           {"spec.manifestsFrom[0].secretName"},

	`manifests: [{apiVersion: v1, kind: Secret, metadata: {name: a}}, {apiVersion: v1, kind: Secret, metadata: {name: a}}]`: {"spec.manifests[1].metadata.name", "twice"},

	`addons: {flatcarUpdates: {rebootWindow: {start: "Thu 23:00"}}}`:            {"spec.addons.flatcarUpdates.rebootWindow.length", "1h30m"},
	`addons: {flatcarUpdates: {rebootWindow: {length: 1h}}}`:                    {"spec.addons.flatcarUpdates.rebootWindow.start", "Thu 23:00"},
	`addons: {flatcarUpdates: {rebootWindow: {start: "23:00", length: 25h}}}`:   {"spec.addons.flatcarUpdates.rebootWindow.length", "daily"},
	`addons: {flatcarUpdates: {rebootWindow: {start: "Thursday", length: 1h}}}`: {"spec.addons.flatcarUpdates.rebootWindow.start"},
	`addons: {flatcarUpdates: {delivery: Host}}`:                                {"spec.addons.flatcarUpdates.nodeSelector", "set aside"},
}

func TestAnInvalidSpecIsRefusedByFieldPath(t *testing.T) {
	t.Parallel()
	for patch, texts := range invalidSpecs {
		t.Run(patch, func(t *testing.T) {
			message := newScenario(t, patch).isRefused(append([]string{"- " + texts[0] + ": "}, texts[1:]...)...)
			wantSame(t, "the number of problems in "+message, 1, strings.Count(message, "\n- "))
		})
	}
}

func TestOneResultListsEveryProblem(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	s.edit(`
hibernated: true
version: latest
network: {podCIDR: 10.60.0.0/16}
controlPlane: {replicas: three, config: {kind: Config}, podTemplate: {spec: {hostNetwork: true}}}
agents: [{name: a, args: [--data-dir=/data]}]
addons: {flatcarUpdates: {drainTimeout: soon}, aperture: {}, cortex: {mode: Large}}`)

	first := s.isRefused("spec.hibernated:", "spec.version:", "spec.network.podCIDR:", "spec.controlPlane.replicas:",
		"spec.controlPlane.config.kind:", "spec.controlPlane.podTemplate:", "spec.agents[0].args[0]:",
		"spec.addons.flatcarUpdates.drainTimeout:", "spec.addons.aperture.config", "spec.addons.cortex.mode:")
	wantSame(t, "the message of the next reconcile", first, s.isRefused())
}

func TestOneMistakeIsNotBlamedOnOtherFields(t *testing.T) {
	t.Parallel()
	for path, patch := range map[string]string{
		"spec.distribution": `{distribution: K3s, version: v1.34.3+k3s1, controlPlane: {config: {tls-san: [a]}}}`,
		"spec.version":      `{version: "1.34", controlPlane: {image: "example.com/k0s:v1.34.3-k0s.0"}}`,
	} {
		message := newScenario(t, patch).isRefused(path)
		wantSame(t, "the number of problems in "+message, 1, strings.Count(message, "\n- "))
	}
}

func TestAWrongInputIsBlamedOnThePlatform(t *testing.T) {
	t.Parallel()
	for patch, path := range map[string]string{
		`polcy: {}`:                                  "input.polcy",
		`apiVersion: example.com/v1`:                 "input.apiVersion",
		`policy: {versions: newest}`:                 "input.policy.versions",
		`policy: {podSecurity: strict}`:              "input.policy.podSecurity",
		`images: {registry: "https://example.com"}`:  "input.images.registry",
		`images: {registry: mirror}`:                 "input.images.registry",
		`images: {pullSecrets: [other/secret]}`:      "input.images.pullSecrets[0]",
		`defaults: {controlPlane: {replicas: many}}`: "input.defaults.controlPlane.replicas",
	} {
		t.Run(patch, func(t *testing.T) {
			wantNotIn(t, "the Fatal result", newScenario(t).input(patch).isRefused("- "+path+": "), "- spec.")
		})
	}
}

func TestInputPastTheLimitsIsRefusedBriefly(t *testing.T) {
	t.Parallel()
	list := func(n int, format string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = fmt.Sprintf(format, i)
		}
		return strings.Join(items, ",")
	}
	kib := func(n int) string { return strings.Repeat("x", n<<10) }
	const manifest = `{apiVersion: v1, kind: ConfigMap, metadata: {name: c%d}`
	bulkyPods := `{podTemplate: {metadata: {annotations: {a: ` + kib(120) + `}}}}`

	for name, c := range map[string]struct{ patch, want string }{
		"pools":          {`agents: [` + list(101, `{name: p%d}`) + `]`, "spec.agents: Too many"},
		"agents":         {`agents: [` + list(3, `{name: p%d, replicas: 400}`) + `]`, "spec.agents: Forbidden: the pools have 1200 replicas"},
		"manifests":      {`manifests: [` + list(1001, manifest+`}`) + `]`, "spec.manifests: Too many"},
		"manifest bytes": {`manifests: [` + fmt.Sprintf(manifest, 0) + `, data: {a: "` + noise(1000<<10) + `"}}]`, "the limit is 768 KiB"},
		"config size":    {`controlPlane: {config: {spec: {api: {extraArgs: {a: ` + kib(129) + `}}}}}`, "spec.controlPlane.config: Forbidden: is 129 KiB"},
		"config depth":   {`controlPlane: {config: ` + strings.Repeat(`{a: `, 70) + `1` + strings.Repeat(`}`, 70) + `}`, "levels deep"},
		"the whole spec": {`manifests: [` + list(11, manifest+`, data: {a: `+kib(100)+`}}`) + `]`, "spec: Forbidden: is 1100 KiB"},
		"problems":       {`{` + list(500, `unknown%d`+strings.Repeat("x", 900)+`: 1`) + `}`, "and 450 more"},
		"a pod's list":   {`controlPlane: {podTemplate: {spec: {volumes: [` + list(251, `{name: v%d}`) + `]}}}`, "a list of 251 entries"},
		// Labels and annotations are copied to every object, of which there can be thousands.
		"labels":      {`labels: {` + list(1000, `example.com/label-%d: value`) + `}`, "spec.labels: Forbidden: is"},
		"annotations": {`annotations: {a: ` + kib(200) + `}`, "spec.annotations: Forbidden: is 200 KiB"},
		"the response": {
			`{annotations: {a: ` + kib(10) + `}, agents: [{name: a, replicas: 250, storage: {}}]}`, "Crossplane accepts 4096 KiB",
		},
		"the bundle": {
			`{addons: {flatcarUpdates: {delivery: Bundle, agent: ` + bulkyPods + `, operator: ` + bulkyPods + `}}}`, "spec.addons: Forbidden",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if message := newScenario(t, c.patch).isRefused(c.want); len(message) > 32<<10 {
				t.Errorf("the message has %d bytes, more than a condition can hold", len(message))
			}
		})
	}
}

func TestTheLargestClusterFitsInOneResponse(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `agents: [{name: a, replicas: 500, storage: {}}, {name: b, replicas: 500, storage: {}}]`)
	s.step()
	wantSame(t, "the number of agents' claims", 2000, len(s.keys("agent-a."))+len(s.keys("agent-b.")))
}

func TestACompositeWithNoNamespaceIsRefusedWithoutReadingAnyNamespace(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onSecretSQL)
	req := s.reconcile(simhost.Faults{}).Request
	delete(req.GetObserved().GetComposite().GetResource().GetFields()["metadata"].GetStructValue().GetFields(), "namespace")

	rsp := s.call(req)
	wantIn(t, "the results", fmt.Sprint(rsp.GetResults()), "SEVERITY_FATAL", "metadata.namespace")
	clusterScoped := []string{"FunctionRevision", "Namespace", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"}
	for key, selector := range rsp.GetRequirements().GetResources() {
		if !slices.Contains(clusterScoped, selector.GetKind()) {
			t.Errorf("the function asks for %s, which Crossplane would look for in every namespace", key)
		}
	}
}
