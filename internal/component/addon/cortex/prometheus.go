package cortex

import (
	_ "embed"
	"fmt"
	"strings"
	"text/template"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	agentImage = "quay.io/prometheus/prometheus:v3.16.0"

	roleAgent = "prometheus-agent"

	// agentUser is the agent's user name in the guest. The user is in no group.
	agentUser = cluster.ManagedBy + ":" + roleAgent

	agentConfigDir  = "/etc/prometheus"
	agentConfigKey  = "prometheus.yml"
	agentTargetsKey = "apiservers.json"
	agentTLSDir     = "/run/guest"

	// A query looks back five minutes, so with this interval one failed scrape leaves no gap.
	maxInterval = 2 * time.Minute
)

// An agent is the Prometheus that scrapes the guest.
type agent struct {
	c         *cluster.Cluster
	interval  time.Duration
	nodes     v1alpha1.NodeRoute
	overrides cluster.Overrides
}

func resolveAgent(c *cluster.Cluster, v *validate.Validator, spec v1alpha1.CortexPrometheus) *agent {
	path := root.Child("prometheus")
	a := &agent{
		c:         c,
		interval:  v.Duration(path.Child("interval"), spec.Interval, 30*time.Second, time.Second),
		nodes:     validate.OneOf(v, path.Child("nodes"), spec.Nodes, v1alpha1.NodeRouteDirect, v1alpha1.NodeRouteProxy, v1alpha1.NodeRouteNone),
		overrides: podspec.ResolveOverrides(v, path, spec.Workload),
	}
	if a.interval > maxInterval {
		v.Invalid(path.Child("interval"), spec.Interval, "must be at most 2m, or queries would find gaps")
	}
	return a
}

func (a *agent) addTo(result *component.Result, in component.Input, remoteWriteURL string) {
	config := a.config(remoteWriteURL)
	configMap := &corev1.ConfigMap{
		ObjectMeta: a.c.Meta(roleAgent, roleAgent),
		Data:       map[string]string{agentConfigKey: config, agentTargetsKey: a.targets(in.Host)},
	}
	result.Objects = append(result.Objects, configMap)
	result.Secrets = append(result.Secrets, in.Certificate(a.c.Meta(roleAgent, roleAgent), keys.ClientCA, keys.Subject{CommonName: agentUser}))
	result.Workloads = append(result.Workloads, component.Workload{
		Object:     a.deployment(config),
		Title:      "the Prometheus agent",
		Overrides:  []cluster.Overrides{a.overrides},
		Blocker:    in.Keys.Blocker,
		Restarting: component.Restarting{Settings: []*field.Path{root}, Inputs: []string{a.c.InternalAddress().URL()}},
		Config:     &component.Config{Map: configMap, Key: agentConfigKey},
	})
	user := rbacv1.Subject{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: agentUser}
	result.GuestObjects = addon.ClusterGrant(a.c.Meta(roleAgent, roleAgent), user, a.rules()...)
}

// rules returns the agent's RBAC rules, which are read-only unless the tenant chose the proxy route. A
// WebSocket opens with a GET, so `get nodes/proxy` can also run commands in any container.
func (a *agent) rules() []rbacv1.PolicyRule {
	rules := []rbacv1.PolicyRule{{NonResourceURLs: []string{"/metrics"}, Verbs: []string{"get"}}}
	if a.nodes == v1alpha1.NodeRouteNone {
		return rules
	}
	route := "nodes/metrics"
	if a.nodes == v1alpha1.NodeRouteProxy {
		route = "nodes/proxy"
	}
	return append(rules,
		rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"nodes"}, Verbs: []string{"get", "list", "watch"}},
		rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{route}, Verbs: []string{"get"}},
	)
}

// targets lists the control-plane pods, in a file that the agent reloads. Each pod has its own counters,
// and scraping through the API's Service would mix them into one series.
func (a *agent) targets(host *observed.Host) string {
	const role = cluster.ComponentControlPlane
	name := a.c.ObjectName(role)

	// The port that the pods listen on depends on the distribution and the address.
	port := int32(cluster.DefaultAPIPort)
	servers := host.StatefulSet(role)
	if main := podspec.MainContainer(&servers.Template.Spec); main != nil {
		for _, declared := range main.Ports {
			if declared.Name == cluster.PortAPI {
				port = declared.ContainerPort
			}
		}
	}

	type group struct {
		Targets []string          `json:"targets"`
		Labels  map[string]string `json:"labels"`
	}
	groups := make([]group, a.c.ControlPlane.Replicas)
	for i := range groups {
		pod := fmt.Sprintf("%s-%d", name, i)
		groups[i] = group{Targets: []string{cluster.HostPort(pod+"."+a.c.ServiceHost(role), port)}, Labels: map[string]string{"instance": pod}}
	}
	return tree.JSON(groups) + "\n"
}

//go:embed prometheus.yml.tmpl
var agentConfigSource string

var agentConfig = template.Must(template.New("").Parse(agentConfigSource))

// config renders the agent's config. The only text of the tenant's in it is the cluster's name and
// namespace, which are DNS names and so need no escaping.
func (a *agent) config(remoteWriteURL string) string {
	type job struct{ Name, Path string }
	api := a.c.InternalAddress()
	values := struct {
		Cluster, Tenant, RemoteWrite, Targets, APIHost, APIAddress, TLSDir string
		Interval                                                           int64
		Proxy                                                              bool
		NodeJobs                                                           []job
	}{
		Cluster:     a.c.Name,
		Tenant:      tenant,
		RemoteWrite: remoteWriteURL,
		Targets:     agentTargetsKey,
		APIHost:     api.Host,
		APIAddress:  cluster.HostPort(api.Host, api.APIPort),
		TLSDir:      agentTLSDir,
		Interval:    int64(a.interval / time.Second),
		Proxy:       a.nodes == v1alpha1.NodeRouteProxy,
	}
	if a.nodes != v1alpha1.NodeRouteNone {
		values.NodeJobs = []job{{"kubelet", "/metrics"}, {"cadvisor", "/metrics/cadvisor"}}
	}
	var out strings.Builder
	utilruntime.Must(agentConfig.Execute(&out, values)) // The template and its values are our own, so an error is a bug.
	return out.String()
}

// deployment builds a Deployment that never runs two pods at once, because their samples would collide. An
// emptyDir is enough, since it holds only the samples that Cortex has yet to accept.
func (a *agent) deployment(config string) *appsv1.Deployment {
	meta := a.c.Meta(roleAgent, roleAgent)
	return addon.Deployment(a.c, meta, 1, appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}, corev1.PodTemplateSpec{
		ObjectMeta: podspec.PodMeta(meta, config),
		Spec: corev1.PodSpec{
			AutomountServiceAccountToken: new(false),
			EnableServiceLinks:           new(false),
			SecurityContext:              podspec.RestrictedPod(),
			Containers: []corev1.Container{{
				Name:  podspec.Main,
				Image: agentImage,
				Command: []string{
					"/bin/prometheus", "--agent",
					"--config.file=" + agentConfigDir + "/" + agentConfigKey,
					"--storage.agent.path=/prometheus",
					"--storage.remote.flush-deadline=10s",
					fmt.Sprintf("--web.listen-address=:%d", httpPort),
				},
				Ports:                    []corev1.ContainerPort{podspec.Port(portHTTP, httpPort)},
				Resources:                podspec.Requests("25m", "128Mi"),
				SecurityContext:          podspec.RestrictedContainer(),
				ReadinessProbe:           &corev1.Probe{ProbeHandler: podspec.HTTPGet(portHTTP, "/-/ready"), PeriodSeconds: 3, TimeoutSeconds: 3, FailureThreshold: 5},
				LivenessProbe:            &corev1.Probe{ProbeHandler: podspec.HTTPGet(portHTTP, "/-/healthy"), PeriodSeconds: 30, TimeoutSeconds: 10, FailureThreshold: 6},
				TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
				VolumeMounts: []corev1.VolumeMount{
					podspec.ReadOnly("config", agentConfigDir),
					podspec.ReadOnly("identity", agentTLSDir),
					podspec.Mount(dataVolume, "/prometheus"),
				},
			}},
			Volumes: []corev1.Volume{
				podspec.ConfigMapVolume("config", meta.Name),
				podspec.SecretVolume("identity", meta.Name),
				podspec.EmptyDir(dataVolume),
			},
		},
	})
}
