package controlplane

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/apiserver"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

const portProbe = "probe"

// SyncContainer names the container whose helper reports on the pod.
const SyncContainer = "sync"

func pod(c *cluster.Cluster, meta metav1.ObjectMeta, server distro.Server, store cluster.Connection) corev1.PodTemplateSpec {
	pod := corev1.PodTemplateSpec{ObjectMeta: meta, Spec: corev1.PodSpec{
		EnableServiceLinks: new(false),
		SecurityContext:    server.Security,
		Affinity:           podspec.Spread(c.Selector(role)),
		InitContainers:     []corev1.Container{prepare(c, server, store)},
		Volumes: []corev1.Volume{
			podspec.ConfigMapVolume("config", c.ObjectName(cluster.RoleConfig)),
			podspec.ConfigMapVolume("state", c.ObjectName(cluster.RoleState)),
			podspec.KeysVolume(c, "keys", cluster.RolePodKeys),
			podspec.SecretVolume("bundle", c.ObjectName(cluster.RoleBundle)),
			podspec.EmptyDir("lib"),
			podspec.EmptyDir("tmp"),
		},
	}}
	pod.Spec.TerminationGracePeriodSeconds = distro.GracePeriod(c)
	for _, mount := range server.Scratch {
		pod.Spec.Volumes = append(pod.Spec.Volumes, podspec.EmptyDir(mount.Name))
	}
	if store.TLSSecret != "" {
		pod.Spec.Volumes = append(pod.Spec.Volumes, podspec.SecretVolume("etcd", store.TLSSecret))
	}
	if c.Datastore.ThroughKine {
		pod.Spec.Volumes = append(pod.Spec.Volumes, kineTLSVolume(c))
	}
	for _, container := range server.Containers {
		container.SecurityContext = cmp.Or(container.SecurityContext, podspec.RestrictedContainer(server.Capabilities...))
		container.VolumeMounts = append(writableMounts(server), container.VolumeMounts...)
		if container.Name == podspec.Main {
			completeMain(c, &container, server, store)
		} else if slices.ContainsFunc(server.Siblings, func(sibling protocol.Sibling) bool { return sibling.Container == container.Name }) {
			podspec.RunThroughRunner(&container, "run-companion")
			container.Env = append(container.Env, podspec.Env(protocol.EnvContainer, container.Name))
		}
		if container.Name == datastoreClient(server) {
			// This container's helper needs the data source to check who owns the database.
			container.Env = append(container.Env, dataSourceEnv(store)...)
			if c.Datastore.InControlPlane() {
				container.VolumeMounts = append(container.VolumeMounts, podspec.Mount(cluster.DataVolume, server.SQLiteDir))
			}
		}
		pod.Spec.Containers = append(pod.Spec.Containers, container)
	}

	sync := podspec.HelperContainer(c, SyncContainer, "watch-server", slices.Concat(writableMounts(server), etcdMounts(store))...)
	sync.VolumeMounts = append(sync.VolumeMounts, podspec.ReadOnly("bundle", protocol.BundleDir))
	sync.Env = dataSourceEnv(store)
	if c.Datastore.ThroughKine {
		sync.VolumeMounts = append(sync.VolumeMounts, podspec.ReadOnly(cluster.RoleKineTLS, protocol.KineTLSDir))
		if c.Distribution.RunsAsRoot {
			sync.SecurityContext = podspec.RestrictedContainer("DAC_OVERRIDE") // Only kine's user may open its socket.
		}
	}
	podspec.AddReporter(c, &pod.Spec, sync)
	apiserver.Equip(c, &pod)
	podspec.SetHelperConfig(&pod, helperConfig(c, server, store))
	return pod
}

func helperConfig(c *cluster.Cluster, server distro.Server, store cluster.Connection) protocol.PodConfig {
	sum := sha256.Sum256([]byte(server.Config))
	prepare := server.Prepare
	prepare.Install = true
	prepare.Files = slices.Concat(prepare.Files, apiserver.Files(c, server.DataDir))
	prepare.Await = &protocol.Checksum{Path: path.Join(distro.ConfigDir, server.ConfigFile), SHA256: hex.EncodeToString(sum[:8])}
	if c.Datastore.InControlPlane() {
		prepare.SQLite = &protocol.SQLite{Volume: sqliteVolume, MountPoint: server.SQLiteDir, Ephemeral: c.Datastore.Volume.Ephemeral}
	}
	config := protocol.PodConfig{
		ReportTo: c.ObjectName(cluster.RoleReport),
		Prepare:  &prepare,
		Server: &protocol.Server{
			Kubeconfig:    server.Kubeconfig,
			Bundle:        c.ObjectName(cluster.RoleBundle),
			ProbePort:     distro.ProbePort,
			Program:       server.Program,
			Components:    server.Components,
			Siblings:      server.Siblings,
			AwaitSocket:   server.AwaitSocket,
			EtcdEndpoints: store.Endpoints,
			EtcdTLS:       store.TLSSecret != "",
			AwaitEtcd:     server.AwaitEtcd && c.Datastore.HasOwnPods(),
			Ownership:     ownership(c, server, store),
		},
	}
	// This does not depend on the number of replicas, so that scaling restarts none of them.
	if !c.Datastore.InControlPlane() {
		config.Server.Service = c.InternalAddress().URL()
	}
	if c.Datastore.ThroughKine {
		config.Server.KineSocket, config.Server.KinePort = server.KineSocket, distro.KinePort
	}
	return config
}

// sqliteVolume is where the init container mounts the database's volume.
const sqliteVolume = "/sqlite"

func prepare(c *cluster.Cluster, server distro.Server, store cluster.Connection) corev1.Container {
	container := podspec.HelperContainer(c, podspec.PrepareContainer, "prepare", append(writableMounts(server),
		podspec.ReadOnly("config", distro.ConfigDir),
		podspec.ReadOnly("keys", protocol.KeysDir),
		podspec.ReadOnly("state", protocol.StateDir),
	)...)
	container.Env = dataSourceEnv(store)
	container.SecurityContext = podspec.RestrictedContainer(server.Capabilities...)
	if c.Datastore.InControlPlane() {
		container.VolumeMounts = append(container.VolumeMounts, podspec.Mount(cluster.DataVolume, sqliteVolume))
	}
	return container
}

// completeMain completes the container that runs the API server.
func completeMain(c *cluster.Cluster, main *corev1.Container, server distro.Server, store cluster.Connection) {
	podspec.RunThroughRunner(main, "run")
	main.Env = append(main.Env, podspec.Env("KUBECONFIG", server.Kubeconfig), podspec.Env("HOME", "/tmp"), podspec.FieldEnv(protocol.EnvPodName, "metadata.name"))
	if main.Resources.Requests == nil {
		main.Resources = podspec.Requests("200m", "512Mi")
	}

	// The API server answers /readyz only with credentials, which the container sync has.
	ready := podspec.HTTPGet(portProbe, "/readyz")
	main.Ports = append(main.Ports, podspec.Port(portProbe, distro.ProbePort))
	main.StartupProbe = &corev1.Probe{ProbeHandler: ready, PeriodSeconds: 1, TimeoutSeconds: 10, FailureThreshold: 900}
	main.ReadinessProbe = &corev1.Probe{ProbeHandler: ready, PeriodSeconds: 3, TimeoutSeconds: 10, FailureThreshold: 6}
	// The sleep lets the Service stop routing requests to the pod before the API server stops accepting
	// them.
	if !server.Drains {
		main.Lifecycle = &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: []string{"sleep", strconv.Itoa(int(distro.ShutdownDelay(c).Seconds()))}}}}
	}

	main.VolumeMounts = append(main.VolumeMounts, etcdMounts(store)...)
}

func writableMounts(server distro.Server) []corev1.VolumeMount {
	return append([]corev1.VolumeMount{podspec.Mount("lib", server.DataDir), podspec.Mount("tmp", "/tmp")}, server.Scratch...)
}

func etcdMounts(store cluster.Connection) []corev1.VolumeMount {
	if store.TLSSecret == "" {
		return nil
	}
	return []corev1.VolumeMount{podspec.ReadOnly("etcd", protocol.EtcdDir)}
}

func dataSourceEnv(store cluster.Connection) []corev1.EnvVar {
	if store.DataSource == nil {
		return nil
	}
	return []corev1.EnvVar{podspec.SecretEnv(protocol.EnvDataSource, store.DataSource.Name, store.DataSource.Key)}
}
