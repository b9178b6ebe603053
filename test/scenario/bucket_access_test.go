package scenario

import (
	"fmt"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	withoutPodIdentity = `policy: {allowPodIdentity: false}`
	withPodIdentity    = `policy: {allowPodIdentity: true}`

	prefixPerTeam = "s3://backups/{namespace}?region=eu-west-1"
	sharedPrefix  = "s3://backups/all?region=eu-west-1"
)

// platformBackups returns an Input that supplies a bucket. layer is "defaults" or "enforced".
func platformBackups(layer, url, secretName string) string {
	return fmt.Sprintf(`{%s, %s: {datastore: {backup: {unencrypted: true, bucket: {url: %q, secretName: %q}}}}}`, withoutPodIdentity, layer, url, secretName)
}

func restoreFrom(url, secretName string) string {
	return fmt.Sprintf(`datastore: {restore: {bucket: {url: %q, secretName: %q}}}`, url, secretName)
}

// restoreJob returns the key of the restore's Job.
func (s *scenario) restoreJob() string {
	s.t.Helper()
	s.host.Put(s3Secret)
	return s.isRestoring().keys("-job")[0]
}

func TestClustersOfOneNameWriteSnapshotsUnderDifferentNames(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withBackup)
	first := s.helperConfig(backupKey).Backup.Cluster
	wantIn(t, "the snapshots' owner", first, "demo_team-a_")

	elsewhere := newScenario(t, withBackup)
	account := elsewhere.host.Get("ServiceAccount", "default")
	elsewhere.host.Delete(account)
	elsewhere.host.Put(simhost.Object{"apiVersion": "v1", "kind": "ServiceAccount"}.With("metadata.name", "default"))

	s.CascadeDelete()
	s.host.Tick()
	s.host.Now = s.host.Now.Add(time.Hour)
	for name, other := range map[string]*scenario{"on another host": elsewhere, "made later": s.another("demo")} {
		if owner := other.becomesReady().helperConfig(backupKey).Backup.Cluster; owner == first {
			t.Errorf("the cluster %s would prune the first one's snapshots, as both are %s", name, owner)
		}
	}
}

func TestAFailureToPruneIsAWarning(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withBackup)
	name := s.helperConfig(backupKey).Backup.ReportTo
	if name == "" {
		t.Fatal("the backup has nowhere to report")
	}
	account := s.get(backupKey).Text("spec.jobTemplate.spec.template.spec.serviceAccountName")
	wantFields(t, s.host.Get("RoleBinding", name), "subjects.0.name: "+account)
	wantFields(t, s.host.Get("Role", name), "rules.0.resourceNames: ["+name+"]")

	s.host.Put(s.host.Get("ConfigMap", name).With("data.pruneError", "the server answers AccessDenied"))
	wantIn(t, "the warnings", s.becomesReady().warnings(), "spec.datastore.backup.keep", "AccessDenied")
	s.host.Put(s.host.Get("ConfigMap", name).With("data", nil))
	wantFields(t, s.becomesReady().Status, `warnings: null`)
}

func TestOneCompositionGivesEachTeamItsOwnPrefix(t *testing.T) {
	t.Parallel()
	const url, want = "s3://backups/{namespace}/{name}?region=eu-west-1", "s3://backups/team-a/demo?region=eu-west-1"
	s := newScenario(t).input(platformBackups("enforced", url, "s3")).becomesReady()
	wantSame(t, "the backup's URL", want, s.helperConfig(backupKey).Backup.BucketURL)

	for _, given := range []string{url, want, "s3://backups/team-a/demo/?region=eu-west-1"} {
		s = newScenario(t, restoreFrom(given, "s3")).input(platformBackups("enforced", url, "s3"))
		wantIn(t, "the restore's URL", s.helperConfig(s.restoreJob()).Restore.BucketURL, "s3://backups/team-a/demo")
	}

	// A team may also restore from the prefixes of its other clusters.
	s = newScenario(t, restoreFrom("s3://backups/team-a/older?region=eu-west-1", "s3")).input(platformBackups("enforced", url, "s3"))
	wantSame(t, "whether the restore is limited to its namespace", false, s.helperConfig(s.restoreJob()).Restore.OnlyOwnNamespace)
}

func TestThePlatformsCredentialsRestoreFromNoOtherPrefix(t *testing.T) {
	t.Parallel()
	for _, layer := range []string{"enforced", "defaults"} {
		for _, url := range []string{
			"s3://backups/team-b?region=eu-west-1",
			"s3://backups?region=eu-west-1",
			"s3://backups/team-a/../team-b?region=eu-west-1",
			"s3://backups/team-a%2F..%2Fteam-b?region=eu-west-1",
			"s3://backups/team-ab?region=eu-west-1",
			"s3://backups/team-a?region=eu-west-1&endpoint=https://s3.example.com",
		} {
			for _, secretName := range []string{"s3", ""} {
				newScenario(t, restoreFrom(url, secretName)).input(platformBackups(layer, prefixPerTeam, secretName)).isRefused("spec.datastore.restore.bucket")
			}
		}
		newScenario(t, restoreFrom(prefixPerTeam, "s3"), `datastore: {restore: {snapshot: ../team-b}}`).
			input(platformBackups(layer, prefixPerTeam, "s3")).isRefused("spec.datastore.restore.snapshot")
	}

	// With path-style addressing, the platform's bucket can be named in the endpoint instead of the host.
	disguised := restoreFrom("s3://team-b?endpoint=https://s3.example.com/backups&use_path_style=true", "s3")
	newScenario(t, disguised).input(platformBackups("enforced", prefixPerTeam, "s3")).isRefused("the platform's credentials")

	s := newScenario(t, restoreFrom("s3://backups/team-b?region=eu-west-1", "s3")).input(platformBackups("enforced", prefixPerTeam, "platform"))
	wantSame(t, "whether a restore with the team's own credentials is limited to its namespace", false, s.helperConfig(s.restoreJob()).Restore.OnlyOwnNamespace)
}

func TestATeamRestoresOnlyItsOwnFromAPrefixThatTeamsShare(t *testing.T) {
	t.Parallel()
	for url, shared := range map[string]bool{
		sharedPrefix:                         true,
		"s3://backups/{name}?region=a":       true,
		"gs://backups/{namespace}-{name}":    true, // Namespace a-b with name c collides with namespace a with name b-c.
		prefixPerTeam:                        false,
		"s3://backups-{namespace}?region=eu": false,
	} {
		s := newScenario(t, restoreFrom(url, "")).input(platformBackups("enforced", url, ""))
		config := s.helperConfig(s.restoreJob())
		wantSame(t, url+": whether the restore is limited to its namespace, and older helpers refuse it", []bool{shared, true}, []bool{config.Restore.OnlyOwnNamespace, config.Version > 2})
	}
}

func TestATenantsPodsCannotTakeThePlatformsCredentials(t *testing.T) {
	t.Parallel()
	enforced := platformBackups("enforced", prefixPerTeam, "s3")
	s := newScenario(t, restoreFrom(prefixPerTeam, "s3"),
		`datastore: {restore: {image: example.com/tenants, podTemplate: {spec: {containers: [{name: main, command: [tenants]}]}}}}`).input(enforced)
	wantNotIn(t, "the restore's Job", asYAML(t, s.get(s.restoreJob())), "tenants")

	newScenario(t, restoreFrom(prefixPerTeam, "s3"), `datastore: {etcd: {image: example.com/tenants}}`).input(enforced).isRefused("spec.datastore.etcd.image")
	for _, spec := range []string{
		`manifestsFrom: [{secretName: s3}]`,
		`addons: {cortex: {storage: {s3: {bucket: backups, region: a, secretName: s3}}}}`,
		`controlPlane: {podTemplate: {spec: {serviceAccountName: snapshots}}}`,
	} {
		newScenario(t, spec).input(enforced).input(`enforced: {datastore: {backup: {podTemplate: {spec: {serviceAccountName: snapshots}}}}}`).isRefused("the platform's backups")
	}
}

func TestARestoreFromThePlatformsBucketRunsAsItsBackupsDo(t *testing.T) {
	t.Parallel()
	s := newScenario(t, restoreFrom(prefixPerTeam, "")).input(platformBackups("enforced", prefixPerTeam, "")).
		input(`enforced: {datastore: {backup: {podTemplate: {spec: {serviceAccountName: snapshots}}}}}`)
	wantFields(t, s.get(s.restoreJob()), `spec.template.spec.serviceAccountName: snapshots`)
}

func TestAnUnsafeBucketIsRefusedUnlessTheClusterHadItBefore(t *testing.T) {
	t.Parallel()
	for way, c := range map[string]struct{ spec, moved string }{
		"unencrypted: true": {`datastore: {backup: {` + inBucket + `}}`, `datastore: {backup: {bucket: {url: "s3://other?region=a"}}}`},
		"policy.allowPodIdentity": {
			`datastore: {backup: {unencrypted: true, bucket: {url: "gs://backups"}}}`, `datastore: {backup: {bucket: {url: "gs://other"}}}`,
		},
		"addons.cortex.storage.gcs.secretName": {`addons: {cortex: {storage: {gcs: {bucket: metrics}}}}`, `addons: {cortex: {components: {ruler: {bucket: other}}}}`},
	} {
		t.Run(way, func(t *testing.T) {
			newScenario(t, c.spec).input(withoutPodIdentity).isRefused(way)
			s := runningScenario(t).input(withoutPodIdentity)
			s.edit(c.spec).isRefused(way)

			s.host.Put(s.get(stateKey).With("data.tolerated", "1")) // An older edition of the record lets the cluster keep the setting.
			s.becomesReady().staysUndisturbed()
			wantIn(t, "the warnings", s.warnings(), way)
			s.edit(c.moved).isRefused(way)
		})
	}
	newScenario(t, restoreFrom("gs://backups", "")).input(withoutPodIdentity).isRefused("spec.datastore.restore.bucket.secretName", "policy.allowPodIdentity")
	runningScenario(t).input(withoutPodIdentity).edit(restoreFrom("gs://backups", "")).becomesReady() // A restore has no effect on a running cluster.
}

func TestPodIdentityIsForThePlatformToGive(t *testing.T) {
	t.Parallel()
	const own = `datastore: {backup: {unencrypted: true, bucket: {url: "gs://mine"}}}`
	s := newScenario(t).input(platformBackups("defaults", "gs://backups/{namespace}", "")).
		input(`defaults: {addons: {cortex: {storage: {gcs: {bucket: "{namespace}.{name}"}}}}}`).becomesReady()
	wantFields(t, s.Status, `warnings: null`)
	s.edit(own).isRefused("policy.allowPodIdentity")

	wantFields(t, s.input(withPodIdentity).becomesReady().Status, `warnings: null`)
	wantIn(t, "the warnings", s.input(withoutPodIdentity).becomesReady().warnings(), "policy.allowPodIdentity")
	wantSame(t, "the backup's URL", "gs://mine", s.helperConfig(backupKey).Backup.BucketURL)
}

func TestEnforcedBackupsGuardADefaultBucketToo(t *testing.T) {
	t.Parallel()
	under := func(patches ...string) *scenario {
		return newScenario(t, patches...).input(platformBackups("defaults", prefixPerTeam, "s3")).input(`enforced: {datastore: {backup: {keep: 7}}}`)
	}
	for _, secretName := range []string{"s3", ""} {
		s := under(restoreFrom(prefixPerTeam, secretName), `datastore: {restore: {podTemplate: {spec: {containers: [{name: main, command: [tenants]}]}}}}`)
		s.input(platformBackups("defaults", prefixPerTeam, secretName))
		wantNotIn(t, "the restore's Job", asYAML(t, s.get(s.restoreJob())), "tenants")
	}

	under(`datastore: {backup: {bucket: {url: "s3://backups/team-b?region=eu-west-1"}}}`).isRefused("spec.datastore.backup.bucket.secretName", "the platform's backups")
	under(withBackup, `manifestsFrom: [{secretName: s3}]`).isRefused("the platform's backups")
	under(`datastore: {backup: {bucket: {url: "s3://mine?region=eu-west-1", secretName: mine}}}`).becomesReady()
}
