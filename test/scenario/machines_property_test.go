package scenario

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

var poolEdits = []string{
	`machinePools: null`, `machinePools: null`, `machinePools: [{name: general, class: small, replicas: 1}]`,
	`machinePools: [{name: general, class: flatcar, replicas: 2}]`, `machinePools: [{name: other, class: small}]`,
	`machinePools: [{name: general, class: small}, {name: other, class: small, nodeLabels: {a: b}}]`,
	`machinePools: [{name: general, class: smal}]`, `version: 1.34.4`, `hibernate: true`, `hibernate: false`, `restartedAt: now`,
}

// Crossplane may miss a resource, see an old version of it, or stop midway. None of that may destroy
// a machine without a drain, or leave one running that the spec has dropped.
func TestNoFaultLeaksOrDestroysAMachine(t *testing.T) {
	t.Parallel()
	for seed := range uint64(16) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 22))
			some := func() func(string) bool {
				share, salt := []string{"0", "0", "4", "g"}[random.IntN(4)], fmt.Sprint(random.Int())
				return func(key string) bool { return cluster.Hash(salt, key) < share }
			}
			s := withMachinePool(t, "distribution: "+[]string{"kubernetes", "k0s"}[seed%2]).becomesReady()
			s.mayBeInvalid = true
			for range 5 {
				edit := poolEdits[random.IntN(len(poolEdits))]
				t.Log(edit)
				s.edit(edit)
				for range 1 + random.IntN(6) {
					s.reconcile(simhost.Faults{Unobserved: some(), Stale: some(), Failing: some()})
					s.hasWhatItsMachinesNeed()
					s.host.Tick()
				}
			}

			last, wanted := `machinePools: null`, []string(nil)
			if seed%4 < 2 {
				last, wanted = `machinePools: [{name: last, class: small}]`, []string{"last"}
			}
			s.edit(last, `hibernate: false`).settle(s.hasWhatItsMachinesNeed)
			s.isReady()
			var pools []string
			for _, object := range slices.Concat(s.host.All("Machine"), s.host.All("MachineDeployment")) {
				pools = append(pools, object.Text("metadata.labels", cluster.LabelMachinePool))
			}
			wantSame(t, "the pools of the Machines and MachineDeployments", slices.Concat(wanted, wanted), pools)
			wantSame(t, "the Clusters", len(wanted), len(s.host.All("Cluster")))
		})
	}
}

func (s *scenario) hasWhatItsMachinesNeed() {
	s.t.Helper()
	for _, machine := range s.host.All("Machine") {
		set := s.host.Get("MachineSet", machine.Text("metadata.ownerReferences.0.name"))
		for _, needed := range []string{
			"Cluster/demo", "CloudCluster/demo", "ManagedClusterControlPlane/demo", "MachineDeployment/" + set.Text("metadata.ownerReferences.0.name"),
			"CloudMachineTemplate/" + machine.Text("spec.infrastructureRef.name"),
		} {
			if kind, name, _ := strings.Cut(needed, "/"); s.host.Get(kind, name) == nil {
				s.t.Fatalf("%s is gone before Machine %s", needed, machine.Name())
			}
		}
	}
}

// If one of these names changes, a new release replaces the machines of every pool.
func TestTheNamesOfTemplatesNeverChange(t *testing.T) {
	t.Parallel()
	const pool = `machinePools: [{name: general, class: small, nodeLabels: {a: b}, nodeTaints: ["c:NoSchedule"]}]`
	const class = `machines: {classes: {small: {preJoinCommands: [d], nodeName: e, kubeletArgs: {f: g}}}}`
	wantFields(t, withMachinePool(t, pool).input(class).becomesReady().get(machinePoolKey), `
metadata.name: demo-pool-general-e2c71416
spec.template.spec.infrastructureRef.name: demo-pool-general-4f6cd89e-82456d3a
spec.template.spec.bootstrap.configRef.name: demo-pool-general-c56a14ed-4c720719`)
}
