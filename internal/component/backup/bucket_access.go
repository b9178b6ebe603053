package backup

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// This file decides which buckets a tenant may reach with credentials that are not
// its own: the host node's cloud identity, and those of the platform's backups.

func platformText(c *cluster.Cluster, path string) string {
	text, _ := c.PlatformValue(path).(string)
	return text
}

func checkBackupAccess(v *validate.Validator, c *cluster.Cluster, unencrypted bool) {
	backup, address := c.Backup, backupField.Child("bucket", "url")
	if enforcesBucket(c) {
		backups := reservation{
			secret: platformText(c, "datastore.backup.bucket.secretName"), account: platformText(c, "datastore.backup.podTemplate.spec.serviceAccountName"),
			message: reservedForBackups, usedAt: []string{"datastore.backup", "datastore.restore.bucket"},
		}
		backups.check(v, c, cluster.Spec, c.Merged)
	}
	if backup.Bucket == nil {
		return
	}
	if len(backup.EncryptTo) == 0 && !unencrypted {
		v.Unusable(backupField.Child("encryptTo"), validate.TenantsChoice(c, address),
			"whoever can read the bucket has full control of the cluster; set encryptTo, or accept that with unencrypted: true")
	}
	switch at, name, own := backupField.Child("bucket", "secretName"), backup.Bucket.SecretName, validate.TenantsChoice(c, address); {
	case name == "":
		v.PodIdentity(c, at, address)
	case own != "" && enforcesBucket(c) && platformText(c, "datastore.backup.bucket.url") != "" && name == platformText(c, "datastore.backup.bucket.secretName"):
		v.Unusable(at, own, reservedForBackups, name)
	}
}

// enforcesBucket reports whether backups are enforced and the platform supplies a bucket, if only as a default.
func enforcesBucket(c *cluster.Cluster) bool {
	return tree.Get(c.Platform.Enforced, "datastore.backup") != nil && c.PlatformValue("datastore.backup.bucket") != nil
}

const reservedForBackups = "%s is reserved for the platform's backups; name one of your own"

// A reservation keeps the tenant from using the credentials of a bucket that the platform enforces.
// They can reach every team's folder.
type reservation struct {
	secret, account string

	// message has a verb for the credentials' name. usedAt has the fields that may name them.
	message string
	usedAt  []string
}

// ReserveBucketSecret reserves the Secret of another bucket than the backups', at a dotted path below
// spec, if the platform enforces it.
func ReserveBucketSecret(v *validate.Validator, c *cluster.Cluster, bucket string) {
	if secret := tree.Text(c.Platform.Enforced, bucket+".secretName"); secret != "" {
		reservation{secret: secret, message: "%s is reserved for spec." + bucket + "; name one of your own", usedAt: []string{bucket}}.check(v, c, cluster.Spec, c.Merged)
	}
}

// check refuses every reference that the tenant makes to the credentials, under path.
func (r reservation) check(v *validate.Validator, c *cluster.Cluster, path *field.Path, value any) {
	below := strings.TrimPrefix(path.String(), "spec.")
	if below == "manifests" || slices.Contains(r.usedAt, below) {
		return
	}
	if supplied := c.PlatformValue(below); supplied != nil && tree.Equal(value, supplied) {
		return
	}
	if list, isList := value.([]any); isList {
		for i, item := range list {
			r.check(v, c, path.Index(i), item)
		}
	}
	fields, _ := value.(tree.Map)
	for key, child := range fields {
		var reserved string
		switch key {
		case "config", "labels", "annotations", "values":
			continue // These fields refer to no object on the host.
		case "secretName", "repositorySecretName", "secret", "secretRef", "secretKeyRef", "dataSourceSecretRef", "nodePublishSecretRef":
			reserved = r.secret
		case "serviceAccountName", "serviceAccount":
			reserved = r.account
		}
		reference, _ := child.(tree.Map)
		if at := path.Child(key); reserved == "" || (child != reserved && reference["name"] != reserved) {
			r.check(v, c, at, child)
		} else if !tree.Equal(child, c.PlatformValue(below+"."+key)) {
			v.Unusable(at, "", r.message, reserved)
		}
	}
}

// checkRestoreAccess limits a restore that uses the platform's credentials to the team's own
// snapshots.
func checkRestoreAccess(v *validate.Validator, c *cluster.Cluster) {
	bucket := c.Restore.Spec.Bucket
	if bucket == nil || bucketProblem(bucket.URL) != "" {
		return
	}
	// template is the platform's bucket URL, if the restore uses the credentials for that bucket.
	var template string
	for _, job := range []string{"datastore.backup.bucket", "datastore.restore.bucket"} {
		if c.PlatformValue(job) == nil || platformText(c, job+".secretName") != bucket.SecretName {
			continue
		}
		if offered := platformText(c, job+".url"); template == "" || isTeamsFolder(c, offered, bucket.URL) {
			template = offered
		}
	}
	usesBackupCredentials := enforcesBucket(c) && platformText(c, "datastore.backup.bucket.secretName") == bucket.SecretName

	switch {
	case isTeamsFolder(c, template, bucket.URL):
		chosen := platformText(c, "datastore.restore.snapshot")
		byPlatform := chosen == c.Restore.Spec.Snapshot && strings.Contains(chosen, "/")
		c.Restore.OnlyOwnNamespace = !separatesTeams(template) && !byPlatform
	case template != "" && (usesBackupCredentials || bucketOf(expandBucketURL(c, template)) == bucketOf(bucket.URL)):
		v.Forbid(restoreField.Child("bucket", "url"), "the platform's credentials restore only from %.300s; use that URL, or a Secret of your own", expandBucketURL(c, template))
	case bucket.SecretName == "" && !c.Platform.Policy.AllowPodIdentity:
		v.Forbid(restoreField.Child("bucket", "secretName"), validate.NeedsPodIdentity)
	default:
		c.Restore.OnlyOwnNamespace = usesBackupCredentials
	}

	if image := cluster.Spec.Child("datastore", "etcd", "image"); usesBackupCredentials && validate.TenantsChoice(c, image) != "" {
		v.Forbid(image, "the restore runs etcd's image with the platform's credentials; remove this until the cluster is restored")
	}
	if usesBackupCredentials {
		// The backups' cloud identity is bound to their ServiceAccount, and on Azure also needs a pod
		// label.
		identity := tree.Map{}
		for _, part := range []string{"spec.serviceAccountName", "metadata"} {
			tree.Set(identity, part, c.PlatformValue("datastore.backup.podTemplate."+part))
		}
		c.Restore.Overrides.PodTemplate = tree.Merge(c.Restore.Overrides.PodTemplate, identity)
	}
}

func expandBucketURL(c *cluster.Cluster, text string) string {
	return c.Expand(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")))
}

func bucketOf(address string) string {
	u, _ := url.Parse(address)
	return cmp.Or(u, &url.URL{}).Host
}

// separatesTeams reports whether a URL template expands differently for every namespace.
// {namespace}-{name} does not: cluster b-c in namespace a gets the same URL as cluster c in namespace
// a-b.
func separatesTeams(template string) bool {
	place, _, _ := strings.Cut(template, "?")
	return slices.ContainsFunc(strings.Split(place, "/"), func(part string) bool {
		return strings.Contains(part, "{namespace}") && !strings.Contains(part, "{name}")
	})
}

// isTeamsFolder reports whether an address is what the platform's URL expands to for
// some cluster in this namespace.
func isTeamsFolder(c *cluster.Cluster, template, address string) bool {
	template = expandBucketURL(&cluster.Cluster{Namespace: c.Namespace, Name: "{name}"}, template)
	wantPlace, wantQuery, _ := strings.Cut(template, "?")
	place, query, _ := strings.Cut(address, "?")
	pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSuffix(wantPlace, "/")), regexp.QuoteMeta("{name}"), `[-.a-z0-9]+`)
	matches, err := regexp.MatchString("^"+pattern+"/?$", place)
	options := func(query string) []string { return slices.Sorted(strings.SplitSeq(query, "&")) }
	return err == nil && matches && slices.Equal(options(query), options(expandBucketURL(c, wantQuery)))
}
