package wire

import (
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"
)

// This file is the package's one fast path. Observed and required resources are
// most of a request, and the function reads few of their fields, so they stay
// encoded until one is read. The code here only finds where a value starts and
// ends; protobuf decodes it. docs/reference/performance.md says what that gains.

// Field numbers of a map's entry, and of google/protobuf/struct.proto.
const (
	entryKey     = 1
	entryValue   = 2
	structFields = 1
	valueStruct  = 5
)

// Unmarshal is proto.Unmarshal, except that each observed or required resource
// keeps its content as unknown fields, where only Read finds it. It keeps data.
func Unmarshal(data []byte, req *fnv1.RunFunctionRequest) error {
	m := req.ProtoReflect()
	return eachField(data, func(f encodedField) error {
		if d := m.Descriptor().Fields().ByNumber(f.number); d != nil && (d.Name() == "observed" || d.Name() == "required_resources") {
			return mergeLazily(f, m)
		}
		return merge(f, m)
	})
}

func merge(f encodedField, into protoreflect.Message) error {
	return proto.UnmarshalOptions{Merge: true}.Unmarshal(f.whole, into.Interface())
}

// mergeLazily is merge, but leaves every Struct within the field encoded.
func mergeLazily(f encodedField, into protoreflect.Message) error {
	switch d := into.Descriptor().Fields().ByNumber(f.number); {
	case d == nil || f.content == nil || d.Message() == nil || (d.IsMap() && d.MapValue().Message() == nil):
		return merge(f, into)
	case d.IsMap():
		key, value, err := splitEntry(f.content)
		if err != nil {
			return err
		}
		return unmarshalLazily(value, into.Mutable(d).Map().Mutable(protoreflect.ValueOfString(string(key)).MapKey()).Message())
	case d.IsList():
		return unmarshalLazily(f.content, into.Mutable(d).List().AppendMutable().Message())
	default:
		return unmarshalLazily(f.content, into.Mutable(d).Message())
	}
}

func unmarshalLazily(data []byte, into protoreflect.Message) error {
	if _, isStruct := into.Interface().(*structpb.Struct); !isStruct {
		return eachField(data, func(f encodedField) error { return mergeLazily(f, into) })
	}
	if earlier := into.GetUnknown(); len(earlier) > 0 {
		data = slices.Concat(earlier, data)
	}
	into.SetUnknown(data)
	return nil
}

// viewOf returns a Struct of a request, whichever way that was unmarshalled.
func viewOf(s *structpb.Struct) Doc {
	if s == nil {
		return Doc{}
	}
	if encoded := s.ProtoReflect().GetUnknown(); len(s.GetFields()) == 0 && len(encoded) > 0 {
		return Doc{object: lazyObject(encoded)}
	}
	return Doc{object: decodedObject{s}}
}

// A lazyObject is an encoded Struct. Reading damaged bytes panics and so fails
// the call: a key that only seemed to be absent might be made anew.
type lazyObject []byte

func (o lazyObject) decode() *structpb.Struct {
	s := &structpb.Struct{}
	must(proto.Unmarshal(o, s))
	return s
}

func (o lazyObject) field(key string) Doc {
	var encoded []byte
	must(eachField(o, func(f encodedField) error {
		if f.number != structFields {
			return nil
		}
		name, value, err := splitEntry(f.content)
		if string(name) == key {
			encoded = value
		}
		return err
	}))
	if encoded == nil {
		return Doc{}
	}
	if f, err := firstField(encoded); err == nil && f.number == valueStruct && f.content != nil && len(f.whole) == len(encoded) {
		return Doc{object: lazyObject(f.content)}
	}
	value := &structpb.Value{}
	must(proto.Unmarshal(encoded, value))
	return docOf(value)
}

func splitEntry(entry []byte) (key, value []byte, err error) {
	err = eachField(entry, func(f encodedField) error {
		switch f.number {
		case entryKey:
			key = f.content
		case entryValue:
			value = f.content
		}
		return nil
	})
	return key, value, err
}

// An encodedField is one field of an encoded message.
type encodedField struct {
	number  protowire.Number
	whole   []byte // with its tag and length
	content []byte // nil unless the field is a string or a message
}

func eachField(message []byte, visit func(encodedField) error) error {
	for len(message) > 0 {
		f, err := firstField(message)
		if err != nil {
			return err
		}
		if err := visit(f); err != nil {
			return err
		}
		message = message[len(f.whole):]
	}
	return nil
}

func firstField(message []byte) (encodedField, error) {
	number, kind, tag := protowire.ConsumeTag(message)
	f, size := encodedField{number: number}, tag
	switch {
	case tag < 0:
	case kind == protowire.BytesType:
		f.content, size = protowire.ConsumeBytes(message[tag:])
	default:
		size = protowire.ConsumeFieldValue(number, kind, message[tag:])
	}
	if size < 0 {
		return f, errors.Wrap(protowire.ParseError(size), "cannot read the request")
	}
	f.whole = message[:tag+size]
	return f, nil
}
