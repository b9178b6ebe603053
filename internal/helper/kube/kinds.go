package kube

import (
	"context"
	"encoding/json"
	"path"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
)

// A Resource is where the objects of a kind are served.
type Resource struct {
	schema.GroupVersionResource
	Kind       string
	Namespaced bool
}

// In returns a client for a resource in a namespace, if it has namespaces.
func (c *Client) In(resource Resource, namespace string) dynamic.ResourceInterface {
	if !resource.Namespaced {
		return c.Resource(resource.GroupVersionResource)
	}
	return c.Resource(resource.GroupVersionResource).Namespace(namespace)
}

// Resources returns what the guest serves in one version of a group. Discovering one group at a
// time means that a broken aggregated API affects only its own kinds.
func (c *Client) Resources(ctx context.Context, version schema.GroupVersion) ([]Resource, error) {
	at := path.Join("/apis", version.String())
	if version.Group == "" {
		at = path.Join("/api", version.Version)
	}
	var list metav1.APIResourceList
	if err := c.discover(ctx, at, &list); err != nil {
		return nil, err
	}
	var resources []Resource
	for _, r := range list.APIResources {
		if !strings.Contains(r.Name, "/") {
			resources = append(resources, Resource{version.WithResource(r.Name), r.Kind, r.Namespaced})
		}
	}
	return resources, nil
}

// discover leaves into unchanged if the guest does not serve the path.
func (c *Client) discover(ctx context.Context, at string, into any) error {
	result := c.REST.Get().AbsPath(at).MaxRetries(0).Do(ctx)
	if err := result.Error(); apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	body, _ := result.Raw()
	return json.Unmarshal(body, into)
}

// Kinds finds the resources of kinds, and remembers those that it has found.
type Kinds struct {
	Client *Client
	found  sync.Map
}

// Find returns the resource of a kind, in any version if none is given. A kind
// that is not served gives an error for which meta.IsNoMatchError is true.
func (k *Kinds) Find(ctx context.Context, kind schema.GroupVersionKind) (Resource, error) {
	if resource, found := k.found.Load(kind); found {
		return resource.(Resource), nil
	}
	versions, err := k.versions(ctx, kind)
	if err != nil {
		return Resource{}, err
	}
	for _, version := range versions {
		resources, err := k.Client.Resources(ctx, schema.GroupVersion{Group: kind.Group, Version: version})
		if err != nil {
			return Resource{}, err
		}
		for _, resource := range resources {
			k.found.LoadOrStore(kind.GroupVersion().WithKind(resource.Kind), resource)
		}
		if resource, found := k.found.Load(kind); found {
			return resource.(Resource), nil
		}
	}
	return Resource{}, &meta.NoKindMatchError{GroupKind: kind.GroupKind(), SearchedVersions: versions}
}

func (k *Kinds) versions(ctx context.Context, kind schema.GroupVersionKind) ([]string, error) {
	if kind.Version != "" {
		return []string{kind.Version}, nil
	}
	if kind.Group == "" {
		return []string{"v1"}, nil
	}
	var group metav1.APIGroup
	err := k.Client.discover(ctx, path.Join("/apis", kind.Group), &group)
	var versions []string
	for _, version := range group.Versions {
		versions = append(versions, version.Version)
	}
	return versions, err
}
