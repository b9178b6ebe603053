package integration

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/render"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

var badSpecs = map[string]struct{ spec, want string }{
	"unknown field":             {"controlPlane: {replica: 3}", "replica"},
	"unknown distribution":      {"distribution: rke2", "spec.distribution"},
	"version without patch":     {`version: "1.34"`, "spec.version"},
	"version as a number":       {"version: 1.34", "version"},
	"other distribution's":      {"version: v1.34.3+k3s1", "other distribution"},
	"bad size":                  {"datastore: {etcd: {storage: {size: 10GB}}}", "storage.size"},
	"bad quantity":              {"controlPlane: {resources: {requests: {memory: lots}}}", "requests.memory"},
	"bad CIDR":                  {"network: {podCIDR: 10.52.0.0/33}", "must be a CIDR"},
	"CIDR with host bits":       {"network: {serviceCIDR: 10.53.0.1/16}", "must be a CIDR"},
	"one family twice":          {"network: {podCIDR: '10.52.0.0/16,10.54.0.0/16'}", "one of each family"},
	"three ranges":              {"network: {podCIDR: '10.52.0.0/16,fd00:51::/56,fd00:52::/56'}", "one of each family"},
	"host bits in the second":   {"network: {serviceCIDR: '10.53.0.0/16,fd00:53::1/112'}", "must be a CIDR"},
	"the second ranges overlap": {"network: {podCIDR: '10.52.0.0/16,fd00:52::/56', serviceCIDR: '10.53.0.0/16,fd00:52::/112'}", "must not overlap"},
	"unknown plugin":            {"network: {plugin: Cilium}", "network.plugin"},
	"bad source range":          {"endpoint: {type: LoadBalancer, loadBalancerSourceRanges: [office]}", "must be a CIDR"},
	"overlapping CIDRs":         {"network: {podCIDR: 10.0.0.0/8, serviceCIDR: 10.53.0.0/16}", "must not overlap"},
	"port too high":             {"endpoint: {apiPort: 65536}", "apiPort"},
	"one port for both":         {"endpoint: {apiPort: 7000, konnectivityPort: 7000}", "must differ"},
	"etcd with kine":            {"datastore: {etcd: {}, kine: {}}", "not both"},
	"two etcd members":          {"datastore: {etcd: {members: 2}}", "members"},
	"SQLite with replicas":      {"controlPlane: {replicas: 2}, datastore: {kine: {}}", "SQLite serves one"},
	"empty source, replicas":    {`controlPlane: {replicas: 2}, datastore: {kine: {dataSource: ""}}`, "SQLite serves one"},
	"two data sources":          {"datastore: {kine: {dataSource: 'mysql://db', dataSourceSecretRef: {name: a, key: b}}}", "not both"},
	"unknown database":          {"datastore: {kine: {dataSource: 'oracle://u:hunter2@db'}}", "must start with"},
	"ephemeral with a class":    {"datastore: {etcd: {storage: {ephemeral: true, className: fast}}}", "has no className"},
	"duplicate pools":           {"agents: [{name: a}, {name: a}]", "duplicate"},
	"storage on Deployment":     {"agents: [{name: a, kind: Deployment, storage: {size: 1Gi}}]", "only a StatefulSet"},
	"taint without effect":      {"agents: [{name: a, nodeTaints: [gpu=true]}]", "nodeTaints"},
	"window without length":     {`addons: {flatcarUpdates: {rebootWindow: {start: "23:00"}}}`, "rebootWindow.length"},
	"window without start":      {"addons: {flatcarUpdates: {rebootWindow: {length: 1h}}}", "rebootWindow.start"},
}

const external = "external: {endpoints: ['https://etcd.example.com:2379']"

const dualStack = "network: {podCIDR: '10.52.0.0/16,fd00:52::/56', serviceCIDR: '10.53.0.0/16,fd00:53::/112'}"

// An empty want means that the change is allowed.
var changes = map[string]struct{ from, to, want string }{
	"distribution":                   {"", "distribution: k3s", "distribution cannot change"},
	"default etcd to kine":           {"", "datastore: {kine: {}}", "from etcd to kine"},
	"etcd to kine":                   {"datastore: {etcd: {}}", "datastore: {kine: {}}", "from etcd to kine"},
	"kine to etcd":                   {"datastore: {kine: {}}", "datastore: {etcd: {}}", "from kine to etcd"},
	"kine to default etcd":           {"datastore: {kine: {}}", "", "from kine to etcd"},
	"SQLite to a server":             {"datastore: {kine: {}}", "datastore: {kine: {dataSource: 'mysql://db'}}", "between SQLite and a data source"},
	"etcd to external":               {"datastore: {etcd: {}}", "datastore: {etcd: {" + external + "}}}", "external"},
	"default to external":            {"", "datastore: {etcd: {" + external + "}}}", "external"},
	"external to default":            {"datastore: {etcd: {" + external + "}}}", "", "external"},
	"etcd prefix":                    {"datastore: {etcd: {" + external + ", prefix: a}}}", "datastore: {etcd: {" + external + ", prefix: b}}}", "prefix cannot change"},
	"etcd shrinks":                   {"datastore: {etcd: {members: 3}}", "datastore: {etcd: {members: 1}}", "cannot shrink"},
	"pod CIDR":                       {"network: {podCIDR: 10.60.0.0/16}", "network: {podCIDR: 10.61.0.0/16}", "podCIDR cannot change"},
	"default pod CIDR":               {"", "network: {podCIDR: 10.61.0.0/16}", "podCIDR cannot change"},
	"service CIDR":                   {"network: {serviceCIDR: 10.60.0.0/16}", "network: {serviceCIDR: 10.61.0.0/16}", "serviceCIDR cannot change"},
	"default service CIDR":           {"", "network: {serviceCIDR: 10.61.0.0/16}", "serviceCIDR cannot change"},
	"a second family":                {"", dualStack, "podCIDR cannot change"},
	"the second range":               {dualStack, strings.Replace(dualStack, "fd00:53", "fd00:54", 1), "serviceCIDR cannot change"},
	"two ranges are spelt otherwise": {dualStack, strings.ReplaceAll(dualStack, ",fd00:", ", FD00:00"), ""},
	"plugin":                         {"network: {plugin: None}", "network: {plugin: Default}", "plugin cannot change"},
	"cluster domain":                 {"network: {clusterDomain: a.local}", "network: {clusterDomain: b.local}", "clusterDomain cannot change"},
	"default cluster domain":         {"", "network: {clusterDomain: b.local}", "clusterDomain cannot change"},
	// Only the function knows whether a claim has been bound.
	"etcd's storage class":       {"datastore: {etcd: {storage: {className: a}}}", "datastore: {etcd: {storage: {className: b}}}", ""},
	"a range is spelt otherwise": {"network: {podCIDR: 'fd00:52::/108', serviceCIDR: 'fd00:53::/108'}", "network: {podCIDR: 'fd00:0052:0::/108', serviceCIDR: 'fd00:53::/108'}", ""},
	"upgrade":                    {"", "version: 1.35.1", ""},
	"etcd grows":                 {"datastore: {etcd: {members: 1}}", "datastore: {etcd: {members: 3}}", ""},
	"a volume grows":             {"datastore: {kine: {storage: {size: 4Gi}}}", "datastore: {kine: {storage: {size: 8Gi}}}", ""},
	"defaults are spelt out":     {"", "datastore: {etcd: {}}, network: {podCIDR: 10.52.0.0/16, serviceCIDR: 10.53.0.0/16, clusterDomain: cluster.local}", ""},
	"source moves to Secret":     {"datastore: {kine: {dataSource: 'mysql://db'}}", "datastore: {kine: {dataSourceSecretRef: {name: a, key: b}}}", ""},
	"a pool replaces another":    {"agents: [{name: a, storage: {className: a}}]", "agents: [{name: b, storage: {className: b}}]", ""},
}

// Starting the host installs the CRD, which the API server refuses if its CEL
// rules cost too much.
func TestXRDGuardsTheSpec(t *testing.T) {
	server, host := rig.Function(t), rig.StartHost(t)
	for _, e := range rig.Examples(t) {
		t.Run("accepts/"+e.Name, func(t *testing.T) { host.Rehearse(t, rig.Read(t, e.Composite)[0]) })
	}
	for name, tc := range badSpecs {
		t.Run("refuses/"+name, func(t *testing.T) {
			_, err := host.Put(t, "kubectl", cluster(t, "bad", tc.spec), client.DryRunAll)
			expect(t, err, tc.want)
		})
	}

	for name, tc := range changes {
		t.Run("change/"+name, func(t *testing.T) { expect(t, change(t, host, server, "", tc.from, tc.to), tc.want) })
	}
	for name, choice := range map[string]string{
		"kine":          "datastore: {kine: {}}",
		"external etcd": "datastore: {etcd: {" + external + "}}}",
		"pod CIDR":      "network: {podCIDR: 10.60.0.0/16}",
		"two families":  dualStack,
	} {
		t.Run("a tenant spells out the platform's "+name, func(t *testing.T) { expect(t, change(t, host, server, choice, "", choice), "") })
	}
}

// change runs a cluster under the platform's defaults, and then edits its spec.
func change(t *testing.T, host *rig.Host, server *rig.Server, defaults, from, to string) error {
	t.Helper()
	xr, err := host.Put(t, "kubectl", cluster(t, "cluster-"+rand.String(8), from))
	rig.Must(t, err)

	// Rules for a choice that was left to its default read what the function recorded.
	input := fmt.Appendf(nil, "{apiVersion: %s, kind: %s, policy: {allowAgents: true}, defaults: {%s}}", v1beta1.APIVersion, v1beta1.Kind, defaults)
	running := rig.Example{Command: render.Command{Composite: rig.WriteObjects(t, xr), Composition: rig.WriteFile(t, input)}}
	status := running.Preview(t, server).Composite
	unstructured.RemoveNestedField(status.Object, "status", "conditions")
	patch, err := status.MarshalJSON()
	rig.Must(t, err)
	rig.Must(t, host.Status().Patch(t.Context(), xr, client.RawPatch(types.MergePatchType, patch)))

	xr.Object["spec"] = cluster(t, xr.GetName(), to).Object["spec"]
	return host.Update(t.Context(), xr)
}

// cluster returns the smallest ManagedCluster, with more fields of its spec.
func cluster(t *testing.T, name, fields string) *unstructured.Unstructured {
	t.Helper()
	var more map[string]any
	rig.Must(t, yaml.Unmarshal([]byte("{"+fields+"}"), &more))
	spec := map[string]any{"distribution": "k0s", "version": "1.34.3"}
	maps.Copy(spec, more)
	xr := &unstructured.Unstructured{Object: map[string]any{"spec": spec}}
	xr.SetAPIVersion(v1alpha1.Group + "/" + v1alpha1.Version)
	xr.SetKind(v1alpha1.Kind)
	xr.SetNamespace("default")
	xr.SetName(name)
	return xr
}

func expect(t *testing.T, err error, want string) {
	t.Helper()
	switch {
	case want == "" && err != nil:
		t.Errorf("refused: %v", err)
	case want != "" && (err == nil || !strings.Contains(err.Error(), want)):
		t.Errorf("got error %v, want one with %q", err, want)
	case err != nil && strings.Contains(err.Error(), "hunter2"):
		t.Errorf("the error holds a password: %v", err)
	}
}
