package datastore

import (
	"cmp"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func TestAClusterKeepsItsDatastore(t *testing.T) {
	const (
		onSQLite   = `{datastore: {kine: {}}}`
		onPostgres = `{datastore: {kine: {dataSource: "postgres://kine@db/demo"}}}`
		onExternal = `{datastore: {etcd: {external: {endpoints: ["https://a:2379"]}}}}`
	)
	for name, tc := range map[string]struct {
		// Each pair is the spec and the Input's defaults.
		before, after [2]string
		want          string
	}{
		"the defaults move to SQLite":        {[2]string{`{}`, `{}`}, [2]string{`{}`, onSQLite}, kindEtcd},
		"the defaults drop their etcd":       {[2]string{`{}`, onExternal}, [2]string{`{}`, `{}`}, kindExternalEtcd},
		"the tenant moves to SQLite":         {[2]string{`{}`, `{}`}, [2]string{onSQLite, `{}`}, "cannot change from Etcd"},
		"the tenant drops SQLite":            {[2]string{onSQLite, `{}`}, [2]string{`{}`, `{}`}, "restore its final snapshot into a new ManagedCluster"},
		"the tenant names another server":    {[2]string{onPostgres, `{}`}, [2]string{strings.Replace(onPostgres, "@db", "@other", 1), `{}`}, condition.MoveNotConfirmed},
		"the tenant names another etcd":      {[2]string{onExternal, `{}`}, [2]string{strings.Replace(onExternal, "//a", "//b", 1), `{}`}, condition.MoveNotConfirmed},
		"the tenant changes only an option":  {[2]string{onPostgres, `{}`}, [2]string{strings.Replace(onPostgres, "demo", "demo?sslmode=require", 1), `{}`}, kindSQL},
		"the tenant adds an endpoint to one": {[2]string{onExternal, `{}`}, [2]string{strings.Replace(onExternal, `["`, `["https://b:2379", "`, 1), `{}`}, kindExternalEtcd},
	} {
		t.Run(name, func(t *testing.T) {
			call := func(given [2]string, record state.Record) componenttest.Call {
				return componenttest.Call{Spec: componenttest.Parse(t, given[0]), Input: tree.Map{"defaults": componenttest.Parse(t, given[1])}, Record: record}
			}
			_, record, findings := call(tc.before, nil).Resolve(t, Component)
			if err := findings.Refusal(); err != nil {
				t.Fatal(err)
			}
			in, _, findings := call(tc.after, record.With(state.Record{protocol.RecordStartedVersion: "v1.34.3"})).Resolve(t, Component)
			got := cmp.Or(in.Cluster.Datastore.Blocker.Reason, in.Cluster.Datastore.Kind)
			if err := findings.Refusal(); err != nil && !strings.Contains(err.Error(), tc.want) || err == nil && got != tc.want {
				t.Errorf("got %s and the error %v, want %s", got, err, tc.want)
			}
		})
	}
}

func TestTheSectionHasTheKeysThatPodsRead(t *testing.T) {
	record := state.Of(section{EtcdJoined: 1, OwnerUID: "u", OwnerHost: "h"})
	for _, key := range []string{protocol.RecordEtcdJoined, protocol.RecordOwnerUID, protocol.RecordOwnerHost} {
		if record[key] == "" {
			t.Errorf("%s is not among %v", key, record)
		}
	}
}
