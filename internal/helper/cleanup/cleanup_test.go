package cleanup

import (
	"fmt"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
)

func TestTheEndpointsPortIsWrittenOnlyWhenItIsWrong(t *testing.T) {
	const at = "/api/v1/namespaces/default/endpoints/kubernetes"
	api := ht.NewAPI(t)
	ht.Must(t, Endpoints(t.Context(), api.Client, 443))
	api.Put(t, at, `{kind: Endpoints}`)
	ht.Must(t, Endpoints(t.Context(), api.Client, 443))
	api.Put(t, at, `{kind: Endpoints, subsets: [{ports: [{port: 6443}]}]}`)
	for _, port := range []int32{0, 443, 443} {
		ht.Must(t, Endpoints(t.Context(), api.Client, port))
	}
	ht.Equal(t, len(api.Writes("")), 1)
	ht.Contains(t, fmt.Sprint(api.Get(at)), "port:443")
}
