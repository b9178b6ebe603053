package scenario

import (
	"regexp"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	withBackupsToClaim = `datastore: {backup: {claimName: snapshots}}`
	podLevel           = "spec.securityContext.seLinuxOptions.level"
)

func (s *scenario) level(key string) string { return s.podTemplates()[key].Text(podLevel) }

func TestPodsThatShareAClaimHaveOneSELinuxLevel(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream, onSQLite).input(`policy: {podSecurity: restricted}`)
	level := s.level(serversKey)
	if !regexp.MustCompile(`^s0:c\d+,c\d+,c\d+$`).MatchString(level) {
		t.Fatalf("the server has the level %q", level)
	}
	wantSame(t, "the pods that started", 1, len(s.edit(withBackupsToClaim).settle().started))
	wantSame(t, "the follower's level", level, s.level(followerKey))
	wantSame(t, "the backup's level", level, s.level("backup-cronjob"))
	s.edit(`datastore: {snapshotRequest: now}`).step()
	wantSame(t, "a requested backup's level", level, s.level(s.keys("-job")[0]))

	// Other clusters of the namespace may have the snapshots' claim mounted at the same time.
	onEtcd := s.another("on-etcd").edit(`datastore: {kine: null, snapshotRequest: null}`).becomesReady()
	wantSame(t, "another cluster's backup", level, onEtcd.level("backup-cronjob"))
	wantSame(t, "etcd, which shares no claim", "", onEtcd.level(etcdKey))
	restored := s.another("restored").edit(`datastore: {restore: {claimName: snapshots}}`)
	restored.settle()
	wantSame(t, "a restore", level, restored.level(restored.keys("-job")[0]))
}

func TestABackupHasTheSELinuxLevelOfTheServerThatRuns(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onSQLite, withBackupsToClaim, onlySnapshots, `controlPlane: {podTemplate: {spec: {securityContext: {seLinuxOptions: {level: "s0:c1,c2"}}}}}`)
	wantSame(t, "the tenant's level", "s0:c1,c2", s.level("backup-cronjob"))

	// A server of an earlier release has none, and is not restarted for one.
	s = runningScenario(t, onSQLite, withBackupsToClaim, onlySnapshots)
	const hash = "managedcluster.fn.crossplane.io/template-hash"
	old := s.get(serversKey).With("spec.template.spec.securityContext.seLinuxOptions", nil)
	s.ReplaceResources(map[string]simhost.Object{serversKey: old.With("metadata.annotations", old.Map("metadata.annotations").Patched(simhost.Object{hash: "earlier"}))})
	s.settle()
	wantSame(t, "the levels", []string{"", ""}, []string{s.level(serversKey), s.level("backup-cronjob")})
	s.edit(`restartedAt: now`).becomesReady()
	if level := s.level(serversKey); level == "" || level != s.level("backup-cronjob") {
		t.Errorf("after a restart the server has the level %q, and the backup %q", level, s.level("backup-cronjob"))
	}
}

func TestOpenShiftAssignsTheSELinuxLevelItself(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onSQLite, withBackupsToClaim)
	s.host.Put(parseObject(t, `{apiVersion: v1, kind: Namespace, metadata: {name: team-a, annotations: {openshift.io/sa.scc.mcs: "s0:c26,c5"}}}`))
	wantNotIn(t, "the pods", asYAML(t, s.becomesReady().podTemplates()), "seLinuxOptions")
}
