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

const (
	// drainTimeout is how long a scale-down waits for a control plane that says nothing of
	// the drain. A drain that is held up in a working guest has no time limit.
	drainTimeout = 10 * time.Minute
)

type drainSection struct {
	// WaitingSince is when drainTimeout began to run, if it is running.
	WaitingSince string `json:"drainWaitingSince"`
}

// A scaleDown is a running workload that has more pods than the spec asks for.
type scaleDown struct {
	protocol.ScaleDown
	live observed.Workload

	// wanted is nil if the spec no longer has the workload.
	wanted *component.Workload
}

// drain makes a scale-down of the pools wait until the guest's pods have left the Nodes
// that are to go. Until then the workloads keep their replicas, and a removed pool stays.
// It returns the pods of a Deployment whose Nodes have been drained.
func drain(in component.Input, servers []reports.PodReport, result *component.Result) (drained []string) {
	c, host, now := in.Cluster, in.Host, in.Now
	result.State = state.Of(drainSection{})
	var downs []scaleDown
	if !c.Hibernate {
		downs = scaleDowns(host, result)
	}
	downs = slices.DeleteFunc(downs, func(down scaleDown) bool {
		why := cannotDrain(down, servers)
		if why != "" {
			result.Warnings = append(result.Warnings, "the Nodes of "+down.Name+" are removed without a drain, because "+why)
		}
		return why != ""
	})
	order := drainOrder(c, downs)
	configMap := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Name: protocol.DrainConfigMap, Namespace: protocol.DrainNamespace},
		Data:       map[string]string{protocol.DrainKey: tree.JSON(order)},
	}
	// An empty order replaces one that a restored snapshot may hold.
	if len(downs) > 0 || len(c.Agents) > 0 {
		result.GuestObjects = append(result.GuestObjects, configMap)
	}
	if len(downs) == 0 {
		return nil
	}

	var awaited string
	switch report, answered := drainReport(servers, order.ID); {
	// A pod that crashes leaves its last report behind, so a report counts only while a pod is ready.
	case !answered || host.StatefulSet(cluster.ComponentControlPlane).Ready == 0:
		awaited = "the control plane has yet to drain the Nodes that are scaled away"
	case report.Blocker != "":
		result.Blockers = append(result.Blockers, condition.Newf(condition.Draining, "the agents that are scaled away stay until their Nodes are drained: %.1000s", report.Blocker))
		keepAgents(c, host, downs, result)
		return drained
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

// choosesPods reports whether it is up to a Deployment which of its pods go.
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

// cannotDrain says why a drain would never end, or would empty the wrong Nodes.
func cannotDrain(down scaleDown, servers []reports.PodReport) string {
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

func drainOrder(c *cluster.Cluster, downs []scaleDown) protocol.Drain {
	var order protocol.Drain
	if len(downs) == 0 {
		return order
	}
	for _, down := range downs {
		order.ScaleDowns = append(order.ScaleDowns, down.ScaleDown)
	}
	order.NoAgentsLeft = !slices.ContainsFunc(c.Agents, func(pool cluster.Pool) bool { return pool.Replicas > 0 })
	order.ID = cluster.Hash(tree.JSON(order))
	return order
}

// drainReport returns the report of the replica that has got furthest.
func drainReport(servers []reports.PodReport, id string) (best protocol.DrainReport, answered bool) {
	for _, report := range servers {
		if nodes := report.Nodes; nodes != nil && nodes.Drain != nil && nodes.Drain.ID == id && (!answered || nodes.Drain.Blocker == "") {
			best, answered = *nodes.Drain, true
		}
	}
	return best, answered
}

// keepAgents keeps the pods of the scale-downs running, with all that they use.
func keepAgents(c *cluster.Cluster, host *observed.Host, downs []scaleDown, result *component.Result) {
	var removed []scaleDown
	for _, down := range downs {
		if down.wanted != nil {
			down.wanted.KeepReplicas = down.live.Wanted
		} else {
			removed = append(removed, down)
		}
	}
	if len(removed) == 0 {
		return
	}
	built := map[string]bool{}
	for _, object := range result.All() {
		built[observed.RefOf(object).Key()] = true
	}
	for key, stored := range host.AllComposed("") {
		role := stored.Labels[cluster.LabelRole]
		if !built[key] && (slices.ContainsFunc(removed, func(down scaleDown) bool { return down.uses(stored) }) || (role == roleSecret && len(c.Agents) == 0)) {
			result.Unchanged = append(result.Unchanged, &stored.PartialObjectMetadata)
		}
	}
}

// uses reports whether an object is the workload itself, or its Service, its PDB or one of its claims.
func (down scaleDown) uses(object observed.Object) bool {
	name := object.Name
	for _, template := range observed.As[appsv1.StatefulSet](down.live.Object).Spec.VolumeClaimTemplates {
		if _, isClaim := protocol.Ordinal(template.Name+"-"+down.Name, name); isClaim {
			return true
		}
	}
	return name == down.Name
}
