package diagnose

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// A PodReport is a report and the pod that wrote it.
type PodReport struct {
	Pod string
	protocol.Report
}

// Reports returns those of a StatefulSet's pods, in the order of the pods.
func Reports(c *cluster.Cluster, host *observed.World, live observed.Workload) []PodReport {
	stored := host.Find(observed.RefTo(c, "v1", "ConfigMap", cluster.RoleReport)).Texts("data")
	var reports []PodReport
	for ordinal := range live.Wanted {
		report := PodReport{Pod: fmt.Sprintf("%s-%d", live.Text("metadata", "name"), ordinal)}
		if live.Pods > 0 && json.Unmarshal([]byte(stored[report.Pod]), &report.Report) == nil {
			reports = append(reports, report)
		}
	}
	return reports
}

// reported returns what the workload's helpers say. A helper removes its report when
// it is stopped, and its successor writes over one that a crash has left. Where the
// pods are at hand, a report of a pod that is gone is passed over.
func (s Subject) reported(pods []wire.Doc) Findings {
	var found Findings
	if s.Workload.Reports == "" {
		return found
	}
	// The control plane's own helper tells whether the datastore works, so a member
	// of etcd is heard only when it has a fault to name.
	mustBeClean := s.Workload.Reports == protocol.PartControlPlane
	reports := Reports(s.Cluster, s.Host, s.Live)
	for _, report := range reports {
		if pods != nil && !slices.ContainsFunc(pods, func(pod wire.Doc) bool { return pod.Text("metadata", "uid") == report.PodUID }) {
			continue
		}
		found.Warnings = append(found.Warnings, report.Warnings...)
		for _, problem := range report.Problems {
			wait := condition.Forf(problem.Reason, "pod %s: %.1000s", report.Pod, problem.Message)
			if !reasonPattern.MatchString(wait.Reason) {
				wait.Reason = condition.ContainerFailing // the API server would refuse the whole status
			}
			if wait.NamesCause() || mustBeClean {
				found.Own = found.Own.Or(wait)
			}
			if problem.Part == protocol.PartDatastore && mustBeClean {
				found.Datastore = found.Datastore.Or(wait)
			}
		}
	}
	if mustBeClean && len(reports) < int(s.Live.Wanted) {
		found.Own = found.Own.Or(condition.Forf(condition.Starting,
			"%d of %d pods of %s have reported; if this lasts, see the log of their container sync, which must reach the host's API server", len(reports), s.Live.Wanted, s.Workload.Title))
	}
	return found
}

var reasonPattern = regexp.MustCompile(`^[A-Z][A-Za-z]{0,63}$`)
