package cortex

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/controlplane"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/network"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// onS3 is the start of a spec for microservices on S3, as the inside of a YAML flow mapping.
const onS3 = `mode: Microservices, storage: {s3: {bucket: blocks, region: eu-west-1, secretName: s3}}`

// A scene is the input of one Build. Its zero value is a new cluster team-a/demo.
type scene struct {
	name, namespace string
	cortex          string // spec.addons.cortex, as the inside of a flow mapping
	rest            string // more of the spec, likewise
	defaults        string // the Input's defaults for the add-on, likewise
	observed        []manifest.Object
	keys            component.Keys
}

type result struct {
	*component.Result
	t   testing.TB
	err error
}

// try builds the add-on, applies the overrides to its pods, and checks them against Pod Security restricted.
func (s scene) try(t testing.TB) result {
	t.Helper()
	return run(t, s.call(t))
}

// input returns what Build gets.
func (s scene) input(t testing.TB) component.Input {
	t.Helper()
	in, _, _ := s.call(t).Resolve(t, withDependencies...)
	return in
}

func (s scene) call(t testing.TB) componenttest.Call {
	t.Helper()
	call := componenttest.Call{Name: s.name, Namespace: s.namespace, Spec: parse(t, "{"+s.rest+"}"), Observed: s.observed, Keys: s.keys}
	tree.Set(call.Spec, "addons.cortex", parse(t, "{"+s.cortex+"}"))
	call.Input = parse(t, "{policy: {podSecurity: restricted, allowPodIdentity: true}}")
	if s.defaults != "" {
		tree.Set(call.Input, "defaults.addons.cortex", parse(t, "{"+s.defaults+"}"))
	}
	return call
}

// withDependencies lists Cortex and the components whose part of the cluster it reads.
var withDependencies = []component.Component{network.Component, endpoint.Component, controlplane.Component, Component}

func run(t testing.TB, call componenttest.Call) result {
	t.Helper()
	built, err := call.Build(t, withDependencies...)
	return result{Result: &built, t: t, err: err}
}

var parse = componenttest.Parse

func (s scene) build(t testing.TB) result {
	t.Helper()
	r := s.try(t)
	if r.err != nil {
		t.Fatal(r.err)
	}
	return r
}

func every[T manifest.Object](objects []manifest.Object) []T {
	var found []T
	for _, object := range objects {
		if typed, ok := object.(T); ok {
			found = append(found, typed)
		}
	}
	return found
}

func find[T manifest.Object](r result, role string) T {
	r.t.Helper()
	for _, object := range every[T](r.All()) {
		if cluster.RoleOf(object) == role {
			return object
		}
	}
	var none T
	r.t.Fatalf("there is no %T with the role %s", none, role)
	return none
}

func (r result) workload(role string) component.Workload {
	r.t.Helper()
	for _, w := range r.Workloads {
		if cluster.RoleOf(w.Object) == role {
			return w
		}
	}
	r.t.Fatalf("there is no workload with the role %s", role)
	return component.Workload{}
}

func (r result) pod(role string) *corev1.PodTemplateSpec {
	r.t.Helper()
	return manifest.PodTemplate(r.workload(role).Object)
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
