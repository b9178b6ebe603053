package stacks

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/rest"
)

// An id identifies an object in any API version. Every id has a namespace, because a kind's scope
// is known only while the guest serves the kind.
type id struct {
	schema.GroupKind
	Namespace, Name string
}

var (
	kindNamespace = schema.GroupKind{Kind: "Namespace"}
	kindSecret    = schema.GroupKind{Kind: "Secret"}
	kindService   = schema.GroupKind{Kind: "Service"}
	kindJob       = schema.GroupKind{Group: "batch", Kind: "Job"}
	kindClaim     = schema.GroupKind{Kind: "PersistentVolumeClaim"}
	kindVolume    = schema.GroupKind{Kind: "PersistentVolume"}
	kindCRD       = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
)

// holdsOthers is true of the kinds that must exist before other objects, and whose deletion deletes
// those objects.
func (i id) holdsOthers() bool { return i.GroupKind == kindNamespace || i.GroupKind == kindCRD }

// holdsData is true of the kinds whose deletion loses what no manifest can bring back.
func (i id) holdsData() bool {
	return i.holdsOthers() || i.GroupKind == kindClaim || i.GroupKind == kindVolume
}

// grantsAccess is true of bindings. Revoking one must not wait for any other manifest.
func (i id) grantsAccess() bool {
	return i.Group == "rbac.authorization.k8s.io" && (i.Kind == "RoleBinding" || i.Kind == "ClusterRoleBinding")
}

func (i id) compare(other id) int {
	return cmp.Or(cmp.Compare(i.Group, other.Group), cmp.Compare(i.Kind, other.Kind), cmp.Compare(i.Namespace, other.Namespace), cmp.Compare(i.Name, other.Name))
}

func title(kind, namespace, name string) string {
	return kind + " " + strings.TrimPrefix(namespace+"/"+name, "/")
}

// canExist is false for an id that does not make a valid request path.
func (i id) canExist() bool {
	return i.Kind != "" && i.Name != "" && len(rest.IsValidPathSegmentName(i.Name))+len(rest.IsValidPathSegmentName(i.Namespace)) == 0
}

func (i id) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%s/%s/%s", i.GroupKind, i.Namespace, i.Name), nil
}

func (i *id) UnmarshalText(text []byte) error {
	kind, names, _ := strings.Cut(string(text), "/")
	i.GroupKind = schema.ParseGroupKind(kind)
	i.Namespace, i.Name, _ = strings.Cut(names, "/")
	return nil
}

// A manifest is kept as JSON, which takes a tenth of the memory of its tree.
type manifest struct {
	id
	version string
	body    []byte

	// title names the object in reports.
	title string

	// defines is the kind that a CustomResourceDefinition adds.
	defines schema.GroupKind
}

// read returns a stack's manifests. The function has already expanded any List.
func read(files fs.FS, path string) ([]*manifest, error) {
	file, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var stream io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if stream, err = gzip.NewReader(file); err != nil {
			return nil, err
		}
	}

	var manifests []*manifest
	var document []byte
	for lines := bufio.NewReader(stream); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		line = bytes.TrimSpace(line)
		separator := string(line) == "---"
		if !separator && !bytes.HasPrefix(line, []byte("#")) {
			document = append(document, line...)
		}
		if (separator || err != nil) && len(document) > 0 {
			var object map[string]any
			if json.Unmarshal(document, &object) != nil || object == nil {
				return nil, fmt.Errorf("the document after its first %d objects is not a JSON object", len(manifests))
			}
			manifests, document = append(manifests, newManifest(&unstructured.Unstructured{Object: object})), document[:0]
		}
		if err != nil {
			return manifests, nil
		}
	}
}

func newManifest(object *unstructured.Unstructured) *manifest {
	kind := object.GroupVersionKind()
	m := &manifest{
		id:      id{kind.GroupKind(), cmp.Or(object.GetNamespace(), metav1.NamespaceDefault), object.GetName()},
		version: kind.Version,
		title:   title(object.GetKind(), object.GetNamespace(), object.GetName()),
	}
	if m.holdsOthers() {
		m.Namespace = metav1.NamespaceDefault
	}
	if m.GroupKind == kindCRD {
		m.defines.Group, _, _ = unstructured.NestedString(object.Object, "spec", "group")
		m.defines.Kind, _, _ = unstructured.NestedString(object.Object, "spec", "names", "kind")
	}

	// The namespace goes in the request's path instead, if the kind has one.
	unstructured.RemoveNestedField(object.Object, "metadata", "namespace")
	removeExported(object)
	for _, field := range []string{"labels", "annotations"} {
		if value, _, _ := unstructured.NestedFieldNoCopy(object.Object, "metadata", field); value == nil {
			unstructured.RemoveNestedField(object.Object, "metadata", field)
		}
	}
	// This fails if the labels are not a map, and the guest then refuses the object with its own
	// message.
	_ = unstructured.SetNestedField(object.Object, "true", "metadata", "labels", LabelApplied)
	m.body, _ = runtime.Encode(unstructured.UnstructuredJSONScheme, object) // it came from JSON
	if m.isReplaceable() {
		_ = unstructured.SetNestedField(object.Object, fmt.Sprintf("%.8x", sha256.Sum256(m.body)), "metadata", "annotations", annotationDigest)
		m.body, _ = runtime.Encode(unstructured.UnstructuredJSONScheme, object)
	}
	return m
}
