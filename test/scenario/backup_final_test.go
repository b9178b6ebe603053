package scenario

import (
	"fmt"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func (s *scenario) finalIs(phase string, texts ...string) *scenario {
	s.t.Helper()
	s.settle()
	wantSame(s.t, "the final snapshot's phase", phase, s.Status.Text("finalSnapshot.phase"))
	wantIn(s.t, "the final snapshot's message", s.Status.Text("finalSnapshot.message"), texts...)
	return s
}

// finalReports simulates the pod of the final snapshot's Job.
func (s *scenario) finalReports(snapshot string) *scenario {
	s.t.Helper()
	config := s.helperConfig(s.keys("final-")[0]).Backup
	s.host.Put(s.host.Get("ConfigMap", config.ReportTo).With("data", map[string]any{protocol.KeyFinal: config.Request, protocol.KeyFinalSnapshot: snapshot}))
	return s
}

func TestAFinalSnapshotFollowsTheLastWriteAndEtcdWaitsForIt(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withThreeReplicas, withBackup)
	for night := range 2 {
		started := s.edit(`hibernate: true`).settle(func() {
			if len(s.keys("final-")) > 0 && len(s.host.Pods(s.get(serversKey))) > 0 {
				t.Fatal("the snapshot is taken while an API server runs")
			}
		}).started
		wantSame(t, "the pods that started", nil, started)
		s.finalIs("Running").awaits(controlPlaneReady, "Hibernated", "a final snapshot is taken")
		wantFields(t, s.get(etcdKey), `status.readyReplicas: 3`)
		wantFields(t, s.get(s.keys("final-")[0]), `spec.suspend: null`)

		name := fmt.Sprint("f/", night, "_final.tar.gz")
		s.finalReports(name).finalIs("Succeeded")
		wantFields(t, s.Status, fmt.Sprintf(`{finalSnapshot.name: %s, lastBackupAt: %q}`, name, s.host.Now.UTC().Format(time.RFC3339)))
		wantFields(t, s.get(etcdKey), `spec.replicas: 0`)
		wantSame(t, "the Jobs", nil, s.keys("-job"))

		// A sleeping cluster has no backup overdue, and takes no other.
		s.host.Now = s.host.Now.Add(72 * time.Hour)
		s.edit(`labels: {night: "` + fmt.Sprint(night) + `"}`).finalIs("Succeeded").backedUpSays("Hibernated")
		wantFields(t, s.edit(`hibernate: false`).becomesReady().Status, `finalSnapshot: null`)
	}
}

func TestAFinalSnapshotOfKineNeedsNoControlPlane(t *testing.T) {
	t.Parallel()
	for shape, want := range map[string]string{onSQLite: `volumes.data.persistentVolumeClaim.readOnly: true`, onPostgres: `initContainers.kine.restartPolicy: Always`} {
		s := runningScenario(t, shape, withBackup).edit(`hibernate: true`).finalIs("Running")
		pod := s.get(s.keys("final-")[0]).Map("spec.template.spec")
		wantFields(t, pod, want)
		wantNotIn(t, "the Job's affinity", fmt.Sprint(pod["affinity"]), "control-plane")
	}
}

func TestAFinalSnapshotThatCannotBeTakenSaysSoAndLetsEtcdSleep(t *testing.T) {
	t.Parallel()
	failing := runningScenario(t, withBackup).edit(`hibernate: true`).finalIs("Running")
	failing.host.Put(failing.get(failing.keys("final-")[0]).With("status", parseObject(t, `conditions: [{type: Failed, status: "True", message: no room}]`)))
	failing.finalIs("Failed", "no room", "Wake the cluster")
	wantSame(t, "the number of Jobs", 1, len(failing.keys("final-")))

	stuck := runningScenario(t, withBackup)
	stuck.host.Delete(stuck.host.Get("PersistentVolumeClaim", "snapshots"))
	stuck.edit(`hibernate: true`).finalIs("Pending", "claim snapshots")
	stuck.host.Now = stuck.host.Now.Add(time.Hour)
	stuck.finalIs("Failed", "within an hour")

	for _, s := range []*scenario{failing, stuck} {
		wantFields(t, s.get(etcdKey), `spec.replicas: 0`)
		wantIn(t, "the warnings", s.warnings(), "hibernated without a final snapshot")
	}
}

func TestAClusterThatWasAsleepBeforeItHadBackupsIsNotWoken(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).edit(`hibernate: true`)
	s.settle()
	s.edit(withBackup).withPrerequisites().staysUndisturbed()
	wantFields(t, s.Status, `finalSnapshot: null`)
}
