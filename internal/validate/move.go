package validate

import (
	"cmp"
	"encoding/json"
	"net"
	"net/url"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// A cluster that is pointed at another database comes up empty and looks healthy,
// and its nodes then stop every pod. So it stays where it is until the tenant has
// confirmed the move. Before its first start there is nothing to lose.

// mayMove reports whether the cluster may use the datastore at a new place, and
// otherwise says how to confirm.
func (k *Check) mayMove(c *cluster.Cluster, path *field.Path, place string) bool {
	if k.Recorded.StartedVersion == "" || c.Datastore.ConfirmMove == place {
		return true
	}
	c.Datastore.Wait = condition.Forf(condition.MoveNotConfirmed,
		"%s names another place than the one that holds the cluster's data, so the cluster stays where it is. Set it back or, once the data is there, set spec.datastore.confirmMove to %q", path, place)
	return false
}

// etcdInUse takes an etcd with which the last shares no endpoint for another one.
func (k *Check) etcdInUse(c *cluster.Cluster, wanted v1alpha1.ExternalEtcd) v1alpha1.ExternalEtcd {
	var recorded v1alpha1.Datastore
	if json.Unmarshal([]byte(k.Recorded.DatastoreSource), &recorded) != nil || recorded.Etcd == nil || recorded.Etcd.External == nil {
		return wanted
	}
	last, next := etcdHosts(recorded.Etcd.External.Endpoints), etcdHosts(wanted.Endpoints)
	overlaps := slices.ContainsFunc(next, func(host string) bool { return slices.Contains(last, host) })
	if overlaps || k.mayMove(c, cluster.Spec.Child("datastore", "etcd", "external", "endpoints"), cluster.Hash(next...)) {
		return wanted
	}
	return *recorded.Etcd.External
}

func etcdHosts(endpoints []string) []string {
	hosts := make([]string, len(endpoints))
	for i, endpoint := range endpoints {
		_, host, _ := strings.Cut(strings.TrimSuffix(endpoint, "/"), "://")
		hosts[i] = strings.ToLower(host)
	}
	slices.Sort(hosts)
	return hosts
}

// dataSource settles the data source that kine is to use, be it in the spec or in a Secret.
func (k *Check) dataSource(c *cluster.Cluster, host *observed.World) {
	d, path := &c.Datastore, cluster.Spec.Child("datastore", "kine", "dataSource")
	if ref := d.DataSourceRef; ref != nil {
		path = cluster.Spec.Child("datastore", "kine", "dataSourceSecretRef")
		if d.Wait = host.AwaitSecret(ref.Name, path, ref.Key); d.Wait.Exists() {
			return
		}
		source := string(host.Secret(ref.Name)[ref.Key])
		if problem := DataSourceProblem(source, c.ControlPlane.Replicas); problem != "" {
			d.Wait = condition.Forf(condition.Waiting, "the data source in key %s of Secret %s (%s) %s", ref.Key, ref.Name, path, problem)
			return
		}
		d.DataSource = source
	}
	if d.DataSource == "" {
		return
	}
	place := placeOf(d.DataSource)
	if k.Recorded.DataSourcePlace+k.Recorded.DataSourceAt == "" || k.atRecordedPlace(d.DataSource) || k.mayMove(c, path, place) {
		k.Choices.DataSourcePlace, k.Choices.DataSourceAt = place, ""
	} else {
		d.DataSource = ""
	}
}

func (k *Check) atRecordedPlace(source string) bool {
	if place := k.Recorded.DataSourcePlace; place != "" {
		return place == placeOf(source)
	}
	asWritten, _, _ := strings.Cut(source[strings.LastIndex(source, "@")+1:], "?")
	return k.Recorded.DataSourceAt == cluster.Hash(asWritten) || k.Recorded.DataSourceAt == placeOf(source)
}

// placeOf identifies a data source's server and database, whatever its credentials
// and its other options. The defaults are those of kine and its drivers.
func placeOf(source string) string {
	scheme, rest, _ := strings.Cut(source, "://")
	if scheme == "mysql" {
		// The driver takes the last slash for the start of the database's name.
		slash := max(strings.LastIndex(rest, "/"), 0)
		server := rest[strings.LastIndex(rest[:slash], "@")+1 : slash]
		server = strings.TrimSuffix(strings.TrimPrefix(server, "tcp("), ")")
		database, _, _ := strings.Cut(strings.TrimPrefix(rest[slash:], "/"), "?")
		return cluster.Hash("mysql", strings.TrimSuffix(strings.ToLower(server), ":3306"), cmp.Or(database, "kubernetes"))
	}

	if scheme == "nats" {
		// It may list several URLs, of which the first has the options.
		first, _, _ := strings.Cut(source, ",nats://")
		if u, err := url.Parse(first); err == nil {
			return cluster.Hash("nats", strings.TrimSuffix(strings.ToLower(u.Host), ":4222"), cmp.Or(u.Query().Get("bucket"), "kine"))
		}
	}
	u, err := url.Parse(source)
	if err != nil {
		return cluster.Hash("malformed")
	}
	options := u.Query()
	server := net.JoinHostPort(strings.ToLower(cmp.Or(options.Get("host"), u.Hostname())), cmp.Or(options.Get("port"), u.Port(), "5432"))
	database := cmp.Or(options.Get("dbname"), strings.TrimPrefix(u.Path, "/"), "kubernetes")
	return cluster.Hash(server + "/" + database + strings.TrimSuffix("/"+options.Get("search_path"), "/"))
}
