// Package wire is the one place that knows the function protocol and protobuf.
// It reads requests in place, since converting every observed object would cost
// more than the rest of a call, and writes typed objects straight to protobuf.
package wire

import (
	"iter"
	"math"

	"google.golang.org/protobuf/types/known/structpb"
)

// A Doc is a read-only view of a JSON value in a request. Reading what is not
// there gives a zero value. Reading may decode it, so it belongs to one goroutine.
type Doc struct {
	object *structpb.Struct
	value  *structpb.Value
}

func docOf(value *structpb.Value) Doc { return Doc{object: value.GetStructValue(), value: value} }

// Exists reports whether there is a value.
func (d Doc) Exists() bool { return d.object != nil || d.value != nil }

// Get returns the value under a path of keys.
func (d Doc) Get(path ...string) Doc {
	for _, key := range path {
		d = docOf(fieldsOf(d.object)[key])
	}
	return d
}

// Text returns the string under a path of keys.
func (d Doc) Text(path ...string) string { return d.Get(path...).value.GetStringValue() }

// Int returns the number under a path of keys.
func (d Doc) Int(path ...string) int32 { return int32(d.Get(path...).value.GetNumberValue()) }

// Bool returns the boolean under a path of keys.
func (d Doc) Bool(path ...string) bool { return d.Get(path...).value.GetBoolValue() }

// Items yields the elements of the list under a path of keys.
func (d Doc) Items(path ...string) iter.Seq[Doc] {
	return func(yield func(Doc) bool) {
		for _, item := range d.Get(path...).value.GetListValue().GetValues() {
			if !yield(docOf(item)) {
				return
			}
		}
	}
}

// Texts returns the map of strings under a path of keys.
func (d Doc) Texts(path ...string) map[string]string {
	fields := fieldsOf(d.Get(path...).object)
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

// Value copies the document into Go values. Whole numbers become int64, so that
// 1000000 is not written to a config file as 1e+06.
func (d Doc) Value() any {
	if d.object != nil {
		out := make(map[string]any, len(fieldsOf(d.object)))
		for key, value := range fieldsOf(d.object) {
			out[key] = docOf(value).Value()
		}
		return out
	}
	switch kind := d.value.GetKind().(type) {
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
	return d.value.AsInterface()
}

func object(fields map[string]*structpb.Value) *structpb.Value {
	return structpb.NewStructValue(&structpb.Struct{Fields: fields})
}

func (d Doc) proto() *structpb.Value {
	if d.value == nil && d.object != nil {
		return structpb.NewStructValue(d.object)
	}
	return d.value
}

// Reemit returns an observed object as it must be desired for it to stay as it
// is: without its status and the metadata that the API server maintains.
func Reemit(observed Doc) Doc {
	fields := make(map[string]*structpb.Value, len(fieldsOf(observed.object)))
	for key, value := range fieldsOf(observed.object) {
		if key != "status" {
			fields[key] = value
		}
	}
	metadata := map[string]*structpb.Value{}
	for _, key := range []string{"name", "namespace", "labels", "annotations"} {
		if value := observed.Get("metadata", key).value; value != nil {
			metadata[key] = value
		}
	}
	fields["metadata"] = object(metadata)
	return docOf(object(fields))
}
