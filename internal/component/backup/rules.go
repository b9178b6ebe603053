package backup

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/robfig/cron/v3"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const (
	backupPath  = "datastore.backup"
	restorePath = "datastore.restore"
	requestPath = "datastore.snapshotRequest"
)

const useSchedule = "use datastore.backup.schedule"

var backupRules = spec.Rules{
	Features:      []spec.Feature{{Path: backupPath, Workloads: []string{backupPath}}},
	Immutable:     []string{backupPath},
	Alternatives:  [][]string{{backupPath + ".claimName", backupPath + ".bucket"}},
	Replaces:      claimOrBucket(backupPath),
	Unenforceable: map[string]string{requestPath: useSchedule},
	NoDefault:     map[string]string{requestPath: useSchedule},
	Seal:          protectBackups,
	Overrule: func(e *spec.Editor) {
		if e.Enforces(backupPath + ".encryptTo") {
			e.DropUnlessEnforced(backupPath + ".unencrypted")
		} else if tree.Get(e.Enforced, backupPath+".unencrypted") == true {
			e.Drop(backupPath + ".encryptTo")
		}
	},
}

var restoreRules = spec.Rules{
	Unenforceable: map[string]string{restorePath: "each tenant names its own snapshot"},
	Replaces:      claimOrBucket(restorePath),
	// The restore's pod may get the credentials of the platform's bucket, so the tenant must not change
	// what it runs.
	Seal: func(e *spec.Editor) {
		e.SealPods(restorePath, e.Enforces(backupPath) && tree.Get(e.Platform, backupPath+".bucket") != nil)
	},
}

func claimOrBucket(path string) map[string][]string {
	return map[string][]string{path + ".bucket": {path + ".claimName"}, path + ".claimName": {path + ".bucket"}}
}

// protectBackups drops the tenant's settings that would weaken enforced backups. The platform must get
// at least as many snapshots as its own settings give, and must be able to read them.
func protectBackups(e *spec.Editor) {
	if !e.TurnsOn(backupPath) {
		return
	}
	const claim, url, secret = backupPath + ".claimName", backupPath + ".bucket.url", backupPath + ".bucket.secretName"
	const encryptTo, unencrypted = backupPath + ".encryptTo", backupPath + ".unencrypted"

	ownStore := !e.Enforces(claim) && !e.Enforces(url) && tree.Text(e.Spec, claim)+tree.Text(e.Spec, url) != ""
	if !ownStore {
		e.LeaveOut(encryptTo)
		e.LeaveOut(unencrypted)
		e.LeaveOut(secret)
		denySnapshotAccess(e, tree.Text(e.Platform, claim), tree.Text(e.Platform, secret))
	}

	if continuous := backupPath + ".continuous"; tree.Get(e.Spec, continuous) == false && tree.Get(e.Platform, continuous) != false {
		e.LeaveOut(continuous)
	}

	const keep, schedule = backupPath + ".keep", backupPath + ".schedule"
	least, _ := tree.Get(e.Platform, keep).(int64)
	if own, isSet := tree.Get(e.Spec, keep).(int64); isSet && own < cmp.Or(least, 7) {
		e.LeaveOut(keep)
	}
	// If the number of snapshots is enforced, taking more of them each day would shorten the history.
	own, platforms := runsEachDay(tree.Text(e.Spec, schedule)), max(runsEachDay(tree.Text(e.Platform, schedule)), 1)
	if own < platforms || (own > platforms && e.Enforces(keep)) {
		e.LeaveOut(schedule)
	}
}

// runsEachDay counts a schedule's daily runs. It returns 0 if the schedule skips any day or is
// invalid.
func runsEachDay(schedule string) int {
	if len(schedule) > 128 {
		return 0
	}
	times, ok := parseSchedule(schedule).(*cron.SpecSchedule)
	count := func(set uint64) int { return bits.OnesCount64(set << 1) } // The shift drops the top bit, which marks a *.
	if !ok || count(times.Month) < 12 || count(times.Dom) < 31 || count(times.Dow) < 7 {
		return 0
	}
	return count(times.Minute) * count(times.Hour)
}

// denySnapshotAccess drops the image and the podTemplate of each workload that refers to the
// snapshots' claim or to their bucket's Secret. Such a workload could delete the snapshots.
func denySnapshotAccess(e *spec.Editor, claim, secret string) {
	spec.VisitWorkloads(cluster.Spec, e.Spec, func(path string, workload tree.Map) {
		hasAccess := false
		tree.Walk(workload, func(fields tree.Map) {
			namesSecret := slices.ContainsFunc([]string{"secretName", "secret.name", "secretRef.name", "secretKeyRef.name"}, func(key string) bool {
				return secret != "" && tree.Text(fields, key) == secret
			})
			hasAccess = hasAccess || namesSecret || (claim != "" && fields["claimName"] == claim)
		})
		if hasAccess {
			e.KeepOnly(strings.TrimPrefix(path, "spec."), workload, func(key string) bool { return key != "image" && key != "podTemplate" })
		}
	})
}
