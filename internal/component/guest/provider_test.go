package guest

import (
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

func TestClustersOfOneNameInTwoNamespacesShareNoProviderConfigName(t *testing.T) {
	a := newProviderConfig(&cluster.Cluster{Name: "demo", Namespace: "team-a"})
	b := newProviderConfig(&cluster.Cluster{Name: "demo", Namespace: "team-b"})
	if a.Name == b.Name {
		t.Errorf("both are named %s", a.Name)
	}
}
