package protection

import (
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const (
	key        = "pki-secret"
	controlled = `ownerReferences: [{kind: ManagedCluster, name: demo, uid: u1, controller: true}]`
	released   = `annotations: {` + annotationReleased + `: "true"}`
)

// secret returns the key Secret with some more metadata.
func secret(metadata string) string {
	return `{apiVersion: v1, kind: Secret, metadata: {name: demo-pki, resourceVersion: "7", labels: {` + cluster.LabelRole + `: pki}, ` + metadata + `}}`
}

// newHost returns a real host, as opposed to a preview, with a composed Secret and some fetched objects.
func newHost(t *testing.T, composed string, fetched map[string]string) *observed.Host {
	t.Helper()
	encode := func(text string) *fnv1.Resource {
		fields, err := structpb.NewStruct(componenttest.Parse(t, text))
		if err != nil {
			t.Fatal(err)
		}
		return &fnv1.Resource{Resource: fields}
	}
	req := &fnv1.RunFunctionRequest{
		Observed: &fnv1.State{
			Composite: encode(`{metadata: {name: demo, namespace: team-a, uid: u1}, status: {recorded: {distribution: k0s}}}`),
			Resources: map[string]*fnv1.Resource{key: encode(composed)},
		},
		RequiredResources: map[string]*fnv1.Resources{"serviceaccount/default": {Items: []*fnv1.Resource{encode(`metadata: {name: default}`)}}},
	}
	for name, text := range fetched {
		req.RequiredResources[name] = &fnv1.Resources{Items: []*fnv1.Resource{encode(text)}}
	}
	return observed.Read(req)
}

func TestTheConditionDeletionProtected(t *testing.T) {
	const prefix = "validatingadmissionpolicybinding/function-managed-cluster-"
	for name, tc := range map[string]struct {
		protected bool
		onlyWarns string // This policy's binding does not deny.

		isSet  bool
		reason string
	}{
		"off":                            {},
		"on":                             {protected: true, isSet: true},
		"on, without its policy":         {protected: true, onlyWarns: "protect-data", isSet: true, reason: "PoliciesMissing"},
		"off, without an unused policy":  {onlyWarns: "protect-data"},
		"off, without a required policy": {onlyWarns: "protect-resources", isSet: true, reason: "PoliciesMissing"},
	} {
		t.Run(name, func(t *testing.T) {
			policies := map[string]string{}
			for _, policy := range []string{"protect-resources", "protect-definition", "protect-package", "enforce-composition", "protect-cluster", "protect-namespace", "protect-data"} {
				policies["validatingadmissionpolicy/function-managed-cluster-"+policy] = `kind: ValidatingAdmissionPolicy`
				policies[prefix+policy] = `spec: {validationActions: [Deny]}`
			}
			policies[prefix+tc.onlyWarns] = `spec: {validationActions: [Warn]}`
			in, _, _ := componenttest.Call{Spec: tree.Map{"deletionProtection": tc.protected}}.Resolve(t)
			in.Host = newHost(t, secret(controlled), policies)

			if got, isSet := build(in).Standing["DeletionProtected"]; isSet != tc.isSet || got.Reason != tc.reason || got.BlocksReady() {
				t.Errorf("got %+v (set: %t), want the advisory reason %q (set: %t)", got, isSet, tc.reason, tc.isSet)
			}
		})
	}
}

func TestAResourceIsReleasedBeforeItIsDropped(t *testing.T) {
	for name, tc := range map[string]struct {
		metadata string
		wanted   bool

		stays, releasing bool
	}{
		"wanted":                {metadata: controlled, wanted: true, stays: true},
		"no longer wanted":      {metadata: controlled, stays: true, releasing: true},
		"observed as released":  {metadata: controlled + ", " + released},
		"wanted again":          {metadata: controlled + ", " + released, wanted: true, stays: true},
		"orphaned":              {},
		"already being deleted": {metadata: controlled + `, deletionTimestamp: "2027-03-01T00:00:00Z"`},
	} {
		t.Run(name, func(t *testing.T) {
			desired := map[string]component.Resource{}
			if tc.wanted {
				desired[key] = component.Resource{Object: componenttest.Parse(t, secret(tc.metadata))}
			}
			releasing := ReleaseBeforeDropping(newHost(t, secret(tc.metadata), nil), desired)
			got, stays := desired[key]
			if annotated := metadataOf(got).GetAnnotations()[annotationReleased] == "true"; stays != tc.stays || releasing != tc.releasing || annotated != tc.releasing {
				t.Errorf("got %v and releasing=%t, want stays=%t and releasing=%t", desired, releasing, tc.stays, tc.releasing)
			}
		})
	}
}

func TestAReconcileDoesNotUndoAnOrphanDelete(t *testing.T) {
	for name, tc := range map[string]struct {
		metadata, resourceVersion string
		ready, stays              bool
	}{
		"an orphan is left out":        {ready: true},
		"an owned resource is pinned":  {metadata: controlled, ready: true, stays: true, resourceVersion: "7"},
		"an unready one is not pinned": {metadata: controlled, stays: true},
	} {
		t.Run(name, func(t *testing.T) {
			desired := map[string]component.Resource{key: {Object: tree.Map{"kind": "Secret"}, Ready: tc.ready}}
			RespectOrphaning(newHost(t, secret(tc.metadata), nil), desired)
			if got, stays := desired[key]; stays != tc.stays || metadataOf(got).GetResourceVersion() != tc.resourceVersion {
				t.Errorf("got %v, want stays=%t and the resourceVersion %q", desired, tc.stays, tc.resourceVersion)
			}
		})
	}
}

func TestKeysOutliveAClusterWithAnExternalDatastore(t *testing.T) {
	withKeys := state.Record{"caFingerprint": "f"}
	for name, tc := range map[string]struct {
		holder string
		record state.Record
		owners string
	}{
		"an external datastore":     {"", withKeys, `[{"apiVersion":"v1","kind":"Namespace","name":"team-a","uid":"n1"}]`},
		"keys that are not in use":  {"", nil, "null"},
		"the cluster runs its etcd": {"etcd", withKeys, "null"},
	} {
		t.Run(name, func(t *testing.T) {
			in := component.Input{
				Cluster: &cluster.Cluster{Namespace: "team-a", Datastore: cluster.Datastore{StatefulSetRole: tc.holder}},
				Host:    newHost(t, secret(controlled), map[string]string{"namespace/team-a": `metadata: {name: team-a, uid: n1}`}),
			}
			resource := component.Resource{Object: componenttest.Parse(t, secret(`annotations: {argocd.argoproj.io/sync-options: "Prune=false, Replace=true"}`))}
			Retain(in, map[string]component.Resource{key: resource}, tc.record)
			if got := tree.JSON(metadataOf(resource).GetOwnerReferences()); got != tc.owners {
				t.Errorf("got the owners %s, want %s", got, tc.owners)
			}
			if got := metadataOf(resource).GetAnnotations()["argocd.argoproj.io/sync-options"]; got != "Replace=true,Prune=false,Delete=false" {
				t.Errorf("got the sync options %q", got)
			}
		})
	}
}
