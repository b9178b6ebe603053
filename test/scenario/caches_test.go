package scenario

import (
	"context"
	"os"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// A cacheRecorder notes each kind that any call composes or requires. Crossplane caches every object
// of such a kind on the whole host, until it restarts.
type cacheRecorder struct {
	fnv1.FunctionRunnerServiceServer

	kinds sets.Set[string]
}

func (r cacheRecorder) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	rsp, err := r.FunctionRunnerServiceServer.RunFunction(ctx, req)
	for _, selector := range rsp.GetRequirements().GetResources() {
		r.kinds.Insert(selector.GetKind())
	}
	for _, resource := range rsp.GetDesired().GetResources() {
		r.kinds.Insert(resource.GetResource().GetFields()["kind"].GetStringValue())
	}
	return rsp, err
}

func TestCrossplaneCachesOnlyTheKindsThatTheManualLists(t *testing.T) {
	t.Parallel()
	always := strings.Fields(`ConfigMap FunctionRevision NetworkPolicy PersistentVolumeClaim PodDisruptionBudget Role RoleBinding Secret
		Service ServiceAccount StatefulSet ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding`)
	manual, err := os.ReadFile("../../docs/platform/sizing.md")
	if err != nil {
		t.Fatal(err)
	}
	for spec, more := range map[string]string{
		`{}`:                             "",
		withThreeReplicas:                "",
		withPool:                         "",
		byGateway:                        "TLSRoute",
		withFlatcar:                      "Object ProviderConfig",
		onSQLite:                         "Namespace",
		onPostgres:                       "Namespace",
		`endpoint: {type: LoadBalancer}`: "",
		`endpoint: {type: NodePort}`:     "Node",
		`endpoint: {type: NodePort, address: k8s.example.com}`: "",
		`datastore: {backup: {claimName: snapshots}}`:          "CronJob Deployment Namespace",
	} {
		s := newScenario(t, spec).withPrerequisites()
		s.host.Schema = simhost.Object{"type": "object"} // The host serves every kind.
		recorder := cacheRecorder{s.host.Function, sets.New[string]()}
		s.host.Function = recorder
		s.settle()
		s.edit(`restartedAt: now`).settle()
		wantSame(t, "the further kinds for "+spec, strings.Fields(more), sets.List(recorder.kinds.Clone().Delete(always...)))
		for kind := range recorder.kinds {
			wantIn(t, "the manual", string(manual), "`"+kind+"`")
		}
	}
}
