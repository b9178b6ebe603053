package plan

import (
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
)

// annotationReleased tells the policy in deploy/rbac/data-protection.yaml that the function
// means to drop a resource. Without it the policy refuses Crossplane the deletion, since
// a faulty Composition leaves resources out in just the same way.
const annotationReleased = cluster.Prefix + "released"

// releasingTTL brings the call that drops the released resources, even while
// Crossplane ignores watch events.
const releasingTTL = time.Second

// releaseBeforeDropping keeps each resource that the outcome drops until it has been
// observed with annotationReleased, and takes that off the resources that are wanted again.
func releaseBeforeDropping(host *observed.World, out wire.Outcome) wire.Outcome {
	for key, resource := range out.Resources {
		if isReleased(resource.Object) {
			annotations := resource.Object.Texts("metadata", "annotations")
			delete(annotations, annotationReleased)
			resource.Object = resource.Object.WithMetadata("annotations", annotations)
			out.Resources[key] = resource
		}
	}
	for key, stored := range host.Ours("") {
		_, wanted := out.Resources[key]
		if wanted || isReleased(stored) || !host.Controls(stored) || stored.Text("metadata", "deletionTimestamp") != "" {
			continue
		}
		annotations := stored.Texts("metadata", "annotations")
		annotations[annotationReleased] = "true"
		out.Resources[key] = wire.Resource{Object: wire.Reemit(stored).WithMetadata("annotations", annotations), Ready: true}
		out.TTL = releasingTTL
	}
	return out
}

func isReleased(object wire.Doc) bool {
	return object.Text("metadata", "annotations", annotationReleased) == "true"
}
