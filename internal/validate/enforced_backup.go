package validate

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/robfig/cron/v3"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const backupPath = "datastore.backup"

// protectBackups leaves the tenant only the settings under which the platform still gets
// as many snapshots as it would by itself, and can read them.
func (o *overruling) protectBackups() {
	const claim, url, secret = backupPath + ".claimName", backupPath + ".bucket.url", backupPath + ".bucket.secretName"
	const encryptTo, unencrypted = backupPath + ".encryptTo", backupPath + ".unencrypted"

	ownPlace := !o.enforces(claim) && !o.enforces(url) && tree.Text(o.spec, claim)+tree.Text(o.spec, url) != ""
	if !ownPlace {
		o.leaveOut(encryptTo)
		o.leaveOut(unencrypted)
		o.leaveOut(secret)
		o.keepAwayFrom(tree.Text(o.platform, claim), tree.Text(o.platform, secret))
	}

	const keep, schedule = backupPath + ".keep", backupPath + ".schedule"
	least, _ := tree.Get(o.platform, keep).(int64)
	if own, isSet := tree.Get(o.spec, keep).(int64); isSet && own < cmp.Or(least, 7) {
		o.leaveOut(keep)
	}
	// With a fixed number of snapshots, more of them each day make a shorter history.
	own, platforms := runsEachDay(tree.Text(o.spec, schedule)), max(runsEachDay(tree.Text(o.platform, schedule)), 1)
	if own < platforms || (own > platforms && o.enforces(keep)) {
		o.leaveOut(schedule)
	}
}

// runsEachDay returns 0 for a schedule that skips any day, and for one that is invalid.
func runsEachDay(schedule string) int {
	if len(schedule) > 128 || strings.Contains(schedule, "TZ") {
		return 0
	}
	parsed, _ := cron.ParseStandard(schedule) // an invalid schedule is nil
	times, ok := parsed.(*cron.SpecSchedule)
	count := func(set uint64) int { return bits.OnesCount64(set << 1) } // the top bit marks a *
	if !ok || count(times.Month) < 12 || count(times.Dom) < 31 || count(times.Dow) < 7 {
		return 0
	}
	return count(times.Minute) * count(times.Hour)
}

// keepAwayFrom drops the image and the podTemplate of each workload that names the
// snapshots' claim or their bucket's Secret, with which it could delete the snapshots.
func (o *overruling) keepAwayFrom(claim, secret string) {
	visitWorkloads(cluster.Spec, o.spec, func(path string, workload tree.Map) {
		reaches := false
		tree.Walk(workload, func(fields tree.Map) {
			namesSecret := slices.ContainsFunc([]string{"secretName", "secret.name", "secretRef.name", "secretKeyRef.name"}, func(key string) bool {
				return secret != "" && tree.Text(fields, key) == secret
			})
			reaches = reaches || namesSecret || (claim != "" && fields["claimName"] == claim)
		})
		if reaches {
			o.keepOnly(strings.TrimPrefix(path, "spec."), workload, func(key string) bool { return key != "image" && key != "podTemplate" })
		}
	})
}
