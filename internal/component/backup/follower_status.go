package backup

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// noticeDelay is how long a follower can have been gone, with changes that it had yet to store, before
// its Deployment shows that. Kubernetes gives a silent node 50 seconds.
const noticeDelay = protocol.MaxLag + time.Minute

// followerStatus says how far the continuous backup has got. A report counts only while its pod runs.
func followerStatus(in component.Input) component.Result {
	live := in.Host.Own(&appsv1.Deployment{}, cluster.RoleFollower).Workload()
	var entry protocol.Report
	_ = json.Unmarshal([]byte(readReport(in.Host)[protocol.KeyFollower]), &entry) // There is none until the pod has started.
	report := cmp.Or(entry.Follower, &protocol.FollowerReport{})
	if live.Ready == 0 || live.Rolling() {
		report = &protocol.FollowerReport{}
	}

	var result component.Result
	if report.PruneError != "" {
		result.Warnings = []string{fmt.Sprintf("spec.datastore.backup.keep: changes are backed up, but older ones cannot be removed: %.600s", report.PruneError)}
	}
	restorable := restorable(in, report)
	result.Status.Restorable = restorable

	var blocker condition.Blocker
	switch seePod := "if this lasts, see the pod of Deployment " + in.Cluster.ObjectName(cluster.RoleFollower); {
	case report.Following:
	case restorable == nil && live.Wanted == 0:
		blocker = condition.Advisoryf(condition.NoBackupYet, "the continuous backup begins once the control plane serves")
	case restorable == nil:
		blocker = condition.Advisoryf(condition.BackupBehind, "the continuous backup has stored nothing yet: %.600s", cmp.Or(report.Cause, seePod))
	case report.Restorable.From.IsZero():
		blocker = condition.Advisoryf(condition.BackupBehind, "changes since %s may not be backed up: %.600s", restorable.To,
			cmp.Or(report.Cause, "the continuous backup is starting; "+seePod))
	default:
		blocker = condition.Advisoryf(condition.BackupBehind, "changes since %s are not backed up: %.600s", timestamp(report.BehindSince),
			cmp.Or(report.Cause, "they are stored more slowly than they are made"))
	}
	result.Conditions = condition.Set{v1alpha1.ConditionBackedUp: blocker}
	return result
}

// restorable goes by the report. While there is none, the last status stands, and is given an end.
func restorable(in component.Input, report *protocol.FollowerReport) *v1alpha1.Restorable {
	if report.Restorable.From.IsZero() {
		if last := in.Host.Composite.Status.Restorable; last != nil {
			ended := *last
			ended.To = cmp.Or(ended.To, laterOf(ended.From, in.Now.Add(-noticeDelay).Truncate(time.Second)))
			return &ended
		}
		return nil
	}
	status := &v1alpha1.Restorable{From: protocol.FormatMoment(report.Restorable.From), EarlierGaps: report.EarlierGaps}
	if !report.Following {
		status.To = protocol.FormatMoment(report.Restorable.To)
	}
	for _, gap := range report.Gaps[:min(len(report.Gaps), protocol.MaxGaps)] {
		status.Gaps = append(status.Gaps, v1alpha1.Gap{From: protocol.FormatMoment(gap.From), To: protocol.FormatMoment(gap.To)})
	}
	return status
}

func laterOf(moment string, other time.Time) string {
	if parsed, err := protocol.ParseMoment(moment); err == nil && parsed.After(other) {
		return moment
	}
	return protocol.FormatMoment(other)
}
