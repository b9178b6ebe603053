// Package tree works on open-ended JSON values: other programs' config, partial
// specs and manifests. Only Set, Delete, WithIntegers and the replace function of VisitImages
// change their argument. A Config changes its own copy.
package tree

import (
	"math"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Map is a JSON object.
type Map = map[string]any

// Merge lays over on top of under and returns a deep copy. Maps merge, anything
// else replaces, and a null counts as not set.
func Merge(under, over Map) Map {
	out := make(Map, len(under)+len(over))
	for key, value := range under {
		if value != nil && over[key] == nil {
			out[key] = Copy(value)
		}
	}
	for key, value := range over {
		overMap, overIsMap := value.(Map)
		underMap, underIsMap := under[key].(Map)
		switch {
		case overIsMap && underIsMap:
			out[key] = Merge(underMap, overMap)
		case value != nil:
			out[key] = Copy(value)
		}
	}
	return out
}

// Copy returns a deep copy of a JSON value.
func Copy(value any) any {
	switch v := value.(type) {
	case Map:
		out := make(Map, len(v))
		for key, item := range v {
			out[key] = Copy(item)
		}
		return out
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = Copy(item)
		}
		return out
	}
	return value
}

// Get returns the value at a dotted path, or nil.
func Get(m Map, path string) any {
	var value any = m
	for key := range strings.SplitSeq(path, ".") {
		parent, _ := value.(Map)
		value = parent[key]
	}
	return value
}

// Text returns the string at a dotted path, or "".
func Text(m Map, path string) string {
	s, _ := Get(m, path).(string)
	return s
}

// Set puts a value at a dotted path, replacing whatever is in the way. A nil
// value removes the key.
func Set(m Map, path string, value any) {
	key, rest, nested := strings.Cut(path, ".")
	switch {
	case nested:
		child, ok := m[key].(Map)
		if !ok && value == nil {
			return
		}
		if !ok {
			child = Map{}
			m[key] = child
		}
		Set(child, rest, value)
	case value == nil:
		delete(m, key)
	default:
		m[key] = value
	}
}

// Strings reads a value that is a string or a list of strings.
func Strings(value any) []string {
	switch v := value.(type) {
	case string:
		return []string{v}
	case []string:
		return v
	case []any:
		out := make([]string, 0, len(v))
		for _, item := range v {
			if s, ok := item.(string); ok {
				out = append(out, s)
			}
		}
		return out
	}
	return nil
}

// Walk calls visit for every map within a value, parents first.
func Walk(value any, visit func(Map)) {
	switch v := value.(type) {
	case Map:
		visit(v)
		for _, item := range v {
			Walk(item, visit)
		}
	case []any:
		for _, item := range v {
			Walk(item, visit)
		}
	}
}

// Measure returns roughly how many bytes a value takes as JSON, and how deeply
// it nests.
func Measure(value any) (size, depth int) {
	add := func(overhead int, item any) {
		s, d := Measure(item)
		size, depth = size+overhead+s, max(depth, d)
	}
	switch v := value.(type) {
	case Map:
		for key, item := range v {
			add(len(key)+4, item)
		}
		return size + 2, depth + 1
	case []any:
		for _, item := range v {
			add(1, item)
		}
		return size + 2, depth + 1
	case string:
		return len(v) + 2, 0
	}
	return 5, 0
}

// At returns the value under a path of keys, which may hold dots, or nil.
func At(m Map, keys ...string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(m, keys...)
	return value
}

// Delete removes the values at some dotted paths.
func Delete(m Map, paths ...string) {
	for _, path := range paths {
		Set(m, path, nil)
	}
}

// WithIntegers turns the whole numbers within a value into int64, in place. Protobuf has only
// float64, with which a config file would get 1e+06 for 1000000.
func WithIntegers(value any) any {
	switch v := value.(type) {
	case Map:
		for key, item := range v {
			v[key] = WithIntegers(item)
		}
	case []any:
		for i, item := range v {
			v[i] = WithIntegers(item)
		}
	case float64:
		if v == math.Trunc(v) && math.Abs(v) < 1<<63 {
			return int64(v)
		}
	}
	return value
}

// AsList returns a list as it is, and any other value as a list of one.
func AsList(value any) []any {
	if list, isList := value.([]any); isList {
		return list
	}
	return []any{value}
}
