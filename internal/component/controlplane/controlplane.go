// Package controlplane builds the pods that run the API server and its controllers, and their config.
package controlplane

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/apiserver"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Component resolves and builds spec.controlPlane.
var Component = component.Component{
	Name:      "control-plane",
	DependsOn: []string{"keys", "datastore", "network"},
	Condition: v1alpha1.ConditionControlPlaneReady,
	Rules:     spec.Rules{Immutable: []string{"controlPlane.replicas"}},
	Observe: func(host *observed.Host, recorded, _ state.Record) state.Record {
		return state.Of(section{max(state.Read[section](recorded).ServersReady, host.StatefulSet(role).Ready)})
	},
	Resolve: resolve,
	Build:   build,
}

// role is the role of the control plane's objects, and also the value of their component label.
const role = cluster.ComponentControlPlane

type section struct {
	// ServersReady is the highest number of replicas that have been ready at once, capped at the
	// desired replicas.
	ServersReady int32 `json:"serversReady,string"`
}

func resolve(in component.Input) component.Resolved {
	c, v := *in.Cluster, in.NewValidator()
	path, given := cluster.Spec.Child("controlPlane"), in.Spec.ControlPlane
	at := path.Child("replicas")
	c.ControlPlane.Replicas = v.Count(at, given.Replicas, 1, 1, 9)
	if c.Datastore.InControlPlane() && c.ControlPlane.Replicas > 1 {
		if v.Written(at) {
			v.Invalid(at, c.ControlPlane.Replicas, "SQLite serves one replica; set 1, or use etcd or a kine data source")
		}
		c.ControlPlane.Replicas = 1
	}
	c.ControlPlane.Args = v.NormalizeArgs(path.Child("args"), given.Args)
	c.ControlPlane.Overrides = podspec.ResolveOverrides(v, path, given.Workload)
	return component.Resolved{Cluster: c, Findings: v.Findings()}
}

// settings are the fields outside spec.controlPlane that affect the pod template.
var settings = append([]*field.Path{
	cluster.Spec.Child("version"), cluster.Spec.Child("endpoint"), cluster.Spec.Child("agents"),
	cluster.Spec.Child("datastore", "etcd", "external"), cluster.Spec.Child("datastore", "takeOver"),
	cluster.Spec.Child("addons", "monitoring"), cluster.Spec.Child("network", "overlay"), cluster.Spec.Child("network", "mtu"),
}, apiserver.Settings...)

func build(in component.Input) component.Result {
	c, v := in.Cluster, in.NewValidator()
	address, store := c.Endpoint.Advertised, datastore.Connect(in)
	server := in.Distribution().Server(c, v, address, store)

	inputs := []string{store.Revision}
	if config := server.Prepare.Config; config != nil && config.Service != nil {
		inputs = append(inputs, strconv.Itoa(int(c.Endpoint.ClusterIPChanges)))
	}
	set := statefulSet(in, server, store, inputs)
	if c.Tunnel.Advertised {
		manifest.Annotate(&set.Spec.Template, cluster.AnnotationKeptService, "true")
	}
	// This input is not part of the template, so machines restart only a control plane whose config they change.
	if c.Tunnel.MachinesAdded {
		inputs = append(inputs, "machines")
	}
	if mustOfferKine(in) {
		inputs = append(inputs, "kine")
	}
	config := &corev1.ConfigMap{ObjectMeta: c.Meta(role, cluster.RoleConfig), Data: map[string]string{server.ConfigFile: server.Config}}
	next := section{min(state.Read[section](in.Record).ServersReady, c.ControlPlane.Replicas)}

	w := component.Workload{
		Object:            set,
		Title:             "the control plane",
		Overrides:         []cluster.Overrides{c.ControlPlane.Overrides},
		AfterOverrides:    podspec.Hasten(&set.Spec.Template),
		DistributionImage: in.Distribution().Image(c.Version),
		Secrets:           store.Secrets,
		Config:            &component.Config{Map: config, Key: server.ConfigFile, PodWaits: true},
		Blocker:           cmp.Or(in.Keys.Blocker, store.Blocker, c.Endpoint.AddressBlocker()),
		Reports:           protocol.PartControlPlane,
		Restarting: component.Restarting{
			Settings:      settings,
			Inputs:        append(inputs, address.URL(), strconv.Itoa(int(address.KonnectivityPort)), strings.Join(store.Endpoints, ","), store.TLSSecret, c.Access.Identity.Revision()),
			RotationStep:  in.Keys.Restarts.Servers,
			RenewsOnStart: true,
		},
		// One replica is enough to serve the API, so a rollout pauses only to protect the last ready
		// one. Replicas that have never been ready are not counted, because they may need the very
		// change that a pause would block.
		Scaling: component.Scaling{Members: min(*set.Spec.Replicas, 2, max(next.ServersReady, 1)), Quorum: 1},
	}
	if c.Datastore.InControlPlane() {
		w.Volume, w.LosesData = c.Datastore.Volume, c.Datastore.Volume.Ephemeral && in.Record.HasStarted()
	}

	result := component.Result{
		Findings:     v.Findings().With(validate.Findings{Warnings: server.Warnings}),
		Objects:      []manifest.Object{podspec.Headless(c, role, role), podspec.PDB(c, role, role)},
		Workloads:    []component.Workload{w},
		HelperConfig: protocol.Guest{EndpointsPort: server.EndpointsPort, API: server.API, KubeletCertificates: server.KubeletCertificates},
		State:        state.Of(next),
	}
	if address.Known() {
		result.Objects = append(result.Objects, config)
	} else {
		result.Unchanged = []manifest.Object{config}
	}
	if server.Guest != nil && in.Keys.Current != nil && v.Findings().Valid() {
		result.GuestObjects = server.Guest(in.Keys.Current)
	}
	return result
}

func statefulSet(in component.Input, server distro.Server, store cluster.Connection, inputs []string) *appsv1.StatefulSet {
	c := in.Cluster
	meta, replicas := c.Meta(role, role), c.ControlPlane.Replicas
	if c.Distribution.StartsAlone && !in.Record.HasStarted() {
		replicas = 1
	}
	set := &appsv1.StatefulSet{
		ObjectMeta: meta,
		Spec: appsv1.StatefulSetSpec{
			Replicas:        &replicas,
			ServiceName:     meta.Name,
			Selector:        podspec.Select(c.Selector(role)),
			MinReadySeconds: 5,
			Template:        pod(c, podspec.PodMeta(meta, slices.Concat(inputs, []string{server.Config})...), server, store),
		},
	}
	if c.Datastore.InControlPlane() {
		claims, emptyDirs := podspec.Storage(c.Datastore.Volume, cluster.DataVolume)
		set.Spec.VolumeClaimTemplates = claims
		set.Spec.Template.Spec.Volumes = append(set.Spec.Template.Spec.Volumes, emptyDirs...)
		if len(claims) > 0 {
			// A backup's pod mounts the claim too. The level is set even without backups, so that turning them on restarts nothing.
			set.Spec.Template.Spec.SecurityContext.SELinuxOptions = podspec.SharedSELinux(in.Host)
		}
	}
	manifest.Annotate(set, cluster.AnnotationVersion, c.Version.String())
	return set
}
