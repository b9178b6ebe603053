package podspec

import (
	"iter"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Customize applies the tenant's overrides to a workload's pod template, and
// then the platform's registry, which no override can escape.
func Customize(c *cluster.Cluster, v *validate.Validator, template *corev1.PodTemplateSpec, all []cluster.Overrides) {
	for _, overrides := range all {
		tags := imageTags(&template.Spec)
		apply(v, template, overrides)
		keepTags(&template.Spec, tags)
	}
	for container := range Containers(&template.Spec) {
		container.Image = c.Mirror(container.Image)
	}
	for _, volume := range template.Spec.Volumes {
		if volume.Image != nil {
			volume.Image.Reference = c.Mirror(volume.Image.Reference)
		}
	}
}

// AddPullSecrets adds the platform's pull Secrets to a pod on the host.
func AddPullSecrets(pod *corev1.PodSpec, names []string) {
	for _, name := range names {
		if secret := (corev1.LocalObjectReference{Name: name}); !slices.Contains(pod.ImagePullSecrets, secret) {
			pod.ImagePullSecrets = append(pod.ImagePullSecrets, secret)
		}
	}
}

// Containers yields a pod's init containers and containers.
func Containers(pod *corev1.PodSpec) iter.Seq[*corev1.Container] {
	return func(yield func(*corev1.Container) bool) {
		for _, list := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
			for i := range list {
				if !yield(&list[i]) {
					return
				}
			}
		}
	}
}

// MainContainer returns the container that we own, or nil.
func MainContainer(pod *corev1.PodSpec) *corev1.Container {
	if i := slices.IndexFunc(pod.Containers, func(c corev1.Container) bool { return c.Name == Main }); i >= 0 {
		return &pod.Containers[i]
	}
	return nil
}

func apply(v *validate.Validator, template *corev1.PodTemplateSpec, overrides cluster.Overrides) {
	main := MainContainer(&template.Spec)
	if overrides.Image != "" {
		main.Image = overrides.Image
	}
	main.Resources = resources(v, main.Resources, overrides)
	if len(overrides.PodTemplate) > 0 {
		if merged, ok := merge(v, template, overrides); ok {
			*template = merged
		}
	}
}

func resources(v *validate.Validator, base corev1.ResourceRequirements, overrides cluster.Overrides) corev1.ResourceRequirements {
	given := overrides.Resources
	if len(given.Requests)+len(given.Limits) == 0 {
		return base
	}
	out := corev1.ResourceRequirements{Requests: corev1.ResourceList{}, Limits: corev1.ResourceList{}}
	maps.Copy(out.Requests, base.Requests)
	maps.Copy(out.Requests, given.Requests)
	maps.Copy(out.Limits, base.Limits)
	maps.Copy(out.Limits, given.Limits)
	for name, limit := range out.Limits {
		if request := out.Requests[name]; request.Cmp(limit) > 0 {
			if _, asked := given.Requests[name]; asked {
				v.Invalid(overrides.Field.Child("resources", "requests").Key(string(name)), request.String(), "must not exceed the limit, %s", limit.String())
			}
			out.Requests[name] = limit // A default request is lowered to the limit.
		}
	}
	return out
}

func merge(v *validate.Validator, ours *corev1.PodTemplateSpec, overrides cluster.Overrides) (merged corev1.PodTemplateSpec, ok bool) {
	path := overrides.Field.Child("podTemplate")
	defer func() {
		// The merge library panics on some malformed directives.
		if recover() != nil {
			v.Forbid(path, "cannot be merged; check its $-directives")
			ok = false
		}
	}()

	base, patch := manifest.Encode(ours), tree.Copy(tree.Map(overrides.PodTemplate)).(tree.Map)
	dropReplaced(base, patch)
	result, err := strategicpatch.StrategicMergeMapPatch(base, patch, &corev1.PodTemplateSpec{})
	if err != nil {
		// The library's message quotes the entry, which may hold a password.
		v.Forbid(path, "cannot be merged; each container, variable and volume needs its name, each mount its mountPath and each port its containerPort")
		return merged, false
	}
	if problems := decode.Strict(path, tree.Map(result), &merged); len(problems) > 0 {
		v.Add(problems...)
		return merged, false
	}
	keepOrder(merged.Spec.Containers, ours.Spec.Containers)
	keepOrder(merged.Spec.InitContainers, ours.Spec.InitContainers)
	// A directive can replace all annotations, so ours are put back.
	for key, value := range ours.Annotations {
		if strings.HasPrefix(key, cluster.Prefix) {
			manifest.Annotate(&merged, key, value)
		}
	}
	checkCommands(v, path, &ours.Spec, &merged.Spec)
	checkAccount(v, path, &ours.Spec, &merged.Spec)
	return merged, checkMerged(v, path, ours, &merged)
}

// keepOrder puts our containers first, in our order. kubectl takes the first
// container as the default, and a tenant's init container may need what ours prepared.
func keepOrder(merged, ours []corev1.Container) {
	rank := func(c corev1.Container) int {
		if i := slices.IndexFunc(ours, func(o corev1.Container) bool { return o.Name == c.Name }); i >= 0 {
			return i
		}
		return len(ours)
	}
	slices.SortStableFunc(merged, func(a, b corev1.Container) int { return rank(a) - rank(b) })
}

// dropReplaced removes from base the alternatives that patch replaces. Merged
// field by field, a probe would have two handlers, a volume two sources and a
// variable two values, none of which Kubernetes accepts.
func dropReplaced(base, patch tree.Map) {
	visitByName(base, patch, "spec.volumes", func(ours, theirs tree.Map) {
		for source := range ours {
			if _, same := theirs[source]; !same && len(theirs) > 1 {
				delete(ours, source)
			}
		}
	})
	for _, list := range []string{"spec.containers", "spec.initContainers"} {
		visitByName(base, patch, list, func(ours, theirs tree.Map) {
			visitByName(ours, theirs, "env", func(ours, theirs tree.Map) { dropAlternatives(ours, theirs, "value", "valueFrom") })
			for _, hook := range []string{"livenessProbe", "readinessProbe", "startupProbe", "lifecycle.preStop", "lifecycle.postStart"} {
				ourHook, _ := tree.Get(ours, hook).(tree.Map)
				theirHook, _ := tree.Get(theirs, hook).(tree.Map)
				dropAlternatives(ourHook, theirHook, "exec", "httpGet", "tcpSocket", "grpc", "sleep")
			}
			if tree.Get(theirs, "securityContext.privileged") == true {
				tree.Set(ours, "securityContext.allowPrivilegeEscalation", nil)
			}
		})
	}
}

// dropAlternatives removes from ours the mutually exclusive fields that theirs replaces. A
// valueFrom is removed even if both set it, since its own fields exclude each other too.
func dropAlternatives(ours, theirs tree.Map, alternatives ...string) {
	for _, chosen := range alternatives {
		for _, other := range alternatives {
			if theirs[chosen] != nil && (other != chosen || chosen == "valueFrom") {
				delete(ours, other)
			}
		}
	}
}

// visitByName visits each pair of entries that have the same name in the two lists at path.
func visitByName(base, patch tree.Map, path string, visit func(ours, theirs tree.Map)) {
	ourList, _ := tree.Get(base, path).([]any)
	theirList, _ := tree.Get(patch, path).([]any)
	for _, ourItem := range ourList {
		ours, _ := ourItem.(tree.Map)
		for _, theirItem := range theirList {
			if theirs, _ := theirItem.(tree.Map); theirs != nil && ours != nil && ours["name"] == theirs["name"] {
				visit(ours, theirs)
			}
		}
	}
}
