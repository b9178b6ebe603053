package nodes

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// annotationCordoned marks the Nodes that a drain has cordoned. No others are ever uncordoned.
const annotationCordoned = "managedcluster.fn.crossplane.io/cordoned"

// DrainRequest selects the ConfigMap that Drain reads.
var DrainRequest = kube.Named("/api/v1/namespaces/"+protocol.DrainNamespace+"/configmaps", protocol.DrainConfigMap)

// Drain takes one step of the drain that the function has requested, and uncordons the Nodes that
// are wanted again. Every replica calls it, and all choose the same Nodes.
func Drain(ctx context.Context, client *kube.Client, nodes []Node, pools []protocol.Pool, now time.Time) (protocol.DrainReport, error) {
	drain, err := readDrain(ctx, client)
	if err != nil {
		return protocol.DrainReport{}, err
	}
	report := protocol.DrainReport{ID: drain.ID}
	var leaving []Node
	for _, down := range drain.ScaleDowns {
		for _, node := range surplus(nodes, down) {
			leaving = append(leaving, node)
			if !down.StatefulSet && down.Replicas > 0 {
				report.Chosen = append(report.Chosen, node.Name)
			}
		}
	}
	slices.Sort(report.Chosen)
	staying := slices.DeleteFunc(slices.Clone(nodes), func(node Node) bool {
		return slices.ContainsFunc(leaving, func(other Node) bool { return other.Name == node.Name })
	})

	// A cluster that is to have no node cannot satisfy the PDBs in kube-system, such as CoreDNS's.
	skipSystem := drain.NoAgentsLeft && !slices.ContainsFunc(staying, Node.isReady)
	report.Blocker = cordonAndEvict(ctx, client, leaving, skipSystem, now)

	var problems []error
	for _, node := range wantedAgain(staying, pools) {
		problems = append(problems, setCordon(ctx, client, node.Name, false))
	}
	return report, errors.Join(problems...)
}

func readDrain(ctx context.Context, client *kube.Client) (drain protocol.Drain, err error) {
	object, err := client.Resource(kube.Core("configmaps")).Namespace(protocol.DrainNamespace).Get(ctx, protocol.DrainConfigMap, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return drain, nil
	} else if err != nil {
		return drain, err
	}
	text, _, _ := unstructured.NestedString(object.Object, "data", protocol.DrainKey)
	if err := json.Unmarshal([]byte(text), &drain); err != nil {
		return protocol.Drain{}, fmt.Errorf("cannot read the ConfigMap %s: %w", protocol.DrainConfigMap, err)
	}
	return drain, nil
}

// surplus returns the Nodes that a scale-down removes. It leaves out those whose kubelets have
// stopped reporting, since such a kubelet cannot stop an evicted pod.
func surplus(nodes []Node, down protocol.ScaleDown) []Node {
	var found []Node
	for _, node := range nodes {
		if node.Pool == "" || node.Ready.Status == metav1.ConditionUnknown || !strings.HasPrefix(node.Name, down.Name+"-") {
			continue
		}
		// While a pool changes its kind, its StatefulSet and its Deployment have the same name.
		if ordinal, ordered := protocol.Ordinal(down.Name, node.Name); ordered == down.StatefulSet && (!ordered || ordinal >= down.Replicas) {
			found = append(found, node)
		}
	}
	if down.StatefulSet {
		return found
	}
	rank := func(node Node) int {
		return slices.Index([]bool{node.Cordoned, node.Unschedulable, !node.isReady(), true}, true)
	}
	slices.SortFunc(found, func(a, b Node) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Name, b.Name)) })
	return found[:max(0, len(found)-int(down.Replicas))]
}

// wantedAgain returns the Nodes that a drain has cordoned, and whose pods are to stay after all.
// A Node looks ready for most of a minute after its pod has gone, and must stay cordoned.
func wantedAgain(staying []Node, pools []protocol.Pool) []Node {
	ready := Count(staying).ReadyByPool
	var wanted []Node
	for _, node := range staying {
		i := slices.IndexFunc(pools, func(pool protocol.Pool) bool { return pool.Name == node.Pool })
		if i < 0 || !node.Cordoned || !node.isReady() {
			continue
		}
		stays := ready[node.Pool] <= pools[i].Replicas
		if pools[i].StatefulSet != "" {
			ordinal, ordered := protocol.Ordinal(pools[i].StatefulSet, node.Name)
			stays = ordered && ordinal < pools[i].Replicas
		}
		if stays {
			wanted = append(wanted, node)
		}
	}
	return wanted
}

func setCordon(ctx context.Context, client *kube.Client, node string, cordoned bool) error {
	value, verb := "null", "Uncordoned"
	if cordoned {
		value, verb = `"true"`, "Cordoned"
	}
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":{%q:%s}},"spec":{"unschedulable":%t}}`, annotationCordoned, value, cordoned)
	_, err := client.Resource(kube.Core("nodes")).Patch(ctx, node, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: kube.Manager})
	if err == nil {
		slog.Info(verb + " the Node " + node)
	}
	return err
}
