package server

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// releasing moves a request's fields to a message that only the handler refers to, so that they can
// be collected once the handler has read them. The metrics interceptor keeps the original message
// until the call ends, and a large request takes more memory than all the rest of its call.
func releasing(ctx context.Context, req any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
	original := req.(proto.Message).ProtoReflect()
	moved := original.New()
	original.Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		moved.Set(field, value)
		return true
	})
	moved.SetUnknown(original.GetUnknown())
	proto.Reset(original.Interface())
	return next(ctx, moved.Interface())
}
