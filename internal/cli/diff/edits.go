package diff

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/model"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// maxEdits bounds the work of finding causes, which is one run of the model for each edit.
const maxEdits = 12

// An edit is one setting that differs.
type edit struct {
	name  string
	apply func(*model.Settings)
}

// edits splits the difference between a cluster's Settings and later ones. Where many fields
// differ, it names the fields that hold them.
func edits(before *model.Host, later model.Settings) []edit {
	var all []edit
	for depth := 6; depth == 6 || (len(all) > maxEdits && depth > 0); depth-- {
		all = slices.Concat(
			editsOf("spec", func(s *model.Settings) *tree.Map { return &s.Spec }, before.Settings.Spec, later.Spec, depth),
			editsOf("input", func(s *model.Settings) *tree.Map { return &s.Input }, before.Settings.Input, later.Input, depth))
	}
	// A file lacks the annotations that other programs have put on the live object.
	if !maps.Equal(ours(before.Settings.Annotations), ours(later.Annotations)) {
		all = append(all, edit{"metadata.annotations", func(s *model.Settings) { s.Annotations = later.Annotations }})
	}
	for _, o := range later.Objects {
		if old := before.Other(o); old != nil && o.GetKind() == "Secret" && !tree.Equal(old.Object["data"], o.Object["data"]) {
			all = append(all, edit{"Secret " + o.GetName(), func(s *model.Settings) { s.Objects = append(s.Objects, o) }})
		}
	}
	return all
}

func ours(annotations map[string]string) map[string]string {
	annotations = maps.Clone(annotations)
	maps.DeleteFunc(annotations, func(key, _ string) bool { return !strings.HasPrefix(key, cluster.Prefix) })
	return annotations
}

func editsOf(root string, field func(*model.Settings) *tree.Map, was, is tree.Map, depth int) []edit {
	var all []edit
	var walk func(name string, path []any, was, is any)
	walk = func(name string, path []any, was, is any) {
		wasMap, wasIsMap := was.(tree.Map)
		isMap, isIsMap := is.(tree.Map)
		wasList, isList := namedItems(was), namedItems(is)
		switch {
		case tree.Equal(was, is):
		// A map that comes or goes is opened too, unless it is empty, as one that only turns a feature on is.
		case len(path) < depth && (wasIsMap && isIsMap || was == nil && len(isMap) > 0 || is == nil && len(wasMap) > 0 && len(path) == 0):
			for _, key := range keysOf(wasMap, isMap) {
				walk(name+"."+key, append(slices.Clip(path), key), wasMap[key], isMap[key])
			}
		case len(path) < depth && wasList != nil && slices.Equal(wasList, isList):
			for i := range wasList {
				walk(fmt.Sprintf("%s[%d]", name, i), append(slices.Clip(path), i), was.([]any)[i], is.([]any)[i])
			}
		default:
			all = append(all, edit{name, func(s *model.Settings) { *field(s), _ = with(*field(s), path, is).(tree.Map) }})
		}
	}
	// The Input's own type is no setting.
	without := func(m tree.Map) tree.Map {
		m = tree.Merge(nil, m)
		if root == "input" {
			tree.Delete(m, "apiVersion", "kind", "metadata")
		}
		return m
	}
	walk(root, nil, without(was), without(is))
	return all
}

// namedItems returns the names in a list whose items all have one, such as the agent pools. It returns nil for anything else.
func namedItems(value any) (names []string) {
	items, _ := value.([]any)
	for _, item := range items {
		fields, _ := item.(tree.Map)
		if names = append(names, tree.Text(fields, "name")); fields["name"] == nil {
			return nil
		}
	}
	return names
}

// with returns a copy of parent that has a value at a path of keys and indexes. A nil value removes the key.
func with(parent any, path []any, value any) any {
	if len(path) == 0 {
		return value
	}
	if i, isIndex := path[0].(int); isIndex {
		items := slices.Clone(parent.([]any))
		items[i] = with(items[i], path[1:], value)
		return items
	}
	key, fields := path[0].(string), tree.Map{}
	old, _ := parent.(tree.Map)
	maps.Copy(fields, old)
	if fields[key] = with(fields[key], path[1:], value); fields[key] == nil {
		delete(fields, key)
	}
	return fields
}

// blame finds the causes of each restart, by making each edit alone. If no edit alone causes a
// restart, its causes are the edits that are refused alone, or else all of them.
func blame(ctx context.Context, before *model.Host, all []edit, restarts []Restart) error {
	var names, refusedAlone []string
	for _, e := range all {
		if names = append(names, e.name); len(all) == 1 || len(restarts) == 0 {
			continue
		}
		settings := before.Settings
		settings.Objects = nil
		e.apply(&settings)
		after, err := before.After(ctx, settings)
		if _, refused := errors.AsType[*model.RefusedError](err); refused {
			refusedAlone = append(refusedAlone, e.name)
			continue
		} else if err != nil {
			return err
		}
		alone, err := compare(before, after)
		if err != nil {
			return err
		}
		for i, restart := range restarts {
			if slices.ContainsFunc(alone.Restarts, func(r Restart) bool { return r.Workload == restart.Workload }) {
				restarts[i].Causes = append(restarts[i].Causes, e.name)
			}
		}
	}
	for i := range restarts {
		for _, fallback := range [][]string{refusedAlone, names} {
			if len(restarts[i].Causes) == 0 {
				restarts[i].Causes = fallback
			}
		}
	}
	return nil
}
