package datastore

import (
	"cmp"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// sql is the driver of a server that kine connects to: PostgreSQL, MySQL or NATS.
//
// Pods read the data source from a copy in a composed Secret. A pod that restarts therefore never sees
// a change that the function has not accepted.
type sql struct{}

const (
	roleDataSource = "data-source"
	dataSourceKey  = "dataSource"

	// annotationRevision counts the changes to the data source. It is not a hash, because a hash could
	// be used to test guesses of the password.
	annotationRevision = cluster.Prefix + "revision"
)

func (sql) resolve(in component.Input, v *validate.Validator, given v1alpha1.Datastore, s section) (cluster.Datastore, section) {
	if path := root.Child("kine", "storage"); v.Written(path) {
		v.Forbid(path, "applies to SQLite; remove it, or remove the data source")
	}
	d := cluster.Datastore{ThroughKine: true}
	s.Source = tree.JSON(v1alpha1.Datastore{Kine: &v1alpha1.Kine{DataSourceSecretRef: given.Kine.DataSourceSecretRef}})

	source, path, blocker := readDataSource(in, v, given.Kine)
	if d.Blocker = blocker; source == "" {
		return d, s
	}
	if d.Snapshots.OwnKine = strings.HasPrefix(source, "nats:"); embedsNATS(source) {
		d.Snapshots.Unsupported = "backups cannot reach a NATS server that runs within kine; give the data source a server of its own, and the parameter noEmbed"
	}
	if s.Location+s.LegacyLocation != "" && !s.hasLocationOf(source) {
		d.Blocker = awaitMove(in, path, locationOf(source))
	}
	if !d.Blocker.Exists() {
		d.DataSource, s.Location, s.LegacyLocation = source, locationOf(source), ""
	}
	return d, s
}

// readDataSource returns the data source and the field that it came from, or a blocker if it cannot be
// read.
func readDataSource(in component.Input, v *validate.Validator, kine *v1alpha1.Kine) (string, *field.Path, condition.Blocker) {
	inline, path, ref := root.Child("kine", "dataSource"), root.Child("kine", "dataSourceSecretRef"), kine.DataSourceSecretRef
	if ref == nil {
		if problem := dataSourceProblem(kine.DataSource, wantedReplicas(in)); kine.DataSource != "" && problem != "" {
			v.Forbid(inline, "%s", problem)
		}
		refusePassword(v, inline, kine.DataSource)
		return kine.DataSource, inline, condition.Blocker{}
	}

	v.RequiredName(path.Child("name"), ref.Name)
	v.SecretKey(path.Child("key"), ref.Key)
	if kine.DataSource != "" {
		v.Forbid(inline, "set dataSource or dataSourceSecretRef, not both")
	}
	if missing := in.Host.SecretsBlocker(cluster.SecretUse{Name: ref.Name, Keys: []string{ref.Key}, Field: path}); missing.Exists() {
		return "", path, missing
	}
	source := string(in.Host.Named(&corev1.Secret{}, ref.Name).SecretData()[ref.Key])
	if problem := dataSourceProblem(source, wantedReplicas(in)); problem != "" {
		return "", path, condition.Newf(condition.Waiting, "the data source in key %s of Secret %s (%s) %s", ref.Key, ref.Name, path, problem)
	}
	return source, path, condition.Blocker{}
}

// sourceSecret returns the desired and the observed Secret with the copy of the data source. The
// desired one is nil if there is no data source.
func sourceSecret(in component.Input) (secret *corev1.Secret, stored observed.Object) {
	secret = &corev1.Secret{ObjectMeta: in.Cluster.Meta(cluster.ComponentControlPlane, roleDataSource)}
	stored = in.Host.Find(observed.RefOf(secret))
	inUse, revision := string(stored.SecretData()[dataSourceKey]), stored.Annotations[annotationRevision]
	source := cmp.Or(in.Cluster.Datastore.DataSource, inUse)
	if source == "" {
		return nil, stored
	}
	if stored.Exists() && source != inUse {
		last, _ := strconv.Atoi(revision) // The first data source has no revision.
		revision = strconv.Itoa(last + 1)
	}
	if revision != "" {
		manifest.Annotate(secret, annotationRevision, revision)
	}
	secret.Data = map[string][]byte{dataSourceKey: []byte(source)}
	return secret, stored
}

func (sql) connect(in component.Input) cluster.Connection {
	c := in.Cluster
	secret, stored := sourceSecret(in)
	connection := cluster.Connection{
		DataSource: &v1alpha1.SecretKeyRef{Name: c.ObjectName(roleDataSource), Key: dataSourceKey},
		Revision:   stored.Annotations[annotationRevision],
	}
	switch {
	case secret == nil:
		connection.Blocker = cmp.Or(c.Datastore.Blocker,
			condition.New(condition.Waiting, "the platform's defaults no longer name this cluster's database; set spec.datastore.kine.dataSourceSecretRef"))
	case secret.Annotations[annotationRevision] != connection.Revision:
		connection.Blocker = condition.New(condition.Updating, "Secret "+secret.Name+" is being updated")
	case c.Datastore.Blocker.Reason != condition.MoveNotConfirmed:
		connection.Blocker = c.Datastore.Blocker
	}
	return connection
}

func (sql) build(in component.Input) component.Result {
	if secret, _ := sourceSecret(in); secret != nil {
		return component.Result{Objects: []manifest.Object{secret}}
	}
	return component.Result{}
}
