package cleanup

import (
	"fmt"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func TestUnlistedObjectsOfKnownGenerationsAreRemovedInOrder(t *testing.T) {
	api := ht.NewAPI(t)
	daemonSet := func(namespace string) string { return "/apis/apps/v1/namespaces/" + namespace + "/daemonsets/agent" }
	for at, generation := range map[string]string{
		daemonSet("listed"): "5", daemonSet("list"): "6", daemonSet("unheard-of"): "7", daemonSet("restored"): "2",
		"/apis/rbac.authorization.k8s.io/v1/clusterroles/ours:agent": "5", "/api/v1/namespaces/old": "3",
	} {
		api.Put(t, at, fmt.Sprintf(`{kind: Any, metadata: {labels: {generation: %q}}}`, generation))
	}
	api.Put(t, daemonSet("tenant"), `{kind: DaemonSet}`)
	addons := &protocol.Addons{
		Label: "generation", Oldest: 3, Generation: 7, Kinds: []string{"daemonsets", "clusterroles", "namespaces"},
		Objects: []string{"DaemonSet/agent/listed", "ClusterRole/ours:agent/"},
	}
	ht.Must(t, Addons(t.Context(), api.Client, nil))
	api.Refuse("DELETE "+daemonSet("list"), apierrors.NewBadRequest("not now"))
	ht.Contains(t, fmt.Sprint(Addons(t.Context(), api.Client, addons)), "not now")
	ht.Equal(t, api.Writes(""), []string{"DELETE " + daemonSet("list"), "DELETE /api/v1/namespaces/old"})
}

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
