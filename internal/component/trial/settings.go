package trial

import (
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// triedFields are the fields of the spec that reach a program as the tenant wrote them.
var triedFields = []string{"controlPlane.config", "controlPlane.args", "controlPlane.image", "authentication", "audit"}

// triedInContainer are the fields of a container that its program can notice.
var triedInContainer = []string{"image", "command", "args", "env", "envFrom", "volumeMounts", "workingDir"}

// settingsHash identifies the settings that need a trial. It is made from the spec and not from the
// pod, and only values that are set count, so that a new release of the function asks for no trial.
//
// The version counts because its images may not exist, and because it may have dropped a flag.
func settingsHash(in component.Input) string {
	c, values := in.Cluster, tree.Map{}
	add := func(key string, value any) {
		if !isEmpty(value) {
			values[key] = value
		}
	}
	add("version", c.Version.String())
	for _, path := range triedFields {
		add(path, tree.Get(c.Merged, path))
	}

	pod := tree.Map(c.ControlPlane.Overrides.PodTemplate)
	add("volumes", tree.Get(pod, "spec.volumes"))
	for _, item := range slices.Concat(tree.AsList(tree.Get(pod, "spec.initContainers")), tree.AsList(tree.Get(pod, "spec.containers"))) {
		container, _ := item.(tree.Map)
		for _, name := range triedInContainer {
			add("containers."+tree.Text(container, "name")+"."+name, container[name])
		}
	}

	for _, check := range nodeChecks(in) {
		if check.Pool != nil && !check.OnlyForImage {
			add("kubelet."+tree.JSON([]any{check.Pool.Overrides.Image, check.Pool.Args}), true)
		}
	}
	return cluster.Hash(tree.JSON(values))
}

func isEmpty(value any) bool {
	switch v := value.(type) {
	case []any:
		return len(v) == 0
	case string:
		return v == ""
	}
	return value == nil
}

func nodeChecks(in component.Input) []distro.NodeCheck {
	if checker, ok := in.Distribution().(distro.NodeChecker); ok {
		return checker.NodeChecks(in.Cluster)
	}
	return nil
}
