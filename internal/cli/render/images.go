package render

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/preview"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// images lists every image that the host or the guest would pull.
func images(rsp *fnv1.RunFunctionResponse) ([]string, error) {
	found := sets.New[string]()
	for _, image := range rsp.GetContext().GetFields()[observed.ImagesKey].GetListValue().GetValues() {
		found.Insert(image.GetStringValue())
	}
	desired := rsp.GetDesired().GetResources()
	for _, key := range slices.Sorted(maps.Keys(desired)) {
		object := desired[key].GetResource().AsMap()
		bundled, err := bundledManifests(object)
		if err != nil {
			return nil, fmt.Errorf("cannot list the images in %s: %w", key, err)
		}
		tree.VisitImages(append(bundled, object), func(image string, _ func(string)) { found.Insert(image) })
	}
	return sets.List(found), nil
}

// bundledManifests returns the documents in a Secret's manifest files.
func bundledManifests(object map[string]any) ([]any, error) {
	if !preview.IsSecret(object) {
		return nil, nil
	}
	contents, _, _ := unstructured.NestedStringMap(object, "data")
	var values []any
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		if !files.HasExtension(name) {
			continue
		}
		content, err := base64.StdEncoding.DecodeString(contents[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		// The function wrote these files, so they need no limit on their size.
		for document, err := range decode.Documents(content, math.MaxInt32) {
			var value any
			if err == nil {
				err = json.Unmarshal(document.JSON, &value)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			values = append(values, value)
		}
	}
	return values, nil
}
