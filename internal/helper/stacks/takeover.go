package stacks

import (
	"bytes"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/csaupgrade"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

// In a cluster that predates the helper's applier, k0s or k3s applied each stack from a folder.
// These are the labels and annotations that they left, and the prefix of those stacks' names.
const (
	k0sStack    = "k0s.k0sproject.io/stack"
	k0sChecksum = "k0s.k0sproject.io/stack-checksum"
	k3sOwner    = "objectset.rio.cattle.io/owner-name"

	folderPrefix = "managed-cluster-"
)

const checksumOwner = "k0s-stack-checksum"

// takeOver returns the patch that makes the helper the manager of the fields that k0s or k3s
// applied, or nil if there are none. Without it, a field that leaves a manifest would stay. The
// next apply then removes the marks by which k0s and k3s prune.
func takeOver(live *unstructured.Unstructured) ([]byte, error) {
	var mark string
	switch {
	case strings.HasPrefix(live.GetLabels()[k0sStack], folderPrefix):
		mark = k0sStack
	case strings.HasPrefix(live.GetAnnotations()[k3sOwner], folderPrefix):
		mark = k3sOwner
	default:
		return nil, nil
	}

	// The manager that set the mark is the distribution. k3s derives its manager's name from the
	// pod's name.
	managers, entries := sets.New[string](), live.GetManagedFields()
	for _, entry := range entries {
		if entry.FieldsV1 != nil && entry.Operation == metav1.ManagedFieldsOperationUpdate &&
			(bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:`+mark+`"`)) || strings.HasPrefix(entry.Manager, "deploy@")) {
			managers.Insert(entry.Manager)
		}
	}

	// k0s's checksum gets a manager of its own, so that the next apply keeps it. During a rollout,
	// k0s in an old replica would overwrite the whole of an object without the checksum.
	if mark == k0sStack && managers.Len() > 0 {
		// The entry from an earlier takeover is replaced.
		entries = slices.DeleteFunc(entries, func(e metav1.ManagedFieldsEntry) bool { return e.Manager == checksumOwner })
		live.SetManagedFields(append(entries, metav1.ManagedFieldsEntry{
			Manager: checksumOwner, Operation: metav1.ManagedFieldsOperationUpdate, APIVersion: live.GetAPIVersion(),
			FieldsType: "FieldsV1", FieldsV1: &metav1.FieldsV1{Raw: []byte(`{"f:metadata":{"f:annotations":{"f:` + k0sChecksum + `":{}}}}`)},
		}))
	}
	return csaupgrade.UpgradeManagedFieldsPatch(live, managers, kube.Manager)
}
