package scenario

import (
	"fmt"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

func TestAClusterConvergesOnAHostWithoutTheProvider(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withFlatcar, `manifests: [`+configMapNamed("a")+`]`)
	s.host.Schema = simhost.Object{} // Crossplane returns an empty schema for a kind that the host lacks.
	s.settle()
	s.awaits(addonsReady, "ProviderMissing", "the Flatcar update agent", "Bundle", "deploy/provider-kubernetes.yaml")
	wantSame(t, "the provider's resources", nil, append(s.keys("-object"), s.keys("-providerconfig")...))
	for _, other := range []string{datastoreReady, controlPlaneReady, "ManifestsApplied"} {
		wantSame(t, other, true, s.Conditions[other].True)
	}

	s.host.Schema = parseObject(t, `properties: {status: {properties: {activity: {type: string}, rolloutPending: {type: boolean}}}}`)
	s.becomesReady().get(flatcarAgentKey)
}

func TestTheProviderIsFoundWhileCrossplanesSchemasLackIt(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withFlatcar)
	s.host.Schema = simhost.Object{}
	define := func(established string) {
		s.host.Put(parseObject(t, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: objects.kubernetes.m.crossplane.io},
  spec: {versions: [{name: v1alpha1, served: true}]}, status: {conditions: [{type: Established, status: "`+established+`"}]}}`))
	}
	define("False")
	s.settle()
	s.awaits(addonsReady, "ProviderMissing")

	define("True")
	s.settle()
	s.isReady()
	s.get(flatcarAgentKey)
}

func TestTheProviderIsGivenNothingThatMustFail(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withFlatcar)
	var first []string
	s.becomesReady(func() {
		if first == nil && len(s.keys("-object")) > 0 {
			first = identities(s.provided())
			wantSame(t, "the ready replicas", 1, s.get(serversKey).Int("status.readyReplicas"))
		}
	})
	wantSame(t, "the first objects", []string{"Namespace/flatcar-update-agent/"}, first)

	objects := s.keys("-object")
	s.edit(`hibernate: true`).settle()
	wantSame(t, "the Objects while the guest is down", objects, s.keys("-object"))
}

func TestTheProviderTakesOverNoObjectOfTheTenants(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withFlatcar)
	policies := func(key string) string { return fmt.Sprint(s.get(key).Get("spec.managementPolicies")) }
	const namespaceKey = "flatcar-update-agent-namespace-object"
	for range 30 {
		s.step()
		for _, key := range s.keys("-object") {
			if s.get(key)["status"] == nil {
				wantSame(t, key+"'s first policies", "[Observe Create]", policies(key))
			}
		}
		s.host.Tick()
	}
	s.isReady()

	found := func(key string) {
		s.host.Put(s.get(key).With("status.atProvider.manifest.metadata.labels", map[string]any{"app": "the-tenants"}))
		s.step()
		wantSame(t, key+"'s policies", "[Observe Create]", policies(key))
	}
	found(namespaceKey)
	s.isReady()
	found(flatcarAgentKey)
	s.awaits(addonsReady, "NameTaken", "DaemonSet flatcar-update-agent", "left as it is")

	s.becomesReady() // The tenant's objects are gone, and the provider has created the add-on's.
	wantSame(t, "the policies", "[Observe Create Update]", policies(flatcarAgentKey))
}
