package scenario

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/diff"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/render"
	"github.com/function-managed-cluster/function-managed-cluster/internal/reconcile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

var (
	diffSeed  = flag.Uint64("diff.seed", 1, "the seed of the edits that diff is asked about")
	diffEdits = flag.Int("diff.edits", 10, "how many edits diff is asked about, for each kind of cluster")
)

// guestObjects are the manifests that diffableEdits put in the guest.
var guestObjects = []string{
	`{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}}`,
	`{apiVersion: v1, kind: Secret, metadata: {name: b, namespace: default}, stringData: {password: hunter2}}`,
	`{apiVersion: v1, kind: Namespace, metadata: {name: kept}}`,
	`{apiVersion: v1, kind: Namespace, metadata: {name: pruned, annotations: {managedcluster.fn.crossplane.io/prune: "true"}}}`,
}

// diffableEdits are patches for the spec or, after "input ", for the Input. Some are refused. None has an
// image that cannot be pulled, which diff cannot know.
var diffableEdits = []string{
	`hibernate: true`, `hibernate: false`, `hibernate: false`, `restartedAt: now`, `labels: {team: a}`, `deletionProtection: true`,
	`version: 1.34.4`, `version: 1.35.1`, `version: 1.36.1`,
	`controlPlane: {replicas: 1}`, `controlPlane: {replicas: 3}`, `controlPlane: {resources: {requests: {cpu: "1"}}}`,
	`datastore: {etcd: {members: 3}}`, `datastore: {etcd: {resources: {requests: {cpu: "1"}}}}`, `datastore: {etcd: {storage: {size: 8Gi}}}`,
	`datastore: {backup: {claimName: snapshots}}`, `datastore: {backup: null}`,
	`endpoint: {type: ClusterIP}`, `endpoint: {type: NodePort}`, `endpoint: {type: LoadBalancer}`, `endpoint: {address: api.example.com}`,
	`agents: [{name: default, replicas: 2, storage: {}}]`, `agents: [{name: default, replicas: 1, storage: {}}]`, `agents: []`, `agents: null`,
	`agents: [{name: other, kind: Deployment}]`,
	`join: {}`, `join: null`, `join: {tokenLifetime: 1m}`, `network: {isolate: false}`, `kubeconfig: {generation: 2}`,
	`addons: {flatcarUpdates: {delivery: Bundle}}`, `addons: {flatcarUpdates: {delivery: Provider}}`,
	`addons: {cortex: {scrape: false}}`, `addons: {cortex: {enabled: false}}`, `addons: null`,
	encrypted, `encryption: null`, rotateCAs,
	withGuestObjects, `manifests: [` + guestObjects[0] + `]`, `manifests: null`,
	`input defaults: {labels: {fleet: north}}`, `input defaults: {addons: {cortex: {scrape: false}}}`, `input defaults: null`,
	`input images: {pullSecrets: [mirror]}`, `input policy: {limits: {controlPlaneReplicas: 1}}`, `input policy: {limits: null}`,
}

var withGuestObjects = `manifests: [` + strings.Join(guestObjects, ", ") + `]`

// A course is what an edit does, in the terms that both diff and the host can give.
type course struct {
	Refused, Tried, APIDown, APIMoves, LosesData bool

	Restarted, Scaled, Created, Deleted, Pruned []string
}

func TestDiffSaysWhatThenHappens(t *testing.T) {
	t.Parallel()
	const pool = `agents: [{name: default, replicas: 2, storage: {}}]`
	seen := map[string]bool{}
	shapes := [][]string{
		{`datastore: {etcd: {}}`, pool, `addons: {flatcarUpdates: {}}`, withGuestObjects},
		{`distribution: kubernetes`, withThreeReplicas, encrypted, `join: {}`, withGuestObjects},
		{onK3s, onPostgres, withThreeReplicas, `endpoint: {type: NodePort}`, pool},
		{onSQLite, `endpoint: {type: LoadBalancer}`, `addons: {cortex: {scrape: false}}`},
		{`datastore: {kine: {storage: {ephemeral: true}}}`},
		{onK3s, withThreeReplicas, `datastore: {etcd: {members: 1, storage: {ephemeral: true}}}`},
	}
	for i, shape := range shapes {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			random := rand.New(rand.NewPCG(*diffSeed, uint64(i)))
			s := onHost(t, simhost.New(*diffSeed), shape...).withPrerequisites().becomesReady()
			for range *diffEdits {
				var patches []string
				for range 1 + random.IntN(3) {
					patches = append(patches, diffableEdits[random.IntN(len(diffableEdits))])
				}
				happened := s.checkDiff(t, random, patches)
				for aspect, value := range parseObject(t, tree.JSON(happened)) {
					seen[aspect] = seen[aspect] || (value != nil && value != false)
				}
				if t.Failed() {
					t.Fatalf("the edit was %q", patches)
				}
			}
		})
	}
	narrowed := *diffSeed != 1 || strings.Contains(flag.Lookup("test.run").Value.String(), "/")
	for aspect, happened := range seen {
		if !happened && !narrowed && !t.Failed() {
			t.Errorf("%s never happened, so diff was not held to it; change the seed", aspect)
		}
	}
}

// A tenant cannot read the Composition, and the spec of a cluster that has refused an edit is not what runs.
func TestDiffAndRenderFindTheLastGoodSettingsAmongTheObjects(t *testing.T) {
	s := newScenario(t, `agents: [{name: default}]`).input(`defaults: {controlPlane: {replicas: 3}}`).becomesReady()
	s.edit(`{join: {tokenLifetime: 1m}, restartedAt: now}`).reconcile(simhost.Faults{})
	live := s.asFile().With("status", s.Status).With("status.conditions", []any{map[string]any{"type": "SpecAccepted", "status": "False"}})
	objects := append(slices.Collect(maps.Values(s.Resources())), live)

	answer := s.edit(`join: null`).askDiff(t, objects)
	wantSame(t, "the edited settings", []string{"spec.restartedAt"}, []string(answer.Edited))
	wantSame(t, "what happened, and what diff said", s.follow(), foretold(answer))

	file := filepath.Join(t.TempDir(), "xr.json")
	if err := os.WriteFile(file, []byte(tree.JSON(s.asFile())), 0o600); err != nil {
		t.Fatal(err)
	}
	var out, notes strings.Builder
	command := render.Command{Composite: file, ObservedResources: "-"}
	if err := command.Execute(t.Context(), s.host.Function, strings.NewReader(tree.JSON(objects)), &out, &notes); err != nil {
		t.Fatal(err)
	}
	wantIn(t, "the preview", out.String(), "replicas: 3")
	wantNotIn(t, "the notes", notes.String(), "would delete")

	_, err := (&diff.Command{Old: "-", New: file}).Execute(t.Context(), reconcile.New(), strings.NewReader(tree.JSON(live)), &out)
	wantIn(t, "the error without the objects", fmt.Sprint(err), "give the cluster's objects too")
}

// checkDiff asks diff about an edit in one of the ways that a user can, and then makes the edit. It undoes one that is refused.
func (s *scenario) checkDiff(t *testing.T, random *rand.Rand, patches []string) course {
	t.Helper()
	const withObjects = "its objects"
	spec, input := s.Spec, s.host.Input
	file := s.asFile()
	live := file.With("status", s.Status)
	all := slices.Collect(maps.Values(s.Resources()))
	noSecrets := slices.DeleteFunc(slices.Clone(all), func(o simhost.Object) bool { return o.Kind() == "Secret" })
	olds := map[string][]simhost.Object{withObjects: append(all, live), "its objects but no Secrets": append(noSecrets, live)}
	// Only the objects show the claims that earlier edits have left, and the templates that pods have kept.
	if !strings.Contains(s.warnings(), "no pod uses these claims") && s.Status["rolloutPending"] != true {
		olds["its status"] = []simhost.Object{live}
		// Only the status shows how far etcd has grown, and which version ran before hibernation.
		if (s.Status.Text("recorded.etcdMembers") == "" || s.Spec.Get("datastore.etcd.members") != nil) && s.Spec["hibernate"] != true {
			olds["a file"] = []simhost.Object{file}
		}
	}
	for _, patch := range patches {
		if patch, isInput := strings.CutPrefix(patch, "input "); isInput {
			s.input(patch)
		} else {
			s.edit(patch)
		}
	}

	source := slices.Sorted(maps.Keys(olds))[random.IntN(len(olds))]
	if source != withObjects {
		olds[source] = append(olds[source], asInput(input)) // The objects have the Input themselves.
	}
	answer := s.askDiff(t, olds[source], asInput(s.host.Input))
	happened := s.follow()
	said := foretold(answer)
	if spec["hibernate"] == true || s.Spec["hibernate"] == true {
		// The guest is pruned only once it wakes, and then for all the edits that it has slept through.
		said.Pruned, said.LosesData = happened.Pruned, happened.LosesData
	}
	wantSame(t, "what happened, and what diff said from "+source+" in\n"+answer.Text(), happened, said)
	if happened.Refused {
		s.Spec, s.host.Input = spec, input
		s.settle()
	}
	return happened
}

func (s *scenario) asFile() simhost.Object {
	return parseObject(s.t, `{apiVersion: managedcluster.fn.crossplane.io/v1alpha1, kind: ManagedCluster, metadata: {name: demo, namespace: team-a}}`).With("spec", s.Spec)
}

func asInput(fields simhost.Object) simhost.Object {
	return fields.With("apiVersion", v1beta1.APIVersion).With("kind", v1beta1.Kind)
}

// askDiff runs the command with the earlier cluster on standard input. NEW has the present spec and any other objects.
func (s *scenario) askDiff(t *testing.T, old []simhost.Object, others ...simhost.Object) diff.Answer {
	t.Helper()
	command := diff.Command{Old: "-", New: filepath.Join(t.TempDir(), "new.json"), Output: "json"}
	if err := os.WriteFile(command.New, []byte(tree.JSON(append(others, s.asFile()))), 0o600); err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	stdin, reconciler := strings.NewReader(tree.JSON(old)), newFunction(func() time.Time { return s.host.Now }).Reconciler
	if _, err := command.Execute(t.Context(), reconciler, stdin, &out); err != nil {
		t.Fatal(err)
	}
	var answer diff.Answer
	if err := json.Unmarshal(out.Bytes(), &answer); err != nil {
		t.Fatal(err)
	}
	wantNotIn(t, "the answer", out.String(), "hunter2", "bootstrap-token", "BEGIN")
	wantSame(t, "what the cluster is said to wait for", nil, answer.Waits)
	return answer
}

func foretold(a diff.Answer) course {
	c := course{
		Refused: a.Impact == diff.Refused, Tried: a.TriedFirst, APIDown: a.API.Down, APIMoves: a.API.MovesTo != "", LosesData: a.Impact == diff.Destructive,
		Created: a.Host.Created, Deleted: a.Host.Deleted, Pruned: a.Guest.Deleted,
	}
	for _, restart := range a.Restarts {
		if !restart.InGuest {
			c.Restarted = append(c.Restarted, fmt.Sprint(restart.Object, ": ", restart.Pods))
		}
	}
	for _, scale := range a.Scaled {
		c.Scaled = append(c.Scaled, fmt.Sprint(scale.Object, ": ", scale.From, " to ", scale.To))
	}
	return c.sorted()
}

func (c course) sorted() course {
	for _, list := range [][]string{c.Restarted, c.Scaled, c.Created, c.Deleted, c.Pruned} {
		slices.Sort(list)
	}
	return c
}

// follow lets the host act on an edit, and returns what it did.
func (s *scenario) follow() course {
	var c course
	before, pods, inGuest := s.Resources(), map[string]int{}, s.prunable()
	for key, o := range before {
		pods[key] = len(s.host.Pods(o))
	}
	endpoint, starts, trials := s.Status["endpoint"], len(s.host.Starts), len(s.host.Trials)
	if pass := s.reconcile(simhost.Faults{}); pass.Fatal != "" || s.Conditions[specAccepted].Reason == "InvalidSpec" {
		return course{Refused: true}
	}
	// A rotation after a trial takes more steps than settle allows.
	for steps, moving := 0, true; moving; steps++ {
		if steps == 200 {
			s.t.Fatalf("the cluster does not settle")
		}
		moving = s.host.Tick()
		for _, key := range []string{serversKey, etcdKey} {
			c.APIDown = c.APIDown || (pods[key] > 0 && s.get(key).Int("status.readyReplicas") == 0)
		}
		moving = s.step().Changed || moving
	}
	c.APIMoves, c.Tried = endpoint != s.Status["endpoint"], len(s.host.Trials) > trials

	all := s.Resources()
	maps.Copy(all, before)
	for key, o := range all {
		name, from, to := o.Kind()+" "+o.Name(), pods[key], len(s.host.Pods(o))
		switch {
		case o.Kind() == "Object":
		case before[key] == nil:
			c.Created = append(c.Created, name)
		case s.Resource(key) == nil:
			c.Deleted, c.LosesData = append(c.Deleted, name), c.LosesData || o.Kind() == "PersistentVolumeClaim"
		}
		if from != to {
			c.Scaled = append(c.Scaled, fmt.Sprint(name, ": ", from, " to ", to))
		}
		restarted := 0
		for _, pod := range s.host.Pods(o)[:min(from, to)] {
			if slices.Contains(s.host.Starts[starts:], pod.Name) {
				restarted++
			}
		}
		if restarted > 0 {
			c.Restarted = append(c.Restarted, fmt.Sprint(name, ": ", restarted))
			c.LosesData = c.LosesData || ((key == serversKey || key == etcdKey) && o.Get("spec.template.spec.volumes.data.emptyDir") != nil)
		}
	}
	for _, o := range inGuest {
		if s.host.Guest(s.get(bundleKey)).Get(o) == nil {
			c.Pruned = append(c.Pruned, o.Kind()+" "+strings.TrimPrefix(o.Text("metadata.namespace")+"/"+o.Name(), "/"))
			c.LosesData = c.LosesData || o.Kind() == "Namespace"
		}
	}
	return c.sorted()
}

// prunable returns the manifests and the add-ons' objects that the guest has.
func (s *scenario) prunable() (found []simhost.Object) {
	var candidates []simhost.Object
	for _, text := range slices.Concat(guestObjects, strings.Split(s.get(bundleKey).Data()["addons.yaml"], "---\n")) {
		candidates = append(candidates, parseObject(s.t, text))
	}
	for _, wrapper := range s.host.All("Object") {
		candidates = append(candidates, wrapper.Map("spec.forProvider.manifest"))
	}
	return slices.DeleteFunc(candidates, func(o simhost.Object) bool { return o == nil || s.host.Guest(s.get(bundleKey)).Get(o) == nil })
}
