package backup

import (
	"cmp"
	"strconv"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/controlplane"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// finalSection records the snapshot that is taken once a hibernating cluster's API has stopped. No
// write can follow it, so it is how a cluster moves without losing any.
type finalSection struct {
	// Phase is Pending while the cluster is awake, and until the snapshot has succeeded or failed.
	Phase v1alpha1.SnapshotPhase `json:"finalSnapshot"`

	// At is when the cluster was told to hibernate and, once the snapshot has finished, when it did.
	At      string `json:"finalSnapshotAt"`
	Name    string `json:"finalSnapshotName"`
	Message string `json:"finalSnapshotMessage"`
}

// isFinalDue reports whether the datastore may have writes that no final snapshot has. The StatefulSet
// counts too, since Crossplane may have woken it and then failed to store the record.
func isFinalDue(in component.Input) bool {
	isAwake := !in.Cluster.Hibernate || in.Host.StatefulSet(cluster.ComponentControlPlane).Wanted > 0
	return (isAwake && controlplane.HasServed(in.Record)) || state.Read[finalSection](in.Record).Phase == v1alpha1.SnapshotPending
}

type final struct {
	finalSection
	snapshotJob
}

func followFinal(in component.Input) final {
	c, servers := in.Cluster, in.Host.StatefulSet(cluster.ComponentControlPlane)
	f := final{finalSection: state.Read[finalSection](in.Record), snapshotJob: snapshotJob{in: in, kind: protocol.Final}}
	// Waking changes the generation, so no earlier Job or report is taken for this one.
	f.role = "final-" + cluster.Hash(string(servers.UID), strconv.FormatInt(servers.Generation, 10))
	switch {
	case c.Backup == nil || (!c.Hibernate && !isFinalDue(in)):
		f.finalSection = finalSection{}
	case !c.Hibernate:
		f.finalSection = finalSection{Phase: v1alpha1.SnapshotPending}
	case c.Backup.FinalDue:
		if f.Phase != v1alpha1.SnapshotPending || f.At == "" {
			f.finalSection = finalSection{Phase: v1alpha1.SnapshotPending, At: timestamp(in.Now)}
		}
		if servers.Wanted > 0 || servers.Pods > 0 || !servers.GenerationObserved {
			f.phase, f.detail = v1alpha1.SnapshotPending, "the control plane has yet to stop"
		} else {
			f.follow(f.obstacle)
		}
		f.finishIfOver()
	}
	// A Job that named no snapshot stays until the cluster wakes, for the sake of its pods' logs.
	if f.isFinished() && f.Name == "" {
		f.keepsJob = in.Host.Composed(f.ref()).Exists()
	}
	return f
}

func (f *final) isFinished() bool { return f.Phase != "" && f.Phase != v1alpha1.SnapshotPending }

// finishIfOver also gives up on a Job that cannot start, which would keep etcd awake for good.
func (f *final) finishIfOver() {
	since, _ := time.Parse(time.RFC3339, f.At)
	if f.phase == v1alpha1.SnapshotPending && f.in.Now.Sub(since) >= deadline {
		f.phase, f.detail, f.createsJob = v1alpha1.SnapshotFailed, "no Job could start within an hour: "+f.detail, false
	}
	if f.phase == v1alpha1.SnapshotFailed {
		f.detail += ". Wake the cluster and hibernate it to try again"
	}
	if f.phase == v1alpha1.SnapshotFailed || f.phase == v1alpha1.SnapshotSucceeded {
		f.finalSection = finalSection{Phase: f.phase, At: timestamp(f.in.Now), Name: f.path, Message: f.detail}
	}
}

func (f *final) obstacle() string {
	c, host := f.in.Cluster, f.in.Host
	if blocker := awaitKeysAndStore(f.in); blocker.Exists() {
		return blocker.Message
	}
	if c.Datastore.HasOwnPods() && !hasQuorum(host.StatefulSet(c.Datastore.StatefulSetRole)) {
		return "etcd is not running"
	}
	return ""
}

func (f *final) succeededAt() (at time.Time) {
	if f.Phase == v1alpha1.SnapshotSucceeded {
		at, _ = time.Parse(time.RFC3339, f.At)
	}
	return at
}

// addTo adds the final snapshot's Job, record and status to the backups' Result.
func (f *final) addTo(result component.Result) component.Result {
	result.State = merged(result.State, state.Of(f.finalSection))
	if !f.in.Cluster.Hibernate || f.Phase == "" {
		return result
	}
	result.Status.FinalSnapshot = &v1alpha1.FinalSnapshotStatus{Phase: cmp.Or(f.phase, f.Phase), Name: f.Name, Message: cmp.Or(f.detail, f.Message)}
	if f.Phase == v1alpha1.SnapshotFailed {
		result.Warnings = append(result.Warnings, "the cluster hibernated without a final snapshot; see status.finalSnapshot")
	}
	if f.in.Cluster.AwaitsFinalSnapshot() {
		// Crossplane may drop the event of the Job's end. The call after that one stops etcd.
		result.RequeueAt, result.RequeueNow = f.in.Now, f.isFinished()
	}
	return f.addJobTo(result)
}
