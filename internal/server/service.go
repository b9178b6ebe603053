package server

import (
	"context"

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
	for _, service := range []grpc.ServiceDesc{fnv1.FunctionRunnerService_ServiceDesc, fnv1beta1.FunctionRunnerService_ServiceDesc} {
		const method = "RunFunction"
		service.HandlerType = (*fnv1.FunctionRunnerServiceServer)(nil)
		service.Methods = []grpc.MethodDesc{{MethodName: method, Handler: handler("/"+service.ServiceName+"/"+method, fn)}}
		rpc.RegisterService(&service, fn)
	}
}

// handler differs from the generated one in that it decodes the request inside
// the interceptors, and only as far as package wire needs.
func handler(method string, fn fnv1.FunctionRunnerServiceServer) grpc.MethodHandler {
	info := &grpc.UnaryServerInfo{Server: fn, FullMethod: method}
	return func(_ any, ctx context.Context, decode func(any) error, intercept grpc.UnaryServerInterceptor) (any, error) {
		return intercept(ctx, nil, info, func(ctx context.Context, _ any) (any, error) {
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
