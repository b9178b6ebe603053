package e2e

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func (ns *namespace) createSnapshotClaim() {
	ns.t.Helper()
	must(ns.t, host.Create(ctx, &corev1.PersistentVolumeClaim{
		ObjectMeta: named(ns.name, "snapshots"),
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources: corev1.VolumeResourceRequirements{
				Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")},
			},
		},
	}))
}

// backUpNow asks for a snapshot, and returns its path on the claim or in the bucket.
func (c *cluster) backUpNow(request string) string {
	c.t.Helper()
	c.edit(`datastore: {snapshotRequest: ` + request + `}`)
	eventually(c.t, "the snapshot is taken", func() error {
		u := c.get()
		of := func(field string) string { return text(u, "status", "snapshot", field) }
		if of("request") != request || of("finishedAt") == "" {
			return fmt.Errorf("request %q is %s: %s", of("request"), of("phase"), of("message"))
		}
		if of("phase") != "Succeeded" || of("name") == "" {
			c.t.Fatalf("the request is %s, and names the snapshot %q: %s", of("phase"), of("name"), of("message"))
		}
		return nil
	})
	return c.status("snapshot", "name")
}

// hibernateForAMove returns the path of the final snapshot.
func (c *cluster) hibernateForAMove() string {
	c.t.Helper()
	c.edit(`hibernate: true`)
	eventually(c.t, "the final snapshot is taken", func() error {
		if phase := c.status("finalSnapshot", "phase"); phase != "Succeeded" {
			return fmt.Errorf("it is %q: %s", phase, c.status("finalSnapshot", "message"))
		}
		return nil
	})
	return c.status("finalSnapshot", "name")
}

// backUpFromCronJob is backUpNow for the releases that had no snapshotRequest.
func (c *cluster) backUpFromCronJob(job string) string {
	c.t.Helper()
	var schedules batchv1.CronJobList
	c.find(&schedules, "backup")
	namespace := "--namespace=" + c.namespace.name
	_, err := kubectl("create", "job", job, namespace, "--from=cronjob/"+schedules.Items[0].Name)
	must(c.t, err)
	eventually(c.t, "the backup succeeds", func() error {
		u := object("batch/v1", "Job", c.namespace.name, job)
		return errors.Join(host.refresh(u), isTrue(u, "Complete"))
	})
	log, err := kubectl("logs", "job/"+job, namespace)
	must(c.t, err)
	written := regexp.MustCompile(`Wrote \S*/(\S+/\S+)`).FindStringSubmatch(log)
	if written == nil {
		c.t.Fatalf("the backup names no snapshot:\n%s", log)
	}
	return written[1]
}

func TestPruneSnapshotsAndRestoreOneUnderAnotherName(t *testing.T) {
	t.Parallel()
	ns := newNamespaceWithoutServers(t)
	ns.createSnapshotClaim()
	c := ns.apply("demo", `{network: {podCIDR: 10.77.0.0/16}, datastore: {`+snapshotsByHand()+`}}`)
	c.edit(`datastore: {backup: {keep: 2}}`)
	c.waitUp()
	c.writeWitness() // An empty datastore is not backed up.
	pruned := c.backUpNow("first")
	early := c.writeWitness()
	kept := c.backUpNow("second")
	late := c.writeWitness()
	c.backUpNow("third")
	eventually(t, "the requests' Jobs and pods are gone", func() error {
		var jobs batchv1.JobList
		pods := slices.DeleteFunc(c.pods("backup"), func(pod corev1.Pod) bool { return pod.Labels[batchv1.JobNameLabel] == "" })
		if err := host.List(ctx, &jobs, client.InNamespace(ns.name)); err != nil || len(jobs.Items)+len(pods) > 0 {
			return errors.Join(err, fmt.Errorf("%d Jobs and %d pods are left", len(jobs.Items), len(pods)))
		}
		return nil
	})

	clone := ns.apply("clone", `datastore: {restore: {claimName: snapshots, snapshot: `+pruned+`}}`)
	clone.waitForComplaint("no such snapshot")
	clone.edit(`datastore: {restore: {snapshot: ` + kept + `}}`)
	clone.waitUp()
	clone.expectCA(c.ca())
	if got := clone.status("recorded", "podCIDR"); got != "10.77.0.0/16" {
		t.Errorf("the clone's pods have the range %s; want the snapshot's", got)
	}
	for w, want := range map[*witness]bool{early: true, late: false} {
		w.cluster = clone
		w.reconnect()
		w.expect(want)
	}
	ns.expectEveryApplyAccepted()
}

func TestBackUpDeleteAndRestore(t *testing.T) {
	t.Parallel()
	for name, datastore := range map[string]string{"etcd": "etcd: {members: 3}", "SQLite": "kine: {}"} {
		t.Run(name, func(t *testing.T) {
			if name == "etcd" && tested() == upstream {
				soak(t) // the test of a guest's whole life restores one
			}
			t.Parallel()
			ns := newNamespace(t)
			ns.createSnapshotClaim()
			c := ns.apply("demo", "datastore: {"+datastore+"}")
			c.waitUp()
			w, ca := c.writeWitness(), c.ca()

			// Backups start after the write, so that the first snapshot has it.
			c.edit(`{datastore: {backup: {claimName: snapshots, schedule: "* * * * *"}}}`)
			var reports corev1.ConfigMapList
			eventually(t, "the backup has a ConfigMap to report in", func() error {
				err := host.List(ctx, &reports, client.InNamespace(ns.name), client.MatchingLabels{"app.kubernetes.io/component": "backup"})
				if err != nil || len(reports.Items) == 0 {
					return errors.Join(err, errors.New("there is none"))
				}
				return host.Patch(ctx, &reports.Items[0], client.RawPatch(types.MergePatchType, []byte(`{"data": {"pruneError": "an earlier refusal"}}`)))
			})
			eventually(t, "a backup succeeds, and reports that it could prune", func() error {
				report := &corev1.ConfigMap{ObjectMeta: named(ns.name, reports.Items[0].Name)}
				if err := host.refresh(report); err != nil || report.Data["pruneError"] != "" {
					return errors.Join(err, fmt.Errorf("the report says %v", report.Data))
				}
				if c.status("lastBackupAt") == "" {
					return errors.New("status.lastBackupAt is empty")
				}
				return nil
			})
			c.delete(metav1.DeletePropagationBackground)
			ns.waitEmpty("PersistentVolumeClaim/snapshots")

			c = ns.apply("demo", "datastore: {"+datastore+", restore: {claimName: snapshots}}")
			c.waitUp()
			c.expectCA(ca)
			w.expectKept() // with the old credentials

			// A restored cluster is like any other: a restart doesn't take it back to the snapshot.
			later := c.writeWitness()
			if name == "SQLite" {
				c.deletePods("control-plane")
			} else {
				c.deletePods("etcd")
			}
			later.expectKept()
		})
	}
}
