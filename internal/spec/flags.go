package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// One flag can be set in many places of a spec. This file recognizes the places by their shape,
// which the distributions took from kubeadm and k3s:
//
//	args: [--name=value] or [--name, value]    of the distribution's own program
//	config: {name: value}                      the same, for k3s
//	config: {apiServer: {extraArgs: {...}}}    the same, for upstream Kubernetes
//	config: {...: {extraArgs: {name: value}}}  of a component
//	config: {...: {rawArgs: [--name=value]}}   the same
//	config: {component-arg: [name=value]}      the same
//	args: [--component-arg=name=value]         the same

const (
	argsPath   = "controlPlane.args"
	configPath = "controlPlane.config"
)

// A flag identifies a setting of one program, by its normalized name.
type flag struct{ program, name string }

// A flagUse is a place where a flag is set. It takes up count entries of its list, from the index
// first.
type flagUse struct {
	flag
	value        string
	first, count int
}

// A flagList is a list of flags in a spec.
type flagList struct {
	path, program string

	// separateValues is set if a flag's value may be the next entry, as on a command line.
	separateValues bool
}

// foldCase normalizes a key, so that keys which encoding/json treats as the same compare equal.
func foldCase(key string) string { return strings.ToLower(strings.ToUpper(key)) }

// splitFlag reads name=value as flag parsers do. k3s appends with name+=value.
func splitFlag(text string) (name, value string) {
	parsed := cmdline.ParseFlag(text)
	return strings.TrimRight(strings.TrimSpace(parsed.Name), "+-"), parsed.Value
}

// componentOf returns the program to which a flag such as kube-apiserver-arg passes its value.
func componentOf(key string) (program string, passesOn bool) {
	name, _ := splitFlag(key)
	program, passesOn = strings.CutSuffix(name, "-arg")
	return strings.TrimSuffix(program, "-manager"), passesOn
}

// programAt names the program that a part of the config is for.
func programAt(path string) string {
	if program := foldCase(strings.TrimPrefix(path, configPath)); program != ".apiserver" {
		return program
	}
	return ""
}

// walkConfig visits the control plane's config and every map within it.
func walkConfig(path string, value any, visit func(path string, fields tree.Map)) {
	if fields, isMap := value.(tree.Map); isMap {
		visit(path, fields)
		for key, child := range fields {
			walkConfig(path+"."+key, child, visit)
		}
	}
}

func isFlagList(path string) bool {
	key, inConfig := strings.CutPrefix(path, configPath+".")
	_, passesOn := componentOf(key)
	return path == argsPath || (inConfig && (passesOn || strings.HasSuffix(foldCase(key), ".rawargs")))
}

func flagLists(spec tree.Map) []flagList {
	var lists []flagList
	if tree.Get(spec, argsPath) != nil {
		lists = append(lists, flagList{path: argsPath, separateValues: true})
	}
	walkConfig(configPath, tree.Get(spec, configPath), func(path string, fields tree.Map) {
		for key, value := range fields {
			switch program, passesOn := componentOf(key); {
			case value == nil:
			case passesOn && path == configPath:
				lists = append(lists, flagList{path: path + "." + key, program: program})
			case foldCase(key) == "rawargs":
				lists = append(lists, flagList{path: path + "." + key, program: programAt(path), separateValues: true})
			}
		}
	})
	return lists
}

func (l flagList) uses(spec tree.Map) []flagUse {
	var uses []flagUse
	entries := tree.AsList(tree.Get(spec, l.path))
	for i := 0; i < len(entries); i++ {
		use, text := flagUse{flag: flag{program: l.program}, first: i, count: 1}, fmt.Sprint(entries[i])
		use.name, use.value = splitFlag(text)
		program, passesOn := componentOf(use.name)
		if l.separateValues && i+1 < len(entries) && !strings.Contains(cmdline.JoinFlag(text), "=") {
			if next := fmt.Sprint(entries[i+1]); passesOn || !strings.HasPrefix(next, "-") {
				use.value, use.count, i = next, 2, i+1
			}
		}
		if passesOn && l.path == argsPath {
			use.program = program
			use.name, use.value = splitFlag(use.value)
		}
		uses = append(uses, use)
	}
	return uses
}

// visitFlagKeys visits the flags that are keys of a map.
func visitFlagKeys(spec tree.Map, visit func(f flag, path string, fields tree.Map, key string)) {
	walkConfig(configPath, tree.Get(spec, configPath), func(path string, fields tree.Map) {
		at := strings.LastIndex(path, ".")
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			name, _ := splitFlag(key)
			switch _, isMap := fields[key].(tree.Map); {
			case fields[key] == nil:
			case foldCase(key) == "featuregates" && !isMap:
				visit(flag{everyProgram, "feature-gates"}, path, fields, key)
			case foldCase(path[at+1:]) == "extraargs":
				visit(flag{programAt(path[:at]), name}, path, fields, key)
			case path == configPath && !isMap && !isFlagList(path+"."+key):
				visit(flag{name: name}, path, fields, key)
			}
		}
	})
}

// everyProgram matches any program. k0s passes its featureGates to every component.
const everyProgram = "*"

// overruleFlags removes from the spec each flag that is enforced, in whichever form the spec sets
// it.
func (e *Editor) overruleFlags() {
	values := map[flag]string{}
	visitFlagKeys(e.Enforced, func(f flag, _ string, fields tree.Map, key string) { values[f] = fmt.Sprint(fields[key]) })
	for _, list := range flagLists(e.Enforced) {
		for _, use := range list.uses(e.Enforced) {
			values[use.flag] = use.value
		}
	}
	overrules := func(given flag, value, path string) bool {
		for f, wanted := range values {
			short := len(given.name) == 1 && strings.HasPrefix(f.name, given.name) // as -d is --debug
			if (f.name == given.name || short) && (f.program == given.program || f.program == everyProgram || given.program == everyProgram) {
				if f != given || wanted != value {
					e.overridden = append(e.overridden, "spec."+path)
				}
				return true
			}
		}
		return false
	}

	visitFlagKeys(e.Spec, func(f flag, path string, fields tree.Map, key string) {
		if overrules(f, fmt.Sprint(fields[key]), path+"."+key) {
			delete(fields, key)
		}
	})
	for _, list := range flagLists(e.Spec) {
		entries, kept := tree.AsList(tree.Get(e.Spec, list.path)), []any{}
		for _, use := range list.uses(e.Spec) {
			words, at := entries[use.first:use.first+use.count], fmt.Sprintf("%s[%d]", list.path, use.first)
			// The program may read this flag's name as the value of an earlier flag. It would then
			// read this flag's value as a flag, so the value is checked too.
			last := fmt.Sprint(words[len(words)-1])
			name, value := splitFlag(last)
			if !overrules(use.flag, use.value, at) && (!strings.HasPrefix(last, "-") || !overrules(flag{list.program, name}, value, at)) {
				kept = append(kept, words...)
			}
		}
		if len(kept) < len(entries) {
			tree.Set(e.Spec, list.path, kept)
		}
	}
}

// mergeEnforced is tree.Merge, except that it concatenates lists of flags. The enforced flags go
// first, so that a tenant's flag can neither consume one as its value nor end the parsing before
// them.
func mergeEnforced(spec, enforced tree.Map) tree.Map {
	merged := tree.Merge(spec, enforced)
	for _, list := range flagLists(enforced) {
		if own := tree.Get(spec, list.path); own != nil {
			tree.Set(merged, list.path, slices.Concat(tree.AsList(tree.Get(enforced, list.path)), tree.AsList(own)))
		}
	}
	return merged
}
