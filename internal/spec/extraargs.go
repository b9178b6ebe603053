package spec

import (
	"maps"
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// withExtraArgsAsMaps returns a spec in whose config each extraArgs that is a list has become a map. It
// comes before the merge, so that such flags merge with the platform's and cannot get around enforced
// ones. A list that it cannot read stays, for the distribution to refuse.
func withExtraArgsAsMaps(spec tree.Map) tree.Map {
	var converted tree.Map
	walkConfig(configPath, tree.Get(spec, configPath), func(_ string, fields tree.Map) {
		if _, isList := fields["extraArgs"].([]any); isList && converted == nil {
			converted = maps.Clone(spec)
			converted["controlPlane"] = tree.Copy(spec["controlPlane"])
		}
	})
	if converted == nil {
		return spec
	}
	walkConfig(configPath, tree.Get(converted, configPath), func(_ string, fields tree.Map) {
		if list, isList := fields["extraArgs"].([]any); isList {
			if flags, ok := flagsAsMap(list); ok {
				fields["extraArgs"] = flags
			}
		}
	})
	return converted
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
