package backup

import (
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
)

var demo = &cluster.Cluster{Name: "demo", Namespace: "team-a"}

func TestWhichBackupsAreRefused(t *testing.T) {
	bucket := func(url string) string {
		return `backup: {unencrypted: true, bucket: {secretName: creds, url: "` + url + `"}}`
	}
	for name, tc := range map[string]struct{ datastore, refusal string }{
		"a claim":                 {`backup: {claimName: snapshots}`, ""},
		"a bucket":                {bucket("s3://b/{namespace}/{name}?region=eu-west-1"), ""},
		"another S3 server":       {bucket("s3://b?endpoint=https://s3.example.com"), ""},
		"no store":                {`backup: {keep: 3}`, "name a claim in this namespace, or set bucket"},
		"two stores":              {`backup: {claimName: snapshots, bucket: {url: "gs://b"}}`, "set claimName or bucket, not both"},
		"no region":               {bucket("s3://b"), "must have the parameter region once"},
		"an unknown parameter":    {bucket("s3://b?region=r&profile=p"), "has an unknown parameter"},
		"credentials in the URL":  {bucket("gs://user:hunter2@b"), "must hold no credentials"},
		"a parent folder":         {bucket("gs://b/../other"), "must have a prefix"},
		"no choice of encryption": {`backup: {bucket: {secretName: creds, url: "gs://b"}}`, "set encryptTo, or accept that with unencrypted: true"},
		"the host's identity":     {`backup: {unencrypted: true, bucket: {url: "gs://b"}}`, "the pods use the host's cloud identity"},
		"a private key":           {`backup: {claimName: snapshots, encryptTo: [AGE-SECRET-KEY-hunter2]}`, "is a private key"},
		"an interval":             {`backup: {claimName: snapshots, schedule: "@every 6h"}`, ""},
		"too few fields":          {`backup: {claimName: snapshots, schedule: "0 3"}`, "must be a cron schedule"},
		"a time zone":             {`backup: {claimName: snapshots, schedule: "TZ=UTC 0 3 * * *"}`, "must be a cron schedule"},
		"only a time zone":        {`backup: {claimName: snapshots, schedule: "TZ=UTC"}`, "must be a cron schedule"},
		"an ephemeral datastore":  {`kine: {storage: {ephemeral: true}}, backup: {claimName: snapshots}`, "snapshots need SQLite on a volume"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := componenttest.Call{Spec: componenttest.Parse(t, "datastore: {"+tc.datastore+"}")}.Build(t, datastore.Component, Schedule)
			if (err == nil) != (tc.refusal == "") || (err != nil && !strings.Contains(err.Error(), tc.refusal)) {
				t.Errorf("got the error %v, want %q", err, tc.refusal)
			}
			if err != nil && strings.Contains(err.Error(), "hunter2") {
				t.Errorf("the error quotes a secret: %v", err)
			}
		})
	}
}

func TestATenantCannotWeakenEnforcedBackups(t *testing.T) {
	const input = `enforced: {datastore: {backup: {claimName: platform}}}`
	for name, tc := range map[string]struct {
		backup, schedule string
		keep             int32
	}{
		"more snapshots":        {`{keep: 30, schedule: "0 */6 * * *"}`, "0 */6 * * *", 30},
		"a shorter history":     {`{keep: 2}`, "0 3 * * *", 7},
		"a day without backups": {`{schedule: "0 * * * 1-6"}`, "0 3 * * *", 7},
		"another claim":         {`{claimName: mine}`, "0 3 * * *", 7},
	} {
		t.Run(name, func(t *testing.T) {
			call := componenttest.Call{Spec: componenttest.Parse(t, "datastore: {backup: "+tc.backup+"}"), Input: componenttest.Parse(t, input)}
			in, _, findings := call.Resolve(t, datastore.Component, Schedule)
			if err := findings.Refusal(); err != nil {
				t.Fatal(err)
			}
			if got := in.Cluster.Backup; got.Schedule != tc.schedule || got.Keep != tc.keep || got.ClaimName != "platform" {
				t.Errorf("got %+v, want %d snapshots at %q in claim platform", got, tc.keep, tc.schedule)
			}
		})
	}
}

func TestThePlatformsCredentialsRestoreOnlyATeamsOwnSnapshots(t *testing.T) {
	for name, tc := range map[string]struct {
		platforms, restored       string
		refused, onlyOwnNamespace bool
	}{
		"another cluster of the team":   {platforms: "gs://b/{namespace}/{name}", restored: "gs://b/team-a/old"},
		"another team's folder":         {platforms: "gs://b/{namespace}/{name}", restored: "gs://b/team-b/old", refused: true},
		"the whole bucket":              {platforms: "gs://b/{namespace}/{name}", restored: "gs://b", refused: true},
		"a folder that all teams share": {platforms: "gs://b/all", restored: "gs://b/all", onlyOwnNamespace: true},
		"an ambiguous folder":           {platforms: "gs://b/{namespace}-{name}", restored: "gs://b/team-a-old", onlyOwnNamespace: true},
	} {
		t.Run(name, func(t *testing.T) {
			in, _, findings := componenttest.Call{
				Spec:  componenttest.Parse(t, `datastore: {restore: {bucket: {secretName: platform, url: "`+tc.restored+`"}}}`),
				Input: componenttest.Parse(t, `enforced: {datastore: {backup: {unencrypted: true, bucket: {secretName: platform, url: "`+tc.platforms+`"}}}}`),
			}.Resolve(t, datastore.Component, Schedule, Restore)
			err := findings.Refusal()
			if (err != nil) != tc.refused || (err != nil && !strings.Contains(err.Error(), "restore only from gs://b/team-a/demo")) {
				t.Errorf("got the error %v, want one: %t", err, tc.refused)
			}
			if got := in.Cluster.Restore.OnlyOwnNamespace; got != tc.onlyOwnNamespace {
				t.Errorf("OnlyOwnNamespace is %t", got)
			}
		})
	}
}

func TestTheConditionBackedUp(t *testing.T) {
	// The CronJob was created on day 1, and runs at 03:00 UTC.
	at := func(day, hour int) time.Time { return time.Date(2027, time.March, day, hour, 0, 0, 0, time.UTC) }
	ran := func(scheduled, succeeded time.Time) batchv1.CronJobStatus {
		return batchv1.CronJobStatus{LastScheduleTime: new(metav1.NewTime(scheduled)), LastSuccessfulTime: new(metav1.NewTime(succeeded))}
	}
	for name, tc := range map[string]struct {
		status       batchv1.CronJobStatus
		now, requeue time.Time
		reason       string
	}{
		"before the first run":  {now: at(1, 1), requeue: at(1, 4), reason: "NoBackupYet"},
		"the first run is late": {now: at(1, 4), reason: "BackupOverdue"},
		"after a success":       {status: ran(at(2, 3), at(2, 3)), now: at(2, 9), requeue: at(3, 4)},
		"after a failure":       {status: ran(at(3, 3), at(2, 3)), now: at(3, 9), reason: "BackupFailed"},
		"a run was missed":      {status: ran(at(2, 3), at(2, 3)), now: at(3, 9), reason: "BackupOverdue"},
	} {
		t.Run(name, func(t *testing.T) {
			cronJob := &batchv1.CronJob{ObjectMeta: demo.Meta("backup", "backup"), Status: tc.status}
			cronJob.CreationTimestamp = metav1.NewTime(at(1, 0))
			in, _, _ := componenttest.Call{
				Spec: componenttest.Parse(t, `datastore: {backup: {continuous: false, unencrypted: true, bucket: {url: "gs://b"}}}`), Observed: []manifest.Object{cronJob},
				Input: componenttest.Parse(t, `policy: {allowPodIdentity: true}`),
			}.Resolve(t, datastore.Component, Schedule)
			in.Now = tc.now

			result := Schedule.Build(in)
			got, isSet := result.Conditions["BackedUp"]
			if !isSet || got.Reason != tc.reason || got.BlocksReady() || !result.RequeueAt.Equal(tc.requeue) {
				t.Errorf("got %+v and a requeue at %s, want the advisory reason %q and %s", result.Conditions, result.RequeueAt, tc.reason, tc.requeue)
			}
		})
	}
}
