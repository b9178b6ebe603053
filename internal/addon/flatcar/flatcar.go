// Package flatcar builds Flatcar's update agent and update operator. An agent reboots its node only
// when the operator has approved.
package flatcar

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/pod-security-admission/api"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const (
	// image is a release candidate, because earlier releases crash on the quotes
	// in current Flatcar's os-release.
	image = "ghcr.io/flatcar/flatcar-linux-update-operator:v0.10.0-rc2"

	lock = "flatcar-linux-update-operator-lock"

	componentAgent    = "flatcar-update-agent"
	componentOperator = "flatcar-update-operator"
)

// Build checks and builds the add-on. It returns nil if it is off.
func Build(c *cluster.Cluster, k *validate.Check, _ *observed.World) *workload.Set {
	spec, path := c.Addons.FlatcarUpdates, cluster.Spec.Child("addons", "flatcarUpdates")
	if spec == nil {
		return nil
	}
	site := delivery.NewSite(c, k, path, spec.Delivery, componentAgent, spec.NodeSelector)
	nodes := spec.NodeSelector
	if len(nodes) == 0 {
		nodes = map[string]string{"x-kubernetes.io/distribution": "flatcar"}
	}
	agentMeta, operatorMeta := site.Meta(componentAgent, componentAgent), site.Meta(componentOperator, componentOperator)

	addon := &workload.Set{Delivery: site.Delivery}
	// The namespace is privileged, because the agent mounts host paths.
	addon.Objects = site.Namespaces(componentAgent, api.LevelPrivileged)
	addon.Objects = append(addon.Objects, site.Account(agentMeta, agentRules...)...)
	addon.Objects = append(addon.Objects, site.Account(operatorMeta, nodeRule)...)
	role, binding := workload.Grant(operatorMeta, lockRules...)
	addon.Objects = append(addon.Objects, role, binding)
	addon.Workloads = []workload.Workload{{
		Object:     agent(c, agentMeta, nodes, agentArgs(k, path, spec)),
		Title:      "the Flatcar update agent",
		Overrides:  []cluster.Overrides{k.Overrides(path.Child("agent"), spec.Agent)},
		Settings:   []*field.Path{path},
		Privileged: true,
	}, {
		Object:    operator(c, operatorMeta, operatorArgs(k, path, spec)),
		Title:     "the Flatcar update operator",
		Overrides: []cluster.Overrides{k.Overrides(path.Child("operator"), spec.Operator)},
		Settings:  []*field.Path{path},
	}}
	return addon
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
	return &appsv1.DaemonSet{
		ObjectMeta: meta,
		Spec: appsv1.DaemonSetSpec{
			Selector: workload.Select(c.Selector(componentAgent)),
			UpdateStrategy: appsv1.DaemonSetUpdateStrategy{
				Type:          appsv1.RollingUpdateDaemonSetStrategyType,
				RollingUpdate: &appsv1.RollingUpdateDaemonSet{MaxUnavailable: new(intstr.FromInt32(1))},
			},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: workload.PodMeta(meta),
				Spec: corev1.PodSpec{
					ServiceAccountName: meta.Name,
					NodeSelector:       nodes,
					Tolerations: []corev1.Toleration{
						{Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule},
						{Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute},
					},
					// The agent runs as root, because logind refuses a reboot from any other user
					// and the agent would not notice.
					SecurityContext: &corev1.PodSecurityContext{RunAsUser: new(int64(0)), SeccompProfile: workload.DefaultSeccomp()},
					Containers: []corev1.Container{{
						Name:    workload.Main,
						Image:   image,
						Command: []string{"/bin/update-agent"},
						Args:    args,
						Env: []corev1.EnvVar{
							workload.FieldEnv("UPDATE_AGENT_NODE", "spec.nodeName"),
							workload.FieldEnv("POD_NAMESPACE", "metadata.namespace"),
						},
						Resources:       workload.Requests("10m", "32Mi"),
						SecurityContext: &corev1.SecurityContext{AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true)},
						VolumeMounts: []corev1.VolumeMount{
							workload.Mount("var-run-dbus", "/var/run/dbus"),
							workload.ReadOnly("etc-flatcar", "/etc/flatcar"),
							workload.ReadOnly("usr-share-flatcar", "/usr/share/flatcar"),
							workload.ReadOnly("etc-os-release", "/etc/os-release"),
						},
					}},
					Volumes: []corev1.Volume{
						workload.HostPath("var-run-dbus", "/var/run/dbus"),
						workload.HostPath("etc-flatcar", "/etc/flatcar"),
						workload.HostPath("usr-share-flatcar", "/usr/share/flatcar"),
						workload.HostPath("etc-os-release", "/etc/os-release"),
					},
				},
			},
		},
	}
}

// operator builds the operator's Deployment. It has no probes, since the program listens on no port.
func operator(c *cluster.Cluster, meta metav1.ObjectMeta, args []string) *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: meta,
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(1)),
			Selector: workload.Select(c.Selector(componentOperator)),
			Template: corev1.PodTemplateSpec{
				ObjectMeta: workload.PodMeta(meta),
				Spec: corev1.PodSpec{
					ServiceAccountName: meta.Name,
					SecurityContext:    workload.RestrictedPodAs(65534),
					// The operator tolerates a cordon, or a cluster's only node would
					// stay cordoned after its reboot.
					Tolerations: []corev1.Toleration{
						{Key: corev1.TaintNodeUnschedulable, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule},
					},
					Containers: []corev1.Container{{
						Name:            workload.Main,
						Image:           image,
						Command:         []string{"/bin/update-operator"},
						Args:            args,
						Env:             []corev1.EnvVar{workload.FieldEnv("POD_NAMESPACE", "metadata.namespace")},
						Resources:       workload.Requests("10m", "32Mi"),
						SecurityContext: workload.Confined(),
					}},
				},
			},
		},
	}
}
