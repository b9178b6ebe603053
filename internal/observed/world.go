// Package observed answers questions about the host, from the request alone.
// What the request does not hold becomes a requirement, for Crossplane to fetch
// before it calls again. It may import cluster, condition and wire.
package observed

import (
	"encoding/base64"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// A World is what one call knows about the host.
type World struct {
	req             wire.Request
	name, namespace string
	requirements    map[string]wire.Selector
	incomplete      bool
}

// New returns the world of a request.
func New(req wire.Request) *World {
	metadata := req.Composite().Get("metadata")
	return &World{req: req, name: metadata.Text("name"), namespace: metadata.Text("namespace"), requirements: map[string]wire.Selector{}}
}

// Requirements are the objects that were asked about.
func (w *World) Requirements() map[string]wire.Selector { return w.requirements }

// Incomplete reports whether something was asked about that Crossplane has yet
// to fetch. It was answered as absent, so nothing concluded from it may stand.
func (w *World) Incomplete() bool { return w.incomplete }

// Composite returns the ManagedCluster.
func (w *World) Composite() wire.Doc { return w.req.Composite() }

// Identity returns a Cluster with only its name and namespace, which is enough to
// name its objects before the spec has been read.
func (w *World) Identity() *cluster.Cluster {
	return &cluster.Cluster{Name: w.name, Namespace: w.namespace}
}

// Preview reports whether the request comes from a render and not from a host.
// Our own render says so. Crossplane's does not, but it has no default
// ServiceAccount, which a host gives every namespace.
func (w *World) Preview() bool {
	return w.req.Preview() || !w.Named("v1", "ServiceAccount", "default").Exists()
}

func (w *World) require(key string, selector wire.Selector) []wire.Doc {
	w.requirements[key] = selector
	items, answered := w.req.Required(key)
	w.incomplete = w.incomplete || !answered
	return items
}

// Named fetches an object from the composite's namespace, the only one that we
// read. The key holds the name, since Crossplane answers a key with whatever it
// selected in the previous reconcile.
func (w *World) Named(apiVersion, kind, name string) wire.Doc {
	// An empty name or namespace would select everything, and Crossplane fails the
	// whole reconcile over a malformed one, before our message about it is seen.
	if w.namespace == "" || len(validation.IsDNS1123Subdomain(name)) > 0 {
		return wire.Doc{}
	}
	selector := wire.Selector{APIVersion: apiVersion, Kind: kind, Namespace: w.namespace, Name: name}
	for _, item := range w.require(strings.ToLower(kind)+"/"+name, selector) {
		return item
	}
	return wire.Doc{}
}

// Labelled fetches the objects in the composite's namespace that have the labels.
func (w *World) Labelled(apiVersion, kind string, labels map[string]string) []wire.Doc {
	key := strings.ToLower(kind) + "s/" + cluster.Hash(tree.JSON(labels))
	return w.require(key, wire.Selector{APIVersion: apiVersion, Kind: kind, Namespace: w.namespace, Labels: labels})
}

// Secret fetches a Secret's data. It returns nil if there is no such Secret.
func (w *World) Secret(name string) map[string][]byte {
	return SecretData(w.Named("v1", "Secret", name))
}

// AwaitSecret says what a Secret of the user's lacks. path is where the spec names it.
func (w *World) AwaitSecret(name string, path *field.Path, keys ...string) condition.Wait {
	secret := w.Named("v1", "Secret", name)
	if !secret.Exists() {
		return condition.Forf(condition.WaitingForSecret, "Secret %s (%s) does not exist; create it in this namespace", name, path)
	}
	for _, key := range keys {
		if secret.Text("data", key) == "" {
			return condition.Forf(condition.WaitingForSecret, "Secret %s (%s) has no key %s", name, path, key)
		}
	}
	return condition.Wait{}
}

// SecretData decodes a Secret's data. It returns nil for no Secret.
func SecretData(secret wire.Doc) map[string][]byte {
	if !secret.Exists() {
		return nil
	}
	data := map[string][]byte{}
	for key, text := range secret.Texts("data") {
		data[key], _ = base64.StdEncoding.DecodeString(text) // the API server holds nothing else
	}
	return data
}

// Nodes fetches the host's nodes that have the given labels.
func (w *World) Nodes(labels map[string]string) []wire.Doc {
	return w.require("nodes/"+cluster.Hash(tree.JSON(labels)), wire.Selector{APIVersion: "v1", Kind: "Node", Labels: labels})
}

// ClusterWide fetches an object of a kind that has no namespace.
func (w *World) ClusterWide(apiVersion, kind, name string) wire.Doc {
	if name == "" {
		return wire.Doc{} // it would select everything
	}
	for _, item := range w.require(strings.ToLower(kind)+"/"+name, wire.Selector{APIVersion: apiVersion, Kind: kind, Name: name}) {
		return item
	}
	return wire.Doc{}
}

// Serves reports whether the host has the kind that a CRD defines. Composing or requiring
// one that it lacks fails the whole reconcile, while asking for its schema is safe.
// A caller that cannot say is taken to have it, as is a preview.
func (w *World) Serves(apiVersion, kind, crd string) bool {
	if !w.req.OffersSchemas() {
		return true
	}
	key := strings.ToLower(kind) + "." + apiVersion
	w.requirements[key] = wire.Selector{APIVersion: apiVersion, Kind: kind, Schema: true}
	schema, answered := w.req.RequiredSchema(key)
	w.incomplete = w.incomplete || !answered
	if schema.Exists() || w.Preview() {
		return true
	}
	// Crossplane renews its schemas when a CRD changes, which may be before the API server
	// lists the new one. The CRD is asked for only now, as Crossplane then caches them all.
	return answered && IsTrue(w.ClusterWide("apiextensions.k8s.io/v1", "CustomResourceDefinition", crd), "Established")
}

// StorageClass fetches a class.
func (w *World) StorageClass(name string) wire.Doc {
	return w.ClusterWide("storage.k8s.io/v1", "StorageClass", name)
}
