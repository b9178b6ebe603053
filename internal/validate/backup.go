package validate

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/robfig/cron/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

func (k *Check) backup(c *cluster.Cluster, path *field.Path, spec *v1alpha1.Backup) {
	if spec == nil || spec.Off() {
		return
	}
	if reason := cannotSnapshot(c.Datastore); reason != "" {
		if k.Written(path) { // a default is for the clusters that it fits
			k.Forbid(path, "%s", reason)
		}
		return
	}
	backup := &cluster.Backup{
		Schedule:  cmp.Or(spec.Schedule, "0 3 * * *"),
		Keep:      k.Count(path.Child("keep"), spec.Keep, 7, 1, 10000),
		ClaimName: spec.ClaimName,
		Overrides: k.Overrides(path, spec.Workload),
	}
	k.RequiredName(path.Child("claimName"), backup.ClaimName)

	// Kubernetes refuses a time zone here, and the parser panics on a bare one.
	valid := !strings.Contains(backup.Schedule, "TZ")
	if valid {
		_, err := cron.ParseStandard(backup.Schedule)
		valid = err == nil
	}
	if !valid {
		k.Invalid(path.Child("schedule"), backup.Schedule, `must be a cron schedule of five fields, in UTC, such as "0 3 * * *"`)
	}
	c.Datastore.Backup = backup
}

var snapshotPattern = regexp.MustCompile(`^\w[-.\w]{0,299}(/\w[-.\w]{0,299})?$`)

func (k *Check) restore(c *cluster.Cluster, path *field.Path, spec *v1alpha1.Restore) {
	if spec == nil {
		return
	}
	if reason := cannotSnapshot(c.Datastore); reason != "" {
		k.Forbid(path, "%s", reason)
		return
	}
	restore := &v1alpha1.Restore{ClaimName: spec.ClaimName, Snapshot: cmp.Or(spec.Snapshot, "latest")}
	k.RequiredName(path.Child("claimName"), restore.ClaimName)
	if !snapshotPattern.MatchString(restore.Snapshot) {
		k.Invalid(path.Child("snapshot"), restore.Snapshot, "must be latest, a folder on the claim, or <folder>/<file>.tar.gz")
	}
	c.Datastore.Restore = restore
}

func cannotSnapshot(d cluster.Datastore) string {
	switch {
	case !d.Kind.Ours():
		return "snapshots cover our etcd and SQLite; back up an outside datastore with its own tools, and keep the keys with pki.secretName"
	case d.Volume.Ephemeral && d.Kind == cluster.SQLite:
		return "snapshots need SQLite on a volume; remove storage.ephemeral"
	case d.Volume.Ephemeral:
		return "snapshots need etcd on volumes; remove storage.ephemeral"
	}
	return ""
}
