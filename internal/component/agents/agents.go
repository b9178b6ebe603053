// Package agents gives a cluster its nodes: pools of agents, which run as pods on the host, and
// the token with which machines outside the host join.
package agents

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
)

const (
	// roleSecret is the role of the Secret with which every pool joins. It cannot collide with a pool's
	// role, since those start with "agent-".
	roleSecret = "agents"

	// A kubelet is healthy before its Node has its new address and a working network. minReadySeconds
	// makes a rollout wait for those before it stops the next agent.
	minReadySeconds = 15
)

// readyCommand checks the kubelet's health. It also fails once the pod's Node has been drained, so
// that a Deployment removes that pod first.
var readyCommand = []string{protocol.InstalledProgram, "agent-ready"}

// Pools resolves and builds spec.agents, and reports on the guest's nodes.
var Pools = component.Component{
	Name:      "agents",
	DependsOn: []string{"keys", "network"},
	Condition: v1alpha1.ConditionAgentsReady,
	Rules:     spec.Rules{Immutable: []string{"agents"}},
	Resolve:   resolvePools,
	Build:     buildPools,
}

var agentsField = cluster.Spec.Child("agents")

func buildPools(in component.Input) component.Result {
	c, v, servers := in.Cluster, in.NewValidator(), reports.OfControlPlane(in.Host)
	result := component.Result{HelperConfig: protocol.Guest{PoolLabel: distro.LabelPool}, Conditions: nodesReachable(in, servers)}
	// Only konnectivity dials a pod from another node than its own. A tenant's plugin may have policies that the helper cannot see.
	result.HelperConfig.CheckPods = c.Distribution.Konnectivity && !c.Network.NoPlugin
	var redirected []protocol.Redirect
	for _, pool := range c.Agents {
		agent := in.Distribution().Agent(c, v, pool)
		if agent.DialsEndpoint {
			redirected = redirects(c, c.Endpoint.Advertised)
		}
		// The control plane's helper is told which Nodes to expect.
		expected := protocol.Pool{Name: pool.Name, Replicas: pool.Replicas}
		if pool.Kind == v1alpha1.AgentKindStatefulSet {
			expected.StatefulSet = c.ObjectName(pool.Role())
			result.Objects = append(result.Objects, podspec.Headless(c, cluster.ComponentAgent, pool.Role()))
		}
		result.HelperConfig.Pools = append(result.HelperConfig.Pools, expected)
		result.Objects = append(result.Objects, podspec.PDB(c, cluster.ComponentAgent, pool.Role()))
		result.Workloads = append(result.Workloads, workload(in, pool, agent, servers))
	}
	result.Findings = v.Findings()

	drained := drain(in, servers, &result)
	if len(c.Agents) > 0 {
		result.Secrets = []component.Secret{joinSecret(in, redirected, drained)}
	}
	return result
}

func workload(in component.Input, pool cluster.Pool, agent distro.Agent, servers []reports.PodReport) component.Workload {
	c := in.Cluster
	image := in.Distribution().Image(c.AgentVersion)
	agent.Start.Rejoin = rejoin(in.Keys.Restarts.Agents, pool, agent)
	template := corev1.PodTemplateSpec{ObjectMeta: podspec.PodMeta(c.Meta(cluster.ComponentAgent, pool.Role())), Spec: pod(c, pool, image, agent)}
	podspec.RunThroughHelper(podspec.MainContainer(&template.Spec), "agent")
	podspec.SetHelperConfig(&template, protocol.PodConfig{Prepare: &protocol.Prepare{Install: true}, Agent: &agent.Start})
	if agent.DialsEndpoint {
		template.Spec.Containers = append(template.Spec.Containers, redirector(c))
	}

	w := component.Workload{
		Object:            deployment(c, pool, template),
		Title:             "agent pool " + pool.Name,
		Overrides:         []cluster.Overrides{pool.Overrides},
		AfterOverrides:    limitPod,
		DistributionImage: image,
		Privileged:        true,
		Blocker:           in.Keys.Blocker,
		WhenSettled:       awaitNodes(servers, pool),
		Restarting: component.Restarting{
			Inputs:        append([]string{image, c.InternalAddress().URL()}, agent.Inputs...),
			RotationStep:  in.Keys.Restarts.Agents,
			RenewsOnStart: agent.RenewsOnStart,
		},
		Scaling: component.Scaling{Volume: pool.Volume, EnabledBy: agentsField, ReplicasField: pool.Overrides.Field.Child("replicas")},
	}
	if pool.Kind == v1alpha1.AgentKindStatefulSet {
		w.Object = statefulSet(c, pool, template)
	}
	return w
}

func statefulSet(c *cluster.Cluster, pool cluster.Pool, template corev1.PodTemplateSpec) *appsv1.StatefulSet {
	meta := c.Meta(cluster.ComponentAgent, pool.Role())
	claims, _ := podspec.Storage(pool.Volume, "data", "kubelet")
	return &appsv1.StatefulSet{
		ObjectMeta: meta,
		Spec: appsv1.StatefulSetSpec{
			Replicas:             &pool.Replicas,
			ServiceName:          meta.Name,
			Selector:             podspec.Select(c.Selector(pool.Role())),
			MinReadySeconds:      minReadySeconds,
			Template:             template,
			VolumeClaimTemplates: claims,
		},
	}
}

func deployment(c *cluster.Cluster, pool cluster.Pool, template corev1.PodTemplateSpec) *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: c.Meta(cluster.ComponentAgent, pool.Role()),
		Spec: appsv1.DeploymentSpec{
			Replicas: &pool.Replicas,
			Selector: podspec.Select(c.Selector(pool.Role())),
			// A surge pod could never be scheduled if pods must be spread and every host node already has
			// an agent.
			Strategy: appsv1.DeploymentStrategy{
				Type:          appsv1.RollingUpdateDeploymentStrategyType,
				RollingUpdate: &appsv1.RollingUpdateDeployment{MaxSurge: new(intstr.FromInt32(0)), MaxUnavailable: new(intstr.FromInt32(1))},
			},
			MinReadySeconds: minReadySeconds,
			Template:        template,
		},
	}
}

func pod(c *cluster.Cluster, pool cluster.Pool, image string, agent distro.Agent) corev1.PodSpec {
	affinity := podspec.Spread(c.Selector(pool.Role()))
	if pool.Spread == v1alpha1.SpreadRequired {
		affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution = []corev1.PodAffinityTerm{
			podspec.AffinityTerm(c.Selector(pool.Role()), corev1.LabelHostname),
		}
	}
	run := podspec.EmptyDir("run")
	run.EmptyDir.Medium = corev1.StorageMediumMemory
	_, emptyDirs := podspec.Storage(pool.Volume, "data", "kubelet")

	// The kubelet serves /healthz only after it has joined the cluster.
	healthy := podspec.Exec("wget", "-q", "-Y", "off", "-O", "/dev/null", "http://127.0.0.1:10248/healthz")
	if agent.HealthPort != 0 {
		healthy = corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Port: intstr.FromInt32(agent.HealthPort), Path: "/healthz"}}
	}
	ready := healthy
	if pool.Kind == v1alpha1.AgentKindDeployment {
		ready = podspec.Exec(readyCommand...)
	}

	return corev1.PodSpec{
		AutomountServiceAccountToken: new(false),
		EnableServiceLinks:           new(false),
		Affinity:                     affinity,
		InitContainers:               []corev1.Container{podspec.HelperContainer(c, podspec.PrepareContainer, "prepare")},
		Containers: []corev1.Container{{
			Name:            podspec.Main,
			Image:           image,
			Args:            slices.Concat(agent.ExpandedArgs, podspec.Literals(agent.Args)),
			Env:             append(limitEnv(), agent.Env...),
			Resources:       podspec.Requests("250m", "512Mi"),
			StartupProbe:    &corev1.Probe{ProbeHandler: healthy, PeriodSeconds: 3, TimeoutSeconds: 3, FailureThreshold: 1200},
			ReadinessProbe:  &corev1.Probe{ProbeHandler: ready, PeriodSeconds: 10, TimeoutSeconds: 5},
			LivenessProbe:   &corev1.Probe{ProbeHandler: healthy, PeriodSeconds: 30, TimeoutSeconds: 10, FailureThreshold: 10},
			SecurityContext: &corev1.SecurityContext{Privileged: new(true)},
			VolumeMounts: []corev1.VolumeMount{
				podspec.ReadOnly("join", protocol.AgentDir),
				podspec.Mount("data", agent.DataDir),
				podspec.Mount("kubelet", agent.KubeletDir),
				podspec.Mount("run", "/run"),
				podspec.Mount("run", "/var/run"),
				podspec.Mount("cni", "/var/lib/cni"),
				podspec.Mount("log", "/var/log"),
				podspec.ReadOnly("modules", "/lib/modules"),
			},
		}},
		Volumes: append(emptyDirs,
			podspec.SecretVolume("join", c.ObjectName(roleSecret)),
			run,
			podspec.EmptyDir("cni"),
			podspec.EmptyDir("log"),
			podspec.HostPath("modules", "/lib/modules"), // kube-proxy and the network plugin load kernel modules.
		),
	}
}
