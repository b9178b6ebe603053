package plan

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/agents"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/controlplane"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/pki"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// emit turns the end state into this call's desired resources. Crossplane deletes
// whatever is left out, so every path through here emits or keeps each object.
func (p *planner) emit(b *built) {
	r := &p.report
	p.putSet(&r.datastore, b.datastore)

	r.controlPlane.await(wait{reasonAddress, p.noAddress})
	p.put(&r.controlPlane, endpoint.Service(p.c, p.state))
	if config := controlplane.ConfigMap(p.c, b.server); p.address.Known() {
		p.put(&r.controlPlane, config)
	} else if stored, ours := p.own(&r.controlPlane, refOf(config)); ours {
		p.keep(refOf(config), stored)
	}
	p.putSet(&r.controlPlane, b.controlPlane)
	p.putSet(&r.agents, b.agents)
	tokens := p.putAccess()

	if b.cortex != nil {
		p.putSet(&r.addons, b.cortex.Set)
	}
	p.deliver(b, tokens)

	// Only the control plane can tell whether any other datastore works.
	if p.c.Datastore.Kind != cluster.Etcd && p.servers.Ready == 0 {
		r.datastore.await(p.noKeys)
		r.datastore.await(wait{reasonMissing, b.controlPlane.Workloads[0].Awaits})
		r.datastore.await(wait{reasonStarting, "no control-plane replica has reached the datastore; see ControlPlaneReady"})
	}
	p.put(&r.controlPlane, p.record())
}

// putAccess emits the Secrets with which pods, people and machines reach the
// cluster, and returns the bootstrap tokens that the guest must accept.
func (p *planner) putAccess() (tokens []pki.BootstrapToken) {
	c, r := p.c, &p.report
	p.putSecret(&r.controlPlane, cluster.RolePodKeys, true, func(wire.Doc) *corev1.Secret {
		return &corev1.Secret{ObjectMeta: c.Meta(cluster.ComponentControlPlane, cluster.RolePodKeys), Data: p.keys.Data}
	})
	p.putSecret(&r.controlPlane, cluster.RoleKubeconfig, p.address.Known(), func(stored wire.Doc) *corev1.Secret {
		return controlplane.Kubeconfig(c, p.address, p.credentials(pki.ClientCA, controlplane.Admin, stored))
	})
	if c.Join != nil {
		p.putSecret(&r.controlPlane, cluster.RoleJoin, p.address.Known(), func(wire.Doc) *corev1.Secret {
			join := p.keys.JoinTokens(p.issuer.Now, c.Join.TokenLifetime)
			tokens = append(tokens, join.Accepted...)
			r.callBy(join.Renewal)
			return controlplane.JoinSecret(c, p.distro, p.keys, p.address, join.Published)
		})
	}
	if len(c.Agents) > 0 {
		p.putSecret(&r.agents, agents.RoleSecret, true, func(wire.Doc) *corev1.Secret {
			data, accepted := p.distro.AgentSecret(c, p.keys)
			tokens = append(tokens, accepted...)
			return agents.Secret(c, data)
		})
	}
	return tokens
}

func (p *planner) putSet(part *part, set workload.Set) {
	for _, object := range set.Objects {
		p.put(part, object)
	}
	for _, credential := range set.Credentials {
		p.putSecret(part, workload.Role(&credential.ObjectMeta), true, func(stored wire.Doc) *corev1.Secret {
			return &corev1.Secret{ObjectMeta: credential.ObjectMeta, Data: p.credentials(credential.Authority, credential.Subject, stored)}
		})
	}
	for _, w := range set.Workloads {
		p.run(part, w)
	}
}

// put emits an object that is ready as soon as it exists.
func (p *planner) put(part *part, object workload.Object) {
	ref := refOf(object)
	stored, ours := p.own(part, ref)
	switch {
	case !ours:
	case p.lacksRole(object):
		p.keep(ref, stored)
	default:
		p.desire(object, true)
	}
}

// own returns the object that has one of our names, if any, and whether the name
// is ours to use.
func (p *planner) own(part *part, ref observed.Ref) (wire.Doc, bool) {
	doc, owner := p.w.Own(ref)
	if owner == observed.Leaving || owner == observed.Stranger {
		part.await(p.obstruct(ref, owner))
		return wire.Doc{}, false
	}
	if !p.w.Composed(ref).Exists() && part.pending == "" {
		part.pending = ref.Kind + " " + ref.Name
	}
	return doc, true
}

// obstruct reports an object that is in the way of ours.
func (p *planner) obstruct(ref observed.Ref, owner observed.Owner) wait {
	obstacle := wait{reasonLeftovers, fmt.Sprintf("%s %s, of an earlier cluster with this name, is still being deleted", ref.Kind, ref.Name)}
	if owner == observed.Stranger {
		obstacle = wait{reasonTaken, fmt.Sprintf("%s %s exists and is not this cluster's; delete it, or give the ManagedCluster another name", ref.Kind, ref.Name)}
	}
	if p.report.obstacle.message == "" {
		p.report.obstacle = obstacle
	}
	return obstacle
}

func (p *planner) desire(object workload.Object, ready bool) {
	p.resources[refOf(object).Key()] = wire.Resource{Ready: ready, Object: wire.Encode(object)}
}

// keep leaves an object as it is, or absent.
func (p *planner) keep(ref observed.Ref, stored wire.Doc) {
	if stored.Exists() {
		p.resources[ref.Key()] = wire.Resource{Object: wire.Reemit(stored), Ready: true}
	}
}

func (p *planner) ref(apiVersion, kind, role string) observed.Ref {
	return observed.Ref{APIVersion: apiVersion, Kind: kind, Name: p.c.ObjectName(role), Role: role}
}

// refOf also fills in the object's kind.
func refOf(object workload.Object) observed.Ref {
	typed := workload.Typed(object)
	return observed.Ref{APIVersion: typed.APIVersion, Kind: typed.Kind, Name: object.GetName(), Role: workload.Role(object)}
}
