package render

import (
	"encoding/base64"
	"fmt"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/render/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// images lists every image that the host or the guest would pull.
func images(rsp *fnv1.RunFunctionResponse) ([]string, error) {
	list := []string{}
	for _, image := range rsp.GetContext().GetFields()[wire.ImagesKey].GetListValue().GetValues() {
		list = append(list, image.GetStringValue())
	}
	desired := rsp.GetDesired().GetResources()
	for _, key := range sortedKeys(desired) {
		object := desired[key].GetResource().AsMap()
		bundled, err := bundledManifests(object)
		if err != nil {
			return nil, fmt.Errorf("cannot list the images in %s: %w", key, err)
		}
		// Pods are known by their shape, so that those of custom workloads count too.
		walk(append(bundled, object), func(fields map[string]any) {
			list = append(list, podImages(fields)...)
		})
	}
	slices.Sort(list)
	return slices.Compact(list), nil
}

// bundledManifests returns the documents in a Secret's manifest files.
func bundledManifests(object map[string]any) ([]any, error) {
	if !isSecret(object) {
		return nil, nil
	}
	files, _, _ := unstructured.NestedStringMap(object, "data")
	var values []any
	for _, name := range sortedKeys(files) {
		if !manifest.HasExtension(name) {
			continue
		}
		content, err := base64.StdEncoding.DecodeString(files[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		documents, err := manifest.Documents(name, content)
		if err != nil {
			return nil, err
		}
		for _, document := range documents {
			values = append(values, document.Value)
		}
	}
	return values, nil
}

// podImages returns the images of a pod's spec, and nothing for any other map.
func podImages(spec map[string]any) []string {
	var list []string
	for field, path := range map[string][]string{
		"initContainers": {"image"},
		"containers":     {"image"},
		"volumes":        {"image", "reference"},
	} {
		items, _ := spec[field].([]any)
		for _, item := range items {
			fields, _ := item.(map[string]any)
			if image, _, _ := unstructured.NestedString(fields, path...); image != "" {
				list = append(list, image)
			}
		}
	}
	return list
}
