package scenario

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"filippo.io/age"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	backedUp = "BackedUp"

	bucketURL = "s3://backups/team-a?region=eu-west-1"
	inBucket  = `bucket: {url: "` + bucketURL + `", secretName: s3}`
)

var s3Secret = simhost.Secret("s3", map[string]string{"AWS_ACCESS_KEY_ID": "id", "AWS_SECRET_ACCESS_KEY": "hunter2-hunter2"})

func newAgeKey(t *testing.T) (public, private string) {
	t.Helper()
	identity, err := age.GenerateX25519Identity()
	if err != nil {
		t.Fatal(err)
	}
	return identity.Recipient().String(), identity.String()
}

// backupsAre requires a ready cluster whose condition BackedUp gives the reason.
func (s *scenario) backupsAre(reason string, texts ...string) {
	s.t.Helper()
	got := s.becomesReady().Conditions[backedUp]
	if got.Reason != reason || got.True != (reason == "Available") {
		s.t.Fatalf("want BackedUp to say %s, got %+v", reason, got)
	}
	wantIn(s.t, backedUp, got.Message, texts...)
}

func TestMovingBackupsToABucketRestartsNothing(t *testing.T) {
	t.Parallel()
	public, _ := newAgeKey(t)
	s := runningScenario(t, withBackup, onlySnapshots)
	s.edit(`datastore: {backup: {claimName: null, unencrypted: true, ` + inBucket + `}}`).staysUndisturbed()
	s.backupsAre("BackupFailed", "Secret s3 (spec.datastore.backup.bucket.secretName) does not exist")

	s.host.Put(s3Secret)
	s.edit(fmt.Sprintf(`datastore: {backup: {encryptTo: [%q]}}`, "\ufeff# Ops\r\n "+public+" \r\n")).staysUndisturbed()
	s.backupsAre("NoBackupYet")
	wantFields(t, s.Status, `warnings: null`)
	config := s.helperConfig(backupKey)
	wantSame(t, "the helper's config", []any{"", bucketURL, []string{public}}, []any{config.Backup.Dir, config.Backup.BucketURL, config.Backup.EncryptTo})
	wantFields(t, s.get(backupKey).Map("spec.jobTemplate.spec.template.spec"), `{volumes.bucket.secret.secretName: s3, volumes.backups: null}`)
	wantNotIn(t, "the CronJob", asYAML(t, s.get(backupKey)), "hunter2")
}

func TestSnapshotsOnAClaimCanBeEncrypted(t *testing.T) {
	t.Parallel()
	public, _ := newAgeKey(t)
	config := runningScenario(t, withBackup, `datastore: {backup: {encryptTo: [`+public+`]}}`).helperConfig(backupKey)
	wantSame(t, "the helper's config", []any{"/backups", []string{public}}, []any{config.Backup.Dir, config.Backup.EncryptTo})
}

func TestATenantsPlaceForSnapshotsReplacesTheDefault(t *testing.T) {
	t.Parallel()
	toBucket := `datastore: {backup: {unencrypted: true, bucket: {url: "gs://backups"}}}`
	for spec, defaults := range map[string]string{toBucket: withBackup, withBackup: toBucket} {
		backup := newScenario(t, spec).input("defaults: {" + defaults + "}").becomesReady().helperConfig(backupKey).Backup
		wantSame(t, "whether snapshots go to a bucket and to a claim", []bool{spec == toBucket, spec != toBucket}, []bool{backup.BucketURL != "", backup.Dir != ""})
	}
}

func TestBucketURLs(t *testing.T) {
	t.Parallel()
	for url, want := range map[string]string{
		"s3://b?region=auto&endpoint=https://s3.example.com:9000&use_path_style=true&request_checksum_calculation=when_required": "",
		"s3://b?endpoint=http://minio:9000&s3ForcePathStyle=True&disable_https=1":                                                "",
		" gs://my_backups.example.com/a/b/\n":   "", //nolint:gocritic // A pasted URL may have whitespace around it.
		"azblob://backups?storage_account=acme": "",

		"":                                "must be s3://",
		"file:///data":                    "must be s3://",
		"https://b.s3.amazonaws.com":      "must be s3://",
		"s3://b":                          "the parameter region",
		"s3://b?region=a&region=b":        "the parameter region once",
		"s3://b?region=a;endpoint=b":      "joined by &",
		"s3://b?region=a&endpoint=s3:900": "the parameter endpoint",
		"s3://minio:9000/b?region=a":      "goes in the parameter endpoint",
		"s3://b/../other?region=a":        "must have a prefix",
		"gs://b?private_key_path=/etc":    "takes no parameters",
		"azblob://backups":                "the parameter storage_account",

		"s3://id:hunter2@b?region=a":                        "no credentials",
		"s3://b?region=a&secret=hunter2":                    "unknown parameter",
		"s3://b?region=a&endpoint=https://id:hunter2@s3.io": "no user or password",
	} {
		for _, job := range []string{"backup", "restore"} {
			s := newScenario(t, fmt.Sprintf(`datastore: {%s: {bucket: {url: %q}}}`, job, url))
			if job == "backup" {
				s.edit(`datastore: {backup: {unencrypted: true}}`)
			}
			if want == "" {
				s.step()
			} else {
				wantNotIn(t, "the refusal", s.isRefused("spec.datastore."+job+".bucket.url", want), "hunter2")
			}
		}
	}
	newScenario(t, withBackup, `datastore: {backup: {`+inBucket+`}}`).isRefused("spec.datastore.backup", "not both")
	newScenario(t, `datastore: {restore: {}}`).isRefused("spec.datastore.restore.claimName", "or set bucket")
}

func TestKeysThatAgeCannotEncryptToAreRefusedAndNotShown(t *testing.T) {
	t.Parallel()
	public, private := newAgeKey(t)
	hybrid, err := age.GenerateHybridIdentity()
	if err != nil {
		t.Fatal(err)
	}
	for keys, want := range map[string]string{
		private:                 "is a private key",
		public[:len(public)-1]:  "must be a whole age public key",
		"ssh-ed25519 AAAAC3Nza": "keys of SSH",
		`""`:                    "must be a whole age public key",
		public + ", " + hybrid.Recipient().String(): "list one kind",
	} {
		refusal := newScenario(t, withBackup, `datastore: {backup: {encryptTo: [`+keys+`]}}`).isRefused("spec.datastore.backup.encryptTo", want)
		wantNotIn(t, "the refusal", refusal, private[16:])
	}
}

func TestBackedUpFollowsTheCronJobAndLeavesTheClusterReady(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	wantSame(t, "the reason without backups", "", s.Conditions[backedUp].Reason)
	s.edit(withBackup, onlySnapshots).backupsAre("NoBackupYet")

	three := s.host.Now.Truncate(oneDay).Add(oneDay + 3*time.Hour)
	at := func(days int, after time.Duration) string {
		s.host.Now = three.Add(time.Duration(days)*oneDay + after)
		return s.host.Now.UTC().Format(time.RFC3339)
	}
	cronJobSays := func(format string, args ...any) {
		s.host.Put(s.get(backupKey).With("status", parseObject(t, fmt.Sprintf(format, args...))))
	}

	s.host.Put(s.get(backupKey).With("metadata.creationTimestamp", at(0, -time.Hour)))
	at(0, 2*time.Hour)
	s.step() // Only one reconcile sees the creationTimestamp, because the next apply in simhost drops it.
	wantIn(t, backedUp, fmt.Sprint(s.Conditions[backedUp]), "BackupOverdue", "none has succeeded yet")
	scheduled, good := at(0, 0), at(0, 3*time.Hour)
	cronJobSays(`{lastScheduleTime: %q, lastSuccessfulTime: %q}`, scheduled, good)
	s.backupsAre("Available")

	scheduled = at(1, 0)
	cronJobSays(`{lastScheduleTime: %q, lastSuccessfulTime: %q, active: [{name: a}]}`, scheduled, good)
	at(1, 59*time.Minute)
	s.backupsAre("Available")
	at(1, time.Hour)
	s.backupsAre("BackupOverdue", "was due at "+scheduled, good)

	cronJobSays(`{lastScheduleTime: %q, lastSuccessfulTime: %q}`, scheduled, good)
	s.backupsAre("BackupFailed", good, "see the pods of CronJob")
	pod := parseObject(t, fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {name: failed},
  status: {containerStatuses: [{name: main, state: {terminated: {exitCode: 1, finishedAt: %q, message: "the server answers AccessDenied"}}}]}}`, at(1, time.Hour)))
	s.host.Put(pod.With("metadata.labels", s.get(backupKey).Get("spec.jobTemplate.spec.template.metadata.labels")))
	s.backupsAre("BackupFailed", "the server answers AccessDenied")

	// The next Job may start before the function has seen the CronJob with no active Job.
	scheduled = at(2, 0)
	cronJobSays(`{lastScheduleTime: %q, lastSuccessfulTime: %q, active: [{name: b}]}`, scheduled, good)
	s.backupsAre("BackupOverdue")
	job := parseObject(t, fmt.Sprintf(`{apiVersion: batch/v1, kind: Job, metadata: {name: a}, status: {conditions: [{type: Failed, status: "True", lastTransitionTime: %q}]}}`, scheduled))
	s.host.Put(job.With("metadata.labels", s.get(backupKey).Get("spec.jobTemplate.metadata.labels")))
	s.backupsAre("BackupFailed", "AccessDenied")
	good = at(2, time.Minute)
	cronJobSays(`{lastScheduleTime: %q, lastSuccessfulTime: %q, active: [{name: c}]}`, scheduled, good)
	s.backupsAre("Available")
	wantSame(t, "the last backup", good, s.Status.Text("lastBackupAt"))

	s.edit(`datastore: {backup: null}`).backupsAre("BackupsOff")
}

func TestARestoreWaitsForItsSecretsAndStartsAnewWhenOneIsCorrected(t *testing.T) {
	t.Parallel()
	snapshot := runningScenario(t).snapshot()
	s := newScenario(t, `datastore: {restore: {identitySecretName: age, `+inBucket+`}}`)
	s.isRestoring("Secret s3 (spec.datastore.restore.bucket.secretName) does not exist")
	s.host.Put(s3Secret)
	s.isRestoring("Secret age (spec.datastore.restore.identitySecretName) does not exist")
	wantSame(t, "the Jobs", nil, s.keys("-job"))

	s.host.Put(simhost.Secret("age", map[string]string{"key.txt": "wrong"}))
	s.isRestoring("has yet to restore latest from s3://backups/team-a;")
	job := s.keys("-job")[0]
	wantFields(t, s.get(job).Map("spec.template.spec"), `{volumes.identity.secret.secretName: age, volumes.bucket.secret.secretName: s3}`)
	s.restoreReports(map[string]string{"error": "none of the private keys"}).isRestoring("none of the private keys")

	s.host.Put(s.host.Get("Secret", "age").With("data", simhost.Secret("", map[string]string{"key.txt": "right"})["data"]))
	s.isRestoring("has yet to restore")
	if jobs := s.keys("-job"); len(jobs) != 1 || jobs[0] == job {
		t.Errorf("want one Job in place of %s, got %v", job, jobs)
	}
	s.restoreReports(snapshot).becomesReady()

	// The private key need not stay on the host.
	s.host.Delete(s.host.Get("Secret", "age"))
	s.staysUndisturbed()
	s.isReady()
}

func TestARestoreMayRunAsAnAccountThatTheCloudKnows(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `datastore: {restore: {bucket: {url: "gs://backups"}, podTemplate: {spec: {serviceAccountName: snapshots}}}}`).isRestoring()
	job := s.keys("-job")[0]
	wantFields(t, s.get(job), `{spec.template.spec.serviceAccountName: snapshots, spec.template.spec.volumes.bucket: null}`)
	wantFields(t, s.get(strings.TrimSuffix(job, "job")+"rolebinding"), `subjects.0.name: snapshots`)
}

func TestASnapshotOfSQLiteStartsAClusterOnThreeMembers(t *testing.T) {
	t.Parallel()
	for name, distribution := range map[string]string{"k0s": "", "k3s": onK3s, "kubernetes": onUpstream} {
		t.Run(name, func(t *testing.T) {
			small := runningScenario(t, distribution, onSQLite)
			s := newScenario(t, distribution, withThreeReplicas, withRestore).isRestoring().restoreReports(small.snapshot())
			s.step()
			// With this on record, a member that finds no data does not found an empty etcd.
			wantFields(t, s.get(stateKey), `{data.datastore: Etcd, data.etcdJoined: "1"}`)
			wantSame(t, "the keys", small.get(keysKey).Data(), s.becomesReady().get(keysKey).Data())
			wantFields(t, s.get(etcdKey), `spec.replicas: 3`)
		})
	}
}
