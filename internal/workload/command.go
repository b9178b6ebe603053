package workload

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

var helperPrograms = []string{protocol.Program, protocol.InstalledProgram, protocol.SnapshotProgram, protocol.InstalledSnapshotProgram}

// checkCommands refuses a podTemplate that starts one of our containers without the
// helper. etcd, for one, could then found an empty cluster in place of the one with the data.
func checkCommands(k *validate.Check, path *field.Path, ours, merged *corev1.PodSpec) {
	check := func(list string, ours, merged []corev1.Container) {
		for _, our := range ours {
			if len(our.Command) == 0 || !slices.Contains(helperPrograms, our.Command[0]) {
				continue
			}
			if slices.ContainsFunc(merged, func(c corev1.Container) bool { return c.Name == our.Name && !slices.Equal(c.Command, our.Command) }) {
				k.Unusable(path.Child("spec", list).Key(our.Name).Child("command"), "", "would start the container without the helper that prepares and guards it; use the component's args or config, or env")
			}
		}
	}
	check("initContainers", ours.InitContainers, merged.InitContainers)
	check("containers", ours.Containers, merged.Containers)
}
