package scenario

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const rolloutSpan = `rollout: {from: "2030-03-02T00:00:00Z", over: 4h}`

var spanStart = time.Date(2030, time.March, 2, 0, 0, 0, 0, time.UTC)

// fromFirstRelease returns a cluster that runs as format 1 composed it, just before
// the current function is called for the first time.
func fromFirstRelease(t *testing.T, name string) *scenario {
	t.Helper()
	text, err := os.ReadFile("testdata/release-1/" + name + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	recording := parseObject(t, string(text))

	// The recording lacks the keys, and the Secrets that are made from them.
	s := newScenario(t).furnish()
	s.Spec = recording.Map("spec")
	s.becomesReady()
	resources := map[string]simhost.Object{}
	for key := range recording.Map("resources") {
		resources[key] = recording.Map("resources", key)
	}
	for _, entry := range []string{"data.caFingerprint", "data.keysDigest"} {
		resources[stateKey] = resources[stateKey].With(entry, s.get(stateKey).Get(entry))
	}
	for key, object := range s.Resources() {
		if resources[key] == nil && (object.Kind() != "Secret" || key == "data-source-secret") {
			s.host.Delete(object)
		}
	}
	s.Inherit(resources)
	s.upgraded = true
	s.Status = s.Status.With("recorded", resources[stateKey].Map("data"))
	for s.host.Tick() {
	}
	return s
}

// mounted is all that running pods depend on.
func (s *scenario) mounted() map[string]any {
	all := map[string]any{"keys": s.get(keysKey).Data(), "config": s.get(configKey)["data"]}
	for key, template := range s.podTemplates() {
		if !strings.HasSuffix(key, "job") {
			all[key] = template
		}
	}
	for _, object := range slices.Concat(s.provided(), s.stack("addons.yaml")) {
		all["guest "+object.Kind()+object.Name()] = object.Get("spec.template")
	}
	for _, key := range []string{"pools", "addon-objects", "endpoints-port", "manifests.yaml"} {
		all[key] = s.get(bundleKey).Data()[key]
	}
	return all
}

func (s *scenario) rolloutIsPending(want bool) {
	s.t.Helper()
	wantSame[any](s.t, "status.rolloutPending", want, s.Status["rolloutPending"])
}

// startsEveryPodOf requires that a history has replaced each pod of the workloads once.
func (s *scenario) startsEveryPodOf(h history, keys ...string) {
	s.t.Helper()
	var want []string
	for _, key := range keys {
		for _, pod := range s.host.Pods(s.get(key)) {
			want = append(want, pod.Name)
		}
	}
	wantSame(s.t, "the pods that started", slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(h.started)))
}

func TestANewReleaseRestartsNoPod(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"everything", "ephemeral", "postgres"} {
		t.Run(name, func(t *testing.T) {
			s := fromFirstRelease(t, name)
			before := s.mounted()
			s.staysUndisturbed()
			s.isReady()
			s.rolloutIsPending(true)
			wantSame(t, "what pods depend on", before, s.mounted())

			s.host.Evict(s.get(serversKey), 0)
			wantSame(t, "the pods that an eviction starts", s.podNames(serversKey, 0), s.settle().started)
			s.isReady()
			wantSame(t, "what pods depend on after an eviction", before, s.mounted())

			s.edit(`restartedAt: now`).becomesReady().rolloutIsPending(false)
			wantSame[any](t, "the keys", before["keys"], s.get(keysKey).Data())
			s.edit(`restartedAt: null`).staysUndisturbed()
		})
	}
}

func TestOnlyAWorkloadWhoseOwnSettingsChangeTakesTheNewTemplate(t *testing.T) {
	t.Parallel()
	s := fromFirstRelease(t, "everything")
	s.settle()
	s.edit(`{join: {tokenLifetime: 1h}, controlPlane: {replicas: 3, config: {}}, endpoint: {annotations: {a: b}}}`).input(`policy: {versions: ">=1.30"}`).staysUndisturbed()

	h := s.edit(`controlPlane: {args: [--debug]}`).settle()
	s.startsEveryPodOf(h, serversKey)
	wantIn(t, "the config", asYAML(t, s.config()), "overlay-encap")
	s.rolloutIsPending(true) // for etcd and the pools
}

func TestAnEditThatMeetsTheUpgradeTakesEffect(t *testing.T) {
	t.Parallel()
	for _, edit := range []string{
		`version: 1.34.4`,
		`controlPlane: {args: [--debug]}`,
		`controlPlane: {resources: {limits: {memory: 2Gi}}}`,
		`controlPlane: {image: "example.com/k0s:v1.34.3-k0s.0"}`,
		`controlPlane: {config: {spec: {api: {extraArgs: {v: "2"}}}}}`,
		`restartedAt: now`,
	} {
		s := fromFirstRelease(t, "postgres").edit(edit)
		s.startsEveryPodOf(s.settle(), serversKey)
		s.rolloutIsPending(false)
	}
}

func TestRenewalAndHealingGoOnWithTheOldTemplate(t *testing.T) {
	t.Parallel()
	s := fromFirstRelease(t, "everything")
	s.settle()
	pod := s.get(serversKey).Map("spec.template.spec")

	s.host.Delete(s.get(kubeconfigKey))
	s.host.Now = s.host.Now.Add(250 * oneDay)
	s.startsEveryPodOf(s.settle(), serversKey)
	s.holdsGoodCertificates()
	wantSame(t, "the pod", pod, s.get(serversKey).Map("spec.template.spec"))
	s.rolloutIsPending(true)
}

func TestTheInputsSpanMovesAClusterAtItsMoment(t *testing.T) {
	t.Parallel()
	s := fromFirstRelease(t, "postgres").input(rolloutSpan)
	moment := rollout.Moment(&cluster.Cluster{Name: "demo", Namespace: simhost.Namespace, Rollout: cluster.Span{From: spanStart, Over: 4 * time.Hour}})
	s.host.Now = moment.Add(-3 * time.Minute)
	s.staysUndisturbed()
	wantSame(t, "the time to the next call", 3*time.Minute, s.step().Response.GetMeta().GetTtl().AsDuration())

	s.host.Now = moment
	s.step()
	s.rolloutIsPending(true) // until the pod has been replaced
	s.startsEveryPodOf(s.settle(), serversKey)
	s.rolloutIsPending(false)
}

func TestASpanThatIsOverMovesNoCluster(t *testing.T) {
	t.Parallel()
	s := fromFirstRelease(t, "postgres").input(rolloutSpan)
	s.host.Now = spanStart.Add(5 * time.Hour)
	s.staysUndisturbed()
}

func TestOnlyItsTenantRestartsAClusterWhoseDataIsEphemeral(t *testing.T) {
	t.Parallel()
	s := fromFirstRelease(t, "ephemeral").input(rolloutSpan)
	s.host.Now = spanStart.Add(4 * time.Hour)
	s.staysUndisturbed()
	s.input(`{images: {registry: mirror.example.com}, defaults: {labels: {fleet: north}}}`).staysUndisturbed()
	s.rolloutIsPending(true)
	s.startsEveryPodOf(s.edit(`controlPlane: {args: [--debug]}`).settle(), serversKey)
}

func TestAFleetStartsEvenlyOverTheSpan(t *testing.T) {
	t.Parallel()
	var tenths [10]int
	for i := range 1000 {
		c := &cluster.Cluster{Name: fmt.Sprint("demo-", i%10), Namespace: fmt.Sprint("team-", i/10), Rollout: cluster.Span{From: spanStart, Over: 10 * time.Hour}}
		tenths[rollout.Moment(c).Sub(spanStart)/time.Hour]++
	}
	if slices.Min(tenths[:]) < 70 || slices.Max(tenths[:]) > 130 {
		t.Errorf("the tenths of the span have %v of 1,000 clusters", tenths)
	}
}

func TestHibernationWakesOnTheNewTemplates(t *testing.T) {
	t.Parallel()
	s := fromFirstRelease(t, "postgres")
	s.edit(`hibernate: true`).settle()
	s.edit(`hibernate: false`).becomesReady().rolloutIsPending(false)
}

func TestTheInputCannotAskForWhatOnlyATenantMay(t *testing.T) {
	t.Parallel()
	newScenario(t).input(`defaults: {restartedAt: now}`).isRefused("input.defaults.restartedAt", "use rollout")
	newScenario(t).input(`defaults: {datastore: {confirmMove: a}}`).isRefused("input.defaults.datastore.confirmMove")
	newScenario(t).input(`rollout: {from: tomorrow}`).isRefused("input.rollout.from", "input.rollout.over")
}

func TestAnXRDOfTheFirstReleaseIsGivenNoStatusFieldThatItLacks(t *testing.T) {
	t.Parallel()
	for fields, want := range map[string]any{`{endpoint: {}}`: nil, `{rolloutPending: {}}`: true} {
		s := fromFirstRelease(t, "postgres")
		s.Status = s.Status.With("rolloutPending", nil)
		s.host.Schema = parseObject(t, `properties: {status: {properties: `+fields+`}}`)
		s.staysUndisturbed()
		wantSame(t, "status.rolloutPending under "+fields, want, s.Status["rolloutPending"])
	}
}
