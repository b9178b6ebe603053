package e2e

import (
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestBackUpDeleteAndRestore(t *testing.T) {
	t.Parallel()
	for name, datastore := range map[string]string{"etcd": "etcd: {members: 3}", "SQLite": "kine: {}"} {
		t.Run(name, func(t *testing.T) {
			if name == "SQLite" {
				needK0s(t)
			}
			t.Parallel()
			ns := newNamespace(t)
			must(t, host.Create(ctx, &corev1.PersistentVolumeClaim{
				ObjectMeta: named(ns.name, "snapshots"),
				Spec: corev1.PersistentVolumeClaimSpec{
					AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
					Resources: corev1.VolumeResourceRequirements{
						Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")},
					},
				},
			}))
			c := ns.apply("demo", "datastore: {"+datastore+"}")
			c.waitUp()
			w, ca := c.writeWitness(), c.ca()

			// Backups start after the write, so that the first snapshot has it.
			c.edit(`{datastore: {backup: {claimName: snapshots, schedule: "* * * * *"}}}`)
			eventually(t, "a backup succeeds", func() error {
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
