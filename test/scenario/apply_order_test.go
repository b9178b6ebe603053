package scenario

import (
	"fmt"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const withHostFlatcar = `addons: {flatcarUpdates: {delivery: Host, nodeSelector: {pool: demo}}}`

// inManyOrders runs a check on several hosts, each of which applies objects in a different order.
func inManyOrders(check func(host *simhost.Host)) {
	for seed := range uint64(12) {
		check(simhost.New(seed))
	}
}

func TestNoOrderOfAppliesAbortsAReconcile(t *testing.T) {
	t.Parallel()
	for name, spec := range map[string]string{"a restore": withRestore, "a Host add-on": withHostFlatcar} {
		t.Run(name, func(t *testing.T) {
			inManyOrders(func(host *simhost.Host) {
				s := onHost(t, host, spec).withPrerequisites()
				s.settle()
				wantSame(t, "the number of RoleBindings, with the helper's", 2, len(s.keys("-rolebinding")))

				// The binding changes while its Role is gone.
				host.Delete(host.All("Role")[0])
				s.edit(`labels: {team: a}`).settle()
				wantFields(t, host.All("RoleBinding")[0], `metadata.labels.team: a`)
			})
		})
	}
}

func TestARestoreJobIsCreatedOnlyWhenItCanReport(t *testing.T) {
	t.Parallel()
	inManyOrders(func(host *simhost.Host) {
		s := onHost(t, host, withRestore)
		for range 5 {
			before := s.keys("restore")
			if s.step(); len(s.keys("-job")) > 0 {
				wantSame(t, "what came along with the Job", len(before)+1, len(s.keys("restore")))
				wantSame(t, "the RoleBindings of the helper and the Job", 2, len(s.keys("-rolebinding")))
				return
			}
		}
		t.Error("no Job is created")
	})
}

func TestNobodyIsBoundToAForeignRole(t *testing.T) {
	t.Parallel()
	role := newScenario(t, withHostFlatcar).withPrerequisites().becomesReady().get("flatcar-update-operator-role")
	s := runningScenario(t).withPrerequisites()
	s.host.Put(role.With("metadata", map[string]any{"name": role.Name()}))
	s.edit(withHostFlatcar).settle()
	s.awaits(addonsReady, "NameTaken", role.Name())
	wantSame(t, "the RoleBindings", []string{"helper-rolebinding"}, s.keys("-rolebinding"))
}

func TestPodsRollOnlyAfterTheirConfigIsStored(t *testing.T) {
	t.Parallel()
	for change, want := range map[string][]string{
		`runtimeConfig: {overrides: {}}`:      nil,
		`config: {server: {log_level: warn}}`: {"cortex-all"},
		`prometheus: {interval: 1m}`:          {"prometheus-agent"},
	} {
		s := runningScenario(t, `addons: {cortex: {}}`).edit(`addons: {cortex: {` + change + `}}`)
		before := s.podTemplates()
		s.step()
		wantSame(t, "the templates while "+change+" is being stored", before, s.podTemplates())
		started := s.settle().started
		wantSame(t, "the number of pods that started", len(want), len(started))
		wantIn(t, "the pods that started", fmt.Sprint(started), want...)
	}
}
