package protection

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// annotationReleased tells the policy in deploy/rbac/data-protection.yaml that the function
// means to drop a resource. Without it the policy refuses Crossplane the deletion, since
// a faulty Composition leaves resources out in just the same way.
const annotationReleased = cluster.Prefix + "released"

// ReleaseBeforeDropping adds to the desired resources each that they drop, until it has been
// observed with annotationReleased. It takes that annotation off the resources that are
// wanted again. It reports whether a resource is being released, which the next call drops.
func ReleaseBeforeDropping(host *observed.Host, desired map[string]component.Resource) (releasing bool) {
	for key, stored := range host.AllComposed("") {
		resource, wanted := desired[key]
		switch released := stored.Annotations[annotationReleased] == "true"; {
		case wanted && released:
			unstructured.RemoveNestedField(resource.Object, "metadata", "annotations", annotationReleased)
		case !wanted && !released && host.Controls(stored) && !stored.Terminating():
			desired[key], releasing = component.Resource{Object: stored.Unchanged(), Ready: true}, true
			manifest.Annotate(metadataOf(desired[key]), annotationReleased, "true")
		}
	}
	return releasing
}
