package manifest

import (
	"encoding/json"
	"reflect"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/function-managed-cluster/function-managed-cluster/internal/jsonfield"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// EncodeObject is Encode for an object. It adds the apiVersion and the kind.
func EncodeObject(object Object) tree.Map {
	fields := Encode(object)
	fields["apiVersion"], fields["kind"] = KindOf(object).ToAPIVersionAndKind()
	return fields
}

// Encode returns the JSON form of what a pointer points to, as apimachinery converts it. It leaves
// out nulls, unset structs and the status, which a function must not set on what it composes.
// Meaningful empty values such as `emptyDir: {}` stay, which the SDK's composed.From would drop.
func Encode(pointer any) tree.Map {
	converted, err := runtime.DefaultUnstructuredConverter.ToUnstructured(pointer)
	utilruntime.Must(err) // A value without a JSON form is a bug, and the failed call changes nothing.
	prune(converted, reflect.ValueOf(pointer))
	return converted
}

// prune removes, in place, what the function has no opinion on, since
// server-side apply would claim those fields. It needs the source beside its
// converted form, in which an unset `resources: {}` and a deliberate
// `emptyDir: {}` look the same.
func prune(converted any, source reflect.Value) any {
	for source.Kind() == reflect.Pointer || source.Kind() == reflect.Interface {
		source = source.Elem()
	}
	switch v := converted.(type) {
	case nil:
		// A Secret's key with an empty value must stay.
		if source.Kind() == reflect.Slice && source.Type().Elem().Kind() == reflect.Uint8 {
			return ""
		}
	case string:
		if !utf8.ValidString(v) { // Protobuf refuses invalid UTF-8.
			return strings.ToValidUTF8(v, "\uFFFD")
		}
	case []any:
		if !writesOwnJSON(source.Type()) {
			for i := range v {
				v[i] = prune(v[i], source.Index(i))
			}
		}
	case map[string]any:
		if !writesOwnJSON(source.Type()) {
			for key, member := range v {
				if v[key] = pruneMember(member, source, key); v[key] == nil {
					delete(v, key)
				}
			}
		}
	}
	return converted
}

// pruneMember returns nil for a member of a map or a struct that is left out.
func pruneMember(converted any, parent reflect.Value, key string) any {
	if parent.Kind() == reflect.Map {
		if _, isText := converted.(string); isText { // Strings need no source, and labels are many.
			return prune(converted, reflect.Value{})
		}
		return prune(converted, parent.MapIndex(reflect.ValueOf(key).Convert(parent.Type().Key())))
	}
	field, tagged := jsonfield.Of(parent.Type()).ByName[key]
	if !tagged {
		return converted
	}
	source := parent.FieldByIndex(field.Index)
	if source.Kind() == reflect.Struct && (key == "status" || (field.OmitEmpty && source.IsZero())) {
		return nil
	}
	return prune(converted, source)
}

// writesOwnJSON reports whether a type marshals itself, as RawExtension does. Its content is not pruned.
func writesOwnJSON(t reflect.Type) bool {
	_, ok := reflect.Zero(reflect.PointerTo(t)).Interface().(json.Marshaler) // This is quicker than Type.Implements.
	return ok
}
