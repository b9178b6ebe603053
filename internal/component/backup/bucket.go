package backup

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// A bucketOption is a parameter of a bucket's URL, as gocloud.dev/blob reads it.
type bucketOption struct {
	required bool
	pattern  *regexp.Regexp
	want     string
}

var (
	bucketFlag     = bucketOption{pattern: regexp.MustCompile(`^([01]|[tTfF]|true|True|TRUE|false|False|FALSE)$`), want: "true or false"}
	bucketChecksum = bucketOption{pattern: regexp.MustCompile(`^when_(supported|required)$`), want: "when_supported or when_required"}

	// bucketOptions lists the allowed parameters by URL scheme. Parameters that name a file in the pod
	// are not allowed.
	bucketOptions = map[string]map[string]bucketOption{
		"s3": {
			"region":                       {true, regexp.MustCompile(`^[-\w]+$`), "the bucket's region, such as eu-west-1; for another S3 server, give its endpoint"},
			"endpoint":                     {false, regexp.MustCompile(`^https?://[-.\w:\[\]]+(/[-./\w]*)?$`), "a URL with no user or password, such as https://s3.example.com:9000"},
			"ssetype":                      {false, regexp.MustCompile(`^(AES256|aws:kms|aws:kms:dsse)$`), "AES256, aws:kms or aws:kms:dsse"},
			"kmskeyid":                     {false, regexp.MustCompile(`^[-:/\w]+$`), "the ID or the ARN of a KMS key"},
			"request_checksum_calculation": bucketChecksum,
			"response_checksum_validation": bucketChecksum,
			"use_path_style":               bucketFlag,
			"s3ForcePathStyle":             bucketFlag,
			"hostname_immutable":           bucketFlag,
			"disable_https":                bucketFlag,
			"accelerate":                   bucketFlag,
			"dualstack":                    bucketFlag,
			"fips":                         bucketFlag,
		},
		"gs": {},
		"azblob": {
			"storage_account": {true, regexp.MustCompile(`^[a-z0-9]{3,24}$`), "the name of the storage account"},
			"domain":          {false, regexp.MustCompile(`^[-.\w:]+$`), "a domain, such as blob.core.usgovcloudapi.net"},
			"protocol":        {false, regexp.MustCompile(`^https?$`), "http or https"},
			"localemu":        bucketFlag,
		},
	}

	bucketName   = regexp.MustCompile(`^\w[-.\w]*$`)
	bucketPrefix = regexp.MustCompile(`^(/[-\w=+][-.\w=+]*)*/?$`)
)

// ResolveBucket checks a bucket, and returns it with its placeholders replaced.
func ResolveBucket(v *validate.Validator, c *cluster.Cluster, path *field.Path, bucket v1alpha1.Bucket) *v1alpha1.Bucket {
	v.Name(path.Child("secretName"), bucket.SecretName)
	bucket.URL = expandBucketURL(c, bucket.URL)
	if problem := bucketProblem(bucket.URL); problem != "" {
		v.Forbid(path.Child("url"), "%s", problem)
	}
	return &bucket
}

// bucketProblem says what is wrong with a bucket's URL, or returns "". The message never quotes the
// URL, because the URL may contain a password.
func bucketProblem(text string) string {
	u, err := url.Parse(text)
	switch {
	case err != nil || len(text) > 2048 || bucketOptions[u.Scheme] == nil || !bucketName.MatchString(u.Hostname()) || u.Fragment != "":
		return "must be s3://name/prefix?region=..., gs://name/prefix or azblob://container/prefix?storage_account=..."
	case u.User != nil:
		return "must hold no credentials; they go in the Secret that secretName names"
	case u.Host != u.Hostname():
		return "must start with the bucket's name; an S3 server's address goes in the parameter endpoint"
	case !bucketPrefix.MatchString(u.Path):
		return "must have a prefix of letters, digits, '-', '_', '.', '=' and '+', with single slashes between folders that do not start with a dot"
	}
	given, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		return "must have its parameters as name=value, joined by &"
	}
	options := bucketOptions[u.Scheme]
	names := slices.Sorted(maps.Keys(options))
	for name := range given {
		if len(names) == 0 {
			return "takes no parameters after " + u.Scheme + "://"
		} else if !slices.Contains(names, name) {
			return "has an unknown parameter; " + u.Scheme + ":// takes " + strings.Join(names, ", ")
		}
	}
	for _, name := range names {
		option, values := options[name], given[name]
		required := option.required && !given.Has("endpoint") // The helper supplies a region for another S3 server.
		if (required || len(values) > 0) && (len(values) != 1 || !option.pattern.MatchString(values[0])) {
			return "must have the parameter " + name + " once, as " + option.want
		}
	}
	return ""
}
