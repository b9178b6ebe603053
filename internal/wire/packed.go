package wire

import (
	"math"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/structpb"
)

// Decoding and encoding Structs would be most of the cost of a call, and the
// function reads few of their fields. So a Struct may be packed: it holds its
// encoded fields as protobuf's unknown bytes, which marshal as they are, and is
// decoded one level at a time when it is read.

// The field numbers of google/protobuf/struct.proto.
const (
	structFields = 1
	listValues   = 1

	entryKey   = 1
	entryValue = 2

	valueNull   = 1
	valueNumber = 2
	valueString = 3
	valueBool   = 4
	valueStruct = 5
	valueList   = 6
)

// packedBytes returns nothing for a Struct that is not packed.
func packedBytes(s *structpb.Struct) []byte {
	if s == nil || s.Fields != nil {
		return nil
	}
	return s.ProtoReflect().GetUnknown()
}

// fieldsOf stands in for GetFields, which finds nothing in a packed Struct.
func fieldsOf(s *structpb.Struct) map[string]*structpb.Value {
	if data := packedBytes(s); len(data) > 0 {
		s.ProtoReflect().SetUnknown(nil)
		s.Fields = map[string]*structpb.Value{}
		for r := (reader{rest: data}); r.next(); {
			if r.is(structFields, protowire.BytesType) {
				key, value := splitEntry(r.bytes)
				s.Fields[key] = decodeValue(value)
			}
		}
	}
	return s.GetFields()
}

// unpack decodes every level of a Struct, for a reader outside this package.
func unpack(s *structpb.Struct) {
	for _, value := range fieldsOf(s) {
		unpackValue(value)
	}
}

func unpackValue(value *structpb.Value) {
	unpack(value.GetStructValue())
	for _, item := range value.GetListValue().GetValues() {
		unpackValue(item)
	}
}

func splitEntry(data []byte) (key string, value []byte) {
	for r := (reader{rest: data}); r.next(); {
		switch {
		case r.is(entryKey, protowire.BytesType):
			key = string(r.bytes)
		case r.is(entryValue, protowire.BytesType):
			value = r.bytes
		}
	}
	return key, value
}

// decodeValue leaves the Structs within a Value packed.
func decodeValue(data []byte) *structpb.Value {
	value := &structpb.Value{}
	for r := (reader{rest: data}); r.next(); {
		switch {
		case r.is(valueString, protowire.BytesType):
			value.Kind = &structpb.Value_StringValue{StringValue: string(r.bytes)}
		case r.is(valueStruct, protowire.BytesType):
			object := &structpb.Struct{}
			object.ProtoReflect().SetUnknown(r.bytes)
			value.Kind = &structpb.Value_StructValue{StructValue: object}
		case r.is(valueList, protowire.BytesType):
			value.Kind = &structpb.Value_ListValue{ListValue: decodeList(r.bytes)}
		case r.is(valueNumber, protowire.Fixed64Type):
			value.Kind = &structpb.Value_NumberValue{NumberValue: math.Float64frombits(r.scalar)}
		case r.is(valueBool, protowire.VarintType):
			value.Kind = &structpb.Value_BoolValue{BoolValue: r.scalar != 0}
		case r.is(valueNull, protowire.VarintType):
			value.Kind = &structpb.Value_NullValue{}
		}
	}
	return value
}

func decodeList(data []byte) *structpb.ListValue {
	list := &structpb.ListValue{}
	for r := (reader{rest: data}); r.next(); {
		if r.is(listValues, protowire.BytesType) {
			list.Values = append(list.Values, decodeValue(r.bytes))
		}
	}
	return list
}

// A reader steps through the fields of an encoded message.
type reader struct {
	rest []byte
	err  error

	number protowire.Number
	kind   protowire.Type
	bytes  []byte
	scalar uint64
}

func (r *reader) next() bool {
	if len(r.rest) == 0 {
		return false
	}
	var tag, size int
	if r.number, r.kind, tag = protowire.ConsumeTag(r.rest); tag < 0 || r.number > protowire.MaxValidNumber {
		r.err = errMalformed
		return false
	}
	switch content := r.rest[tag:]; r.kind {
	case protowire.BytesType:
		r.bytes, size = protowire.ConsumeBytes(content)
	case protowire.VarintType:
		r.scalar, size = protowire.ConsumeVarint(content)
	case protowire.Fixed64Type:
		r.scalar, size = protowire.ConsumeFixed64(content)
	default:
		size = protowire.ConsumeFieldValue(r.number, r.kind, content)
	}
	if size < 0 {
		r.err = errMalformed
		return false
	}
	r.rest = r.rest[tag+size:]
	return true
}

func (r *reader) is(number protowire.Number, kind protowire.Type) bool {
	return r.number == number && r.kind == kind
}
