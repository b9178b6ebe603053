package scenario

import (
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/diff"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// A host's clock starts on Friday, 1 March 2030, at noon in UTC.
const (
	followsMinor = `{distribution: kubernetes, version: v1.34}`
	withWindow   = `maintenance: {window: {start: "Sat 02:00", length: 4h, timeZone: Europe/Berlin}}`
)

var firstWindow = time.Date(2030, time.March, 2, 1, 0, 0, 0, time.UTC)

// offering returns an Input patch that lists releases of kubernetes.
func offering(releases ...string) string {
	for i, release := range releases {
		if !strings.HasPrefix(release, "{") {
			releases[i] = "{version: " + release + "}"
		}
	}
	return "versions: {kubernetes: [" + strings.Join(releases, ", ") + "]}"
}

// awaitingPatch returns a running cluster on 1.34.3, for which 1.34.4 has just been listed.
func awaitingPatch(t *testing.T, patches ...string) *scenario {
	t.Helper()
	s := newScenario(t, followsMinor, withWindow).input(withClasses).input(offering("1.34.3")).edit(patches...)
	s.host.Ingress = []string{"192.0.2.10"}
	s.becomesReady().input(offering("1.34.3", "1.34.4")).staysUndisturbed()
	return s
}

// timeAt reads a time in the status.
func (s *scenario) timeAt(path string) time.Time {
	s.t.Helper()
	moment, err := time.Parse(time.RFC3339, s.Status.Text(path))
	if err != nil {
		s.t.Fatalf("status.%s is not a time: %v", path, s.Status)
	}
	return moment
}

func (s *scenario) at(moment time.Time) *scenario {
	s.host.Now = moment
	return s
}

func (s *scenario) runsVersion(want string) {
	s.t.Helper()
	wantSame(s.t, "the version", want, s.Status.Text("version"))
	wantIn(s.t, "the control plane's image", s.get(serversKey).Text(mainContainer+".image"), ":"+want)
}

func TestANewClusterTakesTheNewestPatchThatItMay(t *testing.T) {
	t.Parallel()
	list := offering("1.34.10", "1.34.9", "1.35.0", `{version: 1.34.11, notBefore: "2030-02-28T00:00:00Z"}`, `{version: 1.34.12, notBefore: "2030-04-01T00:00:00Z"}`)
	newScenario(t, followsMinor).input(list).becomesReady().runsVersion("v1.34.11")
	newScenario(t, followsMinor, `maintenance: {patchDelay: 168h}`).input(list).becomesReady().runsVersion("v1.34.10")
	newScenario(t, followsMinor).input(list).input(`policy: {versions: "<1.34.10"}`).becomesReady().runsVersion("v1.34.9")
	newScenario(t, followsMinor, `version: v1.33`).input(list).isRefused("spec.version", "no release of kubernetes 1.33")

	k3s := newScenario(t, onK3s, `version: v1.34`).input(`versions: {k3s: [{version: v1.34.3+k3s10}, {version: v1.34.3+k3s2}]}`)
	wantSame(t, "the build", "v1.34.3+k3s10", k3s.becomesReady().Status.Text("version"))
}

func TestAPatchComesInTheWindowAndThePoolsFollow(t *testing.T) {
	t.Parallel()
	s := awaitingPatch(t, withMachines, withThreeReplicas)
	turn := s.timeAt("nextVersion.at")
	if wantFields(t, s.Status, `{nextVersion.version: v1.34.4, nextVersion.skipped: null}`); turn.Before(firstWindow) || turn.After(firstWindow.Add(4*time.Hour)) {
		t.Fatalf("the patch comes at %s", turn)
	}
	wantSame(t, "the writes before the turn", nil, s.at(turn.Add(-2*time.Minute)).settle().written)
	wantSame(t, "the time to the next call", 2*time.Minute, s.step().Response.GetMeta().GetTtl().AsDuration())

	// The window closes as soon as the first pod has been replaced.
	started := len(s.at(turn).host.Starts)
	s.becomesReady(func() {
		if len(s.host.Starts) > started {
			s.at(turn.Add(5 * time.Hour))
		}
	}).runsVersion("v1.34.4")
	wantSame(t, "the number of trials", 1, len(s.host.Trials))
	wantSame(t, "the machines", []string{"v1.34.4", "v1.34.4"}, s.ofMachines("spec.version"))
	wantFields(t, s.Status, `nextVersion: null`)

	s.input(offering("1.34.3")).at(turn.Add(7 * oneDay)).staysUndisturbed()
	s.input(`versions: null`).staysUndisturbed()
	s.runsVersion("v1.34.4")
	wantIn(t, "the warnings", s.warnings(), "gets no patches")
}

func TestAVersionThatWasNotAskedToFollowNeverMoves(t *testing.T) {
	t.Parallel()
	for name, s := range map[string]*scenario{
		"a full version":     newScenario(t, onUpstream),
		"an earlier default": newScenario(t, onUpstream, `version: null`).input(`defaults: {version: 1.34.3}`),
	} {
		s.becomesReady().input(`defaults: {version: v1.34}`).input(offering("1.34.4"))
		for range 24 * 4 {
			s.at(s.host.Now.Add(15 * time.Minute)).step()
		}
		wantSame(t, "the next version of "+name, nil, s.Status["nextVersion"])
		s.runsVersion("v1.34.3")
	}
}

func TestAClusterThatBeganWithADefaultMinorFollowsOnlyThatMinor(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onUpstream, `version: null`).input(`defaults: {version: v1.34}`).input(offering("1.34.3")).becomesReady()
	s.input(`defaults: {version: v1.35}`).input(offering("1.34.4", "1.35.1")).staysUndisturbed()
	if wait := s.timeAt("nextVersion.at").Sub(s.host.Now); wait > oneDay {
		t.Errorf("a cluster without a window waits %s", wait)
	}
	s.at(s.timeAt("nextVersion.at")).becomesReady().runsVersion("v1.34.4")
	s.edit(`version: v1.35`).becomesReady().runsVersion("v1.35.1")
}

func TestADelayLetsOtherClustersHaveAPatchFirst(t *testing.T) {
	t.Parallel()
	s := awaitingPatch(t, `maintenance: {patchDelay: 168h}`)
	first := s.timeAt("nextVersion.at")
	s.input(offering(`{version: 1.34.4, notBefore: "2030-03-02T00:00:00Z"}`, `{version: 1.34.5, notBefore: "2030-03-05T00:00:00Z"}`)).at(first).staysUndisturbed()
	wantSame(t, "the turn", first.Add(7*oneDay), s.timeAt("nextVersion.at"))
	s.at(first.Add(7 * oneDay)).becomesReady().runsVersion("v1.34.4")
	wantFields(t, s.Status, `nextVersion.version: v1.34.5`)
}

func TestAClusterThatIsSkippedSaysWhy(t *testing.T) {
	t.Parallel()
	turn := awaitingPatch(t).timeAt("nextVersion.at")
	for why, prepare := range map[string]func() *scenario{
		"ephemeral":           func() *scenario { return awaitingPatch(t, `datastore: {etcd: {storage: {ephemeral: true}}}`) },
		"an image of its own": func() *scenario { return awaitingPatch(t, `controlPlane: {image: "example.com/server:latest"}`) },
		"spec.hibernate":      func() *scenario { return awaitingPatch(t).edit(`hibernate: true`) },
		"not accepted": func() *scenario {
			s := awaitingPatch(t).edit(`controlPlane: {replicas: 99}`)
			s.mayBeInvalid = true
			return s
		},
		"not ready": func() *scenario {
			s := awaitingPatch(t, withThreeReplicas)
			s.host.Down = map[string]bool{s.podNames(serversKey, 1)[0]: true}
			return s
		},
	} {
		s := prepare()
		s.settle()
		s.at(turn).staysUndisturbed()
		wantIn(t, "why the cluster is skipped", s.Status.Text("nextVersion.skipped"), why)
		wantFields(t, s.Status, `recorded.wantedVersion: v1.34.3`)
	}
}

func TestAPatchThatFailsItsTrialIsGivenUpUntilTheNextWindow(t *testing.T) {
	t.Parallel()
	s := awaitingPatch(t)
	turn := s.timeAt("nextVersion.at")
	s.host.Unpublished = []string{"registry.k8s.io/kube-apiserver:v1.34.4"}
	wantSame(t, "the pods that started", nil, s.at(turn).settle().started)
	s.awaits(specAccepted, "Trying")

	// The image appears too late, when the window has closed.
	s.host.Unpublished = nil
	s.at(turn.Add(4 * time.Hour)).becomesReady().runsVersion("v1.34.3")
	wantSame(t, "the next turn", turn.Add(7*oneDay), s.timeAt("nextVersion.at"))

	s.at(turn.Add(7 * oneDay))
	for len(s.host.TrialJobs()) == 0 {
		s.step()
	}
	job := s.host.TrialJobs()[0]
	s.host.Put(job.With("status", parseObject(t, `conditions: [{type: Failed, status: "True", reason: BackoffLimitExceeded}]`)))
	wantSame(t, "the pods that started", nil, s.settle().started)
	s.isReady()
	wantIn(t, "why the cluster was skipped", s.Status.Text("nextVersion.skipped"), "v1.34.4 was not accepted")
	s.at(turn.Add(14 * oneDay)).becomesReady().runsVersion("v1.34.4")
}

func TestALostRecordTakesNoPatchBack(t *testing.T) {
	t.Parallel()
	s := awaitingPatch(t)
	turn := s.timeAt("nextVersion.at")
	for s.at(turn); !strings.HasSuffix(s.get(serversKey).Text(mainContainer+".image"), "v1.34.4"); s.host.Tick() {
		record, status := s.get(stateKey), s.Status
		if s.step(); strings.HasSuffix(s.get(serversKey).Text(mainContainer+".image"), "v1.34.4") {
			s.host.Put(record)
			s.Status = status
		}
	}
	s.at(turn.Add(oneDay)).becomesReady(func() {
		wantIn(t, "the image", s.get(serversKey).Text(mainContainer+".image"), "v1.34.4")
	})
}

func TestDiffSaysWhenAPatchComes(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onUpstream, withWindow).input(offering("1.34.3", "1.34.4")).becomesReady()
	input := s.host.Input.With("apiVersion", "managedcluster.fn.crossplane.io/v1beta1").With("kind", "Input")
	old := []simhost.Object{s.asFile(), input}
	answer := s.edit(`version: v1.34`).askDiff(t, old, input)
	s.settle()
	wantSame(t, "the impact", diff.Harmless, answer.Impact)
	wantIn(t, "the answer", answer.Text(), "upgrades to v1.34.4 at "+s.Status.Text("nextVersion.at"))
}

func TestBadUpkeepSettingsNameTheirField(t *testing.T) {
	t.Parallel()
	for patch, field := range map[string]string{
		`maintenance: {window: {}}`:                                                    "spec.maintenance.window.start",
		`maintenance: {window: {start: "02:00", length: 10m}}`:                         "spec.maintenance.window.length",
		`maintenance: {window: {start: "02:00", length: 25h}}`:                         "spec.maintenance.window.length",
		`maintenance: {window: {start: "02:00", timeZone: Berlin}}`:                    "spec.maintenance.window.timeZone",
		`maintenance: {patchDelay: 7d}`:                                                "spec.maintenance.patchDelay",
		`hibernation: {schedule: {sleep: "0 19 * * *"}}`:                               "spec.hibernation.schedule.wake",
		`hibernation: {schedule: {sleep: "19:00", wake: "@daily"}}`:                    "spec.hibernation.schedule.sleep",
		`hibernation: {schedule: {sleep: "@daily", wake: "@weekly", timeZone: Local}}`: "spec.hibernation.schedule.timeZone",
		`hibernation: {awakeUntil: "2030-03-01T23:00:00"}`:                             "spec.hibernation.awakeUntil",
	} {
		newScenario(t, patch).isRefused(field)
	}
	newScenario(t).input(`versions: {k8s: []}`).isRefused("input.versions[k8s]")
	newScenario(t).input(offering("v1.34")).isRefused("input.versions[kubernetes][0].version")
	newScenario(t).input(offering(`{version: 1.34.3, notBefore: "2030-03-01"}`)).isRefused("input.versions[kubernetes][0].notBefore")
}
