package charts

import (
	"context"
	"fmt"
	"slices"
	"strings"

	releasev1 "helm.sh/helm/v4/pkg/release/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// rehearse shows an upgrade's objects to the guest without storing them. Helm would find an invalid
// object only after it had changed the others, and pods would restart for the upgrade and for the rollback.
func (i *installer) rehearse(ctx context.Context, rendered *releasev1.Release) error {
	// Such a hook may be there to delete what cannot be changed.
	if slices.ContainsFunc(rendered.Hooks, func(hook *releasev1.Hook) bool { return slices.Contains(hook.Events, releasev1.HookPreUpgrade) }) {
		return nil
	}
	objects, err := parse(rendered.Manifest)
	if err != nil {
		return err
	}
	for _, object := range objects {
		// A custom resource may need the CRD of the same upgrade.
		client, _ := i.locate(object, object.GroupVersionKind().Version)
		if client == nil || !isBuiltIn(idOf(object).GroupKind) || object.GetName() == "" {
			continue
		}
		// Any other refusal may depend on the objects before this one, so it is left to Helm.
		_, err := client.Apply(ctx, object.GetName(), object, metav1.ApplyOptions{FieldManager: fieldManager, Force: true, DryRun: []string{metav1.DryRunAll}})
		if apierrors.IsInvalid(err) || (err != nil && strings.Contains(err.Error(), "failed to create typed patch object")) {
			return fmt.Errorf("the guest refuses %s: %w", idOf(object), err)
		}
	}
	return nil
}
