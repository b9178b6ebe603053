package scenario

import (
	"slices"
	"testing"
)

// activities settles the cluster, and returns the values that status.activity takes, in order.
func (s *scenario) activities() []string {
	s.t.Helper()
	var seen []string
	s.settle(func() { seen = append(seen, s.Status.Text("activity")) })
	return slices.Compact(seen)
}

func TestActivitySaysWhatTheClusterIsDoing(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withPool, withThreeReplicas)
	wantSame(t, "a new cluster", []string{"Creating", "Running"}, s.activities())
	wantSame(t, "an upgrade", []string{"Trying", "Upgrading", "Running"}, s.edit(`version: 1.35.1`).activities())
	wantSame(t, "an edit", []string{"Updating", "Running"}, s.edit(`labels: {team: a}`).activities())
	wantSame(t, "a new pool", []string{"Updating", "Running"}, s.edit(`agents: [{name: default, replicas: 2}, {name: more}]`).activities())
	wantSame(t, "hibernation", []string{"Hibernated"}, s.edit(`hibernate: true`).activities())
	wantSame(t, "waking", []string{"Waking", "Running"}, s.edit(`hibernate: false`).activities())

	s.host.Down[s.podNames(etcdKey, 0)[0]] = true
	s.host.Tick()
	wantSame(t, "a pod that is down", []string{"Degraded"}, s.activities())
}

// Crossplane writes the function's status first, and Ready a moment later.
func TestANewGenerationIsNeverPublishedBesideTheLastOnesReady(t *testing.T) {
	t.Parallel()
	for _, edit := range []string{`labels: {team: a}`, invalidEdit} {
		s := runningScenario(t)
		s.mayBeInvalid = true
		before := s.Generation()
		wantSame(t, "at rest", before, int64(s.Status.Int("observedGeneration")))

		s.edit(edit).step()
		wantSame(t, "while Ready was still true", before, int64(s.Status.Int("observedGeneration")))
		wantSame(t, "Ready", false, s.Ready)
		s.step()
		wantSame(t, "once Ready is false", s.Generation(), int64(s.Status.Int("observedGeneration")))
	}
}
