package companions

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/pod-security-admission/api"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/network"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func buildWith(t *testing.T, input string) (component.Result, error) {
	t.Helper()
	return componenttest.Call{Input: componenttest.Parse(t, input)}.Build(t, network.Component, Component)
}

func mustBuild(t *testing.T, input string) component.Result {
	t.Helper()
	result, err := buildWith(t, input)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func want[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s: -want +got:\n%s", what, diff)
	}
}

func TestEveryContainerHasSafeDefaultsAndTheKubeconfig(t *testing.T) {
	result := mustBuild(t, `
images: {registry: mirror.example.com, pullSecrets: [mirror]}
policy: {podSecurity: restricted}
companions:
- name: csi
  podTemplate:
    spec:
      initContainers: [{name: wait, image: example.com/wait:v1}]
      containers:
      - {name: attacher, image: example.com/attacher:v1, resources: {limits: {memory: 32Mi}}}
      - {name: main, image: example.com/driver:v1, args: ["--cluster={namespace}/{name}", "--pods={podCIDR}", "--other={braces}"]}`)
	template := result.Workloads[0].Template()
	want(t, "the violations", "", podspec.SecurityViolations(api.LevelRestricted, template))
	want(t, "the token", false, *template.Spec.AutomountServiceAccountToken)
	want(t, "the pull Secrets", []corev1.LocalObjectReference{{Name: "mirror"}}, template.Spec.ImagePullSecrets)
	want(t, "the args", []string{"--cluster=team-a/demo", "--pods=10.52.0.0/16", "--other={braces}"}, template.Spec.Containers[0].Args)

	var got []string
	for c := range podspec.Containers(&template.Spec) {
		got = append(got, fmt.Sprintf("%s %s %s=%s %s", c.Image, c.Resources.Requests.Memory(), c.Env[0].Name, c.Env[0].Value, c.VolumeMounts[0].MountPath))
	}
	const kubeconfig = " KUBECONFIG=/etc/managed-cluster/guest/kubeconfig /etc/managed-cluster/guest"
	want(t, "the containers", []string{
		"mirror.example.com/wait:v1 64Mi" + kubeconfig, "mirror.example.com/driver:v1 64Mi" + kubeconfig, "mirror.example.com/attacher:v1 32Mi" + kubeconfig,
	}, got)
}

func TestOnlyHostRulesBringAnAccountAndItsToken(t *testing.T) {
	result := mustBuild(t, `companions: [{name: a, image: a}, {name: b, image: b, replicas: 2, hostRules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}]`)
	var objects []string
	for _, object := range result.Objects {
		objects = append(objects, manifest.KindOf(object).Kind+" "+object.GetLabels()["managedcluster.fn.crossplane.io/role"])
	}
	want(t, "the objects", []string{"ServiceAccount companion-b", "Role companion-b", "RoleBinding companion-b", "PodDisruptionBudget companion-b", "NetworkPolicy companions"}, objects)
	pod := result.Workloads[1].Template().Spec
	want(t, "the account", result.Objects[0].GetName(), pod.ServiceAccountName)
	want(t, "the token", true, *pod.AutomountServiceAccountToken)

	policy := result.Objects[4].(*networkingv1.NetworkPolicy).Spec
	want(t, "the isolated roles", []string{"companion-a", "companion-b"}, policy.PodSelector.MatchExpressions[0].Values)
	want(t, "what is limited", []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}, policy.PolicyTypes)
}

func TestEverySecretThatAPodNeedsIsWatched(t *testing.T) {
	result := mustBuild(t, `
companions:
- name: a
  image: a
  podTemplate:
    spec:
      initContainers: [{name: first, image: a, envFrom: [{secretRef: {name: all}}, {configMapRef: {name: no-secret}}]}]
      containers: [{name: main, env: [{name: A, valueFrom: {secretKeyRef: {name: "{name}-variable", key: a}}}, {name: B, value: b}]}]
      volumes:
      - {name: a, secret: {secretName: file, items: [{key: b, path: b}]}}
      - {name: b, secret: {secretName: optional, optional: true}}
      - {name: c, projected: {sources: [{secret: {name: projected}}, {configMap: {name: no-secret}}]}}`)
	var got []string
	for _, use := range result.Workloads[0].Secrets {
		got = append(got, fmt.Sprint(use.Name, use.Keys))
	}
	want(t, "the Secrets", []string{"all[]", "demo-variable[a]", "file[b]", "projected[]"}, got)
}

func TestABadCompanionIsRefusedByItsField(t *testing.T) {
	const rule = `{apiGroups: [""], resources: [nodes], verbs: [get]}`
	longRule := tree.JSON(tree.Map{"apiGroups": []string{""}, "resources": []string{strings.Repeat("r", 400)}, "verbs": []string{"get"}})
	for companions, problem := range map[string]string{
		`{image: a}`:                "input.companions[0].name: Required",
		`{name: Cloud_1, image: a}`: "input.companions[0].name: Invalid",
		`{name: ` + strings.Repeat("a", 41) + `, image: a}`: "input.companions[0].name: Invalid",
		`{name: a, image: a}, {name: a, image: b}`:          "input.companions[1].name: Duplicate",
		`{name: a}`:                                "input.companions[0].image: Required",
		`{name: a, image: "A B"}`:                  "input.companions[0].image: Invalid",
		`{name: a, image: a, replicas: 0}`:         "input.companions[0].replicas: Invalid",
		`{name: a, image: a, guestRule: []}`:       `input.companions[0].guestRule: Forbidden: unknown field; did you mean "guestRules"`,
		strings.Repeat(`{name: a, image: a},`, 11): "input.companions: Too many",

		`{name: a, podTemplate: {spec: {containers: [{name: manager, image: a}]}}}`:                    "input.companions[0].image: Required value: a companion's first container is named main",
		`{name: a, image: a, podTemplate: {spec: {containers: [{name: b}]}}}`:                          "input.companions[0].podTemplate.spec.containers[b].image: Required",
		`{name: a, image: a, podTemplate: {spec: {containers: [{name: main, arg: []}]}}}`:              "input.companions[0].podTemplate.spec.containers[0].arg: Forbidden",
		`{name: a, image: a, podTemplate: {spec: {containers: [{image: a}]}}}`:                         "input.companions[0].podTemplate: Forbidden: cannot be merged",
		`{name: a, image: a, podTemplate: {spec: {hostNetwork: true}}}`:                                `input.companions[0].podTemplate: Forbidden: the pods of companion a must meet Pod Security "baseline"`,
		`{name: a, image: a, podTemplate: {spec: {serviceAccountName: b}}, hostRules: [` + rule + `]}`: "input.companions[0].podTemplate.spec.serviceAccountName: Forbidden",

		`{name: a, image: a, guestRules: [{resources: [nodes], verbs: [get]}]}`:                                 "input.companions[0].guestRules[0].apiGroups: Required",
		`{name: a, image: a, guestRules: [` + rule + `, {apiGroups: [""], verbs: [get]}]}`:                      "input.companions[0].guestRules[1].resources: Required",
		`{name: a, image: a, guestRules: [{namespace: A.b, apiGroups: [""], resources: [pods], verbs: [get]}]}`: "input.companions[0].guestRules[0].namespace: Invalid",
		`{name: a, image: a, guestRules: [` + strings.Repeat(longRule+",", 100) + `]}`:                          "input.companions: Forbidden: their guestRules take",
		`{name: a, image: a, hostRules: [{apiGroups: [""], resources: [pods]}]}`:                                "input.companions[0].hostRules[0].verbs: Required",
		`{name: a, image: a, hostRules: [{namespace: b, apiGroups: [""], resources: [pods], verbs: [get]}]}`:    "input.companions[0].hostRules[0].namespace: Forbidden",
	} {
		if _, err := buildWith(t, "companions: ["+companions+"]"); err == nil || !strings.Contains(err.Error(), problem) {
			t.Errorf("%.200s: want %q, got %v", companions, problem, err)
		}
	}
}
