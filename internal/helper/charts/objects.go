package charts

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
)

// Helm marks the objects of a release with these annotations.
const (
	annotationRelease          = "meta.helm.sh/release-name"
	annotationReleaseNamespace = "meta.helm.sh/release-namespace"
)

// An id names an object in any version of its API.
type id struct {
	schema.GroupKind
	namespace, name string
}

func idOf(object *unstructured.Unstructured) id {
	return id{object.GroupVersionKind().GroupKind(), object.GetNamespace(), object.GetName()}
}

func (i id) String() string {
	if i.namespace == "" {
		return i.Kind + " " + i.name
	}
	return i.Kind + " " + i.namespace + "/" + i.name
}

// parse returns the objects of a rendered manifest. Helm's own parser fails on a kind that the guest no longer has.
func parse(manifest string) (objects []*unstructured.Unstructured, _ error) {
	decoder := utilyaml.NewYAMLOrJSONDecoder(strings.NewReader("---\n"+manifest), 4096)
	for {
		var fields map[string]any
		if err := decoder.Decode(&fields); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		object := &unstructured.Unstructured{Object: fields}
		if object.IsList() && strings.HasSuffix(object.GetKind(), "List") {
			if list, err := object.ToList(); err == nil {
				for i := range list.Items {
					objects = append(objects, &list.Items[i])
				}
			}
		} else if object.GetKind() != "" {
			objects = append(objects, object)
		}
	}
}

// locate gives an object of the release the namespace that it has in the guest, and returns its client.
// It returns nil if the guest lacks the kind. Any served version will do unless versions names one.
func (r *release) locate(object *unstructured.Unstructured, versions ...string) (dynamic.ResourceInterface, error) {
	g, kind := r.run.guest, object.GroupVersionKind()
	mapping, err := g.mapper.RESTMapping(kind.GroupKind(), versions...)
	if meta.IsNoMatchError(err) {
		// A kind whose extension server is down also seems to be missing, while its objects exist.
		_, _, err = g.discovery.ServerGroupsAndResources()
		if failed, isPartial := discovery.GroupDiscoveryFailedErrorGroups(err); isPartial {
			err = failed[kind.GroupVersion()]
		}
		return nil, err
	} else if err != nil {
		return nil, err
	}
	if mapping.Scope.Name() != meta.RESTScopeNameNamespace {
		object.SetNamespace("")
	} else if object.GetNamespace() == "" {
		object.SetNamespace(r.Namespace)
	}
	return g.dynamic.Resource(mapping.Resource).Namespace(object.GetNamespace()), nil
}

// live returns an object as the guest has it, or nil.
func (r *release) live(ctx context.Context, object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	client, err := r.locate(object)
	if client == nil || object.GetName() == "" {
		return nil, err
	}
	live, err := client.Get(ctx, object.GetName(), metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", idOf(object), err)
	}
	return live, nil
}

// owned returns the objects of any revision that the guest still has as the release's, except for those in skip.
func (r *release) owned(ctx context.Context, skip string) (owned []*unstructured.Unstructured, _ error) {
	seen := map[id]bool{}
	manifests := []string{skip}
	for _, revision := range r.history {
		manifests = append(manifests, revision.Manifest)
	}
	for i, manifest := range manifests {
		objects, err := parse(manifest)
		if err != nil {
			return nil, err
		}
		for _, object := range objects {
			_, _ = r.locate(object) // If that fails, so does live.
			wasSeen := seen[idOf(object)]
			if seen[idOf(object)] = true; wasSeen || i == 0 {
				continue
			}
			live, err := r.live(ctx, object)
			if err != nil {
				return nil, err
			}
			if live != nil && live.GetDeletionTimestamp() == nil && r.owns(live) {
				owned = append(owned, live)
			}
		}
	}
	return owned, nil
}

func (r *release) owns(live *unstructured.Unstructured) bool {
	annotations := live.GetAnnotations()
	return annotations[annotationRelease] == r.Name && annotations[annotationReleaseNamespace] == r.Namespace
}
