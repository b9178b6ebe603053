// Package flatcar builds Flatcar's update agent and update operator. An agent reboots its node only
// when the operator has approved.
package flatcar

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/pod-security-admission/api"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
)

const (
	// image is a release candidate, because earlier releases crash on the quotes
	// in current Flatcar's os-release.
	image = "ghcr.io/flatcar/flatcar-linux-update-operator:v0.10.0-rc2"

	lock = "flatcar-linux-update-operator-lock"

	componentAgent    = "flatcar-update-agent"
	componentOperator = "flatcar-update-operator"
)

// Component builds spec.addons.flatcarUpdates.
var Component = component.Component{
	Name:      "flatcar",
	Condition: v1alpha1.ConditionAddonsReady,
	Rules: spec.Rules{Features: []spec.Feature{{
		Path: "addons.flatcarUpdates", Workloads: []string{"addons.flatcarUpdates.agent", "addons.flatcarUpdates.operator"}, InGuest: true,
	}}},
	Build: build,
}

func build(in component.Input) component.Result {
	c, v := in.Cluster, in.NewValidator()
	spec, path := in.Spec.Addons.FlatcarUpdates, cluster.Spec.Child("addons", "flatcarUpdates")
	if spec == nil || spec.Off() {
		return component.Result{}
	}
	site := addon.NewSite(c, v, path, spec.Delivery, componentAgent, spec.NodeSelector)
	nodes := spec.NodeSelector
	if len(nodes) == 0 {
		nodes = cluster.FlatcarLabels()
	}
	agentMeta, operatorMeta := site.Meta(componentAgent, componentAgent), site.Meta(componentOperator, componentOperator)

	result := component.Result{Delivery: site.Delivery}
	// The namespace is privileged, because the agent mounts host paths.
	result.Objects = site.Namespaces(componentAgent, api.LevelPrivileged)
	result.Objects = append(result.Objects, site.Account(agentMeta, agentRules...)...)
	result.Objects = append(result.Objects, site.Account(operatorMeta, nodeRule)...)
	role, binding := podspec.Grant(operatorMeta, lockRules...)
	result.Objects = append(result.Objects, role, binding)
	result.Workloads = []component.Workload{{
		Object:     agent(c, agentMeta, nodes, agentArgs(v, path, spec)),
		Title:      "the Flatcar update agent",
		Overrides:  []cluster.Overrides{podspec.ResolveOverrides(v, path.Child("agent"), spec.Agent)},
		Restarting: component.Restarting{Settings: []*field.Path{path}},
		Privileged: true,
	}, {
		Object:     operator(c, operatorMeta, operatorArgs(v, path, spec)),
		Title:      "the Flatcar update operator",
		Overrides:  []cluster.Overrides{podspec.ResolveOverrides(v, path.Child("operator"), spec.Operator)},
		Restarting: component.Restarting{Settings: []*field.Path{path}},
	}}
	result.Findings = v.Findings()
	return result
}

var (
	nodeRule = rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"nodes"}, Verbs: []string{"get", "list", "watch", "update"}}

	agentRules = []rbacv1.PolicyRule{
		nodeRule,
		{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"get", "list", "delete"}},
		{APIGroups: []string{""}, Resources: []string{"pods/eviction"}, Verbs: []string{"create"}},
		{APIGroups: []string{"apps"}, Resources: []string{"daemonsets"}, Verbs: []string{"get"}},
	}

	// The operator's lock is both a ConfigMap and a Lease.
	lockRules = []rbacv1.PolicyRule{
		{APIGroups: []string{""}, Resources: []string{"configmaps"}, Verbs: []string{"create"}},
		{APIGroups: []string{""}, Resources: []string{"configmaps"}, ResourceNames: []string{lock}, Verbs: []string{"get", "update"}},
		{APIGroups: []string{"coordination.k8s.io"}, Resources: []string{"leases"}, Verbs: []string{"create"}},
		{APIGroups: []string{"coordination.k8s.io"}, Resources: []string{"leases"}, ResourceNames: []string{lock}, Verbs: []string{"get", "update"}},
		{APIGroups: []string{""}, Resources: []string{"events"}, Verbs: []string{"create", "watch"}},
	}
)

func agent(c *cluster.Cluster, meta metav1.ObjectMeta, nodes map[string]string, args []string) *appsv1.DaemonSet {
	return addon.DaemonSet(c, meta, podspec.PodMeta(meta), corev1.PodSpec{
		ServiceAccountName: meta.Name,
		NodeSelector:       nodes,
		Tolerations: []corev1.Toleration{
			{Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule},
			{Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute},
		},
		// The agent runs as root, because logind refuses a reboot from any other user
		// and the agent would not notice.
		SecurityContext: &corev1.PodSecurityContext{RunAsUser: new(int64(0)), SeccompProfile: podspec.DefaultSeccomp()},
		Containers: []corev1.Container{{
			Name:    podspec.Main,
			Image:   image,
			Command: []string{"/bin/update-agent"},
			Args:    args,
			Env: []corev1.EnvVar{
				podspec.FieldEnv("UPDATE_AGENT_NODE", "spec.nodeName"),
				podspec.FieldEnv("POD_NAMESPACE", "metadata.namespace"),
			},
			Resources:       podspec.Requests("10m", "32Mi"),
			SecurityContext: &corev1.SecurityContext{AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true)},
			VolumeMounts: []corev1.VolumeMount{
				podspec.Mount("var-run-dbus", "/var/run/dbus"),
				podspec.ReadOnly("etc-flatcar", "/etc/flatcar"),
				podspec.ReadOnly("usr-share-flatcar", "/usr/share/flatcar"),
				podspec.ReadOnly("etc-os-release", "/etc/os-release"),
			},
		}},
		Volumes: []corev1.Volume{
			podspec.HostPath("var-run-dbus", "/var/run/dbus"),
			podspec.HostPath("etc-flatcar", "/etc/flatcar"),
			podspec.HostPath("usr-share-flatcar", "/usr/share/flatcar"),
			podspec.HostPath("etc-os-release", "/etc/os-release"),
		},
	})
}

// operator builds the operator's Deployment. It has no probes, since the program listens on no port.
func operator(c *cluster.Cluster, meta metav1.ObjectMeta, args []string) *appsv1.Deployment {
	return addon.Deployment(c, meta, 1, appsv1.DeploymentStrategy{}, corev1.PodTemplateSpec{
		ObjectMeta: podspec.PodMeta(meta),
		Spec: corev1.PodSpec{
			ServiceAccountName: meta.Name,
			SecurityContext:    podspec.RestrictedPodAs(65534),
			// The operator tolerates a cordon, or a cluster's only node would
			// stay cordoned after its reboot.
			Tolerations: []corev1.Toleration{
				{Key: corev1.TaintNodeUnschedulable, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule},
			},
			Containers: []corev1.Container{{
				Name:            podspec.Main,
				Image:           image,
				Command:         []string{"/bin/update-operator"},
				Args:            args,
				Env:             []corev1.EnvVar{podspec.FieldEnv("POD_NAMESPACE", "metadata.namespace")},
				Resources:       podspec.Requests("10m", "32Mi"),
				SecurityContext: podspec.RestrictedContainer(),
			}},
		},
	})
}
