package simhost

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// StopsProgram, anywhere in a trial's pod or config files, stands for a setting that its program refuses.
const StopsProgram = "stops-the-program"

// runTrial simulates the Job controller and the helpers for a trial's Job. The pod is created at one
// Tick, and comes to its verdict at the next, unless it cannot start or Host.Down names the Job.
func (h *Host) runTrial(job *entry) {
	template := job.Map("spec.template")
	var config protocol.PodConfig
	if json.Unmarshal([]byte(template.Text("metadata.annotations", annotationHelperConfig)), &config) != nil || config.Trial == nil || job.Get("status.conditions") != nil {
		return
	}
	if job.Int("status.active") == 0 {
		h.Trials = append(h.Trials, job.Name())
		h.setStatus(job, Object{"active": float64(1)})
		return
	}
	if h.Down[job.Name()] || !h.canStart(template, nil) {
		return
	}

	verdict, outcome := protocol.Verdict{JobUID: job.Text("metadata.uid")}, Object(condition("Complete", true))
	given, _ := json.Marshal([]any{template, h.Get("ConfigMap", template.Text("spec.volumes.config.configMap.name"))["data"]})
	if strings.Contains(string(given), StopsProgram) {
		verdict.Refusal, outcome = "the server exited: invalid argument "+StopsProgram, Object(condition("Failed", true)).With("reason", "PodFailurePolicy")
	}
	if report := h.Get("ConfigMap", config.ReportTo); report != nil && h.hasRoleBinding(template.Text("spec.serviceAccountName")) {
		text, _ := json.Marshal(verdict)
		h.store(report.Patched(Object{"data": map[string]any{protocol.VerdictKey: string(text)}}))
	}
	h.setStatus(job, Object{"conditions": []any{map[string]any(outcome)}})
}

// TrialJobs returns the Jobs of the trials that exist.
func (h *Host) TrialJobs() []Object {
	return slices.DeleteFunc(h.All("Job"), func(job Object) bool { return job.Text("metadata.labels", labelComponent) != "trial" })
}
