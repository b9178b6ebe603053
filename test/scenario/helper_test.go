package scenario

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	manifestsApplied = "ManifestsApplied"
	nodesReachable   = "NodesReachable"
)

// helperConfig returns the helper's config in a workload's pod template.
func (s *scenario) helperConfig(key string) (config protocol.PodConfig) {
	s.t.Helper()
	s.decode(s.podTemplates()[key].Text("metadata.annotations", "managedcluster.fn.crossplane.io/orders"), &config)
	return config
}

// guestConfig returns the part of the helper's config that is in the bundle.
func (s *scenario) guestConfig() (guest protocol.Guest) {
	s.t.Helper()
	s.decode(s.get(bundleKey).Data()[protocol.GuestFile], &guest)
	return guest
}

func (s *scenario) decode(text string, into any) {
	s.t.Helper()
	if err := json.Unmarshal([]byte(text), into); err != nil {
		s.t.Fatalf("cannot decode %q: %v", text, err)
	}
}

// reports changes every later report of a workload's first pod, and settles the cluster.
func (s *scenario) reports(key string, change func(*protocol.Report)) {
	s.t.Helper()
	first := s.podNames(key, 0)[0]
	s.host.Report = func(pod string, report *protocol.Report) {
		if pod == first {
			change(report)
		}
	}
	s.settle()
}

// noise is text that does not compress.
func noise(length int) string {
	const alphabet = "!#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_abcdefghijklmnopqrstuvwxyz{|}~"
	random, text := rand.New(rand.NewPCG(1, 1)), make([]byte, length)
	for i := range text {
		text[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(text)
}

func TestNoPodRunsAShell(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		wantNotIn(t, "the pods", asYAML(t, s.becomesReady().podTemplates()), "/bin/sh")
	})
}

func TestTheHelperIsTheFunctionsOwnImageUnlessTheInputNamesAnother(t *testing.T) {
	t.Parallel()
	const path = "spec.template.spec.containers.prepare.image"
	s := runningScenario(t)
	wantSame(t, "the image", "example.com/function:v1", s.get(etcdKey).Text(path))
	s.input(`images: {helper: "example.com/helper:v2", registry: mirror.example.com}`).becomesReady()
	wantSame(t, "the image", "mirror.example.com/helper:v2", s.get(etcdKey).Text(path))
	s.input(`images: {helper: "not an image"}`).isRefused("input.images.helper")
}

func TestTheHostsTokenIsOnlyInTheContainerThatReports(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `controlPlane: {podTemplate: {spec: {serviceAccountName: own}}}`)
	for key, reporter := range map[string]string{serversKey: "sync", etcdKey: "watch"} {
		pod := s.get(key).Map("spec.template.spec")
		wantFields(t, pod, `automountServiceAccountToken: false`)
		for _, container := range slices.Concat(pod.List("initContainers"), pod.List("containers")) {
			wantSame(t, "whether "+container.Text("name")+" has the token", container.Text("name") == reporter, container.Get("volumeMounts.helper-token") != nil)
		}
	}
	wantFields(t, s.get("helper-role"), `rules:
- {apiGroups: [""], resources: [configmaps], verbs: [get, patch], resourceNames: [`+s.get("report-configmap").Name()+`]}
- {apiGroups: [""], resources: [secrets], verbs: [watch], resourceNames: [`+s.get(bundleKey).Name()+`]}`)
}

func TestAReportedProblemKeepsARunningClusterFromBeingReady(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ key, part, reason, conditionType string }{
		{serversKey, protocol.PartControlPlane, protocol.ReasonComponentDown, controlPlaneReady},
		{serversKey, protocol.PartControlPlane, protocol.ReasonCrashLooping, controlPlaneReady},
		{serversKey, protocol.PartControlPlane, protocol.ReasonStarting, controlPlaneReady},
		{serversKey, protocol.PartDatastore, protocol.ReasonWritesFailing, datastoreReady},
		{etcdKey, protocol.PartDatastore, protocol.ReasonDatastoreFull, datastoreReady},
	} {
		s := runningScenario(t, withThreeReplicas)
		s.reports(c.key, func(r *protocol.Report) {
			r.Problems = []protocol.Problem{{Part: c.part, Reason: c.reason, Message: "in its words"}}
			r.Warnings = []string{"nearly full"}
		})
		s.awaits(c.conditionType, c.reason, s.podNames(c.key, 0)[0], "in its words")
		wantIn(t, "the warnings", s.warnings(), "nearly full")
		s.host.Report = nil
		s.becomesReady()
	}
}

func TestAControlPlaneIsNotReadyUntilItHasReported(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	s.host.Put(s.get("report-configmap").With("data", nil))
	s.step()
	s.awaits(controlPlaneReady, "Starting", "0 of 1 pods", "have reported")
}

func TestTheReportOfAPodThatWasScaledAwayDoesNotCount(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	stale := simhost.Object{s.get(serversKey).Name() + "-1": `{"problems": [{"reason": "ServerFailing", "message": "long ago"}]}`}
	s.host.Put(s.get("report-configmap").Patched(simhost.Object{"data": map[string]any(stale)}))
	s.step()
	s.isReady()
}

func TestManifestsAreAppliedOnlyWhenTheGuestHasTakenTheirLatestRevision(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `manifests: [`+configMapNamed("a")+`]`)
	s.edit(`manifests: [` + configMapNamed("b") + `]`).step()
	s.awaits(manifestsApplied, "Updating", "spec.manifests")

	s.reports(serversKey, func(r *protocol.Report) {
		last := &r.Stacks[len(r.Stacks)-1]
		last.Failed, last.Errors = 1, []string{"Service default/web: spec.ports[0].name: Required value"}
	})
	s.awaits(manifestsApplied, "ManifestRefused", "refuses 1 of the objects of spec.manifests", "Required value")
}

func TestANewJoinTokenLeavesTheClusterReady(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `join: {}`)
	s.host.Now = s.host.Now.Add(17 * time.Hour)
	wantIn(t, "the written resources", fmt.Sprint(s.step().Written), bundleKey)
	s.isReady()
}

func TestRevisionsGoOnRisingWhenTheBundleIsLost(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).edit(`manifests: [` + configMapNamed("a") + `]`).becomesReady()
	before := s.guestConfig()
	s.host.Delete(s.get(bundleKey))
	after := s.becomesReady().guestConfig()
	if last := len(before.Stacks) - 1; after.Lineage != before.Lineage || after.Stacks[last].Revision <= before.Stacks[last].Revision {
		t.Errorf("the guest's config went from %+v to %+v", before, after)
	}
}

func TestAListIsTheSameAsItsItems(t *testing.T) {
	t.Parallel()
	items := configMapNamed("a") + ", " + configMapNamed("b")
	s := runningScenario(t, `manifests: [{apiVersion: v1, kind: List, items: [`+items+`]}]`)
	wantSame(t, "the stack", runningScenario(t, `manifests: [`+items+`]`).stack("manifests.yaml"), s.stack("manifests.yaml"))
	s.edit(`manifests: [{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Secret}]}]`).isRefused("spec.manifests[0].items[0].metadata.name")
}

func TestManifestsThatPassASecretsSizeAreCompressed(t *testing.T) {
	t.Parallel()
	large := func(s *scenario) *scenario {
		for _, name := range []string{"a", "b"} {
			s.host.Put(simhost.Secret(name, map[string]string{"all": `{apiVersion: v1, kind: ConfigMap, metadata: {name: ` + name + `}, data: {a: ` + strings.Repeat("x", 900<<10) + `}}`}))
		}
		return s.edit(`manifestsFrom: [{secretName: a}, {secretName: b}]`)
	}
	s := large(newScenario(t)).becomesReady()
	reader, err := gzip.NewReader(strings.NewReader(s.get(bundleKey).Data()["manifests-from.yaml.gz"]))
	if err != nil {
		t.Fatal(err)
	}
	stack, err := io.ReadAll(reader)
	wantSame(t, fmt.Sprint("the documents, read with the error ", err), 2, strings.Count(string(stack), "\n---\n"))
}

func TestTheGuestIsToldItsEndpoint(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `endpoint: {address: "api.example.com:443"}`)
	wantFields(t, s.stack("system.yaml")[1], `{metadata.name: control-plane-endpoint, data: {apiServerHost: api.example.com, apiServerPort: "443"}}`)
}

func TestNodesThatCannotBeReachedOrAreNotReadyAreNamed(t *testing.T) {
	t.Parallel()
	_, set := runningScenario(t).Conditions[nodesReachable]
	wantSame(t, "whether a guest with no node has the condition", false, set)

	s := runningScenario(t, withPool)
	wantSame(t, nodesReachable, true, s.Conditions[nodesReachable].True)
	s.reports(serversKey, func(r *protocol.Report) { r.Nodes.Unreachable = "Node a: no agent available" })
	s.awaits(nodesReachable, "NodeUnreachable", "no agent available")
	s.reports(serversKey, func(r *protocol.Report) {
		r.Nodes.ReadyByPool["default"], r.Nodes.NotReady = 1, map[string]string{"default": "Node a: no network plugin"}
	})
	s.awaits(agentsReady, "NodeNotReady", "1 of 2 Nodes", "no network plugin")
}

func TestK0sAgentsAreSentToTheHostsService(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withPool).withPrerequisites().becomesReady()
	wantSame(t, "the redirects of a ClusterIP cluster", `[{"from":"10.53.0.1:443","to":"demo-api.team-a.svc:6443"}]`, s.get("agents-secret").Data()[protocol.RedirectsFile])

	s.startsEveryPodOf(s.edit(`endpoint: {type: LoadBalancer}`).settle(), serversKey)
	var redirects []protocol.Redirect
	s.decode(s.get("agents-secret").Data()[protocol.RedirectsFile], &redirects)
	wantSame(t, "the redirects", []protocol.Redirect{
		{From: "203.0.113.7:6443", To: "demo-api.team-a.svc:6443"},
		{From: "203.0.113.7:8132", To: "demo-api.team-a.svc:8132"},
		{From: "10.53.0.1:443", To: "demo-api.team-a.svc:6443"},
	}, redirects)
}

func TestK0sIsKeptFromPruningTheStacksThatItWrites(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `controlPlane: {args: [--disable-components, "autopilot,kube-scheduler"], config: {spec: {extensions: {helm: {charts: [{name: a}, {name: b}]}}}}}`)
	guards := map[string]int{}
	for _, guard := range s.helperConfig(serversKey).Prepare.Guards {
		guards[path.Base(guard.Dir)] = guard.Files
	}
	wantSame(t, "the guards", map[string]int{"helm": 3, "kuberouter": 1, "coredns": 1, "kubeproxy": 1, "konnectivity": 1, "metricserver": 1}, guards)
	wantSame(t, "the components that must run", 1, len(s.helperConfig(serversKey).Server.Components))
}

func TestK0sAppliesSteadyCopiesOfTheStacksThatItWouldRoll(t *testing.T) {
	t.Parallel()
	for patch, countsLeases := range map[string]bool{
		`version: 1.32.1`:  true,
		`version: 1.31.14`: false,
		inConfig(`{spec: {images: {konnectivity: {image: example.com/agent, version: v0.30.3}}}}`): false,
		inConfig(`{spec: {network: {kubeProxy: {disabled: true}}}}`):                               true,
	} {
		copies := map[string]protocol.SteadyCopy{}
		for _, guard := range runningScenario(t, patch).helperConfig(serversKey).Prepare.Guards {
			if guard.Steady != nil {
				copies[path.Base(guard.Dir)] = *guard.Steady
			}
		}
		wantSame(t, "the copies with "+patch, map[string]protocol.SteadyCopy{
			"kuberouter":   {Dir: "/var/lib/k0s/manifests/kuberouter-steady"},
			"kubeproxy":    {Dir: "/var/lib/k0s/manifests/kubeproxy-steady"},
			"konnectivity": {Dir: "/var/lib/k0s/manifests/konnectivity-steady", AgentCountsLeases: countsLeases},
		}, copies)
	}
}

func TestARestoreStartsALineageAndTakesItsNodePortsWhereTheyAreFree(t *testing.T) {
	t.Parallel()
	for name, taken := range map[string]bool{"free": false, "taken": true} {
		t.Run(name, func(t *testing.T) {
			const onNodePort = `endpoint: {type: NodePort}`
			original := runningScenario(t, onNodePort, withFlatcar)
			snapshot, endpoint, before := original.snapshot(), original.Status.Text("endpoint"), original.guestConfig()
			if !taken {
				original.CascadeDelete()
			}
			original.host.Put(simhost.Node("node-0", true, "InternalIP", "192.0.2.9"))

			s := original.another("clone").edit(withRestore, `addons: null`)
			s.settle()
			s.restoreReports(snapshot)
			for range 5 {
				s.reconcile(simhost.Faults{})
				s.host.Tick()
				s.host.Now = s.host.Now.Add(10 * time.Second)
			}
			wantSame(t, "whether it has the snapshot's endpoint", !taken, s.becomesReady().Status.Text("endpoint") == endpoint)
			if after := s.guestConfig(); after.Lineage == before.Lineage || after.Addons.Oldest <= before.Addons.Generation {
				t.Errorf("the guest's config %+v would prune what %+v had applied", after, before)
			}
		})
	}
}
