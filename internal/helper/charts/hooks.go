package charts

import (
	"context"
	"errors"
	"fmt"
	"slices"

	releasev1 "helm.sh/helm/v4/pkg/release/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

var deleteEvents = []releasev1.HookEvent{releasev1.HookPreDelete, releasev1.HookPostDelete}

// errMayWait puts a release off until the others have had their turn.
var errMayWait = errors.New("the release's hooks may have to wait")

// A nodeError says that a release was not touched, because a hook could not have run.
type nodeError struct {
	hook  string
	needs protocol.NodeNeed
}

func (e nodeError) Error() string {
	if e.needs == protocol.NeedsReadyNode {
		return fmt.Sprintf("its hook %s runs in a pod, so it waits for the guest to have a ready node", e.hook)
	}
	return fmt.Sprintf("its hook %s runs in a pod, so it waits for the guest to have a node", e.hook)
}

// A podHook is a hook that Helm waits for, and that needs a node.
type podHook struct {
	title string
	needs protocol.NodeNeed
}

// podHooks returns a revision's Jobs and Pods for some events. No Node is ready before there is a network
// plugin. So any Node will do for a hook on the node's own network, or one that follows its chart's objects.
func podHooks(revision *releasev1.Release, events ...releasev1.HookEvent) (hooks []podHook) {
	for _, event := range events {
		for _, hook := range revision.Hooks {
			if (hook.Kind != "Job" && hook.Kind != "Pod") || !slices.Contains(hook.Events, event) {
				continue
			}
			needs := protocol.NeedsReadyNode
			if objects, _ := parse(hook.Manifest); event == releasev1.HookPostInstall || event == releasev1.HookPostUpgrade || slices.ContainsFunc(objects, onHostNetwork) {
				needs = protocol.NeedsNode
			}
			hooks = append(hooks, podHook{title: hook.Kind + " " + hook.Name, needs: needs})
		}
	}
	return hooks
}

func onHostNetwork(object *unstructured.Unstructured) bool {
	pod, _, _ := unstructured.NestedBool(object.Object, "spec", "hostNetwork")
	job, _, _ := unstructured.NestedBool(object.Object, "spec", "template", "spec", "hostNetwork")
	return pod || job
}

func (i *installer) checkHooks(ctx context.Context, rendered *releasev1.Release, upgrades, mayWait bool) error {
	if upgrades {
		return i.admitHooks(ctx, podHooks(rendered, releasev1.HookPreUpgrade, releasev1.HookPostUpgrade), mayWait)
	}
	return i.admitHooks(ctx, podHooks(rendered, releasev1.HookPreInstall, releasev1.HookPostInstall), mayWait)
}

// admitHooks returns nil if Helm may start the hooks now.
func (r *release) admitHooks(ctx context.Context, hooks []podHook, mayWait bool) error {
	if len(hooks) == 0 {
		return nil
	}
	nodes, err := r.run.guest.nodes(ctx)
	if err != nil {
		return err
	}
	for _, hook := range hooks {
		if !hook.needs.MetBy(nodes) {
			return nodeError{hook: hook.title, needs: hook.needs}
		}
	}
	if nodes.Ready == 0 && !mayWait {
		return errMayWait
	}
	r.run.announce(fmt.Sprintf("waiting for the hooks of release %s in the guest, such as %s, for up to %s each", r.ReleaseName, hooks[0].title, r.hookTimeout()))
	return nil
}
