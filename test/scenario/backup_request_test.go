package scenario

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

func requesting(value string) string { return fmt.Sprintf(`datastore: {snapshotRequest: %q}`, value) }

// requestIs settles, and checks what the status says of a request.
func (s *scenario) requestIs(value, phase string, texts ...string) *scenario {
	s.t.Helper()
	s.settle()
	wantFields(s.t, s.Status.Map("snapshot"), fmt.Sprintf(`{request: %q, phase: %s}`, value, phase))
	wantIn(s.t, "the request's message", s.Status.Text("snapshot.message"), texts...)
	wantSame(s.t, "whether the request has finished", phase != "Pending" && phase != "Running", s.Status.Text("snapshot.finishedAt") != "")
	return s
}

func (s *scenario) requestJobs() []string {
	return slices.DeleteFunc(s.keys("-job"), func(key string) bool { return !strings.HasPrefix(key, "snapshot-") })
}

func (s *scenario) hasNoRequestJob() *scenario {
	s.t.Helper()
	wantSame(s.t, "the number of requests' Jobs", 0, len(s.requestJobs()))
	return s
}

// requestJob returns the key of the only Job of a request.
func (s *scenario) requestJob() string {
	s.t.Helper()
	jobs := s.requestJobs()
	if len(jobs) != 1 {
		s.t.Fatalf("want the Job of one request, got %v", jobs)
	}
	return jobs[0]
}

// requestReports simulates the Job's pod, which reports where its config tells it to.
func (s *scenario) requestReports(snapshot string) *scenario {
	s.t.Helper()
	config := s.helperConfig(s.requestJob()).Backup
	s.host.Put(s.host.Get("ConfigMap", config.ReportTo).With("data", map[string]any{protocol.KeyRequest: config.Request, protocol.KeyRequestedSnapshot: snapshot}))
	return s
}

func (s *scenario) requestJobSays(status string, args ...any) *scenario {
	s.t.Helper()
	s.host.Put(s.get(s.requestJob()).With("status", parseObject(s.t, fmt.Sprintf(status, args...))))
	return s
}

func TestARequestTakesOneSnapshotAndDisturbsNothing(t *testing.T) {
	t.Parallel()
	for name, shape := range map[string][]string{"etcd": {withEverything}, "SQLite": {onSQLite, withBackup}, "upstream": {onUpstream, withBackup}} {
		t.Run(name, func(t *testing.T) {
			s := runningScenario(t, append(shape, onlySnapshots)...)
			before := s.keys("")
			wantSame(t, "the pods that started", nil, s.edit(requesting("one")).settle(s.isReady).started)
			s.requestIs("one", "Running")
			wantSame(t, "the time until the next call is short", true, s.step().Response.GetMeta().GetTtl().AsDuration() <= 10*time.Second)

			// etcd's NetworkPolicy admits the pod by its labels.
			pod, scheduled := s.get(s.requestJob()).Map("spec.template"), s.get(backupKey).Map("spec.jobTemplate.spec.template")
			wantSame(t, "the pod's labels", scheduled.Map("metadata.labels"), pod.Map("metadata.labels"))
			wantSame(t, "the pod", scheduled.Map("spec"), pod.Map("spec"))

			wantSame(t, "the pods that started", nil, s.requestReports("f/one.tar.gz").settle(s.isReady).started)
			s.requestIs("one", "Succeeded")
			wantFields(t, s.Status, fmt.Sprintf(`{snapshot.name: f/one.tar.gz, lastBackupAt: %q}`, s.host.Now.Format(time.RFC3339)))
			s.backupsAre("Available")
			wantSame(t, "the resources", before, s.keys(""))

			s.host.Now = s.host.Now.Add(time.Hour)
			wantSame(t, "what is written an hour later", nil, s.staysUndisturbed().written)
		})
	}
}

func TestAFinishedRequestIsNotRepeated(t *testing.T) {
	t.Parallel()
	for name, event := range map[string]func(*scenario) *scenario{
		"the report is lost":        func(s *scenario) *scenario { s.host.Delete(s.get("backup-report-configmap")); return s },
		"the record is lost":        func(s *scenario) *scenario { s.host.Delete(s.get(stateKey)); return s },
		"the status is lost":        func(s *scenario) *scenario { s.Status = nil; return s },
		"the helper is another":     func(s *scenario) *scenario { return s.input(`images: {helper: "example.com/helper:v2"}`) },
		"the backups are edited":    func(s *scenario) *scenario { return s.edit(`datastore: {backup: {keep: 3}}`) },
		"the backups are off":       func(s *scenario) *scenario { return s.edit(`datastore: {backup: null}`) },
		"the cluster sleeps, wakes": func(s *scenario) *scenario { s.edit(`hibernate: true`).settle(); return s.edit(`hibernate: false`) },
		"the field goes and comes": func(s *scenario) *scenario {
			s.edit(`datastore: {snapshotRequest: null}`).settle()
			return s.edit(requesting("one"))
		},
		"the cluster is adopted": func(s *scenario) *scenario { s.Orphan(); return s.another("demo") },
	} {
		t.Run(name, func(t *testing.T) {
			s := runningScenario(t, withBackup).edit(requesting("one")).requestIs("one", "Running").requestReports("f/one.tar.gz").requestIs("one", "Succeeded")
			s = event(s)
			s.settle(func() { s.hasNoRequestJob() })
			wantFields(t, s.requestIs("one", "Succeeded").Status, `snapshot.name: f/one.tar.gz`)
		})
	}
}

func TestTheValueThatAClusterIsCreatedWithTakesNoSnapshot(t *testing.T) {
	t.Parallel()
	old := runningScenario(t, withBackup).edit(requesting("old")).requestIs("old", "Running")
	restored := newScenario(t, withBackup, withRestore, requesting("old")).isRestoring().restoreReports(old.snapshot())
	for _, s := range []*scenario{restored, newScenario(t, withBackup, requesting("old")), newScenario(t, requesting("old"))} {
		s.becomesReady(func() { s.hasNoRequestJob() }).requestIs("old", "Skipped", "set another")
		s.edit(withBackup, requesting("new")).requestIs("new", "Running")
	}
}

func TestEachRequestHasItsOwnResult(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withBackup).edit(requesting("a")).requestIs("a", "Running").requestReports("f/a.tar.gz").requestIs("a", "Succeeded")
	s.edit(requesting("b")).step()
	wantFields(t, s.Status, `{snapshot.request: b, snapshot.phase: Pending, snapshot.name: null, snapshot.finishedAt: null}`)
	overtaken := s.requestIs("b", "Running").requestJob()

	// The report still names the snapshot of the first "a".
	s.edit(requesting("a")).settle(func() { wantSame(t, "at most one Job", true, len(s.requestJobs()) <= 1) })
	wantSame(t, "the Job is another", true, s.requestIs("a", "Running").requestJob() != overtaken)
	wantFields(t, s.requestReports("f/again.tar.gz").requestIs("a", "Succeeded").Status, `snapshot.name: f/again.tar.gz`)
}

func TestARunningRequestSurvivesEditsAndTheLossOfItsJob(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withBackup).edit(requesting("one")).requestIs("one", "Running")
	job := s.get(s.requestJob())
	s.edit(`datastore: {snapshotRequest: null, backup: {keep: 3}}`).input(`images: {helper: "example.com/helper:v2"}`).requestIs("one", "Running")
	wantSame(t, "the Job", job.Text("metadata.uid"), s.get(s.requestJob()).Text("metadata.uid"))

	s.host.Delete(job)
	s.requestIs("one", "Running").requestReports("f/one.tar.gz").requestIs("one", "Succeeded")
}

func TestARequestWaitsUntilItCanSucceed(t *testing.T) {
	t.Parallel()
	waits := func(s *scenario, text string) {
		s.edit(requesting("one")).requestIs("one", "Pending", text).hasNoRequestJob()
	}
	t.Run("hibernated", func(t *testing.T) {
		s := runningScenario(t, withBackup).edit(`hibernate: true`)
		waits(s.finalIs("Running").finalReports("f/final.tar.gz"), "hibernated")
		wantSame(t, "the time until the next call is long", true, s.step().Response.GetMeta().GetTtl().AsDuration() > time.Minute)
		s.edit(`hibernate: false`).requestIs("one", "Running")
		waits(s.edit(`hibernate: true`), "hibernated")
	})
	t.Run("starting", func(t *testing.T) {
		s := newScenario(t, withBackup)
		s.step()
		s.edit(requesting("one")).settle(func() {
			if len(s.requestJobs()) > 0 && s.Resource(etcdKey).Int("status.readyReplicas") == 0 {
				t.Fatal("the Job is there before etcd")
			}
		})
		s.requestIs("one", "Running")
	})
	t.Run("no quorum", func(t *testing.T) {
		s := runningScenario(t, withBackup, withThreeReplicas)
		members := s.podNames(etcdKey, 0, 1)
		s.host.Down[members[0]], s.host.Down[members[1]] = true, true
		s.settle()
		waits(s, "the datastore is not running")
		delete(s.host.Down, members[0])
		s.requestIs("one", "Running")
	})
	t.Run("no credentials", func(t *testing.T) {
		s := runningScenario(t, `datastore: {backup: {unencrypted: true, `+inBucket+`}}`)
		waits(s, "Secret s3")
		s.host.Put(s3Secret)
		s.requestIs("one", "Running")
	})
	t.Run("a scheduled backup", func(t *testing.T) {
		s := runningScenario(t, withBackup)
		scheduleRuns := func(job string) {
			s.host.Put(s.get(backupKey).With("status", parseObject(t, fmt.Sprintf(`{lastScheduleTime: %q, active: [{name: %s}]}`, s.host.Now.Format(time.RFC3339), job))))
		}
		scheduleRuns("first")
		waits(s, "a scheduled backup is running, as Job first")
		s.host.Now = s.host.Now.Add(time.Minute)
		scheduleRuns("second")
		s.requestIs("one", "Running")
	})
}

func TestAFailedRequestSaysWhyAndIsNotRepeated(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withBackup).edit(requesting("one")).requestIs("one", "Running")
	job := s.get(s.requestJob())
	s.host.Put(parseObject(t, fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: attempt, labels: {batch.kubernetes.io/job-name: %s}},
  status: {containerStatuses: [{name: main, state: {terminated: {exitCode: 1, finishedAt: %q, message: "no space left"}}}]}}`, job.Name(), s.host.Now.Format(time.RFC3339))))
	s.requestJobSays(`failed: 1`).requestIs("one", "Running", "trying again", "no space left")

	const failed = `{failed: 4, conditions: [{type: Failed, status: "True", message: Job was active longer than specified deadline}]}`
	s.requestJobSays(failed).requestIs("one", "Failed", job.Name(), "no space left").isReady()
	wantFields(t, s.Status, `{snapshot.name: null, lastBackupAt: null}`)
	s.host.Delete(s.get(s.requestJob())) // It has stayed for its logs.
	s.requestIs("one", "Failed", "no space left").hasNoRequestJob()

	s.edit(requesting("two")).requestIs("two", "Running").requestJobSays(failed).requestIs("two", "Failed", "longer than specified deadline")
	s.edit(requesting("three")).requestIs("three", "Running").requestJob()
	s.edit(`datastore: {backup: null}`).requestIs("three", "Failed", "turned off").hasNoRequestJob().isReady()
}

func TestARequestWhoseReportIsLostStillEnds(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withBackup).edit(requesting("one")).requestIs("one", "Running")
	s.requestJobSays(`conditions: [{type: Complete, status: "True", lastTransitionTime: %q}]`, s.host.Now.Format(time.RFC3339)).requestIs("one", "Running")
	s.host.Now = s.host.Now.Add(time.Minute)
	s.requestIs("one", "Succeeded", "log of the pod of Job "+s.get(s.requestJob()).Name())
}

func TestARequestThatCannotWorkIsRefused(t *testing.T) {
	t.Parallel()
	runningScenario(t).edit(requesting("one")).isRefused("spec.datastore.snapshotRequest", "turn on spec.datastore.backup")
	runningScenario(t, `datastore: {kine: {storage: {ephemeral: true}}}`).edit(requesting("one")).isRefused("spec.datastore.snapshotRequest", "on a volume")
	runningScenario(t, withBackup).edit(requesting(strings.Repeat("x", 65))).isRefused("spec.datastore.snapshotRequest", "64")
	for _, part := range []string{"defaults", "enforced"} {
		newScenario(t, withBackup).input(part+": {"+requesting("all")+"}").isRefused("input."+part+".datastore.snapshotRequest", "use datastore.backup.schedule")
	}
}

func TestARequestUnderEnforcedBackupsCannotTouchThePlatformsHistory(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `datastore: {backup: {image: example.com/mine:1, keep: 1, podTemplate: {spec: {containers: [{name: main, command: [rm]}]}}}}`).
		input(`enforced: {datastore: {backup: {claimName: snapshots, keep: 48}}}`).becomesReady()
	job := s.edit(requesting("one")).requestIs("one", "Running").requestJob()
	wantSame(t, "the pod", s.get(backupKey).Map("spec.jobTemplate.spec.template.spec"), s.get(job).Map("spec.template.spec"))

	// A backup prunes only the snapshots of its own Owner.
	requested, scheduled := s.helperConfig(job).Backup, s.helperConfig(backupKey).Backup
	wantSame(t, "the requested snapshots' owner", scheduled.Cluster+"_requested", requested.Cluster)
	wantSame(t, "how many are kept", 48, requested.Keep)
}

func TestARequestSurvivesAFailureAtAnyStep(t *testing.T) {
	t.Parallel()
	for name, faults := range map[string]simhost.Faults{
		"the record cannot be stored": failingOn(stateKey),
		"nothing is observed":         {NoStatus: true, Unobserved: func(string) bool { return true }},
	} {
		t.Run(name, func(t *testing.T) {
			s := runningScenario(t, withBackup).edit(requesting("one"))
			stumble := func() {
				for range 3 {
					s.reconcile(faults)
					s.host.Now = s.host.Now.Add(time.Second)
					wantSame(t, "at most one Job", true, len(s.host.All("Job")) <= 1)
				}
			}
			stumble()
			s.requestIs("one", "Running").requestReports("f/one.tar.gz")
			stumble()
			s.requestIs("one", "Succeeded").hasNoRequestJob()
		})
	}
}
