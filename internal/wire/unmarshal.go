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
	if depth == 0 {
		return false
	}
	for len(data) > 0 {
		var inner shape
		var content []byte
		// Most fields have a tag and a length of one byte each. This runs for every
		// field of a request, so those are read without a reader.
		if number := data[0] >> 3; data[0]&7 == byte(protowire.BytesType) && number >= 1 && number <= valueList &&
			len(data) > 1 && data[1] < 0x80 && 2+int(data[1]) <= len(data) {
			inner, content, data = shapes[s][number], data[2:2+data[1]], data[2+data[1]:]
		} else {
			r := reader{rest: data}
			if !r.next() {
				return false
			}
			if data = r.rest; r.kind == protowire.BytesType && r.number <= valueList {
				inner, content = shapes[s][r.number], r.bytes
			}
		}
		if (inner == shapeText && !utf8.Valid(content)) || (inner > shapeText && !valid(content, inner, depth-1)) {
			return false
		}
	}
	return true
}
