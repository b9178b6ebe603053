package datastore

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/inpod"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const (
	// EtcdImage has etcd, etcdctl and etcdutl.
	EtcdImage = "quay.io/k0sproject/etcd:v3.7.1"

	roleEtcd   = cluster.ComponentEtcd
	RoleClient = "etcd-client"

	clientPort  = 2379
	PeerPort    = 2380
	metricsPort = 2381

	etcdVolume = "/var/lib/etcd"
)

// Etcd builds our own etcd. joined is the most members that have been ready at once.
func Etcd(c *cluster.Cluster, joined int32) workload.Set {
	members := max(joined, 1)
	set := workload.Set{
		Objects: []workload.Object{
			workload.Headless(c, cluster.ComponentEtcd, roleEtcd, workload.ServicePort("client", clientPort), workload.ServicePort("peer", PeerPort)),
			clientService(c),
			workload.Budget(c, cluster.ComponentEtcd, roleEtcd),
		},
		Credentials: []workload.Credential{{
			ObjectMeta: c.Meta(cluster.ComponentEtcd, roleEtcd),
			Authority:  keys.EtcdCA,
			Subject:    keys.Subject{CommonName: "etcd", DNSNames: []string{"*." + c.ServiceHost(roleEtcd), c.ServiceHost(RoleClient), "localhost"}},
		}, {
			ObjectMeta: c.Meta(cluster.ComponentControlPlane, RoleClient),
			Authority:  keys.EtcdCA,
			Subject:    keys.Subject{CommonName: "apiserver-etcd-client"},
		}},
		Workloads: []workload.Workload{{
			Object:    etcdStatefulSet(c),
			Title:     "etcd",
			Overrides: []cluster.Overrides{c.Datastore.Overrides},
			Volume:    c.Datastore.Volume,
			Members:   members,
			Quorum:    members/2 + 1,
			NeedsKeys: true,
			Reports:   protocol.PartDatastore,

			LosesData: c.Datastore.Volume.Ephemeral && joined > 0,
		}},
	}
	if c.Datastore.Volume.Ephemeral && c.Datastore.Members > 1 {
		set.Warnings = []string{"spec.datastore.etcd: members on ephemeral volumes can split into two clusters when they are replaced; move to a new ManagedCluster"}
	}
	if c.Network.Isolate {
		set.Objects = append(set.Objects, etcdPolicy(c))
	}
	return set
}

// clientService gives the control plane one address, which stays as etcd grows.
func clientService(c *cluster.Cluster) *corev1.Service {
	return &corev1.Service{
		ObjectMeta: c.Meta(cluster.ComponentEtcd, RoleClient),
		Spec: corev1.ServiceSpec{
			Selector: c.Selector(roleEtcd),
			Ports:    []corev1.ServicePort{workload.ServicePort("client", clientPort)},
		},
	}
}

func etcdPolicy(c *cluster.Cluster) *networkingv1.NetworkPolicy {
	return &networkingv1.NetworkPolicy{
		ObjectMeta: c.Meta(cluster.ComponentEtcd, roleEtcd),
		Spec: networkingv1.NetworkPolicySpec{
			PodSelector: *workload.Select(c.Selector(roleEtcd)),
			PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
			Ingress: []networkingv1.NetworkPolicyIngressRule{
				workload.Admit(workload.Roles(c, cluster.ComponentControlPlane, roleEtcd, cluster.ComponentBackup), clientPort),
				workload.Admit(workload.Roles(c, roleEtcd), PeerPort),
			},
		},
	}
}

func etcdStatefulSet(c *cluster.Cluster) *appsv1.StatefulSet {
	meta := c.Meta(cluster.ComponentEtcd, roleEtcd)
	claims, emptyDirs := workload.Storage(c.Datastore.Volume, cluster.DataVolume)
	return &appsv1.StatefulSet{
		ObjectMeta: meta,
		Spec: appsv1.StatefulSetSpec{
			Replicas:             new(c.Datastore.Members),
			ServiceName:          meta.Name,
			Selector:             workload.Select(c.Selector(roleEtcd)),
			MinReadySeconds:      5,
			VolumeClaimTemplates: claims,
			Template:             etcdPod(c, workload.PodMeta(meta), emptyDirs),
		},
	}
}

// etcdPod knows nothing of the cluster's size, so growing it restarts no member.
func etcdPod(c *cluster.Cluster, meta metav1.ObjectMeta, emptyDirs []corev1.Volume) corev1.PodTemplateSpec {
	pod := corev1.PodTemplateSpec{ObjectMeta: meta, Spec: corev1.PodSpec{
		EnableServiceLinks: new(false), // etcd reads every variable that starts with ETCD_
		SecurityContext:    workload.RestrictedPod(),
		Affinity:           workload.Spread(c.Selector(roleEtcd)),
		InitContainers:     []corev1.Container{inpod.Container(c, inpod.Prepare, "prepare")},
		Containers:         []corev1.Container{etcdContainer()},
		Volumes: append(emptyDirs,
			workload.KeysVolume(c, "tls", roleEtcd), // etcd reloads its certificate, but never its CA
			workload.ConfigMapVolume("state", c.ObjectName(cluster.RoleState)),
		),
	}}
	inpod.Wrap(workload.MainContainer(&pod.Spec), "etcd")
	inpod.AddReporter(c, &pod.Spec, inpod.Container(c, "watch", "watch-etcd",
		workload.ReadOnly("tls", protocol.EtcdDir), workload.ReadOnly(cluster.DataVolume, etcdVolume)))
	inpod.Order(&pod, protocol.Orders{
		ReportTo: c.ObjectName(cluster.RoleReport),
		Prepare:  &protocol.Prepare{Install: true},
		Etcd:     &protocol.Etcd{Volume: etcdVolume, PeerDomain: c.ServiceHost(roleEtcd), ClientURL: ClientURL(c), Ephemeral: c.Datastore.Volume.Ephemeral},
	})
	return pod
}

// etcdContainer takes its settings from the environment, where a podTemplate can
// change one and leave the rest.
func etcdContainer() corev1.Container {
	return corev1.Container{
		Name:  workload.Main,
		Image: EtcdImage,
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
			workload.FieldEnv(protocol.EnvPodName, "metadata.name"),
			// The check is a reverse lookup of the peer's address, whose answer ends
			// in the host's cluster domain, which we do not know.
			workload.Env("ETCD_PEER_SKIP_CLIENT_SAN_VERIFICATION", "true"),
			workload.Env("ETCD_AUTO_COMPACTION_MODE", "periodic"),
			workload.Env("ETCD_AUTO_COMPACTION_RETENTION", "30m"),
		},
		Ports: []corev1.ContainerPort{
			workload.Port("client", clientPort),
			workload.Port("peer", PeerPort),
			workload.Port("metrics", metricsPort),
		},
		Resources: workload.Requests("100m", "128Mi"),
		// A member may wait long for the others, and a restart would not help it.
		StartupProbe:   &corev1.Probe{ProbeHandler: workload.HTTPGet("metrics", "/livez"), PeriodSeconds: 1, FailureThreshold: 86400},
		ReadinessProbe: &corev1.Probe{ProbeHandler: workload.HTTPGet("metrics", "/readyz"), PeriodSeconds: 2, TimeoutSeconds: 3, FailureThreshold: 3},
		LivenessProbe:  &corev1.Probe{ProbeHandler: workload.HTTPGet("metrics", "/livez"), PeriodSeconds: 15, TimeoutSeconds: 10, FailureThreshold: 20},

		SecurityContext: workload.Confined(),
		VolumeMounts: []corev1.VolumeMount{
			workload.Mount(cluster.DataVolume, etcdVolume),
			workload.ReadOnly("tls", "/etc/etcd/tls"),
			workload.ReadOnly("tls", protocol.EtcdDir),
			workload.ReadOnly("state", protocol.StateDir),
		},
	}
}
