package charts

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// inherit gives the release those objects of a manifest that were left by a release which the spec has
// uninstalled. Otherwise a Namespace or a CRD that stayed would keep a renamed release out for ever.
func (r *release) inherit(ctx context.Context, manifest string) error {
	objects, err := parse(manifest)
	if err != nil {
		return err
	}
	for _, object := range objects {
		live, err := r.live(ctx, object)
		if err != nil {
			return err
		}
		if live == nil || live.GetDeletionTimestamp() != nil {
			continue
		}
		owner := protocol.ReleaseName{Namespace: live.GetAnnotations()[annotationReleaseNamespace], Name: live.GetAnnotations()[annotationRelease]}
		if !slices.Contains(r.run.uninstalled, owner) {
			continue
		}
		client, err := r.locate(live)
		if client != nil {
			patch := fmt.Appendf(nil, `{"metadata": {"annotations": {%q: %q, %q: %q}}}`, annotationRelease, r.Name, annotationReleaseNamespace, r.Namespace)
			_, err = client.Patch(ctx, live.GetName(), types.MergePatchType, patch, metav1.PatchOptions{FieldManager: fieldManager})
		}
		if err != nil {
			return fmt.Errorf("cannot take over %s from release %s: %w", idOf(live), owner, err)
		}
		r.run.inherited = append(r.run.inherited, idOf(live))
	}
	return nil
}
