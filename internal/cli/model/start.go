package model

import (
	"context"
	"errors"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/preview"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/reconcile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// Start returns a Host on which a cluster has settled under its present Settings. It starts from
// as much of the real cluster as the State has, which may be its objects, its status or nothing.
//
// Whatever the model gets wrong about the real host takes effect here, so it is not blamed on a later edit.
func Start(ctx context.Context, r *reconcile.Reconciler, s *preview.State, settings Settings) (*Host, error) {
	h := &Host{reconciler: *r, composite: s.Composite, Resources: map[string]*files.Object{}}
	h.reconciler.Now = stoppedClock(r.Now())
	for key, o := range s.Observed {
		if o.GetLabels()[cluster.LabelManagedBy] == cluster.ManagedBy {
			h.Resources[key] = &files.Object{Unstructured: *o.DeepCopy(), Source: o.Source}
		}
	}
	h.others = slices.DeleteFunc(slices.Clone(s.Existing), preview.IsComposed)

	// Without its keys, the function would rightly refuse to touch the cluster.
	if slices.ContainsFunc(slices.Collect(maps.Values(h.Resources)), func(o *files.Object) bool { return preview.IsSecret(o.Object) }) {
		if resumed, err := h.resume(ctx, settings); !isLostKeys(err) {
			return resumed, err
		}
	}
	return h.recreate(ctx, settings)
}

func isLostKeys(err error) bool {
	_, lost := errors.AsType[*component.LostKeysError](err)
	return lost
}

// resume goes on from the cluster's real objects.
func (h Host) resume(ctx context.Context, settings Settings) (*Host, error) {
	// The helper's image is the function's own. While a rollout is pending, it is not the one that the pods have.
	if servers := h.Find("StatefulSet", cluster.ComponentControlPlane); servers != nil && tree.Get(h.composite.Object, "status.rolloutPending") != true {
		for container := range podspec.Containers(&template(&servers.Unstructured).Spec) {
			if container.Name == podspec.PrepareContainer {
				h.reconciler.Revision = "running"
				h.others = append(slices.Clip(h.others), newObject(tree.Map{
					"apiVersion": "pkg.crossplane.io/v1", "kind": "FunctionRevision",
					"metadata": tree.Map{"name": h.reconciler.Revision}, "spec": tree.Map{"image": container.Image},
				}))
			}
		}
	}
	return h.After(ctx, settings)
}

// ofRealSecrets are the keys of the record that hold only for the cluster's real keys, data and data source.
var ofRealSecrets = []string{
	protocol.RecordCAFingerprint, protocol.RecordStartedVersion, protocol.RecordEtcdJoined,
	"keysDigest", "rotation", "renewals", "dataSourcePlace", "dataSourceAt",
}

// recreate makes the cluster anew, with keys of its own. It keeps the real claims, and the record's
// choices, such as the address, the version and the settings that cannot change.
func (h Host) recreate(ctx context.Context, settings Settings) (*Host, error) {
	if tree.Get(h.composite.Object, "status.rolloutPending") == true {
		h.assume("The pods run the function's current release, although status.rolloutPending is true. Give the cluster's objects in OLD to see what a rollout restarts.")
	}
	h.Resources = maps.Clone(h.Resources)
	maps.DeleteFunc(h.Resources, func(_ string, o *files.Object) bool { return o.GetKind() != "PersistentVolumeClaim" })

	status, _ := h.composite.Object["status"].(tree.Map)
	h.composite = &files.Object{Unstructured: *h.composite.DeepCopy(), Source: h.composite.Source}
	record, _, _ := unstructured.NestedMap(status, "recorded")
	tree.Delete(record, ofRealSecrets...)
	h.composite.Object["status"] = tree.Map{"recorded": record}

	first := atCreation(settings, status)
	created, err := h.After(ctx, first)
	if err != nil || (tree.Equal(first.Spec, settings.Spec) && tree.Equal(first.Input, settings.Input)) {
		return created, err
	}
	return created.After(ctx, settings)
}

// atCreation returns Settings under which a new cluster gets as far as the real one has.
func atCreation(settings Settings, status tree.Map) Settings {
	spec, input := tree.Merge(nil, settings.Spec), tree.Merge(nil, settings.Input)
	// A running cluster may keep what these have come to forbid.
	tree.Delete(input, "policy.limits", "policy.versions")

	// A version that was set during hibernation has yet to start. An image may name the version too.
	if running := tree.Text(status, "version"); running != "" && spec["hibernate"] == true {
		spec["version"] = running
		tree.Delete(spec, "controlPlane.image")
	}
	tree.Delete(spec, "datastore.restore", "hibernate")

	// A generation does not go back when the spec drops it.
	for _, feature := range []string{"pki", "encryption"} {
		if reached := tree.Get(status, feature+".generation"); reached != nil && tree.Get(spec, feature+".generation") == nil {
			tree.Set(spec, feature+".generation", reached)
		}
	}
	settings.Spec, settings.Input = spec, input
	return settings
}

// Find returns the composed resource of a kind and a role, or nil.
func (h *Host) Find(kind, role string) *files.Object {
	for _, o := range h.Resources {
		if o.GetKind() == kind && cluster.RoleOf(o) == role {
			return o
		}
	}
	return nil
}

func (h *Host) secretData(role string) map[string][]byte {
	if secret := h.Find("Secret", role); secret != nil {
		return as[corev1.Secret](secret.Object).Data
	}
	return nil
}
