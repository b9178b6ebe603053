package tree

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestVisitImagesReplacesThoseOfPodsOnly(t *testing.T) {
	workload := func(prefix string) Map {
		return Map{"image": "not a pod's", "roles": []any{Map{"template": Map{
			"initContainers": []any{Map{"image": prefix + "a"}},
			"containers":     []any{Map{"image": prefix + "b"}, Map{"name": "no image"}, "no container"},
			"volumes":        []any{Map{"image": Map{"reference": prefix + "c"}}, Map{"emptyDir": Map{}}},
		}}}}
	}
	got := workload("")
	VisitImages(got, func(image string, replace func(string)) { replace("mirror/" + image) })
	if diff := cmp.Diff(workload("mirror/"), got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
