package backup

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

var requestField = cluster.Spec.Child("datastore", "snapshotRequest")

const (
	maxRequestLength = 64

	// requestRolePrefix starts the role of each request's Job.
	requestRolePrefix = "snapshot-"
)

// requestSection records the last request. It outlives the Job and the field in the spec, so a value
// is acted on only once, and a request is carried out even if a GitOps tool removes the field again.
type requestSection struct {
	Value string `json:"snapshotRequest"`

	// Count gives each request a Job and a report of its own, even if it repeats an earlier value.
	Count  int32  `json:"snapshotRequests,string"`
	SeenAt string `json:"snapshotRequestedAt"`

	// These fields are set once the request has finished.
	Phase      v1alpha1.SnapshotPhase `json:"snapshotPhase"`
	Name       string                 `json:"snapshotName"`
	Message    string                 `json:"snapshotMessage"`
	FinishedAt string                 `json:"snapshotFinishedAt"`
}

// A request is the last spec.datastore.snapshotRequest, and the next step towards its snapshot.
type request struct {
	requestSection

	snapshotJob
}

// followRequest takes up a new value of the field, and finds out how far the last request has got.
func followRequest(in component.Input, v *validate.Validator) request {
	r := request{snapshotJob: snapshotJob{in: in, kind: protocol.Requested}, requestSection: state.Read[requestSection](in.Record)}
	if value := in.Spec.Datastore.SnapshotRequest; value != "" && value != r.Value {
		r.requestSection = requestSection{Value: value, Count: r.Count + 1, SeenAt: timestamp(in.Now)}
		switch unsupported := in.Cluster.Datastore.Snapshots.Unsupported; {
		case len(value) > maxRequestLength:
			v.Add(field.TooLong(requestField, value, maxRequestLength))
		case !in.HasRecord:
			// The value is left over in a manifest that is applied again. A snapshot of an empty cluster
			// or of a copy would keep `latest` from finding the snapshot that matters.
			r.finish(v1alpha1.SnapshotSkipped, "the cluster was created with this value; set another to take a snapshot")
		case unsupported != "":
			v.Forbid(requestField, "%s", unsupported)
		case in.Cluster.Backup == nil:
			v.Forbid(requestField, "a snapshot needs a claim or a bucket; turn on %s, or remove this field", backupField)
		}
	}

	r.role = requestRolePrefix + cluster.Hash(strconv.Itoa(int(r.Count)), r.Value)
	switch {
	case r.Value == "":
	case r.Phase == "" && in.Cluster.Backup == nil:
		r.finish(v1alpha1.SnapshotFailed, "backups were turned off before the snapshot was taken")
	case r.Phase == "":
		r.advance()
	}
	// A Job that named no snapshot stays until the next request, for the sake of its pods' logs.
	if r.Phase != "" && r.Phase != v1alpha1.SnapshotSkipped && r.Name == "" && in.Cluster.Backup != nil {
		r.keepsJob = in.Host.Composed(r.ref()).Exists()
	}
	return r
}

func timestamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

func (r *request) finish(phase v1alpha1.SnapshotPhase, message string) {
	r.Phase, r.Message, r.FinishedAt = phase, message, timestamp(r.in.Now)
}

// advance takes the next step of a request that has yet to finish.
func (r *request) advance() {
	if r.in.Cluster.Hibernate {
		// A running Job is dropped, or it would fail for want of a datastore.
		r.suspended = "the cluster is hibernated; the snapshot is taken when it wakes"
	}
	switch r.follow(r.obstacle); r.phase {
	case v1alpha1.SnapshotSucceeded:
		r.Name = r.path
		r.finish(r.phase, r.detail)
	case v1alpha1.SnapshotFailed:
		r.finish(r.phase, r.detail+". Set another value to try again")
	default:
	}
}

// obstacle says why the Job cannot start yet, or returns "". The request waits without a Job, since
// a Job has only a few attempts.
func (r *request) obstacle() string {
	c, host := r.in.Cluster, r.in.Host
	cronJob := liveCronJob(host)
	if blocker := awaitKeysAndStore(r.in); blocker.Exists() {
		return blocker.Message
	}
	if !hasQuorum(host.StatefulSet(cmp.Or(c.Datastore.StatefulSetRole, cluster.ComponentControlPlane))) {
		return "the datastore is not running; the snapshot is taken when it is"
	}
	if cronJob.Name == "" {
		return "backups are being set up"
	}
	for _, other := range host.AllComposed("Job") {
		if strings.HasPrefix(other.Labels[cluster.LabelRole], requestRolePrefix) {
			return "the Job of an earlier request is being removed"
		}
	}
	// Two backups at once are safe, but compete for the datastore and for a ReadWriteOnce claim. A
	// scheduled backup that began after the request is not awaited, or a busy schedule would starve it.
	seen, _ := time.Parse(time.RFC3339, r.SeenAt)
	if status := cronJob.Status; len(status.Active) > 0 && status.LastScheduleTime != nil && !status.LastScheduleTime.After(seen) {
		return "a scheduled backup is running, as Job " + status.Active[0].Name + "; the snapshot is taken after it"
	}
	return ""
}

// succeededAt returns when the request's snapshot succeeded, or the zero time.
func (r *request) succeededAt() (at time.Time) {
	if r.Phase == v1alpha1.SnapshotSucceeded {
		at, _ = time.Parse(time.RFC3339, r.FinishedAt)
	}
	return at
}

// addTo adds the request's Job, record and status to the backups' Result.
func (r *request) addTo(result component.Result) component.Result {
	if r.Value == "" {
		return result
	}
	c := r.in.Cluster
	result.State = merged(result.State, state.Of(r.requestSection))
	result.Status.Snapshot = &v1alpha1.SnapshotStatus{
		Request: r.Value, Phase: cmp.Or(r.Phase, r.phase), Name: r.Name, Message: cmp.Or(r.Message, r.detail), FinishedAt: r.FinishedAt,
	}
	if r.Phase == "" && !c.Hibernate {
		result.RequeueAt = r.in.Now // Someone is waiting, and Crossplane may drop the event of the Job's end.
	}

	return r.addJobTo(result)
}
