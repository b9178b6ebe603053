package validate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// unenforceable are the fields that only a cluster's owner can answer for.
var unenforceable = map[string]string{
	"version":               "use policy.versions, as an upgrade goes one minor version at a time",
	"restartedAt":           "use rollout, which spreads the restarts",
	"manifestsFrom":         "its Secrets are in the tenant's namespace, so use manifests",
	"datastore.confirmMove": "each tenant confirms for its own cluster",
	"datastore.takeOver":    "each tenant confirms for its own cluster",
	"datastore.restore":     "each tenant names its own snapshot",
	"pki.secretName":        "a running cluster would lose its keys; use defaults in a new Composition",
	"pki.generation":        "each tenant rotates its own keys",
	"kubeconfig.generation": "each tenant revokes its own kubeconfigs",
	"encryption.generation": "each tenant rotates its own key",
}

// enforceable checks the Input's enforced, and drops it if it is wrong, so that the
// tenant is not blamed too.
func (k *Check) enforceable(c *cluster.Cluster, path *field.Path) {
	enforced, before := tree.Map(c.Platform.Enforced), len(k.problems)
	if len(enforced) == 0 {
		return
	}
	var spec v1alpha1.Spec
	k.Add(decode.Strict(path, enforced, &spec)...)
	for name, instead := range unenforceable {
		if tree.Get(enforced, name) != nil {
			k.Forbid(path.Child(name), "cannot be enforced; %s", instead)
		}
	}
	if enforced["deletionProtection"] == false {
		k.Forbid(path.Child("deletionProtection"), "can only be enforced as true, since the admission policies read a tenant's own true; remove it")
	}
	if spec.Distribution != "" {
		names := make([]v1alpha1.Distribution, len(k.distributions))
		for i, d := range k.distributions {
			names[i] = d.Name
		}
		OneOf(k, path.Child("distribution"), spec.Distribution, names...)
	}
	c.EnforcedManifests = k.manifestList(path.Child("manifests"), spec.Manifests)
	if len(k.problems) > before {
		c.Platform.Enforced = nil
	}
}

// merge returns the tenant's spec over the platform's defaults and under what it enforces.
// An enforced value counts as written, so that a spec which would leave it without effect
// is refused. Unless strict, one that a running cluster may be unable to take does not.
func (k *Check) merge(c *cluster.Cluster, spec tree.Map, strict bool) tree.Map {
	if len(c.Platform.Enforced) == 0 {
		return withDefaults(c.Platform.Defaults, spec, k.Recorded)
	}
	// Merging copies a spec several times, and the tenant's manifests come through unchanged.
	if manifests := spec["manifests"]; manifests != nil {
		settings := maps.Clone(spec)
		delete(settings, "manifests")
		merged := k.merge(c, settings, strict)
		merged["manifests"], k.written["manifests"] = manifests, manifests
		return merged
	}
	name := cmp.Or(k.Recorded.Distribution, tree.Text(spec, "distribution"))
	enforced, traits := k.applicable(c, name, spec), k.traitsOf(name)

	defaults, tenant := overruling{enforced: enforced, spec: tree.Merge(nil, c.Platform.Defaults)}, overruling{enforced: enforced, spec: tree.Merge(nil, spec)}
	tenant.platform = tree.Merge(c.Platform.Defaults, enforced)
	tenant.seal(len(c.EnforcedManifests) > 0)
	c.EnforcedWorkloads = tenant.protectWork(len(c.EnforcedManifests) > 0)
	tenant.overrule(traits)
	defaults.overrule(traits)
	c.Warnings = append(c.Warnings, tenant.warnings()...)

	k.enforced, k.written = enforced, layOver(tenant.spec, enforced)
	// As with a default, a cluster keeps its outside datastore when the Input names another.
	for _, path := range outsideDatastore {
		if tree.Get(enforced, path) != nil {
			tree.Set(k.written, path, nil)
		}
	}
	if !strict {
		for _, path := range fixedFields(enforced, traits) {
			tree.Set(k.written, path, nil)
		}
		for _, kind := range []string{"datastore.etcd", "datastore.kine"} {
			if tree.Get(tenant.spec, kind) == nil {
				tree.Set(k.written, kind, nil)
			}
		}
	}
	return layOver(withDefaults(defaults.spec, tenant.spec, k.Recorded), enforced)
}

var outsideDatastore = []string{"datastore.etcd.external", "datastore.kine.dataSource", "datastore.kine.dataSourceSecretRef"}

// applicable returns what is enforced, less what would take a running cluster from its data.
func (k *Check) applicable(c *cluster.Cluster, distribution string, spec tree.Map) tree.Map {
	enforced, isNew := tree.Merge(nil, c.Platform.Enforced), k.Recorded.Distribution == ""
	delete(enforced, "manifests") // see delivery.ReadManifests
	delete(enforced, "distribution")
	without := func(warning string, paths ...string) {
		c.Warnings = append(c.Warnings, warning)
		for _, path := range paths {
			tree.Set(enforced, path, nil)
		}
	}

	// A distribution or a range is refused and not overridden, as the XRD would keep the tenant from
	// ever making the spec agree with the cluster.
	if meant := tree.Text(c.Platform.Enforced, "distribution"); meant != "" && meant != distribution {
		if isNew {
			k.Invalid(cluster.Spec.Child("distribution"), distribution, "the platform enforces %s; create the ManagedCluster with that", meant)
		}
		without(fmt.Sprintf("spec.distribution cannot change to %s, which the platform enforces, so its controlPlane.config, args and image do not apply", meant),
			"controlPlane.config", "controlPlane.args", "controlPlane.image")
	}
	for name, key := range networkKeys(k.traitsOf(distribution)) {
		meant := cmp.Or(tree.Text(enforced, "network."+name), strings.Join(tree.Strings(tree.Get(enforced, "controlPlane.config."+key)), ","))
		if given := tree.Text(spec, "network."+name); isNew && meant != "" && given != "" && cluster.CanonicalCIDR(given) != cluster.CanonicalCIDR(meant) {
			k.Invalid(cluster.Spec.Child("network", name), given, "the platform enforces %s; remove this", meant)
		}
	}

	var store v1alpha1.Datastore
	fields, _ := enforced["datastore"].(tree.Map)
	decode.Strict(cluster.Spec, fields, &store) // enforceable has checked it
	kind, recorded := kindOf(store), cluster.DatastoreKind(k.Recorded.Datastore)
	if recorded != "" && (store.Etcd != nil || store.Kine != nil) && (kind != recorded || (!kind.Ours() && k.Recorded.DatastoreFrom == "spec")) {
		without(fmt.Sprintf("spec.datastore stays where the cluster's data is, though the platform enforces its own %s for new clusters", kind), "datastore.etcd", "datastore.kine")
	}
	return enforced
}

func (k *Check) traitsOf(distribution string) cluster.Distribution {
	for _, d := range k.distributions {
		if string(d.Name) == distribution {
			return d
		}
	}
	return cluster.Distribution{}
}

// networkKeys has, by field of spec.network, the key of the config that says the same.
func networkKeys(d cluster.Distribution) map[string]string {
	return map[string]string{"podCIDR": d.PodCIDRKey, "serviceCIDR": d.ServiceCIDRKey, "clusterDomain": d.ClusterDomainKey}
}

// fixedFields lists the enforced fields that may be at odds with what a cluster cannot change.
func fixedFields(enforced tree.Map, d cluster.Distribution) []string {
	paths := []string{
		"agents", "controlPlane.replicas", "encryption", "endpoint.loadBalancerClass", "network.plugin",
		"datastore.backup", "datastore.etcd.members", "datastore.etcd.storage", "datastore.kine.storage",
	}
	for name, key := range networkKeys(d) {
		paths = append(paths, "network."+name, "controlPlane.config."+key)
	}
	for _, setting := range d.FixedSettings {
		paths = append(paths, "controlPlane.config."+setting.Key)
	}
	for _, component := range cortexComponents(enforced) {
		paths = append(paths, component+".storage")
	}
	return slices.DeleteFunc(paths, func(path string) bool { return tree.Get(enforced, path) == nil })
}

// layOver is tree.Merge, except that lists of flags add. The enforced ones go first,
// where no flag of the tenant's can take them for its value, or end the parsing.
func layOver(spec, enforced tree.Map) tree.Map {
	merged := tree.Merge(spec, enforced)
	for _, list := range flagLists(enforced) {
		if own := tree.Get(spec, list.path); own != nil {
			tree.Set(merged, list.path, slices.Concat(asList(tree.Get(enforced, list.path)), asList(own)))
		}
	}
	return merged
}
