package spec

import (
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// An Editor removes from a copy of a spec every field that contradicts an enforced setting or could
// undo one. It collects the removed paths for a warning. Paths are written as in Rules.
type Editor struct {
	Spec tree.Map

	// Enforced has the Input's enforced settings. Platform has them merged over the Input's
	// defaults.
	Enforced, Platform tree.Map

	Record       state.Record
	Distribution cluster.Distribution
	Validator    *validate.Validator

	rules              Rules
	hasManifests       bool
	overridden, sealed []string
}

// Enforces reports whether the platform enforces a field, or anything below it.
func (e *Editor) Enforces(path string) bool { return tree.Get(e.Enforced, path) != nil }

// TurnsOn reports whether the platform enforces a feature, and does not set its `enabled` to false.
func (e *Editor) TurnsOn(path string) bool {
	return e.Enforces(path) && tree.Get(e.Enforced, path+".enabled") != false
}

// Exempt frees this cluster from some enforced fields, with a warning that says why.
func (e *Editor) Exempt(warning string, paths ...string) {
	e.Validator.Warnf("%s", warning)
	tree.Delete(e.Enforced, paths...)
}

// Drop removes a field that an enforced setting overrides. The warning names the field unless it had
// the enforced value.
func (e *Editor) Drop(path string) {
	if value := tree.Get(e.Spec, path); value != nil && !tree.Equal(value, tree.Get(e.Enforced, path)) {
		e.overridden = append(e.overridden, "spec."+path)
	}
	tree.Delete(e.Spec, path)
}

// DropUnlessEnforced drops those of the fields that the platform does not enforce.
func (e *Editor) DropUnlessEnforced(paths ...string) {
	for _, path := range paths {
		if !e.Enforces(path) {
			e.Drop(path)
		}
	}
}

// LeaveOut removes a field that could undo an enforced setting. The warning names the field unless
// it had the platform's value.
func (e *Editor) LeaveOut(path string) {
	if fields, isMap := tree.Get(e.Spec, path).(tree.Map); isMap && len(fields) == 0 {
		return // Removing it would change the workload's settings hash, and so restart its pods.
	}
	if value := tree.Get(e.Spec, path); value != nil && !tree.Equal(value, tree.Get(e.Platform, path)) {
		e.sealed = append(e.sealed, "spec."+path)
	}
	tree.Delete(e.Spec, path)
}

// KeepOnly removes the keys that keeps rejects from fields, which is the map at path. The warning
// names them.
func (e *Editor) KeepOnly(path string, fields tree.Map, keeps func(key string) bool) {
	for key := range fields {
		if !keeps(key) {
			e.sealed = append(e.sealed, "spec."+path+"."+key)
			delete(fields, key)
		}
	}
}

// warn names the fields that were taken out, and never their values, which may be secret.
func (e *Editor) warn() {
	if len(e.overridden) > 0 {
		e.Validator.Warnf("overridden by what the platform enforces: %s", validate.JoinNames(e.overridden))
	}
	if len(e.sealed) > 0 {
		e.Validator.Warnf("left out, as they could undo what the platform enforces: %s", validate.JoinNames(e.sealed))
	}
}

// overrule removes every field that contradicts an enforced setting, at the same path or another.
func (e *Editor) overrule() {
	for _, set := range e.rules.Alternatives {
		if slices.ContainsFunc(set, e.Enforces) {
			e.DropUnlessEnforced(set...)
		}
	}
	e.rules.Overrule(e)
	for _, storage := range Expand(e.Enforced, e.rules.Storage...) {
		switch {
		case tree.Get(e.Enforced, storage+".ephemeral") == true:
			e.Drop(storage + ".className")
		case e.Enforces(storage) && tree.Get(e.Spec, storage+".ephemeral") == true:
			e.Drop(storage + ".ephemeral")
		}
	}
	e.overruleFlags()
	e.overruleFields("", e.Enforced, e.Spec, false)
}

// OverruleAt removes from the free-form settings at path the keys that are enforced at enforcedPath.
func (e *Editor) OverruleAt(path, enforcedPath string) {
	enforced, _ := tree.Get(e.Enforced, enforcedPath).(tree.Map)
	given, _ := tree.Get(e.Spec, path).(tree.Map)
	e.overruleFields(path+".", enforced, given, true)
}

// openEnded are the fields that hold another program's settings.
var openEnded = []string{"config", "runtimeConfig", "podTemplate"}

// overruleFields removes from spec the fields that enforced sets too, and any `enabled: false` that
// would turn an enforced feature off. open is true inside another program's settings.
func (e *Editor) overruleFields(prefix string, enforced, spec tree.Map, open bool) {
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
			if e.overruleFields(prefix+key+".", wantedMap, givenMap, open || slices.Contains(openEnded, key)); len(givenMap) == 0 {
				delete(spec, key)
			}
			continue
		}
		if delete(spec, key); value != nil && !tree.Equal(value, wanted) {
			e.overridden = append(e.overridden, "spec."+prefix+key)
		}
	}
}

// hasInAnyCase reports whether fields has a key in any letter case. Programs that read their config
// with encoding/json, as k0s does, ignore the case of keys.
func hasInAnyCase(fields tree.Map, key string) bool {
	for other, value := range fields {
		if value != nil && strings.EqualFold(other, key) {
			return true
		}
	}
	return false
}

// enforcedImmutable lists the enforced fields that a running cluster may be unable to adopt.
func (e *Editor) enforcedImmutable() []string {
	paths := slices.Concat(e.rules.Immutable, Expand(e.Enforced, e.rules.Storage...))
	for _, key := range e.Distribution.NetworkKeys() {
		paths = append(paths, configPath+"."+key)
	}
	for _, setting := range e.Distribution.FixedSettings {
		paths = append(paths, configPath+"."+setting.Key)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !e.Enforces(path) })
}
