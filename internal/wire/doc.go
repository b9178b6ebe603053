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
// there gives a zero value.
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
		d = docOf(d.object.GetFields()[key])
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
	fields := d.Get(path...).object.GetFields()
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
		out := make(map[string]any, len(d.object.GetFields()))
		for key, value := range d.object.GetFields() {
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
