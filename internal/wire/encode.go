package wire

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/jsonfield"
)

// Encode returns the JSON form of a typed object, without nulls and without a
// status, which a function must not set on what it composes. It keeps meaningful
// empties such as `emptyDir: {}`, which the SDK's converter drops.
func Encode(object any) Doc { return docOf(encode(reflect.ValueOf(object))) }

var (
	docType       = reflect.TypeFor[Doc]()
	quantityType  = reflect.TypeFor[resource.Quantity]()
	intOrStrType  = reflect.TypeFor[intstr.IntOrString]()
	timeType      = reflect.TypeFor[metav1.Time]()
	fieldsV1Type  = reflect.TypeFor[metav1.FieldsV1]()
	stringMapType = reflect.TypeFor[map[string]string]()
)

// encode returns nil for a value that is null.
func encode(v reflect.Value) *structpb.Value {
	switch v.Kind() {
	case reflect.Invalid:
		return nil
	case reflect.Pointer, reflect.Interface:
		return encode(v.Elem())
	case reflect.String:
		return structpb.NewStringValue(strings.ToValidUTF8(v.String(), "\uFFFD"))
	case reflect.Bool:
		return structpb.NewBoolValue(v.Bool())
	case reflect.Int, reflect.Int32, reflect.Int64:
		return structpb.NewNumberValue(float64(v.Int()))
	case reflect.Float64:
		return structpb.NewNumberValue(v.Float())
	case reflect.Slice:
		return encodeList(v)
	case reflect.Map:
		return encodeMap(v)
	case reflect.Struct:
		return encodeStruct(v)
	default:
		panic(fmt.Sprintf("cannot encode a %s", v.Type()))
	}
}

func encodeList(v reflect.Value) *structpb.Value {
	if v.Type().Elem().Kind() == reflect.Uint8 {
		return structpb.NewStringValue(base64.StdEncoding.EncodeToString(v.Bytes()))
	}
	if v.IsNil() {
		return nil
	}
	items := make([]*structpb.Value, v.Len())
	for i := range items {
		if items[i] = encode(v.Index(i)); items[i] == nil {
			items[i] = structpb.NewNullValue()
		}
	}
	return structpb.NewListValue(&structpb.ListValue{Values: items})
}

func encodeMap(v reflect.Value) *structpb.Value {
	if v.IsNil() {
		return nil
	}
	fields := make(map[string]*structpb.Value, v.Len())
	if v.Type() == stringMapType { // labels are the bulk of all maps
		for key, text := range v.Interface().(map[string]string) {
			fields[key] = structpb.NewStringValue(text)
		}
		return object(fields)
	}
	for entries := v.MapRange(); entries.Next(); {
		if value := encode(entries.Value()); value != nil {
			fields[entries.Key().String()] = value
		}
	}
	return object(fields)
}

func encodeStruct(v reflect.Value) *structpb.Value {
	switch v.Type() {
	case docType:
		return v.Interface().(Doc).proto()
	case quantityType:
		q := v.Interface().(resource.Quantity)
		return structpb.NewStringValue(q.String())
	case intOrStrType, timeType, fieldsV1Type:
		return encodeMarshaler(v.Interface().(json.Marshaler))
	}
	fields := map[string]*structpb.Value{}
	for _, f := range jsonfield.Of(v.Type()).List {
		member := v.FieldByIndex(f.Index)
		if omitted(f, member) {
			continue
		}
		if value := encode(member); value != nil {
			fields[f.Name] = value
		}
	}
	return object(fields)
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

func encodeMarshaler(m json.Marshaler) *structpb.Value {
	var decoded any
	raw, err := m.MarshalJSON()
	if err == nil {
		err = json.Unmarshal(raw, &decoded)
	}
	if err != nil {
		panic(err) // these types marshal whatever they hold
	}
	return encode(reflect.ValueOf(decoded))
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
	fields := make(map[string]*structpb.Value, len(observed.object.GetFields()))
	for key, value := range observed.object.GetFields() {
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
