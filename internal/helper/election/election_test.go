package election

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

var pod = Pod{Name: "demo-1", Since: time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)}

func hold(t *testing.T, api *ht.API, lease, holder string, renewed time.Duration) {
	api.Put(t, leases+"/"+lease, fmt.Sprintf(`{kind: Lease, spec: {holderIdentity: %s, renewTime: %q}}`, holder, pod.Since.Add(renewed).Format(metav1.RFC3339Micro)))
}

func holderOf(api *ht.API, lease string) string {
	holder, _, _ := unstructured.NestedString(api.Get(leases+"/"+lease).Object, "spec", "holderIdentity")
	return holder
}

func TestOnlyTheLeasesOfThisReplicasFormerPodAreReleased(t *testing.T) {
	for name, tc := range map[string]struct {
		holder  string
		renewed time.Duration
		want    string
	}{
		"the former pod":                   {"demo-1_a", -time.Millisecond, ""},
		"this pod, or one that still runs": {"demo-1_a", time.Millisecond, "demo-1_a"},
		"another replica":                  {"demo-0_a", -time.Hour, "demo-0_a"},
		"a replica with a longer name":     {"demo-10_a", -time.Hour, "demo-10_a"},
	} {
		t.Run(name, func(t *testing.T) {
			api, names := ht.NewAPIInMemory(), []string{"kube-controller-manager", "kube-scheduler"}
			for _, lease := range names {
				hold(t, api, lease, tc.holder, tc.renewed)
			}
			ht.Must(t, pod.ReleaseFormer(t.Context(), api.Client))
			ht.Equal(t, []string{holderOf(api, names[0]), holderOf(api, names[1])}, []string{tc.want, tc.want})
		})
	}
}

func TestAGuestWithoutElectionsIsLeftAlone(t *testing.T) {
	api := ht.NewAPIInMemory()
	ht.Must(t, pod.ReleaseFormer(t.Context(), api.Client))
	ht.Equal(t, api.Writes(""), nil)
}

// A racedAPI lets another replica win the election just before each patch.
type racedAPI struct {
	*ht.API
	t *testing.T
}

func (a racedAPI) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Method == http.MethodPatch {
		hold(a.t, a.API, "kube-scheduler", "demo-0_b", time.Second)
	}
	return a.API.RoundTrip(r)
}

func TestALeaseThatHasJustBeenTakenIsNotReleased(t *testing.T) {
	api := ht.NewAPIInMemory()
	hold(t, api, "kube-scheduler", "demo-1_a", -time.Hour)
	client, err := kube.NewClient(&rest.Config{Host: "http://guest.invalid", Transport: racedAPI{api, t}})
	ht.Must(t, err)
	ht.Equal(t, apierrors.IsConflict(pod.ReleaseFormer(t.Context(), client)), true)
	ht.Equal(t, holderOf(api, "kube-scheduler"), "demo-0_b")
}
