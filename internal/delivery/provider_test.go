package delivery

import (
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

func TestNamesakesInTwoNamespacesShareNoProviderConfigName(t *testing.T) {
	a := NewProviderConfig(&cluster.Cluster{Name: "demo", Namespace: "team-a"})
	b := NewProviderConfig(&cluster.Cluster{Name: "demo", Namespace: "team-b"})
	if a.Name == b.Name {
		t.Errorf("both are named %s", a.Name)
	}
}
