package aperture

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/pod-security-admission/api"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const smallestSpec = `{config: {etcd: {endpoints: ["etcd:2379"]}, prometheus: {address: "http://prometheus"}}}`

// try builds the add-on and applies the overrides to its pod.
func try(t testing.TB, spec tree.Map) (*component.Result, error) {
	t.Helper()
	call := componenttest.Call{Spec: tree.Map{"addons": tree.Map{"aperture": spec}}, Input: tree.Map{"policy": tree.Map{"allowHostAddons": true}}}
	result, err := call.Build(t, Component)
	return &result, err
}

// over merges YAML fields, given without their braces, into the smallest spec that works.
func over(t *testing.T, fields string) tree.Map {
	t.Helper()
	return tree.Merge(componenttest.Parse(t, smallestSpec), componenttest.Parse(t, "{"+fields+"}"))
}

func mustBuild(t *testing.T, fields string) *component.Result {
	t.Helper()
	addon, err := try(t, over(t, fields))
	if err != nil {
		t.Fatal(err)
	}
	return addon
}

func find[T manifest.Object](addon *component.Result) (found T) {
	for _, object := range addon.Objects {
		if typed, ok := object.(T); ok {
			found = typed
		}
	}
	return found
}

func podOf(addon *component.Result) *corev1.PodTemplateSpec {
	return manifest.PodTemplate(addon.Workloads[0].Object)
}

func mainOf(addon *component.Result) corev1.Container { return podOf(addon).Spec.Containers[0] }

func TestOffBuildsNothing(t *testing.T) {
	if addon := mustBuild(t, `enabled: false`); len(addon.All()) > 0 {
		t.Errorf("got %d objects", len(addon.Objects))
	}
}

func TestBadSpecsAreRefusedByField(t *testing.T) {
	const cloud = `config: {fluxninja: {enable_cloud_controller: true`
	for _, tc := range []struct{ spec, want string }{
		{`config: {etcd: {endpoints: []}, prometheus: {address: ""}}`, "config.etcd.endpoints config.prometheus.address"},
		{`config: {etcd: {endpoints: "etcd:2379"}}`, "config.etcd.endpoints"},
		{`config: {etcd: {endpoints: [etcd, "etcd:0", "http://", "a b:1", etcd.example.com, "[fd00::1]:2379"]}}`,
			"config.etcd.endpoints[0] config.etcd.endpoints[1] config.etcd.endpoints[2] config.etcd.endpoints[3]"},
		{`config: {prometheus: {address: "http://me:hunter2@prometheus"}}`, "config.prometheus.address"},
		{`config: {etcd: {password: hunter2}, fluxninja: {api_key: hunter2}}`, "config.etcd.password config.fluxninja.api_key"},
		{cloud + `}}`, "config.fluxninja.endpoint podTemplate"},
		{`config: {server: 8080}`, "config.server"},
		{`config: {server: {listener: {addr: 8080}}}`, "config.server.listener.addr"},
		{`config: {server: {listener: {addr: "8080"}}}`, "config.server.listener.addr"},
		{`config: {server: {listener: {addr: "[::]:8080"}}}`, "config.server.listener.addr"},
		{`config: {dist_cache: {bind_addr: ":65536", memberlist_bind_addr: ":0"}}`, "config.dist_cache.bind_addr config.dist_cache.memberlist_bind_addr"},
		{`config: {otel: {ports: {debug_port: 0, pprof_port: "1777", zpages_port: 4294967296}}}`,
			"config.otel.ports.debug_port config.otel.ports.pprof_port config.otel.ports.zpages_port"},
		{`config: {server: {listener: {addr: ":8888"}}}`, "config.server.listener.addr"},
		{`config: {otel: {ports: {health_check_port: 3322}}}`, "config.otel.ports.health_check_port"},
		{`config: {server: {tls: {enabled: true}}}`, "config.server.tls.cert_file config.server.tls.key_file"},
		{`config: {server: {tls: {enabled: "true"}}}`, "config.server.tls.enabled"},
		{`namespace: Flow`, "namespace"},
		{`labels: {` + cluster.LabelRole + `: other}`, "labels[" + cluster.LabelRole + "]"},
		{`delivery: Host`, "nodeSelector"},
	} {
		_, err := try(t, over(t, tc.spec))
		var got []string
		if invalid, ok := errors.AsType[*validate.InvalidError](err); ok {
			for _, problem := range invalid.Problems {
				got = append(got, strings.TrimPrefix(problem.Field, "spec.addons.aperture."))
			}
			if strings.Contains(invalid.Error(), "hunter2") {
				t.Errorf("the message shows a password: %v", invalid)
			}
		}
		if slices.Sort(got); !slices.Equal(slices.Compact(got), strings.Fields(tc.want)) {
			t.Errorf("{%s}: got %v; want problems with %s", tc.spec, err, tc.want)
		}
	}
}

func TestACloudControllerStandsInForEtcdAndPrometheus(t *testing.T) {
	_, err := try(t, componenttest.Parse(t, `{
		config: {fluxninja: {enable_cloud_controller: true, endpoint: "aperture.example.com:443"}},
		podTemplate: {spec: {containers: [{name: main, env: [{name: `+apiKeyEnv+`, valueFrom: {secretKeyRef: {name: key, key: apiKey}}}]}]}}}`))
	if err != nil {
		t.Error(err)
	}
}

func TestPortsComeFromTheConfig(t *testing.T) {
	for spec, want := range map[string]string{
		``: "server:8080/TCP dist-cache:3320/TCP memberlist:3322/TCP memberlist-udp:3322/UDP " +
			"otel-debug:8888/TCP otel-health:13133/TCP otel-pprof:1777/TCP otel-zpages:55679/TCP",
		`config: {server: {listener: {addr: "0.0.0.0:1"}}, dist_cache: {bind_addr: ":2", memberlist_bind_addr: ":3"},
			otel: {ports: {debug_port: 4, health_check_port: 5, pprof_port: 6, zpages_port: 8080}}}`: "server:1/TCP dist-cache:2/TCP " +
			"memberlist:3/TCP memberlist-udp:3/UDP otel-debug:4/TCP otel-health:5/TCP otel-pprof:6/TCP otel-zpages:8080/TCP",
	} {
		addon := mustBuild(t, spec)
		var container, served []string
		for _, p := range mainOf(addon).Ports {
			container = append(container, fmt.Sprintf("%s:%d/%s", p.Name, p.ContainerPort, p.Protocol))
		}
		service := find[*corev1.Service](addon).Spec
		for _, p := range service.Ports {
			served = append(served, fmt.Sprintf("%s:%d/%s", p.TargetPort.StrVal, p.Port, p.Protocol))
		}
		if want := strings.Fields(want); !slices.Equal(container, want) || !slices.Equal(served, want[:4]) {
			t.Errorf("{%s}: the container has %q and the Service %q", spec, container, served)
		}
		if *service.InternalTrafficPolicy != corev1.ServiceInternalTrafficPolicyLocal {
			t.Error("the Service is not node-local")
		}
	}
}

func TestAnAddedPortDisplacesNoneOfOurs(t *testing.T) {
	got := mainOf(mustBuild(t, `podTemplate: {spec: {containers: [{name: main, ports: [{name: extra, containerPort: 9000}]}]}}`)).Ports
	for _, port := range mainOf(mustBuild(t, ``)).Ports {
		if !slices.Contains(got, port) {
			t.Errorf("%s is missing from %v", port.Name, got)
		}
	}
}

func TestProbesFollowTLS(t *testing.T) {
	const tls = `config: {server: {tls: {enabled: true, cert_file: c, key_file: k`
	for spec, want := range map[string]string{``: "HTTP", tls + `}}}`: "HTTPS", tls + `, client_ca_file: ca}}}`: "TCP"} {
		main := mainOf(mustBuild(t, spec))
		for _, probe := range []*corev1.Probe{main.LivenessProbe, main.ReadinessProbe} {
			got := "TCP"
			if probe.TCPSocket == nil {
				got = string(probe.HTTPGet.Scheme)
			}
			if got != want {
				t.Errorf("{%s}: probed by %s; want %s", spec, got, want)
			}
		}
	}
}

func TestCrashesAreNotReportedToTheVendor(t *testing.T) {
	for spec, want := range map[string]struct {
		disabled any
		warnings int
	}{
		``:                                    {true, 0},
		`config: {sentry: {disabled: false}}`: {true, 1},
		`config: {sentry: {dsn: "https://sentry.example.com/1"}}`: {nil, 0},
	} {
		addon := mustBuild(t, spec)
		config := componenttest.Parse(t, find[*corev1.ConfigMap](addon).Data[configKey])
		if tree.Get(config, "sentry.disabled") != want.disabled || len(addon.Warnings) != want.warnings {
			t.Errorf("{%s}: got %v and warnings %q", spec, config, addon.Warnings)
		}
	}
}

func TestTheAgentHasSomewhereToLog(t *testing.T) {
	for spec, want := range map[string]string{
		``:                              `[{"file":"stderr"}]`,
		`config: {log: {level: debug}}`: `[{"file":"stderr"}]`,
		`config: {log: {writers: [{file: default}]}}`: `[{"file":"default"}]`,
		`config: {log: {pretty_console: true}}`:       `null`,
	} {
		config := componenttest.Parse(t, find[*corev1.ConfigMap](mustBuild(t, spec)).Data[configKey])
		if got := tree.JSON(tree.Get(config, "log.writers")); got != want {
			t.Errorf("{%s}: the writers are %s; want %s", spec, got, want)
		}
	}
}

func TestOnlyItsConfigRollsTheAgent(t *testing.T) {
	before := podOf(mustBuild(t, ``))
	for spec, want := range map[string]bool{`config: {log: {level: debug}}`: true, `annotations: {owner: me}`: false, `delivery: Bundle`: false} {
		if rolls := !tree.Equal(before, podOf(mustBuild(t, spec))); rolls != want {
			t.Errorf("{%s} rolls the agent: %t; want %t", spec, rolls, want)
		}
	}
}

func TestVariablesAgreeWithTheConfig(t *testing.T) {
	env := map[string]string{}
	for _, v := range mainOf(mustBuild(t, `config: {agent_info: {agent_group: "$(NODE_NAME)"}, service_discovery: {kubernetes: {enabled: false}}}`)).Env {
		env[strings.TrimPrefix(v.Name, "APERTURE_AGENT_")] = v.Value
	}
	if env["AGENT_INFO_AGENT_GROUP"] != "$$(NODE_NAME)" || env["SERVICE_DISCOVERY_KUBERNETES_ENABLED"] != "false" {
		t.Errorf("got %q", env)
	}
}

func TestLabelsCannotChangeTheSelector(t *testing.T) {
	addon := mustBuild(t, `labels: {team: a, `+cluster.LabelInstance+`: other}, annotations: {owner: me}`)
	set := addon.Workloads[0].Object.(*appsv1.DaemonSet)
	for _, labels := range []map[string]string{set.Labels, set.Spec.Template.Labels, find[*corev1.Service](addon).Labels} {
		if labels["team"] != "a" || labels[cluster.LabelInstance] != "demo" {
			t.Errorf("got labels %v", labels)
		}
	}
	if len(set.Spec.Selector.MatchLabels) != 2 || set.Annotations["owner"] != "me" {
		t.Errorf("got selector %v and annotations %v", set.Spec.Selector, set.Annotations)
	}
}

func TestTheNamespaceAdmitsThePod(t *testing.T) {
	allowed := func(addon *component.Result, level api.Level) bool {
		return podspec.SecurityViolations(level, podOf(addon)) == ""
	}
	if !allowed(mustBuild(t, ``), api.LevelRestricted) {
		t.Error("our own pod is not restricted")
	}
	for spec, want := range map[string]api.Level{
		`podTemplate: {spec: {containers: [{name: side, image: busybox}]}}`:     api.LevelBaseline,
		`podTemplate: {spec: {hostNetwork: true}}`:                              api.LevelPrivileged,
		`podTemplate: {spec: {volumes: [{name: tmp, hostPath: {path: /tmp}}]}}`: api.LevelPrivileged,
	} {
		addon := mustBuild(t, spec)
		if got := api.Level(find[*corev1.Namespace](addon).Labels[api.EnforceLevelLabel]); got != want || !allowed(addon, got) {
			t.Errorf("{%s}: the namespace enforces %s; want %s, and the pod admitted", spec, got, want)
		}
	}
}

func TestNoRuleReachesSecrets(t *testing.T) {
	for spec, wantScale := range map[string]bool{``: false, `config: {auto_scale: {kubernetes: {enabled: true}}}`: true} {
		var resources []string
		for _, rule := range find[*rbacv1.ClusterRole](mustBuild(t, spec)).Rules {
			resources = append(resources, rule.Resources...)
		}
		if slices.Contains(resources, "*/scale") != wantScale || slices.ContainsFunc(resources, func(r string) bool { return r == "*" || r == "secrets" || r == "nodes/proxy" }) {
			t.Errorf("{%s}: may use %q", spec, resources)
		}
	}
}

func TestOnTheHostNothingIsClusterWide(t *testing.T) {
	addon := mustBuild(t, `delivery: Host, nodeSelector: {pool: a}, namespace: kube-system`)
	for _, object := range append(addon.Objects, addon.Workloads[0].Object) {
		if object.GetNamespace() != "team-a" || !strings.HasPrefix(object.GetName(), "demo-") {
			t.Errorf("got %T %s/%s", object, object.GetNamespace(), object.GetName())
		}
	}
	if len(addon.Warnings) != 1 {
		t.Errorf("got warnings %q; want one about the namespace", addon.Warnings)
	}
}

func TestTheHostsRoleHasTheSameRules(t *testing.T) {
	shipped, err := os.ReadFile("../../../../deploy/rbac/host-addons.yaml")
	if err != nil {
		t.Fatal(err)
	}
	want := find[*rbacv1.ClusterRole](mustBuild(t, ``))
	var got []rbacv1.PolicyRule
	for document := range strings.SplitSeq(string(shipped), "\n---\n") {
		var role rbacv1.ClusterRole
		if err := utilyaml.Unmarshal([]byte(document), &role); err != nil {
			t.Fatal(err)
		}
		if role.Name == want.Name {
			got = role.Rules
		}
	}
	if diff := cmp.Diff(want.Rules, got); diff != "" {
		t.Errorf("%s (-guest +host):\n%s", want.Name, diff)
	}
}

// FuzzAddresses shows that an address that is accepted gives ports that Kubernetes accepts.
func FuzzAddresses(f *testing.F) {
	f.Add(":8080", "http://etcd:2379")
	f.Add("0.0.0.0:3320", "[fd00::1]:2379")
	f.Fuzz(func(t *testing.T, listen, remote string) {
		addon, err := try(t, tree.Map{"config": tree.Map{
			"server": tree.Map{"listener": tree.Map{"addr": listen}},
			"etcd":   tree.Map{"endpoints": []any{remote}}, "prometheus": tree.Map{"address": remote},
		}})
		if err != nil {
			return
		}
		seen := map[string]bool{}
		for _, port := range mainOf(addon).Ports {
			key := fmt.Sprint(port.ContainerPort, port.Protocol)
			if seen[key] || port.ContainerPort < 1 || port.ContainerPort > 65535 {
				t.Errorf("%q gives the ports %v", listen, mainOf(addon).Ports)
			}
			seen[key] = true
		}
	})
}
