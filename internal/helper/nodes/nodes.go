// Package nodes counts the guest's Nodes, checks that the API server reaches them, drains those of
// agent pods that are scaled away, and removes them once the pods have gone.
package nodes

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// A Node has the fields of a guest's Node that the helper needs.
type Node struct {
	Name, Pool string
	Ready      Condition

	// Cordoned is set if a drain made the Node Unschedulable.
	Unschedulable, Cordoned bool
}

// A Condition is a condition of a Node.
type Condition struct {
	Type, Reason, Message string
	Status                metav1.ConditionStatus
	LastTransitionTime    metav1.Time
}

func (n Node) isReady() bool { return n.Ready.Status == metav1.ConditionTrue }

// All selects the guest's Nodes.
var All = kube.Query{Path: "/api/v1/nodes", PageSize: 50}

// List returns the guest's Nodes, sorted by name.
func List(ctx context.Context, client *kube.Client, poolLabel string) ([]Node, error) {
	type object struct {
		Metadata struct {
			Name                string
			Labels, Annotations map[string]string
		}
		Spec   struct{ Unschedulable bool }
		Status struct{ Conditions []Condition }
	}
	var nodes []Node
	err := kube.Each(ctx, client, All, func(item object) {
		node := Node{Name: item.Metadata.Name, Pool: item.Metadata.Labels[poolLabel]}
		node.Unschedulable, node.Cordoned = item.Spec.Unschedulable, item.Metadata.Annotations[annotationCordoned] != ""
		for _, condition := range item.Status.Conditions {
			if condition.Type == "Ready" {
				node.Ready = condition
			}
		}
		nodes = append(nodes, node)
	})
	return nodes, err
}

// Count sums up the Nodes.
func Count(nodes []Node) *protocol.Nodes {
	sum := &protocol.Nodes{Total: int32(len(nodes)), ReadyByPool: map[string]int32{}, NotReady: map[string]string{}}
	for _, node := range nodes {
		if node.isReady() {
			sum.Ready++
		}
		switch {
		case node.Pool == "":
		case node.isReady():
			sum.ReadyByPool[node.Pool]++
		case sum.NotReady[node.Pool] == "":
			sum.NotReady[node.Pool] = node.Name + ": " + quote.Text(cmp.Or(node.Ready.Message, node.Ready.Reason, "its kubelet has not reported yet"))
		}
	}
	return sum
}

// Stale returns the Nodes of agent pods that will not return. Such a Node's Ready condition is
// Unknown, and a Deployment's Node must also have been replaced.
func Stale(nodes []Node, pools []protocol.Pool) []string {
	ready := Count(nodes).ReadyByPool
	var stale []string
	for _, node := range nodes {
		if node.Pool == "" || node.Ready.Status != metav1.ConditionUnknown {
			continue
		}
		var pool protocol.Pool // a pool that is not listed has no replicas
		if i := slices.IndexFunc(pools, func(p protocol.Pool) bool { return p.Name == node.Pool }); i >= 0 {
			pool = pools[i]
		}
		gone := ready[node.Pool] >= pool.Replicas
		if pool.StatefulSet != "" {
			ordinal, ordered := protocol.Ordinal(pool.StatefulSet, node.Name)
			gone = !ordered || ordinal >= pool.Replicas
		}
		if gone {
			stale = append(stale, node.Name)
		}
	}
	return stale
}

// Remove deletes Nodes. Every replica calls it, so a Node may be gone already.
func Remove(ctx context.Context, client *kube.Client, names []string) error {
	var problems []error
	for _, name := range names {
		if err := client.Resource(kube.Core("nodes")).Delete(ctx, name, metav1.DeleteOptions{}); err == nil {
			slog.Info("Removed the Node " + name)
		} else if !apierrors.IsNotFound(err) {
			problems = append(problems, err)
		}
	}
	return errors.Join(problems...)
}
