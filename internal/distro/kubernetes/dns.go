package kubernetes

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// corefile is a format string, whose argument is the cluster's domain. An upgrade replaces CoreDNS and
// kube-proxy at the same time, so a pod that is stopping must answer until every node's kube-proxy is back
// and has dropped it. lameduck must stay below the pod's grace period of 30 seconds.
const corefile = `.:53 {
    errors
    health {
        lameduck 20s
    }
    ready
    kubernetes %s in-addr.arpa ip6.arpa {
        pods insecure
        fallthrough in-addr.arpa ip6.arpa
    }
    prometheus :9153
    forward . /etc/resolv.conf
    cache 30
    loop
    reload
    loadbalance
}
`

func coreDNS(c *cluster.Cluster) []manifest.Object {
	const name = "coredns"
	labels := app("kube-dns")
	service, deployment := inSystem("kube-dns"), inSystem(name)
	service.Labels, deployment.Labels = labels, labels

	objects := append(
		clusterGrant("system:"+name, account(name),
			rule("", []string{"endpoints", "services", "pods", "namespaces"}, "list", "watch"),
			rule("discovery.k8s.io", []string{"endpointslices"}, "list", "watch"),
		),
		&corev1.ServiceAccount{ObjectMeta: inSystem(name)},
		&corev1.ConfigMap{ObjectMeta: inSystem(name), Data: map[string]string{"Corefile": fmt.Sprintf(corefile, c.Network.ClusterDomain)}},
		&corev1.Service{ObjectMeta: service, Spec: corev1.ServiceSpec{
			ClusterIP: distro.DNSAddress(c.Network.ServiceCIDR).String(),
			Selector:  labels,
			Ports: []corev1.ServicePort{
				{Name: "dns", Protocol: corev1.ProtocolUDP, Port: 53, TargetPort: intstr.FromString("dns")},
				podspec.ServicePort("dns-tcp", 53),
				podspec.ServicePort("metrics", 9153),
			},
		}},
		&appsv1.Deployment{ObjectMeta: deployment, Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(2)),
			Selector: podspec.Select(labels),
			Template: corev1.PodTemplateSpec{ObjectMeta: podspec.PodMeta(deployment), Spec: coreDNSPod(c, name, labels)},
		}},
	)
	// Cluster API drains a machine with nobody watching, and both pods may be on it. With nowhere
	// else for them to go, a budget would keep the last machine for ever.
	if slices.ContainsFunc(c.MachinePools, func(pool cluster.MachinePool) bool { return pool.Max > 0 && len(pool.Node.NodeTaints) == 0 }) {
		objects = append(objects, &policyv1.PodDisruptionBudget{ObjectMeta: deployment, Spec: policyv1.PodDisruptionBudgetSpec{
			Selector:                   podspec.Select(labels),
			MaxUnavailable:             new(intstr.FromInt32(1)),
			UnhealthyPodEvictionPolicy: new(policyv1.AlwaysAllow),
		}})
	}
	return objects
}

func coreDNSPod(c *cluster.Cluster, name string, labels map[string]string) corev1.PodSpec {
	return corev1.PodSpec{
		ServiceAccountName: name,
		PriorityClassName:  "system-cluster-critical",
		DNSPolicy:          corev1.DNSDefault,
		NodeSelector:       map[string]string{corev1.LabelOSStable: "linux"},
		Tolerations:        []corev1.Toleration{{Key: "CriticalAddonsOnly", Operator: corev1.TolerationOpExists}},
		Affinity:           podspec.Spread(labels),
		SecurityContext:    podspec.RestrictedPodAs(65532),
		Containers: []corev1.Container{{
			Name:  name,
			Image: c.Mirror(coreDNSImage(c.AgentVersion)),
			Args:  []string{"-conf", "/etc/coredns/Corefile"},
			Ports: []corev1.ContainerPort{
				{Name: "dns", ContainerPort: 53, Protocol: corev1.ProtocolUDP},
				podspec.Port("dns-tcp", 53), podspec.Port("metrics", 9153), podspec.Port("health", 8080), podspec.Port("ready", 8181),
			},
			Resources:       podspec.Requests("50m", "70Mi"),
			ReadinessProbe:  &corev1.Probe{ProbeHandler: podspec.HTTPGet("ready", "/ready"), PeriodSeconds: 2, TimeoutSeconds: 5, FailureThreshold: 10},
			LivenessProbe:   &corev1.Probe{ProbeHandler: podspec.HTTPGet("health", "/health"), PeriodSeconds: 15, TimeoutSeconds: 5, FailureThreshold: 8},
			SecurityContext: podspec.RestrictedContainer("NET_BIND_SERVICE"),
			VolumeMounts:    []corev1.VolumeMount{podspec.ReadOnly("config", "/etc/coredns")},
		}},
		Volumes: []corev1.Volume{podspec.ConfigMapVolume("config", name)},
	}
}
