package model

import (
	"encoding/json"
	"fmt"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// runHelpers has every pod report that all is well, and that the guest has what the bundle asks for.
// The reports mention no drain, so the function removes agents without waiting for one.
func (h *Host) runHelpers() error {
	reports := h.Find("ConfigMap", cluster.RoleReport)
	bundle, err := h.bundle()
	if reports == nil || err != nil {
		return err
	}
	ofServer := protocol.Report{Version: protocol.Version, KeepsMetricsAPI: true, Nodes: &protocol.Nodes{ReadyByPool: map[string]int32{}}}
	for _, stack := range bundle.Stacks {
		ofServer.Stacks = append(ofServer.Stacks, protocol.StackReport{Name: stack.Name, Revision: stack.Revision})
	}
	if bundle.Migration != nil {
		ofServer.Migration = &protocol.MigrationReport{Step: bundle.Migration.Step}
	}
	for _, pool := range bundle.Pools {
		nodes := ofServer.Nodes
		nodes.ReadyByPool[pool.Name], nodes.Total, nodes.Ready = pool.Replicas, nodes.Total+pool.Replicas, nodes.Ready+pool.Replicas
	}

	data := tree.Map{}
	for role, report := range map[string]protocol.Report{cluster.ComponentControlPlane: ofServer, cluster.ComponentEtcd: {Version: protocol.Version}} {
		set := h.Find("StatefulSet", role)
		for ordinal := range Pods(set) {
			data[fmt.Sprintf("%s-%d", set.GetName(), ordinal)] = tree.JSON(report)
		}
	}
	reports.Object["data"] = data
	return nil
}

// runBackups has each Job that takes a requested or a final snapshot report its success.
func (h *Host) runBackups() {
	for _, job := range h.Resources {
		var config protocol.PodConfig
		if job.GetKind() != "Job" || json.Unmarshal([]byte(template(&job.Unstructured).Annotations[podspec.AnnotationHelperConfig]), &config) != nil || config.Backup == nil {
			continue
		}
		for _, report := range h.Resources {
			if report.GetKind() == "ConfigMap" && report.GetName() == config.Backup.ReportTo {
				request, path := protocol.ReportKeys(protocol.ParseOwner(config.Backup.Cluster).Kind)
				earlier, _ := report.Object["data"].(tree.Map)
				report.Object["data"] = tree.Merge(earlier, tree.Map{request: config.Backup.Request, path: "snapshot"})
			}
		}
	}
}
