// Package podspec has the pieces of a safe pod and the objects that go with one. It also applies the
// tenant's and the platform's overrides to a pod template.
package podspec

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
)

const (
	// Main is the name of the container that we own, in every pod.
	Main = cluster.MainContainer

	// annotationConfigHash on a pod template restarts the pods when the config that they read at
	// start-up changes. The hash never covers newly generated keys, which may not be the ones that
	// get stored.
	annotationConfigHash = cluster.Prefix + "config-hash"

	// defaultUser is the UID of every host pod that need not be root. It is the UID of etcd's image.
	// Sharing one UID lets the backup's pod read what the other pods wrote.
	defaultUser = 1001
)

// outsideMeshes are the components whose pods opt out of service meshes, unless the tenant's labels
// say otherwise. These pods have their own TLS. A mesh's proxy would refuse connections from
// machines, keep a Job from completing, and take over an agent's packet filter.
var outsideMeshes = []string{cluster.ComponentControlPlane, cluster.ComponentEtcd, cluster.ComponentAgent, cluster.ComponentBackup, cluster.ComponentCharts}

// PodMeta returns the metadata of a workload's pods. If configs are given, a
// change to any of them restarts the pods.
func PodMeta(owner metav1.ObjectMeta, configs ...string) metav1.ObjectMeta {
	meta := metav1.ObjectMeta{Labels: manifest.With(nil, owner.Labels), Annotations: manifest.With(nil, owner.Annotations)}
	if slices.Contains(outsideMeshes, owner.Labels[cluster.LabelComponent]) {
		meta.Labels = manifest.With(map[string]string{"sidecar.istio.io/inject": "false", "istio.io/dataplane-mode": "none"}, meta.Labels)
		meta.Annotations = manifest.With(map[string]string{"linkerd.io/inject": "disabled"}, meta.Annotations)
	}
	if len(configs) > 0 {
		meta.Annotations = manifest.With(meta.Annotations, map[string]string{annotationConfigHash: cluster.Hash(configs...)})
	}
	return meta
}

// RestrictedPod is a pod security context that meets Pod Security `restricted`.
func RestrictedPod() *corev1.PodSecurityContext { return RestrictedPodAs(defaultUser) }

// RestrictedPodAs is RestrictedPod for an image that has a user of its own.
func RestrictedPodAs(user int64) *corev1.PodSecurityContext {
	return &corev1.PodSecurityContext{
		RunAsNonRoot:        new(true),
		RunAsUser:           new(user),
		RunAsGroup:          new(user),
		FSGroup:             new(user),
		FSGroupChangePolicy: new(corev1.FSGroupChangeOnRootMismatch),
		SeccompProfile:      DefaultSeccomp(),
	}
}

// DefaultSeccomp is the container runtime's own profile.
func DefaultSeccomp() *corev1.SeccompProfile {
	return &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}
}

// RestrictedContainer is a container security context with a read-only root and no
// capabilities but those given.
func RestrictedContainer(capabilities ...corev1.Capability) *corev1.SecurityContext {
	return &corev1.SecurityContext{
		AllowPrivilegeEscalation: new(false),
		ReadOnlyRootFilesystem:   new(true),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}, Add: capabilities},
	}
}

// Requests returns default requests. There are no default limits, since a limit
// that fits a small cluster kills a large one.
func Requests(cpu, memory string) corev1.ResourceRequirements {
	return corev1.ResourceRequirements{Requests: corev1.ResourceList{
		corev1.ResourceCPU:    resource.MustParse(cpu),
		corev1.ResourceMemory: resource.MustParse(memory),
	}}
}

// Spread prefers to put the selected pods on different nodes, then zones.
func Spread(selector map[string]string) *corev1.Affinity {
	return &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
		PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{
			{Weight: 100, PodAffinityTerm: AffinityTerm(selector, corev1.LabelHostname)},
			{Weight: 50, PodAffinityTerm: AffinityTerm(selector, corev1.LabelTopologyZone)},
		},
	}}
}

// AffinityTerm is the affinity term for sharing a node or a zone with the selected pods.
func AffinityTerm(selector map[string]string, topology string) corev1.PodAffinityTerm {
	return corev1.PodAffinityTerm{LabelSelector: Select(selector), TopologyKey: topology}
}

// Select turns labels into a selector.
func Select(labels map[string]string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: labels}
}

// Literal escapes text for a container's command, args or env, where Kubernetes
// would expand $(NAME) and reduce $$ to $.
func Literal(text string) string { return strings.ReplaceAll(text, "$", "$$") }

// Literals is Literal for a list.
func Literals(texts []string) []string {
	out := make([]string, len(texts))
	for i, text := range texts {
		out[i] = Literal(text)
	}
	return out
}

// Env is an environment variable with a literal value.
func Env(name, value string) corev1.EnvVar { return corev1.EnvVar{Name: name, Value: Literal(value)} }

// FieldEnv is an environment variable that holds a field of the pod.
func FieldEnv(name, fieldPath string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{
		FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: fieldPath},
	}}
}

// SecretEnv is an environment variable that holds a Secret's value, byte for byte.
func SecretEnv(name, secret, key string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{
		SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: secret}, Key: key},
	}}
}

// Port is a TCP port of a container.
func Port(name string, number int32) corev1.ContainerPort {
	return corev1.ContainerPort{Name: name, ContainerPort: number, Protocol: corev1.ProtocolTCP}
}

// HTTPGet is a probe handler for a named port.
func HTTPGet(port, path string) corev1.ProbeHandler {
	return corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Port: intstr.FromString(port), Path: path}}
}

// Exec is a probe handler that runs a command.
func Exec(command ...string) corev1.ProbeHandler {
	return corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: command}}
}
