package spec

import (
	"maps"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Rules are what a component declares about its own fields, so that a tenant cannot undo what
// the platform enforces. Paths are dotted and start below spec. In Workloads and Storage,
// a * stands for every key of a map.
type Rules struct {
	Features []Feature

	// Workloads are the fields that have an image, resources and a podTemplate. A workload is
	// sealed, which limits the tenant's overrides, when the platform enforces any of its fields.
	Workloads []string

	// Unenforceable and NoDefault map the fields that the Input may not enforce, or may not
	// have a default for, to what the platform team should do instead.
	Unenforceable, NoDefault map[string]string

	// Immutable lists the fields in which a running cluster may be unable to adopt an enforced
	// value. Storage lists the fields of the type Storage, which are immutable too.
	Immutable, Storage []string

	// Kinds are the fields whose presence chooses a kind that cannot change, such as etcd or kine.
	// Places are the fields that say where data is stored. A running cluster keeps its place when
	// the Input names another.
	Kinds, Places []string

	// Alternatives are sets of fields of which a spec can have only one.
	Alternatives [][]string

	// Replaces maps a field to the Input's defaults that are ignored when the tenant sets that
	// field.
	Replaces map[string][]string

	// Exempt runs first, and may remove from Enforced what does not apply to this cluster. Seal
	// removes from the tenant's spec what could undo an enforced setting. Overrule removes from the
	// tenant's spec, and from the defaults, what contradicts an enforced setting at another path.
	Exempt, Seal, Overrule func(*Editor)
}

// A Feature is a part of the spec that the platform can enforce as a whole, such as an add-on.
type Feature struct {
	Path string

	// Workloads serve only this Feature. When the Feature is enforced, the tenant can neither change
	// what they run nor keep them from running.
	Workloads []string

	// ByControlPlane is set if the control plane's pods implement the Feature, and ByHelper if the
	// helper in those pods takes part. Enforcing the Feature then seals those pods.
	ByControlPlane, ByHelper bool

	// InGuest is set for an add-on that has a delivery and a nodeSelector. The control plane's
	// helper applies and prunes it.
	InGuest bool
}

// combine merges the Rules of all components into one.
func combine(all []Rules) Rules {
	sum := Rules{
		Unenforceable: map[string]string{"restartedAt": useRollout}, NoDefault: map[string]string{"restartedAt": useRollout},
		Replaces: map[string][]string{},
	}
	for _, r := range all {
		sum.Features, sum.Workloads, sum.Alternatives = append(sum.Features, r.Features...), append(sum.Workloads, r.Workloads...), append(sum.Alternatives, r.Alternatives...)
		sum.Immutable, sum.Storage = append(sum.Immutable, r.Immutable...), append(sum.Storage, r.Storage...)
		sum.Kinds, sum.Places = append(sum.Kinds, r.Kinds...), append(sum.Places, r.Places...)
		maps.Copy(sum.Unenforceable, r.Unenforceable)
		maps.Copy(sum.NoDefault, r.NoDefault)
		maps.Copy(sum.Replaces, r.Replaces)
	}
	each := func(step func(Rules) func(*Editor)) func(*Editor) {
		return func(e *Editor) {
			for _, r := range all {
				if edit := step(r); edit != nil {
					edit(e)
				}
			}
		}
	}
	sum.Exempt = each(func(r Rules) func(*Editor) { return r.Exempt })
	sum.Seal = each(func(r Rules) func(*Editor) { return r.Seal })
	sum.Overrule = each(func(r Rules) func(*Editor) { return r.Overrule })
	return sum
}

const useRollout = "use rollout, which spreads the restarts"

// Expand replaces each path that has a * by one path for each key that the spec has at the *.
func Expand(spec tree.Map, paths ...string) []string {
	var expanded []string
	for _, path := range paths {
		parent, rest, hasWildcard := strings.Cut(path, ".*")
		if !hasWildcard {
			expanded = append(expanded, path)
			continue
		}
		entries, _ := tree.Get(spec, parent).(tree.Map)
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			expanded = append(expanded, parent+"."+key+rest)
		}
	}
	return expanded
}
