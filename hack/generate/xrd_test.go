package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validation"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func shippedXRD(t *testing.T) tree.Map {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", xrdFile))
	if err != nil {
		t.Fatal(err)
	}
	var xrd tree.Map
	if err := yaml.Unmarshal(data, &xrd); err != nil {
		t.Fatal(err)
	}
	return xrd
}

// Client-side apply keeps a copy of the whole object in an annotation.
func TestXRDFitsClientSideApply(t *testing.T) {
	if err := validation.ValidateAnnotationsSize(map[string]string{corev1.LastAppliedConfigAnnotation: tree.JSON(shippedXRD(t))}); err != nil {
		t.Error(err)
	}
}

// The API server would write a schema's default into the spec, where it would hide the Input's default.
func TestEveryFieldHasADescriptionAndNoDefault(t *testing.T) {
	var fields int
	tree.Walk(shippedXRD(t), func(schema tree.Map) {
		properties, _ := schema["properties"].(tree.Map)
		for name, property := range properties {
			fields++
			field := property.(tree.Map)
			if description, _ := field["description"].(string); strings.TrimSpace(description) == "" {
				t.Errorf("%s has no description", name)
			}
			if value, ok := field["default"]; ok {
				t.Errorf("%s has the default %v", name, value)
			}
		}
	})
	if fields == 0 {
		t.Error("the XRD has no fields")
	}
}
