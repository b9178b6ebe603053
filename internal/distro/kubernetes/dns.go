package kubernetes

import (
	"fmt"
	"net/netip"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// corefile is a format string, whose argument is the cluster's domain.
const corefile = `.:53 {
    errors
    health {
        lameduck 5s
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

// dnsAddress returns the tenth address of the Services' range, where kubeadm expects the cluster's DNS.
func dnsAddress(c *cluster.Cluster) netip.Addr {
	address := c.Network.ServiceCIDR.Addr()
	for range 10 {
		address = address.Next()
	}
	return address
}

func coreDNS(c *cluster.Cluster, v cluster.Version) []workload.Object {
	const name = "coredns"
	labels := app("kube-dns")
	service, deployment := inSystem("kube-dns"), inSystem(name)
	service.Labels, deployment.Labels = labels, labels

	return append(
		clusterGrant("system:"+name, account(name),
			rule("", []string{"endpoints", "services", "pods", "namespaces"}, "list", "watch"),
			rule("discovery.k8s.io", []string{"endpointslices"}, "list", "watch"),
		),
		&corev1.ServiceAccount{ObjectMeta: inSystem(name)},
		&corev1.ConfigMap{ObjectMeta: inSystem(name), Data: map[string]string{"Corefile": fmt.Sprintf(corefile, c.Network.ClusterDomain)}},
		&corev1.Service{ObjectMeta: service, Spec: corev1.ServiceSpec{
			ClusterIP: dnsAddress(c).String(),
			Selector:  labels,
			Ports: []corev1.ServicePort{
				{Name: "dns", Protocol: corev1.ProtocolUDP, Port: 53, TargetPort: intstr.FromString("dns")},
				workload.ServicePort("dns-tcp", 53),
				workload.ServicePort("metrics", 9153),
			},
		}},
		&appsv1.Deployment{ObjectMeta: deployment, Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(2)),
			Selector: workload.Select(labels),
			Template: corev1.PodTemplateSpec{ObjectMeta: workload.PodMeta(deployment), Spec: coreDNSPod(c, v, name, labels)},
		}},
	)
}

func coreDNSPod(c *cluster.Cluster, v cluster.Version, name string, labels map[string]string) corev1.PodSpec {
	return corev1.PodSpec{
		ServiceAccountName: name,
		PriorityClassName:  "system-cluster-critical",
		DNSPolicy:          corev1.DNSDefault,
		NodeSelector:       map[string]string{corev1.LabelOSStable: "linux"},
		Tolerations:        []corev1.Toleration{{Key: "CriticalAddonsOnly", Operator: corev1.TolerationOpExists}},
		Affinity:           workload.Spread(labels),
		SecurityContext:    workload.RestrictedPodAs(65532),
		Containers: []corev1.Container{{
			Name:  name,
			Image: c.Mirror(coreDNSImage(v)),
			Args:  []string{"-conf", "/etc/coredns/Corefile"},
			Ports: []corev1.ContainerPort{
				{Name: "dns", ContainerPort: 53, Protocol: corev1.ProtocolUDP},
				workload.Port("dns-tcp", 53), workload.Port("metrics", 9153), workload.Port("health", 8080), workload.Port("ready", 8181),
			},
			Resources:       workload.Requests("50m", "70Mi"),
			ReadinessProbe:  &corev1.Probe{ProbeHandler: workload.HTTPGet("ready", "/ready"), PeriodSeconds: 2, TimeoutSeconds: 5, FailureThreshold: 10},
			LivenessProbe:   &corev1.Probe{ProbeHandler: workload.HTTPGet("health", "/health"), PeriodSeconds: 15, TimeoutSeconds: 5, FailureThreshold: 8},
			SecurityContext: workload.Confined("NET_BIND_SERVICE"),
			VolumeMounts:    []corev1.VolumeMount{workload.ReadOnly("config", "/etc/coredns")},
		}},
		Volumes: []corev1.Volume{workload.ConfigMapVolume("config", name)},
	}
}
