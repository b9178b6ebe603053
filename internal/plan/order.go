package plan

import (
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// absent reports whether an object that another depends on has yet to be stored.
// Crossplane applies in no fixed order, so the other must wait for a later call.
// A preview applies nothing and has no later call, so there nothing waits.
func (p *planner) absent(ref observed.Ref) bool {
	return !p.w.Preview() && !p.w.Find(ref).Exists()
}

// lacksRole reports whether an object binds a Role that is absent. The API server
// would turn it away with an error that aborts the reconcile, and Crossplane
// would try again ever more slowly, each time with an even chance.
func (p *planner) lacksRole(object workload.Object) bool {
	binding, ok := object.(*rbacv1.RoleBinding)
	return ok && p.absent(refOf(&rbacv1.Role{ObjectMeta: binding.ObjectMeta}))
}

// awaitNeeds returns the first of a workload's needs that is absent.
func (p *planner) awaitNeeds(w workload.Workload) wait {
	for _, object := range w.Needs {
		if p.absent(refOf(object)) {
			return wait{reasonStarting, describe(object) + " is being created"}
		}
	}
	return wait{}
}
