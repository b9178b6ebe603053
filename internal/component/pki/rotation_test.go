package pki

import (
	"fmt"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// describe summarizes half of a stage: its name, the key sets that sign, serve and are accepted, and
// the pods that restart.
func describe(r rotation) string {
	name := func(set keySet) string { return map[bool]string{true: "old", false: "new"}[set == r.From] }
	var accepted, restarted []string
	for _, set := range r.accepted() {
		accepted = append(accepted, name(set))
	}
	for _, pods := range []struct {
		name string
		step int32
	}{{"servers", r.Pods.Servers}, {"etcd", r.Pods.Etcd}, {"agents", r.Pods.Agents}} {
		if pods.step == r.Step {
			restarted = append(restarted, pods.name)
		}
	}
	return fmt.Sprintf("%s signs=%s serves=%s accepts=%v restarts=%v", r.Stage, name(r.signing()), name(r.serving()), accepted, restarted)
}

func TestTheStagesOfARotation(t *testing.T) {
	encrypted := func(generation int32) keySet {
		return keySet{Generations: cluster.Generations{Encrypted: true, Encryption: generation}}
	}
	for name, tc := range map[string]struct {
		from, to keySet
		want     []string
	}{
		"new CAs": {keySet{}, keySet{Generations: cluster.Generations{PKI: 1}, Serial: 1}, []string{
			"Trusting signs=old serves=old accepts=[old new] restarts=[servers etcd]",
			"Switching signs=new serves=old accepts=[new old] restarts=[servers etcd]",
			"Migrating signs=new serves=old accepts=[new old] restarts=[agents]",
			"Serving signs=new serves=new accepts=[new old] restarts=[servers]",
			"Dropping signs=new serves=new accepts=[new] restarts=[servers etcd agents]",
		}},
		"encryption is turned on": {keySet{}, encrypted(0), []string{
			"Trusting signs=old serves=old accepts=[old new] restarts=[servers]",
			"Switching signs=new serves=old accepts=[new old] restarts=[servers]",
			"Migrating signs=new serves=old accepts=[new old] restarts=[]",
		}},
		"a new encryption key": {encrypted(0), encrypted(1), []string{
			"Trusting signs=old serves=old accepts=[old new] restarts=[servers]",
			"Switching signs=new serves=old accepts=[new old] restarts=[servers]",
			"Migrating signs=new serves=old accepts=[new old] restarts=[]",
			"Dropping signs=new serves=new accepts=[new] restarts=[servers]",
		}},
		"encryption is turned off": {encrypted(1), keySet{Generations: cluster.Generations{Encryption: 1}}, []string{
			"Switching signs=new serves=old accepts=[new old] restarts=[servers]",
			"Migrating signs=new serves=old accepts=[new old] restarts=[]",
			"Dropping signs=new serves=new accepts=[new] restarts=[servers]",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			r := rotation{From: tc.from}.begin(tc.to)
			for ; r.Stage != "" && len(got) <= len(tc.want); r = r.advance() {
				if parseRotation([]byte(r.String())).String() != r.String() {
					t.Errorf("%s does not read back", r)
				}
				if r.Restarting {
					got = append(got, describe(r))
				} else if !strings.HasSuffix(describe(r), "restarts=[]") {
					t.Errorf("pods restart before the Secrets of their stage are stored: %s", describe(r))
				}
			}
			if diff := gocmp.Diff(tc.want, got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
			if r.From != tc.to || r.To != (keySet{}) || r.Pods.Encrypts != tc.to.Encrypted {
				t.Errorf("the rotation ends as %s", r)
			}
		})
	}
}

func TestOfTwoCopiesOfARotationTheLaterCounts(t *testing.T) {
	for name, tc := range map[string]struct{ earlier, later string }{
		"a later step":    {`{"step": 1, "restarting": true}`, `{"step": 2}`},
		"the second half": {`{"step": 2}`, `{"step": 2, "restarting": true}`},
		"a damaged copy":  {`{"step": 9, "from": `, `{"step": 1}`},
	} {
		earlier, later := parseRotation([]byte(tc.earlier)), parseRotation([]byte(tc.later))
		if earlier.latest(later).String() != later.String() || later.latest(earlier).String() != later.String() {
			t.Errorf("%s: %s does not win over %s", name, later, earlier)
		}
	}
}

func TestAMigrationWaitsForTheReplicaThatHasGotFurthest(t *testing.T) {
	const step = 4
	for name, tc := range map[string]struct {
		reports      []protocol.MigrationReport
		want         string
		onlyMachines bool
	}{
		"no report":           {nil, "the control plane to check", false},
		"an earlier rotation": {[]protocol.MigrationReport{{Step: 1}}, "the control plane to check", false},
		"a failure":           {[]protocol.MigrationReport{{Step: step, Error: "forbidden"}}, "the guest, which fails: forbidden", false},
		"machines are left":   {[]protocol.MigrationReport{{Step: step, NodesLeft: 3, Nodes: []string{"a"}}, {Step: step, Error: "e"}}, "to be deleted: a and 2 more", true},
		"one is done":         {[]protocol.MigrationReport{{Step: step, Error: "e"}, {Step: step}}, "", false},
	} {
		var pods []reports.PodReport
		for _, report := range tc.reports {
			pods = append(pods, reports.PodReport{Report: protocol.Report{Migration: &report}})
		}
		if got, onlyMachines := awaitMigration(pods, step); !strings.Contains(got, tc.want) || (got == "") != (tc.want == "") || onlyMachines != tc.onlyMachines {
			t.Errorf("%s: waits for %q, only for machines: %t", name, got, onlyMachines)
		}
	}
}
