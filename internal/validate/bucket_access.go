package validate

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// This file decides which buckets a tenant may reach with credentials that are not
// its own: the host node's cloud identity, and those of the platform's backups.

// platformValue returns what the Input enforces at a path below spec, or else its default.
func platformValue(c *cluster.Cluster, path string) any {
	if value := tree.Get(c.Platform.Enforced, path); value != nil {
		return value
	}
	return tree.Get(c.Platform.Defaults, path)
}

func platformText(c *cluster.Cluster, path string) string {
	text, _ := platformValue(c, path).(string)
	return text
}

// tenantsChoice describes those of the fields whose value is not the platform's. It
// is empty if there are none.
func tenantsChoice(c *cluster.Cluster, fields ...*field.Path) string {
	var choice strings.Builder
	for _, at := range fields {
		path := strings.TrimPrefix(at.String(), "spec.")
		if value := tree.Get(c.Merged, path); value != nil && value != "" && !tree.Equal(value, platformValue(c, path)) {
			choice.WriteString(path + "=" + tree.JSON(value))
		}
	}
	return choice.String()
}

const needsPodIdentity = "without a Secret, the pods use the host's cloud identity, which the platform has not allowed for a bucket of your own; " +
	"name a Secret, or ask the platform team to set policy.allowPodIdentity"

// PodIdentity checks a bucket that has no Secret. location lists the fields that say
// where the bucket is. If all of them are the platform's, so is the bucket.
func (k *Check) PodIdentity(c *cluster.Cluster, secretName *field.Path, location ...*field.Path) {
	switch choice := tenantsChoice(c, location...); {
	case choice == "":
	case c.Platform.Policy.AllowPodIdentity:
		k.tolerate(secretName, choice) // so that the cluster keeps the bucket if the policy is withdrawn
	default:
		k.Unusable(secretName, choice, needsPodIdentity)
	}
}

func (k *Check) backupAccess(c *cluster.Cluster, path *field.Path, unencrypted bool) {
	backup, address := c.Datastore.Backup, path.Child("bucket", "url")
	if enforcesBucket(c) {
		k.reserveCredentials(c, cluster.Spec, c.Merged)
	}
	if backup.Bucket == nil {
		return
	}
	if len(backup.EncryptTo) == 0 && !unencrypted {
		k.Unusable(path.Child("encryptTo"), tenantsChoice(c, address),
			"whoever can read the bucket has full control of the cluster; set encryptTo, or accept that with unencrypted: true")
	}
	switch at, name, own := path.Child("bucket", "secretName"), backup.Bucket.SecretName, tenantsChoice(c, address); {
	case name == "":
		k.PodIdentity(c, at, address)
	case own != "" && enforcesBucket(c) && platformText(c, "datastore.backup.bucket.url") != "" && name == platformText(c, "datastore.backup.bucket.secretName"):
		k.Unusable(at, own, reservedForBackups, name)
	}
}

// enforcesBucket reports whether backups are enforced and the platform supplies a bucket, if only as a default.
func enforcesBucket(c *cluster.Cluster) bool {
	return tree.Get(c.Platform.Enforced, "datastore.backup") != nil && platformValue(c, "datastore.backup.bucket") != nil
}

const reservedForBackups = "%s is reserved for the platform's backups; name one of your own"

// reserveCredentials refuses each use that the tenant makes, under path, of the Secret
// or the ServiceAccount of enforced backups. Both can read every team's snapshots.
func (k *Check) reserveCredentials(c *cluster.Cluster, path *field.Path, value any) {
	below := strings.TrimPrefix(path.String(), "spec.")
	if slices.Contains([]string{"datastore.backup", "datastore.restore.bucket", "manifests"}, below) {
		return
	}
	if supplied := platformValue(c, below); supplied != nil && tree.Equal(value, supplied) {
		return
	}
	if list, isList := value.([]any); isList {
		for i, item := range list {
			k.reserveCredentials(c, path.Index(i), item)
		}
	}
	fields, _ := value.(tree.Map)
	for key, child := range fields {
		var reserved string
		switch key {
		case "config", "labels", "annotations":
			continue // these name nothing on the host
		case "secretName", "secret", "secretRef", "secretKeyRef", "dataSourceSecretRef", "nodePublishSecretRef":
			reserved = platformText(c, "datastore.backup.bucket.secretName")
		case "serviceAccountName", "serviceAccount":
			reserved = platformText(c, "datastore.backup.podTemplate.spec.serviceAccountName")
		}
		reference, _ := child.(tree.Map)
		if at := path.Child(key); reserved == "" || (child != reserved && reference["name"] != reserved) {
			k.reserveCredentials(c, at, child)
		} else if !tree.Equal(child, platformValue(c, below+"."+key)) {
			k.Unusable(at, "", reservedForBackups, reserved)
		}
	}
}

// restoreAccess keeps a restore that uses the platform's credentials to the team's own snapshots.
func (k *Check) restoreAccess(c *cluster.Cluster, path *field.Path) {
	bucket := c.Datastore.Restore.Bucket
	if bucket == nil || bucketProblem(bucket.URL) != "" || k.Recorded.CAFingerprint != "" {
		return // a restore has no effect on a cluster that has its keys
	}
	// template is the platform's URL, if the restore has the credentials that go with it.
	var template string
	for _, job := range []string{"datastore.backup.bucket", "datastore.restore.bucket"} {
		if platformValue(c, job) == nil || platformText(c, job+".secretName") != bucket.SecretName {
			continue
		}
		if offered := platformText(c, job+".url"); template == "" || isTeamsFolder(c, offered, bucket.URL) {
			template = offered
		}
	}
	borrows := enforcesBucket(c) && platformText(c, "datastore.backup.bucket.secretName") == bucket.SecretName

	switch {
	case isTeamsFolder(c, template, bucket.URL):
		chosen := platformText(c, "datastore.restore.snapshot")
		byPlatform := chosen == c.Datastore.Restore.Snapshot && strings.Contains(chosen, "/")
		c.Datastore.RestoreOnlyOwnNamespace = !separatesTeams(template) && !byPlatform
	case template != "" && (borrows || bucketOf(expandBucketURL(c, template)) == bucketOf(bucket.URL)):
		k.Forbid(path.Child("bucket", "url"), "the platform's credentials restore only from %.300s; use that URL, or a Secret of your own", expandBucketURL(c, template))
	case bucket.SecretName == "" && !c.Platform.Policy.AllowPodIdentity:
		k.Forbid(path.Child("bucket", "secretName"), needsPodIdentity)
	default:
		c.Datastore.RestoreOnlyOwnNamespace = borrows
	}

	if image := cluster.Spec.Child("datastore", "etcd", "image"); borrows && tenantsChoice(c, image) != "" {
		k.Forbid(image, "the restore runs etcd's image with the platform's credentials; remove this until the cluster is restored")
	}
	if borrows {
		// The cloud knows the platform's backups by their account, and Azure by a label too.
		identity := tree.Map{}
		for _, part := range []string{"spec.serviceAccountName", "metadata"} {
			tree.Set(identity, part, platformValue(c, "datastore.backup.podTemplate."+part))
		}
		c.Datastore.RestoreOverrides.PodTemplate = tree.Merge(c.Datastore.RestoreOverrides.PodTemplate, identity)
	}
}

func expandBucketURL(c *cluster.Cluster, text string) string {
	return c.Expand(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")))
}

func bucketOf(address string) string {
	u, _ := url.Parse(address)
	return cmp.Or(u, &url.URL{}).Host
}

// separatesTeams reports whether no two namespaces can have the same URL. In
// {namespace}-{name}, the namespace a with the name b-c equals a-b with c.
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
