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

// fromFirstRelease returns a cluster of commit 7fa51fb, whose pods have no helper.
func fromFirstRelease(t *testing.T, name string) *scenario {
	t.Helper()
	return fromRecording(t, "release-1/"+name)
}

// fromSecondRelease returns a cluster of commit fb02d39.
func fromSecondRelease(t *testing.T, name string) *scenario {
	t.Helper()
	return fromRecording(t, "release-2/"+name)
}

// fromRecording returns a cluster that runs as a release composed it, just before
// the current function is called for the first time.
func fromRecording(t *testing.T, name string) *scenario {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	recording := parseObject(t, string(text))

	// The recording lacks the keys, and the Secrets that are made from them.
	s := newScenario(t).withPrerequisites()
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
	s.ReplaceResources(resources)
	s.upgraded = true
	s.host.Put(revision.With("status.resolvedImage", "example.com/function:v2"))
	s.Status = s.Status.With("recorded", resources[stateKey].Map("data"))
	for s.host.Tick() {
	}
	return s
}

// mounted returns the keys, config, templates and manifests that running pods depend on.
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
	all["manifests"] = s.get(bundleKey).Data()["manifests.yaml"]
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
	for _, name := range []string{"everything", "ephemeral", "postgres", "kubernetes"} {
		t.Run(name, func(t *testing.T) {
			s := fromSecondRelease(t, name)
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

func TestPodsOfTheFirstReleaseRestartOnce(t *testing.T) {
	t.Parallel()
	for name, workloads := range map[string][]string{
		"postgres":   {serversKey},
		"everything": {serversKey, etcdKey, poolKey, "agent-burst-deployment"},
	} {
		t.Run(name, func(t *testing.T) {
			s := fromFirstRelease(t, name)
			keys, claims := s.get(keysKey).Data(), s.claimUIDs()
			h := s.settle()
			s.isReady()
			s.startsEveryPodOf(h, workloads...)
			s.rolloutIsPending(false)
			wantSame(t, "the deleted resources", nil, h.deleted)
			wantSame(t, "the keys", keys, s.get(keysKey).Data())
			wantSame(t, "the claims", claims, s.claimUIDs())
			s.staysUndisturbed()
		})
	}
}

func (s *scenario) claimUIDs() map[string]string {
	uids := map[string]string{}
	for _, claim := range s.host.All("PersistentVolumeClaim") {
		uids[claim.Name()] = claim.Text("metadata.uid")
	}
	return uids
}

// Commit fb02d39 added a settings hash to the workloads of commit 7fa51fb, but kept their pods. So a
// workload can have a current hash and no helper.
func TestPodsThatTheSecondReleaseKeptWithoutAHelperRestartOnce(t *testing.T) {
	t.Parallel()
	s, annotations := fromFirstRelease(t, "postgres"), fromSecondRelease(t, "postgres").get(serversKey).Map("metadata.annotations")
	s.host.Put(s.get(serversKey).With("metadata.annotations", annotations))
	s.startsEveryPodOf(s.settle(), serversKey)
	s.isReady()
}

func TestAControlPlaneOfTheFirstReleaseWithEphemeralDataIsLeftUntouched(t *testing.T) {
	t.Parallel()
	s := fromFirstRelease(t, "ephemeral")
	untouched := func() []any {
		return []any{s.get(serversKey)["spec"], s.get(configKey)["data"], s.get(bundleKey)["data"], s.get("pod-keys-secret")["data"]}
	}
	before := untouched()
	s.staysUndisturbed()
	s.awaits(controlPlaneReady, "RestartNeeded", "ephemeral", "spec.restartedAt")
	s.rolloutIsPending(true)

	s.host.Now = s.host.Now.Add(250 * oneDay) // A renewal is now due.
	s.edit(`{controlPlane: {config: {debug: true}}, manifests: [` + configMapNamed("a") + `]}`).staysUndisturbed()
	s.awaits(manifestsApplied, "RestartNeeded")
	wantSame(t, "the StatefulSet and what its pod mounts", before, untouched())

	s.startsEveryPodOf(s.edit(`restartedAt: now`).settle(), serversKey)
	s.isReady()
	s.rolloutIsPending(false)
}

func TestAnEphemeralEtcdOfTheFirstReleaseKeepsItsPod(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `datastore: {etcd: {storage: {ephemeral: true}}}`)
	s.upgraded = true
	old := fromFirstRelease(t, "everything").get(etcdKey)
	s.host.Put(s.get(etcdKey).With("metadata.annotations", old.Map("metadata.annotations")).With("spec.template", old.Map("spec.template")))
	for s.host.Tick() {
	}

	s.staysUndisturbed()
	s.isReady()
	s.rolloutIsPending(true)
	wantIn(t, "the warnings", s.warnings(), "etcd", "ephemeral", "spec.restartedAt")
}

func TestOnlyAWorkloadWhoseOwnSettingsChangeTakesTheNewTemplate(t *testing.T) {
	t.Parallel()
	s := fromSecondRelease(t, "everything")
	s.settle()
	s.edit(`{join: {tokenLifetime: 1h}, controlPlane: {replicas: 3, config: {}}, endpoint: {annotations: {a: b}}}`).input(`policy: {versions: ">=1.30"}`).staysUndisturbed()

	h := s.edit(`controlPlane: {args: [--debug]}`).settle()
	s.startsEveryPodOf(h, serversKey)
	s.rolloutIsPending(true) // etcd and the pools still have their old templates.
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
		s := fromSecondRelease(t, "postgres").edit(edit)
		s.startsEveryPodOf(s.settle(), serversKey)
		s.rolloutIsPending(false)
	}
}

func TestRenewalAndHealingGoOnWithTheOldTemplate(t *testing.T) {
	t.Parallel()
	s := fromSecondRelease(t, "everything")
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
	s := fromSecondRelease(t, "postgres").input(rolloutSpan)
	moment := rollout.Moment(&cluster.Cluster{Name: "demo", Namespace: simhost.Namespace, Rollout: cluster.Span{From: spanStart, Over: 4 * time.Hour}})
	s.host.Now = moment.Add(-3 * time.Minute)
	s.staysUndisturbed()
	wantSame(t, "the time to the next call", 3*time.Minute, s.step().Response.GetMeta().GetTtl().AsDuration())

	s.host.Now = moment
	s.step()
	s.rolloutIsPending(true) // The rollout is pending until the pod has been replaced.
	s.startsEveryPodOf(s.settle(), serversKey)
	s.rolloutIsPending(false)
}

func TestASpanThatIsOverMovesNoCluster(t *testing.T) {
	t.Parallel()
	s := fromSecondRelease(t, "postgres").input(rolloutSpan)
	s.host.Now = spanStart.Add(5 * time.Hour)
	s.staysUndisturbed()
}

func TestOnlyItsTenantRestartsAClusterWhoseDataIsEphemeral(t *testing.T) {
	t.Parallel()
	s := fromSecondRelease(t, "ephemeral").input(rolloutSpan)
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
	s := fromSecondRelease(t, "postgres")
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
	const firstRelease = `certificatesExpireAt: {}, endpoint: {}, kubeconfigSecretName: {}, recorded: {}, version: {}, warnings: {}`
	for more, served := range map[string]bool{``: false, `, rolloutPending: {}, encryption: {}, pki: {}, rotation: {}`: true} {
		s := fromSecondRelease(t, "postgres")
		s.Status = s.Status.With("rolloutPending", nil).With("activity", nil)
		s.host.Schema = parseObject(t, `properties: {status: {properties: {`+firstRelease+more+`}}}`)
		s.staysUndisturbed()
		wantSame(t, "status.rolloutPending is set", served, s.Status["rolloutPending"] != nil)
		for _, name := range []string{"activity", "observedGeneration", "acceptedDigest", "fixed"} {
			wantSame(t, "status."+name, nil, s.Status[name])
		}

		s.input(`defaults: {encryption: {}}`).settle()
		for _, name := range []string{"pki", "encryption"} {
			wantSame(t, "status."+name+" is set", served, s.Status[name] != nil)
		}
	}
}

// The first status is written before the schema has been fetched.
func TestANewClustersFirstStatusFitsTheOldestXRD(t *testing.T) {
	t.Parallel()
	s := fromSecondRelease(t, "postgres")
	s.host.Schema = parseObject(t, `properties: {status: {properties: {recorded: {}}}}`)
	s.Orphan()
	adopter := s.another("demo")
	adopter.step()
	for name := range adopter.Status {
		wantIn(t, "the first release's fields", "certificatesExpireAt endpoint kubeconfigSecretName recorded version warnings", name)
	}
}
