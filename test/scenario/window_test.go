package scenario

import (
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
)

// runUntilAPodStarts moves the clock only as far as the function asks, and returns when a pod or a machine started.
func (s *scenario) runUntilAPodStarts(limit time.Duration) time.Time {
	s.t.Helper()
	machines := len(s.host.Machines)
	for end := s.host.Now.Add(limit); s.host.Now.Before(end); s.host.Now = s.nextDue() {
		if len(s.settle().started) > 0 || len(s.host.Machines) > machines {
			return s.host.Now
		}
	}
	s.t.Fatalf("nothing started within %s", limit)
	return time.Time{}
}

// nextDue returns when the function next has something to do.
func (s *scenario) nextDue() time.Time {
	s.t.Helper()
	due := *s.host.Function.(*function).due.Load()
	if !due.After(s.host.Now) {
		s.t.Fatalf("at %s, the function is due at %s", s.host.Now, due)
	}
	return due
}

func wantInWindow(t *testing.T, what string, moment time.Time) {
	t.Helper()
	berlin, err := time.LoadLocation("Europe/Berlin")
	if local := moment.In(berlin); err != nil || local.Weekday() != time.Saturday || local.Hour() < 2 || local.Hour() >= 6 {
		t.Errorf("%s comes at %s (%v)", what, local, err)
	}
}

func TestARenewalWaitsForTheWindow(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withWindow)
	due := s.host.Now.Add(keys.RenewAfter)
	restarted := s.at(due).runUntilAPodStarts(7 * oneDay)
	wantInWindow(t, "the renewal", restarted)
	s.holdsGoodCertificates()
}

func TestACertificateThatWouldExpireIsRenewedOutsideTheWindow(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withWindow)
	made := s.host.Now
	// The function is never called in a window.
	s.at(made.Add(334 * oneDay)).staysUndisturbed()
	wantSame(t, "the pods that started", s.podNames(serversKey, 0), s.at(made.Add(336*oneDay)).settle().started)
}

func TestThePlatformsChangesWaitForTheWindow(t *testing.T) {
	t.Parallel()
	for name, patch := range map[string]string{
		"a default":      `defaults: {controlPlane: {resources: {requests: {cpu: "2"}}}}`,
		"a flag":         `enforced: {controlPlane: {args: [--v=3]}}`,
		"a registry":     `images: {registry: mirror.example.com}`,
		"encryption":     `enforced: {encryption: {}}`,
		"an identity":    `defaults: {` + withIdentity + `}`,
		"a companion":    `companions: [{name: cloud, image: "example.com/cloud:v2"}]`,
		"an image":       `machines: {classes: {small: {spec: {template: {spec: {image: other}}}}}}`,
		"a kubelet flag": `machines: {classes: {small: {kubeletArgs: {v: "3"}}}}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := withMachinePool(t, withWindow, `distribution: k0s`).withCompanion().becomesReady()
			s.input(patch).staysUndisturbed()
			s.keepsItsMachines()
			s.isReady()
			wantInWindow(t, "the restart", s.runUntilAPodStarts(oneDay))
			s.becomesReady()
		})
	}
}

func TestAWaitingPoolsUserDataIsStillMaintained(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t, withWindow, `distribution: k0s`).becomesReady()
	name := s.get(machinePoolKey).Text("spec.template.spec.bootstrap.dataSecretName")
	s.input(`machines: {classes: {small: {kubeletArgs: {v: "3"}}}}`).keepsItsMachines()
	s.at(s.host.Now.Add(3 * oneDay)).keepsItsMachines()
	wantIn(t, "the user data that waits", s.host.Get("Secret", name).Data()["value"], "--v=3")
}

func TestTheTenantsOwnEditNeverWaitsForTheWindow(t *testing.T) {
	t.Parallel()
	s := withMachinePool(t, withWindow).becomesReady()
	s.input(`defaults: {labels: {fleet: north}}`).staysUndisturbed()
	wantSame(t, "the pods that started", s.podNames(serversKey, 0), s.edit(withGoodFlag).settle().started)
	wantFields(t, s.get(serversKey), `spec.template.metadata.labels.fleet: north`)

	made := len(s.host.Machines)
	s.edit(`machinePools: [{name: general, class: flatcar, replicas: 2}]`).settle()
	wantSame(t, "the new machines", 2, len(s.host.Machines)-made)
}

func TestASpanMovesAClusterInItsFirstWindow(t *testing.T) {
	t.Parallel()
	s := fromSecondRelease(t, "postgres").edit(withWindow).input(rolloutSpan).at(spanStart)
	wantInWindow(t, "the rollout", s.runUntilAPodStarts(8*oneDay))
	s.rolloutIsPending(false)
}
