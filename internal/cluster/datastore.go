package cluster

import (
	"cmp"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// A DatastoreKind is one of the places where a cluster's objects can live.
type DatastoreKind string

// The kinds of datastore. The values are recorded in the state.
const (
	Etcd         DatastoreKind = "Etcd"
	ExternalEtcd DatastoreKind = "ExternalEtcd"
	SQLite       DatastoreKind = "SQLite"
	SQL          DatastoreKind = "SQL" // any data source that kine takes
)

// Ours reports whether the data is on volumes that we compose.
func (d DatastoreKind) Ours() bool { return d == Etcd || d == SQLite }

// MaxEtcdMembers is the size of the largest etcd that we run.
const MaxEtcdMembers = 5

// Datastore is where a cluster's objects are stored.
type Datastore struct {
	Kind DatastoreKind

	Members   int32     // Etcd
	Overrides Overrides // Etcd
	Volume    Volume    // Etcd and SQLite

	External v1alpha1.ExternalEtcd

	// An SQL datastore has one of these. It has neither when the defaults that
	// held its data source are gone; our own copy then stands.
	DataSource    string
	DataSourceRef *v1alpha1.SecretKeyRef

	Backup  *Backup
	Restore *v1alpha1.Restore
}

func kindOf(spec v1alpha1.Datastore) DatastoreKind {
	switch {
	case spec.Kine != nil && (spec.Kine.DataSource != "" || spec.Kine.DataSourceSecretRef != nil):
		return SQL
	case spec.Kine != nil:
		return SQLite
	case spec.Etcd != nil && spec.Etcd.External != nil:
		return ExternalEtcd
	}
	return Etcd
}

// dropRivalDatastore removes the defaults that belong to another kind of
// datastore than the tenant names.
func dropRivalDatastore(defaults, spec tree.Map) {
	drop := func(when string, paths ...string) {
		if value := tree.Get(spec, "datastore."+when); value != nil && value != "" {
			for _, path := range paths {
				tree.Set(defaults, "datastore."+path, nil)
			}
		}
	}
	drop("etcd", "kine")
	drop("kine", "etcd")
	drop("etcd.external", "etcd.members", "etcd.storage")
	drop("etcd.members", "etcd.external")
	drop("etcd.storage", "etcd.external")
	drop("kine.dataSource", "kine.dataSourceSecretRef", "kine.storage")
	drop("kine.dataSourceSecretRef", "kine.dataSource", "kine.storage")
	drop("kine.storage", "kine.dataSource", "kine.dataSourceSecretRef")
}

func (k *Check) datastore(c *Cluster, spec v1alpha1.Datastore) {
	path := Spec.Child("datastore")
	if spec.Etcd != nil && spec.Kine != nil {
		k.Forbid(path, "set etcd or kine, not both")
	}
	c.Datastore.Kind = k.datastoreKind(path, &spec)
	etcd, kine := cmp.Or(spec.Etcd, &v1alpha1.Etcd{}), cmp.Or(spec.Kine, &v1alpha1.Kine{})

	switch c.Datastore.Kind {
	case Etcd:
		k.etcd(c, path.Child("etcd"), etcd)
	case ExternalEtcd:
		k.externalEtcd(c, path.Child("etcd"), etcd)
	case SQLite:
		k.sqlite(c, path.Child("kine"), kine)
	case SQL:
		k.sql(c, path.Child("kine"), kine)
	default:
		k.Forbid(path, "ConfigMap %s records the datastore %.50q, which this release does not know; correct the record, or upgrade the function", c.ObjectName(RoleState), c.Datastore.Kind)
	}
	k.backup(c, path.Child("backup"), spec.Backup)
	k.restore(c, path.Child("restore"), spec.Restore)
}

// datastoreKind settles the kind. Where only the defaults have moved, it puts
// back into spec what they used to say.
func (k *Check) datastoreKind(path *field.Path, spec *v1alpha1.Datastore) DatastoreKind {
	wanted, recorded := kindOf(*spec), DatastoreKind(k.Recorded.Datastore)
	from := "defaults"
	if k.Written(path.Child("etcd", "external")) || k.Written(path.Child("kine", "dataSource")) || k.Written(path.Child("kine", "dataSourceSecretRef")) {
		from = "spec"
	}
	namesEtcd, namesKine := k.Written(path.Child("etcd")), k.Written(path.Child("kine"))
	if wanted.Ours() && (namesEtcd || namesKine) {
		from = "spec"
	}

	kind := cmp.Or(recorded, wanted)
	usesKine := kind == SQLite || kind == SQL
	byTenant := (usesKine && namesEtcd) || (!usesKine && namesKine) ||
		(from == "spec" && !wanted.Ours()) ||
		(k.Recorded.DatastoreFrom == "spec" && (!kind.Ours() || (usesKine && !namesKine)))
	if wanted != kind && byTenant {
		k.Invalid(path, string(wanted), "cannot change from %s; set it back, or create a new ManagedCluster and move the workloads", kind)
	}

	// An outside datastore that came from the defaults stays the one that holds
	// the data, wherever the defaults now point.
	var source v1alpha1.Datastore
	samePlace := spec.Kine != nil && spec.Kine.DataSource != "" && placeOf(spec.Kine.DataSource) == k.Recorded.DataSourceAt
	if !kind.Ours() && !samePlace && (from != "spec" || wanted != kind) && json.Unmarshal([]byte(k.Recorded.DatastoreSource), &source) == nil {
		spec.Etcd, spec.Kine, from = source.Etcd, source.Kine, "defaults"
	}
	k.State.Datastore, k.State.DatastoreFrom = string(kind), from
	return kind
}

func (k *Check) etcd(c *Cluster, path *field.Path, spec *v1alpha1.Etcd) {
	members := int32(1)
	if c.ControlPlane.Replicas > 1 {
		members = 3
	}
	switch at := path.Child("members"); {
	case spec.Members == nil:
	case !slices.Contains([]int32{1, 3, MaxEtcdMembers}, *spec.Members):
		k.Invalid(at, *spec.Members, "must be 1, 3 or 5")
	case *spec.Members < k.Recorded.EtcdMembers && k.Written(at):
		k.Invalid(at, *spec.Members, "etcd cannot shrink from %d; set it back, or restore a snapshot into a new ManagedCluster", k.Recorded.EtcdMembers)
	default:
		members = *spec.Members
	}
	c.Datastore.Members = max(members, min(k.Recorded.EtcdMembers, MaxEtcdMembers))
	c.Datastore.Overrides = k.Overrides(path, spec.Workload)
	c.Datastore.Volume = k.dataVolume(path.Child("storage"), ComponentEtcd, spec.Storage)
	k.State.EtcdMembers = c.Datastore.Members
}

func (k *Check) sqlite(c *Cluster, path *field.Path, spec *v1alpha1.Kine) {
	if at := Spec.Child("controlPlane", "replicas"); c.ControlPlane.Replicas > 1 && k.Written(at) {
		k.Invalid(at, c.ControlPlane.Replicas, "SQLite serves one replica; set 1, or use etcd or a kine data source")
	}
	c.ControlPlane.Replicas = 1
	c.Datastore.Volume = k.dataVolume(path.Child("storage"), ComponentControlPlane, spec.Storage)
}

func (k *Check) dataVolume(path *field.Path, role string, storage *v1alpha1.Storage) Volume {
	volume := k.Volume(path, role, cmp.Or(storage, &v1alpha1.Storage{}), "4Gi")
	if volume.Ephemeral && k.hibernated {
		k.Invalid(Spec.Child("hibernate"), true, "would lose every object, since %s is ephemeral; delete the ManagedCluster instead", path)
	}
	return volume
}

var etcdPrefixPattern = regexp.MustCompile(`^[-./\w]{1,320}$`)

func (k *Check) externalEtcd(c *Cluster, path *field.Path, spec *v1alpha1.Etcd) {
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
		if err != nil || (u.Scheme != "https" && u.Scheme != "http") || !ValidHost(u.Hostname()) || strings.TrimSuffix(endpoint, "/") != u.Scheme+"://"+u.Host {
			k.Forbid(path.Child("endpoints").Index(i), "must be a URL with a host and a port only, such as https://etcd.example.com:2379")
		}
	}

	switch at := path.Child("prefix"); {
	case c.Distribution == v1alpha1.DistributionK3s:
		if k.Written(at) {
			k.Invalid(at, external.Prefix, "k3s cannot share an etcd; remove the prefix and give the cluster an etcd of its own")
		}
		external.Prefix = ""
	case external.Prefix != "" && !etcdPrefixPattern.MatchString(external.Prefix):
		k.Invalid(at, external.Prefix, "must consist of letters, digits, '-', '_', '.' and '/'")
	default:
		external.Prefix = k.fixed(at, k.Recorded.EtcdPrefix, cmp.Or(external.Prefix, c.Namespace+"_"+c.Name))
	}
	c.Datastore.External, k.State.EtcdPrefix = external, external.Prefix
	k.State.DatastoreSource = tree.JSON(v1alpha1.Datastore{Etcd: &v1alpha1.Etcd{External: &external}})
}

func (k *Check) sql(c *Cluster, path *field.Path, spec *v1alpha1.Kine) {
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
	c.Datastore.DataSource, c.Datastore.DataSourceRef = spec.DataSource, spec.DataSourceSecretRef
	k.State.DatastoreSource = tree.JSON(v1alpha1.Datastore{Kine: &v1alpha1.Kine{DataSourceSecretRef: spec.DataSourceSecretRef}})
	if spec.DataSource != "" {
		k.State.DataSourceAt = placeOf(spec.DataSource)
	}
}

// placeOf identifies a data source's server and database, whatever its
// credentials and options.
func placeOf(source string) string {
	place, _, _ := strings.Cut(source[strings.LastIndex(source, "@")+1:], "?")
	return Hash(place)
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
