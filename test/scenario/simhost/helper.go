package simhost

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const annotationHelperConfig = "managedcluster.fn.crossplane.io/orders"

// runHelpers simulates the helpers that report to a ConfigMap. A helper reports only once its pod
// has started and its ServiceAccount has a RoleBinding.
func (h *Host) runHelpers(configMap *entry) {
	if configMap.Text("metadata.labels", "managedcluster.fn.crossplane.io/role") != "report" {
		return
	}
	var data Object
	if verdict := configMap.Text("data", protocol.VerdictKey); verdict != "" {
		data = Object{protocol.VerdictKey: verdict}
	}
	for _, set := range h.All("StatefulSet") {
		for i, pod := range h.Pods(set) {
			var config protocol.PodConfig
			if json.Unmarshal([]byte(pod.Template.Text("metadata.annotations", annotationHelperConfig)), &config) != nil || config.ReportTo != configMap.Name() ||
				!h.objects[idOf(set)].pods.pods[i].started || !h.hasRoleBinding(pod.Template.Text("spec.serviceAccountName")) {
				continue
			}
			report := protocol.Report{Version: protocol.Version, PodUID: pod.Name}
			switch {
			case !pod.Ready:
				report.Problems = []protocol.Problem{{Part: protocol.PartControlPlane, Reason: protocol.ReasonStarting, Message: "it is starting"}}
			case config.Server != nil:
				h.reportGuest(pod, &report)
			}
			if h.Report != nil {
				h.Report(pod.Name, &report)
			}
			text, _ := json.Marshal(report) // Every field of a Report can be encoded.
			data = data.Patched(Object{pod.Name: string(text)})
		}
	}
	next := configMap.With("data", nil)
	if data != nil {
		next = next.With("data", data)
	}
	h.store(next)
}

// Guest returns the guest of the cluster that a composed resource belongs to.
func (h *Host) Guest(resource Object) *Guest {
	instance := resource.Text("metadata.labels", labelInstance)
	if h.guests[instance] == nil {
		h.guests[instance] = newGuest()
	}
	return h.guests[instance]
}

func (h *Host) hasRoleBinding(account string) bool {
	return slices.ContainsFunc(h.All("RoleBinding"), func(binding Object) bool { return binding.Get("subjects", account) != nil })
}

// reportGuest adds what a control plane's helper reports about its guest. The stacks and the pruning
// come from the real applier. The rest is simulated: a migration succeeds at once, and every ready
// agent pod is a ready Node. A test can change that through Host.Report.
func (h *Host) reportGuest(pod Pod, report *protocol.Report) {
	var guest protocol.Guest
	bundle := h.Get("Secret", pod.Template.Text("spec.volumes.bundle.secret.secretName"))
	text, _ := base64.StdEncoding.DecodeString(bundle.Text("data", protocol.GuestFile))
	if json.Unmarshal(text, &guest) != nil {
		return
	}
	delivered := h.Guest(bundle).applyBundle(bundle, h.Now)
	report.Stacks, report.Pruning, report.Warnings = slices.Clone(delivered.Stacks), delivered.Pruning, slices.Clone(delivered.Warnings)
	report.KeepsMetricsAPI = true

	if guest.Migration != nil {
		report.Migration = &protocol.MigrationReport{Step: guest.Migration.Step}
	}

	report.Nodes = &protocol.Nodes{ReadyByPool: map[string]int32{}}
	instance := pod.Template.Text("metadata.labels", labelInstance)
	for _, pool := range guest.Pools {
		for _, agents := range slices.Concat(h.All("StatefulSet"), h.All("Deployment")) {
			if agents.Text("metadata.labels", labelInstance) == instance && labelsNodes(agents, guest.PoolLabel+"="+pool.Name) {
				ready := int32(agents.Int("status.readyReplicas"))
				report.Nodes.ReadyByPool[pool.Name] += ready
				report.Nodes.Total, report.Nodes.Ready = report.Nodes.Total+ready, report.Nodes.Ready+ready
			}
		}
	}
}

// labelsNodes reports whether a workload's kubelets are told to register with a label.
func labelsNodes(agents Object, label string) bool {
	containers, _ := json.Marshal(agents.Get("spec.template.spec.containers"))
	return slices.ContainsFunc([]string{`"`, ","}, func(end string) bool { return strings.Contains(string(containers), label+end) })
}
