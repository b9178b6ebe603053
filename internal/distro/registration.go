package distro

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// CheckRegistration checks the labels and taints with which a kubelet is to register.
func CheckRegistration(v *validate.Validator, path *field.Path, node v1alpha1.NodeRegistration) {
	v.Labels(path.Child("nodeLabels"), node.NodeLabels)
	for key := range node.NodeLabels {
		if !KubeletMaySet(key) {
			v.Forbid(path.Child("nodeLabels").Key(key), "a kubelet refuses to start with this label; use a prefix of your own, or node.kubernetes.io/")
		}
	}

	v.AtMost(path.Child("nodeTaints"), len(node.NodeTaints), validate.MaxItems)
	seen := map[string]bool{}
	for i, taint := range node.NodeTaints {
		parsed := ParseTaint(taint)
		key, value, effect := parsed.Key, parsed.Value, string(parsed.Effect)
		switch at := path.Child("nodeTaints").Index(i); {
		case len(validation.IsQualifiedName(key)) > 0, len(validation.IsValidLabelValue(value)) > 0,
			!slices.Contains([]string{"NoSchedule", "PreferNoSchedule", "NoExecute"}, effect):
			v.Invalid(at, taint, "must be key=value:Effect or key:Effect, with NoSchedule, PreferNoSchedule or NoExecute")
		case seen[key+":"+effect]:
			v.Invalid(at, taint, "repeats a key and effect, and such a node cannot register")
		}
		seen[key+":"+effect] = true
	}
}

// ParseTaint splits key=value:Effect or key:Effect. It checks nothing.
func ParseTaint(text string) corev1.Taint {
	pair, effect, _ := strings.Cut(text, ":")
	key, value, _ := strings.Cut(pair, "=")
	return corev1.Taint{Key: key, Value: value, Effect: corev1.TaintEffect(effect)}
}
