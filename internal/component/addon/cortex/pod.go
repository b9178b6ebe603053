package cortex

import (
	"cmp"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

const (
	configDir        = "/etc/cortex"
	configKey        = "config.yaml"
	runtimeConfigKey = "runtime-config.yaml"
	credentialsDir   = "/run/cortex"
	dataDir          = "/cortex"
	dataVolume       = "data"
)

// workload builds the StatefulSet or Deployment of a part. Its pods restart when
// the config's revision changes.
func (cx *install) workload(p *part, revision string) component.Workload {
	meta := cx.c.Meta(p.role, p.role)
	pod := cx.pod(p, meta, revision)
	w := component.Workload{Title: p.title, Overrides: []cluster.Overrides{cx.overrides, p.overrides}}
	w.Volume, w.EnabledBy, w.LosesData = p.volume, root, p.stateful && p.volume.Ephemeral
	w.Inputs = []string{strconv.Itoa(int(cx.replication))}
	if p.stores && cx.store.secret.Name != "" {
		w.Secrets = []cluster.SecretUse{cx.store.secret}
	}
	if p.target == ingester {
		// The claims are kept, because an ingester that was killed before it could flush has the only copy
		// of some samples on its volume. It uploads them if it is ever started again.
		w.KeepClaims = true
		w.Members, w.Quorum = p.pods, p.pods-(cx.replication-1)/2
	}
	if p.stateful {
		w.Object = cx.statefulSet(p, meta, pod)
	} else {
		w.Object = cx.deployment(p, meta, pod)
	}
	return w
}

func (cx *install) statefulSet(p *part, meta metav1.ObjectMeta, pod corev1.PodTemplateSpec) *appsv1.StatefulSet {
	claims, emptyDirs := podspec.Storage(p.volume, dataVolume)
	pod.Spec.Volumes = append(pod.Spec.Volumes, emptyDirs...)
	service := meta.Name
	if cx.monolithic {
		service = cx.c.ObjectName(roleMonolithPods)
	}
	return &appsv1.StatefulSet{
		ObjectMeta: meta,
		Spec: appsv1.StatefulSetSpec{
			Replicas:             new(p.pods),
			ServiceName:          service,
			Selector:             podspec.Select(cx.c.Selector(p.role)),
			Template:             pod,
			VolumeClaimTemplates: claims,
		},
	}
}

// deployment builds a Deployment that keeps each old pod until its replacement is ready, so that a bad
// config stalls the rollout and causes no outage.
func (cx *install) deployment(p *part, meta metav1.ObjectMeta, pod corev1.PodTemplateSpec) *appsv1.Deployment {
	pod.Spec.Volumes = append(pod.Spec.Volumes, podspec.EmptyDir(dataVolume))
	return addon.Deployment(cx.c, meta, p.pods, appsv1.DeploymentStrategy{
		Type:          appsv1.RollingUpdateDeploymentStrategyType,
		RollingUpdate: &appsv1.RollingUpdateDeployment{MaxUnavailable: new(intstr.FromInt32(0)), MaxSurge: new(intstr.FromInt32(1))},
	}, pod)
}

func (cx *install) pod(p *part, owner metav1.ObjectMeta, revision string) corev1.PodTemplateSpec {
	pod := corev1.PodTemplateSpec{
		ObjectMeta: podspec.PodMeta(owner, revision),
		Spec: corev1.PodSpec{
			ServiceAccountName: cmp.Or(cx.spec.ServiceAccount.Name, cx.c.ObjectName(shared)),
			// A cloud's pod identity mounts its own token, so the default token is not needed.
			AutomountServiceAccountToken:  new(false),
			EnableServiceLinks:            new(false),
			SecurityContext:               podspec.RestrictedPod(),
			Affinity:                      podspec.Spread(cx.c.Selector(p.role)),
			TerminationGracePeriodSeconds: new(p.grace),
			Containers:                    []corev1.Container{cx.container(p)},
			Volumes:                       []corev1.Volume{cx.configVolume(), podspec.EmptyDir("tmp")},
		},
	}
	pod.Annotations = cx.withReplication(pod.Annotations)
	if p.gossips {
		pod.Labels[labelGossip] = "true"
	}
	file := configDir + "/" + configKey
	if p.stores {
		file = cx.store.authorize(cx.c, &pod)
	}
	// Our flags go in the command, so that the args of a podTemplate add to them and do not replace them.
	podspec.MainContainer(&pod.Spec).Command = append([]string{"/bin/cortex", "-target=" + p.name, "-config.file=" + file}, addressFlags(p)...)
	return pod
}

// addressFlags tell Cortex the pod's address, because its own detection finds only a private IPv4 address
// on eth0. A ring appends ":port" to the address, so an IPv6 address needs the brackets.
func addressFlags(p *part) []string {
	var flags []string
	if p.gossips {
		flags = append(flags, "-memberlist.advertise-addr=$(POD_IP)")
	}
	if p.addressFlag != "" {
		flags = append(flags, p.addressFlag+"=[$(POD_IP)]")
	}
	return flags
}

func (cx *install) container(p *part) corev1.Container {
	main := corev1.Container{
		Name:            podspec.Main,
		Image:           image,
		Ports:           []corev1.ContainerPort{podspec.Port(portHTTP, httpPort)},
		Resources:       *p.requests.DeepCopy(),
		SecurityContext: podspec.RestrictedContainer(),
		ReadinessProbe:  &corev1.Probe{ProbeHandler: podspec.HTTPGet(portHTTP, "/ready"), PeriodSeconds: 3, TimeoutSeconds: 3, FailureThreshold: 5},
		// Liveness does not use /ready, which fails for as long as Cortex replays its log or loads blocks.
		LivenessProbe:            &corev1.Probe{ProbeHandler: podspec.HTTPGet(portHTTP, "/services"), PeriodSeconds: 30, TimeoutSeconds: 10, FailureThreshold: 6},
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		VolumeMounts: []corev1.VolumeMount{
			podspec.ReadOnly("config", configDir),
			podspec.Mount(dataVolume, dataDir),
			// The alertmanager writes each config to /tmp to check it.
			podspec.Mount("tmp", "/tmp"),
		},
	}
	if !cx.monolithic {
		main.Ports = append(main.Ports, podspec.Port(portGRPC, cx.ports.grpc))
	}
	if p.gossips {
		main.Ports = append(main.Ports, podspec.Port(portGossip, cx.ports.gossip))
		main.Env = []corev1.EnvVar{podspec.FieldEnv("POD_IP", "status.podIP")}
	}
	if p.serves {
		// The pod waits before it stops, because requests keep arriving until the Service has dropped it.
		main.Lifecycle = &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: []string{"/bin/sleep", "3"}}}}
	}
	return main
}

// configVolume mounts the config and the runtime config. Only a change to the config restarts the pod,
// since Cortex reloads the runtime config by itself.
func (cx *install) configVolume() corev1.Volume {
	var sources []corev1.VolumeProjection
	for _, role := range []string{roleConfig, roleRuntimeConfig} {
		name := corev1.LocalObjectReference{Name: cx.c.ObjectName(role)}
		sources = append(sources, corev1.VolumeProjection{ConfigMap: &corev1.ConfigMapProjection{LocalObjectReference: name}})
	}
	return corev1.Volume{Name: "config", VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{Sources: sources}}}
}
