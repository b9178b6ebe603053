package server

import (
	"context"
	"fmt"
	"runtime"

	"github.com/crossplane/function-sdk-go/logging"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// recovering turns a panic into one failed call, after which Crossplane changes
// nothing and tries again.
func recovering(log logging.Logger) grpc.UnaryServerInterceptor {
	return func(ctx context.Context, req any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (rsp any, err error) {
		defer func() {
			if value := recover(); value != nil {
				log.Info("A call panicked", "panic", describe(value), "stack", stack())
				rsp, err = nil, status.Error(codes.Internal, "the function hit a bug; its log says where")
			}
		}()
		return next(ctx, req)
	}
}

// describe returns only a panic's type, since its text may quote a request, which holds keys. A
// runtime error is given in full, as it has only types and indexes.
func describe(value any) string {
	if err, ok := value.(runtime.Error); ok {
		return err.Error()
	}
	return fmt.Sprintf("a %T", value)
}

// stack lists the callers. debug.Stack would print their arguments too, which may hold keys.
func stack() []string {
	counters := make([]uintptr, 32)
	frames := runtime.CallersFrames(counters[:runtime.Callers(3, counters)])
	var lines []string
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		lines = append(lines, fmt.Sprintf("%s:%d", frame.Function, frame.Line))
	}
	return lines
}
