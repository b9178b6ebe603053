package server

import (
	"context"
	"runtime"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// registerFunction serves fn under both versions of the protocol, whose messages
// are the same on the wire.
func registerFunction(rpc *grpc.Server, fn fnv1.FunctionRunnerServiceServer) {
	// A call never waits for anything, so running more of them than there are
	// processors would only hold more decoded requests in memory.
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, service := range []grpc.ServiceDesc{fnv1.FunctionRunnerService_ServiceDesc, fnv1beta1.FunctionRunnerService_ServiceDesc} {
		const method = "RunFunction"
		service.HandlerType = (*fnv1.FunctionRunnerServiceServer)(nil)
		service.Methods = []grpc.MethodDesc{{MethodName: method, Handler: handler("/"+service.ServiceName+"/"+method, fn, slots)}}
		rpc.RegisterService(&service, fn)
	}
}

// handler differs from the generated one in that it decodes the request inside
// the interceptors, only once it has a slot, and only as far as package wire needs.
func handler(method string, fn fnv1.FunctionRunnerServiceServer, slots chan struct{}) grpc.MethodHandler {
	info := &grpc.UnaryServerInfo{Server: fn, FullMethod: method}
	return func(_ any, ctx context.Context, decode func(any) error, intercept grpc.UnaryServerInterceptor) (any, error) {
		return intercept(ctx, nil, info, func(ctx context.Context, _ any) (any, error) {
			select {
			case slots <- struct{}{}:
				defer func() { <-slots }()
			case <-ctx.Done():
				return nil, status.FromContextError(ctx.Err()).Err()
			}
			// A message with no fields keeps any other as its bytes.
			var raw emptypb.Empty
			if err := decode(&raw); err != nil {
				return nil, err
			}
			req, err := wire.Unmarshal(raw.ProtoReflect().GetUnknown())
			if err != nil {
				return nil, status.Error(codes.InvalidArgument, err.Error())
			}
			return fn.RunFunction(ctx, req)
		})
	}
}
