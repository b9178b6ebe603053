package integration

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

const (
	crossplaneAccount = "system:serviceaccount:crossplane-system:crossplane"
	definitionName    = "managedclusters.managedcluster.fn.crossplane.io"

	// allowed is given in place of a refusal's words when a request must succeed.
	allowed = ""
)

// The subtests share an API server that has Crossplane's kinds, and all that the install command applies.
func TestTheShippedPolicies(t *testing.T) {
	t.Parallel()
	host := rig.StartHost(t)
	crds := filepath.Join(rig.ModuleDir(t, "CROSSPLANE_DIR"), "cluster", "crds")
	files, err := filepath.Glob(filepath.Join(rig.Root, "deploy", "rbac", "*.yaml"))
	rig.Must(t, err)
	for _, kind := range []string{"_compositions", "_compositeresourcedefinitions", "_configurations", "_configurationrevisions"} {
		found, err := filepath.Glob(filepath.Join(crds, "*"+kind+".yaml"))
		rig.Must(t, err)
		files = append(found, files...)
	}
	for _, file := range files {
		for _, u := range rig.Read(t, file) {
			rig.Must(t, host.Create(t.Context(), u))
		}
	}
	create(t, host, `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: crossplane},
  roleRef: {kind: ClusterRole, name: cluster-admin}, subjects: [{kind: ServiceAccount, namespace: crossplane-system, name: crossplane}]}`)
	crossplane := host.As(t, crossplaneAccount)

	t.Run("Crossplane removes only what the function has released", func(t *testing.T) { protectResources(t, host, crossplane) })
	t.Run("an uninstall must be confirmed", func(t *testing.T) { protectInstallation(t, host, crossplane) })
	t.Run("tenants are held to a labelled Composition", func(t *testing.T) { enforceComposition(t, host, crossplane) })
}

// expectAnswer repeats a request until it is refused with the words, or is allowed. The API
// server learns of new kinds, policies and parameters through caches.
func expectAnswer(t *testing.T, what, words string, request func() error) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		err := request()
		if (words == allowed && err == nil) || (words != allowed && apierrors.IsForbidden(err) && strings.Contains(err.Error(), words)) {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s: got the error %v, want a refusal with %q (none if that is empty)", what, err, words)
		}
	}
}

func create(t *testing.T, host *rig.Host, manifest string) *unstructured.Unstructured {
	t.Helper()
	u := rig.Parse(t, []byte(manifest))[0]
	expectAnswer(t, "creating "+u.GetName(), allowed, func() error { return host.Create(t.Context(), u) })
	return u
}

// patching returns a request that merges YAML into an object.
func patching(t *testing.T, host *rig.Host, u *unstructured.Unstructured, patch string, options ...client.PatchOption) func() error {
	t.Helper()
	data, err := yaml.YAMLToJSON([]byte(patch))
	rig.Must(t, err)
	return func() error {
		return host.Patch(t.Context(), u.DeepCopy(), client.RawPatch(types.MergePatchType, data), options...)
	}
}

// deleting returns a request that goes through admission and deletes nothing.
func deleting(t *testing.T, host *rig.Host, u *unstructured.Unstructured, options ...client.DeleteOption) func() error {
	return func() error { return host.Delete(t.Context(), u, append(options, client.DryRunAll)...) }
}

func protectResources(t *testing.T, host, crossplane *rig.Host) {
	const (
		refusal = "has not released"
		unlabel = `metadata: {labels: {crossplane.io/composite: null}}`
	)
	composed := func(name, role, key, fields string) *unstructured.Unstructured {
		return create(t, crossplane, fmt.Sprintf(`{metadata: {name: %s, namespace: default,
  labels: {crossplane.io/composite: demo, managedcluster.fn.crossplane.io/role: %s}, annotations: {crossplane.io/composition-resource-name: %s},
  ownerReferences: [{apiVersion: managedcluster.fn.crossplane.io/v1alpha1, kind: ManagedCluster, name: demo, uid: "1", controller: true}]}, %s}`, name, role, key, fields))
	}
	for _, u := range []*unstructured.Unstructured{
		composed("demo-pki", "pki", "pki-secret", `apiVersion: v1, kind: Secret, immutable: true`),
		composed("demo-state", "state", "state-configmap", `apiVersion: v1, kind: ConfigMap`),
		composed("data-demo-0", "etcd.data-0", "etcd.data-0-persistentvolumeclaim",
			`apiVersion: v1, kind: PersistentVolumeClaim, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`),
		composed("demo-addon", "addon", "addon-object", `apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: Object, spec: {forProvider: {manifest: {apiVersion: v1, kind: ConfigMap}}}`),
	} {
		expectAnswer(t, "Crossplane unlabels "+u.GetName(), refusal, patching(t, crossplane, u, unlabel, client.DryRunAll))
		expectAnswer(t, "Crossplane deletes "+u.GetName(), refusal, deleting(t, crossplane, u))
		expectAnswer(t, "Crossplane, under another name, unlabels "+u.GetName(), refusal, patching(t, host, u, unlabel, client.DryRunAll))
		expectAnswer(t, "a person or the garbage collector deletes "+u.GetName(), allowed, deleting(t, host, u))
		expectAnswer(t, "the garbage collector orphans "+u.GetName(), allowed, patching(t, host, u, `metadata: {ownerReferences: null}`, client.DryRunAll))

		expectAnswer(t, "the function releases "+u.GetName(), allowed, patching(t, crossplane, u, `metadata: {annotations: {managedcluster.fn.crossplane.io/released: "true"}}`))
		expectAnswer(t, "Crossplane unlabels the released "+u.GetName(), allowed, patching(t, crossplane, u, unlabel))
		expectAnswer(t, "Crossplane deletes the released "+u.GetName(), allowed, deleting(t, crossplane, u))
	}

	other := composed("dashboard", "state", "dashboard", `apiVersion: v1, kind: ConfigMap`)
	expectAnswer(t, "Crossplane unlabels another step's resource", allowed, patching(t, crossplane, other, unlabel))
	expectAnswer(t, "Crossplane deletes another step's resource", allowed, deleting(t, crossplane, other))
}

func protectInstallation(t *testing.T, host, crossplane *rig.Host) {
	const (
		refusal = "would delete every ManagedCluster"
		confirm = `metadata: {annotations: {managedcluster.fn.crossplane.io/delete-all-clusters: "true"}}`
	)
	configuration := func(name string) *unstructured.Unstructured {
		return create(t, host, `{apiVersion: pkg.crossplane.io/v1, kind: Configuration, metadata: {name: `+name+`}, spec: {package: "example.com/acme/package:v1"}}`)
	}
	crd := func(name string) *unstructured.Unstructured {
		return rig.Parse(t, []byte(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: `+name+`}}`))[0]
	}
	ours, other := configuration("any-name"), configuration("other")
	revision := create(t, host, `{apiVersion: pkg.crossplane.io/v1, kind: ConfigurationRevision, metadata: {name: any-name-1},
  spec: {image: "example.com/acme/package:v1", desiredState: Active, revision: 1}}`)
	xrd := rig.Read(t, rig.XRD)[0]
	rig.Must(t, host.Create(t.Context(), xrd))
	ownedBy := func(owners ...*unstructured.Unstructured) {
		var references []metav1.OwnerReference
		for _, owner := range owners {
			references = append(references, metav1.OwnerReference{APIVersion: owner.GetAPIVersion(), Kind: owner.GetKind(), Name: owner.GetName(), UID: owner.GetUID()})
		}
		xrd.SetOwnerReferences(references)
		rig.Must(t, host.Update(t.Context(), xrd))
	}
	ownedBy(revision, ours)

	guarded := []*unstructured.Unstructured{ours, xrd, crd("compositeresourcedefinitions.apiextensions.crossplane.io"), crd("configurations.pkg.crossplane.io")}
	for _, u := range append(guarded, crd(definitionName)) {
		expectAnswer(t, "deleting "+describe(u), refusal, deleting(t, host, u))
		expectAnswer(t, "deleting in the foreground "+describe(u), refusal, deleting(t, host, u, client.PropagationPolicy(metav1.DeletePropagationForeground)))
		expectAnswer(t, "deleting all of the kind of "+describe(u), refusal, func() error { return host.DeleteAllOf(t.Context(), u, client.DryRunAll) })
	}
	orphan := client.PropagationPolicy(metav1.DeletePropagationOrphan)
	expectAnswer(t, "orphaning the XRD's dependents", refusal, deleting(t, host, xrd, orphan))
	expectAnswer(t, "orphaning the Configuration's dependents", allowed, deleting(t, host, ours, orphan))
	expectAnswer(t, "deleting another Configuration", allowed, deleting(t, host, other))
	expectAnswer(t, "deleting another CRD", allowed, deleting(t, host, crd("objects.kubernetes.m.crossplane.io")))
	expectAnswer(t, "deleting the revision", allowed, deleting(t, host, revision))
	expectAnswer(t, "Crossplane deletes the CRD", allowed, deleting(t, crossplane, crd(definitionName)))

	ownedBy(revision)
	expectAnswer(t, "deleting the revision that is the XRD's only owner", refusal, deleting(t, host, revision))

	ownedBy(revision, ours)
	expectAnswer(t, "deleting the Configuration again", refusal, deleting(t, host, ours))
	rig.Must(t, patching(t, host, xrd, confirm)())
	for _, u := range guarded {
		expectAnswer(t, "deleting, once confirmed, "+describe(u), allowed, deleting(t, host, u))
	}
	expectAnswer(t, "deleting the CRD under a confirmed XRD", refusal, deleting(t, host, crd(definitionName)))
	rig.Must(t, patching(t, host, crd(definitionName), confirm)())
	expectAnswer(t, "deleting the confirmed CRD", allowed, deleting(t, host, crd(definitionName)))
}

func enforceComposition(t *testing.T, host, crossplane *rig.Host) {
	manifest := func(name, metadata, fields string) string {
		return fmt.Sprintf(`{apiVersion: managedcluster.fn.crossplane.io/v1alpha1, kind: ManagedCluster, metadata: {name: %s, namespace: default, %s},
  spec: {distribution: k0s, version: v1.34.3, %s}}`, name, metadata, fields)
	}
	creating := func(metadata, fields string) func() error {
		return func() error {
			return host.Create(t.Context(), rig.Parse(t, []byte(manifest("new", metadata, fields)))[0], client.DryRunAll)
		}
	}
	composition := func(name string) *unstructured.Unstructured {
		return create(t, host, `{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: `+name+`},
  spec: {compositeTypeRef: {apiVersion: managedcluster.fn.crossplane.io/v1alpha1, kind: ManagedCluster}, mode: Pipeline, pipeline: [{step: a, functionRef: {name: a}}]}}`)
	}
	const (
		paused   = `annotations: {crossplane.io/paused: "true"}`
		complies = `crossplane: {compositionRef: {name: standard}}`
		enforce  = `metadata: {labels: {managedcluster.fn.crossplane.io/enforced: "true"}}`
	)
	standard, packaged := composition("standard"), composition("managed-cluster")
	earlier := create(t, host, manifest("earlier", paused+`, finalizers: [example.com/hold]`,
		`deletionProtection: true, crossplane: {compositionRef: {name: managed-cluster}, compositionUpdatePolicy: Manual}`))
	rig.Must(t, patching(t, host, standard, enforce)())

	expectAnswer(t, "naming no Composition", "compositionRef.name to standard", creating("", ""))
	for fields, words := range map[string]string{
		`compositionRef: {name: standard}`: allowed,
		`compositionRef: {name: standard}, compositionUpdatePolicy: Automatic, compositionRevisionRef: {name: standard-1}`: allowed,
		`compositionRef: {name: managed-cluster}`:                                              "compositionRef.name to standard",
		`compositionSelector: {matchLabels: {a: b}}`:                                           "compositionRef.name to standard",
		`compositionRef: {name: standard}, compositionUpdatePolicy: Manual`:                    "compositionUpdatePolicy to Automatic",
		`compositionRef: {name: standard}, compositionRevisionSelector: {matchLabels: {a: b}}`: "remove spec.crossplane.compositionRevisionSelector",
	} {
		expectAnswer(t, "creating with "+fields, words, creating("", "crossplane: {"+fields+"}"))
	}
	expectAnswer(t, "creating it paused", "crossplane.io/paused", creating(paused, complies))

	held := create(t, host, manifest("held", "", complies))
	for patch, words := range map[string]string{
		`spec: {hibernate: true}`: allowed,
		`spec: {crossplane: {resourceRefs: [{apiVersion: v1, kind: Secret, name: a}]}}`: "resourceRefs",
		`metadata: {` + paused + `}`:                                    "crossplane.io/paused",
		`spec: {crossplane: null}`:                                      "compositionRef.name to standard",
		`spec: {crossplane: {compositionRef: {name: managed-cluster}}}`: "compositionRef.name to standard",
		`spec: {crossplane: {compositionUpdatePolicy: Manual}}`:         "compositionUpdatePolicy to Automatic",
	} {
		expectAnswer(t, "the edit "+patch, words, patching(t, host, held, patch, client.DryRunAll))
	}

	create(t, host, `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: impostor, namespace: default},
  roleRef: {kind: ClusterRole, name: cluster-admin}, subjects: [{kind: ServiceAccount, namespace: default, name: crossplane}]}`)
	expectAnswer(t, "pausing as a tenant's ServiceAccount named crossplane", "crossplane.io/paused",
		patching(t, host.As(t, "system:serviceaccount:default:crossplane"), held, `metadata: {`+paused+`}`, client.DryRunAll))

	// A cluster that existed before the Composition got the label is still reconciled, can be corrected, and can be deleted.
	expectAnswer(t, "editing the earlier cluster", "the platform enforces", patching(t, host, earlier, `spec: {hibernate: true}`, client.DryRunAll))
	expectAnswer(t, "bringing it into line", allowed, patching(t, host, earlier,
		`{metadata: {annotations: null}, spec: {crossplane: {compositionRef: {name: standard}, compositionUpdatePolicy: Automatic}}}`, client.DryRunAll))
	expectAnswer(t, "Crossplane records its resources", allowed, patching(t, crossplane, earlier, `spec: {crossplane: {resourceRefs: [{apiVersion: v1, kind: Secret, name: a}]}}`))
	expectAnswer(t, "lifting its protection", allowed, patching(t, host, earlier, `spec: {deletionProtection: false}`))
	rig.Must(t, host.Delete(t.Context(), earlier))
	expectAnswer(t, "removing its finalizer", allowed, patching(t, host, earlier, `metadata: {finalizers: null}`))

	rig.Must(t, host.Delete(t.Context(), standard))
	rig.Must(t, patching(t, host, packaged, enforce)())
	expectAnswer(t, "leaving the packaged Composition", "compositionRef.name to managed-cluster", creating("", complies))
	expectAnswer(t, "leaving the choice to the XRD's default", allowed, creating("", ""))
}
