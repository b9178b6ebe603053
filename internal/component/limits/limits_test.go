package limits

import (
	"fmt"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// Every case asks for 3 control-plane replicas, 4 agents, and 2 pods with 2 claims of 5Gi each.
func TestAClusterCannotGrowPastALimit(t *testing.T) {
	running := func(granted string) state.Record {
		return state.Record{state.KeyDistribution: "k0s", "granted": granted}
	}
	for name, tc := range map[string]struct {
		limits           string
		record           state.Record
		refusal, warning string
	}{
		"at every limit":        {limits: `controlPlaneReplicas: 3, agentReplicas: 4, storage: 20Gi`},
		"a limit of 0 is unset": {limits: `controlPlaneReplicas: 0, agentReplicas: 4`},
		"too many replicas":     {limits: `controlPlaneReplicas: 2`, refusal: "spec.controlPlane.replicas: Forbidden: asks for 3 replicas, and the platform allows 2"},
		"too many agents":       {limits: `agentReplicas: 3`, refusal: "spec.agents: Forbidden: asks for 4 replicas in all"},
		"too much storage":      {limits: `storage: 19Gi`, refusal: "asks for 20Gi of storage"},

		"growing past a limit":         {limits: `agentReplicas: 3`, record: running("3,3,20Gi"), refusal: "(policy.limits.agentReplicas)"},
		"over a lowered limit":         {limits: `agentReplicas: 2`, record: running("3,4,20Gi"), warning: "keeps what it has"},
		"shrinking towards that limit": {limits: `storage: 1Gi`, record: running("3,4,40Gi"), warning: "keeps what it has"},
		"growing over a lowered limit": {limits: `agentReplicas: 2`, record: running("3,3,20Gi"), refusal: "may keep the 3 that it has"},
		"running before any limit":     {limits: `agentReplicas: 2`, record: running(""), warning: "keeps what it has"},
		"a damaged grant":              {limits: `storage: 1Gi`, record: running("nonsense"), refusal: "asks for 20Gi of storage"},
	} {
		t.Run(name, func(t *testing.T) {
			result := checkUnder(t, tc.limits, tc.record)
			if err := result.Refusal(); (err != nil) != (tc.refusal != "") || !strings.Contains(fmt.Sprint(err), tc.refusal) {
				t.Errorf("the refusal is %v; want %q", err, tc.refusal)
			}
			if got := strings.Join(result.Warnings, "\n"); (got != "") != (tc.warning != "") || !strings.Contains(got, tc.warning) {
				t.Errorf("the warnings are %q; want %q", got, tc.warning)
			}
			if got := result.State["granted"]; got != "3,4,20Gi" {
				t.Errorf("the next grant is %q", got)
			}
		})
	}
}

// A stale grant would refuse a cluster that has grown since, once the Input has limits again.
func TestRemovingTheLimitsRemovesTheGrant(t *testing.T) {
	record := state.Record{state.KeyDistribution: "k0s", "granted": "1,0,4Gi"}
	if next := record.With(checkUnder(t, "", record).State); next["granted"] != "" {
		t.Errorf("the record is %v", next)
	}
}

func checkUnder(t *testing.T, limits string, record state.Record) component.Result {
	t.Helper()
	in, _, _ := componenttest.Call{Input: componenttest.Parse(t, "policy: {limits: {"+limits+"}}"), Record: record}.Resolve(t)
	in.Cluster.ControlPlane.Replicas, in.Cluster.Agents = 3, []cluster.Pool{{Replicas: 1}, {Replicas: 3}}
	set := &appsv1.StatefulSet{Spec: appsv1.StatefulSetSpec{Replicas: new(int32(2)), VolumeClaimTemplates: make([]corev1.PersistentVolumeClaim, 2)}}
	in.Earlier = []component.Result{{Workloads: []component.Workload{
		{Object: set, Scaling: component.Scaling{Volume: cluster.Volume{Size: resource.MustParse("5Gi")}}},
		{Object: &appsv1.Deployment{}},
	}}}
	return Component.Build(in)
}
