package scenario

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	onK3s             = `distribution: k3s`
	onSQLite          = `datastore: {kine: {}}`
	onPostgres        = `datastore: {kine: {dataSource: "postgres://kine@db:5432/demo"}}`
	onSecretSQL       = `datastore: {kine: {dataSourceSecretRef: {name: db, key: url}}}`
	onOtherEtcd       = `datastore: {etcd: {external: {endpoints: ["https://a:2379", "https://b:2379"], secretName: etcd-tls}}}`
	withThreeReplicas = `controlPlane: {replicas: 3}`
	withPool          = `agents: [{name: default, replicas: 2}]`
	withAperture      = `addons: {aperture: {config: {etcd: {endpoints: ["etcd:2379"]}, prometheus: {address: "http://prometheus"}}}}`

	withEverything = `
controlPlane: {replicas: 3}
datastore: {backup: {claimName: snapshots}}
agents: [{name: default, replicas: 2, storage: {}}, {name: burst, kind: Deployment}]
join: {}
manifests: [{apiVersion: v1, kind: Namespace, metadata: {name: apps}}]
addons:
  flatcarUpdates: {}
  aperture: {delivery: Bundle, config: {etcd: {endpoints: ["etcd:2379"]}, prometheus: {address: "http://prometheus"}}}
  cortex: {}`

	withMicroservices = `addons: {cortex: {mode: Microservices, storage: {s3: {bucket: metrics, region: eu-west-1}}}}`
)

// clusterShapes are specs that between them cover every distribution and every kind of datastore.
var clusterShapes = map[string][]string{
	"the smallest k0s":     nil,
	"a full k0s":           {withEverything},
	"upstream on etcd":     {onUpstream, withThreeReplicas, withNodePool, `{join: {}, endpoint: {type: NodePort}}`},
	"upstream on SQLite":   {onUpstream, onSQLite},
	"a full k3s":           {onK3s, withEverything},
	"k0s on SQLite":        {onSQLite, `datastore: {backup: {claimName: snapshots}}`, withMicroservices},
	"k3s on PostgreSQL":    {onK3s, onPostgres, withThreeReplicas, `endpoint: {type: NodePort}`},
	"k0s on a secret URL":  {onSecretSQL, `endpoint: {type: LoadBalancer}`, withAperture},
	"k3s on another etcd":  {onK3s, onOtherEtcd, `addons: {flatcarUpdates: {delivery: Host, nodeSelector: {pool: demo}}}`},
	"k0s with no volumes":  {`datastore: {etcd: {storage: {ephemeral: true}}}`, withPool},
	"k3s on a lone SQLite": {onK3s, onSQLite},
}

// withPrerequisites gives the host the load balancer address, the Secrets and the node that clusterShapes refer to.
func (s *scenario) withPrerequisites() *scenario {
	s.host.Ingress = []string{"203.0.113.7"}
	s.host.Put(simhost.Secret("db", map[string]string{"url": "postgres://kine:hunter2-hunter2@db:5432/demo"}))
	s.host.Put(simhost.Secret("etcd-tls", map[string]string{"ca.crt": "ca", "tls.crt": "certificate", "tls.key": "key"}))
	s.host.Put(simhost.Node("node-2", true).With("metadata.labels.pool", "demo"))
	return s
}

func forEachShape(t *testing.T, test func(t *testing.T, s *scenario)) {
	for name, patches := range clusterShapes {
		t.Run(name, func(t *testing.T) { test(t, newScenario(t, patches...).withPrerequisites()) })
	}
}

// podTemplates returns the pod templates of the host's workloads, by key.
func (s *scenario) podTemplates() map[string]simhost.Object {
	templates := map[string]simhost.Object{}
	for key, object := range s.Resources() {
		for _, path := range []string{"spec.template", "spec.jobTemplate.spec.template"} {
			if template := object.Map(path); template != nil {
				templates[key] = template
			}
		}
	}
	return templates
}

func TestANewClusterStartsEachPodOnceAndLosesNothing(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		h := s.settle()
		s.isReady()
		wantSame(t, "the deleted resources", nil, h.deleted)
		started := slices.Sorted(slices.Values(h.started))
		wantSame(t, "the pods that started", slices.Compact(slices.Clone(started)), started)
	})
}

func TestASettledClusterCausesNoWritesAndNoEvents(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		first := s.becomesReady().step()
		s.host.Now = s.host.Now.Add(oneDay / 24)
		second := s.step()
		if second.Changed || len(second.Warnings) > 0 || !proto.Equal(first.Response, second.Response) {
			t.Errorf("an hour later the response differs: it wrote %v and warned %v", second.Written, second.Warnings)
		}
	})
}

func TestAnyDeletedObjectButTheKeysComesBack(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withEverything)
	all, keys, recorded := s.keys(""), s.get(keysKey).Data(), s.Status.Text("recorded.caFingerprint")
	for _, key := range slices.DeleteFunc(slices.Clone(all), func(key string) bool { return key == keysKey }) {
		s.host.Delete(s.get(key))
		wantSame(t, "what was deleted along with "+key, nil, s.settle().deleted)
		wantSame(t, "the resources after the loss of "+key, all, s.keys(""))
		s.isReady()
	}
	wantSame(t, "the keys", keys, s.get(keysKey).Data())
	wantSame(t, "the recorded CA", recorded, s.get(stateKey).Text("data.caFingerprint"))
}

func TestObjectsThatAreNotObservedAreLeftAsTheyAre(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		s.becomesReady()
		pass := s.reconcile(simhost.Faults{NoStatus: true, Unobserved: func(string) bool { return true }})
		// Objects may be written, because their annotation only makes the provider reconcile sooner.
		written := slices.DeleteFunc(pass.Written, func(key string) bool { return strings.HasSuffix(key, "-object") })
		wantSame(t, "the Fatal result", "", pass.Fatal)
		wantSame(t, "the written resources", nil, written)
	})
}

func TestANewClusterIPClusterIsEmittedWholeAtOnce(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withEverything)
	s.step()
	// On a host, a RoleBinding waits for its Role, and the provider's Objects wait for the guest. In a preview nothing waits.
	first := append(s.keys(""), "helper-rolebinding", "backup-report-rolebinding")
	first = append(first, s.becomesReady().keys("-object")...)
	wantSame(t, "the resources of the first reconcile", s.keys(""), slices.Sorted(slices.Values(first)))
}

func TestACallThatLacksItsRequirementsKeepsEverything(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withEverything)
	req := s.edit(`version: nonsense`).reconcile(simhost.Faults{}).Request
	req.RequiredResources = nil

	rsp := s.call(req)
	wantSame(t, "the number of results", 0, len(rsp.GetResults()))
	wantSame(t, "the desired resources", s.keys(""), slices.Sorted(maps.Keys(rsp.GetDesired().GetResources())))
}

func TestReadyWaitsForEveryPart(t *testing.T) {
	t.Parallel()
	for key, condition := range map[string]string{
		etcdKey:                  datastoreReady,
		serversKey:               controlPlaneReady,
		poolKey:                  agentsReady,
		"agent-burst-deployment": agentsReady,
		"cortex-all-statefulset": addonsReady,
	} {
		t.Run(key, func(t *testing.T) {
			s := runningScenario(t, withEverything)
			s.host.Down[s.podNames(key, 0)[0]] = true
			s.staysUndisturbed()
			s.awaits(condition, "Starting", "pods ready", s.get(key).Name())
			for other, c := range s.Conditions {
				wantSame(t, other, other != condition && other != "BackedUp", c.True) // No snapshot has been taken yet.
			}
		})
	}
}

func TestAStatusFromBeforeAChangeIsNotTakenForReady(t *testing.T) {
	t.Parallel()
	s := runningScenario(t).edit(`controlPlane: {resources: {limits: {memory: 2Gi}}}`)
	for range 2 { // The first step is before the change is applied, and the second before the controller has seen it.
		s.step()
		s.awaits(controlPlaneReady, "Updating")
	}
}

func TestAnObjectThatTheHostRefusesIsNamed(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `endpoint: {type: NodePort, apiPort: 443, konnectivityPort: 30132}`)
	for range 5 {
		s.reconcile(simhost.Faults{})
		s.host.Tick()
	}
	s.awaits(controlPlaneReady, "Starting", "Service demo-api")
}

func TestAPodRestartsOnlyWhenItsOwnConfigChanges(t *testing.T) {
	t.Parallel()
	for patch, restarted := range map[string][]string{
		`controlPlane: {config: {spec: {api: {extraArgs: {v: "2"}}}}}`: {serversKey},
		`endpoint: {sans: [api.example.com]}`:                          {serversKey},
		`datastore: {etcd: {resources: {limits: {memory: 1Gi}}}}`:      {etcdKey},
		`agents: [{name: default, replicas: 2, args: [--debug]}]`:      {poolKey},
		`labels: {team: a}`:                                                      {poolKey, serversKey, etcdKey},
		`join: {tokenLifetime: 1h}`:                                              nil,
		`network: {isolate: false}`:                                              nil,
		`endpoint: {annotations: {a: b}}`:                                        nil,
		`datastore: {backup: {claimName: snapshots, continuous: false}}`:         nil,
		`datastore: {etcd: {storage: {size: 8Gi}}}`:                              nil,
		`addons: {flatcarUpdates: {}}`:                                           nil,
		`version: v1.34.3+k0s.0`:                                                 nil,
		`manifests: [{apiVersion: v1, kind: Namespace, metadata: {name: apps}}]`: nil,
	} {
		t.Run(patch, func(t *testing.T) {
			s := runningScenario(t, withPool)
			var want []string
			for _, key := range restarted {
				for _, pod := range s.host.Pods(s.get(key)) {
					want = append(want, pod.Name)
				}
			}
			wantSame(t, "the pods that started", want, slices.Sorted(slices.Values(s.edit(patch).settle().started)))
		})
	}
}

func TestEveryObjectAndPodHasOurLabelsAndTheTenants(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		s.edit(`{labels: {team: a, app.kubernetes.io/instance: other}, annotations: {owner: me}}`).becomesReady()
		for _, objects := range []map[string]simhost.Object{s.Resources(), s.podTemplates()} {
			for key, object := range objects {
				labels := object.Map("metadata.labels")
				wantFields(t, object, `{metadata.labels.team: a, metadata.annotations.owner: me, spec.selector.team: null, spec.selector.matchLabels.team: null}`)
				wantSame[any](t, key+"'s instance", "demo", labels["app.kubernetes.io/instance"])
				wantSame[any](t, key+"'s manager", "function-managed-cluster", labels["app.kubernetes.io/managed-by"])
				if labels["app.kubernetes.io/name"] == nil || labels["app.kubernetes.io/component"] == nil {
					t.Errorf("%s lacks a name or a component: %v", key, labels)
				}
			}
		}
	})
}

func TestPodsHaveSafeDefaults(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		for key, template := range s.becomesReady().podTemplates() {
			for _, container := range append(template.List("spec.initContainers"), template.List("spec.containers")...) {
				if container.Text("resources.requests.cpu") == "" || container.Text("resources.requests.memory") == "" {
					t.Errorf("container %s of %s has no requests", container.Text("name"), key)
				}
			}
			chosen := template.Text("metadata.annotations", "kubectl.kubernetes.io/default-container")
			wantSame(t, "the container that kubectl chooses in "+key, "main", cmp.Or(chosen, template.Text("spec.containers.0.name")))
			if strings.HasPrefix(key, "flatcar-") { // Flatcar's pods need a token for the host's Nodes, and have no port to probe.
				continue
			}
			wantFields(t, template, `spec.automountServiceAccountToken: false`)
			if s.get(key).Kind() != "CronJob" && template.Get("spec.containers.main.readinessProbe") == nil {
				t.Errorf("%s has no readiness probe", key)
			}
		}
	})
}

// call runs the function once, outside any reconcile.
func (s *scenario) call(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	s.t.Helper()
	rsp, err := s.host.Function.RunFunction(context.Background(), req)
	if err != nil {
		s.t.Fatalf("the call failed: %v", err)
	}
	return rsp
}

func TestOtherStepsPassThroughUntouched(t *testing.T) {
	t.Parallel()
	encode := func(text string) *structpb.Struct {
		encoded, err := structpb.NewStruct(parseObject(t, text))
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	theirs := &fnv1.Resource{Resource: encode(`{apiVersion: v1, kind: ConfigMap, metadata: {name: dns}}`), Ready: fnv1.Ready_READY_FALSE}

	for name, spoil := range map[string]func(*fnv1.RunFunctionRequest){
		"at rest":            func(*fnv1.RunFunctionRequest) {},
		"while fetching":     func(req *fnv1.RunFunctionRequest) { req.RequiredResources = nil },
		"with a wrong Input": func(req *fnv1.RunFunctionRequest) { req.Input = encode(`nonsense: true`) },
	} {
		t.Run(name, func(t *testing.T) {
			s := runningScenario(t)
			req := s.step().Request
			req.Context = encode(`example.com/environment: {region: north}`)
			req.Observed.Resources["dropped"] = theirs
			req.Desired = &fnv1.State{
				Composite: &fnv1.Resource{Resource: encode(`status: {dnsName: demo.example.com}`), ConnectionDetails: map[string][]byte{"a": []byte("b")}},
				Resources: map[string]*fnv1.Resource{"dns": theirs},
			}
			spoil(req)
			before := proto.CloneOf(req)

			rsp := s.call(req)
			desired := rsp.GetDesired()
			for what, same := range map[string]bool{
				"the request":              proto.Equal(before, req),
				"the context":              proto.Equal(before.GetContext(), rsp.GetContext()),
				"their resource":           proto.Equal(theirs, desired.GetResources()["dns"]),
				"the one that they let go": desired.GetResources()["dropped"] == nil,
				"their status":             tree.Get(desired.GetComposite().GetResource().AsMap(), "status.dnsName") == "demo.example.com",
				"their connection details": string(desired.GetComposite().GetConnectionDetails()["a"]) == "b",
				"their say in readiness":   desired.GetComposite().GetReady() != fnv1.Ready_READY_TRUE,
			} {
				if !same {
					t.Errorf("%s did not pass through", what)
				}
			}
		})
	}
}
