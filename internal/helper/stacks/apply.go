package stacks

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

const (
	// Objects are applied in parallel, so one that waits for a dead webhook delays few others.
	parallel = 4

	// establishTimeout is how long the guest may take to serve the kinds of new CRDs.
	establishTimeout = 10 * time.Second
)

var errIncomplete = errors.New("it needs an apiVersion, a kind and a metadata.name")

func (p *pass) applyAll(ctx context.Context, due []*manifest) {
	first := slices.DeleteFunc(slices.Clone(due), func(m *manifest) bool { return !m.holdsOthers() })
	rest := slices.DeleteFunc(due, (*manifest).holdsOthers)
	p.applyEach(ctx, first)
	p.awaitKinds(ctx, first, rest)
	p.applyEach(ctx, rest)

	// These errors are retried once: an object may have been applied before one that it needs, such
	// as a Pod before its ServiceAccount.
	p.applyEach(ctx, slices.DeleteFunc(rest, func(m *manifest) bool {
		return !apierrors.IsForbidden(p.errors[m]) && !apierrors.IsNotFound(p.errors[m])
	}))
}

func (p *pass) applyEach(ctx context.Context, manifests []*manifest) {
	var group errgroup.Group
	group.SetLimit(parallel)
	for _, m := range manifests {
		group.Go(func() error {
			err := loop.Try(func() error { return p.apply(ctx, m) })
			p.mu.Lock()
			defer p.mu.Unlock()
			if delete(p.errors, m); err != nil {
				p.errors[m] = err
			}
			return nil
		})
	}
	_ = group.Wait() // the errors are kept by object
}

// awaitKinds waits for the kinds that were just defined and are about to be used.
func (p *pass) awaitKinds(ctx context.Context, definitions, users []*manifest) {
	defined := map[schema.GroupKind]bool{}
	for _, m := range definitions {
		defined[m.defines] = m.GroupKind == kindCRD && p.errors[m] == nil
	}
	ctx, cancel := context.WithTimeout(ctx, establishTimeout)
	defer cancel()
	for _, m := range users {
		for defined[m.GroupKind] {
			if _, err := p.kinds.Find(ctx, m.WithVersion(m.version)); err == nil || !loop.Sleep(ctx, 100*time.Millisecond) {
				break
			}
		}
	}
}

func (p *pass) apply(ctx context.Context, m *manifest) error {
	if m.version == "" || m.Kind == "" || m.Name == "" {
		return errIncomplete
	}
	resource, err := p.kinds.Find(ctx, m.WithVersion(m.version))
	if err != nil {
		return err
	}
	client := p.client.In(resource, m.Namespace)
	live, err := applyTo(ctx, client, m)
	if apierrors.IsInvalid(err) && m.isReplaceable() {
		live, err = p.replace(ctx, client, m, err)
	}
	if err != nil {
		return err
	}
	patch, err := takeOver(live)
	if err != nil || patch == nil {
		return err
	}
	if _, err := client.Patch(ctx, m.Name, types.JSONPatchType, patch, metav1.PatchOptions{}); err != nil {
		return err
	}
	_, err = applyTo(ctx, client, m)
	return err
}

func applyTo(ctx context.Context, client dynamic.ResourceInterface, m *manifest) (*unstructured.Unstructured, error) {
	options := metav1.PatchOptions{FieldManager: kube.Manager, Force: new(true), FieldValidation: metav1.FieldValidationStrict}
	return client.Patch(ctx, m.Name, types.ApplyPatchType, m.body, options)
}

// describeError quotes the guest's error. An error about a Secret may repeat the Secret's values,
// so only its reason and field paths are given.
func describeError(object id, err error) string {
	if meta.IsNoMatchError(err) {
		return quote.Text(err.Error()) + "; is its CustomResourceDefinition installed?"
	}
	status, refused := errors.AsType[*apierrors.StatusError](err)
	if object.GroupKind != kindSecret || !refused {
		return quote.Text(withShortValues(err)) + adviseOn(object, err)
	}

	message, details := strings.ToLower(string(status.ErrStatus.Reason)), status.ErrStatus.Details
	switch {
	case apierrors.IsNotFound(err) && details != nil && details.Kind == "namespaces":
		return fmt.Sprintf("namespaces %q not found", details.Name)
	case apierrors.IsInvalid(err) && details != nil:
		for _, cause := range details.Causes {
			message += fmt.Sprintf(", %s (%s)", cause.Field, cause.Type)
		}
	case !apierrors.IsForbidden(err):
		message = "check its fields, and that data is in base64"
	}
	return "the guest refuses it: " + quote.Text(message) + ". The answer is not quoted, as it may hold the Secret's values" + adviseOn(object, err)
}

// withShortValues returns an error's text without its long values. The guest puts a field's whole value,
// such as a pod template, before its reason for refusing it, and a quote would end before that reason.
func withShortValues(err error) string {
	const prefix, kept = "Invalid value: ", 150
	text := err.Error()
	if status, refused := errors.AsType[*apierrors.StatusError](err); refused && status.ErrStatus.Details != nil {
		for _, cause := range status.ErrStatus.Details.Causes {
			if long := cause.Message; len(long) > len(prefix)+kept && strings.HasPrefix(long, prefix) {
				text = strings.Replace(text, long, prefix+"..."+long[len(long)-kept:], 1)
			}
		}
	}
	return text
}
