package agents

import (
	"cmp"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// drainTimeout is how long a scale-down waits if the control plane does not report on the drain. A
// drain that a working guest reports as blocked has no time limit.
const drainTimeout = 10 * time.Minute

type drainSection struct {
	// WaitingSince is when the drainTimeout started. It is empty while no timeout is running.
	WaitingSince string `json:"drainWaitingSince"`
}

// A scaleDown is a running workload that has more pods than the spec asks for.
type scaleDown struct {
	protocol.ScaleDown
	live observed.Workload

	// wanted is nil if the spec no longer has the workload.
	wanted *component.Workload
}

// drain delays a scale-down of the pools until the guest's pods have left the Nodes that will be
// removed. Until then the workloads keep their replicas, and a removed pool keeps its objects. It
// returns the names of the Deployments' pods whose Nodes have been drained.
func drain(in component.Input, servers []reports.PodReport, result *component.Result) (drained []string) {
	c, host, now := in.Cluster, in.Host, in.Now
	result.State = state.Of(drainSection{})
	var downs []scaleDown
	if !c.Hibernate {
		downs = scaleDowns(host, result)
	}
	downs = slices.DeleteFunc(downs, func(down scaleDown) bool {
		why := whyNoDrain(down, servers)
		if why != "" {
			result.Warnings = append(result.Warnings, "the Nodes of "+down.Name+" are removed without a drain, because "+why)
		}
		return why != ""
	})
	request := drainRequest(c, downs)
	// The ConfigMap is written even with nothing to drain, to replace one from a restored snapshot.
	if len(downs) > 0 || len(c.Agents) > 0 {
		result.GuestObjects = append(result.GuestObjects, &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{Name: protocol.DrainConfigMap, Namespace: protocol.DrainNamespace},
			Data:       map[string]string{protocol.DrainKey: tree.JSON(request)},
		})
	}
	if len(downs) == 0 {
		return nil
	}

	var awaited string
	switch report, reported := drainReport(servers, request.ID); {
	// A pod that crashes leaves its last report behind, so a report counts only while a pod is ready.
	case !reported || host.StatefulSet(cluster.ComponentControlPlane).Ready == 0:
		awaited = "the control plane has yet to drain the Nodes that are scaled away"
	case report.Blocker != "":
		result.Blockers = append(result.Blockers, condition.Newf(condition.Draining, "the agents that are scaled away stay until their Nodes are drained: %.1000s", report.Blocker))
		keepAgents(c, host, downs, result)
		return nil
	default:
		drained = report.Chosen
		// A Deployment removes the pods that are not ready first.
		if !slices.ContainsFunc(downs, func(down scaleDown) bool { return down.choosesPods() && down.live.Ready > down.Replicas }) {
			return drained
		}
		awaited = "the pods of the drained Nodes have yet to turn unready, so that their Deployment removes them and no others"
	}

	since, err := time.Parse(time.RFC3339, state.Read[drainSection](in.Record).WaitingSince)
	if err != nil {
		since = now
	}
	deadline := since.Add(drainTimeout)
	result.State = state.Of(drainSection{WaitingSince: since.UTC().Format(time.RFC3339)})
	if now.After(deadline) {
		result.Warnings = append(result.Warnings, "agents are removed after ten minutes of waiting, although "+awaited)
		return drained
	}
	result.Blockers = append(result.Blockers, condition.Newf(condition.Draining, "%s; if that lasts, the agents are removed at %s", awaited, deadline.UTC().Format(time.RFC3339)))
	keepAgents(c, host, downs, result)
	return drained
}

// choosesPods reports whether the workload is a Deployment that keeps some pods, so that its
// controller chooses which ones to remove.
func (down scaleDown) choosesPods() bool { return !down.StatefulSet && down.Replicas > 0 }

func scaleDowns(host *observed.Host, result *component.Result) []scaleDown {
	var downs []scaleDown
	for _, kind := range []string{"StatefulSet", "Deployment"} {
		for key, stored := range host.AllComposed(kind) {
			if stored.Labels[cluster.LabelComponent] != cluster.ComponentAgent || stored.Terminating() {
				continue
			}
			down := scaleDown{ScaleDown: protocol.ScaleDown{Name: stored.Name, StatefulSet: kind == "StatefulSet"}, live: stored.Workload()}
			for i, w := range result.Workloads {
				if observed.RefOf(w.Object).Key() == key {
					down.wanted, down.Replicas = &result.Workloads[i], *manifest.Replicas(w.Object)
				}
			}
			if down.live.Wanted > down.Replicas && down.live.Pods > 0 {
				downs = append(downs, down)
			}
		}
	}
	slices.SortStableFunc(downs, func(a, b scaleDown) int { return cmp.Compare(a.Name, b.Name) })
	return downs
}

// whyNoDrain says why a scale-down must go ahead without a drain, or returns "". A drain would never
// end if the control plane's helper cannot drain, and would empty the wrong Nodes if the pods lack
// readyCommand.
func whyNoDrain(down scaleDown, servers []reports.PodReport) string {
	var seesNodes, drains bool
	for _, report := range servers {
		seesNodes, drains = seesNodes || report.Nodes != nil, drains || (report.Nodes != nil && report.Nodes.Drain != nil)
	}
	if seesNodes && !drains {
		return "the control plane's pods are of an earlier release; set spec.restartedAt to any new value to replace them"
	}
	if !down.choosesPods() {
		return ""
	}
	for _, container := range down.live.Template.Spec.Containers {
		if probe := container.ReadinessProbe; probe != nil && probe.Exec != nil && slices.Equal(probe.Exec.Command, readyCommand) {
			return ""
		}
	}
	return "its pods lack the readiness probe that picks the ones to remove; take any readinessProbe out of the podTemplate, or else set spec.restartedAt to any new value"
}

func drainRequest(c *cluster.Cluster, downs []scaleDown) protocol.Drain {
	var request protocol.Drain
	if len(downs) == 0 {
		return request
	}
	for _, down := range downs {
		request.ScaleDowns = append(request.ScaleDowns, down.ScaleDown)
	}
	request.NoAgentsLeft = !slices.ContainsFunc(c.Agents, func(pool cluster.Pool) bool { return pool.Replicas > 0 })
	request.ID = cluster.Hash(tree.JSON(request))
	return request
}

// drainReport returns a replica's report on the request with the given ID. It prefers a report that
// the drain has finished.
func drainReport(servers []reports.PodReport, id string) (best protocol.DrainReport, reported bool) {
	for _, report := range servers {
		if nodes := report.Nodes; nodes != nil && nodes.Drain != nil && nodes.Drain.ID == id && (!reported || nodes.Drain.Blocker == "") {
			best, reported = *nodes.Drain, true
		}
	}
	return best, reported
}

// keepAgents postpones the scale-downs. Their workloads keep their replicas, and a removed pool keeps
// all the objects that its pods use.
func keepAgents(c *cluster.Cluster, host *observed.Host, downs []scaleDown, result *component.Result) {
	for _, down := range downs {
		if down.wanted != nil {
			down.wanted.KeepReplicas = down.live.Wanted
		}
	}
	built := map[string]bool{}
	for _, object := range result.All() {
		built[observed.RefOf(object).Key()] = true
	}
	for key, stored := range host.AllComposed("") {
		ofRemovedPool := slices.ContainsFunc(downs, func(down scaleDown) bool { return down.wanted == nil && down.uses(stored) })
		if !built[key] && (ofRemovedPool || (cluster.RoleOf(&stored) == roleSecret && len(c.Agents) == 0)) {
			result.Unchanged = append(result.Unchanged, &stored.PartialObjectMetadata)
		}
	}
}

// uses reports whether an object is the workload itself, or its Service, its PDB or one of its claims.
func (down scaleDown) uses(object observed.Object) bool {
	for _, template := range observed.As[appsv1.StatefulSet](down.live.Object).Spec.VolumeClaimTemplates {
		if _, isClaim := protocol.Ordinal(template.Name+"-"+down.Name, object.Name); isClaim {
			return true
		}
	}
	return object.Name == down.Name
}
