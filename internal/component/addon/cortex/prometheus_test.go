package cortex

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	certutil "k8s.io/client-go/util/cert"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func TestTheAgentHasAnIdentityOfItsOwn(t *testing.T) {
	r := scene{keys: component.Keys{Current: componenttest.NewKeys(t)}}.build(t)
	credential := r.Secrets[0]
	chain, err := certutil.ParseCertsPEM(credential.Data[corev1.TLSCertKey])
	if err != nil {
		t.Fatal(err)
	}
	subject := chain[0].Subject
	if len(r.Secrets) != 1 || chain[0].Issuer.CommonName != "kubernetes-ca" || len(subject.Organization) > 0 {
		t.Fatalf("got %d Secrets, the first for %s from %s; want one client certificate, in no group", len(r.Secrets), subject, chain[0].Issuer)
	}
	want := []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: subject.CommonName}}
	if diff := cmp.Diff(want, every[*rbacv1.ClusterRoleBinding](r.GuestObjects)[0].Subjects); diff != "" {
		t.Errorf("the binding (-want +got):\n%s", diff)
	}
	var secrets []string
	for _, volume := range r.pod(roleAgent).Spec.Volumes {
		if volume.Secret != nil {
			secrets = append(secrets, volume.Secret.SecretName)
		}
	}
	if !slices.Equal(secrets, []string{credential.Name}) {
		t.Errorf("the agent mounts %q; want only %s", secrets, credential.Name)
	}
	noKeys := component.Keys{Blocker: condition.Newf(condition.Starting, "there are no keys")}
	if early := (scene{keys: noKeys}).build(t); early.workload(roleAgent).Blocker != noKeys.Blocker {
		t.Error("the agent does not wait for the keys")
	}

	if off := (scene{cortex: `scrape: false`}).build(t); len(off.Secrets)+len(off.GuestObjects) > 0 {
		t.Error("there is an identity with scrape off")
	}
}

func TestTheRouteToNodesDecidesJobsAndRights(t *testing.T) {
	for spec, want := range map[string]struct {
		jobs, rights string
		proxied      bool
	}{
		``:                           {"apiserver kubelet cadvisor", "/metrics nodes nodes/metrics", false},
		`prometheus: {nodes: Proxy}`: {"apiserver kubelet cadvisor", "/metrics nodes nodes/proxy", true},
		`prometheus: {nodes: None}`:  {"apiserver", "/metrics", false},
	} {
		r := scene{cortex: spec, rest: `endpoint: {apiPort: 443}`}.build(t)
		var rights, jobs []string
		for _, rule := range every[*rbacv1.ClusterRole](r.GuestObjects)[0].Rules {
			rights = slices.Concat(rights, rule.NonResourceURLs, rule.Resources)
			if slices.ContainsFunc(rule.Verbs, func(verb string) bool { return verb != "get" && verb != "list" && verb != "watch" }) {
				t.Errorf("{%s}: may %q", spec, rule.Verbs)
			}
		}
		file := find[*corev1.ConfigMap](r, roleAgent).Data[agentConfigKey]
		tree.Walk(parse(t, file), func(section tree.Map) {
			if job, ok := section["job_name"].(string); ok {
				jobs = append(jobs, job)
			}
			if server := section["api_server"]; server != nil && server != "https://demo-api.team-a.svc:443" {
				t.Errorf("{%s}: nodes are listed at %s", spec, server)
			}
		})
		if !slices.Equal(jobs, strings.Fields(want.jobs)) || !slices.Equal(rights, strings.Fields(want.rights)) || strings.Contains(file, "/proxy/metrics") != want.proxied {
			t.Errorf("{%s}: got rights %q and:\n%s", spec, rights, file)
		}
	}
}

func TestTheAgentWritesToCortex(t *testing.T) {
	// YAML would take this name for a number.
	r := scene{namespace: "team-a", name: "1e3", cortex: onS3 + `, prometheus: {interval: 1m30s}`}.build(t)
	config := parse(t, find[*corev1.ConfigMap](r, roleAgent).Data[agentConfigKey])
	if diff := cmp.Diff(tree.Map{"scrape_interval": "90s", "external_labels": tree.Map{"cluster": "1e3"}}, config["global"]); diff != "" {
		t.Errorf("global (-want +got):\n%s", diff)
	}
	if url := config["remote_write"].([]any)[0].(tree.Map)["url"]; url != r.Status.Cortex.RemoteWriteURL {
		t.Errorf("it writes to %s; want %s", url, r.Status.Cortex.RemoteWriteURL)
	}
}

func TestEachAPIServerIsScrapedWithoutARestart(t *testing.T) {
	c := scene{}.input(t).Cluster
	servers := &appsv1.StatefulSet{ObjectMeta: c.Meta(cluster.ComponentControlPlane, cluster.ComponentControlPlane)}
	servers.Spec.Template.Spec.Containers = []corev1.Container{
		{Name: podspec.Main, Ports: []corev1.ContainerPort{podspec.Port(cluster.PortAPI, 30443), podspec.Port(cluster.PortKonnectivity, 30132)}},
		{Name: "sidecar", Ports: []corev1.ContainerPort{podspec.Port(cluster.PortAPI, 80)}},
	}
	before, after := scene{}.build(t), scene{rest: `controlPlane: {replicas: 2}`, observed: []manifest.Object{servers}}.build(t)

	target := func(ordinal, port int) string {
		return fmt.Sprintf(`{"targets":["%[1]s-%[2]d.%[1]s.team-a.svc:%[3]d"],"labels":{"instance":"%[1]s-%[2]d"}}`, servers.Name, ordinal, port)
	}
	for want, r := range map[string]result{target(0, 6443): before, target(0, 30443) + "," + target(1, 30443): after} {
		if got := find[*corev1.ConfigMap](r, roleAgent).Data[agentTargetsKey]; got != "["+want+"]\n" {
			t.Errorf("got %s; want [%s]", got, want)
		}
	}
	if !tree.Equal(before.pod(roleAgent), after.pod(roleAgent)) {
		t.Error("new targets restart the agent, which loses what it has yet to send")
	}
}
