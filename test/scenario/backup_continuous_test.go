package scenario

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	followerKey     = "follower-deployment"
	backupReportKey = "backup-report-configmap"
)

// followerReports simulates the follower's pod, and settles.
func (s *scenario) followerReports(report protocol.FollowerReport) *scenario {
	s.t.Helper()
	text, err := json.Marshal(protocol.Report{Follower: &report})
	wantSame(s.t, "the error", nil, err)
	s.host.Put(s.get(backupReportKey).With("data", map[string]any{protocol.KeyFollower: string(text)}))
	return s.becomesReady()
}

func (s *scenario) backedUpSays(reason string, texts ...string) {
	s.t.Helper()
	got := s.Conditions["BackedUp"]
	wantSame(s.t, "BackedUp and its reason", fmt.Sprint(reason == "Available", reason), fmt.Sprint(got.True, got.Reason))
	wantIn(s.t, "BackedUp", got.Message, texts...)
}

func TestTheStatusSaysHowFarTheContinuousBackupHasGot(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withBackup)
	s.backedUpSays("BackupBehind", "has stored nothing yet", s.get(followerKey).Name())

	minute := func(n int) time.Time { return s.host.Now.Add(time.Duration(n) * time.Minute).UTC() }
	text := func(n int) string { return protocol.FormatMoment(minute(n)) }
	report := protocol.FollowerReport{Following: true, Restorable: protocol.Span{From: minute(-60)}, Gaps: []protocol.Span{{From: minute(-30), To: minute(-29)}}}
	s.followerReports(report).backedUpSays("Available")
	wantFields(t, s.Status, fmt.Sprintf(`restorable: {from: %q, gaps: [{from: %q, to: %q}]}`, text(-60), text(-30), text(-29)))
	wantFields(t, s.Status, `restorable.to: null`)

	behind := report
	behind.Following, behind.BehindSince, behind.Restorable.To, behind.Cause, behind.PruneError = false, minute(-5), minute(-6), "the bucket is full", "denied"
	s.followerReports(behind).backedUpSays("BackupBehind", "changes since "+text(-5)+" are not backed up: the bucket is full")
	wantFields(t, s.Status, fmt.Sprintf(`restorable.to: %q`, text(-6)))
	wantIn(t, "the warnings", s.warnings(), "older ones cannot be removed: denied")

	// A pod that dies leaves its last report behind.
	s.followerReports(report).edit(`datastore: {backup: {image: broken}}`).becomesReady()
	ended := protocol.FormatMoment(s.host.Now.Add(-90 * time.Second))
	s.backedUpSays("BackupBehind", "changes since "+ended+" may not be backed up")
	s.host.Now = s.host.Now.Add(time.Minute)
	wantFields(t, s.becomesReady().Status, fmt.Sprintf(`{restorable.from: %q, restorable.to: %q}`, report.Restorable.From.Format(time.RFC3339Nano), ended))
}

func TestEveryDatastoreHasAContinuousBackupThatRestartsNothingElse(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ shape, url string }{
		"etcd":          {"", "-etcd-client-"},
		"SQLite":        {onSQLite, ":10281"},
		"PostgreSQL":    {onPostgres, ":10281"},
		"NATS":          {`datastore: {kine: {dataSource: "nats://nats.example.com?noEmbed"}}`, protocol.KineSocket},
		"external etcd": {`datastore: {etcd: {external: {endpoints: ["https://etcd.example.com:2379"], prefix: own}}}`, "etcd.example.com"},
	} {
		t.Run(name, func(t *testing.T) {
			s := runningScenario(t, c.shape)
			started := s.edit(withBackup).withPrerequisites().settle().started
			wantSame(t, "the pods that started", s.podNames(followerKey, 0), started)
			config := s.helperConfig(followerKey).Backup
			wantIn(t, "where the follower reads", fmt.Sprint(config.Follow, config.Keyspace.URLs), "true", c.url)
			wantSame(t, "the prefix", name == "external etcd", config.Keyspace.Prefix == "own")
			wantSame(t, "where the snapshots are read", config.Keyspace, s.helperConfig(backupKey).Backup.Keyspace)

			wantSame(t, "the pods that started", nil, s.edit(`datastore: {backup: {continuous: false}}`).settle().started)
			wantSame(t, "the follower's resources", nil, append(s.keys("follower"), s.keys("kine-tls")...))
			wantFields(t, s.Status, `restorable: null`)
		})
	}
}

func TestOnlyANewClusterHasAContinuousBackupByDefault(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `datastore: {backup: {claimName: snapshots, continuous: false}}`)
	s.host.Put(s.get(stateKey).With("data.continuousByDefault", nil))
	s.edit(`datastore: {backup: {continuous: null}}`).staysUndisturbed()
	wantSame(t, "the follower", nil, s.keys(followerKey))
	s.edit(`datastore: {backup: {continuous: true}}`).becomesReady().get(followerKey)
}

func TestATenantCannotTurnOffAnEnforcedContinuousBackup(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `datastore: {backup: {claimName: snapshots, continuous: false}}`).input("enforced: {" + withBackup + "}").withPrerequisites()
	s.becomesReady().get(followerKey)
}

func TestARotationReplacesTheFollowerAtEachStageAndDoesNotNeedItToWork(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withBackup, `encryption: {}`)
	s.edit(`encryption: {generation: 1}`).becomesReady(func() {
		const step = "managedcluster.fn.crossplane.io/rotation"
		wantSame(t, "the follower's step", s.get(serversKey).Text("spec.template.metadata.annotations", step), s.get(followerKey).Text("spec.template.metadata.annotations", step))
	})
	s.edit(`datastore: {backup: {image: broken}}`, `encryption: {generation: 2}`).becomesReady()
	wantFields(t, s.Status, `rotation: null`)
}

func TestPodsThatShareAClaimShareANodeUnlessItSpansNodes(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withBackup)
	const required = "affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution"
	terms := func() []int {
		return []int{len(s.get(followerKey).List("spec.template.spec." + required)), len(s.get(backupKey).List("spec.jobTemplate.spec.template.spec." + required))}
	}
	withMode := func(mode string) {
		s.host.Put(s.host.Get("PersistentVolumeClaim", "snapshots").With("spec.accessModes", []any{mode}))
		s.becomesReady()
	}
	wantSame(t, "the pods' required terms", []int{1, 1}, terms())
	withMode("ReadWriteMany")
	wantSame(t, "the pods' required terms", []int{0, 0}, terms())
	withMode("ReadWriteOncePod")
	wantSame(t, "the follower", nil, s.keys(followerKey))
	wantIn(t, "the warnings", s.warnings(), "ReadWriteOncePod")
}

func TestRestoreAtIsChecked(t *testing.T) {
	t.Parallel()
	at := func(fields string) *scenario {
		return newScenario(t, withRestore, "datastore: {restore: {"+fields+"}}")
	}
	at(`at: yesterday`).isRefused("spec.datastore.restore.at", "2027-01-05T14:03:00Z")
	at(`at: "2027-01-05T14:03:00Z", snapshot: f/1_demo.tar.gz`).isRefused("spec.datastore.restore.at", "a snapshot has only one moment")
	wantIn(t, "the warnings", at(`at: "2027-01-05 14:03"`).isRestoring().warnings(), "has no time zone")

	s := at(`at: " 2027-01-05T14:03:00+01:00 "`).isRestoring("has yet to restore 2027-01-05T14:03:00+01:00 from claim snapshots")
	wantSame(t, "the Job's moment", "2027-01-05T14:03:00+01:00", s.helperConfig(s.keys("-job")[0]).Restore.At)
	report := runningScenario(t).snapshot()
	report["moment"] = "2027-01-05T13:03:00Z"
	wantFields(t, s.restoreReports(report).becomesReady().Status, `restoredTo: "2027-01-05T13:03:00Z"`)
}

func TestTheKineOfARestoreHasTheDataSourceAndNotTheBucketsSecret(t *testing.T) {
	t.Parallel()
	old := runningScenario(t, withThreeReplicas)
	s := newScenario(t, onPostgres, `datastore: {restore: {bucket: {url: "gs://b", secretName: bucket}}}`).withPrerequisites()
	s.host.Put(simhost.Secret("bucket", map[string]string{"key.json": "{}"}))
	pod := s.isRestoring().get(s.keys("-job")[0]).Map("spec.template.spec")
	wantFields(t, pod, `{initContainers.kine.env.DATA_SOURCE.valueFrom.secretKeyRef.key: dataSource, initContainers.kine.volumeMounts.bucket: null, initContainers.kine.volumeMounts.work: null}`)
	wantFields(t, pod, `{containers.main.env.DATA_SOURCE: null, containers.main.volumeMounts.bucket.readOnly: true, volumes.data: null}`)
	wantFields(t, s.restoreReports(old.snapshot()).becomesReady().get(stateKey), `{data.datastore: SQL, data.etcdJoined: null}`)
}
