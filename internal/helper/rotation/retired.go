package rotation

import (
	"context"
	"crypto/sha256"
	"encoding/pem"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

// RemoveRetired removes CAs from the ConfigMap by which extension API servers authenticate their
// clients. The API server adds CAs to it, but removes only expired ones.
func RemoveRetired(ctx context.Context, client *kube.Client, retired []string) error {
	configMaps := client.Resource(kube.Core("configmaps")).Namespace(metav1.NamespaceSystem)
	object, err := configMaps.Get(ctx, "extension-apiserver-authentication", metav1.GetOptions{})
	if err != nil {
		return err
	}
	changed := false
	for _, key := range []string{"client-ca-file", "requestheader-client-ca-file"} {
		bundle, _, _ := unstructured.NestedString(object.Object, "data", key)
		if kept, removed := without(bundle, retired); removed {
			changed = true
			if err := unstructured.SetNestedField(object.Object, kept, "data", key); err != nil {
				return err
			}
		}
	}
	if changed {
		_, err = configMaps.Update(ctx, object, metav1.UpdateOptions{})
	}
	return err
}

func without(bundle string, fingerprints []string) (kept string, removed bool) {
	for block, rest := pem.Decode([]byte(bundle)); block != nil; block, rest = pem.Decode(rest) {
		if slices.Contains(fingerprints, fmt.Sprintf("%x", sha256.Sum256(block.Bytes))) {
			removed = true
		} else {
			kept += string(pem.EncodeToMemory(block))
		}
	}
	return kept, removed
}
