package companions

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	maxCompanions = 10
	maxNameLength = 40

	// maxGuestBytes is what the rights in the guest may take of the bundle.
	maxGuestBytes = 32 << 10
)

var root = field.NewPath("input", "companions")

// A companion is a checked entry of the Input, with its placeholders replaced.
type companion struct {
	name      string
	replicas  int32
	overrides cluster.Overrides

	// written is the pod as far as the podTemplate describes it.
	written corev1.PodSpec

	// guestRules are by namespace. Those for the whole guest are under "".
	guestRules map[string][]rbacv1.PolicyRule
	hostRules  []rbacv1.PolicyRule
}

func (c companion) role() string { return cluster.ComponentCompanion + "-" + c.name }

func (c companion) user() string { return cluster.CompanionPrefix + c.name }

// resolve checks the Input's companions. It leaves out those for which no object could be built.
func resolve(c *cluster.Cluster, v *validate.Validator) []companion {
	if !v.AtMost(root, len(c.Platform.Companions), maxCompanions) {
		return nil
	}
	var all []companion
	names := sets.New[string]()
	for i, given := range c.Platform.Companions {
		path := root.Index(i)
		each := resolveOne(c, v, path, given)
		switch {
		case given.Name == "":
			v.Require(path.Child("name"), "the companion's objects and its user in the guest are named after it")
		case len(given.Name) > maxNameLength || len(validation.IsDNS1123Label(given.Name)) > 0:
			v.Invalid(path.Child("name"), given.Name, "must be at most %d lower-case letters, digits and '-', such as cloud-controller", maxNameLength)
		case names.Has(given.Name):
			v.Add(field.Duplicate(path.Child("name"), given.Name))
		case given.Image == "" && !slices.ContainsFunc(each.written.Containers, func(c corev1.Container) bool { return c.Name == podspec.Main && c.Image != "" }):
			v.Require(path.Child("image"), "a companion's first container is named %s; give its image here or in podTemplate", podspec.Main)
		default:
			all = append(all, each)
		}
		names.Insert(given.Name)
	}
	return all
}

func resolveOne(c *cluster.Cluster, v *validate.Validator, path *field.Path, given v1beta1.Companion) companion {
	given.PodTemplate = c.Placeholders().In(given.PodTemplate)
	each := companion{
		name:       given.Name,
		replicas:   v.Count(path.Child("replicas"), given.Replicas, 1, 1, 9),
		overrides:  podspec.ResolveOverrides(v, path, given.Workload),
		guestRules: map[string][]rbacv1.PolicyRule{},
	}
	var template corev1.PodTemplateSpec
	decode.Patch(path, tree.Map(each.overrides.PodTemplate), &template) // Its problems are already reported.
	each.written = template.Spec

	if at := path.Child("guestRules"); v.AtMost(at, len(given.GuestRules), validate.MaxItems) {
		for i, rule := range given.GuestRules {
			namespace := c.Expand(rule.Namespace)
			if namespace != "" && len(validation.IsDNS1123Label(namespace)) > 0 {
				v.Invalid(at.Index(i).Child("namespace"), namespace, "must be the name of a namespace, such as kube-system")
			}
			each.guestRules[namespace] = append(each.guestRules[namespace], resolveRule(c, v, at.Index(i), rule.Rule))
		}
	}
	if at := path.Child("hostRules"); v.AtMost(at, len(given.HostRules), validate.MaxItems) {
		for i, rule := range given.HostRules {
			each.hostRules = append(each.hostRules, resolveRule(c, v, at.Index(i), rule))
		}
	}
	if len(each.hostRules) > 0 && each.written.ServiceAccountName != "" {
		v.Forbid(path.Child("podTemplate", "spec", "serviceAccountName"), "hostRules are for the ServiceAccount that the function creates; remove this, or remove them and bind your own account")
	}
	return each
}

func resolveRule(c *cluster.Cluster, v *validate.Validator, path *field.Path, given v1beta1.Rule) rbacv1.PolicyRule {
	if len(given.APIGroups) == 0 {
		v.Require(path.Child("apiGroups"), `list the resources' groups; the core group is ""`)
	}
	if len(given.Resources) == 0 {
		v.Require(path.Child("resources"), "list the resources, such as nodes")
	}
	if len(given.Verbs) == 0 {
		v.Require(path.Child("verbs"), "list the verbs, such as get")
	}
	rule := rbacv1.PolicyRule{APIGroups: given.APIGroups, Resources: given.Resources, Verbs: given.Verbs}
	for _, name := range given.ResourceNames {
		rule.ResourceNames = append(rule.ResourceNames, c.Expand(name))
	}
	return rule
}

func checkSize(v *validate.Validator, guestObjects []manifest.Object) {
	if size := len(tree.JSON(guestObjects)); size > maxGuestBytes {
		v.Forbid(root, "their guestRules take %d KiB, and the limit is %d KiB", size>>10, maxGuestBytes>>10)
	}
}
