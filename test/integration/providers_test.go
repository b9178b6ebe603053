package integration

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

const providerGroup = "infrastructure.cluster.x-k8s.io"

// A machineProvider is one of Cluster API's infrastructure providers.
type machineProvider struct {
	// variable names the folder of its source. If that is optional, make doesn't set it.
	variable string
	optional bool

	// kinds starts the names of its kinds.
	kinds string

	// files are what the platform team applies from the example's folder, besides the Composition.
	files []string
}

// machineProviders has the providers by the name of their example.
var machineProviders = map[string]machineProvider{
	"machines-aws":      {variable: "AWS_PROVIDER_DIR", kinds: "AWS", files: []string{"access.yaml"}},
	"machines-kubevirt": {variable: "KUBEVIRT_PROVIDER_DIR", optional: true, kinds: "Kubevirt"},
}

// installKindsFor gives the host the real CRDs of Cluster API and of the example's provider, if it has one.
func installKindsFor(t *testing.T, host *rig.Host, e rig.Example) {
	t.Helper()
	provider, hasOne := machineProviders[e.Name]
	if !hasOne {
		return
	}
	if provider.optional && os.Getenv(provider.variable) == "" {
		t.Skipf("SKIPPED %s: %s is not set", t.Name(), provider.variable)
	}
	const crds = "config/crd/bases"
	clusterAPI := rig.ModuleDir(t, "CLUSTER_API_DIR")
	host.InstallCRDs(t,
		filepath.Join(clusterAPI, crds),
		filepath.Join(clusterAPI, "bootstrap/kubeadm", crds),
		filepath.Join(rig.ModuleDir(t, provider.variable), crds),
		filepath.Join(rig.Root, "deploy/cluster-api.yaml"),
	)
}

// TestAPIServerAcceptsEveryExample takes these examples on until they settle. This test makes sure that they
// have the objects of a machine pool, and that the CRDs would refuse a mistake in them.
func TestProvidersAcceptTheirExamples(t *testing.T) {
	server, host, examples := rig.Function(t), rig.StartHost(t), rig.Examples(t)
	for name, provider := range machineProviders {
		t.Run(name, func(t *testing.T) {
			e := examples[slices.IndexFunc(examples, func(e rig.Example) bool { return e.Name == name })]
			installKindsFor(t, host, e)

			var kinds []string
			for _, u := range e.Preview(t, server).Composed {
				if !strings.HasSuffix(u.GroupVersionKind().Group, "cluster.x-k8s.io") {
					continue
				}
				kinds = append(kinds, u.GetKind())
				host.Rehearse(t, u)
				if u.Object["spec"] != nil { // The control-plane object has none.
					expectRefusesUnknownField(t, host, u)
				}
				if u.GroupVersionKind().Group == providerGroup && strings.HasSuffix(u.GetKind(), "Template") {
					host.Rehearse(t, machineFrom(t, u))
				}
			}
			for _, want := range []string{"Cluster", "MachineDeployment", "MachineHealthCheck", "KubeadmConfigTemplate", provider.kinds + "Cluster", provider.kinds + "MachineTemplate"} {
				if !slices.Contains(kinds, want) {
					t.Errorf("the example has no %s, only %v", want, kinds)
				}
			}
			for _, file := range provider.files {
				for _, u := range rig.Read(t, filepath.Join(filepath.Dir(e.Composite), file)) {
					host.Rehearse(t, u)
				}
			}
		})
	}
}

func expectRefusesUnknownField(t *testing.T, host *rig.Host, u *unstructured.Unstructured) {
	t.Helper()
	u = u.DeepCopy()
	path := []string{"spec", "misspelt"}
	if strings.HasSuffix(u.GetKind(), "Template") {
		path = slices.Concat([]string{"spec", "template"}, path)
	}
	rig.Must(t, unstructured.SetNestedField(u.Object, true, path...))
	if _, err := host.Put(t, "test", u, client.DryRunAll); err == nil || !strings.Contains(err.Error(), "misspelt") {
		t.Errorf("%s with an unknown field: got error %v, so its validation proves nothing", describe(u), err)
	}
}

// machineFrom returns the provider's machine that Cluster API would make from a template. Its CRD may have more rules.
func machineFrom(t *testing.T, template *unstructured.Unstructured) *unstructured.Unstructured {
	t.Helper()
	content, _, err := unstructured.NestedMap(template.Object, "spec", "template")
	rig.Must(t, err)
	machine := &unstructured.Unstructured{Object: content}
	machine.SetAPIVersion(template.GetAPIVersion())
	machine.SetKind(strings.TrimSuffix(template.GetKind(), "Template"))
	machine.SetNamespace(template.GetNamespace())
	machine.SetName(template.GetName())
	return machine
}
