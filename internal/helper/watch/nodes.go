package watch

import (
	"context"
	"errors"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/apiservice"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/nodes"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A nodeWatcher reports on the guest's Nodes, drains and removes them, and keeps the API's
// Endpoints on the right port.
type nodeWatcher struct {
	*Server
	reach    nodes.Reach
	pods     nodes.PodReach
	errorLog loop.ErrorLog

	// While the guest has no Node, nothing is due until an object changes. Nodes are checked regularly.
	hasNoNode bool
	chore     chore
}

func (w *nodeWatcher) step(ctx context.Context) time.Duration {
	current := w.session.Load()
	if current == nil {
		w.withdrawDrain()
		w.chore.drop()
		return w.sessionInterval()
	}
	bundle, err := w.Bundles.latest()
	if err != nil {
		return idleInterval // the deliverer warns of it
	}
	if w.hasNoNode && !w.chore.isDue(ctx, current.client, bundle.EndpointsPort, nodes.All, nodes.DrainRequest, apiservice.Endpoints) {
		return untilBeat()
	}
	list, err := nodes.List(ctx, current.client, bundle.PoolLabel)
	if err != nil {
		w.log(err)
		w.withdrawDrain()
		return time.Second
	}

	sum := nodes.Count(list)
	sum.Unreachable = w.reach.Round(time.Now(), current.since, list, func(node string) error { return nodes.AskKubelet(ctx, current.client, node) })
	if bundle.CheckPods {
		sum.PodsUnreachable = w.pods.Round(time.Now(), list, func() ([]nodes.Knock, error) {
			if w.reach.AnyFailing() {
				return nil, errors.New("the tunnel itself is at fault")
			}
			return nodes.KnockOnDNS(ctx, current.client)
		})
	}
	drain, drainErr := nodes.Drain(ctx, current.client, list, bundle.Pools, time.Now())
	sum.Drain = &drain
	if ctx.Err() != nil || w.session.Load() != current {
		return shortInterval
	}
	w.Update(func(r *protocol.Report) { r.Nodes = sum })
	var unapproved error
	if len(list) > 0 {
		unapproved = nodes.ApproveKubelets(ctx, current.client, bundle.KubeletCertificates)
	}
	err = errors.Join(
		drainErr, unapproved,
		nodes.Remove(ctx, current.client, nodes.Stale(list, bundle.Pools)),
		apiservice.SetPort(ctx, current.client, bundle.EndpointsPort),
	)
	w.log(err)

	if w.hasNoNode = len(list) == 0; w.hasNoNode {
		if err == nil {
			w.chore.finish()
		}
		return untilBeat()
	}
	w.chore.drop()

	// However large the guest, it is asked for no more than twenty Nodes a second.
	return max(5*time.Second, time.Duration(len(list))*time.Second/20)
}

// withdrawDrain stops reporting on a drain that this replica can no longer see.
func (w *nodeWatcher) withdrawDrain() {
	w.Update(func(r *protocol.Report) {
		if r.Nodes != nil {
			r.Nodes.Drain = &protocol.DrainReport{}
		}
	})
}

func (w *nodeWatcher) log(err error) {
	w.errorLog.Warn("Cannot look after the guest's Nodes and Endpoints", err)
}
