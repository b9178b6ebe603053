// Package aperture builds the Aperture agent: a DaemonSet with its config, a
// node-local Service and RBAC. Aperture's controller is installed separately.
package aperture

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	image     = "docker.io/fluxninja/aperture-agent:2.34.0"
	imageUser = 1000

	role      = "aperture-agent"
	configDir = "/etc/aperture/aperture-agent/config"
	configKey = "aperture-agent.yaml"
)

var root = cluster.Spec.Child("addons", "aperture")

// Component builds spec.addons.aperture.
var Component = component.Component{
	Name:      "aperture",
	Condition: v1alpha1.ConditionAddonsReady,
	Rules:     spec.Rules{Features: []spec.Feature{{Path: "addons.aperture", Workloads: []string{"addons.aperture"}, InGuest: true}}},
	Build:     build,
}

func build(in component.Input) component.Result {
	c, v := in.Cluster, in.NewValidator()
	spec := in.Spec.Addons.Aperture
	if spec == nil || spec.Off() {
		return component.Result{}
	}
	if spec.Namespace != "" && len(validation.IsDNS1123Label(spec.Namespace)) > 0 {
		v.Invalid(root.Child("namespace"), spec.Namespace, "must be at most 63 lower-case letters, digits and '-'")
	}
	v.Labels(root.Child("labels"), spec.Labels)
	v.Annotations(root.Child("annotations"), spec.Annotations)
	site := addon.NewSite(c, v, root, spec.Delivery, cmp.Or(spec.Namespace, role), spec.NodeSelector)
	overrides, patch := podspec.ResolveOverrides(v, root, spec.Workload), patchOf(spec.PodTemplate)
	s := resolve(v, spec.Config, patch)

	meta := site.Meta(role, role)
	tenantLabels := maps.Clone(spec.Labels)
	// The tenant's labels do not replace those that identify the objects.
	for _, key := range []string{cluster.LabelName, cluster.LabelInstance, cluster.LabelComponent, cluster.LabelManagedBy} {
		delete(tenantLabels, key)
	}
	meta.Labels, meta.Annotations = manifest.With(meta.Labels, tenantLabels), manifest.With(meta.Annotations, spec.Annotations)
	// The pods do not get the add-on's annotations, so changing one restarts no pod.
	podMeta := podspec.PodMeta(metav1.ObjectMeta{Labels: meta.Labels, Annotations: c.Annotations}, s.file)

	if site.OnHost() && spec.Namespace != "" {
		v.Warnf("%s is ignored: Host delivery runs in the cluster's own namespace", root.Child("namespace"))
	}
	if site.OnHost() && s.autoScale {
		v.Warnf("%s needs permissions on the host that only the platform team can grant", configPath(autoScaleKey))
	}
	config := &corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{configKey: s.file}}
	return component.Result{
		Findings: v.Findings().With(validate.Findings{Warnings: s.warnings}),
		Delivery: site.Delivery,
		Objects:  slices.Concat(site.Namespaces(role, levelFor(patch)), site.Account(meta, rules(s.autoScale)...), []manifest.Object{config, service(c, meta, s)}),
		Workloads: []component.Workload{{
			Object:    addon.DaemonSet(c, meta, podMeta, pod(meta.Name, spec.NodeSelector, s)),
			Title:     "the Aperture agent",
			Overrides: []cluster.Overrides{overrides},
			Config:    &component.Config{Map: config, Key: configKey},
			// On the host, policy.allowHostAddons has already allowed privileged pods.
			Privileged: true,
		}},
	}
}

// service builds a Service that sends each client to the agent on the client's own node. A client on a
// node without an agent gets no answer.
func service(c *cluster.Cluster, meta metav1.ObjectMeta, s settings) *corev1.Service {
	service := &corev1.Service{
		ObjectMeta: meta,
		Spec: corev1.ServiceSpec{
			Selector:              c.Selector(role),
			InternalTrafficPolicy: new(corev1.ServiceInternalTrafficPolicyLocal),
		},
	}
	for _, port := range s.served {
		service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{
			Name: port.Name, Protocol: port.Protocol, Port: port.ContainerPort, TargetPort: intstr.FromString(port.Name),
		})
	}
	return service
}

// pod builds the agent's pod. name is that of its ServiceAccount and of its ConfigMap.
func pod(name string, nodes map[string]string, s settings) corev1.PodSpec {
	return corev1.PodSpec{
		ServiceAccountName: name,
		NodeSelector:       nodes,
		SecurityContext:    podspec.RestrictedPodAs(imageUser),
		// The agent reads every APERTURE_AGENT_* variable as config, and service links would
		// add such variables for the agent's own Service.
		EnableServiceLinks: new(false),
		Containers: []corev1.Container{{
			Name:  podspec.Main,
			Image: image,
			// The image has no entrypoint, so args alone would replace the program.
			Command: []string{"/aperture-agent"},
			Env: []corev1.EnvVar{
				podspec.FieldEnv("NODE_NAME", "spec.nodeName"),
				podspec.FieldEnv("APERTURE_AGENT_SERVICE_DISCOVERY_KUBERNETES_NODE_NAME", "spec.nodeName"),
				podspec.Env("APERTURE_AGENT_SERVICE_DISCOVERY_KUBERNETES_ENABLED", strconv.FormatBool(s.discovery)),
				podspec.Env("APERTURE_AGENT_AGENT_INFO_AGENT_GROUP", s.group),
			},
			Ports:           s.ports,
			Resources:       podspec.Requests("50m", "256Mi"),
			SecurityContext: podspec.RestrictedContainer(),
			LivenessProbe:   probe(s, "/v1/status/system/liveness"),
			ReadinessProbe:  probe(s, "/v1/status/system/readiness"),
			VolumeMounts: []corev1.VolumeMount{
				podspec.ReadOnly("config", configDir),
				podspec.Mount("tmp", "/tmp"),
				podspec.Mount("logs", "/var/log/aperture"),
			},
		}},
		Volumes: []corev1.Volume{podspec.ConfigMapVolume("config", name), podspec.EmptyDir("tmp"), podspec.EmptyDir("logs")},
	}
}

func probe(s settings, path string) *corev1.Probe {
	handler := podspec.HTTPGet(portServer, path)
	handler.HTTPGet.Scheme = corev1.URISchemeHTTP
	switch {
	case s.mutualTLS:
		// With mutual TLS an HTTP probe would fail, because the kubelet has no client certificate.
		handler = corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromString(portServer)}}
	case s.tls:
		handler.HTTPGet.Scheme = corev1.URISchemeHTTPS
	}
	return &corev1.Probe{ProbeHandler: handler, InitialDelaySeconds: 15, PeriodSeconds: 15, TimeoutSeconds: 5, FailureThreshold: 6, SuccessThreshold: 1}
}
