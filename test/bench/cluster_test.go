package bench

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/render"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

const manifestsPerPool = 10

// A cluster holds two requests from the life of a cluster that uses every feature.
type cluster struct {
	// first is the call that makes the keys.
	first rig.Call
	// settled is the call that Crossplane repeats for as long as the cluster lives.
	settled rig.Call
	// uid is the composite's.
	uid string
}

// settle brings a full cluster to rest on a real API server, whose defaults and
// managedFields are most of a request.
func settle(b *testing.B, host *rig.Host, server *rig.Server, namespace string, pools int) cluster {
	b.Helper()
	e := rig.Example{Name: namespace, Command: render.Command{
		Composite:         rig.WriteObjects(b, fullCluster(b, pools)),
		Composition:       filepath.Join(rig.Root, "example", "composition.yaml"),
		RequiredResources: []string{filepath.Join("testdata", "required.yaml")},
	}}
	run := host.Settle(b, host, server, e, namespace)
	c := cluster{first: run.Passes[0].Last(), settled: run.Last().Last(), uid: string(run.Composite.GetUID())}

	// The preview leaves out the fields that Crossplane adds to a composite.
	var err error
	c.settled.Request.Observed.Composite.Resource, err = structpb.NewStruct(run.Composite.Object)
	rig.Must(b, err)
	requireReady(b, c.settled.Response)
	return c
}

func fullCluster(b *testing.B, pools int) *unstructured.Unstructured {
	b.Helper()
	xr := rig.As[v1alpha1.ManagedCluster](b, rig.Read(b, filepath.Join("testdata", "xr.yaml"))[0])
	for i := range pools {
		xr.Spec.Agents = append(xr.Spec.Agents, v1alpha1.AgentPool{Name: fmt.Sprintf("pool-%d", i), Replicas: new(int32(3))})
	}
	for i := range pools * manifestsPerPool {
		xr.Spec.Manifests = append(xr.Spec.Manifests, asObject(b, &corev1.ConfigMap{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},
			ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprintf("settings-%d", i), Namespace: "default"},
			Data:       map[string]string{"level": "info", "upstream": "https://shop.example.com"},
		}).Object)
	}
	return asObject(b, xr)
}

func asObject(b *testing.B, typed any) *unstructured.Unstructured {
	b.Helper()
	data, err := json.Marshal(typed)
	rig.Must(b, err)
	return rig.Parse(b, data)[0]
}

// requireReady fails the benchmark unless the cluster is Ready, because a refusal or a half-built cluster would be measured as fast.
func requireReady(b *testing.B, rsp *fnv1.RunFunctionResponse) {
	b.Helper()
	if err := unready(rsp); err != nil {
		b.Fatal(err)
	}
}

func unready(rsp *fnv1.RunFunctionResponse) error {
	if len(rsp.GetResults()) > 0 || len(rsp.GetConditions()) == 0 {
		return fmt.Errorf("the cluster is not at rest: results %v, conditions %v", rsp.GetResults(), rsp.GetConditions())
	}
	for _, c := range rsp.GetConditions() {
		// No CronJob runs on this host, and a cluster is ready before its first snapshot.
		if c.GetStatus() != fnv1.Status_STATUS_CONDITION_TRUE && c.GetReason() != condition.NoBackupYet {
			return fmt.Errorf("the cluster is not ready: %v", c)
		}
	}
	return nil
}

func (c cluster) String() string {
	return fmt.Sprintf("%d objects, a request of %d kB, a response of %d kB", len(c.settled.Response.GetDesired().GetResources()),
		proto.Size(c.settled.Request)/1000, proto.Size(c.settled.Response)/1000)
}
