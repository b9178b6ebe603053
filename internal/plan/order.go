package plan

import (
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// absent reports whether an object that another depends on has yet to be stored.
// Crossplane applies in no fixed order, so the other must wait for a later call.
// A preview applies nothing and has no later call, so there nothing waits.
func (e *emitter) absent(ref observed.Ref) bool {
	return !e.host.Find(ref).Exists() && !e.host.Preview()
}

// lacksRole reports whether an object binds a Role that is absent. The API server
// would turn it away with an error that aborts the reconcile, and Crossplane
// would try again ever more slowly, each time with an even chance.
func (e *emitter) lacksRole(object workload.Object) bool {
	binding, ok := object.(*rbacv1.RoleBinding)
	return ok && e.absent(workload.RefOf(&rbacv1.Role{ObjectMeta: binding.ObjectMeta}))
}

// awaitNeeds returns the first of a workload's needs that is absent.
func (e *emitter) awaitNeeds(w workload.Workload) condition.Wait {
	for _, object := range w.Needs {
		if e.absent(workload.RefOf(object)) {
			return condition.For(condition.Starting, workload.Describe(object)+" is being created")
		}
	}
	return condition.Wait{}
}

// awaitConfig holds a workload until its changed config is stored: a new pod that
// read the old file would keep it. No pod starts before its ConfigMap exists.
func awaitConfig(config *workload.Config, stored wire.Doc) condition.Wait {
	if config.Awaited || !stored.Exists() || stored.Text("data", config.Key) == config.Map.Data[config.Key] {
		return condition.Wait{}
	}
	return condition.For(condition.Updating, workload.Describe(config.Map)+" is being updated")
}
