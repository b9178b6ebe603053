package agents

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/delivery"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const (
	// drainTimeout is how long a scale-down waits for a control plane that says nothing of
	// the drain. A drain that is held up in a working guest has no time limit.
	drainTimeout = 10 * time.Minute

	// keyWaitingSince is in the order's ConfigMap while drainTimeout runs, and has its start.
	keyWaitingSince = "waitingSince"
)

// A ControlPlane is what a drain needs to know of the control plane's pods.
type ControlPlane struct {
	Ready   bool
	Reports []protocol.Report
}

// A scaleDown is a running workload that has more pods than the spec asks for.
type scaleDown struct {
	protocol.ScaleDown
	live observed.Workload

	// wanted is nil if the spec no longer has the workload.
	wanted *workload.Workload
}

// Drain makes a scale-down of the pools wait until the guest's pods have left the Nodes
// that are to go. Until then the workloads keep their replicas, and a removed pool stays.
func Drain(c *cluster.Cluster, host *observed.World, servers ControlPlane, now time.Time, set *workload.Set) {
	var downs []scaleDown
	if !c.Hibernate {
		downs = scaleDowns(host, set)
	}
	downs = slices.DeleteFunc(downs, func(down scaleDown) bool {
		why := cannotDrain(down, servers)
		if why != "" {
			set.Warnings = append(set.Warnings, "the Nodes of "+down.Name+" are removed without a drain, because "+why)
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
		set.Guest = append(set.Guest, configMap)
	}
	if len(downs) == 0 {
		return
	}

	var awaited string
	switch report, answered := drainReport(servers, order.ID); {
	case !answered:
		awaited = "the control plane has yet to drain the Nodes that are scaled away"
	case report.Blocker != "":
		set.Waits = append(set.Waits, condition.Forf(condition.Draining, "the agents that are scaled away stay until their Nodes are drained: %.1000s", report.Blocker))
		keepAgents(c, host, downs, set)
		return
	default:
		listDrained(set, report.Chosen)
		// A Deployment removes the pods that are not ready first.
		if !slices.ContainsFunc(downs, func(down scaleDown) bool { return down.choosesPods() && down.live.Ready > down.Replicas }) {
			return
		}
		awaited = "the pods of the drained Nodes have yet to turn unready, so that their Deployment removes them and no others"
	}

	stored := delivery.Stack(delivery.StoredBundle(c, host).File(delivery.StackSystem).Content).Find(configMap)
	since, err := time.Parse(time.RFC3339, stored.Text("data", keyWaitingSince))
	if err != nil {
		since = now
	}
	deadline := since.Add(drainTimeout)
	configMap.Data[keyWaitingSince] = since.UTC().Format(time.RFC3339)
	if now.After(deadline) {
		set.Warnings = append(set.Warnings, "agents are removed after ten minutes of waiting, although "+awaited)
		return
	}
	set.Waits = append(set.Waits, condition.Forf(condition.Draining, "%s; if that lasts, the agents are removed at %s", awaited, deadline.UTC().Format(time.RFC3339)))
	keepAgents(c, host, downs, set)
}

// choosesPods reports whether it is up to a Deployment which of its pods go.
func (down scaleDown) choosesPods() bool { return !down.StatefulSet && down.Replicas > 0 }

func scaleDowns(host *observed.World, set *workload.Set) []scaleDown {
	var downs []scaleDown
	for _, kind := range []string{"StatefulSet", "Deployment"} {
		for key, doc := range host.Ours(kind) {
			if doc.Text("metadata", "labels", cluster.LabelComponent) != component || doc.Text("metadata", "deletionTimestamp") != "" {
				continue
			}
			down := scaleDown{ScaleDown: protocol.ScaleDown{Name: doc.Text("metadata", "name"), StatefulSet: kind == "StatefulSet"}, live: observed.WorkloadOf(doc)}
			for i, w := range set.Workloads {
				if workload.RefOf(w.Object).Key() == key {
					down.wanted, down.Replicas = &set.Workloads[i], *workload.Replicas(w.Object)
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
func cannotDrain(down scaleDown, servers ControlPlane) string {
	var seesNodes, drains bool
	for _, report := range servers.Reports {
		seesNodes, drains = seesNodes || report.Nodes != nil, drains || (report.Nodes != nil && report.Nodes.Drain != nil)
	}
	if seesNodes && !drains {
		return "the control plane's pods are of an earlier release; set spec.restartedAt to any new value to replace them"
	}
	if !down.choosesPods() {
		return ""
	}
	for container := range down.live.Items("spec", "template", "spec", "containers") {
		if slices.Equal(tree.Strings(container.Get("readinessProbe", "exec", "command").Value()), readyCommand) {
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
func drainReport(servers ControlPlane, id string) (best protocol.DrainReport, answered bool) {
	for _, report := range servers.Reports {
		if nodes := report.Nodes; nodes != nil && nodes.Drain != nil && nodes.Drain.ID == id && (!answered || nodes.Drain.Blocker == "") {
			best, answered = *nodes.Drain, true
		}
	}
	// A pod that crashes leaves its last report behind.
	return best, answered && servers.Ready
}

// listDrained names the drained pods in the Secret that every agent mounts.
func listDrained(set *workload.Set, pods []string) {
	for i, secret := range set.Secrets {
		if len(pods) == 0 || secret.Labels[cluster.LabelRole] != roleSecret {
			continue
		}
		set.Secrets[i].Derive = func(signer keys.Signer, stored map[string][]byte) workload.Derived {
			derived := secret.Derive(signer, stored)
			derived.Data[protocol.DrainedFile] = []byte(strings.Join(pods, "\n") + "\n")
			return derived
		}
	}
}

// keepAgents keeps the pods of the scale-downs running, with all that they use.
func keepAgents(c *cluster.Cluster, host *observed.World, downs []scaleDown, set *workload.Set) {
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
	for _, object := range set.All() {
		built[workload.RefOf(object).Key()] = true
	}
	for key, doc := range host.Ours("") {
		role := doc.Text("metadata", "labels", cluster.LabelRole)
		if !built[key] && (slices.ContainsFunc(removed, func(down scaleDown) bool { return down.uses(doc) }) || (role == roleSecret && len(c.Agents) == 0)) {
			set.Held = append(set.Held, &metav1.PartialObjectMetadata{
				TypeMeta:   metav1.TypeMeta{APIVersion: doc.Text("apiVersion"), Kind: doc.Text("kind")},
				ObjectMeta: metav1.ObjectMeta{Name: doc.Text("metadata", "name"), Labels: map[string]string{cluster.LabelRole: role}},
			})
		}
	}
}

// uses reports whether an object is the workload itself, or its Service, its PDB or one of its claims.
func (down scaleDown) uses(object wire.Doc) bool {
	name := object.Text("metadata", "name")
	for template := range down.live.Items("spec", "volumeClaimTemplates") {
		if _, isClaim := protocol.Ordinal(template.Text("metadata", "name")+"-"+down.Name, name); isClaim {
			return true
		}
	}
	return name == down.Name
}
