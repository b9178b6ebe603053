package podspec

import (
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

var podSecurity = func() policy.Evaluator {
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	utilruntime.Must(err) // The library's own checks are valid.
	return evaluator
}()

// SecurityViolations says why a Pod Security level forbids a pod, or returns "".
func SecurityViolations(level api.Level, template *corev1.PodTemplateSpec) string {
	latest := api.LevelVersion{Level: level, Version: api.LatestVersion()}
	result := policy.AggregateCheckResults(podSecurity.EvaluatePod(latest, &template.ObjectMeta, &template.Spec))
	return result.ForbiddenDetail()
}

// checkMerged refuses a podTemplate whose pods would not match their workload's selector, or that
// Kubernetes would not create. It reports whether the merged template is fit for further checks.
func checkMerged(v *validate.Validator, path *field.Path, ours, merged *corev1.PodTemplateSpec) bool {
	for _, label := range []string{cluster.LabelInstance, cluster.LabelRole} {
		if merged.Labels[label] != ours.Labels[label] {
			v.Forbid(path.Child("metadata", "labels").Key(label), "selects the pods and cannot be changed; use a label of your own")
		}
	}
	if len(merged.Spec.EphemeralContainers) > 0 {
		v.Forbid(path.Child("spec", "ephemeralContainers"), "a pod template cannot have these; use kubectl debug")
	}
	for _, container := range slices.Concat(merged.Spec.InitContainers, merged.Spec.Containers) {
		at := path.Child("spec", "containers").Key(container.Name)
		if container.Image == "" {
			v.Require(at.Child("image"), "a container that you add needs an image; to change ours, name it %s", cluster.MainContainer)
		} else {
			v.Image(at.Child("image"), container.Image)
		}
		for name, limit := range container.Resources.Limits {
			if request := container.Resources.Requests[name]; request.Cmp(limit) > 0 {
				v.Invalid(at.Child("resources", "limits").Key(string(name)), limit.String(), "is below the request, %s; set that too", request.String())
			}
		}
	}
	if MainContainer(&merged.Spec) == nil {
		v.Forbid(path.Child("spec", "containers"), "must keep the container %s", cluster.MainContainer)
		return false
	}
	return true
}

// companionAccount matches the ServiceAccount of a companion, whichever of the namespace's clusters it is of.
var companionAccount = regexp.MustCompile(`-` + cluster.ComponentCompanion + `-.+-[0-9a-f]{8}$`)

// checkAccount refuses a podTemplate that would get the rights which the platform has given a companion on the host.
func checkAccount(v *validate.Validator, path *field.Path, ours, merged *corev1.PodSpec) {
	for name, account := range map[string]string{"serviceAccountName": merged.ServiceAccountName, "serviceAccount": merged.DeprecatedServiceAccount} {
		if account != ours.ServiceAccountName && companionAccount.MatchString(account) {
			v.Invalid(path.Child("spec", name), account, "such a name is reserved for the platform's companions; use another ServiceAccount")
		}
	}
}

var helperPrograms = []string{protocol.Program, protocol.InstalledProgram, protocol.InstalledRunner, protocol.SnapshotProgram, protocol.InstalledSnapshotProgram}

// checkCommands refuses a podTemplate that starts one of our containers without the helper. etcd,
// for example, could then bootstrap an empty cluster in place of the one with the data.
func checkCommands(v *validate.Validator, path *field.Path, ours, merged *corev1.PodSpec) {
	check := func(list string, ours, merged []corev1.Container) {
		for _, our := range ours {
			if len(our.Command) == 0 || !slices.Contains(helperPrograms, our.Command[0]) {
				continue
			}
			if slices.ContainsFunc(merged, func(c corev1.Container) bool { return c.Name == our.Name && !slices.Equal(c.Command, our.Command) }) {
				v.Unusable(path.Child("spec", list).Key(our.Name).Child("command"), "", "would start the container without the helper that prepares and guards it; use the component's args or config, or env")
			}
		}
	}
	check("initContainers", ours.InitContainers, merged.InitContainers)
	check("containers", ours.Containers, merged.Containers)
}
