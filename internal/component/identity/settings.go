package identity

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/backup"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const rootPath = "workloadIdentity"

var (
	root        = cluster.Spec.Child(rootPath)
	issuerField = root.Child("issuer")
	bucketField = root.Child("bucket")
)

// settings are a checked spec.workloadIdentity.
type settings struct {
	purpose

	bucket       *v1alpha1.Bucket
	publishAhead time.Duration
	takeOver     bool
}

// readSettings returns nil while workload identity is off.
func readSettings(in component.Input, v *validate.Validator) *settings {
	c, given := in.Cluster, in.Spec.WorkloadIdentity
	backup.ReserveBucketSecret(v, c, rootPath+".bucket")
	if given == nil || given.Off() {
		return nil
	}
	if c.Distribution.Name != v1alpha1.DistributionKubernetes && c.Version != (cluster.Version{}) && c.Version.Minor < 34 {
		const why = "needs %s 1.34 or later, since an earlier release cannot accept the tokens of two issuers"
		if v.FromPlatform(root) && readKeyring(in.Record).Serial == 0 {
			v.Warnf("%s is ignored: it "+why, root, c.Distribution.Name)
		} else {
			v.Forbid(root, why, c.Distribution.Name)
		}
		return nil
	}
	s := &settings{
		purpose: purpose{
			Issuer:        checkIssuer(v, c, given.Issuer),
			Generation:    v.Count(root.Child("generation"), &given.Generation, 0, 0, 1_000_000),
			PKIGeneration: in.Spec.PKI.Generation,
		},
		publishAhead: v.Duration(root.Child("publishAhead"), given.PublishAhead, time.Hour, 0),
		takeOver:     given.TakeOver,
	}
	if given.Bucket != nil && *given.Bucket != (v1alpha1.Bucket{}) {
		s.bucket = checkBucket(v, c, *given.Bucket)
	}
	return s
}

var issuerPath = regexp.MustCompile(`^(/[-\w~][-.\w~]*)*$`)

func checkIssuer(v *validate.Validator, c *cluster.Cluster, text string) string {
	// Verifiers compare the issuer letter for letter, and add their path after it.
	issuer := strings.TrimRight(c.Expand(strings.TrimSpace(text)), "/")
	switch u, err := url.Parse(issuer); {
	case err != nil || !strings.HasPrefix(issuer, "https://") || u.Hostname() == "" || u.User != nil || len(issuer) > 512 ||
		strings.ContainsAny(issuer, "?#%,$") || !issuerPath.MatchString(u.Path):
		v.Invalid(issuerField, text, "must be an https URL with no query, such as https://oidc.example.com/{namespace}/{name}")
	case strings.HasPrefix(u.Hostname(), "kubernetes.default."):
		v.Invalid(issuerField, text, "must be a URL that a cloud can reach, and not the guest's own name for its API")
	case slices.Contains(c.Access.Issuers, issuer):
		v.Invalid(issuerField, text, "is also an issuer in spec.authentication.jwt, with which the API server does not start; remove it there")
	case v.FromPlatform(issuerField) && !isOfOneCluster(text):
		v.Invalid(issuerField, text, sharedByClusters)
	}
	return issuer
}

const sharedByClusters = "the Composition's URL must have {namespace} and {name} in separate folders, or one cluster could get another's cloud roles"

// isOfOneCluster reports whether a URL expands differently for every cluster. {namespace}-{name} does not.
func isOfOneCluster(template string) bool {
	place, _, _ := strings.Cut(template, "?")
	return cluster.HasPlaceholders(place) && !slices.ContainsFunc(strings.Split(place, "/"), cluster.HasPlaceholders)
}

// checkBucket keeps the platform's credentials to the platform's folder. Whoever can write in another
// cluster's folder can act as any of its workloads.
func checkBucket(v *validate.Validator, c *cluster.Cluster, given v1alpha1.Bucket) *v1alpha1.Bucket {
	address, secret := bucketField.Child("url"), bucketField.Child("secretName")
	isTenants := validate.TenantsChoice(c, address) != ""
	switch {
	case !isTenants && given.URL != "" && !isOfOneCluster(given.URL):
		v.Invalid(address, "", sharedByClusters)
	case isTenants && given.SecretName == "" && !c.Platform.Policy.AllowPodIdentity:
		v.Forbid(secret, validate.NeedsPodIdentity)
	case isTenants && given.SecretName != "" && c.PlatformValue(rootPath+".bucket.url") != nil && validate.TenantsChoice(c, secret) == "":
		v.Forbid(secret, "%s is for the platform's bucket; name a Secret of your own", given.SecretName)
	}
	return backup.ResolveBucket(v, c, bucketField, given)
}
