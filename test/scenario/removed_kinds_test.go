package scenario

import (
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const kindsServed = "KindsServed"

func definition(t *testing.T, name, version string) simhost.Object {
	return parseObject(t, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: `+name+`},
  spec: {versions: [{name: `+version+`, served: true}]}, status: {conditions: [{type: Established, status: "True"}]}}`)
}

func TestAClusterLetsGoOfAKindWhoseCRDIsBeingDeleted(t *testing.T) {
	t.Parallel()
	const deletedAt = "2030-03-01T12:00:00Z"
	for name, hasFinalizer := range map[string]bool{"its objects have finalizers": true, "its objects are gone at once": false} {
		t.Run(name, func(t *testing.T) {
			s, crd := runningScenario(t, withFlatcar), definition(t, "objects.kubernetes.m.crossplane.io", "v1alpha1")
			objects := s.keys("-object")
			s.host.Put(crd.With("metadata.deletionTimestamp", deletedAt))
			for _, o := range s.host.All("Object") {
				if s.host.Put(o.With("metadata.deletionTimestamp", deletedAt)); !hasFinalizer {
					s.host.Delete(o)
				}
			}
			s.step()
			s.awaits(kindsServed, "KindRemoved", crd.Name(), "install it again")
			s.step()

			s.host.Delete(crd)
			s.host.Unserved = map[string]bool{"Object": true}
			s.edit(`controlPlane: {replicas: 2}`).settle()
			s.awaits(kindsServed, "KindRemoved", crd.Name())
			wantFields(t, s.get(serversKey), `status.readyReplicas: 2`)

			s.host.Put(crd)
			clear(s.host.Unserved)
			wantSame(t, "the Objects", objects, s.becomesReady().keys("-object"))
			wantSame(t, kindsServed, true, s.Conditions[kindsServed].True)
		})
	}
}

func TestAnObjectThatWasDeletedByHandComesBackWhileItsCRDStays(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withFlatcar)
	s.host.Put(definition(t, "objects.kubernetes.m.crossplane.io", "v1alpha1"))
	s.host.Delete(s.get(flatcarAgentKey))
	s.becomesReady().get(flatcarAgentKey)
	wantSame(t, kindsServed, simhost.Condition{}, s.Conditions[kindsServed])
}

func TestAClusterThatARemovedCRDHasFrozenGoesOnWithoutItsReferences(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onUpstream, byGateway).withTLSRoutes(`[{name: v1, served: true}]`)
	s.settle()
	keys := s.get(keysKey).Data()
	for _, o := range append(s.host.All("TLSRoute"), s.host.All("CustomResourceDefinition")...) {
		s.host.Delete(o)
	}
	s.host.Unserved = map[string]bool{"TLSRoute": true}
	if _, err := s.Reconcile(simhost.Faults{}); err == nil {
		t.Fatal("the cluster is not frozen, so this test shows nothing")
	}

	s.ForgetResources()
	s.staysUndisturbed()
	s.awaits(controlPlaneReady, "RouteNotAccepted", "install the Gateway API")
	wantSame(t, "the keys", keys, s.get(keysKey).Data())
}

func TestAClusterStopsReadingAKindThatItHasLetGoOf(t *testing.T) {
	t.Parallel()
	s, crd := newScenario(t, onUpstream, byGateway), definition(t, "tlsroutes.gateway.networking.k8s.io", "v1")
	s.host.Put(crd)
	s.settle()
	s.host.Put(crd.With("metadata.deletionTimestamp", "2030-03-01T12:00:00Z"))
	for _, route := range s.host.All("TLSRoute") {
		s.host.Delete(route)
	}
	s.settle()
	s.awaits(kindsServed, "KindRemoved")

	s.host.Delete(crd)
	s.host.Unserved = map[string]bool{"TLSRoute": true}
	s.staysUndisturbed()
	s.awaits(controlPlaneReady, "RouteNotAccepted", "install the Gateway API")
}
