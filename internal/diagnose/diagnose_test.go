package diagnose

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
)

func parse[T any](t *testing.T, text string) *T {
	t.Helper()
	value := new(T)
	if err := yaml.UnmarshalStrict([]byte(text), value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestWhyAPodIsNotReady(t *testing.T) {
	const crashed = `lastState: {terminated: {exitCode: 2, message: bad flag}}`
	set := parse[appsv1.StatefulSet](t, `spec: {template: {spec: {containers: [{name: main}, {name: logs, terminationMessagePolicy: FallbackToLogsOnError}]}}}`)
	for name, tc := range map[string]struct{ status, reason, message string }{
		"a ready pod":        {`conditions: [{type: Ready, status: "True"}], containerStatuses: [{name: main, ` + crashed + `}]`, "", ""},
		"no node":            {`conditions: [{type: PodScheduled, reason: Unschedulable, message: "0/1 fit. preemption: none"}]`, "Unschedulable", "take pod p: 0/1 fit. Check"},
		"a missing image":    {`initContainerStatuses: [{image: "x:1", state: {waiting: {reason: ImagePullBackOff}}}]`, "ImagePullFailed", "cannot pull the image x:1"},
		"too little memory":  {`containerStatuses: [{name: main, lastState: {terminated: {reason: OOMKilled, exitCode: 137}}}]`, "OutOfMemory", "resources.limits.memory"},
		"a crash":            {`containerStatuses: [{name: main, ` + crashed + `}]`, "ContainerFailing", "exits with code 2; it says: bad flag"},
		"a log is not shown": {`containerStatuses: [{name: logs, ` + crashed + `}]`, "ContainerFailing", "exits with code 2; see its log"},
	} {
		t.Run(name, func(t *testing.T) {
			pod := parse[corev1.Pod](t, `{metadata: {name: p}, status: {`+tc.status+`}}`)
			cannotStart, crashes := Subject{Workload: component.Workload{Object: set}}.podCauses([]*corev1.Pod{pod})
			if got := cannotStart.Or(crashes); got.Reason != tc.reason || !strings.Contains(got.Message, tc.message) {
				t.Errorf("got %+v, want %s and %q", got, tc.reason, tc.message)
			}
		})
	}
}

func TestWhetherAQuotaHasRoomForAPod(t *testing.T) {
	pod := parse[corev1.PodSpec](t, `containers: [{resources: {requests: {cpu: 200m}}}, {resources: {requests: {cpu: 100m}}}]`)
	for name, tc := range map[string]struct{ quota, message string }{
		"just enough":          {`status: {hard: {requests.cpu: 1}, used: {requests.cpu: 700m}}`, ""},
		"too little":           {`status: {hard: {requests.cpu: 1}, used: {requests.cpu: 701m}}`, "allows 1 of requests.cpu, which leaves no room for the 300m"},
		"too many pods":        {`status: {hard: {pods: 2}, used: {pods: 2}}`, "allows 2 of pods"},
		"a limit is required":  {`status: {hard: {limits.memory: 1Gi}}`, "counts limits.memory"},
		"a quota with a scope": {`{spec: {scopes: [BestEffort]}, status: {hard: {pods: 0}}}`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			got := Subject{}.exceeded(parse[corev1.ResourceQuota](t, tc.quota), quotaUsage(pod)).Message
			if !strings.Contains(got, tc.message) || (got == "") != (tc.message == "") {
				t.Errorf("got %q, want %q", got, tc.message)
			}
		})
	}
}

func TestHowAContainerViolatesALimitRange(t *testing.T) {
	bounds := parse[corev1.LimitRangeItem](t, `{min: {cpu: 100m}, max: {cpu: 2}, maxLimitRequestRatio: {cpu: 4}}`)
	for resources, want := range map[string]string{
		`{requests: {cpu: 250m}, limits: {cpu: 1}}`:    "",
		`{requests: {cpu: 2}, limits: {cpu: 1}}`:       "requests 2, above the limit of 1",
		`{requests: {cpu: 50m}, limits: {cpu: 100m}}`:  "requests 50m, below the minimum of 100m",
		`{requests: {cpu: 1}, limits: {cpu: 3}}`:       "has a limit of 3, above the maximum of 2",
		`{requests: {cpu: 100m}, limits: {cpu: 500m}}`: "needs a limit of at most 4 times its request of 100m",
	} {
		if _, got := violation(*bounds, *parse[corev1.ResourceRequirements](t, resources)); got != want {
			t.Errorf("%s: got %q, want %q", resources, got, want)
		}
	}
}
