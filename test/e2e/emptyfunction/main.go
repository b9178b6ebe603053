// Command emptyfunction is a composition function with a common mistake: it
// does not pass on the resources that earlier steps desire.
package main

import (
	"context"
	"log"
	"os"

	function "github.com/crossplane/function-sdk-go"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
)

type empty struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
}

func (empty) RunFunction(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return &fnv1.RunFunctionResponse{Desired: &fnv1.State{}}, nil
}

func main() {
	log.Fatal(function.Serve(empty{}, function.MTLSCertificates(os.Getenv("TLS_SERVER_CERTS_DIR"))))
}
