package plan

import (
	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/snapshot"
)

// reportBackups sets BackedUp once backups are on, and from then on, since Crossplane
// would leave a condition that is omitted as it was.
func (e *emitter) reportBackups() {
	const about = v1alpha1.ConditionBackedUp
	if e.cluster.Datastore.Backup == nil && !observed.Condition(e.host.Composite(), about).Exists() {
		return
	}
	lacking, due := snapshot.Health(e.cluster, e.host, e.issuer.Now)
	e.report.types = append(e.report.types, about)
	e.report.await(about, lacking)
	e.report.callBy(due)
}
