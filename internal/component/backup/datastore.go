package backup

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// This file gives the pods of a backup or a restore their way to the datastore.

// readsThroughServer reports whether a pod reads from the control plane's kine, and so can run on any
// node. A final snapshot cannot, as that kine has stopped.
func readsThroughServer(c *cluster.Cluster, kind protocol.SnapshotKind) bool {
	return c.FollowsKine() && kind != protocol.Final
}

// attachSource lets a pod read the cluster's objects.
func attachSource(in component.Input, pod *corev1.PodTemplateSpec, config *protocol.Backup, kind protocol.SnapshotKind) {
	switch c := in.Cluster; {
	case readsThroughServer(c, kind):
		config.Keyspace = &protocol.Keyspace{URLs: []string{"https://" + cluster.HostPort(kineHost(c), distro.KinePort)}, TLS: true}
		mount(&pod.Spec, podspec.SecretVolume("tls", c.ObjectName(cluster.RoleKineTLS)), protocol.EtcdDir, true)
	case c.Datastore.InControlPlane():
		config.SQLiteVolume = dataDir
		attachSQLite(in, pod, kind != protocol.Final)
	case c.Datastore.ThroughKine:
		config.Keyspace, _ = attachKine(in, pod, "KINE_ENDPOINT")
	default:
		config.Keyspace = attachEtcd(in, &pod.Spec)
	}
}

// kineHost leads to every replica of the control plane.
func kineHost(c *cluster.Cluster) string { return c.ServiceHost(cluster.ComponentControlPlane) }

// attachSQLite mounts the database's volume. That is ReadWriteOnce, so the pod must be on the node of
// a control plane that runs. It joins group 0 because that group owns the files of k0s's kine.
func attachSQLite(in component.Input, pod *corev1.PodTemplateSpec, serverRuns bool) {
	c := in.Cluster
	mount(&pod.Spec, podspec.ClaimVolume(cluster.DataVolume, c.ClaimName(c.Datastore.StatefulSetRole, cluster.DataVolume, 0), true), dataDir, true)
	pod.Spec.SecurityContext.SupplementalGroups, pod.Spec.SecurityContext.SELinuxOptions = []int64{0}, serverSELinux(in)
	if serverRuns {
		pod.Spec.Affinity = &corev1.Affinity{PodAffinity: &corev1.PodAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{controlPlaneNode(c)},
		}}
	}
}

func controlPlaneNode(c *cluster.Cluster) corev1.PodAffinityTerm {
	return podspec.AffinityTerm(c.Selector(cluster.ComponentControlPlane), corev1.LabelHostname)
}

func attachEtcd(in component.Input, pod *corev1.PodSpec) *protocol.Keyspace {
	store := datastore.Connect(in)
	keyspace := &protocol.Keyspace{URLs: store.Endpoints, TLS: store.TLSSecret != ""}
	if in.Cluster.Datastore.External() {
		keyspace.Prefix = store.Prefix
	}
	if keyspace.TLS {
		mount(pod, podspec.SecretVolume("tls", store.TLSSecret), protocol.EtcdDir, true)
	}
	return keyspace
}

// attachKine gives a pod a kine of its own, with the data source in a variable, and returns that
// container. It is a sidecar without the backups' credentials, because a data source can make
// its driver send any file to the database.
func attachKine(in component.Input, pod *corev1.PodTemplateSpec, variable string) (*protocol.Keyspace, *corev1.Container) {
	const name = "kine"
	source, socket := datastore.Connect(in).DataSource, "unix://"+protocol.KineSocket
	pod.Spec.InitContainers = append(pod.Spec.InitContainers, corev1.Container{
		Name:            name,
		Image:           distro.KineImage,
		Command:         []string{distro.KineProgram},
		Args:            []string{"--listen-address=" + socket, "--metrics-bind-address=0"},
		Env:             []corev1.EnvVar{podspec.SecretEnv(variable, source.Name, source.Key)},
		RestartPolicy:   new(corev1.ContainerRestartPolicyAlways),
		Resources:       podspec.Requests("20m", "48Mi"),
		SecurityContext: podspec.RestrictedContainer(),
		VolumeMounts:    podspec.HelperMounts(),
	})
	// These keep the clouds' webhooks from giving the sidecar the pod's identity.
	manifest.Annotate(pod, "eks.amazonaws.com/skip-containers", name)
	manifest.Annotate(pod, "azure.workload.identity/skip-containers", name)
	return &protocol.Keyspace{URLs: []string{socket}}, &pod.Spec.InitContainers[len(pod.Spec.InitContainers)-1]
}

// attachTarget lets a restore's pod write the new cluster's datastore.
func attachTarget(in component.Input, pod *corev1.PodTemplateSpec, config *protocol.Restore) {
	c := in.Cluster
	config.Datastore = c.Datastore.Kind
	if !c.Datastore.External() {
		config.Volume, config.Member, config.PeerURL = dataDir, c.Datastore.Snapshots.Member, c.Datastore.Snapshots.PeerURL
		mount(&pod.Spec, podspec.ClaimVolume(cluster.DataVolume, c.ClaimName(c.Datastore.StatefulSetRole, cluster.DataVolume, 0), false), dataDir, false)
		return
	}
	if config.Namespace, config.Name = c.Namespace, c.Name; !c.Datastore.ThroughKine {
		config.Keyspace = attachEtcd(in, &pod.Spec)
		return
	}
	var sidecar *corev1.Container
	config.Keyspace, sidecar = attachKine(in, pod, protocol.EnvDataSource)
	sidecar.VolumeMounts = nil
	podspec.RunThroughHelper(sidecar, "kine")
}
