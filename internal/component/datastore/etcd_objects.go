package datastore

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// clientService gives the control plane one address for etcd, which does not change when members are
// added.
func clientService(c *cluster.Cluster) *corev1.Service {
	return &corev1.Service{
		ObjectMeta: c.Meta(cluster.ComponentEtcd, roleClient),
		Spec: corev1.ServiceSpec{
			Selector: c.Selector(roleEtcd),
			Ports:    []corev1.ServicePort{podspec.ServicePort("client", clientPort)},

			// There is no other member to prefer, so the API server need not wait for a probe.
			PublishNotReadyAddresses: c.Datastore.Members == 1,
		},
	}
}

func etcdPolicy(c *cluster.Cluster) *networkingv1.NetworkPolicy {
	clients := []string{cluster.ComponentControlPlane, roleEtcd, cluster.ComponentBackup}
	if c.Backup != nil && c.Backup.Continuous {
		clients = append(clients, cluster.RoleFollower)
	}
	return &networkingv1.NetworkPolicy{
		ObjectMeta: c.Meta(cluster.ComponentEtcd, roleEtcd),
		Spec: networkingv1.NetworkPolicySpec{
			PodSelector: *podspec.Select(c.Selector(roleEtcd)),
			PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
			Ingress: []networkingv1.NetworkPolicyIngressRule{
				podspec.IngressRule(podspec.Roles(c, clients...), clientPort),
				podspec.IngressRule(podspec.Roles(c, roleEtcd), peerPort),
			},
		},
	}
}

func etcdStatefulSet(c *cluster.Cluster) *appsv1.StatefulSet {
	meta := c.Meta(cluster.ComponentEtcd, roleEtcd)
	claims, emptyDirs := podspec.Storage(c.Datastore.Volume, cluster.DataVolume)
	return &appsv1.StatefulSet{
		ObjectMeta: meta,
		Spec: appsv1.StatefulSetSpec{
			Replicas:             new(c.Datastore.Members),
			ServiceName:          meta.Name,
			Selector:             podspec.Select(c.Selector(roleEtcd)),
			MinReadySeconds:      5,
			VolumeClaimTemplates: claims,
			Template:             etcdPod(c, podspec.PodMeta(meta), emptyDirs),
		},
	}
}

// etcdPod does not depend on the number of members, so adding members restarts none of the existing
// ones.
func etcdPod(c *cluster.Cluster, meta metav1.ObjectMeta, emptyDirs []corev1.Volume) corev1.PodTemplateSpec {
	pod := corev1.PodTemplateSpec{ObjectMeta: meta, Spec: corev1.PodSpec{
		EnableServiceLinks: new(false), // etcd reads every variable that starts with ETCD_.
		SecurityContext:    podspec.RestrictedPod(),
		Affinity:           podspec.Spread(c.Selector(roleEtcd)),
		InitContainers:     []corev1.Container{podspec.HelperContainer(c, podspec.PrepareContainer, "prepare")},
		Containers:         []corev1.Container{etcdContainer()},
		Volumes: append(emptyDirs,
			podspec.KeysVolume(c, "tls", roleEtcd), // etcd reloads its certificate, but never its CA.
			podspec.ConfigMapVolume("state", c.ObjectName(cluster.RoleState)),
		),
	}}
	podspec.RunThroughHelper(podspec.MainContainer(&pod.Spec), "etcd")
	podspec.AddReporter(c, &pod.Spec, podspec.HelperContainer(c, "watch", "watch-etcd",
		podspec.ReadOnly("tls", protocol.EtcdDir), podspec.ReadOnly(cluster.DataVolume, etcdVolume)))
	podspec.SetHelperConfig(&pod, protocol.PodConfig{
		ReportTo: c.ObjectName(cluster.RoleReport),
		Prepare:  &protocol.Prepare{Install: true},
		Etcd:     &protocol.Etcd{Volume: etcdVolume, PeerDomain: c.ServiceHost(roleEtcd), ClientURL: clientURL(c), Ephemeral: c.Datastore.Volume.Ephemeral},
	})
	return pod
}

// etcdContainer has its tunable settings in environment variables, because a podTemplate can override
// one variable and keep the others.
func etcdContainer() corev1.Container {
	return corev1.Container{
		Name:  podspec.Main,
		Image: etcdImage,
		Args: []string{
			"--listen-client-urls=https://0.0.0.0:2379",
			"--listen-peer-urls=https://0.0.0.0:2380",
			"--listen-metrics-urls=http://0.0.0.0:2381",
			"--client-cert-auth",
			"--trusted-ca-file=/etc/etcd/tls/ca.crt",
			"--cert-file=/etc/etcd/tls/tls.crt",
			"--key-file=/etc/etcd/tls/tls.key",
			"--peer-client-cert-auth",
			"--peer-trusted-ca-file=/etc/etcd/tls/ca.crt",
			"--peer-cert-file=/etc/etcd/tls/tls.crt",
			"--peer-key-file=/etc/etcd/tls/tls.key",
			"--peer-cert-allowed-cn=etcd",
		},
		Env: []corev1.EnvVar{
			podspec.FieldEnv(protocol.EnvPodName, "metadata.name"),
			// etcd would check a peer's certificate against a reverse lookup of its address. The
			// resulting name ends in the host's cluster domain, which the function does not know.
			podspec.Env("ETCD_PEER_SKIP_CLIENT_SAN_VERIFICATION", "true"),
			podspec.Env("ETCD_AUTO_COMPACTION_MODE", "periodic"),
			podspec.Env("ETCD_AUTO_COMPACTION_RETENTION", "30m"),
			podspec.RequestPathGC(),
		},
		Ports: []corev1.ContainerPort{
			podspec.Port("client", clientPort),
			podspec.Port("peer", peerPort),
			podspec.Port("metrics", metricsPort),
		},
		Resources: podspec.Requests("100m", "128Mi"),
		// A member may have to wait a long time for the others, and restarting it would not help.
		StartupProbe:   &corev1.Probe{ProbeHandler: podspec.HTTPGet("metrics", "/livez"), PeriodSeconds: 1, FailureThreshold: 86400},
		ReadinessProbe: &corev1.Probe{ProbeHandler: podspec.HTTPGet("metrics", "/readyz"), PeriodSeconds: 1, TimeoutSeconds: 3, FailureThreshold: 6},
		LivenessProbe:  &corev1.Probe{ProbeHandler: podspec.HTTPGet("metrics", "/livez"), PeriodSeconds: 15, TimeoutSeconds: 10, FailureThreshold: 20},

		SecurityContext: podspec.RestrictedContainer(),
		VolumeMounts: []corev1.VolumeMount{
			podspec.Mount(cluster.DataVolume, etcdVolume),
			podspec.ReadOnly("tls", "/etc/etcd/tls"),
			podspec.ReadOnly("tls", protocol.EtcdDir),
			podspec.ReadOnly("state", protocol.StateDir),
		},
	}
}
