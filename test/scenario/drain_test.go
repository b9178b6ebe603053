package scenario

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	threeAgents  = `agents: [{name: default, replicas: 3, storage: {}}]`
	oneAgent     = `agents: [{name: default, replicas: 1, storage: {}}]`
	blockedByPDB = "Node a cannot evict pod shop/web: The disruption budget web needs 1 healthy pods"
)

func (s *scenario) drainRequest() (request protocol.Drain) {
	s.t.Helper()
	for _, object := range s.stack("system.yaml") {
		if object.Name() != protocol.DrainConfigMap {
			continue
		}
		if err := json.Unmarshal([]byte(object.Text("data", protocol.DrainKey)), &request); err != nil {
			s.t.Fatalf("cannot read the drain request: %v", err)
		}
	}
	return request
}

// reportDrain makes the helpers answer every later drain request with a blocker and some chosen pods.
func (s *scenario) reportDrain(blocker string, chosen ...string) *scenario {
	s.host.Report = func(_ string, report *protocol.Report) {
		if report.Nodes != nil {
			report.Nodes.Drain = &protocol.DrainReport{ID: s.drainRequest().ID, Blocker: blocker, Chosen: chosen}
		}
	}
	s.host.Tick()
	return s
}

func TestAgentsThatAreScaledAwayStayUntilTheyAreDrained(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		edit         string
		replicas     int32
		noAgentsLeft bool
		claimsLeft   int
	}{
		"fewer replicas": {oneAgent, 1, false, 2},
		"no replicas":    {`agents: [{name: default, replicas: 0, storage: {}}]`, 0, true, 0},
		"removed":        {`agents: null`, 0, true, 6},
		"renamed":        {`agents: [{name: other}]`, 0, false, 6},
		"another kind":   {`agents: [{name: default, kind: Deployment}]`, 0, false, 6},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := runningScenario(t, threeAgents).reportDrain(blockedByPDB)
			before, pool := s.keys("agent"), s.get(poolKey).Name()

			s.edit(c.edit).settle(func() { wantFields(t, s.get(poolKey), `spec.replicas: 3`) })
			for _, key := range before {
				s.get(key)
			}
			s.awaits(agentsReady, "Draining", blockedByPDB)
			request := s.drainRequest()
			wantSame(t, "the drain request", protocol.Drain{
				ID: request.ID, NoAgentsLeft: c.noAgentsLeft, ScaleDowns: []protocol.ScaleDown{{Name: pool, StatefulSet: true, Replicas: c.replicas}},
			}, request)

			s.host.Now = s.host.Now.Add(time.Hour)
			s.staysUndisturbed()
			wantFields(t, s.get(poolKey), `spec.replicas: 3`)

			s.reportDrain("").becomesReady()
			wantSame(t, "the replicas", int(c.replicas), s.Resource(poolKey).Int("spec.replicas"))
			wantSame(t, "the number of claims", c.claimsLeft, len(s.keys("agent-default.")))
			wantSame(t, "the drain request afterwards", protocol.Drain{}, s.drainRequest())
		})
	}
}

func TestGrowingAPoolAgainCallsOffItsDrain(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, threeAgents).reportDrain(blockedByPDB)
	s.edit(`agents: null`).settle()
	s.edit(threeAgents).staysUndisturbed()
	s.isReady()
	wantSame(t, "the drain request", protocol.Drain{}, s.drainRequest())
}

func TestAPoolThatIsBeingDrainedCannotComeBackWithOtherStorage(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withPool).reportDrain(blockedByPDB)
	s.edit(`agents: null`).settle()
	if pass := s.edit(oneAgent).reconcile(simhost.Faults{}); len(pass.Refused) > 0 || !strings.Contains(fmt.Sprint(pass.Fatal, s.Conditions), "spec.agents[0].storage") {
		t.Errorf("want a refusal that names the field; the host refused %v, and the conditions are %v", pass.Refused, s.Conditions)
	}
}

func TestADeploymentShrinksOnlyOnceItsDrainedPodsAreUnready(t *testing.T) {
	t.Parallel()
	const key = "agent-burst-deployment"
	s := runningScenario(t, `agents: [{name: burst, kind: Deployment, replicas: 3}]`)
	drained := s.podNames(key, 2)[0]
	s.reportDrain(blockedByPDB, drained).edit(`agents: [{name: burst, kind: Deployment, replicas: 2}]`).settle()
	wantFields(t, s.get("agents-secret"), `data.drained: null`)

	s.reportDrain("", drained).settle()
	s.awaits(agentsReady, "Draining", "unready")
	wantSame(t, "the drained pods", []string{drained}, strings.Fields(s.get("agents-secret").Data()[protocol.DrainedFile]))
	wantFields(t, s.get(key), `{spec.replicas: 3, `+mainContainer+`.readinessProbe.exec.command: [/managed-cluster/helper, agent-ready]}`)

	s.host.Down[drained] = true
	s.becomesReady()
	wantFields(t, s.get(key), `spec.replicas: 2`)
	wantFields(t, s.get("agents-secret"), `data.drained: null`)
}

func TestHibernationDoesNotWaitForADrain(t *testing.T) {
	t.Parallel()
	for _, edit := range []string{oneAgent, `agents: null`} {
		s := runningScenario(t, threeAgents).reportDrain(blockedByPDB)
		s.edit(edit).settle()
		s.edit(`hibernate: true`).settle()
		wantSame(t, "the pods after "+edit, 0, s.Resource(poolKey).Int("status.replicas"))
		s.edit(`hibernate: false`).becomesReady()
	}
}

func TestAScaleDownWaitsTenMinutesForAGuestThatIsDown(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, threeAgents).reportDrain(blockedByPDB)
	s.host.Down[s.podNames(serversKey, 0)[0]] = true
	s.edit(oneAgent).settle()
	s.host.Now = s.host.Now.Add(9 * time.Minute)
	s.settle()
	s.awaits(agentsReady, "Draining", "has yet to drain")
	wantFields(t, s.get(poolKey), `spec.replicas: 3`)

	s.host.Now = s.host.Now.Add(2 * time.Minute)
	wantIn(t, "the events", strings.Join(s.settle().warnings, "\n"), "after ten minutes")
	wantFields(t, s.get(poolKey), `spec.replicas: 1`)
	wantNotIn(t, "the system objects afterwards", s.get(bundleKey).Data()["system.yaml"], "waitingSince")
}

func TestAScaleDownThatCannotBeDrainedGoesAheadAndSaysWhy(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, threeAgents)
	s.host.Report = func(_ string, report *protocol.Report) { report.Nodes = &protocol.Nodes{} } // A helper that cannot drain reports no Drain.
	s.host.Tick()
	wantIn(t, "the events", strings.Join(s.edit(oneAgent).settle().warnings, "\n"), "without a drain", "spec.restartedAt")
	wantFields(t, s.get(poolKey), `spec.replicas: 1`)

	const ownProbe = `name: burst, kind: Deployment, podTemplate: {spec: {containers: [{name: main, readinessProbe: {exec: {command: ["true"]}}}]}}`
	s = runningScenario(t, `agents: [{replicas: 2, `+ownProbe+`}]`).reportDrain(blockedByPDB)
	wantIn(t, "the events", strings.Join(s.edit(`agents: [{replicas: 1, `+ownProbe+`}]`).settle().warnings, "\n"), "without a drain", "readinessProbe")
	s.isReady()
}
