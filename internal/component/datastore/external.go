package datastore

import (
	"cmp"
	"encoding/json"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// externalEtcd is the driver of an etcd that somebody else runs.
type externalEtcd struct{}

var (
	externalField     = root.Child("etcd", "external")
	etcdPrefixPattern = regexp.MustCompile(`^[-./\w]{1,320}$`)
)

func (externalEtcd) resolve(in component.Input, v *validate.Validator, given v1alpha1.Datastore, s section) (cluster.Datastore, section) {
	for _, name := range []string{"members", "storage"} {
		if path := root.Child("etcd", name); v.Written(path) {
			v.Forbid(path, "applies to our own etcd; remove it, or remove external")
		}
	}
	d := cluster.Datastore{ExternalEtcd: ptr.Deref(given.Etcd.External, v1alpha1.ExternalEtcd{})}
	v.Name(externalField.Child("secretName"), d.ExternalEtcd.SecretName)
	checkEndpoints(v, d.ExternalEtcd.Endpoints)
	d.ExternalEtcd.Prefix = resolvePrefix(in, v, d.ExternalEtcd.Prefix, s.EtcdPrefix)

	// Endpoints that have none in common with the recorded ones mean another etcd, and need confirmMove.
	var recorded v1alpha1.Datastore
	if json.Unmarshal([]byte(s.Source), &recorded) == nil && recorded.Etcd != nil && recorded.Etcd.External != nil {
		if next := hostsOf(d.ExternalEtcd.Endpoints); !sets.New(hostsOf(recorded.Etcd.External.Endpoints)...).HasAny(next...) {
			d.Blocker = awaitMove(in, externalField.Child("endpoints"), cluster.Hash(next...))
		}
	}
	if d.Blocker.Exists() {
		d.ExternalEtcd = *recorded.Etcd.External
	}
	s.EtcdPrefix, s.Source = d.ExternalEtcd.Prefix, tree.JSON(v1alpha1.Datastore{Etcd: &v1alpha1.Etcd{External: &d.ExternalEtcd}})
	return d, s
}

func checkEndpoints(v *validate.Validator, endpoints []string) {
	path := externalField.Child("endpoints")
	v.AtMost(path, len(endpoints), 16)
	if len(endpoints) == 0 {
		v.Require(path, "list at least one URL, such as https://etcd.example.com:2379")
	}
	for i, endpoint := range endpoints {
		u, err := url.Parse(endpoint)
		if err != nil || (u.Scheme != "https" && u.Scheme != "http") || !cluster.ValidHost(u.Hostname()) || strings.TrimSuffix(endpoint, "/") != u.Scheme+"://"+u.Host {
			v.Forbid(path.Index(i), "must be a URL with a host and a port only, such as https://etcd.example.com:2379")
		}
	}
}

func resolvePrefix(in component.Input, v *validate.Validator, prefix, recorded string) string {
	c, at := in.Cluster, externalField.Child("prefix")
	switch {
	case !c.Distribution.SharesEtcd:
		if v.Written(at) {
			v.Invalid(at, prefix, "%s cannot share an etcd; remove the prefix and give the cluster an etcd of its own", c.Distribution.Name)
		}
		return ""
	case prefix != "" && !etcdPrefixPattern.MatchString(prefix):
		v.Invalid(at, prefix, "must consist of letters, digits, '-', '_', '.' and '/'")
		return prefix
	}
	prefix = cmp.Or(prefix, c.Namespace+"_"+c.Name)
	if path.Join("/", prefix) == path.Join("/", recorded) {
		prefix = cmp.Or(recorded, prefix) // The API server reads both spellings the same.
	}
	// A cluster that has never started, as when its prefix is another's, has no data to leave behind.
	if !in.Record.HasStarted() && v.Written(at) {
		return prefix
	}
	return v.Immutable(at, recorded, prefix)
}

func hostsOf(endpoints []string) []string {
	hosts := make([]string, len(endpoints))
	for i, endpoint := range endpoints {
		_, host, _ := strings.Cut(strings.TrimSuffix(endpoint, "/"), "://")
		hosts[i] = strings.ToLower(host)
	}
	slices.Sort(hosts)
	return hosts
}

func (externalEtcd) connect(in component.Input) cluster.Connection {
	external := in.Cluster.Datastore.ExternalEtcd
	connection := cluster.Connection{Endpoints: external.Endpoints, Prefix: external.Prefix, TLSSecret: external.SecretName}
	if external.SecretName != "" {
		connection.Secrets = []cluster.SecretUse{{Name: external.SecretName, Keys: []string{"ca.crt", "tls.crt", "tls.key"}, Field: externalField.Child("secretName")}}
	}
	return connection
}

func (externalEtcd) build(component.Input) component.Result { return component.Result{} }
