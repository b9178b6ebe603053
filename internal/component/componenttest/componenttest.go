// Package componenttest runs a few components by themselves, for their unit tests.
package componenttest

import (
	"cmp"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/version"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/emit"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// A Call is one call of the function for the cluster team-a/demo, which is k0s unless Spec says otherwise.
type Call struct {
	// Name and Namespace replace those of the cluster, if they are set.
	Name, Namespace string

	Spec, Input tree.Map
	Record      state.Record

	// Observed are the composed resources that the host has.
	Observed []manifest.Object

	// Keys are what Build gets from the component "keys".
	Keys component.Keys
}

// Parse reads YAML as the function gets it from Crossplane.
func Parse(t testing.TB, text string) tree.Map {
	t.Helper()
	var values tree.Map
	if err := utilyaml.Unmarshal([]byte(text), &values); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return values
}

// NewKeys returns the keys of a new cluster.
func NewKeys(t testing.TB) *keys.Keys {
	t.Helper()
	data, err := keys.Generate(keys.SystemEntropy(), time.Now(), false)
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := keys.Parse(data, false)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

// traitsOnly is a stub distribution for the components that read only its Traits.
type traitsOnly struct{ distro.Distribution }

func (traitsOnly) Traits() cluster.Distribution {
	return cluster.Distribution{Name: "k0s", SharesEtcd: true, Konnectivity: true}
}

// Resolve runs the Resolve of the component "version", and then those of some others. It returns the
// Input for a Build, the next record, and the problems that were found.
func (c Call) Resolve(t testing.TB, components ...component.Component) (component.Input, state.Record, validate.Findings) {
	t.Helper()
	source := spec.Source{
		Name: cmp.Or(c.Name, "demo"), Namespace: cmp.Or(c.Namespace, "team-a"), Input: c.Input, Record: c.Record, Strict: c.Record.IsNew(),
		Spec: tree.Merge(tree.Map{"distribution": "k0s", "version": "1.34.3"}, c.Spec), Distributions: []cluster.Distribution{traitsOnly{}.Traits()},
	}
	components = append([]component.Component{version.Component}, components...)
	for _, each := range components {
		source.Rules = append(source.Rules, each.Rules)
	}

	in := component.Input{Host: c.host(t, source), Record: c.Record, Distributions: []distro.Distribution{traitsOnly{}}}
	in.Keys, in.Now, in.Entropy = c.Keys, time.Now(), keys.SystemEntropy()
	var findings validate.Findings
	in.Spec, in.Cluster, findings = spec.Merge(source)
	next := c.Record
	for _, each := range components {
		if each.Resolve != nil {
			resolved := each.Resolve(in)
			in.Cluster, findings, next = &resolved.Cluster, findings.With(resolved.Findings), next.With(resolved.State)
		}
	}
	return in, next, findings
}

// Build resolves some components, builds the last of them, and applies the overrides to its
// pods. It returns an error if the spec is refused.
func (c Call) Build(t testing.TB, components ...component.Component) (component.Result, error) {
	t.Helper()
	in, _, findings := c.Resolve(t, components...)
	result := emit.Customize(in, components[len(components)-1].Build(in))
	return result, findings.With(result.Findings).Refusal()
}

func (c Call) host(t testing.TB, source spec.Source) *observed.Host {
	t.Helper()
	encode := func(fields tree.Map) *fnv1.Resource {
		encoded, err := structpb.NewStruct(fields)
		if err != nil {
			t.Fatal(err)
		}
		return &fnv1.Resource{Resource: encoded}
	}
	all := &fnv1.State{Composite: encode(tree.Map{"metadata": tree.Map{"name": source.Name, "namespace": source.Namespace}}), Resources: map[string]*fnv1.Resource{}}
	for _, object := range c.Observed {
		// manifest.EncodeObject would leave out the status.
		all.Resources[observed.RefOf(object).Key()] = encode(tree.Merge(manifest.EncodeObject(object), Parse(t, tree.JSON(object))))
	}
	return observed.Read(&fnv1.RunFunctionRequest{Observed: all})
}
