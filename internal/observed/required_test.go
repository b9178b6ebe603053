package observed

import (
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/resource"
	corev1 "k8s.io/api/core/v1"
)

func TestARequiredObjectIsReadAtItsOwnVersion(t *testing.T) {
	secret := func(version, data string) *fnv1.Resource {
		return &fnv1.Resource{Resource: resource.MustStructJSON(
			`{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a", "uid": "u", "resourceVersion": "` + version + `"}, "data": {"key": "` + data + `"}}`)}
	}
	for name, tc := range map[string]struct {
		required *fnv1.Resource
		want     string
		fails    bool
	}{
		"the composed version": {required: secret("1", "b2xk"), want: "old"},
		"a later version":      {required: secret("2", "bmV3"), want: "new"},
		"invalid base64":       {required: secret("2", "!"), fails: true},
	} {
		host := Read(&fnv1.RunFunctionRequest{
			Observed: &fnv1.State{
				Composite: &fnv1.Resource{Resource: resource.MustStructJSON(`{"metadata": {"name": "demo", "namespace": "team-a"}}`)},
				Resources: map[string]*fnv1.Resource{"a-secret": secret("1", "b2xk")},
			},
			RequiredResources: map[string]*fnv1.Resources{"secret/a": {Items: []*fnv1.Resource{tc.required}}},
		})
		if got := string(host.Named(&corev1.Secret{}, "a").SecretData()["key"]); got != tc.want || (host.Err() != nil) != tc.fails {
			t.Errorf("%s: got %q and the error %v", name, got, host.Err())
		}
	}
}
