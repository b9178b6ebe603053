package render

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/preview"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const masked = preview.Masked

// mask hides the values of Secrets, and the certificates' expiry, which differs
// on every run.
func mask(composite *unstructured.Unstructured, composed []*unstructured.Unstructured) {
	if status, _ := composite.Object["status"].(map[string]any); status["certificatesExpireAt"] != nil {
		status["certificatesExpireAt"] = masked
	}
	for _, u := range composed {
		// A Secret may also be the manifest of a provider-kubernetes Object.
		tree.Walk(u.Object, maskSecret)
	}
}

func maskSecret(object map[string]any) {
	if !preview.IsSecret(object) {
		return
	}
	for _, field := range []string{"data", "stringData"} {
		values, _ := object[field].(map[string]any)
		for key := range values {
			values[key] = masked
		}
	}
}
