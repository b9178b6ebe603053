package scenario

import "testing"

func TestEnforcedBackupsFollowOnlyThePlatformsPlacement(t *testing.T) {
	t.Parallel()
	const (
		platforms = `podTemplate: {spec: {nodeSelector: {pool: platforms}, tolerations: [{key: platforms, operator: Exists}]}}`
		tenants   = `podTemplate: {spec: {nodeSelector: {pool: tenants}, tolerations: [{key: tenants, operator: Exists}]}}`
	)
	s := newScenario(t, `datastore: {etcd: {`+tenants+`}}`).input(`defaults: {datastore: {etcd: {` + platforms + `}}}`).enforce(enforcedBackup).becomesReady()
	wantFields(t, s.get(etcdKey), `spec.template.spec.nodeSelector.pool: tenants`)
	wantFields(t, s.get(backupKey).Map(backupTemplate), `{spec.nodeSelector.pool: platforms, spec.tolerations.0.key: platforms, spec.tolerations.1.key: tenants}`)

	// A backup that reads SQLite's volume runs on the control plane's node, wherever the tenant has put that.
	s = newScenario(t, `{datastore: {kine: {}}, controlPlane: {`+tenants+`}}`).input(`defaults: {controlPlane: {` + platforms + `}}`).enforce(enforcedBackup).becomesReady()
	wantFields(t, s.get(backupKey).Map(backupTemplate), `spec.nodeSelector.pool: platforms`)
	s.edit(`hibernate: true`).settle()
	wantFields(t, s.get(s.keys("final-")[0]).Map("spec.template"), `{spec.nodeSelector: null, spec.tolerations.1.key: tenants}`)
}
