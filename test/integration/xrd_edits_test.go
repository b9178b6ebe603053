package integration

import (
	"fmt"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/render"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// Besides the words of a refusal, an edit can have these outcomes.
const (
	accepted = ""

	// unknowable means that only the function can refuse the edit.
	unknowable = "unknowable"
)

const (
	external  = "external: {endpoints: ['https://etcd.example.com:2379']"
	mysql     = "dataSource: 'mysql://u@tcp(db:3306)/a'"
	dualStack = "network: {podCIDR: '10.52.0.0/16,fd00:52::/56', serviceCIDR: '10.53.0.0/16,fd00:53::/112'}"

	toKine     = "datastore: {etcd: null, kine: {}}"
	toEtcd     = "datastore: {kine: null, etcd: {}}"
	otherKind  = "the kind of datastore cannot change"
	otherShape = "between ephemeral and a claim"
)

// Each edit is a merge patch of the cluster's spec.
var runningClusters = map[string]struct {
	spec, input string
	edits       map[string]string
}{
	"defaults": {edits: map[string]string{
		"distribution: k3s":                                "spec.distribution: Invalid value",
		"distribution: null, version: null":                accepted,
		"distribution: null, version: v1.34.3+k3s1":        "another distribution than k0s",
		"version: 1.34.1":                                  accepted,
		"version: v1.33":                                   "cannot go back to a minor version before 1.34",
		"version: v1.35.1+k0s.0":                           accepted,
		"version: 1.36.1":                                  "cannot skip a minor version, so the highest is 1.35",
		"version: 1.33.9":                                  "cannot go back to a minor version before 1.34",
		"datastore: {etcd: {members: 3}}":                  accepted,
		"datastore: {etcd: {storage: {size: 4096Mi}}}":     accepted,
		"datastore: {etcd: {storage: {size: 4G}}}":         "cannot shrink from 4Gi",
		"datastore: {etcd: {storage: {size: ''}}}":         accepted,
		"datastore: {etcd: {storage: {ephemeral: false}}}": accepted,
		"datastore: {etcd: {storage: {ephemeral: true}}}":  otherShape,
		toKine:                                   otherKind + " from Etcd",
		"datastore: {etcd: {" + external + "}}}": otherKind,
		"network: {podCIDR: 10.61.0.0/16}":       "podCIDR cannot change from 10.52.0.0/16",
		"network: {serviceCIDR: 10.61.0.0/16}":   "serviceCIDR cannot change from 10.53.0.0/16",
		dualStack:                                "podCIDR cannot change",
		"network: {clusterDomain: b.local}":      "clusterDomain cannot change from cluster.local",
		"network: {clusterDomain: ''}":           accepted,
		"network: {plugin: None}":                "plugin cannot change from Default",
		"pki: {generation: 1}, encryption: {}":   accepted,
		"endpoint: {type: LoadBalancer, loadBalancerClass: example.com/a}":                                           accepted,
		"network: {podCIDR: 10.52.0.0/16, serviceCIDR: 10.53.0.0/16, clusterDomain: cluster.local, plugin: Default}": accepted,
		"controlPlane: {config: {spec: {network: {provider: calico}}}}":                                              unknowable,
	}},
	"choices": {
		spec: "datastore: {etcd: {members: 3, storage: {className: a, size: 8Gi}}}, endpoint: {type: LoadBalancer, loadBalancerClass: example.com/a}, " +
			"pki: {secretName: own}, " + strings.Replace(dualStack, "{", "{plugin: None, clusterDomain: a.local, ", 1),
		edits: map[string]string{
			"datastore: null, network: null, endpoint: null":              accepted,
			"datastore: {etcd: {members: 1}}":                             "cannot shrink from 3",
			"datastore: {etcd: {members: 5}}":                             accepted,
			"datastore: {etcd: {storage: {size: 7Gi}}}":                   "cannot shrink from 8Gi",
			"datastore: {etcd: {storage: {size: 9Gi}}}":                   accepted,
			"datastore: {etcd: {storage: {className: b}}}":                "cannot change from a",
			"network: {plugin: Default}":                                  "plugin cannot change from None",
			"network: {podCIDR: 10.52.0.0/16, serviceCIDR: 10.53.0.0/16}": "podCIDR cannot change",
			strings.Replace(dualStack, "fd00:53", "fd00:54", 1):           "serviceCIDR cannot change",
			strings.ReplaceAll(dualStack, ",fd00:", ", FD00:00"):          accepted,
			"endpoint: {loadBalancerClass: example.com/b}":                "cannot change from 'example.com/a'",
			"endpoint: {type: ClusterIP, loadBalancerClass: null}":        accepted,
			"pki: {generation: 1}":                                        "never replaced",
		},
	},
	"SQLite": {spec: "datastore: {kine: {storage: {className: a}}}, pki: {generation: 2}", edits: map[string]string{
		toEtcd:            otherKind + " from SQLite",
		"datastore: null": otherKind,
		"datastore: {kine: {storage: null, " + mysql + "}}":               otherKind,
		"datastore: {kine: {storage: {size: 1Gi}}}":                       "cannot shrink",
		"datastore: {kine: {storage: {className: b}}}":                    "cannot change from a",
		"datastore: {kine: {storage: null}}, controlPlane: {replicas: 2}": "SQLite serves one",
		"pki: {generation: 1}":                                            accepted, // with a warning
	}},
	"ephemeral SQLite": {spec: "datastore: {kine: {storage: {ephemeral: true}}}, encryption: {}", edits: map[string]string{
		"datastore: {kine: {storage: {ephemeral: false}}}": otherShape,
		"datastore: {kine: {storage: {ephemeral: null}}}":  unknowable, // The Input may have a default.
		"pki: {generation: 1}":                             "never replaced",
		"encryption: {generation: 1}":                      "encryption cannot change",
		"encryption: {enabled: false}":                     "encryption cannot change",
		"encryption: {enabled: true, generation: 0}":       accepted,
		"encryption: null":                                 accepted,
	}},
	"ephemeral etcd": {spec: "datastore: {etcd: {storage: {ephemeral: true}}}", edits: map[string]string{
		"datastore: {etcd: {members: 3}}": "cannot grow from 1",
		"encryption: {}":                  accepted,
	}},
	"SQL": {spec: "datastore: {kine: {" + mysql + "}}", edits: map[string]string{
		"datastore: {kine: {dataSource: null}}":                                         otherKind + " from SQL",
		"datastore: {kine: {dataSource: ''}}":                                           otherKind,
		"datastore: {kine: {dataSource: null, dataSourceSecretRef: {name: a, key: b}}}": accepted,
		"controlPlane: {replicas: 3}":                                                   accepted,
	}},
	"external etcd": {spec: "datastore: {etcd: {" + external + ", prefix: a/b}}}", edits: map[string]string{
		"datastore: null":                                  otherKind + " from ExternalEtcd",
		"datastore: {etcd: {external: null}}":              otherKind,
		"datastore: {etcd: {external: {prefix: a/c}}}":     "prefix cannot change from a/b",
		"datastore: {etcd: {external: {prefix: /a/./b/}}}": accepted,
		"datastore: {etcd: {external: {prefix: null}}}":    accepted,
	}},
	"pools and Cortex": {
		spec: "agents: [{name: a, storage: {className: a}}, {name: b}], addons: {cortex: {components: {all: {storage: {className: a, size: 8Gi}}}}}",
		edits: map[string]string{
			"agents: [{name: b}, {name: a, storage: {size: 9Gi}}]":                          "volumes cannot shrink",
			"agents: [{name: a, storage: {className: b}}]":                                  "bound volumes cannot change",
			"agents: [{name: a, storage: {ephemeral: true}}]":                               otherShape,
			"agents: [{name: b, storage: {}}]":                                              otherShape,
			"agents: [{name: b, storage: {ephemeral: true}}, {name: a}]":                    accepted,
			"agents: [{name: c, storage: {className: b, size: 1Gi}}]":                       accepted,
			"addons: {cortex: {components: {all: {storage: {size: 4Gi}}}}}":                 "cannot shrink from 8Gi",
			"addons: {cortex: {components: {all: {storage: {className: b}}}}}":              "cannot change from a",
			"addons: {cortex: {enabled: false, components: {all: {storage: {size: 4Gi}}}}}": accepted,
		},
	},
	"the platform's defaults": {
		spec:  "distribution: null, version: null",
		input: "defaults: {distribution: k3s, version: 1.34.3, endpoint: {type: LoadBalancer}, datastore: {kine: {" + mysql + "}}, " + dualStack + "}",
		edits: map[string]string{
			"distribution: k3s, version: 1.35.1, " + dualStack: accepted,
			"distribution: k0s":                                  "cannot change from k3s",
			"version: 1.36.1":                                    "cannot skip",
			"datastore: {kine: {" + mysql + "}}":                 accepted,
			"datastore: {kine: {}}, controlPlane: {replicas: 3}": accepted,
			toEtcd: otherKind,
			"endpoint: {loadBalancerClass: example.com/a}": "class of a load balancer",
		},
	},
	"a default that is spelt out": {spec: "datastore: {kine: {}}", input: "defaults: {datastore: {kine: {}}}", edits: map[string]string{
		"datastore: null": accepted,
	}},
	"enforced settings": {
		spec: "distribution: null",
		input: "enforced: {distribution: k0s, network: {podCIDR: 10.60.0.0/16, plugin: None}, controlPlane: {config: {spec: {network: {clusterDomain: a.local}}}}, " +
			"datastore: {etcd: {members: 3, storage: {className: a}}}, endpoint: {type: LoadBalancer, loadBalancerClass: example.com/a}, agents: [{name: a, storage: {}}]}",
		edits: map[string]string{
			"network: {podCIDR: 10.61.0.0/16, plugin: Default, clusterDomain: b.local}": accepted,
			"network: {serviceCIDR: 10.61.0.0/16}":                                      "serviceCIDR cannot change",
			toKine:                                                                      accepted,
			"datastore: {etcd: {members: 1, storage: {className: b}}}":                  accepted,
			"datastore: {etcd: {storage: {ephemeral: true}}}":                           accepted,
			"datastore: {etcd: {storage: {size: 1Gi}}}":                                 accepted,
			"endpoint: {loadBalancerClass: example.com/b}":                              accepted,
			"agents: [{name: a, storage: {size: 1Gi}}]":                                 accepted,
			"distribution: k3s":                                                         "cannot change from k0s",
		},
	},
}

// Every edit is put to both the API server and the function, which must agree.
func TestXRDRefusesTheEditsThatTheFunctionWould(t *testing.T) {
	server, host := rig.Function(t), rig.StartHost(t)
	for name, tc := range runningClusters {
		t.Run(name, func(t *testing.T) {
			c := runCluster(t, host, server, tc.spec, tc.input)
			for edit, want := range tc.edits {
				t.Run(edit, func(t *testing.T) {
					if err := c.askFunction(t, edit); (err == nil) != (want == accepted) {
						t.Errorf("the function answers %v", err)
					}
					expect(t, c.edit(t, edit, client.DryRunAll), strings.TrimPrefix(want, unknowable))
				})
			}
		})
	}

	t.Run("an edit that has not taken effect can be undone", func(t *testing.T) {
		c := runCluster(t, host, server, "", "")
		expect(t, c.edit(t, "version: 1.35.1, datastore: {etcd: {members: 3, storage: {size: 100Gi}}}"), accepted)
		expect(t, c.edit(t, "version: 1.36.1"), "cannot skip")
		expect(t, c.edit(t, "version: 1.34.3, datastore: {etcd: {members: 1, storage: {size: 4Gi}}}"), accepted)
	})

	t.Run("a cluster that was never accepted can become anything", func(t *testing.T) {
		c := editable{host: host, xr: cluster(t, "never", "datastore: {kine: {}}, network: {podCIDR: 10.60.0.0/16, plugin: None}")}
		rig.Must(t, host.Create(t.Context(), c.xr))
		expect(t, c.edit(t, "distribution: k3s, version: 1.32.1, network: {podCIDR: 10.61.0.0/16, plugin: Default}, "+toEtcd), accepted)
	})

	t.Run("a spec that is already invalid traps nobody", func(t *testing.T) {
		tc := runningClusters["choices"]
		running := runCluster(t, host, server, tc.spec+", agents: [{name: a, storage: {className: a}}]", "")
		const wrong = "{size: 1Gi, className: b}"
		c := editable{host: host, xr: cluster(t, "invalid", "distribution: k3s, version: 1.31.1, pki: {generation: 1}, "+
			"network: {podCIDR: 10.60.0.0/16, plugin: Default}, endpoint: {type: LoadBalancer, loadBalancerClass: example.com/b}, "+
			"datastore: {etcd: {members: 1, storage: "+wrong+"}}, agents: [{name: a, storage: "+wrong+"}]")}
		c.xr.SetFinalizers([]string{"example.com/crossplane"})
		rig.Must(t, host.Create(t.Context(), c.xr))
		c.xr.Object["status"] = running.xr.Object["status"]
		for range 2 { // The second write meets the status of the first.
			rig.Must(t, unstructured.SetNestedField(c.xr.Object, rand.String(5), "status", "endpoint"))
			rig.Must(t, host.Status().Update(t.Context(), c.xr))
		}

		expect(t, c.edit(t, "crossplane: {resourceRefs: [{apiVersion: v1, kind: Secret, name: a}]}"), accepted)
		expect(t, c.edit(t, "hibernate: true, agents: [{name: b}, {name: a, replicas: 2, storage: "+wrong+"}]"), accepted)
		expect(t, c.edit(t, "version: 1.32.1"), "cannot go back")
		expect(t, c.edit(t, "version: 1.34.3"), accepted)
		expect(t, c.edit(t, "distribution: k0s"), accepted)
		rig.Must(t, host.Delete(t.Context(), c.xr))
		rig.Must(t, host.Patch(t.Context(), c.xr, client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`))))
	})
}

// An editable is a ManagedCluster on the host, with what is needed to preview an edit of it.
type editable struct {
	host   *rig.Host
	server *rig.Server
	xr     *unstructured.Unstructured
	atRest rig.Example
}

func runCluster(t *testing.T, host *rig.Host, server *rig.Server, spec, input string) editable {
	t.Helper()
	own, err := keys.Generate(keys.SystemEntropy(), metav1.Now().Time, false)
	rig.Must(t, err)
	secret := corev1.Secret{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}, ObjectMeta: metav1.ObjectMeta{Name: "own", Namespace: "default"}, Data: own}
	run := host.Settle(t, host, server, rig.Example{Command: render.Command{
		Composite:         rig.WriteObjects(t, cluster(t, "demo", spec)),
		Composition:       rig.WriteFile(t, fmt.Appendf(nil, "{apiVersion: %s, kind: %s, policy: {allowAgents: true}, %s}", v1beta1.APIVersion, v1beta1.Kind, input)),
		RequiredResources: []string{rig.WriteFile(t, []byte(tree.JSON(secret)))},
	}}, "edits-"+rand.String(8))
	return editable{host: host, server: server, xr: run.Composite, atRest: run.AtRest}
}

func mergePatch(t *testing.T, edit string) []byte {
	t.Helper()
	patch, err := yaml.YAMLToJSON([]byte("spec: {" + edit + "}"))
	rig.Must(t, err)
	return patch
}

func (c editable) edit(t *testing.T, edit string, options ...client.PatchOption) error {
	t.Helper()
	return c.host.Patch(t.Context(), c.xr.DeepCopy(), client.RawPatch(types.MergePatchType, mergePatch(t, edit)), options...)
}

// askFunction returns the function's refusal of an edit, whether or not the API server would let it through.
func (c editable) askFunction(t *testing.T, edit string) error {
	t.Helper()
	edited, err := jsonpatch.MergePatch([]byte(tree.JSON(c.xr)), mergePatch(t, edit))
	rig.Must(t, err)
	c.atRest.Composite = rig.WriteFile(t, edited)
	_, err = c.atRest.TryPreview(t, c.server)
	return err
}
