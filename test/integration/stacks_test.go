package integration

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/configfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/stacks"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// A manifestGuest gets its manifests from the helper's applier.
type manifestGuest struct {
	*rig.Host
	revision int32
}

// apply makes a manifest the only one of the guest. It returns the live object, and the helper's errors.
func (g *manifestGuest) apply(t *testing.T, manifest string) (live *unstructured.Unstructured, errors string) {
	t.Helper()
	g.revision++
	live = rig.Parse(t, []byte(manifest))[0]
	result, err := new(stacks.Applier).Apply(t.Context(), g.HelperClient(t), &configfile.Bundle{
		Files: fstest.MapFS{"manifests.yaml": {Data: []byte(tree.JSON(live.Object))}},
		Guest: protocol.Guest{Stacks: []protocol.Stack{{Name: "manifests", File: "manifests.yaml", Revision: g.revision}}},
	})
	rig.Must(t, err)
	rig.Must(t, client.IgnoreNotFound(g.Get(t.Context(), client.ObjectKeyFromObject(live), live)))
	return live, strings.Join(result.Stacks[0].Errors, "; ")
}

func (g *manifestGuest) mustApply(t *testing.T, manifest string) *unstructured.Unstructured {
	t.Helper()
	live, errors := g.apply(t, manifest)
	if errors != "" {
		t.Fatalf("the guest refuses %s: %s", manifest, errors)
	}
	return live
}

func jobManifest(metadata, image string) string {
	return `{apiVersion: batch/v1, kind: Job, metadata: {namespace: default, ` + metadata + `},
  spec: {template: {spec: {restartPolicy: Never, containers: [{name: setup, image: "` + image + `"}]}}}}`
}

func TestManifestsThatARealGuestCannotTakeAsTheyAre(t *testing.T) {
	guest := &manifestGuest{Host: rig.StartHost(t)}
	const binding = `roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %s}, subjects: [{kind: User, name: ann}]}`

	for _, c := range []struct{ manifest, before, after string }{
		{jobManifest("name: setup", "%s"), "busybox:1.36", "busybox:1.37"},
		{`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: ann}, ` + binding, "edit", "view"},
		{`{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: ann, namespace: default}, ` + binding, "edit", "view"},
		{`{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: example.com/a, parameters: {type: %s}}`, "gp2", "gp3"},
		{`{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: a.example.com}, spec: {volumeLifecycleModes: [%s]}}`, "Persistent", "Ephemeral"},
		{`{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: %s}`, "10", "123456"},
		{`{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: safe}, handler: %s}`, "runsc", "kata"},
		{`{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: web}, spec: {controller: %s}}`, "example.com/a", "example.com/b"},
	} {
		t.Run("replaced for "+c.after, func(t *testing.T) {
			before, after := guest.mustApply(t, fmt.Sprintf(c.manifest, c.before)), guest.mustApply(t, fmt.Sprintf(c.manifest, c.after))
			if after.GetUID() == before.GetUID() || !strings.Contains(tree.JSON(after.Object), c.after) {
				t.Errorf("got %v", after)
			}
			if again := guest.mustApply(t, fmt.Sprintf(c.manifest, c.after)); again.GetResourceVersion() != after.GetResourceVersion() {
				t.Errorf("the same manifest was written again: %v", again)
			}
		})
	}

	const workload = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: default},
  spec: {selector: {matchLabels: {app: %[1]s}}, template: {metadata: {labels: {app: %[1]s}}, spec: {containers: [{name: a, image: a}]}}}}`
	const claim = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: default},
  spec: {storageClassName: %s, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`
	for name, c := range map[string]struct {
		manifest, before, after string
		says                    []string
	}{
		"a Job that would be invalid": {jobManifest("name: invalid", "%s"), "a", "", []string{"image: Required value"}},
		"a Job that is not pruned": {
			jobManifest(`name: kept, annotations: {`+protocol.AnnotationPrune+`: "false"}`, "%s"), "a", "b", []string{"field is immutable", "delete it in the guest"},
		},
		"a Deployment": {workload, "a", "b", []string{"spec.selector", "field is immutable", "delete it in the guest"}},
		"a claim":      {claim, "a", "b", []string{"spec is immutable", "deleting it would lose its data"}},
		"a Secret": {
			`{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: default}, immutable: true, stringData: {a: %s}}`, "a", "b", []string{"cannot be changed in place"},
		},
	} {
		t.Run("kept: "+name, func(t *testing.T) {
			before := guest.mustApply(t, fmt.Sprintf(c.manifest, c.before))
			after, errors := guest.apply(t, fmt.Sprintf(c.manifest, c.after))
			if after.GetUID() != before.GetUID() || after.GetDeletionTimestamp() != nil {
				t.Errorf("the object was deleted")
			}
			for _, text := range c.says {
				if !strings.Contains(errors, text) {
					t.Errorf("the error lacks %q: %s", text, errors)
				}
			}
		})
	}

	t.Run("a Job that someone else made is kept", func(t *testing.T) {
		theirs := rig.Parse(t, []byte(jobManifest("name: theirs", "a")))[0]
		rig.Must(t, guest.Create(t.Context(), theirs))
		if live, errors := guest.apply(t, jobManifest("name: theirs", "b")); live.GetUID() != theirs.GetUID() || !strings.Contains(errors, "delete it in the guest") {
			t.Errorf("got %q and %v", errors, live)
		}
	})

	t.Run("a Job that a webhook changed does not run again", func(t *testing.T) {
		mutated := guest.mustApply(t, jobManifest("name: mutated", "a"))
		rig.Must(t, guest.Delete(t.Context(), mutated, client.PropagationPolicy("Background")))
		again := rig.Parse(t, []byte(jobManifest("name: mutated", "mirror.example.com/a")))[0]
		again.SetLabels(map[string]string{stacks.LabelApplied: "true"})
		again.SetAnnotations(mutated.GetAnnotations())
		rig.Must(t, guest.Create(t.Context(), again))
		if live, _ := guest.apply(t, jobManifest("name: mutated", "a")); live.GetUID() != again.GetUID() {
			t.Errorf("the Job was replaced, although its manifest is the same")
		}
	})

	t.Run("a Job from kubectl get", func(t *testing.T) {
		exported := rig.Parse(t, []byte(jobManifest(`name: exported, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: gone, uid: "1"}]`, "a")))[0]
		rig.Must(t, guest.Create(t.Context(), exported))
		rig.Must(t, guest.Delete(t.Context(), exported.DeepCopy(), client.PropagationPolicy("Background")))
		// The guest would delete an object whose owner it lacks.
		if live := guest.mustApply(t, tree.JSON(exported.Object)); len(live.GetOwnerReferences()) > 0 {
			t.Errorf("the Job has the owners %v", live.GetOwnerReferences())
		}
	})

	t.Run("a Job from kubectl get, applied again", func(t *testing.T) {
		exported := tree.JSON(guest.mustApply(t, jobManifest("name: twice", "a")).Object)
		guest.mustApply(t, `{apiVersion: v1, kind: ConfigMap, metadata: {name: other, namespace: default}}`)
		if first, second := guest.mustApply(t, exported), guest.mustApply(t, exported); first.GetResourceVersion() != second.GetResourceVersion() {
			t.Errorf("the Job was written again: %v", second)
		}
	})

	t.Run("a Service from another cluster", func(t *testing.T) {
		_, errors := guest.apply(t, `{apiVersion: v1, kind: Service, metadata: {name: a, namespace: default}, spec: {clusterIP: 10.96.0.7, clusterIPs: [10.96.0.7], ports: [{port: 80}]}}`)
		if !strings.Contains(errors, "remove clusterIP and clusterIPs") {
			t.Errorf("got %q", errors)
		}
	})
}
