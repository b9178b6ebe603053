package rollout

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// editedSinceFormat1 looks for an edit that the release of format 1, which noted no
// settings, did not get to apply. It goes only by values that the spec states, since
// any other difference may be the release's. An edit that it misses stays pending.
func (ch Chooser) editedSinceFormat1(w workload.Workload, live observed.Workload) bool {
	if w.Object.GetAnnotations()[record.AnnotationVersion] != live.Annotation(record.AnnotationVersion) {
		return true
	}
	running, wanted := workload.MainContainer(&liveTemplate(live).Spec), workload.MainContainer(&workload.Template(w.Object).Spec)
	if running == nil || w.LosesData {
		return false
	}
	for _, overrides := range w.Overrides {
		// The tag that an image without one is given is no edit.
		if overrides.Image != "" && running.Image != wanted.Image && !strings.HasPrefix(wanted.Image, running.Image+":") {
			return true
		}
		if differ(overrides.Resources.Requests, running.Resources.Requests, wanted.Resources.Requests) ||
			differ(overrides.Resources.Limits, running.Resources.Limits, wanted.Resources.Limits) {
			return true
		}
	}
	for _, arg := range workload.Literals(w.Args) {
		if slices.Contains(wanted.Args, arg) && !slices.Contains(running.Args, arg) {
			return true
		}
	}
	if w.Config == nil || len(w.Config.Given) == 0 {
		return false
	}
	var stored, built tree.Map
	text := ch.Stored(w.Config.Map).Text("data", w.Config.Key)
	return text != "" && yaml.Unmarshal([]byte(text), &stored) == nil && yaml.Unmarshal([]byte(w.Config.Map.Data[w.Config.Key]), &built) == nil &&
		differAt(w.Config.Given, stored, built)
}

// differ compares two lists at the names that are given.
func differ(given, a, b corev1.ResourceList) bool {
	for name := range given {
		if quantity := a[name]; quantity.Cmp(b[name]) != 0 {
			return true
		}
	}
	return false
}

// differAt compares two configs at the values that are given.
func differAt(given, a, b any) bool {
	fields, isMap := given.(tree.Map)
	if !isMap {
		return given != nil && !tree.Equal(a, b)
	}
	inA, _ := a.(tree.Map)
	inB, _ := b.(tree.Map)
	for key, value := range fields {
		if differAt(value, inA[key], inB[key]) {
			return true
		}
	}
	return false
}
