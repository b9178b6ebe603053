package plan

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/addon/aperture"
	"github.com/function-managed-cluster/function-managed-cluster/internal/addon/cortex"
	"github.com/function-managed-cluster/function-managed-cluster/internal/addon/flatcar"
	"github.com/function-managed-cluster/function-managed-cluster/internal/agents"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/controlplane"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// guestAddons are the builders of the add-ons that go through delivery.
var guestAddons = []func(*cluster.Cluster, *cluster.Check) *delivery.Addon{flatcar.Build, aperture.Build}

// built is the end state that the builders describe, with every override applied.
type built struct {
	datastore, controlPlane, agents workload.Set

	server    distro.Server
	cortex    *cortex.Addon
	addons    []*delivery.Addon
	manifests delivery.Stack

	// workloads are those of all the above.
	workloads []workload.Workload
}

func (p *planner) build() *built {
	c, k, b := p.c, p.k, &built{}

	if c.Datastore.Kind == cluster.Etcd {
		b.datastore = datastore.Etcd(c, p.state.EtcdJoined)
	}
	if c.Datastore.Backup != nil {
		b.datastore.Workloads = append(b.datastore.Workloads, datastore.Backup(c))
		p.checkBackups()
	}
	if p.restoring {
		restore := datastore.Restore(c)
		b.datastore.Objects = append(b.datastore.Objects, restore.Objects...)
		b.datastore.Workloads = append(b.datastore.Workloads, restore.Workloads...)
	}
	p.finish(b, b.datastore, true)

	store, image := datastore.Connect(c, p.w), p.distro.Image(c.Version)
	b.server = p.distro.Server(c, k, p.address, store)
	b.controlPlane = controlplane.Build(c, image, b.server, store, p.state)
	p.finish(b, b.controlPlane, true)
	servers := &b.controlPlane.Workloads[0]
	p.checkImage(*servers, image)
	// A replica that has never been ready may be waiting for the very change that it would hold up.
	p.state.ServersReady = min(max(p.state.ServersReady, p.servers.Ready), c.ControlPlane.Replicas)
	servers.Members = min(servers.Members, max(p.state.ServersReady, 1))
	annotate(servers.Object, annotationVersion, c.Version.String())
	if !p.address.Known() {
		servers.Awaits = cmp.Or(servers.Awaits, p.noAddress)
	}

	image = p.distro.Image(p.agentVersion())
	b.agents = agents.Build(c, k, p.distro, image, p.state.Renewals)
	p.finish(b, b.agents, true)
	for i := range b.agents.Workloads {
		p.followControlPlane(&b.agents.Workloads[i], image)
	}

	if b.cortex = cortex.Build(c, k, p.w); b.cortex != nil {
		p.finish(b, b.cortex.Set, true)
	}
	for _, build := range guestAddons {
		if addon := build(c, k); addon != nil {
			p.finish(b, addon.Set, addon.Site.OnHost())
			b.addons = append(b.addons, addon)
		}
	}
	b.manifests = delivery.Manifests(c, k)
	return b
}

// finish gives the tenant and the platform their say in a builder's workloads.
func (p *planner) finish(b *built, set workload.Set, onHost bool) {
	p.report.warn(set.Warnings...)
	b.workloads = append(b.workloads, set.Workloads...)
	for _, w := range set.Workloads {
		workload.Customize(p.c, p.k, w)
		if !onHost {
			continue
		}
		pod := &workload.Template(w.Object).Spec
		for _, name := range p.c.Platform.Images.PullSecrets {
			if secret := (corev1.LocalObjectReference{Name: name}); !slices.Contains(pod.ImagePullSecrets, secret) {
				pod.ImagePullSecrets = append(pod.ImagePullSecrets, secret)
			}
		}
		workload.CheckSecurity(p.c, p.k, w)
		p.checkSize(w)
	}
}

// images lists what the cluster pulls, including what no composed resource shows.
func (p *planner) images(b *built) (images []string, warnings []string) {
	images, rest := p.distro.GuestImages(p.c)
	if rest != "" {
		warnings = []string{"the list of images is not complete: " + rest}
	}
	for _, w := range b.workloads {
		for container := range workload.Containers(&workload.Template(w.Object).Spec) {
			images = append(images, container.Image)
		}
	}
	slices.Sort(images)
	return slices.Compact(images), warnings
}

func annotate(object workload.Object, key, value string) {
	object.SetAnnotations(cluster.With(object.GetAnnotations(), map[string]string{key: value}))
}
