package spec

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

var testRules = Rules{
	Features:      []Feature{{Path: "datastore.backup", Workloads: []string{"datastore.backup"}}},
	Unenforceable: map[string]string{"datastore.restore": "each tenant names its own snapshot"},
	Immutable:     []string{"network.podCIDR"},
	Alternatives:  [][]string{{"datastore.etcd", "datastore.kine"}},
	Replaces:      map[string][]string{"datastore.kine": {"datastore.etcd"}},
}

func parse(t *testing.T, text string) tree.Map {
	t.Helper()
	var fields tree.Map
	if err := yaml.Unmarshal([]byte("{"+text+"}"), &fields); err != nil {
		t.Fatal(err)
	}
	return fields
}

func source(t *testing.T, spec, input string) Source {
	t.Helper()
	return Source{
		Name: "demo", Namespace: "team-a", Spec: parse(t, spec), Input: parse(t, input),
		Distributions: []cluster.Distribution{{Name: "k0s"}, {Name: "k3s"}}, Rules: []Rules{testRules},
	}
}

func TestMerge(t *testing.T) {
	const overridden, leftOut = "overridden by what the platform enforces: ", "left out, as they could undo what the platform enforces: "
	for name, tc := range map[string]struct {
		spec, input, want string
		warnings          []string
	}{
		"the spec wins over a default": {
			spec:  "labels: {a: tenant}",
			input: "defaults: {labels: {a: default, b: default}}",
			want:  "labels: {a: tenant, b: default}",
		},
		"an enforced value wins over the spec": {
			spec:     "controlPlane: {replicas: 1}",
			input:    "enforced: {controlPlane: {replicas: 3}}",
			want:     "controlPlane: {replicas: 3}",
			warnings: []string{overridden + "spec.controlPlane.replicas"},
		},
		"repeating an enforced value gives no warning": {
			spec:  "controlPlane: {replicas: 3}",
			input: "enforced: {controlPlane: {replicas: 3}}",
			want:  "controlPlane: {replicas: 3}",
		},
		"a field replaces the default for its alternative": {
			spec:  "datastore: {kine: {}}",
			input: "defaults: {datastore: {etcd: {members: 3}}}",
			want:  "datastore: {kine: {}}",
		},
		"an enforced field removes its alternative": {
			spec:     "datastore: {kine: {}}",
			input:    "enforced: {datastore: {etcd: {members: 3}}}",
			want:     "datastore: {etcd: {members: 3}}",
			warnings: []string{overridden + "spec.datastore.kine"},
		},
		"defaults for another distribution are ignored": {
			spec:  "distribution: k3s",
			input: "defaults: {distribution: k0s, version: 1.34.3, controlPlane: {replicas: 2, args: [--debug]}}",
			want:  "distribution: k3s, controlPlane: {replicas: 2}",
		},
		"enforced flags go first, and win in any form": {
			spec:     "controlPlane: {args: [--own, --log_level, debug]}",
			input:    "enforced: {controlPlane: {args: [--log-level=info]}}",
			want:     "controlPlane: {args: [--log-level=info, --own]}",
			warnings: []string{overridden + "spec.controlPlane.args[1]"},
		},
		"the pods of an enforced feature are sealed": {
			spec:     "datastore: {backup: {image: example.com/own}}",
			input:    "enforced: {datastore: {backup: {claimName: snapshots}}}",
			want:     "datastore: {backup: {claimName: snapshots}}",
			warnings: []string{leftOut + "spec.datastore.backup.image"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			src := source(t, tc.spec, tc.input)
			_, c, findings := Merge(src)
			if err := findings.Refusal(); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(parse(t, tc.want), c.Merged); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
			if !slices.Equal(findings.Warnings, tc.warnings) {
				t.Errorf("got the warnings %q, want %q", findings.Warnings, tc.warnings)
			}
			if diff := cmp.Diff(source(t, tc.spec, tc.input), src); diff != "" {
				t.Errorf("Merge changed its argument:\n%s", diff)
			}
		})
	}
}

func TestMergeRefuses(t *testing.T) {
	for name, tc := range map[string]struct{ spec, input, want string }{
		"an unknown field":           {"replicas: 1", "", "spec.replicas"},
		"an unknown default":         {"", "defaults: {replicas: 1}", "input.defaults.replicas"},
		"an unenforceable field":     {"", "enforced: {datastore: {restore: {}}}", "cannot be enforced; each tenant"},
		"another distribution":       {"distribution: k3s", "enforced: {distribution: k0s}", "the platform enforces k0s"},
		"a registry with a scheme":   {"", "images: {registry: 'https://example.com'}", "input.images.registry"},
		"a registry without a host":  {"", "images: {registry: mirror}", "input.images.registry"},
		"a registry with a bad host": {"", "images: {registry: my_mirror.example.com}", "input.images.registry"},
	} {
		t.Run(name, func(t *testing.T) {
			_, _, findings := Merge(source(t, tc.spec, tc.input))
			if err := findings.Refusal(); err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("got %v, want an error with %q", err, tc.want)
			}
		})
	}
}

func TestAnEnforcedImmutableFieldCountsAsWrittenOnlyInStrictMode(t *testing.T) {
	for _, strict := range []bool{false, true} {
		src := source(t, "", "enforced: {network: {podCIDR: 10.0.0.0/16}}")
		src.Record, src.Strict = state.Record{state.KeyDistribution: "k0s"}, strict
		s, _, _ := Merge(src)
		written := s.NewValidator(src.Record).Written(cluster.Spec.Child("network", "podCIDR"))
		if written != strict || !s.EnforcesImmutable {
			t.Errorf("with Strict %t, Written is %t and EnforcesImmutable is %t", strict, written, s.EnforcesImmutable)
		}
	}
}

// A change to the merged spec would count as an edit of a running cluster, and restart it.
func TestAListThatK0sNeverReadsStaysAsItIs(t *testing.T) {
	written := tree.Map{}
	tree.Set(written, "controlPlane.config.spec.storage.etcd.extraArgs", []any{})
	if got := withExtraArgsAsMaps(written); !tree.Equal(got, written) {
		t.Errorf("got %v, want %v", got, written)
	}
}
