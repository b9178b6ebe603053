package steady

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/guard"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func newStack(t *testing.T, countsLeases bool) *Stack {
	dir := filepath.Join(t.TempDir(), "router")
	s := &Stack{Dir: dir, Copy: protocol.SteadyCopy{Dir: dir + "-steady", AgentCountsLeases: countsLeases}}
	ht.Must(t, guard.Place(protocol.Guard{Dir: dir, Steady: &s.Copy}))
	return s
}

// copyOf writes a manifest as k0s does, and returns the copy.
func (s *Stack) copyOf(t *testing.T, manifest string) string {
	t.Helper()
	ht.Write(t, filepath.Join(s.Dir, "written.yaml"), manifest)
	ht.Must(t, s.Update())
	return ht.Read(t, s.Copy.Dir, fileName)
}

func daemonSet(container string) string {
	return `
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {big: "12345678901234567890"}}
---
# k0s's templates leave documents empty.
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: daemon, labels: {tier: node}}
spec: {template: {spec: {terminationGracePeriodSeconds: 10000000, containers: [` + container + `]}}}
`
}

func TestTheCopyIsTheSameWhateverTheOrderOfTheFlags(t *testing.T) {
	s, random := newStack(t, false), rand.New(rand.NewPCG(1, 2))
	own := []string{"--run-router=true", "--run=x=y", "--auto-mtu=true", "--metrics-port=8080"}
	const want = `---
{"apiVersion":"v1","data":{"big":"12345678901234567890"},"kind":"ConfigMap","metadata":{"labels":{"k0s.k0sproject.io/stack":"router-steady"},"name":"settings"}}
---
{"apiVersion":"apps/v1","kind":"DaemonSet","metadata":{"labels":{"k0s.k0sproject.io/stack":"router-steady","tier":"node"},"name":"daemon"},` +
		`"spec":{"template":{"spec":{"containers":[{"args":["--auto-mtu=true","--auto-mtu=false","--metrics-port=8080","--run=x=y","--run-router=true","--v","2","--a=b"]}],` +
		`"terminationGracePeriodSeconds":10000000}}}}
`
	for range 20 {
		random.Shuffle(len(own), func(i, j int) { own[i], own[j] = own[j], own[i] })
		// The last four args are the tenant's rawArgs.
		ht.Equal(t, s.copyOf(t, daemonSet(`{args: [`+strings.Join(own, ", ")+`, --auto-mtu=false, --v, "2", --a=b]}`)), want)
	}
}

func TestTheAgentsPodsAreTheSameWhateverTheNumberOfReplicas(t *testing.T) {
	for countsLeases, flag := range map[bool]string{true: "--count-server-leases", false: "--sync-forever"} {
		s := newStack(t, countsLeases)
		for count, leases := range []int{1, 1, 2, 3} {
			stream := s.copyOf(t, daemonSet(fmt.Sprintf(`{args: [--a=b], env: [{name: K0S_CONTROLLER_COUNT, value: "%d"}, {name: NODE_IP}]}`, count)))
			ht.Contains(t, stream, `[{"args":["--a=b","--keepalive-time=40s","--sync-interval-cap=5s","`+flag+`"],"env":[{"name":"NODE_IP"}]}]`)
			if !countsLeases {
				leases = 0
			}
			ht.Equal(t, strings.Count(stream, `"kind":"Lease"`), leases)
			ht.Equal(t, strings.Contains(stream, `"kind":"RoleBinding"`), countsLeases)
		}
	}
}

// k0s prunes all objects of a stack whose folder is empty.
func TestTheCopyIsEmptyOnlyOnceK0sHasRemovedTheStack(t *testing.T) {
	s := newStack(t, false)
	if _, err := yaml.YAMLToJSON([]byte(ht.Read(t, s.Dir, guard.LastingFileName))); err == nil {
		t.Error("k0s could parse the guard")
	}
	ht.Write(t, filepath.Join(s.Dir, ".written.yaml.123.tmp"), "{half")
	ht.Must(t, s.Update())
	ht.Equal(t, ht.Exists(s.Copy.Dir), false)

	good := s.copyOf(t, daemonSet(`{}`))
	for _, bad := range []string{"", "{half", daemonSet(`{env: [{name: K0S_CONTROLLER_COUNT, value: many}]}`)} {
		ht.Write(t, filepath.Join(s.Dir, "written.yaml"), bad)
		if s.Update() == nil {
			t.Errorf("%q was accepted", bad)
		}
		ht.Equal(t, ht.Read(t, s.Copy.Dir, fileName), good)
	}
	ht.Equal(t, ht.Exists(s.Dir, guard.LastingFileName), true)

	// A replica that starts with the stack disabled must prune what an earlier one applied.
	for _, s := range []*Stack{s, newStack(t, false)} {
		ht.Must(t, os.RemoveAll(s.Dir))
		ht.Must(t, s.Update())
		entries, err := os.ReadDir(s.Copy.Dir)
		ht.Must(t, err)
		ht.Equal(t, len(entries), 0)
	}
}

func TestAnUnchangedStackIsNotWrittenAgain(t *testing.T) {
	s := newStack(t, false)
	s.copyOf(t, daemonSet(`{}`))
	before, err := os.Stat(filepath.Join(s.Copy.Dir, fileName))
	ht.Must(t, err)
	s.copyOf(t, daemonSet(`{}`))
	after, err := os.Stat(filepath.Join(s.Copy.Dir, fileName))
	ht.Must(t, err)
	ht.Equal(t, os.SameFile(before, after), true)
}
