package nodes

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// stuckAfter is how long a pod may outlast its grace period and still hold up a drain.
// After that only a finalizer or a broken kubelet keeps it, and waiting would not help.
const stuckAfter = time.Minute

// A pod has the fields of a Pod that a drain needs.
type pod struct {
	Metadata struct {
		Name, Namespace, UID string
		DeletionTimestamp    *metav1.Time
		OwnerReferences      []metav1.OwnerReference
	}
}

// belongsToNode reports whether a pod would be recreated on the same Node. A Node owns the mirrors
// of its static pods.
func (p pod) belongsToNode() bool {
	owner := metav1.GetControllerOfNoCopy(&metav1.ObjectMeta{OwnerReferences: p.Metadata.OwnerReferences})
	return owner != nil && (owner.Kind == "DaemonSet" || owner.Kind == "Node")
}

// cordonAndEvict cordons the Nodes and evicts their pods. It returns what it is waiting for, or ""
// once the Nodes are empty. A refused eviction is named in preference to a pod that is terminating.
func cordonAndEvict(ctx context.Context, client *kube.Client, nodes []Node, skipSystem bool, now time.Time) string {
	// All Nodes are cordoned first, so that no pod moves to another Node that is being drained.
	var stopping, refused string
	for _, node := range nodes {
		if node.Unschedulable {
			continue
		}
		if err := setCordon(ctx, client, node.Name, true); err != nil {
			return fmt.Sprintf("Node %s cannot be cordoned: %s", node.Name, quote.Text(err.Error()))
		}
		// The scheduler may still be binding a pod to the Node, so eviction waits for the next
		// step.
		stopping = cmp.Or(stopping, "Node "+node.Name+" is being cordoned")
	}
	if stopping != "" {
		return stopping
	}
	for _, node := range nodes {
		pods, err := listPods(ctx, client, node.Name)
		if err != nil {
			return fmt.Sprintf("the pods of Node %s cannot be listed: %s", node.Name, quote.Text(err.Error()))
		}
		for _, p := range pods {
			deleted := p.Metadata.DeletionTimestamp // the end of its grace period
			if p.belongsToNode() || (skipSystem && p.Metadata.Namespace == metav1.NamespaceSystem) || (deleted != nil && now.Sub(deleted.Time) > stuckAfter) {
				continue
			}
			name := fmt.Sprintf("pod %s/%s on Node %s", p.Metadata.Namespace, p.Metadata.Name, node.Name)
			if deleted == nil {
				if err := evict(ctx, client, p); err != nil {
					refused = cmp.Or(refused, name+" cannot be evicted: "+explain(err))
					continue
				}
				slog.Info("Evicted " + name)
			}
			stopping = cmp.Or(stopping, name+" is stopping")
		}
	}
	return cmp.Or(refused, stopping)
}

// listPods returns the pods of a Node that have not finished.
func listPods(ctx context.Context, client *kube.Client, node string) ([]pod, error) {
	query := kube.Query{Path: "/api/v1/pods", FieldSelector: "spec.nodeName=" + node + ",status.phase!=Succeeded,status.phase!=Failed", MetadataOnly: true}
	var pods []pod
	err := kube.Each(ctx, client, query, func(p pod) { pods = append(pods, p) })
	return pods, err
}

// evict sets a precondition on the pod's UID, since a StatefulSet may have recreated the pod on
// another Node.
func evict(ctx context.Context, client *kube.Client, p pod) error {
	eviction := fmt.Appendf(nil, `{"apiVersion":"policy/v1","kind":"Eviction","metadata":{"name":%q},"deleteOptions":{"preconditions":{"uid":%q}}}`, p.Metadata.Name, p.Metadata.UID)
	// The client would otherwise wait and try again ten times when a PDB refuses.
	err := client.REST.Post().AbsPath("/api/v1/namespaces", p.Metadata.Namespace, "pods", p.Metadata.Name, "eviction").
		SetHeader("Content-Type", "application/json").Body(eviction).MaxRetries(0).Do(ctx).Error()
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

// explain prefers the part of a refusal that names the PDB.
func explain(err error) string {
	if cause, found := apierrors.StatusCause(err, "DisruptionBudget"); found {
		return quote.Text(cause.Message)
	}
	return quote.Text(err.Error())
}
