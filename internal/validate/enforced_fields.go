package validate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// An overruling takes out of a spec all that contradicts what the platform enforces,
// or would undo it. Paths are dotted, and start below spec.
type overruling struct {
	// spec is a copy, which the methods change.
	enforced, spec tree.Map

	// platform is what is enforced, over the platform's defaults.
	platform tree.Map

	overridden, sealed []string
}

// maxNamed keeps a warning short. Values are never named: they may be secret.
const maxNamed = 20

func (o *overruling) warnings() []string {
	var warnings []string
	for format, paths := range map[string][]string{
		"overridden by what the platform enforces: %s":                o.overridden,
		"left out, as they could undo what the platform enforces: %s": o.sealed,
	} {
		if len(paths) > 0 {
			warnings = append(warnings, fmt.Sprintf(format, Some(slices.Compact(slices.Sorted(slices.Values(paths))))))
		}
	}
	return warnings
}

// Some lists the first few of many names.
func Some(names []string) string {
	if len(names) > maxNamed {
		names = append(names[:maxNamed:maxNamed], fmt.Sprintf("and %d more", len(names)-maxNamed))
	}
	for i, name := range names {
		names[i] = fmt.Sprintf("%.200s", name)
	}
	return strings.Join(names, ", ")
}

func (o *overruling) overrule(d cluster.Distribution) {
	o.rivals(d)
	o.flags()
	o.fields("", o.enforced, o.spec, false)
}

func (o *overruling) enforces(path string) bool { return tree.Get(o.enforced, path) != nil }

// drop removes a field, and names it unless it says what is enforced.
func (o *overruling) drop(path string) {
	if value := tree.Get(o.spec, path); value != nil && !tree.Equal(value, tree.Get(o.enforced, path)) {
		o.overridden = append(o.overridden, "spec."+path)
	}
	tree.Set(o.spec, path, nil)
}

// openEnded are the fields that hold another program's settings.
var openEnded = []string{"config", "runtimeConfig", "podTemplate"}

// fields removes what enforced has too, and any `enabled: false` that would turn it off.
func (o *overruling) fields(prefix string, enforced, spec tree.Map, open bool) {
	for key, value := range spec {
		wanted := enforced[key]
		wantedMap, wantsMap := wanted.(tree.Map)
		givenMap, isMap := value.(tree.Map)
		switch {
		case wanted == nil && !open && key == "enabled" && value == false:
		case wanted == nil && open && hasInAnyCase(enforced, key):
		case wanted == nil, isFlagList(prefix + key):
			continue
		case wantsMap && isMap:
			if o.fields(prefix+key+".", wantedMap, givenMap, open || slices.Contains(openEnded, key)); len(givenMap) == 0 {
				delete(spec, key)
			}
			continue
		}
		if delete(spec, key); value != nil && !tree.Equal(value, wanted) {
			o.overridden = append(o.overridden, "spec."+prefix+key)
		}
	}
}

// hasInAnyCase is for programs that read their config with encoding/json, as k0s does.
func hasInAnyCase(fields tree.Map, key string) bool {
	for other, value := range fields {
		if value != nil && strings.EqualFold(other, key) {
			return true
		}
	}
	return false
}

// alternatives are the fields of which a spec can have only one.
var alternatives = [][]string{
	{"datastore.etcd", "datastore.kine"},
	{"datastore.backup.claimName", "datastore.backup.bucket"},
	{"addons.cortex.storage.s3", "addons.cortex.storage.gcs", "addons.cortex.storage.azure"},
	{"addons.cortex.serviceAccount.name", "addons.cortex.serviceAccount.annotations"},
}

// rivals removes the fields that say, under another name, what an enforced one does.
func (o *overruling) rivals(d cluster.Distribution) {
	for _, set := range alternatives {
		if slices.ContainsFunc(set, o.enforces) {
			o.dropOthers(set...)
		}
	}
	if o.enforces("datastore.etcd") || o.enforces("datastore.kine") {
		o.dropOthers(outsideDatastore...)
	}
	if slices.ContainsFunc(outsideDatastore, o.enforces) {
		o.dropOthers("datastore.etcd.members", "datastore.etcd.storage", "datastore.kine.storage")
	}
	for name, key := range networkKeys(d) {
		if same := []string{"network." + name, "controlPlane.config." + key}; slices.ContainsFunc(same, o.enforces) {
			o.dropOthers(same...)
		}
	}
	for _, owner := range append(cortexComponents(o.enforced), "datastore.etcd", "datastore.kine") {
		switch storage := owner + ".storage"; {
		case tree.Get(o.enforced, storage+".ephemeral") == true:
			o.drop(storage + ".className")
		case o.enforces(storage) && tree.Get(o.spec, storage+".ephemeral") == true:
			o.drop(storage + ".ephemeral")
		}
	}
	if o.enforces("datastore.backup.encryptTo") {
		o.dropOthers("datastore.backup.unencrypted")
	} else if tree.Get(o.enforced, "datastore.backup.unencrypted") == true {
		o.drop("datastore.backup.encryptTo")
	}
	// Any field of a Policy can silence its rules, so two are never merged.
	if o.enforces("audit.policy") {
		o.drop("audit.policy")
	}
}

func (o *overruling) dropOthers(paths ...string) {
	for _, path := range paths {
		if !o.enforces(path) {
			o.drop(path)
		}
	}
}

// cortexComponents lists the paths of those that a spec names.
func cortexComponents(spec tree.Map) []string {
	const path = "addons.cortex.components"
	components, _ := tree.Get(spec, path).(tree.Map)
	paths := slices.Sorted(maps.Keys(components))
	for i, name := range paths {
		paths[i] = path + "." + name
	}
	return paths
}
