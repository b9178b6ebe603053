package server

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"weak"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc/credentials/insecure"
)

// A collectingFunction fails if anything still refers to its request's observed state.
type collectingFunction struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
}

func (collectingFunction) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	if req.GetObserved() == nil {
		return nil, errors.New("the observed state is lost")
	}
	observed := weak.Make(req.GetObserved())
	if runtime.GC(); observed.Value() != nil {
		return nil, errors.New("the observed state is still in memory")
	}
	return &fnv1.RunFunctionResponse{}, nil
}

func TestARequestCanBeCollectedDuringItsCall(t *testing.T) {
	client := fnv1.NewFunctionRunnerServiceClient(start(t, plain(), collectingFunction{}).dial(t, insecure.NewCredentials()))
	_, err := client.RunFunction(t.Context(), &fnv1.RunFunctionRequest{Observed: &fnv1.State{}})
	must(t, err)
}
