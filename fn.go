package main

import (
	"context"
	"os"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/fleet"
	"github.com/function-managed-cluster/function-managed-cluster/internal/reconcile"
)

// Function composes a Kubernetes cluster from a ManagedCluster.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	log        logging.Logger
	reconciler *reconcile.Reconciler
	fleet      *fleet.Fleet
}

// NewFunction returns a Function that uses the system's clock and randomness.
func NewFunction(log logging.Logger) *Function {
	reconciler := reconcile.New()
	reconciler.Revision = os.Getenv("REVISION_NAME") // Crossplane sets this variable.
	return &Function{log: log, reconciler: reconciler, fleet: fleet.New(time.Now)}
}

// RunFunction answers one call from Crossplane.
func (f *Function) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	outcome := f.reconciler.Reconcile(req)
	f.fleet.Observe(outcome)

	// Requests and responses hold keys, so only names and counts are logged.
	f.log.Debug("Composed", "namespace", outcome.Composite.Namespace, "name", outcome.Composite.Name,
		"resources", len(outcome.Resources), "requirements", len(outcome.Requirements.GetResources()), "fatal", outcome.Fatal != nil)
	return outcome.Response(), nil
}
