package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// settleUntilDiagnosed moves the clock past the delay after which the function reads pods to diagnose a fault.
func (s *scenario) settleUntilDiagnosed() {
	s.t.Helper()
	s.settle()
	for range 2 {
		s.host.Now = s.host.Now.Add(15 * time.Second)
		s.settle()
	}
}

func (s *scenario) readsPods() bool {
	return strings.Contains(fmt.Sprint(s.step().Response.GetRequirements()), `"Pod"`)
}

// failingPod takes the control plane's pod down, with a status as the kubelet would write it.
func (s *scenario) failingPod(status string) {
	name := s.podNames(serversKey, 0)[0]
	s.host.Down[name] = true
	s.host.Put(simhost.Object{"apiVersion": "v1", "kind": "Pod"}.With("metadata.name", name).
		With("metadata.labels", s.get(serversKey).Map("spec.selector.matchLabels")).With("status", parseObject(s.t, status)))
}

func TestAConditionNamesWhyAPodDoesNotRun(t *testing.T) {
	t.Parallel()
	for status, want := range map[string][]string{
		`containerStatuses: [{name: main, image: "k0s:v1.34.99", state: {waiting: {reason: ImagePullBackOff}}}]`: {"ImagePullFailed", "k0s:v1.34.99", "spec.version"},
		`conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: "0/3 nodes are available: 3 Insufficient memory. preemption: none"}]`: {
			"Unschedulable", "Insufficient memory. Check spec.controlPlane",
		},
		`containerStatuses: [{name: main, state: {running: {}}, lastState: {terminated: {reason: OOMKilled, exitCode: 137}}}]`: {"OutOfMemory", "spec.controlPlane.resources.limits.memory"},
		`initContainerStatuses: [{name: prepare, state: {terminated: {exitCode: 1, message: the database is gone}}}]`:          {"ContainerFailing", "container prepare", "the database is gone"},
	} {
		t.Run(want[0], func(t *testing.T) {
			s := runningScenario(t)
			s.failingPod(status)
			s.settle()
			wantSame(t, "whether pods are read at once", false, s.readsPods())
			s.settleUntilDiagnosed()
			s.awaits(controlPlaneReady, want[0], want[1:]...)

			clear(s.host.Down)
			wantSame(t, "whether pods are read once all is well", false, s.becomesReady().readsPods())
		})
	}
}

func TestThePlatformCanKeepPodsFromBeingRead(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).input(`readPods: false`)
	s.failingPod(`{}`)
	s.settleUntilDiagnosed()
	wantSame(t, "whether pods are read", false, s.readsPods())
}

func TestAConditionNamesWhyTheHostCreatesNoPod(t *testing.T) {
	t.Parallel()
	const quota = `{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, status: %s}`
	for object, want := range map[string][]string{
		`{apiVersion: v1, kind: Namespace, metadata: {name: team-a, labels: {pod-security.kubernetes.io/enforce: restricted}}}`: {"PodSecurityRefused", `"restricted"`, "CHOWN"},
		fmt.Sprintf(quota, `{hard: {requests.memory: 1Gi}, used: {requests.memory: 600Mi}}`):                                    {"QuotaExceeded", "team allows 1Gi of requests.memory", "576Mi"},
		fmt.Sprintf(quota, `{hard: {pods: "1"}, used: {pods: "1"}}`):                                                            {"QuotaExceeded", "allows 1 of pods"},
		fmt.Sprintf(quota, `{hard: {limits.cpu: "4"}}`):                                                                         {"QuotaExceeded", "every container needs that limit"},
		fmt.Sprintf(quota, `{hard: {requests.memory: 8Gi}, used: {requests.memory: 600Mi}}`):                                    {"Starting", "0 of 1 pods"},
	} {
		s := runningScenario(t)
		s.host.Put(parseObject(t, object))
		s.host.Put(s.get(serversKey).With("status", simhost.Object{}.With("observedGeneration", s.get(serversKey).Int("metadata.generation"))))
		s.step()
		s.host.Now = s.host.Now.Add(15 * time.Second)
		s.step()
		s.awaits(controlPlaneReady, want[0], want[1:]...)
	}
}

func TestTheManualHasEveryReason(t *testing.T) {
	t.Parallel()
	read := func(path string) string {
		text, err := os.ReadFile(filepath.Join("..", "..", path))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	source := read("internal/condition/condition.go") + read("internal/helper/protocol/report.go")
	reasons := regexp.MustCompile(`(?m)^\t\w+ += "([A-Z]\w+)"`).FindAllStringSubmatch(source, -1)
	if len(reasons) == 0 {
		t.Fatal("found no reason in the source")
	}
	page := read("docs/reference/conditions.md")
	for _, reason := range reasons {
		if !strings.Contains(page, "`"+reason[1]+"`") {
			t.Errorf("docs/reference/conditions.md lacks %s", reason[1])
		}
	}
}
