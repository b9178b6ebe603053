package integration

import (
	"errors"
	"slices"
	"testing"

	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// The conformance suite waits for a list's continue token to expire, which on a quiet cluster it does only
// if kine compacts as far as the API server asks.
func TestKineCompactsAQuietCluster(t *testing.T) {
	examples := rig.Examples(t)
	example := examples[slices.IndexFunc(examples, func(e rig.Example) bool { return e.Name == "kubernetes" })]
	var kine corev1.Container
	for _, u := range example.Preview(t, rig.Function(t)).Composed {
		if u.GetKind() != "StatefulSet" {
			continue
		}
		for _, container := range rig.As[appsv1.StatefulSet](t, u).Spec.Template.Spec.Containers {
			if container.Name == "kine" {
				kine = container
			}
		}
	}
	for _, variable := range kine.Env {
		t.Setenv(variable.Name, variable.Value) // The rig's flags override the data source.
	}

	client, err := clientv3.New(clientv3.Config{Endpoints: []string{rig.Kine(t, t.TempDir())}, Logger: zap.NewNop()})
	rig.Must(t, err)
	t.Cleanup(func() { client.Close() })
	var revisions []int64
	for _, key := range []string{"/registry/a", "/registry/b", "/registry/c"} {
		answer, err := client.Txn(t.Context()).If(clientv3.Compare(clientv3.ModRevision(key), "=", 0)).Then(clientv3.OpPut(key, "value")).Commit()
		rig.Must(t, err)
		revisions = append(revisions, answer.Header.Revision)
	}
	_, err = client.Compact(t.Context(), revisions[1])
	rig.Must(t, err)

	if _, err := client.Get(t.Context(), "/registry/", clientv3.WithPrefix(), clientv3.WithRev(revisions[0])); !errors.Is(err, rpctypes.ErrCompacted) {
		t.Errorf("a list from before the compaction returns %v, want %v", err, rpctypes.ErrCompacted)
	}
	current, err := client.Get(t.Context(), "/registry/a")
	if err != nil || len(current.Kvs) != 1 {
		t.Errorf("the oldest object is %v (%v)", current, err)
	}
}
