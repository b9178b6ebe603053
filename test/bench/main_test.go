// Package bench measures the function's binary over loopback gRPC. It reports
// figures and asserts none of them.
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
	replayFile    = flag.String("replay", "", "Serve the response in this file, in place of running benchmarks.")
	replayAddress = flag.String("address", "", "With -replay, where to listen.")
	replayPlain   = flag.Bool("insecure", false, "With -replay, serve without TLS.")
)

// The test binary doubles as the replaying server, so that it has a process and
// a heap of its own, as the functions that it is compared with do.
func TestMain(m *testing.M) {
	flag.Parse()
	if *replayFile == "" {
		os.Exit(m.Run())
	}
	fmt.Fprintln(os.Stderr, serveReplay())
	os.Exit(1)
}

// A replayer does no work, so it costs what any function on the stock SDK must.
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
	return function.Serve(r, function.Listen("tcp", *replayAddress), function.Insecure(*replayPlain), function.WithMetricsServer(""))
}
