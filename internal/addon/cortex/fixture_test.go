package cortex

import (
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// onS3 starts a spec in flow style.
const onS3 = `mode: Microservices, storage: {s3: {bucket: blocks, region: eu-west-1, secretName: s3}}`

// A scene is the input of one Build. Its zero value is a new cluster team-a/demo.
type scene struct {
	name, namespace string
	cortex          string // spec.addons.cortex, as the inside of a flow mapping
	rest            string // more of the spec, likewise
	defaults        string // the Input's defaults for the add-on, likewise
	observed        []workload.Object
}

type result struct {
	*workload.Set
	t   testing.TB
	err error
}

func parse(t testing.TB, text string) tree.Map {
	t.Helper()
	var values tree.Map
	if err := utilyaml.Unmarshal([]byte(text), &values); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return values
}

func (s scene) inputs(t testing.TB) (*cluster.Cluster, *validate.Check, *observed.World) {
	t.Helper()
	source := validate.Source{Name: "demo", Namespace: "team-a", Distributions: []cluster.Distribution{{Name: "k0s"}}, Spec: parse(t, "{"+s.rest+"}")}
	if s.name != "" {
		source.Name, source.Namespace = s.name, s.namespace
	}
	source.Spec["distribution"], source.Spec["version"] = "k0s", "1.34.3"
	tree.Set(source.Spec, "addons.cortex", parse(t, "{"+s.cortex+"}"))
	if s.defaults != "" {
		source.Input = parse(t, "{defaults: {addons: {cortex: {"+s.defaults+"}}}}")
	}
	c, k := validate.Resolve(source)
	c.Platform.Policy.AllowPodIdentity = true

	resources := map[string]*fnv1.Resource{}
	for _, object := range s.observed {
		ref := observed.Ref{Kind: workload.Typed(object).Kind, Role: workload.Role(object)}
		content, err := structpb.NewStruct(parse(t, tree.JSON(object)))
		if err != nil {
			t.Fatal(err)
		}
		resources[ref.Key()] = &fnv1.Resource{Resource: content}
	}
	return c, k, observed.New(wire.Read(&fnv1.RunFunctionRequest{Observed: &fnv1.State{Resources: resources}}))
}

// try builds the add-on and, as the plan would, customizes and checks its pods.
func (s scene) try(t testing.TB) result {
	t.Helper()
	c, k, w := s.inputs(t)
	c.Platform.Policy.PodSecurity = "restricted"
	addon := Build(c, k, w)
	if addon != nil && k.Err() == nil {
		for _, w := range addon.Workloads {
			workload.Customize(c, k, w)
			k.PodSecurity(c, w.Title, workload.Template(w.Object), w.Overrides)
		}
	}
	return result{Set: addon, t: t, err: k.Err()}
}

func (s scene) build(t testing.TB) result {
	t.Helper()
	r := s.try(t)
	if r.err != nil {
		t.Fatal(r.err)
	}
	return r
}

func (r result) status() v1alpha1.CortexStatus {
	var status v1alpha1.Status
	r.Publish(&status)
	return *status.Cortex
}

func (r result) all() []workload.Object {
	objects := append([]workload.Object(nil), r.Objects...)
	for _, w := range r.Workloads {
		objects = append(objects, w.Object)
	}
	return objects
}

func every[T workload.Object](objects []workload.Object) []T {
	var found []T
	for _, object := range objects {
		if typed, ok := object.(T); ok {
			found = append(found, typed)
		}
	}
	return found
}

func find[T workload.Object](r result, role string) T {
	r.t.Helper()
	for _, object := range every[T](r.all()) {
		if workload.Role(object) == role {
			return object
		}
	}
	var none T
	r.t.Fatalf("there is no %T with the role %s", none, role)
	return none
}

func (r result) workload(role string) workload.Workload {
	r.t.Helper()
	for _, w := range r.Workloads {
		if workload.Role(w.Object) == role {
			return w
		}
	}
	r.t.Fatalf("there is no workload with the role %s", role)
	return workload.Workload{}
}

func (r result) pod(role string) *corev1.PodTemplateSpec {
	r.t.Helper()
	return workload.Template(r.workload(role).Object)
}

func (r result) configFile() string { return find[*corev1.ConfigMap](r, roleConfig).Data[configKey] }

func (r result) config() tree.Map { return parse(r.t, r.configFile()) }

// expectConfig checks dotted keys of Cortex's config. Nil means unset.
func (r result) expectConfig(want tree.Map) {
	r.t.Helper()
	config := r.config()
	for key, value := range want {
		if got := tree.Get(config, key); !tree.Equal(got, value) {
			r.t.Errorf("%s is %s; want %s", key, tree.JSON(got), tree.JSON(value))
		}
	}
}

func (r result) warns(words string) bool {
	return strings.Contains(strings.Join(r.Warnings, "\n"), words)
}
