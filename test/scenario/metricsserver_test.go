package scenario

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon/metricsserver"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	withMetricsServer    = `addons: {metricsServer: {}}`
	withoutMetricsServer = `addons: {metricsServer: {enabled: false}}`
)

// metricsServer returns our Deployment in the guest, or nil.
func (s *scenario) metricsServer() simhost.Object {
	s.t.Helper()
	return s.guest().Get(parseObject(s.t, `{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: kube-system, name: managed-cluster-metrics-server}}`))
}

// metricsAPI returns what the helper is told about the APIService, or nil.
func (s *scenario) metricsAPI() *protocol.MetricsAPI {
	s.t.Helper()
	var guest protocol.Guest
	if err := json.Unmarshal([]byte(s.get(bundleKey).Data()[protocol.GuestFile]), &guest); err != nil {
		s.t.Fatalf("the helper's config: %v", err)
	}
	return guest.MetricsAPI
}

func (s *scenario) runsMetricsServer(want bool) {
	s.t.Helper()
	api := s.metricsAPI()
	wantSame(s.t, "whether the guest has metrics-server", want, s.metricsServer() != nil)
	wantSame(s.t, "whether the helper registers its API", want, api != nil && !api.Off)
}

// beforeMetricsServer runs a new cluster as a release without the add-on did, and then upgrades the function.
func (s *scenario) beforeMetricsServer() *scenario {
	s.t.Helper()
	f := s.host.Function.(*function)
	all := f.Components
	f.Components = slices.DeleteFunc(slices.Clone(all), func(c component.Component) bool { return c.Name == metricsserver.Component.Name })
	s.becomesReady()
	f.Components = all
	return s
}

func TestANewUpstreamGuestHasMetricsServerUntilItIsTurnedOff(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream)
	s.runsMetricsServer(true)
	// Running clusters depend on these names.
	wantFields(t, s.Status, `recorded.metricsServer: default`)
	wantSame[any](t, "the selector", map[string]any{"managedcluster.fn.crossplane.io/role": "metrics-server"}, s.metricsServer().Get("spec.selector.matchLabels"))
	wantNotIn(t, "the add-ons", s.get(bundleKey).Data()["addons.yaml"], "insecure", "APIService")
	wantIn(t, "the helper's warning", s.metricsAPI().IfTaken, "set spec.addons.metricsServer.enabled to false")

	s.edit(withoutMetricsServer).staysUndisturbed()
	s.runsMetricsServer(false)
	wantSame(t, "the helper's config", &protocol.MetricsAPI{Service: "managed-cluster-metrics-server", Off: true}, s.metricsAPI())

	s.edit(`addons: null`).staysUndisturbed()
	s.runsMetricsServer(true)

	s.host.Delete(s.get(stateKey))
	s.staysUndisturbed()
	s.runsMetricsServer(true)
}

func TestAnExistingGuestGetsMetricsServerOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	s := fromSecondRelease(t, "kubernetes")
	s.host.Report = func(_ string, report *protocol.Report) { report.KeepsMetricsAPI = false }
	s.becomesReady()
	wantSame(t, "the helper's config", nil, s.metricsAPI())
	wantSame(t, "the add-ons", nil, slices.DeleteFunc(identities(s.stack("addons.yaml")), func(name string) bool { return !strings.Contains(name, "metrics") }))

	s.edit(withMetricsServer).staysUndisturbed()
	s.awaits(addonsReady, "RestartNeeded", "spec.restartedAt")
	s.host.Report = nil
	s.edit(`restartedAt: "2030-03-01T00:00:00Z"`).becomesReady().runsMetricsServer(true)

	s.edit(`addons: {metricsServer: null}`).becomesReady().runsMetricsServer(false)
}

func TestARestoredGuestHasMetricsServerIfItsSnapshotHad(t *testing.T) {
	t.Parallel()
	for want, old := range map[bool]*scenario{true: runningScenario(t, onUpstream), false: fromSecondRelease(t, "kubernetes").becomesReady()} {
		s := newScenario(t, onUpstream, withRestore).isRestoring()
		s.restoreReports(old.snapshot()).becomesReady().runsMetricsServer(want)
	}

	// A restore under another name finds the snapshot's Deployment, whose selector cannot change.
	s := runningScenario(t, onUpstream)
	wantSame(t, "the selector", s.metricsServer().Get("spec.selector"), s.another("other").becomesReady().metricsServer().Get("spec.selector"))
}

func TestMetricsServerTrustsTheCAsThatKubeletsMayHave(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream)
	trusted := func() string {
		return s.metricsServer().Text("spec.template.metadata.annotations", "managedcluster.fn.crossplane.io/kubelet-cas")
	}
	old := s.get(keysKey).Data()["ca.crt"]
	wantSame(t, "the CAs", old, trusted())

	var whileRejoining string
	s.edit(`pki: {generation: 1}`).rotates(func() {
		if s.Status.Text("rotation.stage") == "Migrating" {
			whileRejoining = trusted()
		}
	})
	current := s.host.Get("Secret", s.Status.Text("pki.secretName")).Data()["ca.crt"]
	wantIn(t, "the CAs while nodes rejoin", whileRejoining, old, current)
	wantSame(t, "the CAs after the rotation", current, trusted())
}

func TestMetricsServerTakesOverridesAndTheMirror(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream)
	s.input(`images: {registry: mirror.example.com}`).edit(`addons: {metricsServer: {resources: {requests: {memory: 1Gi}}, podTemplate: {spec: {nodeSelector: {pool: a}}}}}`).becomesReady()
	wantFields(t, s.metricsServer(), `
spec.template.spec.containers.main.image: mirror.example.com/metrics-server/metrics-server:v0.8.1
spec.template.spec.containers.main.resources.requests.memory: 1Gi
spec.template.spec.nodeSelector.pool: a`)
}

func TestMetricsServerWarnsOfKubeletsThatItCannotVerify(t *testing.T) {
	t.Parallel()
	const warning = "metrics-server cannot verify the kubelets"
	s := runningScenario(t, onUpstream, `controlPlane: {config: {kubelet: {serverTLSBootstrap: false}}}`)
	wantIn(t, "the warnings", s.warnings(), warning)
	wantNotIn(t, "the warnings", s.edit(withoutMetricsServer).becomesReady().warnings(), warning)
}

func TestK0sAndK3sKeepTheirOwnMetricsServer(t *testing.T) {
	t.Parallel()
	for shape, flag := range map[string]string{`distribution: k0s`: "--disable-components=metrics-server", onK3s: "--disable=metrics-server"} {
		t.Run(flag, func(t *testing.T) {
			disabled := `controlPlane: {args: [` + flag + `]}`
			s := runningScenario(t, shape)
			s.edit(withMetricsServer).staysUndisturbed()
			if api := s.metricsAPI(); s.metricsServer() != nil || api.Service != "metrics-server" || api.Mark == "" || api.Off {
				t.Errorf("the helper is told %+v, and the guest has %v", api, s.metricsServer())
			}
			wantSame(t, "whether the API is off", true, s.edit(withoutMetricsServer, disabled).becomesReady().metricsAPI().Off)
			wantSame(t, "the config with the flag alone", nil, runningScenario(t, shape, disabled).metricsAPI())

			newScenario(t, shape, withoutMetricsServer).isRefused("spec.addons.metricsServer.enabled", flag)
			newScenario(t, shape, withMetricsServer, disabled).isRefused("spec.addons.metricsServer", "spec.controlPlane turns off")
			newScenario(t, shape, `addons: {metricsServer: {image: a, resources: {limits: {cpu: 1}}, podTemplate: {spec: {}}}}`).
				isRefused("metricsServer.image", "metricsServer.resources", "metricsServer.podTemplate", flag)
			wantIn(t, "the warnings", newScenario(t, shape).input(`defaults: {`+withoutMetricsServer+`}`).becomesReady().warnings(), "is not used", flag)
		})
	}
}

func TestAChartOfMetricsServerIsToldOfTheClustersOwn(t *testing.T) {
	t.Parallel()
	const chart = `charts: [{name: usage, namespace: usage, chart: "oci://registry.example.com/charts/metrics-server", version: 3.13.0}]`
	const warning = "spec.charts[0] seems to install a second metrics-server"
	warnings := func(patches ...string) string {
		s := newScenario(t, append(patches, chart)...)
		s.settle()
		return s.warnings()
	}
	wantIn(t, "the warnings", warnings(onUpstream), warning, "spec.addons.metricsServer.enabled")
	wantIn(t, "the warnings on k0s", warnings(), warning, "--disable-components=metrics-server")
	wantNotIn(t, "the warnings once ours is off", warnings(onUpstream, withoutMetricsServer), warning)
}
