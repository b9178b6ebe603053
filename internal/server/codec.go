package server

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"

	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// A lazyCodec is gRPC's protobuf codec, except that package wire unmarshals a
// RunFunctionRequest. Without it the server gives the same responses, slower.
type lazyCodec struct{ encoding.CodecV2 }

func newLazyCodec() lazyCodec { return lazyCodec{encoding.GetCodecV2(proto.Name)} }

func (c lazyCodec) Unmarshal(data mem.BufferSlice, message any) error {
	if req, ok := message.(*fnv1.RunFunctionRequest); ok {
		// A copy, since gRPC reuses its buffers.
		return wire.Unmarshal(data.Materialize(), req)
	}
	return c.CodecV2.Unmarshal(data, message)
}
