// Package agents builds the pools of nodes that run as pods on the host. Of the
// builders it may import delivery, distro, endpoint and inpod.
package agents

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/inpod"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const (
	component = cluster.ComponentAgent

	// roleSecret is the role of the Secret that every pool joins with. No pool's
	// role can be the same, since those start with "agent-".
	roleSecret = "agents"

	// A kubelet answers before its Node has its new address and its network, so a
	// rollout gives it time before it takes the next node down.
	minReadySeconds = 15
)

// readyCommand asks the kubelet for its health, and also fails once the pod's Node has been drained.
var readyCommand = []string{protocol.InstalledProgram, "agent-ready"}

// Build builds every pool.
func Build(c *cluster.Cluster, k *validate.Check, d distro.Distribution, image string, address endpoint.Address) workload.Set {
	set := workload.Set{Instruct: func(guest *protocol.Guest) { guest.PoolLabel, guest.Pools = distro.LabelPool, pools(c) }}
	var redirected []protocol.Redirect
	for _, pool := range c.Agents {
		agent := d.Agent(c, k, pool)
		agent.Start.Rejoin = rejoin(c, pool, agent)
		template := corev1.PodTemplateSpec{ObjectMeta: workload.PodMeta(c.Meta(component, pool.Role())), Spec: pod(c, pool, image, agent)}
		inpod.Wrap(workload.MainContainer(&template.Spec), "agent")
		inpod.Order(&template, protocol.Orders{Prepare: &protocol.Prepare{Install: true}, Agent: &agent.Start})
		if agent.DialsEndpoint {
			template.Spec.Containers = append(template.Spec.Containers, redirector(c))
			redirected = redirects(c, address)
		}

		var object workload.Object
		if pool.Kind == v1alpha1.AgentKindStatefulSet {
			object = statefulSet(c, pool, template)
			set.Objects = append(set.Objects, workload.Headless(c, component, pool.Role()))
		} else {
			object = deployment(c, pool, template)
		}
		set.Objects = append(set.Objects, workload.Budget(c, component, pool.Role()))
		set.Workloads = append(set.Workloads, workload.Workload{
			Object:     object,
			Title:      "agent pool " + pool.Name,
			Overrides:  []cluster.Overrides{pool.Overrides},
			Volume:     pool.Volume,
			Pool:       pool.Name,
			Privileged: true,
			NeedsKeys:  true,
			Inputs:     append([]string{image, endpoint.Internal(c).URL()}, agent.Inputs...),
			EnabledBy:  cluster.Spec.Child("agents"),

			RenewsOnStart: agent.RenewsOnStart,
		})
	}
	if len(c.Agents) > 0 {
		set.Secrets = []workload.DerivedSecret{joinSecret(c, d, redirected)}
	}
	return set
}

// pools tells the control plane which Nodes to expect.
func pools(c *cluster.Cluster) []protocol.Pool {
	var pools []protocol.Pool
	for _, pool := range c.Agents {
		listed := protocol.Pool{Name: pool.Name, Replicas: pool.Replicas}
		if pool.Kind == v1alpha1.AgentKindStatefulSet {
			listed.StatefulSet = c.ObjectName(pool.Role())
		}
		pools = append(pools, listed)
	}
	return pools
}

func statefulSet(c *cluster.Cluster, pool cluster.Pool, template corev1.PodTemplateSpec) *appsv1.StatefulSet {
	meta := c.Meta(component, pool.Role())
	claims, _ := workload.Storage(pool.Volume, "data", "kubelet")
	return &appsv1.StatefulSet{
		ObjectMeta: meta,
		Spec: appsv1.StatefulSetSpec{
			Replicas:             &pool.Replicas,
			ServiceName:          meta.Name,
			Selector:             workload.Select(c.Selector(pool.Role())),
			MinReadySeconds:      minReadySeconds,
			Template:             template,
			VolumeClaimTemplates: claims,
		},
	}
}

func deployment(c *cluster.Cluster, pool cluster.Pool, template corev1.PodTemplateSpec) *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: c.Meta(component, pool.Role()),
		Spec: appsv1.DeploymentSpec{
			Replicas: &pool.Replicas,
			Selector: workload.Select(c.Selector(pool.Role())),
			// A surge pod would wait for ever where every host node has its one agent.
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
	affinity := workload.Spread(c.Selector(pool.Role()))
	if pool.Spread == v1alpha1.SpreadRequired {
		affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution = []corev1.PodAffinityTerm{
			workload.Near(c.Selector(pool.Role()), corev1.LabelHostname),
		}
	}
	run := workload.EmptyDir("run")
	run.EmptyDir.Medium = corev1.StorageMediumMemory
	_, emptyDirs := workload.Storage(pool.Volume, "data", "kubelet")

	// The kubelet answers only once it has joined.
	healthy := workload.Exec("wget", "-q", "-Y", "off", "-O", "/dev/null", "http://127.0.0.1:10248/healthz")
	if agent.HealthPort != 0 {
		healthy = corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Port: intstr.FromInt32(agent.HealthPort), Path: "/healthz"}}
	}
	ready := healthy
	if pool.Kind == v1alpha1.AgentKindDeployment {
		ready = workload.Exec(readyCommand...)
	}

	return corev1.PodSpec{
		AutomountServiceAccountToken: new(false),
		EnableServiceLinks:           new(false),
		Affinity:                     affinity,
		InitContainers:               []corev1.Container{inpod.Container(c, inpod.Prepare, "prepare")},
		Containers: []corev1.Container{{
			Name:            workload.Main,
			Image:           image,
			Args:            slices.Concat(agent.ExpandedArgs, workload.Literals(agent.Args)),
			Env:             append(limitEnv(), agent.Env...),
			Resources:       workload.Requests("250m", "512Mi"),
			StartupProbe:    &corev1.Probe{ProbeHandler: healthy, PeriodSeconds: 3, TimeoutSeconds: 3, FailureThreshold: 1200},
			ReadinessProbe:  &corev1.Probe{ProbeHandler: ready, PeriodSeconds: 10, TimeoutSeconds: 5},
			LivenessProbe:   &corev1.Probe{ProbeHandler: healthy, PeriodSeconds: 30, TimeoutSeconds: 10, FailureThreshold: 10},
			SecurityContext: &corev1.SecurityContext{Privileged: new(true)},
			VolumeMounts: []corev1.VolumeMount{
				workload.ReadOnly("join", protocol.AgentDir),
				workload.Mount("data", agent.DataDir),
				workload.Mount("kubelet", agent.KubeletDir),
				workload.Mount("run", "/run"),
				workload.Mount("run", "/var/run"),
				workload.Mount("cni", "/var/lib/cni"),
				workload.Mount("log", "/var/log"),
				workload.ReadOnly("modules", "/lib/modules"),
			},
		}},
		Volumes: append(emptyDirs,
			workload.SecretVolume("join", c.ObjectName(roleSecret)),
			run,
			workload.EmptyDir("cni"),
			workload.EmptyDir("log"),
			workload.HostPath("modules", "/lib/modules"), // kube-proxy and the CNI load modules
		),
	}
}
