// Package jsonfield lists the fields of a struct by their JSON names, for code
// that walks a typed value beside its JSON form.
//
// It imports nothing of this module.
package jsonfield

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A Field is one member of a struct's JSON form.
type Field struct {
	Name      string
	Index     []int
	OmitEmpty bool

	// Example is the field's `example` tag: a value to suggest in messages.
	Example string
}

// Fields are the members of a struct's JSON form, inlined structs included.
type Fields struct {
	List   []Field
	ByName map[string]Field
}

var cache sync.Map // reflect.Type to *Fields

// Of returns the fields of a struct type.
func Of(t reflect.Type) *Fields {
	if fields, ok := cache.Load(t); ok {
		return fields.(*Fields)
	}
	fields := &Fields{List: collect(t, nil), ByName: map[string]Field{}}
	for _, f := range fields.List {
		fields.ByName[f.Name] = f
	}
	cache.Store(t, fields)
	return fields
}

func collect(t reflect.Type, parent []int) []Field {
	var fields []Field
	for f := range t.Fields() {
		tag := strings.Split(f.Tag.Get("json"), ",")
		index := slices.Concat(parent, f.Index)
		switch name := tag[0]; {
		case name == "" && f.Anonymous && f.Type.Kind() == reflect.Struct:
			fields = append(fields, collect(f.Type, index)...)
		case name != "" && name != "-":
			fields = append(fields, Field{
				Name:      name,
				Index:     index,
				OmitEmpty: slices.Contains(tag[1:], "omitempty"),
				Example:   f.Tag.Get("example"),
			})
		}
	}
	return fields
}
