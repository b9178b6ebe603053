package main

import (
	"context"
	"os"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/fleet"
	"github.com/function-managed-cluster/function-managed-cluster/internal/plan"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// Function composes a Kubernetes cluster from a ManagedCluster.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	log     logging.Logger
	planner *plan.Planner
	fleet   *fleet.Fleet
}

// NewFunction returns a Function that uses the system's clock and randomness.
func NewFunction(log logging.Logger) *Function {
	planner := plan.New()
	planner.Revision = os.Getenv("REVISION_NAME") // Crossplane sets it
	return &Function{log: log, planner: planner, fleet: fleet.New(time.Now)}
}

// RunFunction answers one call from Crossplane.
func (f *Function) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	request := wire.Read(req)
	outcome := f.planner.Decide(request)
	f.fleet.Observe(request.Composite(), outcome)

	// Requests and responses hold keys, so only their outline is ever logged.
	metadata := request.Composite().Get("metadata")
	f.log.Debug("Composed", "namespace", metadata.Text("namespace"), "name", metadata.Text("name"),
		"resources", len(outcome.Resources), "requirements", len(outcome.Requirements), "fatal", outcome.Fatal != nil)
	return request.Respond(outcome), nil
}
