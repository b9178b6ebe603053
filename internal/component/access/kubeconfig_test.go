package access

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
)

// In every case the guest has yet to apply any binding.
func TestWhichGenerationIsPublishedAndWhichAreBound(t *testing.T) {
	current := componenttest.NewKeys(t)
	signer := keys.Signer{Keys: current, Issuer: &keys.Issuer{Entropy: keys.SystemEntropy(), Now: time.Now()}}
	masters := keys.Subject{CommonName: "admin", Groups: []string{"system:masters"}}

	for name, tc := range map[string]struct {
		stored    *keys.Subject
		spec      string
		keys      component.Keys
		published int32
		bound     string
	}{
		"a new cluster":              {spec: `generation: 3`, published: 3, bound: "3 4"},
		"an unchanged generation":    {stored: new(keys.Admin(1)), spec: `generation: 1`, published: 1, bound: "1 2"},
		"a raised generation waits":  {stored: new(keys.Admin(0)), spec: `generation: 5`, published: 0, bound: "0 5 6"},
		"a lowered generation stays": {stored: new(keys.Admin(2)), spec: `generation: 1`, published: 2, bound: "2 3"},

		"system:masters stays":                 {stored: &masters, published: irrevocable},
		"system:masters waits for the binding": {stored: &masters, spec: `generation: 1`, published: irrevocable, bound: "1 2"},
		"system:masters as the CAs rotate":     {stored: &masters, keys: component.Keys{ReplacesFirstCA: true}, published: irrevocable, bound: "0 1"},
		"system:masters under the new CA":      {stored: &masters, keys: component.Keys{ReplacesFirstCA: true, SignsWithLaterCA: true}, published: 0, bound: "0 1"},
	} {
		t.Run(name, func(t *testing.T) {
			call := componenttest.Call{Spec: componenttest.Parse(t, "kubeconfig: {"+tc.spec+"}"), Keys: tc.keys}
			call.Keys.Current = current
			if tc.stored != nil {
				meta := (&cluster.Cluster{Name: "demo"}).Meta(cluster.ComponentControlPlane, cluster.RoleKubeconfig)
				call.Observed = []manifest.Object{&corev1.Secret{ObjectMeta: meta, Data: signer.Issue(keys.ClientCA, *tc.stored, nil)}}
			}
			in, _, _ := call.Resolve(t, Component)
			in.Cluster.Endpoint.Advertised = cluster.Address{Host: "api.example.com", APIPort: 6443}
			result := Component.Build(in)

			data := result.Secrets[0].Data
			if published, isAdmin := keys.AdminGeneration(data["tls.crt"]); !isAdmin || published != tc.published {
				t.Errorf("generation %d is published; want %d", published, tc.published)
			}
			if hasArgoKeys := json.Valid(data["config"]); hasArgoKeys != (tc.published != irrevocable) {
				t.Errorf("Argo CD's config is %q", data["config"])
			}
			var bound []string
			for _, binding := range result.GuestObjects {
				for _, subject := range binding.(*rbacv1.ClusterRoleBinding).Subjects {
					bound = append(bound, strings.TrimPrefix(subject.Name, "managed-cluster:admin:"))
				}
			}
			if got := strings.Join(bound, " "); got != tc.bound {
				t.Errorf("the bound generations are %q; want %q", got, tc.bound)
			}
		})
	}
}
