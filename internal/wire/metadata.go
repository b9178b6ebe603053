package wire

import "google.golang.org/protobuf/types/known/structpb"

// WithMetadata returns a copy of an object in which one field of the metadata has
// the given value, or is absent if the value is nil.
func (d Doc) WithMetadata(name string, value any) Doc {
	whole := d.asStruct()
	metadata := withFields(whole.GetFields()["metadata"].GetStructValue(), nil)
	switch encoded := Encode(value); {
	case encoded.object != nil:
		metadata.Fields[name] = structpb.NewStructValue(encoded.asStruct())
	case encoded.other != nil:
		metadata.Fields[name] = encoded.other
	default:
		delete(metadata.Fields, name)
	}
	return Doc{object: decodedObject{withFields(whole, map[string]*structpb.Value{"metadata": structpb.NewStructValue(metadata)})}}
}
