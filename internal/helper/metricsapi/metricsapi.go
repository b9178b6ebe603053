// Package metricsapi registers the API metrics.k8s.io in the guest only while a pod serves it.
//
// An APIService that nothing answers keeps every namespace from being deleted, because the
// namespace controller cannot tell what that API stores. metrics-server stores nothing, so
// its APIService can safely go whenever the guest has no node to run it.
//
// k0s and k3s apply their own APIService only when they start or their manifest changes. They do
// not watch it, and they adopt one that they find, so they and the helper do not undo each other.
package metricsapi

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	apiServices = "/apis/apiregistration.k8s.io/v1/apiservices"
	name        = "v1beta1.metrics.k8s.io"

	endpointSlices = "/apis/discovery.k8s.io/v1/namespaces/kube-system/endpointslices"

	// label is on an APIService that the helper has created.
	label = "managedcluster.fn.crossplane.io/while-served"
)

// manifest is formatted with the name of the Service. metrics-server makes up a certificate
// whenever it starts, so there is no CA to verify it with.
const manifest = `{"apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService",
	"metadata": {"name": "` + name + `", "labels": {"` + label + `": "true"}},
	"spec": {"group": "metrics.k8s.io", "version": "v1beta1", "groupPriorityMinimum": 100, "versionPriority": 100,
		"insecureSkipTLSVerify": true, "service": {"namespace": "kube-system", "name": %q}}}`

// Reads covers the objects that Keep reads.
var Reads = []kube.Query{kube.Named(apiServices, name), {Path: endpointSlices}}

// Keep creates or deletes the APIService if that is due. It never changes one that is someone else's,
// and reports whether it has found such a one.
func Keep(ctx context.Context, client *kube.Client, config protocol.MetricsAPI) (taken bool, err error) {
	// The API server writes the APIService's status just when a pod comes or goes, so conflicts are common.
	err = kube.Retry(retry.DefaultRetry, apierrors.IsConflict, func() (err error) {
		taken, err = keepOnce(ctx, client, config)
		return err
	})
	return taken, err
}

func keepOnce(ctx context.Context, client *kube.Client, config protocol.MetricsAPI) (taken bool, err error) {
	live, err := read(ctx, client)
	switch {
	case err != nil:
		return false, err
	case live != nil && !live.belongsTo(config):
		return true, nil
	case live != nil && config.Off:
		return false, remove(ctx, client, live)
	case config.Off, live != nil && live.isAvailable():
		return false, nil
	}

	served, err := hasReadyEndpoint(ctx, client, config.Service)
	switch {
	case err != nil:
		return false, err
	case served && live == nil:
		return false, create(ctx, client, config.Service)
	case !served && live != nil:
		return false, remove(ctx, client, live)
	}
	return false, nil
}

// read returns nil if the guest has no such APIService.
func read(ctx context.Context, client *kube.Client) (*apiService, error) {
	body, err := client.REST.Get().AbsPath(apiServices, name).DoRaw(ctx)
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var live apiService
	return &live, json.Unmarshal(body, &live)
}

func hasReadyEndpoint(ctx context.Context, client *kube.Client, service string) (bool, error) {
	type endpoint struct{ Conditions struct{ Ready *bool } }
	type slice struct{ Endpoints []endpoint }

	// The API server's cache will do, and spares the datastore.
	body, err := client.REST.Get().AbsPath(endpointSlices).
		Param("labelSelector", "kubernetes.io/service-name="+service).Param("resourceVersion", "0").DoRaw(ctx)
	if err != nil {
		return false, err
	}
	var list struct{ Items []slice }
	if err := json.Unmarshal(body, &list); err != nil {
		return false, err
	}
	return slices.ContainsFunc(list.Items, func(s slice) bool {
		// An endpoint that does not say whether it is ready counts as ready.
		return slices.ContainsFunc(s.Endpoints, func(e endpoint) bool { return e.Conditions.Ready == nil || *e.Conditions.Ready })
	}), nil
}

// create does not apply, since that would overwrite an APIService that someone has just made.
func create(ctx context.Context, client *kube.Client, service string) error {
	err := client.REST.Post().AbsPath(apiServices).SetHeader("Content-Type", "application/json").Body(fmt.Appendf(nil, manifest, service)).Do(ctx).Error()
	if err == nil {
		slog.Info("Registered the metrics API", "service", service)
	} else if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}

// remove deletes the APIService, or returns a conflict if it has changed since it was read.
func remove(ctx context.Context, client *kube.Client, live *apiService) error {
	unchanged := &metav1.Preconditions{UID: &live.Metadata.UID, ResourceVersion: &live.Metadata.ResourceVersion}
	err := client.REST.Delete().AbsPath(apiServices, name).Body(&metav1.DeleteOptions{Preconditions: unchanged}).Do(ctx).Error()
	if err == nil {
		slog.Info("Unregistered the metrics API, which is off or has no ready pod")
	} else if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
