package simhost

import (
	"encoding/base64"
	"maps"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
)

// An Object is a Kubernetes object as JSON, with float64 for every number.
type Object map[string]any

// Get follows a dotted path, and then keys that may hold dots. In a list, a step
// is an index or the name of an entry. Get returns nil for a missing field.
func (o Object) Get(path string, keys ...string) any {
	var value any = map[string]any(o)
	for step := range strings.SplitSeq(path, ".") {
		value = child(value, step)
	}
	for _, key := range keys {
		value = child(value, key)
	}
	return value
}

func child(parent any, step string) any {
	list, isList := parent.([]any)
	if !isList {
		fields, _ := parent.(map[string]any)
		return fields[step]
	}
	for i, item := range list {
		if strconv.Itoa(i) == step || child(item, "name") == step {
			return item
		}
	}
	return nil
}

// Text is Get for a string.
func (o Object) Text(path string, keys ...string) string {
	text, _ := o.Get(path, keys...).(string)
	return text
}

// Int is Get for a number.
func (o Object) Int(path string, keys ...string) int {
	number, _ := o.Get(path, keys...).(float64)
	return int(number)
}

// Map is Get for an object.
func (o Object) Map(path string, keys ...string) Object {
	fields, _ := o.Get(path, keys...).(map[string]any)
	return fields
}

// List is Get for a list of objects.
func (o Object) List(path string, keys ...string) []Object {
	items, _ := o.Get(path, keys...).([]any)
	list := make([]Object, len(items))
	for i, item := range items {
		list[i], _ = item.(map[string]any)
	}
	return list
}

// Kind returns the object's kind.
func (o Object) Kind() string { return o.Text("kind") }

// Name returns the object's name.
func (o Object) Name() string { return o.Text("metadata.name") }

// Data decodes a Secret's data.
func (o Object) Data() map[string]string {
	data := map[string]string{}
	for key := range o.Map("data") {
		value, _ := base64.StdEncoding.DecodeString(o.Text("data", key)) // A bad value fails the test that reads it.
		data[key] = string(value)
	}
	return data
}

// With returns a copy that has a value at a dotted path. A nil value removes the field.
func (o Object) With(path string, value any) Object {
	out := make(Object, len(o)+1)
	maps.Copy(out, o)
	key, rest, nested := strings.Cut(path, ".")
	if nested {
		value = o.Map(key).With(rest, value)
	}
	switch v := value.(type) {
	case nil:
		delete(out, key)
	case Object:
		out[key] = map[string]any(v)
	case int:
		out[key] = float64(v)
	default:
		out[key] = v
	}
	return out
}

// Patched returns a copy with a JSON merge patch applied.
func (o Object) Patched(patch Object) Object {
	out := make(Object, len(o)+len(patch))
	maps.Copy(out, o)
	for key, value := range patch {
		switch v := value.(type) {
		case nil:
			delete(out, key)
		case map[string]any:
			under, _ := o[key].(map[string]any)
			out[key] = map[string]any(Object(under).Patched(v))
		default:
			out[key] = v
		}
	}
	return out
}

// Secret returns a Secret with the given data.
func Secret(name string, data map[string]string) Object {
	encoded := map[string]any{}
	for key, value := range data {
		encoded[key] = base64.StdEncoding.EncodeToString([]byte(value))
	}
	return Object{"apiVersion": "v1", "kind": "Secret", "type": "Opaque", "metadata": map[string]any{"name": name}, "data": encoded}
}

// Node returns a node. addresses are pairs of a type and an address.
func Node(name string, ready bool, addresses ...string) Object {
	var list []any
	for i := 0; i < len(addresses); i += 2 {
		list = append(list, map[string]any{"type": addresses[i], "address": addresses[i+1]})
	}
	return Object{
		"apiVersion": "v1", "kind": "Node", "metadata": map[string]any{"name": name},
		"status": map[string]any{"addresses": list, "conditions": []any{condition("Ready", ready)}},
	}
}

func condition(conditionType string, holds bool) map[string]any {
	if holds {
		return map[string]any{"type": conditionType, "status": "True"}
	}
	return map[string]any{"type": conditionType, "status": "False"}
}

// controller returns the UID of the controlling owner, if there is one.
func (o Object) controller() string {
	for _, owner := range o.List("metadata.ownerReferences") {
		if owner["controller"] == true {
			return owner.Text("uid")
		}
	}
	return ""
}

// withoutController returns a copy that keeps only its other owners.
func (o Object) withoutController() Object {
	var others []any
	for _, owner := range o.List("metadata.ownerReferences") {
		if owner["controller"] != true {
			others = append(others, map[string]any(owner))
		}
	}
	if others == nil {
		return o.With("metadata.ownerReferences", nil)
	}
	return o.With("metadata.ownerReferences", others)
}

func (o Object) encode() *structpb.Struct {
	encoded, err := structpb.NewStruct(o)
	if err != nil {
		panic(err) // A test has stored a value that is not JSON.
	}
	return encoded
}

// sameStruct is proto.Equal without the reflection, which would take most of a
// long test's time.
func sameStruct(a, b *structpb.Struct) bool {
	return maps.EqualFunc(a.GetFields(), b.GetFields(), sameValue)
}

func sameValue(a, b *structpb.Value) bool {
	switch kind := a.GetKind().(type) {
	case *structpb.Value_StructValue:
		return b.GetStructValue() != nil && sameStruct(kind.StructValue, b.GetStructValue())
	case *structpb.Value_ListValue:
		x, y := kind.ListValue.GetValues(), b.GetListValue().GetValues()
		same := b.GetListValue() != nil && len(x) == len(y)
		for i := 0; same && i < len(x); i++ {
			same = sameValue(x[i], y[i])
		}
		return same
	case *structpb.Value_StringValue:
		other, ok := b.GetKind().(*structpb.Value_StringValue)
		return ok && other.StringValue == kind.StringValue
	}
	return a.AsInterface() == b.AsInterface()
}
