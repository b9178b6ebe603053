package main

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/simhost"
)

// answersSoundly requires a response that can be sent, and that either refuses the
// spec or holds only objects that the host takes.
func (s *scenario) answersSoundly() {
	s.t.Helper()
	pass := s.reconcile(simhost.Faults{})
	if _, err := proto.Marshal(pass.Response); err != nil {
		s.t.Errorf("cannot send the response: %v", err)
	}
	// Only the host knows its range of node ports.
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
		s.answersSoundly()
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
