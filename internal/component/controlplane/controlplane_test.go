package controlplane

import (
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/network"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/k0s"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func TestSQLiteServesOneReplica(t *testing.T) {
	for name, tc := range map[string]struct {
		spec, defaults string
		replicas       int32
		refusal        string
	}{
		"three on etcd":            {`controlPlane: {replicas: 3}`, `{}`, 3, ""},
		"a default of three":       {`datastore: {kine: {}}`, `controlPlane: {replicas: 3}`, 1, ""},
		"the tenant asks for more": {`{datastore: {kine: {}}, controlPlane: {replicas: 3}}`, `{}`, 1, "SQLite serves one replica"},
	} {
		t.Run(name, func(t *testing.T) {
			call := componenttest.Call{Spec: componenttest.Parse(t, tc.spec), Input: tree.Map{"defaults": componenttest.Parse(t, tc.defaults)}}
			in, _, findings := call.Resolve(t, datastore.Component, Component)
			if err := findings.Refusal(); (err == nil) != (tc.refusal == "") || (err != nil && !strings.Contains(err.Error(), tc.refusal)) {
				t.Errorf("got the error %v, want %q", err, tc.refusal)
			}
			if got := in.Cluster.ControlPlane.Replicas; got != tc.replicas {
				t.Errorf("got %d replicas, want %d", got, tc.replicas)
			}
		})
	}
}

func TestWhatARolloutOfTheControlPlaneMustProtect(t *testing.T) {
	const three, ephemeral = `controlPlane: {replicas: 3}`, `datastore: {kine: {storage: {ephemeral: true}}}`
	for name, tc := range map[string]struct {
		spec      string
		record    state.Record
		members   int32
		losesData bool
	}{
		"replicas that were never ready":   {spec: three, members: 1},
		"replicas that have been ready":    {spec: three, record: state.Record{"serversReady": "3"}, members: 2},
		"one replica after a scale-down":   {spec: `{}`, record: state.Record{"serversReady": "3"}, members: 1},
		"ephemeral SQLite that never ran":  {spec: ephemeral, members: 1},
		"ephemeral SQLite that holds data": {spec: ephemeral, record: state.Record{"startedVersion": "v1.34.3"}, members: 1, losesData: true},
	} {
		t.Run(name, func(t *testing.T) {
			call := componenttest.Call{Spec: componenttest.Parse(t, tc.spec), Record: tc.record}
			in, _, _ := call.Resolve(t, datastore.Component, network.Component, endpoint.Component, Component)
			in.Distributions = []distro.Distribution{k0s.K0s{}}
			if w := build(in).Workloads[0]; w.Members != tc.members || w.Quorum != 1 || w.LosesData != tc.losesData {
				t.Errorf("got %d members, a quorum of %d and LosesData=%t, want %d, 1 and %t", w.Members, w.Quorum, w.LosesData, tc.members, tc.losesData)
			}
		})
	}
}
