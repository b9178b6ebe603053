package nodes

import (
	"strings"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func names(nodes []Node) string {
	var all []string
	for _, node := range nodes {
		all = append(all, node.Name)
	}
	return strings.Join(all, " ")
}

func TestWhichNodesAScaleDownRemoves(t *testing.T) {
	const mixed = "w-0/p/True w-1/p/True w-10/p/False w-2/p/Unknown w-3//True w-x-a/p/True other-5/q/True"
	for name, c := range map[string]struct {
		nodes string
		down  protocol.ScaleDown
		want  string
	}{
		"a StatefulSet's last":     {mixed, protocol.ScaleDown{Name: "w", StatefulSet: true, Replicas: 1}, "w-1 w-10"},
		"all of a Deployment's":    {mixed, protocol.ScaleDown{Name: "w"}, "w-x-a"},
		"the cordoned, the broken": {"w-a/p/True w-b/p/False w-c/p/True/cordoned", protocol.ScaleDown{Name: "w", Replicas: 1}, "w-c w-b"},
		"pods that have no Node":   {"w-a/p/True w-b/p/Unknown", protocol.ScaleDown{Name: "w", Replicas: 2}, ""},
	} {
		t.Run(name, func(t *testing.T) { ht.Equal(t, names(surplus(parse(c.nodes), c.down)), c.want) })
	}
}

func TestOnlyNodesWhosePodsStayAreUncordoned(t *testing.T) {
	pools := []protocol.Pool{{Name: "fixed", Replicas: 2, StatefulSet: "w"}, {Name: "burst", Replicas: 2}}
	for name, c := range map[string]struct{ nodes, want string }{
		"a StatefulSet":              {"w-0/fixed/True w-1/fixed/True/cordoned w-2/fixed/True/cordoned", "w-1"},
		"a Deployment that regrew":   {"a/burst/True b/burst/True/cordoned c/burst/Unknown/cordoned", "b"},
		"a Deployment that shrank":   {"a/burst/True b/burst/True c/burst/True/cordoned", ""},
		"a pool that has been taken": {"old-0/old/True/cordoned", ""},
	} {
		t.Run(name, func(t *testing.T) { ht.Equal(t, names(wantedAgain(parse(c.nodes), pools)), c.want) })
	}
}
