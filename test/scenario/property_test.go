package scenario

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"pgregory.net/rapid"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// propertyFlags make the run the same every time. For a longer or a different run, pass
// -rapid.checks or -rapid.seed.
var propertyFlags = map[string]string{"rapid.seed": "1", "rapid.checks": "150", "rapid.nofailfile": "true"}

// randomEdits are merge patches for the spec. Some are refused, depending on the edits before them.
var randomEdits = []string{
	`hibernate: true`, `hibernate: false`,
	`version: 1.34.4`, `version: 1.35.1`, `version: 1.36.1`, `version: latest`,
	`controlPlane: {replicas: 1}`, `controlPlane: {replicas: 3}`, `controlPlane: {args: [--v=2]}`, failsItsTrial,
	`controlPlane: {image: example.com/broken}`, `datastore: {etcd: {image: example.com/broken}}`,
	`datastore: {etcd: {members: 1}}`, `datastore: {etcd: {members: 3}}`, `datastore: {etcd: {members: 5}}`,
	`datastore: {etcd: {storage: {size: 8Gi}}}`, `datastore: {kine: {storage: {size: 8Gi}}}`,
	`datastore: {backup: {claimName: snapshots}}`, `datastore: {backup: null}`,
	`endpoint: {type: ClusterIP}`, `endpoint: {type: NodePort}`, `endpoint: {type: LoadBalancer}`,
	`endpoint: {address: api.example.com}`, `endpoint: {address: null}`,
	`agents: [{name: default, replicas: 2, storage: {}}]`, `agents: [{name: default, storage: {size: 20Gi}}]`,
	`agents: [{name: default}]`, `agents: [{name: default, kind: Deployment}]`, `agents: null`,
	`restartedAt: now`, `join: {}`, `join: null`, `labels: {team: a}`, `network: {isolate: false}`,
	`addons: {flatcarUpdates: {delivery: Bundle}}`, `addons: {cortex: {scrape: false}}`, `addons: null`,
	`kubeconfig: {generation: 2}`, `encryption: null`,
	withWeb, webWith(`values: {a: 1}`), `charts: null`,
}

// failsItsTrial is valid, and stops the API server.
const failsItsTrial = `controlPlane: {podTemplate: {spec: {containers: [{name: main, env: [{name: A, value: ` + simhost.StopsProgram + `}]}]}}}`

// invalidEdits are always refused. Some come with a change that would cost data if it were taken.
var invalidEdits = []string{
	`{hibernat: true, agents: null, addons: null}`, `{labels: {"not a label": a}, datastore: {backup: null}}`,
	`{join: {tokenLifetime: 1m}, agents: [{name: default, replicas: 0}]}`, `controlPlane: {replicas: 99}`, `version: 1.20.0`,
}

// invalidInputs are broken, or stricter than the cluster can meet.
var invalidInputs = []string{`{polcy: {}, defaults: null}`, `policy: {podSecurity: strict}`, `defaults: {agents: none}`}

// rotations are the edits that start a rotation of keys.
var rotations = []string{encrypted, rotateKey, `encryption: {generation: 2}`, `encryption: null`, rotateCAs, rotateCAs, `pki: {generation: 2}`}

var randomInputs = []string{
	`defaults: {addons: {cortex: {scrape: false}}}`, `defaults: {addons: {cortex: {enabled: false}}}`,
	`defaults: {agents: [{name: fleet, replicas: 2, storage: {}}]}`, `defaults: {agents: [{name: fleet, storage: {}}]}`,
	`defaults: {labels: {fleet: north}}`, `defaults: null`, `defaults: null`,
	`images: {pullSecrets: [mirror]}`, `images: null`, rolloutSpan, `rollout: null`,
}

// A walk takes one cluster through a random sequence of edits and faults.
type walk struct {
	*scenario
	rt *rapid.T

	// first is the spec that the cluster was created with. keys is the data of the first key Secret that was stored.
	first simhost.Object
	keys  map[string]string

	// wrote holds the fields that the tenant has edited.
	wrote map[string]bool

	// untried is set if failsItsTrial came before the cluster had served, when nothing is tried.
	untried bool

	// orphaned is set once another ManagedCluster has taken the first one's place.
	orphaned bool

	// takeBack undoes the invalid edit that the cluster now has, if it has one.
	takeBack func()

	// goodSpecs and goodInputs are those under which the cluster may run while its spec is held back.
	// There are several if a fault may have kept the last one from being stored or seen.
	goodSpecs, goodInputs []simhost.Object

	keyChecker *keyChecker

	// interrupted collects, over all walks, the stages of a rotation at which the random events began, and healed.
	interrupted *sync.Map
}

func TestNoSequenceOfEditsAndAccidentsLosesACluster(t *testing.T) {
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range propertyFlags {
		if !given[name] {
			if err := flag.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	t.Parallel()

	var interrupted sync.Map
	t.Cleanup(func() {
		narrowed := given["rapid.checks"] || given["rapid.seed"] || strings.Contains(flag.Lookup("test.run").Value.String(), "/")
		for _, stage := range []string{"Trusting", "Switching", "Migrating", "Serving", "Dropping", healed} {
			if _, seen := interrupted.Load(stage); !seen && !narrowed && !t.Failed() {
				t.Errorf("no walk reached %s; change the seed", stage)
			}
		}
	})
	for name, patches := range map[string][]string{
		"k0s on etcd":       {`datastore: {etcd: {}}`},
		"upstream on etcd":  {`distribution: kubernetes`, `datastore: {etcd: {}}`, withThreeReplicas, encrypted},
		"k3s on etcd":       {onK3s, `datastore: {etcd: {}}`, `endpoint: {type: NodePort}`},
		"k0s on SQLite":     {onSQLite, `endpoint: {type: LoadBalancer}`},
		"k3s on PostgreSQL": {onK3s, onPostgres},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(rt *rapid.T) {
				// These draws shift the random stream, so that each kind of cluster gets different sequences from the same seed.
				for range len(name) {
					rapid.Bool().Draw(rt, "offset")
				}
				s := onHost(rt, simhost.New(rapid.Uint64().Draw(rt, "order of applies")), patches...).withPrerequisites()
				(&walk{scenario: s, rt: rt, first: s.Spec, wrote: map[string]bool{}, keyChecker: newKeyChecker(), interrupted: &interrupted}).run()
			})
		})
	}
}

func (w *walk) run() {
	for range rapid.IntRange(0, 3).Draw(w.rt, "calm reconciles") {
		w.reconcileChecked(simhost.Faults{})
		w.tick()
	}
	// Only one walk in seven rotates keys, because a rotation takes several times as long as the rest of a walk.
	if rapid.Uint64().Draw(w.rt, "rotates")*2654435761%7 == 1 {
		w.rotatePartly()
	}
	for range rapid.IntRange(2, 6).Draw(w.rt, "events") {
		w.event()
		w.reconcileChecked(simhost.Faults{
			Unobserved: w.some("unobserved"),
			Stale:      w.some("stale"),
			Failing:    w.some("failing"),
			NoStatus:   rapid.IntRange(0, 5).Draw(w.rt, "status") == 5,
		})
		for range rapid.IntRange(0, 2).Draw(w.rt, "steps of the controllers") {
			w.tick()
		}
	}
	w.endure()
	w.recover()
}

// tick lets the controllers take a step, and checks that the running pods accept each other's keys.
func (w *walk) tick() (moved bool) {
	moved = w.host.Tick()
	w.keyChecker.check(w.scenario)
	return moved
}

// rotatePartly runs a rotation for a random number of steps, so that the random events interrupt it there.
func (w *walk) rotatePartly() {
	for range 4 {
		w.reconcileChecked(simhost.Faults{})
		w.tick()
	}
	edit := rotations[rapid.Uint64().Draw(w.rt, "rotation")*2654435761%uint64(len(rotations))]
	w.rt.Log(edit)
	w.edit(edit)
	for range rapid.Uint64().Draw(w.rt, "steps of the rotation") * 2654435761 % 30 {
		w.reconcileChecked(simhost.Faults{Stale: w.some("stale"), Failing: w.some("failing")})
		w.tick()
	}
	w.interrupted.Store(w.Status.Text("rotation.stage"), true)
}

// some picks resources for a fault: often none, sometimes a few, rarely all.
func (w *walk) some(fault string) func(string) bool {
	share := rapid.SampledFrom([]string{"0", "0", "0", "1", "8", "g"}).Draw(w.rt, fault)
	salt := fmt.Sprint(rapid.Uint8().Draw(w.rt, "salt"))
	return func(key string) bool { return cluster.Hash(salt, key) < share }
}

func (w *walk) event() {
	switch event := rapid.SampledFrom([]string{
		"edit", "edit", "edit", "input", "input", "release", "clock", "address", "deletion", "pod", "terminating", "claim", "orphan", "lost keys",
		"invalid edit", "invalid edit",
	}).Draw(w.rt, "event"); event {
	case "invalid edit":
		w.spoil()
	case "edit":
		w.mend()
		// rapid favours small numbers. The multiplication spreads them, so that every edit has the same chance.
		edit := randomEdits[rapid.Uint64().Draw(w.rt, "edit")*2654435761%uint64(len(randomEdits))]
		w.rt.Log(edit)
		w.edit(edit)
		w.untried = w.untried || (edit == failsItsTrial && w.Status.Get("recorded.startedVersion") == nil)
		field, value, _ := strings.Cut(edit, ": ")
		w.wrote[field] = w.wrote[field] || value != "null"
	case "input":
		w.mend()
		edit := randomInputs[rapid.Uint64().Draw(w.rt, event)*2654435761%uint64(len(randomInputs))]
		w.rt.Log(edit)
		w.input(edit)
	case "release":
		w.host.Put(revision.With("status.resolvedImage", fmt.Sprint("example.com/function:v", rapid.IntRange(2, 4).Draw(w.rt, event))))
	case "terminating":
		set := w.Resource(rapid.SampledFrom([]string{etcdKey, serversKey}).Draw(w.rt, event))
		if pods := w.host.Pods(set); len(pods) > 0 {
			i := rapid.IntRange(0, len(pods)-1).Draw(w.rt, "ordinal")
			w.host.Stuck[pods[i].Name] = true
			w.host.Evict(set, i)
		}
	case "claim":
		if claims := w.scenario.keys("persistentvolumeclaim"); len(claims) > 0 {
			w.host.Put(w.get(rapid.SampledFrom(claims).Draw(w.rt, event)).With(claimSize, "50Gi"))
		}
	case "clock":
		jumps := []time.Duration{time.Hour, 17 * time.Hour, 250 * oneDay, 800 * oneDay, -time.Minute}
		w.host.Now = w.host.Now.Add(rapid.SampledFrom(jumps).Draw(w.rt, event))
	case "address":
		w.host.Ingress = rapid.SampledFrom([][]string{nil, {"203.0.113.8"}, {"lb.example.com"}}).Draw(w.rt, event)
		w.host.Put(simhost.Node("node-1", w.host.Ingress != nil, "InternalIP", "192.0.2.2"))
	case "deletion":
		if object := w.Resource(rapid.SampledFrom([]string{stateKey, apiKey, configKey, kubeconfigKey, serversKey, etcdKey, poolKey}).Draw(w.rt, event)); object != nil {
			w.host.Delete(object)
		}
	case "pod":
		for i, pod := range w.host.Pods(w.Resource(rapid.SampledFrom([]string{etcdKey, serversKey}).Draw(w.rt, event))) {
			w.host.Down[pod.Name] = rapid.Bool().Draw(w.rt, fmt.Sprint("down ", i))
		}
	case "orphan":
		w.Orphan()
		w.scenario, w.orphaned = w.another("demo"), true
	case "lost keys":
		w.loseKeys()
	}
}

// spoil makes the spec or the Input invalid, until mend is called. Accidents go on happening meanwhile.
func (w *walk) spoil() {
	w.mend()
	spec, input := w.Spec, w.host.Input
	w.takeBack = func() { w.Spec, w.host.Input = spec, input }
	i := int(rapid.Uint64().Draw(w.rt, "invalid edit") * 2654435761 % uint64(len(invalidEdits)+len(invalidInputs))) //nolint:gosec // The remainder is small.
	if w.rt.Log(slices.Concat(invalidEdits, invalidInputs)[i]); i < len(invalidEdits) {
		w.edit(invalidEdits[i])
	} else {
		w.input(invalidInputs[i-len(invalidEdits)])
	}
}

func (w *walk) mend() {
	if w.takeBack != nil {
		w.takeBack()
		w.takeBack = nil
	}
}

// endure requires that a cluster which still has an invalid edit says so, and that its control plane is healed if
// it goes on under its last good spec.
func (w *walk) endure() {
	defer w.mend()
	if w.takeBack == nil {
		return
	}
	pass := w.reconcileChecked(simhost.Faults{})
	if pass.Fatal != "" || pass.Conflict != "" || len(pass.Refused) > 0 {
		return
	}
	w.awaits(specAccepted, "InvalidSpec")
	if servers := w.Resource(serversKey); servers != nil && w.Conditions[controlPlaneReady].True && strings.Contains(w.Conditions[specAccepted].Message, goesOn) {
		w.host.Delete(servers)
		w.reconcileChecked(simhost.Faults{})
		w.awaits(controlPlaneReady, "Starting")
		w.get(serversKey)
		w.interrupted.Store(healed, true)
	}
}

// healed is in walk.interrupted once a cluster has been healed under its last good spec.
const healed = "a repair under the last good spec"

// loseKeys deletes keys that are on record, and puts a copy back after one reconcile.
// The copy keeps the annotation with its key. After a failed apply, Crossplane may still refer to the
// Secret, and would never call the function again if that annotation were missing.
func (w *walk) loseKeys() {
	if w.Status.Get("recorded.caFingerprint") == nil {
		return
	}
	saved := w.keySecret()
	w.host.Delete(saved)
	w.reconcile(simhost.Faults{Unobserved: w.some("unobserved"), Stale: w.some("stale")})
	if w.host.Get("Secret", saved.Name()) == nil {
		w.host.Put(saved.With("metadata.labels", nil).With("metadata.ownerReferences", nil))
	}
}

// reconcileChecked runs one reconcile, and requires that it changes no key and deletes nothing that the spec wants.
func (w *walk) reconcileChecked(faults simhost.Faults) simhost.Pass {
	pass := w.reconcile(faults)
	w.rt.Logf("wrote %v, deleted %v %s", pass.Written, pass.Deleted, pass.Fatal)
	var verdict *fnv1.Condition
	for _, c := range pass.Response.GetConditions() {
		if c.GetType() == specAccepted {
			verdict = c
		}
	}
	held := verdict.GetStatus() == fnv1.Status_STATUS_CONDITION_FALSE
	w.noteWhatMayRun(pass, verdict.GetStatus() == fnv1.Status_STATUS_CONDITION_TRUE)
	if composite := simhost.Object(pass.Request.GetObserved().GetComposite().GetResource().AsMap()); composite.Get("status.recorded") != nil {
		wantNotIn(w.t, "the Fatal result of a running cluster", pass.Fatal, "spec is invalid")
	}

	if stored := w.host.Get("Secret", "demo-pki"); w.keys != nil {
		wantSame(w.t, "the keys", w.keys, stored.Data())
	} else if stored != nil {
		w.keys = stored.Data()
	}
	w.podsCanMountNoOtherKeys()
	if servers := w.Resource(serversKey); servers.Int("spec.replicas") > 0 && !w.untried {
		wantNotIn(w.t, "the control plane", fmt.Sprint(servers), simhost.StopsProgram)
	}
	for _, key := range slices.DeleteFunc(slices.Clone(pass.Deleted), isOfTrial) {
		if strings.HasSuffix(key, "-persistentvolumeclaim") && !w.tenantDropped(key) {
			w.t.Fatalf("%s was deleted, and its tenant never asked for that", key)
		}
		if (!held && !specDrops(w.Spec, w.host.Input, key)) || (held && !w.goodSpecDrops(key)) {
			w.t.Fatalf("%s was deleted, and the spec still wants it", key)
		}
	}

	switch {
	case w.takeBack != nil:
	case pass.Fatal != "":
		w.correctSpec(pass.Fatal)
	case verdict.GetReason() == "InvalidSpec":
		w.correctSpec(verdict.GetMessage())
	}
	return pass
}

// noteWhatMayRun keeps goodSpecs and goodInputs up to date. An earlier spec is out of the question
// once the function has seen a later one in its Secret.
func (w *walk) noteWhatMayRun(pass simhost.Pass, accepted bool) {
	data := func(state *fnv1.State) *structpb.Value {
		return state.GetResources()[acceptedKey].GetResource().GetFields()["data"]
	}
	if accepted && proto.Equal(data(pass.Request.GetObserved()), data(pass.Response.GetDesired())) {
		w.goodSpecs, w.goodInputs = nil, nil
	}
	if accepted {
		w.goodSpecs = append(w.goodSpecs, w.Spec)
	}
	if w.host.Input["polcy"] == nil {
		w.goodInputs = append(w.goodInputs, w.host.Input)
	}
}

// goodSpecDrops reports whether a cluster may lose a resource while its present spec is held back.
func (w *walk) goodSpecDrops(key string) bool {
	return slices.ContainsFunc(w.goodSpecs, func(spec simhost.Object) bool {
		return slices.ContainsFunc(w.goodInputs, func(input simhost.Object) bool { return specDrops(spec, input, key) })
	})
}

// correctSpec corrects the spec as a refusal tells the tenant to. Any other Fatal result fails the walk.
func (w *walk) correctSpec(refusal string) {
	switch names := func(path string) bool { return strings.Contains(refusal, "- spec."+path) }; {
	case names("version") && strings.Contains(refusal, "use 1.36"):
		w.edit(`version: 1.36.1`)
	case names("version"):
		w.edit(`version: 1.35.1`)
	case names("pki.generation") && w.Spec["distribution"] == "k3s":
		w.edit(`pki: null`)
	case names("agents") && w.Spec["distribution"] == "kubernetes":
		w.edit(`agents: []`)
	case names("datastore"):
		w.Spec = w.Spec.With("datastore", w.first["datastore"])
	case names("controlPlane.replicas"):
		w.edit(`controlPlane: {replicas: null}`)
	case names("agents[0].storage"):
		w.edit(`agents: null`)
	// The function cannot tell an empty volume that an orphan delete has left from one that holds data.
	case w.keys == nil && strings.Contains(refusal, "demo-pki is missing"):
		for _, claim := range w.host.All("PersistentVolumeClaim") {
			if claim.Name() != "snapshots" {
				w.host.Delete(claim)
			}
		}
	default:
		w.t.Fatalf("the cluster is stuck: %s", refusal)
	}
}

// tenantDropped reports whether the tenant has ever set a claim's component in their own spec.
func (w *walk) tenantDropped(key string) bool {
	return (strings.HasPrefix(key, "agent-") && w.wrote["agents"]) || (strings.HasPrefix(key, "cortex-") && w.wrote["addons"])
}

// specDrops reports whether a spec, with the Input's defaults, does without a resource.
func specDrops(written, input simhost.Object, key string) bool {
	spec := input.Map("defaults").Patched(written)
	pool, fleet := spec.Map("agents.default"), spec.Map("agents.fleet")
	switch {
	case strings.HasPrefix(key, "agent-fleet"):
		return fleet == nil || (strings.Contains(key, "-1-") && fleet.Int("replicas") < 2)
	case key == "agents-secret":
		return spec["agents"] == nil
	case strings.HasPrefix(key, "agent") && pool == nil:
		return true
	case strings.HasPrefix(key, "agent-default."):
		return pool["kind"] == "Deployment" || (strings.Contains(key, "-1-") && pool.Int("replicas") < 2)
	case key == poolKey, key == "agent-default-service":
		return pool["kind"] == "Deployment"
	case key == "agent-default-deployment":
		return pool["kind"] == nil
	case strings.HasSuffix(key, "-networkpolicy") && written.Get("network.isolate") == false:
		return true
	case strings.HasPrefix(key, "charts"):
		return spec["charts"] == nil || strings.HasPrefix(key, "charts-run-")
	case strings.HasPrefix(key, "cortex"):
		return spec.Get("addons.cortex") == nil || spec.Get("addons.cortex.enabled") == false
	}
	return key == joinKey && written["join"] == nil || key == backupKey && written.Get("datastore.backup") == nil
}

// recover ends the faults and removes the bad images. The cluster must then become
// ready without any further help.
func (w *walk) recover() {
	clear(w.host.Down)
	clear(w.host.Stuck)
	w.host.Ingress = []string{"203.0.113.9"}
	// A NodePort cluster is ready only while a node has the address that it advertises.
	w.host.Put(simhost.Node("node-1", true, "InternalIP", "192.0.2.2", "InternalIP", "192.0.2.1"))
	if w.edit(`{hibernate: null, controlPlane: {image: null, podTemplate: null}}`); w.Spec.Get("datastore.etcd") != nil {
		w.edit(`datastore: {etcd: {image: null}}`)
	}

	var pass simhost.Pass
	for range 200 {
		pass = w.reconcileChecked(simhost.Faults{})
		if moved := w.tick(); !moved && !pass.Changed && pass.Fatal == "" && w.Conditions[specAccepted].Reason != "InvalidSpec" {
			wantSame(w.t, "what the host refuses", nil, slices.Collect(maps.Keys(pass.Refused)))
			w.isReady()
			wantSame(w.t, "the rotation", nil, w.Status["rotation"])
			// A ManagedCluster that adopts an encrypted cluster has not asked to decrypt it, although its spec has no encryption.
			adoptedEncrypted := w.orphaned && strings.Contains(w.warnings(), "were encrypted before this ManagedCluster had them")
			wantSame(w.t, "whether Secrets are plain", w.Spec["encryption"] == nil && !adoptedEncrypted, w.keyChecker.written[plain])
			w.holdsGoodCertificates()
			if endpoint := w.Status.Text("endpoint"); w.Spec["distribution"] == "kubernetes" {
				wantSame(w.t, "the kubeconfig's server", endpoint, w.get(kubeconfigKey).Data()["server"])
			} else {
				w.advertises(endpoint)
			}
			return
		}
	}
	w.t.Fatalf("the cluster does not settle: it last wrote %v %s", pass.Written, pass.Fatal)
}
