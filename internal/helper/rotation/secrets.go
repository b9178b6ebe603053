// Package rotation does the guest's part of a key rotation: it rewrites Secrets, finds the nodes
// that have yet to rejoin, and removes retired CAs.
package rotation

import (
	"cmp"
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

// A Rewriter writes each Secret once, however many attempts that takes.
type Rewriter struct {
	listed bool
	left   []types.NamespacedName
}

// Rewrite returns nil once every Secret has been written. A Secret that is created after the first
// call is encrypted with the current key anyway.
func (r *Rewriter) Rewrite(ctx context.Context, client *kube.Client) error {
	if !r.listed {
		r.left = nil
		err := kube.Each(ctx, client, kube.Query{Path: "/api/v1/secrets", PageSize: 250, MetadataOnly: true}, func(secret metav1.PartialObjectMetadata) {
			r.left = append(r.left, types.NamespacedName{Namespace: secret.Namespace, Name: secret.Name})
		})
		if err != nil {
			return fmt.Errorf("cannot list Secrets: %w", err)
		}
		r.listed = true
	}

	var failed []types.NamespacedName
	var first error
	for _, name := range r.left {
		// An empty patch is enough: the API server rewrites an unchanged object if it was encrypted
		// with another key than the current one.
		_, err := client.Resource(kube.Core("secrets")).Namespace(name.Namespace).Patch(ctx, name.Name, types.MergePatchType, []byte("{}"), metav1.PatchOptions{})
		if err != nil && !apierrors.IsNotFound(err) {
			failed, first = append(failed, name), cmp.Or(first, err)
		}
	}
	if r.left = failed; first != nil {
		// The error is not quoted, because a webhook's message could contain the Secret.
		return fmt.Errorf("%d Secrets cannot be written, such as %s (%s); try it with kubectl to see why",
			len(failed), failed[0], cmp.Or(apierrors.ReasonForError(first), "no reason given"))
	}
	return nil
}
