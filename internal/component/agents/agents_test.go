package agents

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const allowAgents = `policy: {allowAgents: true}`

var demo = &cluster.Cluster{Name: "demo", Namespace: "team-a"}

func TestWhichPoolsAreRefused(t *testing.T) {
	for name, tc := range map[string]struct{ pools, input, refusal string }{
		"a plain pool":              {`{name: a, nodeTaints: ["gpu=yes:NoSchedule"]}`, allowAgents, ""},
		"without the policy":        {`{name: a}`, `{}`, "set policy.allowAgents"},
		"a name twice":              {`{name: a}, {name: a}`, allowAgents, "duplicate pool name"},
		"too many replicas in all":  {`{name: a, replicas: 500}, {name: b, replicas: 500}, {name: c}`, allowAgents, "the pools have 1001 replicas, and the limit is 1000"},
		"a Deployment with storage": {`{name: a, kind: Deployment, storage: {size: 1Gi}}`, allowAgents, "only a StatefulSet pool has storage"},
		"a restricted node label":   {`{name: a, nodeLabels: {node-role.kubernetes.io/worker: x}}`, allowAgents, "a kubelet refuses to start with this label"},
		"a taint without an effect": {`{name: a, nodeTaints: [gpu=yes]}`, allowAgents, "must be key=value:Effect or key:Effect"},
		"a taint twice":             {`{name: a, nodeTaints: ["gpu=a:NoSchedule", "gpu=b:NoSchedule"]}`, allowAgents, "repeats a key and effect"},
	} {
		t.Run(name, func(t *testing.T) {
			_, _, findings := componenttest.Call{Spec: componenttest.Parse(t, "agents: ["+tc.pools+"]"), Input: componenttest.Parse(t, tc.input)}.Resolve(t, Pools)
			if err := findings.Refusal(); (err == nil) != (tc.refusal == "") || (err != nil && !strings.Contains(err.Error(), tc.refusal)) {
				t.Errorf("got the error %v, want %q", err, tc.refusal)
			}
		})
	}
}

func TestARunningClusterKeepsPoolsThatAreTooCostlyForANewOne(t *testing.T) {
	earlier := state.Record{state.KeyDistribution: "k0s", "tolerated": "1"}
	for name, tc := range map[string]struct {
		labels          int
		record          state.Record
		refused, warned bool
	}{
		"no labels":                    {},
		"some labels":                  {labels: 7, refused: true},
		"more labels, already running": {labels: 19, record: earlier, warned: true},
		"more than was ever accepted":  {labels: 40, record: earlier, refused: true},
	} {
		t.Run(name, func(t *testing.T) {
			spec := componenttest.Parse(t, `agents: [{name: a, replicas: 500, storage: {}}, {name: b, replicas: 500, storage: {}}]`)
			for i := range tc.labels {
				tree.Set(spec, "labels.a"+strconv.Itoa(i), "")
			}
			_, _, findings := componenttest.Call{Spec: spec, Input: componenttest.Parse(t, allowAgents), Record: tc.record}.Resolve(t, Pools)
			const text = "would take too long to compose"
			if strings.Contains(fmt.Sprint(findings.Refusal()), text) != tc.refused || strings.Contains(fmt.Sprint(findings.Warnings), text) != tc.warned {
				t.Errorf("got the error %v and the warnings %q", findings.Refusal(), findings.Warnings)
			}
		})
	}
}

func TestEachChangeOfTheLifetimeRevokesTheJoinTokens(t *testing.T) {
	var record state.Record
	for _, step := range []struct{ spec, revocations string }{
		{`join: {}`, ""},
		{`join: {tokenLifetime: 1440m}`, ""}, // This is the default, written differently.
		{`join: {tokenLifetime: 1h}`, "1"},
		{`{}`, "2"},
		{`join: {tokenLifetime: 1h}`, "3"},
	} {
		_, record, _ = componenttest.Call{Spec: componenttest.Parse(t, step.spec), Record: record}.Resolve(t, Join)
		if got := record["joinRevocations"]; got != step.revocations {
			t.Fatalf("after %s the record has %q revocations, want %q", step.spec, got, step.revocations)
		}
	}
}

func running(part, role string, replicas int32) *appsv1.StatefulSet {
	return &appsv1.StatefulSet{
		ObjectMeta: demo.Meta(part, role),
		Spec:       appsv1.StatefulSetSpec{Replicas: &replicas},
		Status:     appsv1.StatefulSetStatus{Replicas: replicas, ReadyReplicas: replicas},
	}
}

func TestAScaleDownWaitsForTheDrain(t *testing.T) {
	id := cluster.Hash(`{"scaleDowns":[{"name":"` + demo.ObjectName("agent-a") + `","statefulSet":true,"replicas":1}]}`)
	for name, tc := range map[string]struct {
		report       *protocol.DrainReport
		waitingSince string

		keepReplicas     int32
		blocker, warning string
	}{
		"no report yet":             {report: &protocol.DrainReport{}, keepReplicas: 3, blocker: "the agents are removed at 2027-03-01T12:10:00Z"},
		"a report on another drain": {report: &protocol.DrainReport{ID: "other"}, waitingSince: "2027-03-01T11:55:00Z", keepReplicas: 3, blocker: "removed at 2027-03-01T12:05:00Z"},
		"no report for too long":    {report: &protocol.DrainReport{}, waitingSince: "2027-03-01T11:49:00Z", warning: "after ten minutes of waiting"},
		"a blocked drain":           {report: &protocol.DrainReport{ID: id, Blocker: "a PDB"}, waitingSince: "2027-03-01T01:00:00Z", keepReplicas: 3, blocker: "are drained: a PDB"},
		"a finished drain":          {report: &protocol.DrainReport{ID: id}},
		"a helper without drains":   {warning: "removed without a drain"},
	} {
		t.Run(name, func(t *testing.T) {
			in, _, _ := componenttest.Call{
				Spec: componenttest.Parse(t, `agents: [{name: a}]`), Input: componenttest.Parse(t, allowAgents), Record: state.Record{"drainWaitingSince": tc.waitingSince},
				Observed: []manifest.Object{running("agent", "agent-a", 3), running("control-plane", "control-plane", 1)},
			}.Resolve(t, Pools)
			in.Now = time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC)
			result := component.Result{Workloads: []component.Workload{{Object: running("agent", "agent-a", 1)}}}
			drain(in, []reports.PodReport{{Report: protocol.Report{Nodes: &protocol.Nodes{Drain: tc.report}}}}, &result)

			var blocker string
			for _, each := range result.Blockers {
				blocker += each.Message
			}
			if got := result.Workloads[0].KeepReplicas; got != tc.keepReplicas {
				t.Errorf("keeps %d replicas, want %d", got, tc.keepReplicas)
			}
			if !strings.Contains(blocker, tc.blocker) || (blocker == "") != (tc.blocker == "") {
				t.Errorf("got the blocker %q, want %q", blocker, tc.blocker)
			}
			if got := strings.Join(result.Warnings, ""); !strings.Contains(got, tc.warning) || (got == "") != (tc.warning == "") {
				t.Errorf("got the warning %q, want %q", got, tc.warning)
			}
		})
	}
}

func TestARemovedPoolKeepsItsObjectsUntilItIsDrained(t *testing.T) {
	in, _, _ := componenttest.Call{Observed: []manifest.Object{
		running("agent", "agent-a", 1),
		&corev1.Service{ObjectMeta: demo.Meta("agent", "agent-a")},
		&corev1.Secret{ObjectMeta: demo.Meta("agent", "agents")},
		&corev1.Service{ObjectMeta: demo.Meta("control-plane", "api")},
	}}.Resolve(t, Pools)

	got := map[string]string{}
	for _, object := range Pools.Build(in).Unchanged {
		got[manifest.KindOf(object).Kind] += cluster.RoleOf(object)
	}
	if diff := cmp.Diff(map[string]string{"StatefulSet": "agent-a", "Service": "agent-a", "Secret": "agents"}, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
