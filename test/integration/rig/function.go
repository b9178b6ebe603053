package rig

import (
	"context"
	"os/exec"
	"path/filepath"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

// A Server is a composition function in a process of its own. As in Crossplane,
// a response may hold at most gRPC's default of 4 MiB.
type Server struct {
	fnv1.FunctionRunnerServiceClient
	*process

	Address string
	Conn    *grpc.ClientConn
}

// Build compiles the function and returns its binary.
func Build(tb testing.TB) string {
	tb.Helper()
	binary := filepath.Join(tb.TempDir(), "function-managed-cluster")
	Output(tb, "go", "build", "-C", Root, "-o", binary, ".")
	return binary
}

// Serve starts a function that takes the flags of Crossplane's Go template.
func Serve(tb testing.TB, binary string, flags ...string) *Server {
	tb.Helper()
	address := FreeAddress(tb)
	cmd := exec.Command(binary, append(flags, "--insecure", "--address", address)...)
	p := serve(tb, cmd, address)
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	Must(tb, err)
	tb.Cleanup(func() { Must(tb, conn.Close()) })
	return &Server{FunctionRunnerServiceClient: fnv1.NewFunctionRunnerServiceClient(conn), Address: address, Conn: conn, process: p}
}

// Function builds and starts our function.
func Function(tb testing.TB) *Server {
	tb.Helper()
	return Serve(tb, Build(tb), "--metrics-address=")
}

// A Call is one request and its response.
type Call struct {
	Request  *fnv1.RunFunctionRequest
	Response *fnv1.RunFunctionResponse
}

// A recorder passes calls on to a Server and keeps them.
type recorder struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	server *Server
	calls  []Call
}

func (r *recorder) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	rsp, err := r.server.RunFunction(ctx, req)
	r.calls = append(r.calls, Call{Request: req, Response: rsp})
	return rsp, err
}
