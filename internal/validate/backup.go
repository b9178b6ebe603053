package validate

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
		Bucket:    k.snapshotPlace(c, path, spec.ClaimName, spec.Bucket),
		EncryptTo: k.recipients(path.Child("encryptTo"), spec.EncryptTo),
		Overrides: k.Overrides(path, spec.Workload),
	}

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
	k.backupAccess(c, path, spec.Unencrypted)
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
	restore := *spec
	restore.Snapshot, restore.Bucket = cmp.Or(spec.Snapshot, "latest"), k.snapshotPlace(c, path, spec.ClaimName, spec.Bucket)
	k.Name(path.Child("identitySecretName"), restore.IdentitySecretName)
	if !snapshotPattern.MatchString(restore.Snapshot) {
		k.Invalid(path.Child("snapshot"), restore.Snapshot, "must be latest, a folder of snapshots, or <folder>/<file>")
	}
	c.Datastore.Restore, c.Datastore.RestoreOverrides = &restore, k.Overrides(path, spec.Workload)
	k.restoreAccess(c, path)
}

// snapshotPlace wants a claim or a bucket, and returns the bucket if it is that.
func (k *Check) snapshotPlace(c *cluster.Cluster, path *field.Path, claimName string, bucket *v1alpha1.Bucket) *v1alpha1.Bucket {
	k.Name(path.Child("claimName"), claimName)
	switch {
	case bucket == nil && claimName == "":
		k.Require(path.Child("claimName"), "name a claim in this namespace, or set bucket")
	case bucket != nil && claimName != "":
		k.Forbid(path, "set claimName or bucket, not both")
	case bucket != nil:
		return k.bucket(c, path.Child("bucket"), *bucket)
	}
	return nil
}

// recipients takes each entry as a file of age public keys, so that one may be
// pasted with its comment. No entry is shown: it may be the private key.
func (k *Check) recipients(path *field.Path, entries []string) []string {
	k.AtMost(path, len(entries), 16)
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
			k.Forbid(path.Index(i), "is a private key, which whoever reads this ManagedCluster now has; make a new one, and give the public key that `age-keygen -y` prints")
		case err != nil || len(entry) > 4096:
			k.Forbid(path.Index(i), "must be a whole age public key, which starts with age1, as `age-keygen -y` prints it; keys of SSH and of plugins are not supported")
		default:
			parsed = append(parsed, found...)
			keys = append(keys, slices.DeleteFunc(lines, func(line string) bool { return line == "" || line[0] == '#' })...)
		}
	}
	isPostQuantum := func(r age.Recipient) bool { _, is := r.(*age.HybridRecipient); return is }
	if slices.ContainsFunc(parsed, func(r age.Recipient) bool { return isPostQuantum(r) != isPostQuantum(parsed[0]) }) {
		k.Forbid(path, "age cannot encrypt to post-quantum keys (age1pq1...) and to others at once; list one kind")
	}
	return keys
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
