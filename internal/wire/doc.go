// Package wire owns the function protocol: it reads a RunFunctionRequest, turns
// typed objects into protobuf Structs, and writes the response with
// function-sdk-go. The planner and the builders see no protobuf.
//
// Of this module it may import only jsonfield.
package wire

import (
	"encoding/json"
	"iter"
	"maps"
	"math"

	"google.golang.org/protobuf/types/known/structpb"
)

// A Doc is a read-only view of a JSON value. Reading what is not there gives a
// zero value.
type Doc struct {
	// At most one is set.
	object object
	other  *structpb.Value
}

// An object is a JSON object: a decodedObject, or a lazyObject.
type object interface {
	// field returns the value of one key.
	field(key string) Doc

	// decode returns the whole object, which the caller must not change.
	decode() *structpb.Struct
}

type decodedObject struct{ s *structpb.Struct }

func (o decodedObject) field(key string) Doc     { return docOf(o.s.GetFields()[key]) }
func (o decodedObject) decode() *structpb.Struct { return o.s }

func docOf(value *structpb.Value) Doc {
	if s := value.GetStructValue(); s != nil {
		return Doc{object: decodedObject{s}}
	}
	return Doc{other: value}
}

// Exists reports whether there is a value.
func (d Doc) Exists() bool { return d.object != nil || d.other != nil }

// Get returns the value under a path of keys.
func (d Doc) Get(path ...string) Doc {
	for _, key := range path {
		if d.object == nil {
			return Doc{}
		}
		d = d.object.field(key)
	}
	return d
}

// Text returns the string under a path of keys.
func (d Doc) Text(path ...string) string { return d.Get(path...).other.GetStringValue() }

// Int returns the number under a path of keys.
func (d Doc) Int(path ...string) int32 { return int32(d.Get(path...).other.GetNumberValue()) }

// Bool returns the boolean under a path of keys.
func (d Doc) Bool(path ...string) bool { return d.Get(path...).other.GetBoolValue() }

// Items yields the elements of the list under a path of keys.
func (d Doc) Items(path ...string) iter.Seq[Doc] {
	return func(yield func(Doc) bool) {
		for _, item := range d.Get(path...).other.GetListValue().GetValues() {
			if !yield(docOf(item)) {
				return
			}
		}
	}
}

// Texts returns the map of strings under a path of keys.
func (d Doc) Texts(path ...string) map[string]string {
	fields := d.Get(path...).asStruct().GetFields()
	out := make(map[string]string, len(fields))
	for key, value := range fields {
		out[key] = value.GetStringValue()
	}
	return out
}

// Map copies the object under a path of keys into Go values, or returns nil.
func (d Doc) Map(path ...string) map[string]any {
	m, _ := d.Get(path...).Value().(map[string]any)
	return m
}

// Value copies the document into Go values. Unlike with structpb's AsInterface,
// whole numbers become int64, so that no config file gets 1e+06 for 1000000.
func (d Doc) Value() any {
	if d.object != nil {
		fields := d.object.decode().GetFields()
		out := make(map[string]any, len(fields))
		for key, value := range fields {
			out[key] = docOf(value).Value()
		}
		return out
	}
	switch kind := d.other.GetKind().(type) {
	case *structpb.Value_ListValue:
		out := make([]any, len(kind.ListValue.GetValues()))
		for i, item := range kind.ListValue.GetValues() {
			out[i] = docOf(item).Value()
		}
		return out
	case *structpb.Value_NumberValue:
		if n := kind.NumberValue; n == math.Trunc(n) && math.Abs(n) < 1<<63 {
			return int64(n)
		}
	}
	return d.other.AsInterface()
}

// MarshalJSON lets a Doc be part of a value that is given to Encode.
func (d Doc) MarshalJSON() ([]byte, error) { return json.Marshal(d.Value()) }

// asStruct returns nil for a value that is no object.
func (d Doc) asStruct() *structpb.Struct {
	if d.object == nil {
		return nil
	}
	return d.object.decode()
}

// Reemit returns an observed object as it must be desired for it to stay as it
// is: without its status and the metadata that the API server maintains.
func Reemit(observed Doc) Doc {
	whole := observed.asStruct()
	metadata := withFields(nil, whole.GetFields()["metadata"].GetStructValue().GetFields())
	maps.DeleteFunc(metadata.Fields, func(key string, _ *structpb.Value) bool {
		return key != "name" && key != "namespace" && key != "labels" && key != "annotations"
	})
	desired := withFields(whole, map[string]*structpb.Value{"metadata": structpb.NewStructValue(metadata)})
	delete(desired.Fields, "status")
	return Doc{object: decodedObject{desired}}
}

// withFields returns a shallow copy of base with more fields.
func withFields(base *structpb.Struct, more map[string]*structpb.Value) *structpb.Struct {
	fields := make(map[string]*structpb.Value, len(base.GetFields())+len(more))
	maps.Copy(fields, base.GetFields())
	maps.Copy(fields, more)
	return &structpb.Struct{Fields: fields}
}
