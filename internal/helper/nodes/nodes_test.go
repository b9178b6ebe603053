package nodes

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// parse reads Nodes as name/pool/status, or name/pool/status/cordoned.
func parse(text string) (nodes []Node) {
	for _, node := range strings.Fields(text) {
		parts := strings.Split(node, "/")
		nodes = append(nodes, Node{Name: parts[0], Pool: parts[1], Ready: Condition{Status: metav1.ConditionStatus(parts[2])}, Cordoned: len(parts) > 3})
	}
	return nodes
}

func TestOnlySilentNodesWhosePodsWillNotReturnAreStale(t *testing.T) {
	pools := []protocol.Pool{{Name: "fixed", Replicas: 2, StatefulSet: "demo-fixed"}, {Name: "burst", Replicas: 2}}
	for name, c := range map[string]struct{ nodes, want string }{
		"a pod that is being replaced":  {"demo-fixed-0/fixed/Unknown demo-fixed-1/fixed/Unknown", ""},
		"a scale-down":                  {"demo-fixed-2/fixed/Unknown demo-fixed-10/fixed/Unknown", "demo-fixed-2 demo-fixed-10"},
		"a pod that is still stopping":  {"demo-fixed-2/fixed/True demo-fixed-3/fixed/False demo-fixed-4/fixed/", ""},
		"a pool that changed its kind":  {"demo-fixed-5d4f8-x7k2p/fixed/Unknown", "demo-fixed-5d4f8-x7k2p"},
		"a Deployment that is short":    {"a/burst/True b/burst/Unknown demo-fixed-0/fixed/True", ""},
		"a Deployment that is complete": {"a/burst/True b/burst/Unknown c/burst/True", "b"},
		"a pool that is gone":           {"old-0/old/Unknown old-1/old/True", "old-0"},
		"a machine":                     {"machine//Unknown", ""},
	} {
		t.Run(name, func(t *testing.T) { ht.Equal(t, Stale(parse(c.nodes), pools), strings.Fields(c.want)) })
	}
}

func TestNodesAreListedCountedAndRemoved(t *testing.T) {
	api := ht.NewAPI(t)
	api.Put(t, "/api/v1/nodes/a", `{kind: Node, metadata: {labels: {pool: p}}, status: {conditions: [{type: Ready, status: "True"}, {type: DiskPressure, status: "False"}]}}`)
	api.Put(t, "/api/v1/nodes/b", `{kind: Node, metadata: {labels: {pool: p}}, status: {conditions: [{type: Ready, status: "False", message: no network}]}}`)
	api.Put(t, "/api/v1/nodes/c", `{kind: Node, metadata: {labels: {pool: p}}}`)
	api.Put(t, "/api/v1/nodes/machine", `{kind: Node, status: {conditions: [{type: Ready, status: "True"}]}}`)
	list, err := List(t.Context(), api.Client, "pool")
	ht.Must(t, err)
	ht.Equal(t, Count(list), &protocol.Nodes{Total: 4, Ready: 2, ReadyByPool: map[string]int32{"p": 1}, NotReady: map[string]string{"p": "b: no network"}})

	ht.Must(t, Remove(t.Context(), api.Client, []string{"gone-already", "c"}))
	ht.Equal(t, api.Get("/api/v1/nodes/c"), nil)

	ht.Must(t, AskKubelet(t.Context(), api.Client, "a"))
	api.Refuse("GET /api/v1/nodes/a/proxy/healthz", apierrors.NewServiceUnavailable("error trying to reach service: No agent available"))
	ht.Equal(t, fmt.Sprint(AskKubelet(t.Context(), api.Client, "a")), "No agent available")
}

func TestANodeIsUnreachableOnlyAfterItsGrace(t *testing.T) {
	start, longAgo := time.Now(), time.Now().Add(-time.Hour)
	for name, c := range map[string]struct {
		serverUp, ready time.Time
		grace           time.Duration
	}{
		"a tunnel that breaks": {longAgo, longAgo, reconnectGrace},
		"a new replica":        {start, longAgo, warmUp},
		"a new Node":           {longAgo, start, warmUp},
	} {
		t.Run(name, func(t *testing.T) {
			var reach Reach
			nodes := parse("down//False n//True")
			nodes[1].Ready.LastTransitionTime = metav1.NewTime(c.ready)
			round := func(after time.Duration, answer error) string {
				return reach.Round(start.Add(after), c.serverUp, nodes, func(string) error { return answer })
			}
			ht.Equal(t, []string{round(0, errors.New("first")), round(c.grace-1, errors.New("second")), round(c.grace, errors.New("third")), round(c.grace, nil)}, []string{"", "", "n: first", ""})
		})
	}
}

func TestTheNodesOfALargeGuestTakeTurns(t *testing.T) {
	var nodes []Node
	for i := range 100 {
		nodes = append(nodes, parse(fmt.Sprintf("n%02d//True", i))...)
	}
	var reach Reach
	var mu sync.Mutex
	var unreachable string
	asked, calls := map[string]bool{}, 0
	for round := range 14 {
		unreachable = reach.Round(time.Now().Add(time.Duration(round)*time.Minute), time.Time{}, nodes, func(node string) error {
			mu.Lock()
			defer mu.Unlock()
			if asked[node], calls = true, calls+1; node == "n50" {
				return errors.New("no route")
			}
			return nil
		})
	}
	ht.Equal(t, []any{len(asked), calls, unreachable}, []any{100, 14 * perRound, "n50: no route"})
}
