package spec

import (
	"maps"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// withExtraArgsAsMaps returns a spec in whose config each extraArgs that is a list has become a map. It
// comes before the merge, so that such flags merge with the platform's and cannot get around enforced
// ones. A list that it cannot read stays, for the distribution to refuse.
func withExtraArgsAsMaps(spec tree.Map) tree.Map {
	var converted tree.Map
	visitExtraArgsLists(spec, func(tree.Map, []any) {
		if converted == nil {
			converted = maps.Clone(spec)
			converted["controlPlane"] = tree.Copy(spec["controlPlane"])
		}
	})
	if converted == nil {
		return spec
	}
	visitExtraArgsLists(converted, func(fields tree.Map, list []any) {
		if flags, ok := flagsAsMap(list); ok {
			fields["extraArgs"] = flags
		}
	})
	return converted
}

// visitExtraArgsLists leaves out k0s's storage, most of which the function replaces. A running cluster may
// have a list there, and a change to it would count as an edit.
func visitExtraArgsLists(spec tree.Map, visit func(fields tree.Map, list []any)) {
	walkConfig(configPath, tree.Get(spec, configPath), func(path string, fields tree.Map) {
		if list, isList := fields["extraArgs"].([]any); isList && !strings.HasPrefix(path, configPath+".spec.storage.") {
			visit(fields, list)
		}
	})
}

// flagsAsMap reads kubeadm's list of names and values, or a command line. A repeated flag gets a list of
// values.
func flagsAsMap(list []any) (flags tree.Map, ok bool) {
	flags = tree.Map{}
	for len(list) > 0 {
		name, value, count := nextFlag(list)
		if count == 0 {
			return nil, false
		}
		if list = list[count:]; flags[name] == nil {
			flags[name] = value
		} else {
			flags[name] = append(tree.AsList(flags[name]), value)
		}
	}
	return flags, true
}

// nextFlag reads the first flag of a list, which takes up count entries. count is 0 if there is no flag.
func nextFlag(list []any) (name, value string, count int) {
	switch first := list[0].(type) {
	case tree.Map:
		name, isText := first["name"].(string)
		value, isValue := scalarText(first["value"])
		if isText && isValue && slices.Equal(slices.Sorted(maps.Keys(first)), []string{"name", "value"}) {
			return name, value, 1
		}
	case string:
		var following []string
		if len(list) > 1 {
			if text, isValue := scalarText(list[1]); isValue {
				following = []string{text}
			}
		}
		flag, count := cmdline.NextFlag(append([]string{first}, following...))
		return flag.Name, flag.Value, count
	}
	return "", "", 0
}

// scalarText accepts numbers and booleans, since YAML turns unquoted values into those.
func scalarText(value any) (text string, ok bool) {
	switch v := value.(type) {
	case string:
		return v, true
	case bool, int64, float64:
		return tree.JSON(v), true
	}
	return "", false
}
