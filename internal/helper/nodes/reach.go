package nodes

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

const (
	// perRound bounds the work on a large guest, whose Nodes take turns.
	perRound = 8

	// A tunnel reconnects now and then, which reconnectGrace allows for. warmUp is how long it may
	// take to connect a Node that has just become ready, or a replica that has just started.
	reconnectGrace = 10 * time.Second
	warmUp         = 45 * time.Second
)

// Reach tracks which ready Nodes the API server cannot reach.
type Reach struct {
	failing map[string]*failure
	last    string // the Node after which the next round goes on
}

type failure struct {
	since   time.Time
	message string
}

// Round asks some kubelets, and returns the first Node that has been out of reach
// for long enough, and why. The API server has been up since serverUp.
func (r *Reach) Round(now, serverUp time.Time, nodes []Node, ask func(node string) error) string {
	ready := slices.DeleteFunc(slices.Clone(nodes), func(n Node) bool { return !n.isReady() })
	names := r.choose(ready)
	answers := make([]error, len(names))
	var asking sync.WaitGroup
	for i, name := range names {
		asking.Go(func() { answers[i] = loop.Try(func() error { return ask(name) }) })
	}
	asking.Wait()

	// The first error is kept. A broken tunnel alternates between errors, and the report would keep
	// changing.
	failing := map[string]*failure{}
	for i, name := range names {
		if answers[i] != nil {
			if failing[name] = r.failing[name]; failing[name] == nil {
				failing[name] = &failure{now, quote.Text(answers[i].Error())}
			}
		}
	}
	r.failing = failing

	for _, node := range ready {
		f := failing[node.Name]
		if f != nil && now.Sub(f.since) >= reconnectGrace && now.Sub(serverUp) >= warmUp && now.Sub(node.Ready.LastTransitionTime.Time).Abs() >= warmUp {
			return node.Name + ": " + f.message
		}
	}
	return ""
}

// AnyFailing reports whether a kubelet failed to answer in the last round.
func (r *Reach) AnyFailing() bool { return len(r.failing) > 0 }

// choose returns the Nodes that are failing, and others in turn.
func (r *Reach) choose(ready []Node) []string {
	var names []string
	for _, node := range ready {
		if r.failing[node.Name] != nil {
			names = append(names, node.Name)
		}
	}
	start := max(0, slices.IndexFunc(ready, func(n Node) bool { return n.Name > r.last }))
	for _, node := range slices.Concat(ready[start:], ready[:start]) {
		if len(names) < perRound && r.failing[node.Name] == nil {
			names, r.last = append(names, node.Name), node.Name
		}
	}
	return names
}

// AskKubelet takes the same route as logs and exec: from the API server, through its tunnel if it
// has one, to the kubelet.
func AskKubelet(ctx context.Context, client *kube.Client, node string) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	// A kubelet answers in plain text, whose status and body the client gives only through the error.
	switch err := client.REST.Get().AbsPath("/api/v1/nodes", node, "proxy/healthz").MaxRetries(0).Do(ctx).Error(); {
	case err == nil, strings.Contains(err.Error(), "[-]"): // an unhealthy kubelet is still reachable
		return nil
	case apierrors.IsUnauthorized(err), apierrors.IsForbidden(err):
		return errors.New("its kubelet refuses the API server's credentials")
	case ctx.Err() != nil:
		return errors.New("its kubelet does not answer")
	default:
		return errors.New(strings.TrimPrefix(err.Error(), "error trying to reach service: "))
	}
}
