package wire

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/jsonfield"
)

// Encode returns the JSON form of a typed object, without nulls and without a
// status, which a function must not set on what it composes. It keeps meaningful
// empties such as `emptyDir: {}`, which the SDK's converter drops.
func Encode(object any) Doc {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.out = e.out[:0]
	if !e.value(reflect.ValueOf(object)) {
		return Doc{}
	}
	return docOf(decodeValue(slices.Clone(e.out)))
}

var encoders = sync.Pool{New: func() any { return &encoder{} }}

var (
	docType       = reflect.TypeFor[Doc]()
	quantityType  = reflect.TypeFor[resource.Quantity]()
	intOrStrType  = reflect.TypeFor[intstr.IntOrString]()
	timeType      = reflect.TypeFor[metav1.Time]()
	fieldsV1Type  = reflect.TypeFor[metav1.FieldsV1]()
	stringMapType = reflect.TypeFor[map[string]string]()
)

// An encoder writes Go values as the bytes of a protobuf Value.
type encoder struct{ out []byte }

// value writes nothing, and returns false, for a value that is null.
func (e *encoder) value(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Invalid:
		return false
	case reflect.Pointer, reflect.Interface:
		return e.value(v.Elem())
	case reflect.String:
		e.text(valueString, v.String())
	case reflect.Bool:
		e.varint(valueBool, protowire.EncodeBool(v.Bool()))
	case reflect.Int, reflect.Int32, reflect.Int64:
		e.number(float64(v.Int()))
	case reflect.Float64:
		e.number(v.Float())
	case reflect.Slice:
		return e.list(v)
	case reflect.Map:
		return e.mapping(v)
	case reflect.Struct:
		return e.structure(v)
	default:
		panic(fmt.Sprintf("cannot encode a %s", v.Type()))
	}
	return true
}

func (e *encoder) list(v reflect.Value) bool {
	if v.Type().Elem().Kind() == reflect.Uint8 {
		text := e.open(valueString)
		e.out = base64.StdEncoding.AppendEncode(e.out, v.Bytes())
		e.close(text)
		return true
	}
	if v.IsNil() {
		return false
	}
	list := e.open(valueList)
	for i := range v.Len() {
		item := e.open(listValues)
		if !e.value(v.Index(i)) {
			e.varint(valueNull, 0)
		}
		e.close(item)
	}
	e.close(list)
	return true
}

func (e *encoder) mapping(v reflect.Value) bool {
	if v.IsNil() {
		return false
	}
	object := e.open(valueStruct)
	if v.Type() == stringMapType { // labels are the bulk of all maps
		var text string
		holder := reflect.ValueOf(&text)
		for key, value := range v.Interface().(map[string]string) {
			text = value
			e.entry(key, holder)
		}
	} else {
		for entries := v.MapRange(); entries.Next(); {
			e.entry(entries.Key().String(), entries.Value())
		}
	}
	e.close(object)
	return true
}

func (e *encoder) structure(v reflect.Value) bool {
	switch v.Type() {
	case docType:
		value := v.Interface().(Doc).proto()
		out, err := proto.MarshalOptions{}.MarshalAppend(e.out, value)
		must(err)
		e.out = out
		return value != nil
	case quantityType:
		q := v.Interface().(resource.Quantity)
		e.text(valueString, q.String())
		return true
	case intOrStrType, timeType, fieldsV1Type:
		raw, err := v.Interface().(json.Marshaler).MarshalJSON()
		must(err)
		var decoded any
		must(json.Unmarshal(raw, &decoded))
		return e.value(reflect.ValueOf(decoded))
	}
	object := e.open(valueStruct)
	for _, f := range jsonfield.Of(v.Type()).List {
		if member := v.FieldByIndex(f.Index); !omitted(f, member) {
			e.entry(f.Name, member)
		}
	}
	e.close(object)
	return true
}

func omitted(f jsonfield.Field, v reflect.Value) bool {
	switch {
	case f.Name == "status" && v.Kind() == reflect.Struct:
		return true
	case !f.OmitEmpty && !f.OmitZero:
		return false
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Map:
		return v.Len() == 0
	}
	return v.IsZero()
}

// entry writes a field of a Struct, unless it is null.
func (e *encoder) entry(key string, v reflect.Value) {
	start := len(e.out)
	entry := e.open(structFields)
	e.text(entryKey, key)
	value := e.open(entryValue)
	if !e.value(v) {
		e.out = e.out[:start]
		return
	}
	e.close(value)
	e.close(entry)
}

func (e *encoder) text(number protowire.Number, s string) {
	if !utf8.ValidString(s) {
		s = strings.ToValidUTF8(s, "\uFFFD")
	}
	e.out = protowire.AppendString(protowire.AppendTag(e.out, number, protowire.BytesType), s)
}

func (e *encoder) varint(number protowire.Number, n uint64) {
	e.out = protowire.AppendVarint(protowire.AppendTag(e.out, number, protowire.VarintType), n)
}

func (e *encoder) number(n float64) {
	e.out = protowire.AppendFixed64(protowire.AppendTag(e.out, valueNumber, protowire.Fixed64Type), math.Float64bits(n))
}

// open starts a field whose length is not yet known, and returns where its
// content starts. It leaves one byte for the length, which is nearly always enough.
func (e *encoder) open(number protowire.Number) int {
	e.out = append(protowire.AppendTag(e.out, number, protowire.BytesType), 0)
	return len(e.out)
}

func (e *encoder) close(content int) {
	length := uint64(len(e.out) - content)
	if extra := protowire.SizeVarint(length) - 1; extra > 0 {
		e.out = append(e.out, make([]byte, extra)...)
		copy(e.out[content+extra:], e.out[content:])
	}
	binary.PutUvarint(e.out[content-1:], length)
}

// must is for values that marshal whatever they hold.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
