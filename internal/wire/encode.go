package wire

import (
	"encoding/json"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/crossplane/function-sdk-go/errors"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/function-managed-cluster/function-managed-cluster/internal/jsonfield"
)

// Encode returns the JSON form of a value, as apimachinery converts it, without
// nulls, unset structs and the status, which a function must not set on what it
// composes. Meaningful empties such as `emptyDir: {}` stay, which the SDK's
// composed.From would drop. A value that has no JSON form is a bug, and panics.
func Encode(value any) Doc {
	// The converter takes only a pointer to a struct.
	holder := struct {
		Value any `json:"value"`
	}{value}
	converted, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&holder)
	must(errors.Wrapf(err, "cannot convert %T", value))

	pruned := prune(converted["value"], reflect.ValueOf(value))
	if pruned == nil {
		return Doc{}
	}
	encoded, err := structpb.NewValue(pruned)
	must(errors.Wrapf(err, "cannot encode %T", value))
	return docOf(encoded)
}

var marshalerType = reflect.TypeFor[json.Marshaler]()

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
		// A Secret's key with no bytes is still a key.
		if source.Kind() == reflect.Slice && source.Type().Elem().Kind() == reflect.Uint8 {
			return ""
		}
	case string:
		if !utf8.ValidString(v) { // protobuf would refuse it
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
		if _, isText := converted.(string); isText { // labels: spare them the look-up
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

// writesOwnJSON is true of a Doc or a RawExtension, whose content stays as it is.
func writesOwnJSON(t reflect.Type) bool { return reflect.PointerTo(t).Implements(marshalerType) }

// must fails the call, after which Crossplane changes nothing.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
