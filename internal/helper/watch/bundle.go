package watch

import (
	"context"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	apiwatch "k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/configfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
)

// Bundles has the two sources of the bundle. The mounted copy works whatever happens to the host's
// API, but the kubelet takes up to 90 seconds to update it. A watch of the Secret bridges that time.
type Bundles struct {
	// Dir is where the Secret is mounted. If Secret is empty, that is the only source.
	Dir, Secret string

	// Connect returns a client for the Secrets of the pod's namespace.
	Connect func() (dynamic.ResourceInterface, error)

	// watched is nil unless the watch has delivered a copy that the mounted one may lag behind.
	watched atomic.Pointer[configfile.Bundle]
	arrived chan struct{}

	secrets  dynamic.ResourceInterface
	retry    time.Duration
	errorLog loop.ErrorLog
}

// latest returns the later of the two copies. Neither source goes back by itself, so the result
// does not either, whichever of them is stuck.
func (b *Bundles) latest() (*configfile.Bundle, error) {
	watched := b.watched.Load()
	mounted, err := configfile.ReadBundle(b.Dir)
	if err != nil || watched == nil {
		return mounted, err
	}
	if watched.Lineage == mounted.Lineage && watched.Revision > mounted.Revision {
		return watched, nil
	}
	b.watched.CompareAndSwap(watched, nil) // which frees up to 1 MiB
	return mounted, nil
}

// follow watches the Secret until the host ends the watch.
func (b *Bundles) follow(ctx context.Context) time.Duration {
	if b.Secret == "" {
		return time.Hour
	}
	err := b.watch(ctx)
	if ctx.Err() == nil {
		b.errorLog.Warn("Cannot watch the bundle; until that works, changes arrive only as the kubelet updates the volume", err)
	}
	// The jitter keeps a fleet from coming back to a restarted API server all at once.
	b.retry = min(max(2*b.retry, firstRetry), lastRetry)
	return wait.Jitter(b.retry, 0.5)
}

func (b *Bundles) watch(ctx context.Context) error {
	if b.secrets == nil {
		secrets, err := b.Connect()
		if err != nil {
			return err
		}
		b.secrets = secrets
	}
	// A watch without a resourceVersion begins with the Secret as it is now, never with a stale one.
	// The selector is also what the Role's resourceNames are matched against.
	events, err := b.secrets.Watch(ctx, metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector("metadata.name", b.Secret).String()})
	if err != nil {
		return err
	}
	defer events.Stop()
	for event := range events.ResultChan() {
		if event.Type == apiwatch.Error {
			return apierrors.FromObject(event.Object)
		}
		// A deleted Secret leaves the last copy in force, as it does in the volume.
		if secret, ok := event.Object.(*unstructured.Unstructured); ok && event.Type != apiwatch.Deleted {
			b.retry = 0
			b.errorLog.Warn("Cannot use the watched bundle", b.receive(secret))
		}
	}
	return nil
}

func (b *Bundles) receive(secret *unstructured.Unstructured) error {
	var typed struct {
		Data map[string][]byte `json:"data"`
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(secret.Object, &typed); err != nil {
		return err
	}
	bundle, err := configfile.ParseBundle(typed.Data)
	if err != nil {
		return err
	}
	// Revisions of different lineages cannot be compared, so a new lineage is left to the volume.
	if mounted, err := configfile.ReadBundle(b.Dir); err != nil || mounted.Lineage != bundle.Lineage {
		return err
	}
	b.watched.Store(bundle)
	select {
	case b.arrived <- struct{}{}:
	default:
	}
	return nil
}

// await waits for a while, or until the watch delivers a bundle. Only one goroutine may use it.
func (b *Bundles) await(ctx context.Context, limit time.Duration) {
	select {
	case <-ctx.Done():
	case <-b.arrived:
	case <-time.After(limit):
	}
}
