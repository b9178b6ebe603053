package scenario

import (
	"fmt"
	"slices"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	withBackup    = `datastore: {backup: {claimName: snapshots}}`
	onlySnapshots = `datastore: {backup: {continuous: false}}`
	withRestore   = `datastore: {restore: {claimName: snapshots}}`
	backupKey     = "backup-cronjob"
)

func TestABackupReadsTheDataAndTheKeysIntoTheUsersClaim(t *testing.T) {
	t.Parallel()
	for _, datastore := range []string{"", onSQLite} {
		s := newScenario(t, datastore, `datastore: {backup: {claimName: snapshots, schedule: "@hourly", keep: 3}}`, onlySnapshots).withPrerequisites()
		before := s.host.Get("PersistentVolumeClaim", "snapshots")["metadata"]
		job := s.becomesReady().get(backupKey)
		pod := job.Map("spec.jobTemplate.spec.template.spec")

		wantFields(t, job, `{spec.schedule: "@hourly", spec.concurrencyPolicy: Forbid}`)
		wantFields(t, pod, `volumes.backups.persistentVolumeClaim.claimName: snapshots`)
		wantSame(t, "how many snapshots are kept", 3, s.helperConfig(backupKey).Backup.Keep)
		wantIn(t, "the keys' volume", fmt.Sprint(pod["volumes"]), s.get("pod-keys-secret").Name())
		if datastore == onSQLite {
			wantFields(t, pod, "volumes.data.persistentVolumeClaim.claimName: "+s.get("control-plane.data-0-persistentvolumeclaim").Name())
		} else {
			wantFields(t, pod, "volumes.tls.secret.secretName: "+s.get("etcd-client-secret").Name())
		}
		wantSame(t, "the user's claim", before, s.host.Get("PersistentVolumeClaim", "snapshots")["metadata"])
	}
}

func TestTheStatusReportsTheLastBackup(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withBackup)
	report := func(status string) {
		s.host.Put(s.get(backupKey).With("status", parseObject(t, status)))
		s.becomesReady()
	}
	report(`{lastScheduleTime: "2030-03-03T03:00:00Z", lastSuccessfulTime: "2030-03-02T03:00:09Z", active: [{name: a}]}`)
	wantFields(t, s.Status, `{lastBackupAt: "2030-03-02T03:00:09Z", warnings: null}`)
	report(`{lastScheduleTime: "2030-03-03T03:00:00Z", lastSuccessfulTime: "2030-03-02T03:00:09Z"}`)
	wantIn(t, "the warnings", s.warnings(), "the last backup failed")

	s.host.Delete(s.get(backupKey))
	wantFields(t, s.becomesReady().Status, `lastBackupAt: "2030-03-02T03:00:09Z"`)
}

func TestAScheduleThatNeverComesGetsAWarning(t *testing.T) {
	t.Parallel()
	on := func(schedule string) *scenario {
		return runningScenario(t, fmt.Sprintf(`datastore: {backup: {claimName: snapshots, schedule: %q}}`, schedule))
	}
	for _, never := range []string{"0 3 30 2 *", "0 3 31 apr,jun *"} {
		wantIn(t, "the warnings", on(never).warnings(), "spec.datastore.backup.schedule: names a day that never comes")
	}
	for _, rarely := range []string{"0 3 29 2 *", "0 3 30 2 mon"} {
		wantFields(t, on(rarely).Status, `warnings: null`)
	}
}

func TestSnapshotsCannotGoToAClaimThatDiesWithACluster(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	s.edit("datastore: {backup: {claimName: "+s.get(etcdClaimKey).Name()+"}}").isRefused("spec.datastore.backup.claimName", "deleted with it")
}

func TestADefaultBackupSkipsClustersThatCannotBeBackedUp(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `datastore: {kine: {dataSource: "nats://"}}`).input("defaults: {" + withBackup + "}").becomesReady()
	wantSame(t, "the backup's resources", nil, s.keys("backup"))
}

// snapshot is what the restore Job would report of a snapshot of this cluster.
func (s *scenario) snapshot() map[string]string {
	report := map[string]string{"snapshot": "folder/file.tar.gz"}
	for name, value := range s.get(keysKey).Data() {
		report["keys."+name] = value
	}
	for name := range s.get(stateKey).Map("data") {
		report["state."+name] = s.get(stateKey).Text("data", name)
	}
	return report
}

// restoreReports simulates the restore Job, which patches the one Secret that its Role names.
func (s *scenario) restoreReports(report map[string]string) *scenario {
	s.t.Helper()
	roles := slices.DeleteFunc(s.host.All("Role"), func(role simhost.Object) bool { return role.Text("rules.0.resources.0") != "secrets" })
	if len(roles) != 1 {
		s.t.Fatalf("want the Role of one restore, got %v", s.keys(""))
	}
	secret := s.host.Get("Secret", roles[0].Text("rules.0.resourceNames.0"))
	s.host.Put(secret.With("data", simhost.Secret("", report)["data"]))
	return s
}

// isRestoring requires that the cluster waits for its restore, and has no pod that could start on an empty datastore.
func (s *scenario) isRestoring(texts ...string) *scenario {
	s.t.Helper()
	s.settle()
	s.awaits(controlPlaneReady, "Restoring", texts...)
	wantSame(s.t, "the StatefulSets", nil, s.keys("-statefulset"))
	wantFields(s.t, s.get(stateKey), `data.caFingerprint: null`)
	return s
}

func TestARestoredClusterHasTheSnapshotsKeysAndChoices(t *testing.T) {
	t.Parallel()
	for name, shape := range map[string]string{"etcd": withThreeReplicas, "SQLite": onSQLite, "k3s": onK3s} {
		t.Run(name, func(t *testing.T) {
			old := runningScenario(t, shape, `network: {serviceCIDR: 10.70.0.0/16}`)
			s := newScenario(t, shape, withRestore).isRestoring("has yet to restore latest from claim snapshots")
			wantSame(t, "the keys before the restore", nil, s.keys(keysKey))
			wantSame(t, "the number of Jobs", 1, len(s.keys("-job")))

			s.restoreReports(old.snapshot()).becomesReady()
			wantSame(t, "the keys", old.get(keysKey).Data(), s.get(keysKey).Data())
			wantSame(t, "the config", old.config(), s.config())
			wantSame(t, "the resources", old.keys(""), s.keys(""))
			s.edit(`datastore: {restore: null}`).staysUndisturbed()
		})
	}
}

func TestARestoreSurvivesAFailureAtAnyStep(t *testing.T) {
	t.Parallel()
	old := runningScenario(t)
	for name, faults := range map[string]simhost.Faults{
		"the keys cannot be stored":  failingOn(keysKey),
		"the state cannot be stored": failingOn(stateKey),
		"etcd cannot be made":        failingOn(etcdKey),
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, withRestore).isRestoring().restoreReports(old.snapshot())
			for range 4 {
				wantSame(t, "the Fatal result", "", s.reconcile(faults).Fatal)
				s.host.Tick()
			}
			wantSame(t, "the keys", old.get(keysKey).Data(), s.becomesReady().get(keysKey).Data())
		})
	}
}

func TestKeysThatAreAlreadyInPlaceDoNotStandInForTheRestore(t *testing.T) {
	t.Parallel()
	old := runningScenario(t)
	keys := old.get(keysKey)
	for name, c := range map[string]struct {
		secret       simhost.Object
		spec, remedy string
	}{
		"the user's":                {simhost.Secret("my-keys", keys.Data()), withOwnKeys, "remove spec.pki.secretName"},
		"the user's under our name": {simhost.Secret("demo-pki", keys.Data()), `pki: {secretName: demo-pki}`, "remove spec.pki.secretName"},
		"a copy of ours":            {keys.With("metadata.ownerReferences", nil), "", "delete that Secret"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, withRestore, c.spec)
			s.host.Put(c.secret)
			s.isRestoring("has yet to restore")

			// Neither a stale composite nor an orphan delete makes the empty volume count as data.
			s.reconcile(simhost.Faults{NoStatus: true, Unobserved: func(string) bool { return true }})
			s.isRestoring().Orphan()
			s = s.another("demo").isRestoring()

			s.restoreReports(runningScenario(t).snapshot()).isRestoring("other keys", c.remedy)
			s.restoreReports(old.snapshot()).becomesReady().usesCA(keys.Data()["ca.crt"])
		})
	}
}

func TestARestoreThatCannotWorkSaysWhy(t *testing.T) {
	t.Parallel()
	good := runningScenario(t).snapshot()
	for want, report := range map[string]map[string]string{
		"the claim has no such snapshot": {"error": "the claim has no such snapshot"},
		"another distribution":           withEntry(good, "state.distribution", "k3s"),
		"has no sa.key":                  withEntry(good, "keys.sa.key", ""),
	} {
		t.Run(want, func(t *testing.T) {
			s := newScenario(t, withRestore).isRestoring().restoreReports(report).isRestoring(want)
			s.edit(`datastore: {restore: {snapshot: older}}`).isRestoring("has yet to restore older")
			s.restoreReports(good).becomesReady()
		})
	}
}

func TestARestoredClusterMustMatchTheSnapshotsVersionAndRanges(t *testing.T) {
	t.Parallel()
	snapshot := runningScenario(t).snapshot()
	for patch, want := range map[string]string{
		`version: 1.33.7`:                  "cannot go back",
		`version: 1.36.1`:                  "cannot skip",
		`network: {podCIDR: 10.60.0.0/16}`: "cannot change from 10.52.0.0/16",
	} {
		s := newScenario(t, withRestore, patch).isRestoring().restoreReports(snapshot)
		s.isRefused(want)
		s.edit(`{version: 1.35.1, network: null}`).becomesReady()
	}
}

func TestARestoreHasNoEffectOnAClusterThatExists(t *testing.T) {
	t.Parallel()
	young, old := newScenario(t, `endpoint: {type: LoadBalancer}`), runningScenario(t)
	young.step()
	for _, s := range []*scenario{young.withPrerequisites(), old} {
		keys := s.get(keysKey).Data()
		s.edit(withRestore).step()
		wantSame(t, "the restore's resources", nil, s.keys("restore"))
		wantSame(t, "the keys", keys, s.becomesReady().get(keysKey).Data())
	}
}
