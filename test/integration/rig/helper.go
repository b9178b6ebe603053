package rig

import (
	"encoding/json"
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// reportHealthy writes what the control plane's helpers would if all went well.
func (h *Host) reportHealthy(tb testing.TB, composed []*unstructured.Unstructured) {
	tb.Helper()
	find := func(kind, role string) *unstructured.Unstructured {
		for _, u := range composed {
			if u.GetKind() == kind && u.GetLabels()[cluster.LabelRole] == role {
				return u
			}
		}
		return nil
	}
	servers, bundle, reports := find("StatefulSet", cluster.ComponentControlPlane), find("Secret", cluster.RoleBundle), find("ConfigMap", cluster.RoleReport)
	if servers == nil || bundle == nil || reports == nil {
		return
	}

	var helperConfig protocol.Guest
	Must(tb, json.Unmarshal(As[corev1.Secret](tb, bundle).Data[protocol.GuestFile], &helperConfig))
	report := protocol.Report{Version: protocol.Version, Nodes: &protocol.Nodes{ReadyByPool: map[string]int32{}}}
	for _, stack := range helperConfig.Stacks {
		report.Stacks = append(report.Stacks, protocol.StackReport{Name: stack.Name, Revision: stack.Revision})
	}
	for _, pool := range helperConfig.Pools {
		report.Nodes.ReadyByPool[pool.Name] = pool.Replicas
		report.Nodes.Total += pool.Replicas
		report.Nodes.Ready += pool.Replicas
	}

	data := map[string]any{}
	for i := range *As[appsv1.StatefulSet](tb, servers).Spec.Replicas {
		data[fmt.Sprintf("%s-%d", servers.GetName(), i)] = tree.JSON(report)
	}
	patch := identity(reports)
	patch.Object["data"] = data
	live, err := h.Put(tb, "helper", patch)
	Must(tb, err)
	*reports = *live
}
