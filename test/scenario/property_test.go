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
	`controlPlane: {replicas: 1}`, `controlPlane: {replicas: 3}`, `controlPlane: {args: [--debug]}`,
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
}

// rotations are the edits that start a rotation of keys.
var rotations = []string{encrypted, rotateKey, `encryption: {generation: 2}`, `encryption: null`, rotateCAs, rotateCAs, `pki: {generation: 2}`}

var randomInputs = []string{
	`defaults: {addons: {cortex: {scrape: false}}}`, `defaults: {addons: {cortex: {enabled: false}}}`,
	`defaults: {agents: [{name: fleet, replicas: 2, storage: {}}]}`, `defaults: {agents: [{name: fleet, storage: {}}]}`,
	`defaults: {labels: {fleet: north}}`, `defaults: null`, `defaults: null`,
	`images: {pullSecrets: [mirror]}`, `images: null`, rolloutSpan, `rollout: null`,
}

// A trial takes one cluster through a random sequence of edits and faults.
type trial struct {
	*scenario
	rt *rapid.T

	// first is the spec that the cluster was created with. keys is the data of the first key Secret that was stored.
	first simhost.Object
	keys  map[string]string

	// wrote holds the fields that the tenant has edited.
	wrote map[string]bool

	keyChecker *keyChecker

	// interrupted collects, over all trials, the stages of a rotation at which the random events began.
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
		for _, stage := range []string{"Trusting", "Switching", "Migrating", "Serving", "Dropping"} {
			if _, seen := interrupted.Load(stage); !seen && !narrowed && !t.Failed() {
				t.Errorf("no trial cut a rotation off at %s; change the seed", stage)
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
				(&trial{scenario: s, rt: rt, first: s.Spec, wrote: map[string]bool{}, keyChecker: newKeyChecker(), interrupted: &interrupted}).run()
			})
		})
	}
}

func (tr *trial) run() {
	for range rapid.IntRange(0, 3).Draw(tr.rt, "calm reconciles") {
		tr.reconcileChecked(simhost.Faults{})
		tr.tick()
	}
	// Only one trial in seven rotates keys, because a rotation takes several times as long as the rest of a trial.
	if rapid.Uint64().Draw(tr.rt, "rotates")*2654435761%7 == 1 {
		tr.rotatePartly()
	}
	for range rapid.IntRange(2, 6).Draw(tr.rt, "events") {
		tr.event()
		tr.reconcileChecked(simhost.Faults{
			Unobserved: tr.some("unobserved"),
			Stale:      tr.some("stale"),
			Failing:    tr.some("failing"),
			NoStatus:   rapid.IntRange(0, 5).Draw(tr.rt, "status") == 5,
		})
		for range rapid.IntRange(0, 2).Draw(tr.rt, "steps of the controllers") {
			tr.tick()
		}
	}
	tr.recover()
}

// tick lets the controllers take a step, and checks that the running pods accept each other's keys.
func (tr *trial) tick() (moved bool) {
	moved = tr.host.Tick()
	tr.keyChecker.check(tr.scenario)
	return moved
}

// rotatePartly runs a rotation for a random number of steps, so that the random events interrupt it there.
func (tr *trial) rotatePartly() {
	for range 4 {
		tr.reconcileChecked(simhost.Faults{})
		tr.tick()
	}
	edit := rotations[rapid.Uint64().Draw(tr.rt, "rotation")*2654435761%uint64(len(rotations))]
	tr.rt.Log(edit)
	tr.edit(edit)
	for range rapid.Uint64().Draw(tr.rt, "steps of the rotation") * 2654435761 % 30 {
		tr.reconcileChecked(simhost.Faults{Stale: tr.some("stale"), Failing: tr.some("failing")})
		tr.tick()
	}
	tr.interrupted.Store(tr.Status.Text("rotation.stage"), true)
}

// some picks resources for a fault: often none, sometimes a few, rarely all.
func (tr *trial) some(fault string) func(string) bool {
	share := rapid.SampledFrom([]string{"0", "0", "0", "1", "8", "g"}).Draw(tr.rt, fault)
	salt := fmt.Sprint(rapid.Uint8().Draw(tr.rt, "salt"))
	return func(key string) bool { return cluster.Hash(salt, key) < share }
}

func (tr *trial) event() {
	switch event := rapid.SampledFrom([]string{
		"edit", "edit", "edit", "input", "input", "release", "clock", "address", "deletion", "pod", "terminating", "claim", "orphan", "lost keys",
	}).Draw(tr.rt, "event"); event {
	case "edit":
		// rapid favours small numbers. The multiplication spreads them, so that every edit has the same chance.
		edit := randomEdits[rapid.Uint64().Draw(tr.rt, "edit")*2654435761%uint64(len(randomEdits))]
		tr.rt.Log(edit)
		tr.edit(edit)
		field, value, _ := strings.Cut(edit, ": ")
		tr.wrote[field] = tr.wrote[field] || value != "null"
	case "input":
		edit := randomInputs[rapid.Uint64().Draw(tr.rt, event)*2654435761%uint64(len(randomInputs))]
		tr.rt.Log(edit)
		tr.input(edit)
	case "release":
		tr.host.Put(revision.With("status.resolvedImage", fmt.Sprint("example.com/function:v", rapid.IntRange(2, 4).Draw(tr.rt, event))))
	case "terminating":
		set := tr.Resource(rapid.SampledFrom([]string{etcdKey, serversKey}).Draw(tr.rt, event))
		if pods := tr.host.Pods(set); len(pods) > 0 {
			i := rapid.IntRange(0, len(pods)-1).Draw(tr.rt, "ordinal")
			tr.host.Stuck[pods[i].Name] = true
			tr.host.Evict(set, i)
		}
	case "claim":
		if claims := tr.scenario.keys("persistentvolumeclaim"); len(claims) > 0 {
			tr.host.Put(tr.get(rapid.SampledFrom(claims).Draw(tr.rt, event)).With(claimSize, "50Gi"))
		}
	case "clock":
		jumps := []time.Duration{time.Hour, 17 * time.Hour, 250 * oneDay, 800 * oneDay, -time.Minute}
		tr.host.Now = tr.host.Now.Add(rapid.SampledFrom(jumps).Draw(tr.rt, event))
	case "address":
		tr.host.Ingress = rapid.SampledFrom([][]string{nil, {"203.0.113.8"}, {"lb.example.com"}}).Draw(tr.rt, event)
		tr.host.Put(simhost.Node("node-1", tr.host.Ingress != nil, "InternalIP", "192.0.2.2"))
	case "deletion":
		if object := tr.Resource(rapid.SampledFrom([]string{stateKey, apiKey, configKey, kubeconfigKey, serversKey, etcdKey, poolKey}).Draw(tr.rt, event)); object != nil {
			tr.host.Delete(object)
		}
	case "pod":
		for i, pod := range tr.host.Pods(tr.Resource(rapid.SampledFrom([]string{etcdKey, serversKey}).Draw(tr.rt, event))) {
			tr.host.Down[pod.Name] = rapid.Bool().Draw(tr.rt, fmt.Sprint("down ", i))
		}
	case "orphan":
		tr.Orphan()
		tr.scenario = tr.another("demo")
	case "lost keys":
		tr.loseKeys()
	}
}

// loseKeys deletes keys that are on record, and puts a copy back after one reconcile.
// The copy keeps the annotation with its key. After a failed apply, Crossplane may still refer to the
// Secret, and would never call the function again if that annotation were missing.
func (tr *trial) loseKeys() {
	if tr.Status.Get("recorded.caFingerprint") == nil {
		return
	}
	saved := tr.keySecret()
	tr.host.Delete(saved)
	tr.reconcile(simhost.Faults{Unobserved: tr.some("unobserved"), Stale: tr.some("stale")})
	if tr.host.Get("Secret", saved.Name()) == nil {
		tr.host.Put(saved.With("metadata.labels", nil).With("metadata.ownerReferences", nil))
	}
}

// reconcileChecked runs one reconcile, and requires that it changes no key and deletes nothing that the spec wants.
func (tr *trial) reconcileChecked(faults simhost.Faults) simhost.Pass {
	pass := tr.reconcile(faults)
	tr.rt.Logf("wrote %v, deleted %v %s", pass.Written, pass.Deleted, pass.Fatal)
	if pass.Fatal != "" {
		tr.correctSpec(pass.Fatal)
	}

	if stored := tr.host.Get("Secret", "demo-pki"); tr.keys != nil {
		wantSame(tr.t, "the keys", tr.keys, stored.Data())
	} else if stored != nil {
		tr.keys = stored.Data()
	}
	tr.podsCanMountNoOtherKeys()
	for _, key := range pass.Deleted {
		if strings.HasSuffix(key, "-persistentvolumeclaim") && !tr.tenantDropped(key) {
			tr.t.Fatalf("%s was deleted, and its tenant never asked for that", key)
		}
		if !tr.specDrops(key) {
			tr.t.Fatalf("%s was deleted, and the spec still wants it", key)
		}
	}
	return pass
}

// correctSpec corrects the spec as a refusal tells the tenant to. Any other Fatal result fails the trial.
func (tr *trial) correctSpec(refusal string) {
	switch names := func(path string) bool { return strings.Contains(refusal, "- spec."+path) }; {
	case names("version") && strings.Contains(refusal, "use 1.36"):
		tr.edit(`version: 1.36.1`)
	case names("version"):
		tr.edit(`version: 1.35.1`)
	case names("pki.generation") && tr.Spec["distribution"] == "k3s":
		tr.edit(`pki: null`)
	case names("agents") && tr.Spec["distribution"] == "kubernetes":
		tr.edit(`agents: []`)
	case names("datastore"):
		tr.Spec = tr.Spec.With("datastore", tr.first["datastore"])
	case names("controlPlane.replicas"):
		tr.edit(`controlPlane: {replicas: null}`)
	case names("agents[0].storage"):
		tr.edit(`agents: null`)
	// The function cannot tell an empty volume that an orphan delete has left from one that holds data.
	case tr.keys == nil && strings.Contains(refusal, "demo-pki is missing"):
		for _, claim := range tr.host.All("PersistentVolumeClaim") {
			if claim.Name() != "snapshots" {
				tr.host.Delete(claim)
			}
		}
	default:
		tr.t.Fatalf("the cluster is stuck: %s", refusal)
	}
}

// tenantDropped reports whether the tenant has ever set a claim's component in their own spec.
func (tr *trial) tenantDropped(key string) bool {
	return (strings.HasPrefix(key, "agent-") && tr.wrote["agents"]) || (strings.HasPrefix(key, "cortex-") && tr.wrote["addons"])
}

// specDrops reports whether the present spec, with its defaults, does without a resource.
func (tr *trial) specDrops(key string) bool {
	spec := tr.host.Input.Map("defaults").Patched(tr.Spec)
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
	case strings.HasSuffix(key, "-networkpolicy") && tr.Spec.Get("network.isolate") == false:
		return true
	case strings.HasPrefix(key, "cortex"):
		return spec.Get("addons.cortex") == nil || spec.Get("addons.cortex.enabled") == false
	}
	return key == joinKey && tr.Spec["join"] == nil || key == backupKey && tr.Spec.Get("datastore.backup") == nil
}

// recover ends the faults and removes the bad images. The cluster must then become
// ready without any further help.
func (tr *trial) recover() {
	clear(tr.host.Down)
	clear(tr.host.Stuck)
	tr.host.Ingress = []string{"203.0.113.9"}
	// A NodePort cluster is ready only while a node has the address that it advertises.
	tr.host.Put(simhost.Node("node-1", true, "InternalIP", "192.0.2.2", "InternalIP", "192.0.2.1"))
	if tr.edit(`{hibernate: null, controlPlane: {image: null}}`); tr.Spec.Get("datastore.etcd") != nil {
		tr.edit(`datastore: {etcd: {image: null}}`)
	}

	var pass simhost.Pass
	for range 200 {
		pass = tr.reconcileChecked(simhost.Faults{})
		if moved := tr.tick(); !moved && !pass.Changed && pass.Fatal == "" {
			wantSame(tr.t, "what the host refuses", nil, slices.Collect(maps.Keys(pass.Refused)))
			tr.isReady()
			wantSame(tr.t, "the rotation", nil, tr.Status["rotation"])
			wantSame(tr.t, "whether Secrets are plain", tr.Spec["encryption"] == nil, tr.keyChecker.written[plain])
			tr.holdsGoodCertificates()
			if endpoint := tr.Status.Text("endpoint"); tr.Spec["distribution"] == "kubernetes" {
				wantSame(tr.t, "the kubeconfig's server", endpoint, tr.get(kubeconfigKey).Data()["server"])
			} else {
				tr.advertises(endpoint)
			}
			return
		}
	}
	tr.t.Fatalf("the cluster does not settle: it last wrote %v %s", pass.Written, pass.Fatal)
}
