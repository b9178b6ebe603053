package validate

import (
	"cmp"
	"net/url"
	pathpkg "path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

var etcdPrefixPattern = regexp.MustCompile(`^[-./\w]{1,320}$`)

func (k *Check) externalEtcd(c *cluster.Cluster, path *field.Path, spec *v1alpha1.Etcd) {
	for _, name := range []string{"members", "storage"} {
		if k.Written(path.Child(name)) {
			k.Forbid(path.Child(name), "applies to our own etcd; remove it, or remove external")
		}
	}
	external := *cmp.Or(spec.External, &v1alpha1.ExternalEtcd{})
	path = path.Child("external")
	k.Name(path.Child("secretName"), external.SecretName)
	k.AtMost(path.Child("endpoints"), len(external.Endpoints), 16)
	if len(external.Endpoints) == 0 {
		k.Require(path.Child("endpoints"), "list at least one URL, such as https://etcd.example.com:2379")
	}
	for i, endpoint := range external.Endpoints {
		u, err := url.Parse(endpoint)
		if err != nil || (u.Scheme != "https" && u.Scheme != "http") || !cluster.ValidHost(u.Hostname()) || strings.TrimSuffix(endpoint, "/") != u.Scheme+"://"+u.Host {
			k.Forbid(path.Child("endpoints").Index(i), "must be a URL with a host and a port only, such as https://etcd.example.com:2379")
		}
	}

	switch at := path.Child("prefix"); {
	case !c.Distribution.SharesEtcd:
		if k.Written(at) {
			k.Invalid(at, external.Prefix, "%s cannot share an etcd; remove the prefix and give the cluster an etcd of its own", c.Distribution.Name)
		}
		external.Prefix = ""
	case external.Prefix != "" && !etcdPrefixPattern.MatchString(external.Prefix):
		k.Invalid(at, external.Prefix, "must consist of letters, digits, '-', '_', '.' and '/'")
	default:
		external.Prefix = cmp.Or(external.Prefix, c.Namespace+"_"+c.Name)
		if pathpkg.Join("/", external.Prefix) == pathpkg.Join("/", k.Recorded.EtcdPrefix) {
			external.Prefix = cmp.Or(k.Recorded.EtcdPrefix, external.Prefix) // the API server reads both the same
		}
		// A cluster that has never started, as when its prefix is another's, has no data to leave behind.
		if k.Recorded.StartedVersion != "" || !k.Written(at) {
			external.Prefix = k.fixed(at, k.Recorded.EtcdPrefix, external.Prefix)
		}
	}
	external = k.etcdInUse(c, external)
	c.Datastore.External, k.Choices.EtcdPrefix = external, external.Prefix
	k.Choices.DatastoreSource = tree.JSON(v1alpha1.Datastore{Etcd: &v1alpha1.Etcd{External: &external}})
}

func (k *Check) sql(c *cluster.Cluster, path *field.Path, spec *v1alpha1.Kine) {
	if k.Written(path.Child("storage")) {
		k.Forbid(path.Child("storage"), "applies to SQLite; remove it, or remove the data source")
	}
	if ref := spec.DataSourceSecretRef; ref != nil {
		k.RequiredName(path.Child("dataSourceSecretRef", "name"), ref.Name)
		k.SecretKey(path.Child("dataSourceSecretRef", "key"), ref.Key)
		if spec.DataSource != "" {
			k.Forbid(path.Child("dataSource"), "set dataSource or dataSourceSecretRef, not both")
		}
	} else if problem := DataSourceProblem(spec.DataSource, c.ControlPlane.Replicas); spec.DataSource != "" && problem != "" {
		k.Forbid(path.Child("dataSource"), "%s", problem)
	}
	k.inlineDataSource(path.Child("dataSource"), spec.DataSource)
	c.Datastore.DataSource, c.Datastore.DataSourceRef = spec.DataSource, spec.DataSourceSecretRef
	k.Choices.DatastoreSource = tree.JSON(v1alpha1.Datastore{Kine: &v1alpha1.Kine{DataSourceSecretRef: spec.DataSourceSecretRef}})
}

// DataSourceProblem says why kine cannot use a data source, without repeating
// any of it. It returns "" for a good one.
func DataSourceProblem(source string, replicas int32) string {
	scheme, _, found := strings.Cut(source, "://")
	switch {
	case !found || !slices.Contains([]string{"postgres", "postgresql", "mysql", "nats"}, scheme):
		return "must start with postgres://, mysql:// or nats://"
	case len(source) > 4096:
		return "must be at most 4096 bytes"
	case strings.ContainsFunc(source, func(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar }):
		return "must not hold a line break or a control character, not even at its end"
	case scheme == "nats" && replicas > 1 && !strings.Contains(source, "noEmbed"):
		return "must have the noEmbed parameter, or each control-plane replica would start a NATS server of its own"
	}
	return ""
}
