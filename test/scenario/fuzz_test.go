package scenario

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// respondsValidly requires a response that can be marshalled, and that either refuses the
// spec or holds only objects that the host accepts.
func (s *scenario) respondsValidly() {
	s.t.Helper()
	pass := s.reconcile(simhost.Faults{})
	if _, err := proto.Marshal(pass.Response); err != nil {
		s.t.Errorf("cannot send the response: %v", err)
	}
	// The function cannot know the host's range of node ports, so the host may refuse the Service.
	if s.Spec.Text("endpoint.type") == "NodePort" {
		delete(pass.Refused, apiKey)
	}
	wantSame(s.t, "what the host refuses", nil, pass.Refused)
}

func FuzzSpec(f *testing.F) {
	seeds := slices.Sorted(maps.Keys(invalidSpecs))
	for _, name := range slices.Sorted(maps.Keys(clusterShapes)) {
		seeds = append(seeds, clusterShapes[name]...)
	}
	for _, seed := range append(seeds, `controlPlane: {podTemplate: {spec: {$setElementOrder/containers: [1], $retainKeys: [a], volumes: [null]}}}`) {
		text, err := yaml.YAMLToJSON([]byte(seed))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text, false)
		f.Add(text, true)
	}

	f.Fuzz(func(t *testing.T, text []byte, asDefaults bool) {
		var patch simhost.Object
		if json.Unmarshal(text, &patch) != nil {
			return
		}
		s := newScenario(t)
		if asDefaults {
			s.host.Input = s.host.Input.With("defaults", patch).With("images.registry", mirror)
			s.Spec = s.Spec.With("endpoint.type", "ClusterIP")
		} else {
			s.Spec = s.Spec.Patched(patch)
		}
		s.respondsValidly()
	})
}

// Whoever can edit the state ConfigMap can write anything there.
func FuzzRecord(f *testing.F) {
	for _, key := range []string{
		"distribution", "datastore", "datastoreSource", "fixedConfig", "podCIDR", "wantedVersion", "version", "startedVersion",
		"etcdMembers", "etcdJoined", "nodePorts", "address", "renewals", "guestGeneration", "guestNamespaces", "volume.etcd",
	} {
		for _, value := range []string{"", "nonsense", "1073741823"} {
			f.Add(key, value)
		}
	}
	f.Add("datastore", "SQL")
	f.Add("volume.etcd", "ephemeral")
	f.Fuzz(func(t *testing.T, key, value string) {
		if !utf8.ValidString(key) || !utf8.ValidString(value) {
			return
		}
		s := newScenario(t, `endpoint: {type: NodePort}`)
		s.step()
		s.step()
		state := s.get(stateKey)
		s.host.Put(state.With("data", state.Map("data").Patched(simhost.Object{key: value})))

		keys, pass := s.get(keysKey).Data(), s.reconcile(simhost.Faults{})
		wantSame(t, "the keys", keys, s.get(keysKey).Data())
		wantSame(t, "the deleted resources", nil, pass.Deleted)
	})
}

// variants yields copies of a value in each of which one part is replaced.
func variants(value any, replacements []any, yield func(any)) {
	switch v := value.(type) {
	case map[string]any:
		for key, item := range v {
			variants(item, replacements, func(variant any) {
				changed := maps.Clone(v)
				changed[key] = variant
				yield(changed)
			})
		}
	case []any:
		for i, item := range v {
			variants(item, replacements, func(variant any) { yield(slices.Replace(slices.Clone(v), i, i+1, variant)) })
		}
	}
	for _, replacement := range replacements {
		yield(replacement)
	}
}

// The fuzzer's random changes to bytes seldom leave valid JSON, so this test replaces whole values.
func TestAnyValueInAnyPlaceGetsAValidResponse(t *testing.T) {
	t.Parallel()
	const overrides = `{podTemplate: {metadata: {labels: {a: b}}, spec: {containers: [{name: main, env: [{name: A}]}], volumes: [{name: tmp, image: {reference: a}}]}}}`
	replacements := []any{nil, "", -1.0, map[string]any{}, []any{nil}}
	for _, patch := range []string{
		`controlPlane: ` + overrides,
		`controlPlane: {args: [--debug], config: {spec: {api: {sans: [a], extraArgs: {v: "1"}}, network: {podCIDR: 10.60.0.0/16}, images: {pause: {image: a}}}}}`,
		`{distribution: k3s, controlPlane: {config: {tls-san: [a], pause-image: a, kube-apiserver-arg: [v=1], flannel-backend: none}}}`,
		`datastore: {etcd: {members: 3, storage: {size: 1Gi}, podTemplate: {spec: {tolerations: [{key: a}]}}}, backup: {claimName: a, keep: 1}, restore: {claimName: a}}`,
		`{agents: [{name: a, replicas: 1, storage: {}, nodeTaints: ["a:NoSchedule"]}], join: {nodeLabels: {a: b}}, endpoint: {apiPort: 443, sans: [a]}}`,
		`manifests: [{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{image: a}]}}]`,
		onOtherEtcd, onSecretSQL, withAperture, withMicroservices,
	} {
		variants(map[string]any(parseObject(t, patch)), replacements, func(variant any) {
			s := newScenario(t).input(`images: {registry: ` + mirror + `}`)
			fields, _ := variant.(map[string]any)
			maps.Copy(s.Spec, fields)
			if s.respondsValidly(); t.Failed() {
				t.Fatalf("with the spec %v", s.Spec)
			}
		})
	}
}
