package stacks

import (
	"context"
	"errors"
	"log/slog"
	"regexp"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// annotationDigest identifies the manifest that a replaceable object was last applied from. A webhook may
// change an immutable field as the object is created, and the object would otherwise be replaced for ever.
const annotationDigest = "managedcluster.fn.crossplane.io/manifest-digest"

var replaceableKinds = []string{
	"Job.batch", "ClusterRoleBinding.rbac.authorization.k8s.io", "RoleBinding.rbac.authorization.k8s.io",
	"CSIDriver.storage.k8s.io", "StorageClass.storage.k8s.io", "IngressClass.networking.k8s.io", "PriorityClass.scheduling.k8s.io", "RuntimeClass.node.k8s.io",
}

// isReplaceable is true of the kinds that have immutable fields, and whose deletion loses no data, no
// address and no pod that serves.
func (i id) isReplaceable() bool { return slices.Contains(replaceableKinds, i.Kind+"."+i.Group) }

// replace deletes an object that cannot be changed to match its manifest, and applies the manifest anew.
// It returns the guest's refusal if the object must stay.
func (p *pass) replace(ctx context.Context, client dynamic.ResourceInterface, m *manifest, refusal error) (*unstructured.Unstructured, error) {
	live, err := client.Get(ctx, m.Name, metav1.GetOptions{})
	var wanted unstructured.Unstructured
	if err != nil || wanted.UnmarshalJSON(m.body) != nil {
		return nil, refusal
	}
	isKept := func(object *unstructured.Unstructured) bool {
		value, annotated := object.GetAnnotations()[protocol.AnnotationPrune]
		return annotated && value != "true"
	}
	if live.GetLabels()[LabelApplied] == "" || isKept(live) || isKept(&wanted) {
		return nil, refusal
	}
	// Another replica may have replaced the object since the guest refused it.
	if live.GetAnnotations()[annotationDigest] == wanted.GetAnnotations()[annotationDigest] {
		return applyTo(ctx, client, m)
	}

	// The guest looks for an object of the same name only once it has accepted the new one in every other way.
	_, err = client.Create(ctx, &wanted, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldManager: kube.Manager, FieldValidation: metav1.FieldValidationStrict})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		return nil, err
	}
	// A replica enters its bundle in the inventory before it applies anything. So if the object that was read
	// is from a later bundle, the inventory now shows that.
	if v, err := updateInventory(ctx, p.client, p.bundle.Lineage, func(*inventory) {}); err != nil || v.ahead(p.bundle.Stacks) {
		return nil, refusal
	}

	err = client.Delete(ctx, m.Name, metav1.DeleteOptions{
		Preconditions: &metav1.Preconditions{UID: new(live.GetUID())}, PropagationPolicy: new(metav1.DeletePropagationBackground),
	})
	if err == nil {
		slog.Info("Replacing", "kind", m.Kind, "namespace", live.GetNamespace(), "name", m.Name)
	} else if !apierrors.IsNotFound(err) && !apierrors.IsConflict(err) {
		return nil, err
	}
	return applyTo(ctx, client, m)
}

// saysImmutable matches the ways in which Kubernetes's kinds refuse a change.
var saysImmutable = regexp.MustCompile(`immutable|cannot change|may not (be )?change|updates to .* are forbidden`)

// adviseOn says what a tenant can do about an object that the guest finds invalid, or returns "".
func adviseOn(object id, err error) string {
	status, refused := errors.AsType[*apierrors.StatusError](err)
	if !refused || !apierrors.IsInvalid(err) || status.ErrStatus.Details == nil {
		return ""
	}
	for _, cause := range status.ErrStatus.Details.Causes {
		switch immutable := saysImmutable.MatchString(cause.Message); {
		case immutable && (object.holdsData() || object.GroupKind == kindSecret):
			return ". It cannot be changed in place, and deleting it would lose its data: undo the change, or give it a new name"
		case immutable:
			return ". It cannot be changed in place: undo the change, or delete it in the guest to have it created anew"
		case object.GroupKind == kindService && cause.Field == "spec.clusterIPs":
			return ". To let the guest choose an address, remove clusterIP and clusterIPs"
		}
	}
	return ""
}
