package simhost

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// ImageWithoutCharts stands for the image of a release that has no program for charts.
const ImageWithoutCharts = "example.com/function:old"

// runCharts simulates the Job controller and the program for a Job that installs charts. The pod starts
// at one Tick and reports at the next, unless it cannot start or Host.Down has the key "charts".
func (h *Host) runCharts(job *entry) {
	template := job.Map("spec.template")
	if template.Text("metadata.labels", labelComponent) != "charts" || job.Get("status.conditions") != nil {
		return
	}
	end := func(conditionType, reason string) {
		outcome := Object(condition(conditionType, true)).With("reason", reason).With("lastTransitionTime", h.Now.Format(time.RFC3339))
		h.setStatus(job, Object{"conditions": []any{map[string]any(outcome)}})
	}
	var config protocol.Charts
	unusable := json.Unmarshal([]byte(h.Get("Secret", template.Text("spec.volumes.config.secret.secretName")).Data()[protocol.ChartsFile]), &config) != nil
	report := func(key string, value any) {
		text, _ := json.Marshal(value)
		h.store(h.Get("ConfigMap", config.ReportTo).Patched(Object{"data": map[string]any{key: string(text)}}))
	}

	switch running := job.Int("status.ready") > 0; {
	case !running && (unusable || !h.canStart(template, nil)):
		h.setStatus(job, Object{"active": float64(1)})
	case template.Text("spec.containers.main.image") == ImageWithoutCharts:
		end("Failed", "PodFailurePolicy")
	case h.Get("ConfigMap", config.ReportTo) == nil || !h.hasRoleBinding(template.Text("spec.serviceAccountName")):
		end("Failed", "BackoffLimitExceeded")
	case !running:
		h.ChartRuns = append(h.ChartRuns, config)
		report(protocol.KeyChartsProgress, protocol.ChartsProgress{ChartsRun: config.ChartsRun})
		h.setStatus(job, Object{"active": float64(1), "ready": float64(1)})
	case !h.Down["charts"]:
		result := protocol.ChartsReport{ChartsRun: config.ChartsRun, FinishedAt: h.Now}
		if h.InstallCharts != nil && !h.InstallCharts(config, &result) {
			end("Failed", "BackoffLimitExceeded")
			return
		}
		report(protocol.KeyChartsReport, result)
		end("Complete", "")
	}
}

// ChartJobs returns the Jobs that install charts.
func (h *Host) ChartJobs() []Object {
	return slices.DeleteFunc(h.All("Job"), func(job Object) bool { return job.Text("metadata.labels", labelComponent) != "charts" })
}
