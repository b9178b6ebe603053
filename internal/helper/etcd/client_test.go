package etcd

import (
	"fmt"
	"net/http/httptest"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
)

func TestAnEtcdThatDoesNotServeIsNamedWithTheCause(t *testing.T) {
	untrusted, closed := httptest.NewUnstartedServer(nil), httptest.NewServer(nil)
	untrusted.EnableHTTP2 = true
	untrusted.StartTLS()
	defer untrusted.Close()
	closed.Close()
	ht.Contains(t, fmt.Sprint(Diagnose(t.Context(), []Endpoint{{URL: closed.URL}, {URL: untrusted.URL}})), "DatastoreUnreachable etcd at "+closed.URL+" does not answer")
	ht.Contains(t, fmt.Sprint(Diagnose(t.Context(), []Endpoint{{URL: untrusted.URL}})), "DatastoreRefused TLS with etcd", "certificate")
}
