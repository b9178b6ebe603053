package cortex

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const everything = onS3 + `, components: {ruler: {}, alertmanager: {}}`

func TestOffBuildsNothing(t *testing.T) {
	if r := (scene{cortex: `enabled: false`}).build(t); len(r.All()) > 0 {
		t.Errorf("got %d objects", len(r.All()))
	}
}

func TestEachModeRunsItsComponents(t *testing.T) {
	const base = "StatefulSet/cortex-ingester×3 StatefulSet/cortex-store-gateway×2 StatefulSet/cortex-compactor×1 " +
		"Deployment/cortex-distributor×2 Deployment/cortex-querier×2 Deployment/cortex-query-frontend×2"
	for spec, want := range map[string]string{
		``: "StatefulSet/cortex-all×1 Deployment/prometheus-agent×1",
		`scrape: false, components: {ruler: {}, alertmanager: {}}`:      "StatefulSet/cortex-all×1",
		onS3 + `, scrape: false, components: {ruler: {enabled: false}}`: base,
		everything: base + " Deployment/cortex-ruler×2 Deployment/cortex-alertmanager×2 Deployment/prometheus-agent×1",
	} {
		r := scene{cortex: spec}.build(t)
		var got []string
		for _, w := range r.Workloads {
			replicas := tree.Get(parse(t, tree.JSON(w.Object)), "spec.replicas")
			got = append(got, fmt.Sprintf("%s/%s×%v", manifest.KindOf(w.Object).Kind, cluster.RoleOf(w.Object), replicas))
		}
		if diff := cmp.Diff(strings.Fields(want), got); diff != "" || len(r.Warnings) > 0 {
			t.Errorf("{%s}: warnings %q; workloads (-want +got):\n%s", spec, r.Warnings, diff)
		}
	}
}

// selected returns the roles of the pods that a selector matches.
func selected(r result, selector *metav1.LabelSelector) []string {
	r.t.Helper()
	matcher, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil {
		r.t.Fatal(err)
	}
	var roles []string
	for _, w := range r.Workloads {
		if matcher.Matches(labels.Set(manifest.PodTemplate(w.Object).Labels)) {
			roles = append(roles, cluster.RoleOf(w.Object))
		}
	}
	return roles
}

func TestServicesReachTheirPods(t *testing.T) {
	for _, spec := range []string{`scrape: false`, everything + `, scrape: false`} {
		r := scene{cortex: spec}.build(t)
		headless := map[string]bool{}
		for _, service := range every[*corev1.Service](r.Objects) {
			headless[service.Name] = service.Spec.ClusterIP == corev1.ClusterIPNone
			roles := selected(r, podspec.Select(service.Spec.Selector))
			if len(roles) == 0 {
				t.Errorf("%s selects no pod", service.Name)
			}
			for _, role := range roles {
				for _, port := range service.Spec.Ports {
					// A headless Service does not map ports, so its port must be the pod's.
					if !slices.ContainsFunc(r.pod(role).Spec.Containers[0].Ports, func(p corev1.ContainerPort) bool {
						return p.Name == port.TargetPort.StrVal && (!headless[service.Name] || p.ContainerPort == port.Port)
					}) {
						t.Errorf("%s does not listen on port %s of %s", role, port.Name, service.Name)
					}
				}
			}
		}
		for _, set := range every[*appsv1.StatefulSet](r.All()) {
			if !headless[set.Spec.ServiceName] {
				t.Errorf("%s has no headless Service", set.Name)
			}
		}
		for _, w := range r.Workloads {
			role := cluster.RoleOf(w.Object)
			if got := selected(r, find[*policyv1.PodDisruptionBudget](r, role).Spec.Selector); !slices.Equal(got, []string{role}) {
				t.Errorf("the budget of %s covers %q", role, got)
			}
		}
	}
}

func TestAllButTheFrontendGossip(t *testing.T) {
	r := scene{cortex: everything}.build(t)
	gossip, discovery := find[*corev1.Service](r, roleGossip), find[*corev1.Service](r, roleDiscovery)
	want := []string{ingester.role, storeGateway.role, compactor.role, distributor.role, querier.role, ruler.role, alertmanager.role}
	if diff := cmp.Diff(want, selected(r, podspec.Select(gossip.Spec.Selector))); diff != "" {
		t.Errorf("members (-want +got):\n%s", diff)
	}
	if !gossip.Spec.PublishNotReadyAddresses || !discovery.Spec.PublishNotReadyAddresses {
		t.Error("pods that are ready only once found must be listed before they are ready")
	}
	r.expectConfig(tree.Map{
		"memberlist.join_members":          []any{fmt.Sprintf("%s.team-a.svc:%d", gossip.Name, gossip.Spec.Ports[0].Port)},
		"memberlist.bind_port":             gossip.Spec.Ports[0].Port,
		"frontend_worker.frontend_address": fmt.Sprintf("%s.team-a.svc:%d", discovery.Name, discovery.Spec.Ports[0].Port),
		"server.grpc_listen_port":          discovery.Spec.Ports[0].Port,
	})
}

func TestOneServicePerComponentHasTheJobLabel(t *testing.T) {
	for spec, want := range map[string]string{
		``:   "team-a.cortex",
		onS3: "team-a.ingester team-a.store-gateway team-a.compactor team-a.distributor team-a.querier team-a.query-frontend",
	} {
		var got []string
		for _, service := range every[*corev1.Service](scene{cortex: spec}.build(t).Objects) {
			if job := service.Labels["job"]; job != "" {
				got = append(got, job)
			}
		}
		if diff := cmp.Diff(strings.Fields(want), got); diff != "" {
			t.Errorf("{%s} (-want +got):\n%s", spec, diff)
		}
	}
}

func TestStatusNamesTheServices(t *testing.T) {
	for spec, roles := range map[string][4]string{
		`components: {ruler: {}, alertmanager: {}}`: {monolith.role, monolith.role, monolith.role, monolith.role},
		everything: {queryFrontend.role, distributor.role, ruler.role, alertmanager.role},
	} {
		r := scene{cortex: spec}.build(t)
		url := func(i int) string { return "http://" + find[*corev1.Service](r, roles[i]).Name + ".team-a.svc:8080" }
		want := v1alpha1.CortexStatus{QueryURL: url(0) + "/prometheus", RemoteWriteURL: url(1) + "/api/v1/push", RulerURL: url(2), AlertmanagerURL: url(3)}
		if diff := cmp.Diff(&want, r.Status.Cortex); diff != "" {
			t.Errorf("{%s} (-want +got):\n%s", spec, diff)
		}
		r.expectConfig(tree.Map{"ruler.alertmanager_url": url(3) + "/alertmanager"})
	}
}

func TestOnlyAPodsOwnConfigRestartsIt(t *testing.T) {
	before := scene{cortex: onS3}.build(t)
	for change, want := range map[string][]string{
		`runtimeConfig: {overrides: {fake: {ingestion_rate: 1}}}`:                                    nil,
		`components: {ingester: {replicas: 9}, querier: {replicas: 1}, storeGateway: {replicas: 5}}`: nil,
		`prometheus: {interval: 1m}`: {roleAgent},
		`components: {querier: {resources: {limits: {memory: 1Gi}}}, compactor: {storage: {size: 50Gi}}}`: {querier.role},
		`config: {server: {log_level: warn}}`: {ingester.role, storeGateway.role, compactor.role, distributor.role, querier.role, queryFrontend.role},
	} {
		after := scene{cortex: onS3 + ", " + change}.build(t)
		var got []string
		for _, w := range after.Workloads {
			if role := cluster.RoleOf(w.Object); !tree.Equal(before.pod(role), after.pod(role)) {
				got = append(got, role)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s restarts %q; want %q", change, got, want)
		}
	}
}

func TestAComponentsSettingsOverrideTheSharedOnes(t *testing.T) {
	r := scene{cortex: onS3 + `, image: example.com/cortex:1, resources: {limits: {memory: 2Gi}},
		components: {querier: {image: example.com/cortex:2, podTemplate: {spec: {containers: [{name: main, args: [-log.level=debug]}]}}}}`}.build(t)
	for role, want := range map[string]string{ingester.role: "example.com/cortex:1 2Gi", querier.role: "example.com/cortex:2 2Gi", roleAgent: agentImage + " 0"} {
		main := r.pod(role).Spec.Containers[0]
		if got := main.Image + " " + main.Resources.Limits.Memory().String(); got != want {
			t.Errorf("%s has %s; want %s", role, got, want)
		}
	}
	main := r.pod(querier.role).Spec.Containers[0]
	if line := slices.Concat(main.Command, main.Args); !slices.Contains(line, "-target=querier") || !slices.Contains(line, "-log.level=debug") {
		t.Errorf("args must add to our flags; got %q", line)
	}
}

func TestNeighboursShareNothing(t *testing.T) {
	long := strings.Repeat("a.b", 80)
	seen := map[string]string{}
	for _, id := range [][2]string{{"team-a", "demo"}, {"team-a", "demo-cortex"}, {"team-b", "demo"}, {strings.Repeat("n", 63), "1" + long}} {
		r := scene{namespace: id[0], name: id[1], cortex: everything}.build(t)
		claim := func(what string) {
			if other, taken := seen[what]; taken {
				t.Errorf("%s and %s both have %s", other, id, what)
			}
			seen[what] = fmt.Sprint(id)
		}
		for _, object := range r.All() {
			claim(fmt.Sprintf("%T %s/%s", object, id[0], object.GetName()))
			problems := validation.IsDNS1035Label(object.GetName())
			for _, value := range object.GetLabels() {
				problems = append(problems, validation.IsValidLabelValue(value)...)
			}
			if len(problems) > 0 {
				t.Errorf("%s: %q", object.GetName(), problems)
			}
		}
		config, rings := r.config(), 0
		claim(fmt.Sprint("port ", tree.Get(config, "memberlist.bind_port")))
		claim(fmt.Sprint("port ", tree.Get(config, "server.grpc_listen_port")))
		tree.Walk(config, func(section tree.Map) {
			if store, ok := section["kvstore"].(tree.Map); ok {
				claim(fmt.Sprint("ring ", store["prefix"]))
				rings++
			}
		})
		if rings != 7 {
			t.Errorf("%s has %d rings; want 7", id, rings)
		}
	}
}

func TestIsolationAdmitsOnlyCortexToTheRing(t *testing.T) {
	r, neighbour := scene{cortex: everything}.build(t), scene{namespace: "team-a", name: "other", cortex: everything}.build(t)
	policy := find[*networkingv1.NetworkPolicy](r, shared).Spec
	if got := selected(r, &policy.PodSelector); len(got) != len(r.Workloads) || len(selected(neighbour, &policy.PodSelector)) > 0 {
		t.Errorf("the policy covers %q; want all of this cluster's pods and no other's", got)
	}
	for _, port := range r.pod(ingester.role).Spec.Containers[0].Ports {
		var ours, theirs []string
		for _, rule := range policy.Ingress {
			if slices.ContainsFunc(rule.Ports, func(p networkingv1.NetworkPolicyPort) bool { return p.Port.IntVal == port.ContainerPort }) {
				ours, theirs = append(ours, selected(r, rule.From[0].PodSelector)...), append(theirs, selected(neighbour, rule.From[0].PodSelector)...)
			}
		}
		// Only Cortex's components count here, and not the agent.
		want := [2]int{8, 0}
		if port.Name == portHTTP {
			want = [2]int{9, 9}
		}
		if got := [2]int{len(ours), len(theirs)}; got != want {
			t.Errorf("port %s admits %q, and of a neighbour %q", port.Name, ours, theirs)
		}
	}
	if open := (scene{rest: `network: {isolate: false}`}).build(t); len(every[*networkingv1.NetworkPolicy](open.Objects)) > 0 {
		t.Error("there is a policy with isolate off")
	}
}

func BenchmarkBuild(b *testing.B) {
	for name, spec := range map[string]string{"Monolithic": ``, "Microservices": everything} {
		b.Run(name, func(b *testing.B) {
			in := scene{cortex: spec}.input(b)
			b.ReportAllocs()
			for b.Loop() {
				Component.Build(in)
			}
		})
	}
}
