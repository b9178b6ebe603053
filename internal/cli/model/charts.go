package model

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// runCharts has each Job that installs charts report its success.
func (h *Host) runCharts() {
	for _, secret := range h.Resources {
		var config protocol.Charts
		if secret.GetKind() != "Secret" || tree.At(secret.Object, "data", protocol.ChartsFile) == nil ||
			json.Unmarshal(as[corev1.Secret](secret.Object).Data[protocol.ChartsFile], &config) != nil || h.Find("Job", cluster.RoleOf(secret)) == nil {
			continue
		}
		for _, report := range h.Resources {
			if report.GetKind() == "ConfigMap" && report.GetName() == config.ReportTo {
				report.Object["data"] = tree.Map{
					protocol.KeyChartsProgress: tree.JSON(protocol.ChartsProgress{ChartsRun: config.ChartsRun}),
					protocol.KeyChartsReport:   tree.JSON(protocol.ChartsReport{ChartsRun: config.ChartsRun}),
				}
			}
		}
	}
}
