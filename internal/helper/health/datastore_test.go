package health

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/etcd"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const leasePath = "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases/"

func TestWritesAreTriedOnlyWhenTheAPIServersOwnStop(t *testing.T) {
	api, now := ht.NewAPI(t), time.Now()
	var datastore Datastore
	check := func(after time.Duration) string {
		now = now.Add(after)
		return fmt.Sprintln(datastore.Check(t.Context(), api.Client, now))
	}
	renew := func() {
		api.Put(t, leasePath+"apiserver", fmt.Sprintf(`{kind: Lease, metadata: {labels: {apiserver.kubernetes.io/identity: a}}, spec: {renewTime: "%d"}}`, api.Version()))
	}
	renew()
	ht.Equal(t, check(0), "<nil> true\n")
	ht.Eventually(t, "the Leases are watched", func() bool { return api.Watches() == 1 })
	for range 5 {
		renew()
		ht.Equal(t, check(10*time.Second), "<nil> true\n")
		ht.Eventually(t, "the renewal is seen", func() bool { check(0); return datastore.lastWrite.Equal(now) })
	}
	ht.Equal(t, []int{len(api.Writes("")), api.Reads()}, []int{1, 0})

	const write = "PATCH " + leasePath + "managed-cluster-write-check"
	api.Refuse(write, apierrors.NewInternalError(errors.New("read-only transaction")))
	ht.Equal(t, check(renewalInterval), "<nil> false\n")
	ht.Contains(t, check(faultGrace), protocol.ReasonWritesFailing, "read-only transaction")
	api.Refuse(write, nil)
	ht.Equal(t, check(time.Second), "<nil> true\n")
	api.Refuse(write, apierrors.NewInternalError(errors.New("etcdserver: mvcc: database space exceeded")))
	ht.Contains(t, check(renewalInterval), protocol.ReasonDatastoreFull)

	datastore.Check(t.Context(), nil, now)
	ht.Eventually(t, "no watch delays the API server's shutdown", func() bool { return api.Watches() == 0 })
}

func TestSilenceMustLastButAMistakeIsNamedAtOnce(t *testing.T) {
	closed, now := httptest.NewServer(nil), time.Now()
	closed.Close()
	silent := Datastore{Etcd: []etcd.Endpoint{{URL: closed.URL}}}
	ht.Equal(t, fmt.Sprintln(silent.Check(t.Context(), nil, now)), "<nil> false\n")
	ht.Contains(t, fmt.Sprintln(silent.Check(t.Context(), nil, now.Add(faultGrace))), protocol.ReasonDatastoreUnreachable)

	mistaken := Datastore{DataSource: "postgres://kine:a/b@db.invalid"}
	ht.Contains(t, fmt.Sprintln(mistaken.Check(t.Context(), nil, now)), protocol.ReasonDatastoreRefused)
}

func TestComponentsAreAskedOverTheirOwnTLS(t *testing.T) {
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/ill" {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}))
	components := []protocol.Component{{Name: "a", URL: server.URL + "/well"}, {Name: "b", URL: server.URL + "/ill"}}
	ht.Equal(t, AskComponents(t.Context(), components), map[string]bool{"a": true, "b": false})
	server.Close()
	ht.Equal(t, AskComponents(t.Context(), components), map[string]bool{"a": false, "b": false})
}
