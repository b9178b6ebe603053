package wire

import (
	"errors"
	"slices"
	"unicode/utf8"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"
)

var errMalformed = errors.New("the request is not valid protobuf")

// Unmarshal decodes a request but leaves its Structs packed, so it is fit only
// for Read, and the response only for the wire. It keeps data.
func Unmarshal(data []byte) (*fnv1.RunFunctionRequest, error) {
	req := &fnv1.RunFunctionRequest{}
	return req, unmarshal(data, req.ProtoReflect())
}

func unmarshal(data []byte, m protoreflect.Message) error {
	if _, isStruct := m.Interface().(*structpb.Struct); isStruct {
		// Checked now, since a field that could not be read later would seem absent.
		if !valid(data, shapeStruct, protowire.DefaultRecursionLimit) {
			return errMalformed
		}
		if earlier := m.GetUnknown(); len(earlier) > 0 {
			data = slices.Concat(earlier, data)
		}
		m.SetUnknown(data)
		return nil
	}

	r := reader{rest: data}
	for from := r.rest; r.next(); from = r.rest {
		var err error
		switch field := m.Descriptor().Fields().ByNumber(r.number); {
		case r.kind != protowire.BytesType || !holdsMessages(field):
			err = proto.UnmarshalOptions{Merge: true}.Unmarshal(from[:len(from)-len(r.rest)], m.Interface())
		case field.IsMap():
			err = unmarshalEntry(r.bytes, m.Mutable(field).Map())
		case field.IsList():
			err = unmarshal(r.bytes, m.Mutable(field).List().AppendMutable().Message())
		default:
			err = unmarshal(r.bytes, m.Mutable(field).Message())
		}
		if err != nil {
			return err
		}
	}
	return r.err
}

func holdsMessages(field protoreflect.FieldDescriptor) bool {
	if field != nil && field.IsMap() {
		return field.MapKey().Kind() == protoreflect.StringKind && field.MapValue().Message() != nil
	}
	return field != nil && field.Message() != nil
}

func unmarshalEntry(data []byte, into protoreflect.Map) error {
	key, value := "", into.NewValue()
	r := reader{rest: data}
	for r.next() {
		switch {
		case r.is(entryKey, protowire.BytesType):
			if key = string(r.bytes); !utf8.ValidString(key) {
				return errMalformed
			}
		case r.is(entryValue, protowire.BytesType):
			if err := unmarshal(r.bytes, value.Message()); err != nil {
				return err
			}
		}
	}
	into.Set(protoreflect.ValueOfString(key).MapKey(), value)
	return r.err
}

// A shape is what the bytes of a field hold.
type shape uint8

const (
	shapeOpaque shape = iota
	shapeText
	shapeStruct
	shapeEntry
	shapeValue
	shapeList
)

// shapes gives the shape of each field of a message, by its number.
var shapes = [...][valueList + 1]shape{
	shapeStruct: {structFields: shapeEntry},
	shapeEntry:  {entryKey: shapeText, entryValue: shapeValue},
	shapeValue:  {valueString: shapeText, valueStruct: shapeStruct, valueList: shapeList},
	shapeList:   {listValues: shapeValue},
}

func valid(data []byte, s shape, depth int) bool {
	switch {
	case s == shapeOpaque:
		return true
	case s == shapeText:
		return utf8.Valid(data)
	case depth == 0:
		return false
	}
	r := reader{rest: data}
	for r.next() {
		if r.kind == protowire.BytesType && r.number <= valueList && !valid(r.bytes, shapes[s][r.number], depth-1) {
			return false
		}
	}
	return r.err == nil
}
