package metricsapi

import (
	"errors"
	"net/http"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const at = apiServices + "/" + name

// A racedAPI has someone else write the APIService just before the first attempt to delete it.
type racedAPI struct {
	*ht.API
	write func()
}

func (a *racedAPI) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Method == http.MethodDelete && a.write != nil {
		a.write()
		a.write = nil
		a.Refuse("DELETE "+at, apierrors.NewConflict(schema.GroupResource{}, name, errors.New("the precondition has failed")))
		defer a.Refuse("DELETE "+at, nil)
	}
	return a.API.RoundTrip(r)
}

func TestAnAPIServiceThatChangesDuringItsRemovalIsJudgedAgain(t *testing.T) {
	const start = `{kind: APIService, metadata: {labels: {` + label + `: "true"}}, spec: {service: {namespace: kube-system, name: `
	for who, tc := range map[string]struct {
		written string
		stays   bool
	}{
		"the API server sets its status": {start + `ours}}, status: {conditions: [{type: Available, status: "False"}]}}`, false},
		"a tenant takes it over":         {start + `theirs}}}`, true},
	} {
		t.Run(who, func(t *testing.T) {
			api := ht.NewAPIInMemory()
			api.Put(t, at, start+`ours}}}`)
			client, err := kube.NewClient(&rest.Config{Host: "http://guest.invalid", Transport: &racedAPI{api, func() { api.Put(t, at, tc.written) }}})
			ht.Must(t, err)

			taken, err := Keep(t.Context(), client, protocol.MetricsAPI{Service: "ours", Off: true})
			ht.Must(t, err)
			ht.Equal(t, api.Get(at) != nil, tc.stays)
			ht.Equal(t, taken, tc.stays)
		})
	}
}
