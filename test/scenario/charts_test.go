package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/diff"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	chartsReady = "ChartsReady"

	webChart    = `{name: web, namespace: apps, chart: "oci://registry.example.com/charts/web", version: 1.0.0}`
	pluginChart = `{name: cni, namespace: kube-system, chart: cni, repository: "https://charts.example.com", version: 2.0.0, repositorySecretName: mirror, values: {mode: platform}}`
	withWeb     = "charts: [" + webChart + "]"
)

// webWith returns a spec whose only chart is webChart with more fields.
func webWith(fields string) string {
	return "charts: [" + strings.TrimSuffix(webChart, "}") + ", " + fields + "}]"
}

func (s *scenario) lastChartRun() protocol.Charts {
	s.t.Helper()
	if len(s.host.ChartRuns) == 0 {
		s.t.Fatalf("no Job has installed charts: %+v", s.Conditions)
	}
	return s.host.ChartRuns[len(s.host.ChartRuns)-1]
}

func (s *scenario) wantChartRuns(count int) {
	s.t.Helper()
	if len(s.host.ChartRuns) != count {
		s.t.Fatalf("%d Jobs have installed charts, want %d: %+v", len(s.host.ChartRuns), count, s.Conditions[chartsReady])
	}
}

// oneChartJobAtATime is a check for settle.
func (s *scenario) oneChartJobAtATime() {
	running := 0
	for _, job := range s.host.ChartJobs() {
		if job.Get("status.conditions") == nil {
			running++
		}
	}
	if running > 1 {
		s.t.Fatalf("%d Jobs install charts at once", running)
	}
}

func (s *scenario) failCharts(problem protocol.ReleaseProblem) {
	problem.Release = protocol.ReleaseName{Namespace: "apps", Name: "web"}
	s.host.InstallCharts = func(_ protocol.Charts, report *protocol.ChartsReport) bool {
		report.Problems = []protocol.ReleaseProblem{problem}
		return true
	}
}

func (s *scenario) waitAndSettle(pause time.Duration) {
	s.t.Helper()
	s.host.Now = s.host.Now.Add(pause)
	s.settle(s.oneChartJobAtATime)
}

func TestChartsAreInstalledByAJobThatThenGoes(t *testing.T) {
	s := newScenario(t, webWith(`values: {api: "{apiServerHost}:{apiServerPort}", pods: "{podCIDR}", tpl: "{{ .Release.Name }}", id: 123456789012, off: null}`))
	s.input(`policy: {podSecurity: restricted}`).edit(`distribution: kubernetes`)
	s.becomesReady(func() {
		if len(s.host.ChartJobs()) > 0 && s.get(serversKey).Int("status.readyReplicas") == 0 {
			t.Fatal("a Job exists before the control plane is up")
		}
		if s.Ready && len(s.host.ChartRuns) == 0 {
			t.Fatal("the cluster is ready without its chart")
		}
	})
	s.wantChartRuns(1)
	values := parseObject(t, s.lastChartRun().Releases[0].Values[0].JSON)
	wantSame(t, "the API's address", strings.TrimPrefix(s.Status.Text("endpoint"), "https://"), values.Text("api"))
	wantIn(t, "the values", s.lastChartRun().Releases[0].Values[0].JSON, `"id":123456789012`, `"tpl":"{{ .Release.Name }}"`, `:null`, `"pods":"10.`)
	wantSame(t, "what is left of the Job", nil, s.keys("charts-run"))

	s.host.Put(revision.With("status.resolvedImage", "example.com/function:v2"))
	s.upgraded = true
	s.waitAndSettle(oneDay)
	s.isReady()
	s.wantChartRuns(1)
	wantSame(t, "the writes at rest", nil, s.settle().written)
}

// If this hash changes, a new release starts a Job in every cluster that has charts.
func TestThePlanOfChartsKeepsItsHash(t *testing.T) {
	s := newScenario(t, webWith(`values: {a: 1}, hookTimeout: 1m, takeOver: true`), `datastore: {etcd: {external: {endpoints: ["https://etcd.example.com:2379"]}}}`).becomesReady()
	wantSame(t, "the plan", "f614d25a", s.lastChartRun().Plan)
}

func TestChartsComeAndGoWithoutRestartingAnything(t *testing.T) {
	s := runningScenario(t)
	if _, isSet := s.Conditions[chartsReady]; isSet || len(s.keys("charts")) > 0 {
		t.Fatalf("a cluster without charts has %v and %+v", s.keys("charts"), s.Conditions[chartsReady])
	}
	s.edit(withWeb).step()
	s.awaits(chartsReady, "Starting")
	wantSame(t, "the pods that started", nil, s.settle().started)
	s.isReady()

	s.edit(`charts: null`).step()
	s.awaits(chartsReady, "Updating")
	wantSame(t, "the pods that started", nil, s.settle().started)
	s.isReady()
	s.wantChartRuns(2)
	wantSame(t, "the releases of the last Job", nil, s.lastChartRun().Releases)
	wantSame(t, "what is left", nil, s.keys("charts"))
	wantSame(t, chartsReady, true, s.Conditions[chartsReady].True)
}

func TestAReleaseThatStaysIsNamedInTheWarnings(t *testing.T) {
	s := runningScenario(t, withWeb)
	s.host.InstallCharts = func(_ protocol.Charts, report *protocol.ChartsReport) bool {
		report.Warnings = []string{"release apps/web stays"}
		return true
	}
	s.edit(`charts: null`).becomesReady()
	s.waitAndSettle(oneDay)
	wantIn(t, "the warnings", s.warnings(), "release apps/web stays")
	s.wantChartRuns(2)
}

func TestAnEditOfChartsWaitsForTheRunningJob(t *testing.T) {
	s := runningScenario(t, withWeb)
	s.host.Down["charts"] = true
	s.edit(webWith(`values: {a: 1}`)).settle()
	job := s.host.ChartJobs()[0].Name()

	// The first Job's report is of this very spec, and the second Job has been at work since.
	s.edit(withWeb).settle(s.oneChartJobAtATime)
	s.awaits(chartsReady, "Updating", job)
	s.wantChartRuns(2)

	s.host.Down["charts"] = false
	s.becomesReady(s.oneChartJobAtATime, func() {
		if s.Ready && len(s.host.ChartRuns) < 3 {
			t.Fatal("the cluster is ready with the values that were taken back")
		}
	})
	wantSame(t, "the values", nil, s.lastChartRun().Releases[0].Values)
}

func TestAChartJobThatCannotStartIsReplacedWhenThatIsMended(t *testing.T) {
	s := newScenario(t, withWeb, `chartInstaller: {image: "example.com/broken:v1"}`)
	s.settle()
	s.awaits(chartsReady, "Starting")
	s.edit(`chartInstaller: null`).becomesReady(s.oneChartJobAtATime)
}

func TestAFailedChartIsQuotedAndTriedAgainWithABackOff(t *testing.T) {
	s := newScenario(t, withWeb)
	s.failCharts(protocol.ReleaseProblem{Message: "the registry answers 503"})
	s.settle()
	for runs, pause := 1, 10*time.Second; runs < 5; runs, pause = runs+1, 2*pause {
		s.waitAndSettle(pause - time.Second)
		s.wantChartRuns(runs)
		s.host.Now = s.host.Now.Add(time.Second)
		s.settle(s.oneChartJobAtATime, func() { s.awaits(chartsReady, "ChartFailed", "release apps/web: the registry answers 503") })
		s.wantChartRuns(runs + 1)
		wantSame(t, "the Jobs that are kept for their logs", 1, len(s.host.ChartJobs()))
	}
	s.host.InstallCharts = nil
	s.waitAndSettle(time.Hour)
	s.isReady()
}

func TestAFinalFailureOfAChartWaitsForTheUser(t *testing.T) {
	s := newScenario(t, withWeb)
	s.failCharts(protocol.ReleaseProblem{Message: "gave up", Final: true})
	s.settle()
	s.waitAndSettle(oneDay)
	s.awaits(chartsReady, "ChartFailed", "gave up")
	s.wantChartRuns(1)

	s.host.InstallCharts = nil
	s.Annotations = map[string]string{protocol.AnnotationRetryCharts: "1"}
	if s.becomesReady().lastChartRun().Retry == s.host.ChartRuns[0].Retry {
		t.Error("the Job is not told to try again")
	}
}

func TestAChartThatWaitsForANodeStartsNoJobUntilThereIsOne(t *testing.T) {
	s := newScenario(t, withWeb)
	nodes := protocol.Nodes{Total: 1}
	s.host.Report = func(_ string, report *protocol.Report) { report.Nodes = &nodes }
	s.failCharts(protocol.ReleaseProblem{Message: "its hook Job setup waits", Needs: protocol.NeedsReadyNode})
	s.settle()
	s.waitAndSettle(oneDay)
	s.awaits(chartsReady, "WaitingForNode", "its hook Job setup waits")
	s.wantChartRuns(1)

	nodes.Ready, s.host.InstallCharts = 1, nil
	s.becomesReady()
}

func TestAChartJobThatDiesIsTriedAgain(t *testing.T) {
	s := newScenario(t, withWeb)
	s.host.InstallCharts = func(protocol.Charts, *protocol.ChartsReport) bool { return false }
	s.settle()
	s.awaits(chartsReady, "ChartFailed", "ended without a report")
	s.wantChartRuns(1)
	s.host.InstallCharts = nil
	s.waitAndSettle(time.Minute)
	s.isReady()
}

func TestAHelperWithoutChartsIsNamed(t *testing.T) {
	s := newScenario(t, withWeb).input(fmt.Sprintf(`images: {helper: %q}`, simhost.ImageWithoutCharts))
	s.settle()
	s.awaits(chartsReady, "ContainerFailing", "/charts", simhost.ImageWithoutCharts, "images.helper")
	s.input(`images: null`).becomesReady()
}

func TestNoChartJobRunsInHibernation(t *testing.T) {
	s := runningScenario(t, withWeb)
	s.host.Down["charts"] = true
	s.edit(webWith(`values: {a: 1}`)).settle()
	s.edit(`hibernate: true`).settle()
	wantSame(t, "the Jobs", nil, s.host.ChartJobs())

	// The interrupted Job may have changed the release, so the report from before it no longer counts.
	s.host.Down["charts"] = false
	s.edit(withWeb).settle()
	s.wantChartRuns(2)
	s.edit(`hibernate: false`).becomesReady()
	s.wantChartRuns(3)

	s.edit(`hibernate: true`).settle()
	s.edit(`hibernate: false`).becomesReady()
	s.wantChartRuns(3)
}

func TestAMissingSecretHoldsUpOnlyItsOwnChart(t *testing.T) {
	s := newScenario(t, "charts: ["+webChart+`, {name: db, namespace: apps, secretName: packed, valuesFrom: [{secretName: db-values}]}]`)
	s.host.Put(simhost.Secret("packed", map[string]string{"chart.tgz": "archive"}))
	s.settle()
	s.awaits(chartsReady, "WaitingForSecret", "Secret db-values (spec.charts[1].valuesFrom[0]) does not exist")
	releases := s.lastChartRun().Releases
	wantSame(t, "which releases are skipped", []bool{false, true}, []bool{releases[0].Skip, releases[1].Skip})

	for i, password := range []string{"first-password", "second-password"} {
		s.host.Put(simhost.Secret("db-values", map[string]string{"values.yaml": "password: " + password}))
		s.becomesReady(func() { wantNotIn(t, "the Jobs", asYAML(t, s.host.ChartJobs()), password) })
		s.wantChartRuns(2 + i)
	}
}

func TestAGuestThatLostItsDataGetsItsChartsAgain(t *testing.T) {
	s := runningScenario(t, withWeb, `datastore: {kine: {storage: {ephemeral: true}}}`)
	s.wantChartRuns(1)
	s.host.Evict(s.get(serversKey), 0)
	s.host.Report = func(_ string, report *protocol.Report) { report.PodUID = "that of the new pod" }
	s.becomesReady()
	s.wantChartRuns(2)

	s = runningScenario(t, withWeb)
	s.host.Evict(s.get(etcdKey), 0)
	s.host.Report = func(_ string, report *protocol.Report) { report.PodUID = "that of the new pod" }
	s.becomesReady()
	s.wantChartRuns(1)
	first := s.lastChartRun()
	s.CascadeDelete()
	again := s.another("demo").becomesReady()
	if again.wantChartRuns(2); again.lastChartRun().Lineage == first.Lineage {
		t.Error("a new ManagedCluster has the lineage of the old one, so it would remove what a snapshot brings back")
	}
}

func TestARestoredClusterGetsItsChartsAfterItsData(t *testing.T) {
	old := runningScenario(t, withWeb)
	s := newScenario(t, withWeb, withRestore).isRestoring()
	s.waitAndSettle(time.Hour)
	wantSame(t, "the Jobs during the restore", nil, s.host.ChartJobs())
	s.restoreReports(old.snapshot()).becomesReady()
	s.wantChartRuns(1)
	s.edit(`datastore: {restore: null}`).staysUndisturbed()
	s.wantChartRuns(1)
}

func TestTheChartJobsCredentialsFollowARotation(t *testing.T) {
	s := runningScenario(t, withWeb)
	before := s.get("charts-secret").Data()
	s.edit(`pki: {generation: 1}`).settle()
	s.becomesReady()
	after := s.get("charts-secret").Data()
	if after["tls.crt"] == before["tls.crt"] || after["ca.crt"] == before["ca.crt"] {
		t.Error("the Job keeps a certificate of the old CA")
	}
	wantSame(t, "the CA that the Job trusts", s.get(kubeconfigKey).Data()["ca.crt"], after["ca.crt"])
	s.wantChartRuns(1)
}

func TestDefaultChartsAreMergedByRelease(t *testing.T) {
	s := newScenario(t, withWeb).input("defaults: {charts: [" + pluginChart + "]}")
	s.host.Put(simhost.Secret("mirror", map[string]string{"username": "u", "password": "p"}))
	releases := s.becomesReady().lastChartRun().Releases
	wantSame(t, "the releases", []string{"cni", "web"}, []string{releases[0].Name, releases[1].Name})

	plugin := s.edit(`charts: [{name: cni, namespace: kube-system, version: 2.1.0, values: {mode: own}}]`).becomesReady().lastChartRun().Releases[0]
	wantSame(t, "the values", []protocol.Values{{JSON: `{"mode":"platform"}`}, {JSON: `{"mode":"own"}`}}, plugin.Values)
	wantSame(t, "the source", []any{"https://charts.example.com", "2.1.0", 2}, []any{plugin.Repository, plugin.Version, len(plugin.Access)})

	for _, elsewhere := range []string{`repository: "https://other.example.com"`, `chart: "oci://other.example.com/cni"`} {
		plugin = s.edit(`charts: [{name: cni, namespace: kube-system, ` + elsewhere + `}]`).becomesReady().lastChartRun().Releases[0]
		wantSame(t, "the credentials for another host", nil, plugin.Access)
	}

	wantSame(t, "the releases of an empty list", 1, len(s.edit(`charts: []`).becomesReady().lastChartRun().Releases))
	wantSame(t, "the releases", nil, s.edit(`charts: [{name: cni, namespace: kube-system, enabled: false}]`).becomesReady().lastChartRun().Releases)
}

func TestATenantCannotUndoAnEnforcedChart(t *testing.T) {
	for _, own := range []string{`values: {mode: own}`, `enabled: false`, `uninstall: true`} {
		s := newScenario(t, "charts: ["+webChart+", {name: cni, namespace: kube-system, "+own+"}]",
			`{labels: {kueue.x-k8s.io/queue-name: never}, controlPlane: {podTemplate: {spec: {nodeSelector: {disk: fast}}}}}`,
			`chartInstaller: {image: "example.com/broken:v1", podTemplate: {spec: {nodeSelector: {no: node}, containers: [{name: main, command: [/bin/true]}]}}}`)
		s.input("enforced: {charts: [" + pluginChart + "]}").host.Put(simhost.Secret("mirror", map[string]string{"ca.crt": "pem"}))
		s.becomesReady(func() {
			wantNotIn(t, "the Job", asYAML(t, s.host.ChartJobs()), "broken", "nodeSelector", "/bin/true", "queue-name")
		})
		releases := s.lastChartRun().Releases
		wantSame(t, "the releases", []any{"cni", false, []protocol.Values{{JSON: `{"mode":"platform"}`}}, "web"}, []any{releases[0].Name, releases[0].Uninstall, releases[0].Values, releases[1].Name})
		wantIn(t, "the warnings", s.warnings(), "the platform enforces: spec.charts[1]")
	}
}

func TestTheChartJobRunsWhereTheControlPlaneDoes(t *testing.T) {
	s := newScenario(t, withWeb, `controlPlane: {podTemplate: {spec: {nodeSelector: {disk: fast}}}}`, `chartInstaller: {resources: {limits: {memory: 1Gi}}}`)
	s.host.Down["charts"] = true
	s.settle()
	wantFields(t, s.host.ChartJobs()[0], `{spec.template.spec.nodeSelector.disk: fast, spec.template.spec.containers.main.resources.limits.memory: 1Gi}`)
}

func TestInvalidChartsAreRefused(t *testing.T) {
	one := func(fields string) string { return "charts: [{name: web, namespace: apps, " + fields + "}]" }
	const oci = `chart: "oci://registry.example.com/web"`
	for _, c := range []struct{ spec, input, want string }{
		{spec: one(oci), want: "spec.charts[0].version: Required"},
		{spec: one(oci + `, version: "1.x"`), want: "must be an exact version"},
		{spec: one(oci + `, version: "1.2"`), want: "must be an exact version"},
		{spec: one(`chart: "oci://registry.example.com/web:1.0.0", version: 1.0.0`), want: "with the tag in version"},
		{spec: one(`chart: "oci://ann:hunter2@registry.example.com/web", version: 1.0.0`), want: "spec.charts[0].chart"},
		{spec: one(`chart: web, repository: "https://ann:hunter2@example.com", version: 1.0.0`), want: "any password in repositorySecretName"},
		{spec: one(`chart: web, repository: "file:///etc", version: 1.0.0`), want: "spec.charts[0].repository"},
		{spec: one(`chart: ../web, repository: "https://example.com", version: 1.0.0`), want: "only the chart's name"},
		{spec: one(`chart: web, version: 1.0.0`), want: "spec.charts[0].repository: Required"},
		{spec: one(`secretName: packed, version: 1.0.0`), want: "has no effect on the packed chart"},
		{spec: one(`values: {a: 1}`), want: "spec.charts[0].chart: Required"},
		{spec: webWith(`hookTimeout: 2h`), want: "at most 1h"},
		{spec: webWith(`valuesFrom: [{secretName: a, key: ../token}]`), want: "valuesFrom[0].key"},
		{spec: `charts: [{name: Web, secretName: packed}]`, want: "spec.charts[0].namespace"},
		{spec: "charts: [" + webChart + ", " + webChart + "]", want: "Duplicate"},
		{spec: `chartInstaller: {podTemplate: {spec: {hostNetwork: true}}}`, want: "Pod Security"},
		{spec: `chartInstaller: {podTemplate: {spec: {serviceAccountName: own}}}`, want: "a ServiceAccount of its own"},
		{input: "defaults: {" + webWith(`uninstall: true`) + "}", want: "input.defaults.charts[0].uninstall"},
		{input: "enforced: {" + webWith(`valuesFrom: [{secretName: a}]`) + "}", want: "input.enforced.charts[0].valuesFrom"},
		{input: "enforced: {" + one(`secretName: packed`) + "}", want: "input.enforced.charts[0].secretName"},
	} {
		t.Run(c.want, func(t *testing.T) {
			wantNotIn(t, "the refusal", newScenario(t, c.spec).input(c.input).isRefused(c.want), "hunter2")
		})
	}
}

func TestDiffSaysWhatBecomesOfCharts(t *testing.T) {
	const release = "Helm release apps/web"
	for edit, want := range map[string]struct {
		impact diff.Impact
		line   string
	}{
		withWeb:                    {diff.None, "nothing changes"},
		webWith(`values: {a: 1}`):  {diff.Harmless, "Changes     in the guest: " + release},
		webWith(`uninstall: true`): {diff.Destructive, "custom resources of " + release},
		`charts: null`:             {diff.Disruptive, "Prunes      in the guest: " + release + " (unless it holds data"},
		"charts: [" + webChart + ", {name: db, namespace: apps, secretName: packed}]": {diff.Harmless, "Creates     in the guest: Helm release apps/db"},
	} {
		s := runningScenario(t, withWeb)
		live := append(slices.Collect(maps.Values(s.Resources())), s.asFile().With("status", s.Status))
		for _, old := range [][]simhost.Object{live, {s.asFile(), asInput(s.host.Input)}} {
			answer := s.edit(edit).askDiff(t, old, asInput(s.host.Input))
			wantSame(t, "the impact in\n"+answer.Text(), want.impact, answer.Impact)
			wantIn(t, "the answer to "+edit, answer.Text(), want.line)
		}
	}
}

func TestAChartCannotUseTheSecretOfEnforcedBackups(t *testing.T) {
	const input = `enforced: {datastore: {backup: {bucket: {url: "s3://snapshots/{namespace}?region=eu-west-1", secretName: reserved}, unencrypted: true}}}`
	for _, fields := range []string{`repositorySecretName: reserved`, `valuesFrom: [{secretName: reserved}]`} {
		newScenario(t, webWith(fields)).input(input).isRefused("reserved for the platform's backups")
	}
	// Values name objects in the guest.
	s := newScenario(t, webWith(`values: {image: web, secretName: reserved}`)).input(input)
	s.settle()
	wantIn(t, "the values", s.lastChartRun().Releases[0].Values[0].JSON, `"image":"web"`)
}

// Crossplane's cache has each kind at its own pace, so the report can go before the Job that wrote it.
func TestTheLastChartJobIsNotRunAgainWhileItsObjectsGo(t *testing.T) {
	s := runningScenario(t, withWeb).edit(`charts: null`)
	for s.step(); !s.Ready; s.step() {
		s.host.Tick()
	}
	s.reconcile(simhost.Faults{Stale: func(key string) bool { return strings.HasSuffix(key, "-job") }})
	if s.Resource("charts-report-configmap") != nil || len(s.host.ChartJobs()) == 0 {
		t.Fatalf("the Job has not outlasted its report: %v", s.keys("charts"))
	}
	s.becomesReady(func() { wantSame(t, chartsReady, "Available", s.Conditions[chartsReady].Reason) })
	wantSame(t, "what is left", nil, s.keys("charts"))
}
