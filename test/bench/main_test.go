// Package bench measures the function's binary over loopback gRPC. It reports
// figures, says whether they are within budget, and asserts none of them.
//
// It may import the integration rig, and any package of the function.
package bench

import (
	"context"
	"flag"
	"fmt"
	"os"
	"testing"

	function "github.com/crossplane/function-sdk-go"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
)

var (
	replayFile = flag.String("replay", "", "Serve the response in this file, in place of running benchmarks.")
	address    = flag.String("address", "", "With -replay, where to listen.")
	insecure   = flag.Bool("insecure", false, "With -replay, serve without TLS.")
)

// The test binary doubles as the server that replays a response, so that it
// has a process and a heap of its own, as the others in a comparison do.
func TestMain(m *testing.M) {
	flag.Parse()
	if *replayFile == "" {
		os.Exit(m.Run())
	}
	fmt.Fprintln(os.Stderr, serveReplay())
	os.Exit(1)
}

func serve(fn fnv1.FunctionRunnerServiceServer) error {
	return function.Serve(fn, function.Listen("tcp", *address), function.Insecure(*insecure), function.WithMetricsServer(""))
}

// A replayer returns a ready-made response, so it shows the least that a function on the SDK's server can cost.
type replayer struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	response *fnv1.RunFunctionResponse
}

func (r *replayer) RunFunction(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return r.response, nil
}

func serveReplay() error {
	data, err := os.ReadFile(*replayFile)
	if err != nil {
		return err
	}
	r := &replayer{response: &fnv1.RunFunctionResponse{}}
	if err := proto.Unmarshal(data, r.response); err != nil {
		return err
	}
	return serve(r)
}
