package nodes

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
)

const (
	// The tunnel dials a pod from a random node, which is the pod's own at most half the time. So enoughAnswers
	// in a row do not come from a network that is broken everywhere. They may miss one bad node among many.
	enoughAnswers = 16

	// A new node takes a while to get its routes.
	enoughFailures = 4
	routingGrace   = time.Minute

	// Each knock leaves a line in the tunnel's log, so a network that works is left alone for this long.
	rest = 10 * time.Minute
)

// A Knock is an attempt to connect to a pod.
type Knock struct {
	Pod      string
	Answered bool
}

// PodReach tracks whether Nodes reach the pods of other Nodes.
type PodReach struct {
	nodes     []string
	restUntil time.Time

	answers, failures int
	firstFailure      time.Time
	unreachable       string
}

// Round knocks if that is due, and returns a pod that has been out of some Nodes' reach for long enough.
// An error of knock leaves the verdict as it is, and having nothing to knock on withdraws it.
func (r *PodReach) Round(now time.Time, nodes []Node, knock func() ([]Knock, error)) string {
	var ready []string
	for _, node := range nodes {
		if node.isReady() {
			ready = append(ready, node.Name)
		}
	}
	if len(ready) < 2 {
		*r = PodReach{}
		return ""
	}
	if !slices.Equal(ready, r.nodes) {
		*r = PodReach{nodes: ready, unreachable: r.unreachable}
	}
	if now.Before(r.restUntil) {
		return ""
	}

	knocks, err := knock()
	if err == nil && len(knocks) == 0 {
		*r = PodReach{nodes: ready, restUntil: now.Add(routingGrace / 2)}
	}
	for _, k := range knocks {
		if k.Answered {
			r.answers++
			continue
		}
		if r.answers, r.failures = 0, r.failures+1; r.failures == 1 {
			r.firstFailure = now
		}
		if r.unreachable == "" && r.failures >= enoughFailures && now.Sub(r.firstFailure) >= routingGrace {
			r.unreachable = k.Pod
		}
	}
	if r.answers >= enoughAnswers {
		*r = PodReach{nodes: ready, restUntil: now.Add(rest)}
	}
	return r.unreachable
}

// KnockOnDNS has the API server connect to a closed port of a few CoreDNS pods, by the way that calls to webhooks
// take. A refusal shows that packets pass both ways, and leaves no connection that the next knock would use again.
// It knocks on nothing if a NetworkPolicy might drop the packets.
func KnockOnDNS(ctx context.Context, client *kube.Client) ([]Knock, error) {
	const system = "/namespaces/kube-system/"
	guarded := false
	if err := kube.Each(ctx, client, kube.Query{Path: "/apis/networking.k8s.io/v1" + system + "networkpolicies", PageSize: 50}, func(struct{}) { guarded = true }); guarded || err != nil {
		return nil, err
	}
	type pod struct {
		Metadata struct{ Name, DeletionTimestamp string }
		Spec     struct{ NodeName string }
		Status   struct{ Conditions []Condition }
	}
	var pods []pod
	err := kube.Each(ctx, client, kube.Query{Path: "/api/v1" + system + "pods", LabelSelector: "k8s-app=kube-dns", PageSize: 50}, func(p pod) {
		ready := slices.ContainsFunc(p.Status.Conditions, func(c Condition) bool { return c.Type == "Ready" && c.Status == "True" })
		if ready && p.Metadata.DeletionTimestamp == "" && len(pods) < perRound {
			pods = append(pods, p)
		}
	})
	if err != nil {
		return nil, err
	}

	ctx, cancel := context.WithTimeout(ctx, 8*time.Second) // An agent gives up after five.
	defer cancel()
	outcomes := make([]error, len(pods))
	var knocking sync.WaitGroup
	for i, p := range pods {
		knocking.Go(func() {
			outcomes[i] = loop.Try(func() error {
				return client.REST.Get().AbsPath("/api/v1"+system+"pods", p.Metadata.Name+":9", "proxy/").MaxRetries(0).Do(ctx).Error()
			})
		})
	}
	knocking.Wait()

	var knocks []Knock
	for i, p := range pods {
		answered, conclusive := judgeKnock(outcomes[i])
		if !conclusive {
			return nil, outcomes[i]
		}
		knocks = append(knocks, Knock{Pod: p.Metadata.Name + " on " + p.Spec.NodeName, Answered: answered})
	}
	return knocks, nil
}

// judgeKnock goes by what the agent said of its own dial. Any other error may be the tunnel's or the API server's.
func judgeKnock(err error) (answered, conclusive bool) {
	if err == nil {
		return true, true
	}
	_, cause, _ := strings.Cut(err.Error(), ":9: ")
	switch strings.TrimPrefix(cause, "connect: ") {
	case "connection refused":
		return true, true
	case "i/o timeout", "no route to host", "network is unreachable":
		return false, true
	}
	return false, false
}
