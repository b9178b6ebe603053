package backup

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"filippo.io/age"
	"github.com/robfig/cron/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

func resolveBackup(v *validate.Validator, c *cluster.Cluster, path *field.Path, spec *v1alpha1.Backup) {
	if spec == nil || spec.Off() {
		return
	}
	if reason := c.Datastore.Snapshots.Unsupported; reason != "" {
		if v.Written(path) { // a default is for the clusters that it fits
			v.Forbid(path, "%s", reason)
		}
		return
	}
	backup := &cluster.Backup{
		Schedule:  cmp.Or(spec.Schedule, "0 3 * * *"),
		Keep:      v.Count(path.Child("keep"), spec.Keep, 7, 1, 10000),
		ClaimName: spec.ClaimName,
		Bucket:    snapshotPlace(v, c, path, spec.ClaimName, spec.Bucket),
		EncryptTo: recipients(v, path.Child("encryptTo"), spec.EncryptTo),
		Overrides: podspec.ResolveOverrides(v, path, spec.Workload),
	}

	// Kubernetes refuses a time zone here, and the parser panics on a bare one.
	valid := !strings.Contains(backup.Schedule, "TZ")
	if valid {
		_, err := cron.ParseStandard(backup.Schedule)
		valid = err == nil
	}
	if !valid {
		v.Invalid(path.Child("schedule"), backup.Schedule, `must be a cron schedule of five fields, in UTC, such as "0 3 * * *"`)
	}
	c.Backup = backup
	checkBackupAccess(v, c, path, spec.Unencrypted)
}

var snapshotPattern = regexp.MustCompile(`^\w[-.\w]{0,299}(/\w[-.\w]{0,299})?$`)

func resolveRestore(v *validate.Validator, c *cluster.Cluster, path *field.Path, spec *v1alpha1.Restore, hasKeys bool) {
	if spec == nil {
		return
	}
	if reason := c.Datastore.Snapshots.Unsupported; reason != "" {
		v.Forbid(path, "%s", reason)
		return
	}
	restore := *spec
	restore.Snapshot, restore.Bucket = cmp.Or(spec.Snapshot, "latest"), snapshotPlace(v, c, path, spec.ClaimName, spec.Bucket)
	v.Name(path.Child("identitySecretName"), restore.IdentitySecretName)
	if !snapshotPattern.MatchString(restore.Snapshot) {
		v.Invalid(path.Child("snapshot"), restore.Snapshot, "must be latest, a folder of snapshots, or <folder>/<file>")
	}
	c.Restore.Spec, c.Restore.Overrides = &restore, podspec.ResolveOverrides(v, path, spec.Workload)
	if !hasKeys { // A restore has no effect on a cluster that has its keys.
		checkRestoreAccess(v, c, path)
	}
}

// snapshotPlace wants a claim or a bucket, and returns the bucket if it is that.
func snapshotPlace(v *validate.Validator, c *cluster.Cluster, path *field.Path, claimName string, bucket *v1alpha1.Bucket) *v1alpha1.Bucket {
	v.Name(path.Child("claimName"), claimName)
	switch {
	case bucket == nil && claimName == "":
		v.Require(path.Child("claimName"), "name a claim in this namespace, or set bucket")
	case bucket != nil && claimName != "":
		v.Forbid(path, "set claimName or bucket, not both")
	case bucket != nil:
		return resolveBucket(v, c, path.Child("bucket"), *bucket)
	}
	return nil
}

// recipients takes each entry as a file of age public keys, so that one may be
// pasted with its comment. No entry is shown: it may be the private key.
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
