package observed

import (
	"encoding/base64"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// An Object is an object on the host, of any kind. The zero Object stands for one that
// does not exist, and reading it gives zero values.
type Object struct {
	metav1.PartialObjectMetadata

	content *content
}

type content struct {
	fields tree.Map
	host   *Host

	// typed caches the result of the last call of As. Several components read the same StatefulSets
	// and Secrets, and decoding them is much of a call's work.
	typed any
}

// Wrap turns decoded JSON, such as a manifest within another object, into an Object.
func (h *Host) Wrap(fields tree.Map) Object {
	if len(fields) == 0 {
		return Object{}
	}
	object := Object{content: &content{fields: fields, host: h}}
	object.APIVersion, object.Kind = tree.Text(fields, "apiVersion"), tree.Text(fields, "kind")
	metadata, _ := fields["metadata"].(tree.Map)
	h.noteWrites(metadata)
	delete(metadata, "managedFields") // They are half of a request, and nothing else reads them.
	h.decode(object.Kind, metadata, &object.ObjectMeta)
	return object
}

func (h *Host) decode(kind string, fields tree.Map, into any) {
	h.fail(kind, runtime.DefaultUnstructuredConverter.FromUnstructured(fields, into))
}

// fail keeps the first error in decoding an object.
func (h *Host) fail(kind string, err error) {
	if err != nil && h.err == nil {
		h.err = fmt.Errorf("cannot read an observed %s: %w", kind, err)
	}
}

// Exists reports whether the host has the object.
func (o Object) Exists() bool { return o.content != nil }

// Terminating reports whether the object is being deleted.
func (o Object) Terminating() bool { return o.DeletionTimestamp != nil }

// As returns an object as its Go type, which the caller must not change. It never
// returns nil: an object that does not exist is the type's zero value. A type
// that needs the metadata must embed metav1.ObjectMeta.
func As[T any](object Object) *T {
	if !object.Exists() {
		return new(T)
	}
	typed, decoded := object.content.typed.(*T)
	if !decoded {
		typed = new(T)
		// Wrap has already decoded the metadata, which is most of a claim.
		fields := maps.Clone(object.content.fields)
		delete(fields, "metadata")
		object.content.host.decode(object.Kind, fields, typed)
		if accessor, ok := any(typed).(metav1.ObjectMetaAccessor); ok {
			*accessor.GetObjectMeta().(*metav1.ObjectMeta) = object.ObjectMeta
		}
		object.content.typed = typed
	}
	return typed
}

// SecretData returns the data of a Secret, whose values the caller must not change. Each value is
// decoded once and replaces its base64, so that large manifests are not in memory twice. A
// desired resource may have such bytes, since structpb encodes them as base64 again.
func (o Object) SecretData() map[string][]byte {
	if !o.Exists() || o.content.fields["data"] == nil {
		return nil
	}
	stored, _ := o.content.fields["data"].(tree.Map)
	data := make(map[string][]byte, len(stored))
	for key, value := range stored {
		if text, isText := value.(string); isText {
			decoded, err := base64.StdEncoding.DecodeString(text)
			o.content.host.fail(o.Kind, err)
			stored[key] = decoded
		}
		data[key], _ = stored[key].([]byte)
	}
	return data
}

// ConfigMapData returns the data of a ConfigMap.
func (o Object) ConfigMapData() map[string]string { return As[corev1.ConfigMap](o).Data }

// Unchanged returns what the function must desire for the object to stay as it is:
// the object without its status and without the metadata that the API server maintains.
func (o Object) Unchanged() tree.Map {
	desired := maps.Clone(o.content.fields)
	desired["metadata"] = manifest.Encode(&metav1.ObjectMeta{Name: o.Name, Namespace: o.Namespace, Labels: o.Labels, Annotations: o.Annotations})
	delete(desired, "status")
	return desired
}
