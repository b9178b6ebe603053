package scenario

import (
	"testing"
	"time"
)

const withSleep = `hibernation: {schedule: {sleep: "0 19 * * 1-5", wake: "0 7 * * 1-5", timeZone: Europe/Berlin}}`

var (
	fridayEvening = time.Date(2030, time.March, 1, 18, 0, 0, 0, time.UTC)
	mondayMorning = time.Date(2030, time.March, 4, 6, 0, 0, 0, time.UTC)
)

func (s *scenario) isAsleep() *scenario {
	s.t.Helper()
	s.settle()
	s.awaits(controlPlaneReady, "Hibernated")
	wantSame(s.t, "the control plane's pods", 0, len(s.host.Pods(s.get(serversKey))))
	return s
}

func TestAClusterSleepsAndWakesWithinAMinuteAndWritesNothingInBetween(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withSleep)
	wantSame(t, "when the cluster sleeps", fridayEvening, s.timeAt("hibernation.sleepsAt"))
	// Crossplane calls a tenth later than it is asked to.
	runUntilAWrite := func() time.Time {
		for {
			pass := s.step()
			if pass.Changed {
				return s.host.Now
			}
			s.at(s.host.Now.Add(pass.Response.GetMeta().GetTtl().AsDuration() * 11 / 10))
		}
	}
	for _, want := range []time.Time{fridayEvening, mondayMorning} {
		s.at(want.Add(-3*time.Hour - 17*time.Second))
		if late := runUntilAWrite().Sub(want); late < 0 || late >= time.Minute {
			t.Fatalf("the first write for %s is %s late", want, late)
		}
		if want.Equal(fridayEvening) {
			s.isAsleep().awaits(controlPlaneReady, "Hibernated", "wakes the cluster at 2030-03-04T06:00:00Z")
		}
	}
	s.becomesReady()
}

func TestTheScheduleFollowsDaylightSavingTime(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withSleep).at(time.Date(2030, time.March, 29, 18, 0, 0, 0, time.UTC)).isAsleep()
	wantSame(t, "when the cluster wakes", time.Date(2030, time.April, 1, 5, 0, 0, 0, time.UTC), s.timeAt("hibernation.wakesAt"))

	// The clocks skip 02:30 that night.
	s.edit(`hibernation: {schedule: {sleep: "0 19 * * *", wake: "30 2 * * *"}}`).at(time.Date(2030, time.March, 31, 0, 59, 0, 0, time.UTC)).isAsleep()
	s.at(s.host.Now.Add(time.Minute)).becomesReady()
}

func TestAFunctionThatWasDownAtTheMomentCatchesUp(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withSleep).at(fridayEvening.Add(30 * time.Hour)).isAsleep()
	s.at(mondayMorning.Add(5 * time.Hour)).becomesReady()
	s.at(mondayMorning.Add(oneDay + time.Hour)).staysUndisturbed() // It has missed a whole night.
}

func TestWhatKeepsAClusterAwakeOrAsleep(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withSleep, `hibernation: {awakeUntil: "2030-03-01T23:00:00+01:00"}`)
	s.at(fridayEvening).staysUndisturbed()
	s.isReady()
	s.at(s.timeAt("hibernation.sleepsAt")).isAsleep()
	wantSame(t, "when the cluster slept", fridayEvening.Add(4*time.Hour), s.host.Now)

	s.edit(`hibernation: {awakeUntil: "2030-03-04T12:00:00Z"}`).becomesReady()
	wantSame(t, "when the cluster sleeps", mondayMorning.Add(12*time.Hour), s.timeAt("hibernation.sleepsAt"))
	s.edit(`hibernate: true`).at(mondayMorning).isAsleep().awaits(controlPlaneReady, "Hibernated", "set spec.hibernate to false")

	late := s.at(fridayEvening.Add(7*oneDay + time.Hour)).another("late").edit(`hibernate: null`).becomesReady()
	wantSame(t, "when a cluster that was made in the night sleeps", mondayMorning.Add(7*oneDay+12*time.Hour), late.timeAt("hibernation.sleepsAt"))
}

func TestAScheduleNeverStopsAClusterWhoseDataIsEphemeral(t *testing.T) {
	t.Parallel()
	const ephemeral = `datastore: {etcd: {storage: {ephemeral: true}}}`
	newScenario(t, ephemeral, withSleep).isRefused("spec.hibernation.schedule", "ephemeral")
	s := runningScenario(t, ephemeral).input(`defaults: {` + withSleep + `}`).at(fridayEvening)
	s.staysUndisturbed()
	s.isReady()
	wantIn(t, "the warnings", s.warnings(), "spec.hibernation.schedule is ignored")
}

func TestASleepBeginsWithABackupAndMakesNoneOverdue(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withSleep, withBackup, `datastore: {backup: {continuous: false}}`)
	s.at(fridayEvening).finalIs("Running").finalReports("f/final.tar.gz").finalIs("Succeeded")
	s.at(mondayMorning.Add(-time.Minute)).isAsleep().backedUpSays("Hibernated")
	s.at(mondayMorning).becomesReady().backedUpSays("Available")
	s.at(mondayMorning.Add(time.Hour)).becomesReady().backedUpSays("BackupOverdue")
}

func TestMachinesGoForTheNightWhileTheAPIIsStillUp(t *testing.T) {
	t.Parallel()
	for name, pool := range map[string]string{"fixed": "replicas: 2", "autoscaled": "autoscaling: {min: 2, max: 5}"} {
		s := withMachinePool(t, withSleep, `machinePools: [{name: general, class: small, `+pool+`}]`).becomesReady()
		noMachineWithoutAPI := func() {
			if len(s.host.All("Machine")) > 0 && s.get(serversKey).Int("status.readyReplicas") == 0 {
				t.Fatalf("the %s pool has a machine while the API is down", name)
			}
		}
		s.at(fridayEvening).settle(noMachineWithoutAPI)
		wantFields(t, s.isAsleep().get(machinePoolKey), `{spec.replicas: 0, spec.template.spec.deletion.nodeDrainTimeoutSeconds: 120}`)
		wantNotIn(t, "the sleeping pool", asYAML(t, s.get(machinePoolKey)), "autoscaler")
		wantSame(t, "the machines that were made", 2, len(s.host.Machines))

		s.at(mondayMorning).becomesReady(noMachineWithoutAPI)
		wantFields(t, s.get(machinePoolKey), `{spec.replicas: 2, spec.template.spec.deletion: null}`)
		wantSame(t, "the machines that were made", 4, len(s.host.Machines))
	}
}

func TestAMachineThatDoesNotGoHoldsTheSleepForTenMinutes(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t, withSleep).becomesReady()
	s.host.DrainsBlocked = true
	s.at(fridayEvening).settle()
	s.awaits(machinesReady, "Draining", "goes to sleep")
	s.at(fridayEvening.Add(10 * time.Minute)).isAsleep()
}

func TestAWindowThatFallsInTheSleepPatchesTheClusterWithoutWakingIt(t *testing.T) {
	t.Parallel()
	s := awaitingPatch(t, withSleep, withMachines).at(fridayEvening).isAsleep()
	wantSame(t, "the pods that started", nil, s.at(s.timeAt("nextVersion.at")).settle().started)
	wantSame(t, "the number of trials", 1, len(s.isAsleep().host.Trials))

	wantSame(t, "how many pods started", 2, len(s.at(mondayMorning).settle().started))
	s.runsVersion("v1.34.4")
	wantSame(t, "the machines that were made", 4, len(s.host.Machines))
	wantSame(t, "the machines", []string{"v1.34.4", "v1.34.4"}, s.ofMachines("spec.version"))
}

func TestAClusterThatWasBrokenInTheEveningIsNotPatchedInItsSleep(t *testing.T) {
	t.Parallel()
	s := awaitingPatch(t, withSleep, withThreeReplicas)
	s.host.Down = map[string]bool{s.podNames(serversKey, 1)[0]: true}
	s.settle()
	s.at(fridayEvening).isAsleep().at(s.timeAt("nextVersion.at")).settle()
	wantFields(t, s.Status, `{recorded.wantedVersion: v1.34.3, nextVersion.skipped: the cluster was not ready when it went to sleep}`)
}

func TestABadEditInTheNightDoesNotKeepTheClusterFromWaking(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withSleep).at(fridayEvening).isAsleep()
	s.edit(withFatalFlag).settle()
	s.at(mondayMorning).settle()
	s.awaits(specAccepted, "TrialFailed")
	wantSame(t, "whether the control plane is ready", true, s.Conditions[controlPlaneReady].True)
}
