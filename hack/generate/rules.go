package main

import (
	"fmt"
	"slices"
	"strings"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// The rules in this file refuse at once an edit that the function would refuse on a running cluster.
//
// Each compares the new spec with status.fixed, and not with the old spec, which may never have
// taken effect. Each also passes unless its own field has changed. An object that is already invalid
// can therefore be edited and deleted, and Crossplane can always update it.

const (
	spec    = "self.spec."
	oldSpec = "oldSelf.spec."
	fixed   = "oldSelf.status.fixed."

	startAnew = "; create a new ManagedCluster and move the workloads"
)

// A refusal is one rule.
type refusal struct {
	// field is the path below spec that the error names.
	field string

	// when is true for an edit that is refused.
	when string

	// message has a %s or a %d for value, which is the expression for the bound.
	message, value string
}

// editRules returns the rules for the top of the schema, which is the only place that sees both spec and status.
func editRules() extv1.ValidationRules {
	var rules extv1.ValidationRules
	for _, r := range slices.Concat(versionRefusals(), datastoreRefusals(), networkRefusals(), keyRefusals(), volumeRefusals()) {
		rule := extv1.ValidationRule{FieldPath: ".spec." + r.field, Rule: not(r.when), Message: r.message}
		if r.value != "" {
			rule.Message = strings.NewReplacer("%s", "…", "%d", "…").Replace(r.message)
			rule.MessageExpression = fmt.Sprintf("%q.format([%s])", r.message, r.value)
		}
		rules = append(rules, rule)
	}
	return rules
}

// bounded refuses a new value of a field that breaks a bound in status.fixed. In breaks, $new stands
// for the value and $bound for the bound.
func bounded(field, bound, breaks, message string) refusal {
	breaks = strings.NewReplacer("$new", spec+field, "$bound", fixed+bound).Replace(breaks)
	return refusal{field: field, when: and(has(fixed+bound), changed(spec+field, oldSpec+field), breaks), message: message, value: fixed + bound}
}

// only narrows a refusal to the edits for which some more terms are true.
func (r refusal) only(terms ...string) refusal {
	r.when = and(append(terms, r.when)...)
	return r
}

const differs = "$new != '' && $new != $bound"

func versionRefusals() []refusal {
	const minor = "int($new.split('.')[1])"
	return []refusal{
		bounded("distribution", "distribution", "$new != $bound", "distribution cannot change from %s"+startAnew),
		bounded("version", "oldestMinor", minor+" < $bound", "the cluster cannot go back to a minor version before 1.%d; restore an older snapshot into a new ManagedCluster"),
		bounded("version", "newestMinor", minor+" > $bound", "the cluster cannot skip a minor version, so the highest is 1.%d; upgrade to that, and wait for status.version to show it"),
		bounded("version", "distribution", "['k0s', 'k3s'].exists(name, $bound != name && $new.contains(name))", "version is a release of another distribution than %s"),
		{
			// An object has no status when it is created. Later the version may be that of a running cluster.
			field:   "version",
			when:    and("!has(self.status)", has(spec+"version"), fmt.Sprintf("int(self.spec.version.split('.')[1]) < %d", cluster.OldestMinor)),
			message: fmt.Sprintf("version must be 1.%d or later", cluster.OldestMinor),
		},
	}
}

// namedDatastore is the kind of datastore that a spec names, or empty text.
func namedDatastore(spec string) string {
	etcd, kine := spec+"datastore.etcd", spec+"datastore.kine"
	return fmt.Sprintf("(%s ? 'SQL' : %s ? 'SQLite' : %s ? 'ExternalEtcd' : %s ? 'Etcd' : '')",
		or(written(kine+".dataSource"), has(kine+".dataSourceSecretRef")), has(kine), has(etcd+".external"), has(etcd))
}

func datastoreRefusals() []refusal {
	// Without the external part, `etcd` and `kine` may get that part from the Input's defaults.
	named, kind := namedDatastore(spec), fixed+"datastore"
	leftToDefaults := and(not(has(fixed+"datastoreRequired")), fmt.Sprintf("%s in ['', {'ExternalEtcd': 'Etcd', 'SQL': 'SQLite'}[?%s].orValue('')]", named, kind))
	const parts = ".split('/').filter(part, part != '' && part != '.')"
	return []refusal{
		{
			field:   "datastore",
			when:    and(has(kind), named+" != "+namedDatastore(oldSpec), named+" != "+kind, not(leftToDefaults)),
			message: "the kind of datastore cannot change from %s" + startAnew + ", or restore a snapshot of SQLite into one on etcd", value: kind,
		},
		bounded("datastore.etcd.members", "etcdMembers", "$new < $bound", "etcd cannot shrink from %d; restore a snapshot into a new ManagedCluster"),
		bounded("datastore.etcd.members", "etcdMembers", "$new > $bound", "members on ephemeral volumes can split into two clusters, so etcd cannot grow from %d").
			only(volumeAt("'datastore.etcd.storage'").isEphemeral("true")),
		bounded("datastore.etcd.external.prefix", "etcdPrefix", "$new != '' && !$new.contains('..') && $new"+parts+" != $bound"+parts,
			"prefix cannot change from %s, under which the cluster's objects are stored"),
		bounded("controlPlane.replicas", "controlPlaneReplicas", "$new > $bound", "SQLite serves one control-plane replica, so replicas cannot exceed %d"),
	}
}

func networkRefusals() []refusal {
	// These take the first and the last range with find, and compare with `in`, since the API server
	// assumes too high a cost for split and for ==. Another rule refuses text that is not a range.
	var otherRange []string
	for _, end := range []string{".find('^[^, ]+')", ".find('[^, ]+$')"} {
		otherRange = append(otherRange, fmt.Sprintf("isCIDR($new%s) && isCIDR($bound%[1]s) && !(cidr($new%[1]s) in [cidr($bound%[1]s)])", end))
	}
	const kind = "endpoint.type"
	return []refusal{
		bounded("network.podCIDR", "podCIDR", or(otherRange...), "podCIDR cannot change from %s"+startAnew),
		bounded("network.serviceCIDR", "serviceCIDR", or(otherRange...), "serviceCIDR cannot change from %s"+startAnew),
		bounded("network.clusterDomain", "clusterDomain", differs, "clusterDomain cannot change from %s"+startAnew),
		bounded("network.plugin", "plugin", differs, "plugin cannot change from %s"+startAnew),
		bounded("endpoint.loadBalancerClass", "loadBalancerClass", differs,
			"the class of a load balancer cannot change from '%s'; switch to type ClusterIP first, then back with the new class").
			only(or(is(spec+kind, "'LoadBalancer'"), and(not(has(spec+kind)), not(has(oldSpec+kind))))),
	}
}

func keyRefusals() []refusal {
	const given, was = spec + "encryption", fixed + "encryption"
	off := is(given+".enabled", "false")
	return []refusal{
		bounded("pki.generation", "pkiGeneration", "$new > $bound",
			"keys of your own, and those of a cluster on an ephemeral volume, are never replaced, so the generation cannot rise above %d").
			only(same(spec+"pki.secretName", oldSpec+"pki.secretName")),
		{
			field: "encryption",
			when: and(has(was), changed(given, oldSpec+"encryption"),
				or(off+" == "+was+".enabled", and(not(off), has(given+".generation"), given+".generation > "+was+".generation"))),
			message: "encryption cannot change, as that would restart the pod that has the only copy of the data; create a new ManagedCluster",
		},
	}
}

// A volume is an entry of status.fixed.volumes, which may be absent.
type volume struct{ key string }

func volumeAt(key string) volume { return volume{key} }

func (v volume) has(name string) string {
	return fmt.Sprintf("oldSelf.?status.?fixed.?volumes[?%s].?%s.hasValue()", v.key, name)
}

func (v volume) get(name string) string { return fmt.Sprintf("%svolumes[%s].%s", fixed, v.key, name) }

func (v volume) isEphemeral(literal string) string {
	return and(v.has("ephemeral"), v.get("ephemeral")+" == "+literal)
}

// breaks is true if the setting name of a storage is set, and is not what the volume allows.
func (v volume) breaks(storage, name string) string {
	given, bound := storage+"."+name, v.get(name)
	switch name {
	case "size":
		return and(v.has(name), has(given), fmt.Sprintf("isQuantity(%s) && quantity(%[1]s).isLessThan(quantity(%s))", given, bound))
	case "className":
		return and(v.has(name), written(given), given+" != "+bound)
	}
	return and(v.has(name), has(given), given+" != "+bound)
}

func volumeRefusals() []refusal {
	const instead = "; use a new pool, or restore a snapshot into a new ManagedCluster"
	var all []refusal
	for _, setting := range []struct{ name, message, ofPool string }{
		{"size", "a volume cannot shrink from %s", "a pool's volumes cannot shrink; see status.fixed.volumes"},
		{"className", "the class of a bound volume cannot change from %s" + instead, "the class of a pool's bound volumes cannot change; add a new pool"},
		{"ephemeral", "a volume cannot change between ephemeral and a claim" + instead, "a pool's volumes cannot change between ephemeral and a claim; add a new pool"},
	} {
		at := func(storage string) refusal {
			v, field := volumeAt("'"+storage+"'"), storage+"."+setting.name
			r := refusal{field: field, when: and(v.breaks(spec+storage, setting.name), not(same(spec+field, oldSpec+field))), message: setting.message}
			if strings.Contains(r.message, "%s") {
				r.value = v.get(setting.name)
			}
			return r
		}
		all = append(all, at("datastore.etcd.storage"), at("datastore.kine.storage"))

		// Turning Cortex off, or changing its mode, drops its volumes.
		const cortex = "addons.cortex."
		for _, part := range []string{"all", "ingester", "storeGateway", "compactor"} {
			all = append(all, at(cortex+"components."+part+".storage").only(not(is(spec+cortex+"enabled", "false")), same(spec+cortex+"mode", oldSpec+cortex+"mode")))
		}
		all = append(all, refusal{field: "agents", when: anyPoolBreaks(setting.name), message: setting.ofPool})
	}
	return all
}

// anyPoolBreaks is true if an edit gives one of the pools a setting that its volume does not allow.
func anyPoolBreaks(name string) string {
	v := volumeAt("'agents[' + pool.name + '].storage'")
	breaks, unchanged := v.breaks("pool.storage", name), same("pool.storage."+name, "old.storage."+name)
	if name == "ephemeral" {
		// No default reaches into a list, so a pool's storage asks for claims unless it says otherwise.
		breaks = or(breaks, and(v.isEphemeral("true"), has("pool.storage"), not(has("pool.storage.ephemeral"))))
		unchanged = and(unchanged, has("old.storage"))
	}
	existed := and(has(oldSpec+"agents"), fmt.Sprintf("%sagents.exists(old, old.name == pool.name && %s)", oldSpec, unchanged))
	return and(has(spec+"agents"), fmt.Sprintf("%sagents.exists(pool, %s && !%s)", spec, breaks, existed))
}
