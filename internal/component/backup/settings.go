package backup

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"filippo.io/age"
	"github.com/robfig/cron/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

func resolveBackup(v *validate.Validator, c *cluster.Cluster, spec *v1alpha1.Backup) {
	if spec == nil || spec.Off() {
		return
	}
	if reason := c.Datastore.Snapshots.Unsupported; reason != "" {
		if v.Written(backupField) { // A default of the Input is ignored where it cannot apply.
			v.Forbid(backupField, "%s", reason)
		}
		return
	}
	c.Backup = &cluster.Backup{
		Schedule:  cmp.Or(spec.Schedule, "0 3 * * *"),
		Keep:      v.Count(backupField.Child("keep"), spec.Keep, 7, 1, 10000),
		ClaimName: spec.ClaimName,
		Bucket:    resolveStore(v, c, backupField, spec.ClaimName, spec.Bucket),
		EncryptTo: recipients(v, backupField.Child("encryptTo"), spec.EncryptTo),
		Overrides: podspec.ResolveOverrides(v, backupField, spec.Workload),
	}
	if parseSchedule(c.Backup.Schedule) == nil {
		v.Invalid(backupField.Child("schedule"), c.Backup.Schedule, `must be a cron schedule of five fields, in UTC, such as "0 3 * * *"`)
	}
	checkBackupAccess(v, c, spec.Unencrypted)
}

// parseSchedule returns nil for an invalid schedule. A time zone makes a schedule invalid, because
// Kubernetes refuses one there. The parser would also panic on a zone with nothing after it.
func parseSchedule(text string) cron.Schedule {
	if strings.Contains(text, "TZ") {
		return nil
	}
	schedule, _ := cron.ParseStandard(text)
	return schedule
}

var snapshotPattern = regexp.MustCompile(`^\w[-.\w]{0,299}(/\w[-.\w]{0,299})?$`)

func resolveRestore(v *validate.Validator, c *cluster.Cluster, spec *v1alpha1.Restore, hasKeys bool) {
	if spec == nil {
		return
	}
	if reason := c.Datastore.Snapshots.Unsupported; reason != "" {
		v.Forbid(restoreField, "%s", reason)
		return
	}
	restore := *spec
	restore.Snapshot, restore.Bucket = cmp.Or(spec.Snapshot, protocol.Latest), resolveStore(v, c, restoreField, spec.ClaimName, spec.Bucket)
	v.Name(restoreField.Child("identitySecretName"), restore.IdentitySecretName)
	if !snapshotPattern.MatchString(restore.Snapshot) {
		v.Invalid(restoreField.Child("snapshot"), restore.Snapshot, "must be latest, a folder of snapshots, or <folder>/<file>")
	}
	restore.At = resolveMoment(v, spec.At, restore.Snapshot)
	c.Restore.Spec, c.Restore.Overrides = &restore, podspec.ResolveOverrides(v, restoreField, spec.Workload)
	if !hasKeys { // A restore has no effect on a cluster that has its keys.
		checkRestoreAccess(v, c)
	}
}

// resolveMoment returns restore.at, or "" for the newest moment. A time without a zone is left for the
// Job to refuse, because only the Job can say which moments there are.
func resolveMoment(v *validate.Validator, at, snapshot string) string {
	path := restoreField.Child("at")
	if at = strings.TrimSpace(at); at == "" || strings.EqualFold(at, protocol.Latest) {
		return ""
	}
	if strings.Contains(snapshot, ".tar.gz") {
		v.Forbid(path, "a snapshot has only one moment; remove this field, or remove snapshot")
	}
	if _, err := protocol.ParseMoment(at); errors.Is(err, protocol.ErrNoZone) {
		v.Warnf("%s: has no time zone, so nothing is restored; add one, such as Z or +01:00", path)
	} else if err != nil || len(at) > 64 {
		v.Invalid(path, at, "must be latest, or a time with its zone, such as 2027-01-05T14:03:00Z")
	}
	return at
}

// resolveStore checks that exactly one of a claim and a bucket is set. It returns the resolved bucket,
// or nil for a claim.
func resolveStore(v *validate.Validator, c *cluster.Cluster, path *field.Path, claimName string, bucket *v1alpha1.Bucket) *v1alpha1.Bucket {
	v.Name(path.Child("claimName"), claimName)
	switch {
	case bucket == nil && claimName == "":
		v.Require(path.Child("claimName"), "name a claim in this namespace, or set bucket")
	case bucket != nil && claimName != "":
		v.Forbid(path, "set claimName or bucket, not both")
	case bucket != nil:
		return ResolveBucket(v, c, path.Child("bucket"), *bucket)
	}
	return nil
}

// recipients returns the age public keys in some entries. Each entry is parsed as a recipients file,
// so a key may be pasted with its comment. Errors never quote an entry, because it may be a private
// key.
func recipients(v *validate.Validator, path *field.Path, entries []string) []string {
	v.AtMost(path, len(entries), 16)
	var keys []string
	var parsed []age.Recipient
	for i, entry := range entries {
		lines := strings.Split(strings.TrimPrefix(entry, "\ufeff"), "\n")
		for n, line := range lines {
			lines[n] = strings.TrimSpace(line)
		}
		found, err := age.ParseRecipients(strings.NewReader(strings.Join(lines, "\n")))
		switch {
		case strings.Contains(entry, "AGE-SECRET-KEY-"):
			v.Forbid(path.Index(i), "is a private key, which whoever reads this ManagedCluster now has; make a new one, and give the public key that `age-keygen -y` prints")
		case err != nil || len(entry) > 4096:
			v.Forbid(path.Index(i), "must be a whole age public key, which starts with age1, as `age-keygen -y` prints it; keys of SSH and of plugins are not supported")
		default:
			parsed = append(parsed, found...)
			keys = append(keys, slices.DeleteFunc(lines, func(line string) bool { return line == "" || line[0] == '#' })...)
		}
	}
	isPostQuantum := func(r age.Recipient) bool { _, is := r.(*age.HybridRecipient); return is }
	if slices.ContainsFunc(parsed, func(r age.Recipient) bool { return isPostQuantum(r) != isPostQuantum(parsed[0]) }) {
		v.Forbid(path, "age cannot encrypt to post-quantum keys (age1pq1...) and to others at once; list one kind")
	}
	return keys
}
