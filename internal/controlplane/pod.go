package controlplane

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/apiserver"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/inpod"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const portProbe = "probe"

func pod(c *cluster.Cluster, meta metav1.ObjectMeta, server distro.Server, store datastore.Connection) corev1.PodTemplateSpec {
	pod := corev1.PodTemplateSpec{ObjectMeta: meta, Spec: corev1.PodSpec{
		EnableServiceLinks: new(false),
		SecurityContext:    server.Security,
		Affinity:           workload.Spread(c.Selector(role)),
		InitContainers:     []corev1.Container{prepare(c, server, store)},
		Volumes: []corev1.Volume{
			workload.ConfigMapVolume("config", c.ObjectName(cluster.RoleConfig)),
			workload.ConfigMapVolume("state", c.ObjectName(cluster.RoleState)),
			workload.KeysVolume(c, "keys", cluster.RolePodKeys),
			workload.SecretVolume("bundle", c.ObjectName(delivery.RoleBundle)),
			workload.EmptyDir("lib"),
			workload.EmptyDir("tmp"),
		},
	}}
	for _, mount := range server.Scratch {
		pod.Spec.Volumes = append(pod.Spec.Volumes, workload.EmptyDir(mount.Name))
	}
	if store.TLSSecret != "" {
		pod.Spec.Volumes = append(pod.Spec.Volumes, workload.SecretVolume("etcd", store.TLSSecret))
	}
	for _, container := range server.Containers {
		container.SecurityContext = cmp.Or(container.SecurityContext, workload.Confined(server.Capabilities...))
		container.VolumeMounts = append(writable(server), container.VolumeMounts...)
		if container.Name == workload.Main {
			serve(&container, server, store)
		} else if slices.ContainsFunc(server.Companions, func(companion protocol.Companion) bool { return companion.Container == container.Name }) {
			inpod.Wrap(&container, "run-companion")
			container.Env = append(container.Env, workload.Env(protocol.EnvContainer, container.Name))
		}
		if c.Datastore.Kind == cluster.SQLite && container.Name == cmp.Or(server.SQLiteIn, workload.Main) {
			container.VolumeMounts = append(container.VolumeMounts, workload.Mount(cluster.DataVolume, server.SQLiteDir))
		}
		equipForOwnership(&container, server, store)
		pod.Spec.Containers = append(pod.Spec.Containers, container)
	}

	sync := inpod.Container(c, "sync", "watch-server", slices.Concat(writable(server), etcdMounts(store))...)
	sync.VolumeMounts = append(sync.VolumeMounts, workload.ReadOnly("bundle", protocol.BundleDir))
	sync.Env = dataSourceEnv(store)
	inpod.AddReporter(c, &pod.Spec, sync)
	apiserver.Equip(c, &pod)
	inpod.Order(&pod, orders(c, server, store))
	return pod
}

func orders(c *cluster.Cluster, server distro.Server, store datastore.Connection) protocol.Orders {
	sum := sha256.Sum256([]byte(server.Config))
	prepare := server.Prepare
	prepare.Install = true
	prepare.Files = slices.Concat(prepare.Files, apiserver.Files(c, server.DataDir))
	prepare.Await = &protocol.Checksum{Path: path.Join(distro.ConfigDir, server.ConfigFile), SHA256: hex.EncodeToString(sum[:8])}
	if c.Datastore.Kind == cluster.SQLite {
		prepare.SQLite = &protocol.SQLite{Volume: sqliteVolume, MountPoint: server.SQLiteDir, Ephemeral: c.Datastore.Volume.Ephemeral}
	}
	return protocol.Orders{
		ReportTo: c.ObjectName(cluster.RoleReport),
		Prepare:  &prepare,
		Server: &protocol.Server{
			Kubeconfig:    server.Kubeconfig,
			ProbePort:     distro.ProbePort,
			Program:       server.Program,
			Components:    server.Components,
			Companions:    server.Companions,
			AwaitSocket:   server.AwaitSocket,
			EtcdEndpoints: store.Endpoints,
			EtcdTLS:       store.TLSSecret != "",
			AwaitEtcd:     server.AwaitEtcd && c.Datastore.Kind == cluster.Etcd,
			Ownership:     ownership(c, server, store),
		},
	}
}

// sqliteVolume is where the init container mounts the database's volume.
const sqliteVolume = "/sqlite"

func prepare(c *cluster.Cluster, server distro.Server, store datastore.Connection) corev1.Container {
	container := inpod.Container(c, inpod.Prepare, "prepare", append(writable(server),
		workload.ReadOnly("config", distro.ConfigDir),
		workload.ReadOnly("keys", protocol.KeysDir),
		workload.ReadOnly("state", protocol.StateDir),
	)...)
	container.Env = dataSourceEnv(store)
	container.SecurityContext = workload.Confined(server.Capabilities...)
	if c.Datastore.Kind == cluster.SQLite {
		container.VolumeMounts = append(container.VolumeMounts, workload.Mount(cluster.DataVolume, sqliteVolume))
	}
	return container
}

// serve completes the container that runs the API server.
func serve(main *corev1.Container, server distro.Server, store datastore.Connection) {
	inpod.Wrap(main, "run")
	main.Env = append(main.Env, workload.Env("KUBECONFIG", server.Kubeconfig), workload.Env("HOME", "/tmp"))
	if main.Resources.Requests == nil {
		main.Resources = workload.Requests("200m", "512Mi")
	}

	// The API server answers /readyz only with credentials, which the helper has.
	ready := workload.HTTPGet(portProbe, "/readyz")
	main.Ports = append(main.Ports, workload.Port(portProbe, distro.ProbePort))
	main.StartupProbe = &corev1.Probe{ProbeHandler: ready, PeriodSeconds: 1, TimeoutSeconds: 10, FailureThreshold: 900}
	main.ReadinessProbe = &corev1.Probe{ProbeHandler: ready, PeriodSeconds: 10, TimeoutSeconds: 10, FailureThreshold: 2}
	// The Service must stop sending requests before the server stops taking them.
	if !server.Drains {
		main.Lifecycle = &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: []string{"sleep", "5"}}}}
	}

	main.VolumeMounts = append(main.VolumeMounts, etcdMounts(store)...)
}

func writable(server distro.Server) []corev1.VolumeMount {
	return append([]corev1.VolumeMount{workload.Mount("lib", server.DataDir), workload.Mount("tmp", "/tmp")}, server.Scratch...)
}

func etcdMounts(store datastore.Connection) []corev1.VolumeMount {
	if store.TLSSecret == "" {
		return nil
	}
	return []corev1.VolumeMount{workload.ReadOnly("etcd", protocol.EtcdDir)}
}

func dataSourceEnv(store datastore.Connection) []corev1.EnvVar {
	if store.DataSource == nil {
		return nil
	}
	return []corev1.EnvVar{workload.SecretEnv(protocol.EnvDataSource, store.DataSource.Name, store.DataSource.Key)}
}
