package e2e

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A hostBackup has a cluster's objects by kind, and restores them as Velero does. The volumes stay in
// place meanwhile, as they do for a backup that takes no snapshots of them.
type hostBackup struct {
	t       testing.TB
	objects map[string][]unstructured.Unstructured
}

func (c *cluster) backUpHost() *hostBackup {
	b := &hostBackup{t: c.t, objects: map[string][]unstructured.Unstructured{"ManagedCluster": {*c.get()}}}
	for apiVersion, kinds := range composedKinds {
		for _, kind := range kinds {
			objects, err := c.list(apiVersion, kind, client.MatchingLabels{"app.kubernetes.io/instance": c.name})
			must(c.t, err)
			b.objects[kind] = objects
		}
	}
	for _, claim := range b.objects["PersistentVolumeClaim"] {
		b.patchVolume(claim, `{"spec": {"persistentVolumeReclaimPolicy": "Retain"}}`)
	}
	return b
}

func (b *hostBackup) patchVolume(claim unstructured.Unstructured, patch string) {
	volume := &corev1.PersistentVolume{ObjectMeta: named("", text(&claim, "spec", "volumeName"))}
	must(b.t, host.Patch(ctx, volume, client.RawPatch(types.MergePatchType, []byte(patch))))
}

// restore creates the objects of some kinds, and skips those that exist.
func (b *hostBackup) restore(kinds ...string) {
	for _, kind := range kinds {
		for _, saved := range b.objects[kind] {
			o := saved.DeepCopy()
			if host.refresh(o.DeepCopy()) == nil {
				continue
			}
			for _, field := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "ownerReferences"} {
				unstructured.RemoveNestedField(o.Object, "metadata", field)
			}
			delete(o.Object, "status")
			must(b.t, unstructured.SetNestedField(o.Object, "after-the-fire", "metadata", "labels", "velero.io/restore-name"))
			switch kind {
			case "PersistentVolumeClaim":
				b.patchVolume(saved, `{"spec": {"claimRef": {"uid": null, "resourceVersion": null}}}`)
				unstructured.RemoveNestedField(o.Object, "metadata", "annotations", "pv.kubernetes.io/bind-completed")
			case "Service":
				if text(o, "spec", "clusterIP") != corev1.ClusterIPNone {
					unstructured.RemoveNestedField(o.Object, "spec", "clusterIP")
					unstructured.RemoveNestedField(o.Object, "spec", "clusterIPs")
				}
			}
			must(b.t, client.IgnoreAlreadyExists(host.Create(ctx, o)))
			must(b.t, host.Patch(ctx, o, b.managedFields(saved)))
		}
	}
}

// managedFields puts back an object's record of who wrote what, as Velero does once it has created the object.
func (b *hostBackup) managedFields(saved unstructured.Unstructured) client.Patch {
	only := &unstructured.Unstructured{}
	only.SetManagedFields(saved.GetManagedFields())
	patch, err := only.MarshalJSON()
	must(b.t, err)
	return client.RawPatch(types.MergePatchType, patch)
}

func TestRestoreTheHostInTheWrongOrder(t *testing.T) {
	t.Parallel()
	ns := newNamespaceWithoutServers(t)
	c := ns.apply("demo", onEtcd)
	c.waitUp()
	w, keys, backup := c.writeWitness(), c.secret("pki").Data, c.backUpHost()
	hasItsKeys := func() bool { return maps.EqualFunc(keys, c.secret("pki").Data, slices.Equal) }
	c.delete(metav1.DeletePropagationBackground)
	ns.waitEmpty()

	// GitOps comes first, and nothing shows that the cluster has had an earlier life. The restore then skips its keys.
	ns.apply("demo", onEtcd).waitUp()
	backup.restore("PersistentVolumeClaim", "Secret", "ConfigMap", "ManagedCluster")
	if hasItsKeys() {
		t.Fatal("the restore replaced the keys, so this test shows nothing")
	}

	// The manual has the empty cluster deleted, and the restore run again. This time the ManagedCluster comes first.
	c.delete(metav1.DeletePropagationForeground)
	ns.waitEmpty()
	backup.restore("ManagedCluster")
	c.waitForComplaint("WaitingForRestore")
	backup.restore("Secret", "ConfigMap")
	eventually(t, "the cluster waits only for its claim and its pods", func() error {
		if message := c.condition("ControlPlaneReady").Message; strings.Contains(message, "demo-pki") || !strings.Contains(message, "PersistentVolumeClaim") {
			return errors.New(message)
		}
		return nil
	})
	var claims corev1.PersistentVolumeClaimList
	if c.find(&claims, ""); len(claims.Items) > 0 {
		t.Fatalf("claim %s was made while the restore was under way", claims.Items[0].Name)
	}

	backup.restore("PersistentVolumeClaim", "ServiceAccount", "Service", "StatefulSet")
	c.waitUp()
	if !hasItsKeys() {
		t.Error("the cluster has new keys")
	}
	w.reconnect()
	w.expectKept()
}
