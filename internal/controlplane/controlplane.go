// Package controlplane builds the API server's pods and config, and the Secrets
// with which people and machines reach it. Of the builders it may import distro,
// datastore, endpoint and inpod.
package controlplane

import (
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/apiserver"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const (
	component = cluster.ComponentControlPlane
	role      = cluster.ComponentControlPlane
)

// A Situation is what the control plane depends on besides the spec.
type Situation struct {
	Address  endpoint.Resolved
	Store    datastore.Connection
	Progress record.Progress
}

// Build builds the replicas and their config.
func Build(c *cluster.Cluster, k *validate.Check, d distro.Distribution, now Situation) workload.Set {
	store := now.Store
	server := d.Server(c, k, now.Address.Address, store)
	meta := c.Meta(component, role)
	replicas := c.ControlPlane.Replicas
	if c.Distribution.StartsAlone && now.Progress.StartedVersion == "" {
		replicas = 1
	}

	inputs := []string{store.Revision}
	if config := server.Prepare.Config; config != nil && config.Service != nil {
		inputs = append(inputs, strconv.Itoa(int(now.Address.Record.ClusterIPChanges)))
	}

	set := &appsv1.StatefulSet{
		ObjectMeta: meta,
		Spec: appsv1.StatefulSetSpec{
			Replicas:        &replicas,
			ServiceName:     meta.Name,
			Selector:        workload.Select(c.Selector(role)),
			MinReadySeconds: 5,
			Template:        pod(c, workload.PodMeta(meta, append(inputs, server.Config)...), server, store),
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
		Instruct: func(guest *protocol.Guest) {
			guest.EndpointsPort, guest.API, guest.KubeletCertificates = server.EndpointsPort, server.API, server.KubeletCertificates
		},

		GuestFromKeys: server.Guest,

		Workloads: []workload.Workload{{
			Object:    set,
			Title:     "the control plane",
			Overrides: []cluster.Overrides{c.ControlPlane.Overrides},
			Volume:    c.Datastore.Volume,
			Secrets:   store.Secrets,
			Reports:   protocol.PartControlPlane,
			NeedsKeys: true,
			Config:    &workload.Config{Map: config, Key: server.ConfigFile, Awaited: true},
			Settings: append([]*field.Path{
				cluster.Spec.Child("version"), cluster.Spec.Child("endpoint"), cluster.Spec.Child("agents"),
				cluster.Spec.Child("datastore", "etcd", "external"), cluster.Spec.Child("datastore", "takeOver"),
				cluster.Spec.Child("addons", "monitoring"),
			}, apiserver.Settings...),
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
	return built
}

// Awaits says what must be there before replicas can be built.
func Awaits(store datastore.Connection, address endpoint.Resolved) condition.Wait {
	if !store.Awaits.Exists() && !address.Known() {
		return condition.For(condition.Waiting, address.Wait.Message)
	}
	return store.Awaits
}
