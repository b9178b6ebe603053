// Package controlplane builds the API server's pods and config, and the Secrets
// with which people and machines reach it. Of the builders it may import distro,
// datastore, endpoint and delivery.
package controlplane

import (
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"path"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const (
	component = cluster.ComponentControlPlane
	role      = cluster.ComponentControlPlane
)

var (
	//go:embed prepare.sh
	prepareSource string
	prepareScript = workload.Script(prepareSource)

	//go:embed sync.sh
	syncSource string
	syncScript = workload.Script(syncSource)
)

// A Situation is what the control plane depends on besides the spec.
type Situation struct {
	Address  endpoint.Resolved
	Store    datastore.Connection
	Progress record.Progress
}

// Build builds the replicas and their config.
func Build(c *cluster.Cluster, k *validate.Check, d distro.Distribution, now Situation) workload.Set {
	store, image := now.Store, d.Image(c.Version)
	server := d.Server(c, k, now.Address.Address, store)
	meta := c.Meta(component, role)
	replicas := c.ControlPlane.Replicas
	if c.Distribution.StartsAlone && now.Progress.StartedVersion == "" {
		replicas = 1
	}

	inputs := []string{store.Revision}
	if server.BindsServiceIP {
		inputs = append(inputs, strconv.Itoa(int(now.Address.Record.ClusterIPChanges)))
	}

	set := &appsv1.StatefulSet{
		ObjectMeta: meta,
		Spec: appsv1.StatefulSetSpec{
			Replicas:        &replicas,
			ServiceName:     meta.Name,
			Selector:        workload.Select(c.Selector(role)),
			MinReadySeconds: 5,
			Template:        corev1.PodTemplateSpec{ObjectMeta: workload.PodMeta(meta, append(inputs, server.Config)...), Spec: pod(c, image, server, store)},
		},
	}
	if c.Datastore.Kind == cluster.SQLite {
		claims, emptyDirs := workload.Storage(c.Datastore.Volume, cluster.DataVolume)
		set.Spec.VolumeClaimTemplates = claims
		set.Spec.Template.Spec.Volumes = append(set.Spec.Template.Spec.Volumes, emptyDirs...)
	}

	workload.Annotate(set, record.AnnotationVersion, c.Version.String())

	config := &corev1.ConfigMap{ObjectMeta: c.Meta(component, cluster.RoleConfig), Data: map[string]string{server.ConfigFile: server.Config}}
	built := workload.Set{
		Objects:  append([]workload.Object{workload.Headless(c, component, role), workload.Budget(c, component, role)}, store.Objects...),
		Warnings: server.Warnings,
		Workloads: []workload.Workload{{
			Object:    set,
			Title:     "the control plane",
			Overrides: []cluster.Overrides{c.ControlPlane.Overrides},
			Volume:    c.Datastore.Volume,
			Secrets:   store.Secrets,
			NeedsKeys: true,
			Config:    &workload.Config{Map: config, Key: server.ConfigFile, Awaited: true, Given: c.ControlPlane.Config},
			Args:      c.ControlPlane.Args,
			Settings: []*field.Path{
				cluster.Spec.Child("version"), cluster.Spec.Child("endpoint"), cluster.Spec.Child("agents"),
				cluster.Spec.Child("datastore", "etcd", "external"),
			},
			Inputs:        append(inputs, now.Address.URL(), strconv.Itoa(int(now.Address.KonnectivityPort)), strings.Join(store.Endpoints, ","), store.TLSSecret),
			RenewsOnStart: true,
			LosesData:     c.Datastore.Kind == cluster.SQLite && c.Datastore.Volume.Ephemeral && now.Progress.StartedVersion != "",
			Awaits:        Awaits(store, now.Address),

			// Any one replica serves, so a rollout waits only to spare the last. A replica
			// that has never been ready may be waiting for the very change that it would hold up.
			Members: min(replicas, 2, max(now.Progress.ServersReady, 1)),
			Quorum:  1,
		}},
	}
	if now.Address.Known() {
		built.Objects = append(built.Objects, config)
	} else {
		built.Held = append(built.Held, config)
	}
	if server.EndpointsPort != 0 {
		built.Bundle = map[string][]byte{delivery.KeyEndpointsPort: []byte(strconv.Itoa(int(server.EndpointsPort)))}
	}
	return built
}

// Awaits says what must be there before replicas can be built.
func Awaits(store datastore.Connection, address endpoint.Resolved) condition.Wait {
	if !store.Awaits.Exists() && !address.Known() {
		return condition.For(condition.Waiting, address.Wait.Message)
	}
	return store.Awaits
}

func pod(c *cluster.Cluster, image string, server distro.Server, store datastore.Connection) corev1.PodSpec {
	spec := corev1.PodSpec{
		AutomountServiceAccountToken: new(false),
		EnableServiceLinks:           new(false),
		SecurityContext:              server.Security,
		Affinity:                     workload.Spread(c.Selector(role)),
		InitContainers:               []corev1.Container{prepare(c, image, server)},
		Containers:                   []corev1.Container{main(c, image, server, store), sync(image, server)},
		Volumes: []corev1.Volume{
			workload.ConfigMapVolume("config", c.ObjectName(cluster.RoleConfig)),
			workload.ConfigMapVolume("state", c.ObjectName(cluster.RoleState)),
			workload.KeysVolume(c, "keys", cluster.RolePodKeys),
			workload.SecretVolume("bundle", c.ObjectName(delivery.RoleBundle)),
			workload.EmptyDir("lib"),
			workload.EmptyDir("tmp"),
		},
	}
	for _, mount := range server.Scratch {
		spec.Volumes = append(spec.Volumes, workload.EmptyDir(mount.Name))
	}
	if store.TLSSecret != "" {
		spec.Volumes = append(spec.Volumes, workload.SecretVolume("etcd", store.TLSSecret))
	}
	return spec
}

func writable(server distro.Server) []corev1.VolumeMount {
	return append([]corev1.VolumeMount{workload.Mount("lib", server.DataDir), workload.Mount("tmp", "/tmp")}, server.Scratch...)
}

func prepare(c *cluster.Cluster, image string, server distro.Server) corev1.Container {
	sum := sha256.Sum256([]byte(server.Config))
	container := corev1.Container{
		Name:    "prepare",
		Image:   image,
		Command: workload.Shell("prepare", prepareScript+server.Prepare),
		Env: append([]corev1.EnvVar{
			workload.Env("CONFIG_FILE", path.Join(distro.ConfigDir, server.ConfigFile)),
			workload.Env("CONFIG_SHA256", hex.EncodeToString(sum[:8])),
			workload.Env("KEYS_DIR", distro.KeysDir),
		}, server.PrepareEnv...),
		Resources:       workload.Requests("10m", "16Mi"),
		SecurityContext: workload.Confined(server.Capabilities...),
		VolumeMounts: append(writable(server),
			workload.ReadOnly("config", distro.ConfigDir),
			workload.ReadOnly("keys", distro.KeysDir),
			workload.ReadOnly("state", "/etc/managed-cluster/state"),
		),
	}
	if c.Datastore.Kind == cluster.SQLite {
		container.Env = append(container.Env,
			workload.Env("SQLITE_DIR", server.SQLiteDir),
			workload.Env("EPHEMERAL", strconv.FormatBool(c.Datastore.Volume.Ephemeral)))
		container.VolumeMounts = append(container.VolumeMounts, workload.Mount(cluster.DataVolume, "/sqlite"))
	}
	return container
}

func main(c *cluster.Cluster, image string, server distro.Server, store datastore.Connection) corev1.Container {
	// Neither distribution answers /readyz without credentials.
	ready := workload.Exec(slices.Concat(server.Kubectl, []string{"get", "--raw=/readyz"})...)

	container := server.Main
	container.Name, container.Image = workload.Main, image
	container.Env = append(container.Env, workload.Env("KUBECONFIG", server.Kubeconfig), workload.Env("HOME", "/tmp"))
	container.Resources = workload.Requests("200m", "512Mi")
	container.StartupProbe = &corev1.Probe{ProbeHandler: ready, PeriodSeconds: 2, TimeoutSeconds: 10, FailureThreshold: 450}
	container.ReadinessProbe = &corev1.Probe{ProbeHandler: ready, PeriodSeconds: 10, TimeoutSeconds: 10, FailureThreshold: 2}
	// The Service must stop sending requests before the server stops taking them.
	container.Lifecycle = &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: []string{"sleep", "5"}}}}
	container.SecurityContext = workload.Confined(server.Capabilities...)
	container.VolumeMounts = append(writable(server), container.VolumeMounts...)
	if store.TLSSecret != "" {
		container.VolumeMounts = append(container.VolumeMounts, workload.ReadOnly("etcd", distro.EtcdDir))
	}
	if c.Datastore.Kind == cluster.SQLite {
		container.VolumeMounts = append(container.VolumeMounts, workload.Mount(cluster.DataVolume, server.SQLiteDir))
	}
	return container
}

func sync(image string, server distro.Server) corev1.Container {
	return corev1.Container{
		Name:    "sync",
		Image:   image,
		Command: workload.Shell("sync", syncScript),
		Env: []corev1.EnvVar{
			workload.Env("KUBECTL", strings.Join(server.Kubectl, " ")),
			workload.Env("KUBECONFIG", server.Kubeconfig),
			workload.Env("MANIFESTS_DIR", server.ManifestsDir),
			workload.Env("ADDON_KINDS", delivery.AddonKinds),
			workload.Env("GENERATION_LABEL", delivery.LabelGeneration),
			workload.Env("POOL_LABEL", distro.LabelPool),
		},
		Resources:       workload.Requests("10m", "32Mi"),
		SecurityContext: workload.Confined(),
		VolumeMounts:    append(writable(server), workload.ReadOnly("bundle", "/etc/managed-cluster/bundle")),
	}
}
