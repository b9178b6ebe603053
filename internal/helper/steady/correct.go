package steady

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// stackLabel names the stack that may prune an object.
const stackLabel = "k0s.k0sproject.io/stack"

// correct returns the manifests without what differs between two starts of k0s.
func correct(manifests []byte, config protocol.SteadyCopy) ([]byte, error) {
	objects, err := decode(manifests)
	if err != nil {
		return nil, err
	}
	var added []*unstructured.Unstructured
	for _, object := range objects {
		for _, container := range daemonContainers(object) {
			sortFlags(container)
			needed, err := replaceServerCount(container, config.AgentCountsLeases)
			if err != nil {
				return nil, err
			}
			added = append(added, needed...)
		}
	}
	if len(objects) == 0 {
		return nil, errors.New("its manifests have no object")
	}

	var stream []byte
	for _, object := range slices.Concat(added, objects) {
		// k0s sets this label too, but skips an object whose manifest is the same as before. One that
		// k0s had applied from the stack's own folder would then never be pruned.
		if err := unstructured.SetNestedField(object.Object, filepath.Base(config.Dir), "metadata", "labels", stackLabel); err != nil {
			return nil, err
		}
		document, err := json.Marshal(object.Object)
		if err != nil {
			return nil, err
		}
		stream = fmt.Appendf(stream, "---\n%s\n", document)
	}
	return stream, nil
}

func decode(manifests []byte) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	for documents := yaml.NewYAMLToJSONDecoder(bytes.NewReader(manifests)); ; {
		var object *unstructured.Unstructured
		if err := documents.Decode(&object); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		if object != nil {
			objects = append(objects, object)
		}
	}
}

// A container stays untyped, so that it keeps the fields of any later Kubernetes.
type container = map[string]any

// daemonContainers returns a DaemonSet's containers, to be changed in place.
func daemonContainers(object *unstructured.Unstructured) []container {
	if object.GetKind() != "DaemonSet" {
		return nil
	}
	field, _, _ := unstructured.NestedFieldNoCopy(object.Object, "spec", "template", "spec", "containers")
	list, _ := field.([]any)
	var containers []container
	for _, entry := range list {
		if c, ok := entry.(container); ok {
			containers = append(containers, c)
		}
	}
	return containers
}

// sortFlags sorts the leading args that have the form --name=value. The tenant's rawArgs follow k0s's own flags,
// and keep their meaning: flags of one name stay in their order, and nothing moves after an arg of another form.
func sortFlags(c container) {
	name := func(arg any) string {
		text, _ := arg.(string)
		if name, _, hasValue := strings.Cut(text, "="); hasValue && strings.HasPrefix(name, "--") {
			return name
		}
		return ""
	}
	args, _ := c["args"].([]any)
	if end := slices.IndexFunc(args, func(arg any) bool { return name(arg) == "" }); end >= 0 {
		args = args[:end]
	}
	slices.SortStableFunc(args, func(a, b any) int { return strings.Compare(name(a), name(b)) })
}
