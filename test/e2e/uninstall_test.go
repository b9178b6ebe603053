package e2e

import (
	"errors"
	"os"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// This test removes the packages that every test uses, so it runs while no other does.
func TestUninstallAndInstallAgain(t *testing.T) {
	needPrivateHost(t, "has no ManagedClusters but the tests'")
	ns := newNamespace(t)
	t.Cleanup(func() { must(t, install()) })
	c := ns.apply("demo", onEtcd)
	c.waitUp()
	w, pods := c.writeWitness(), c.podRuns()
	objects := ns.inventory(uid)

	configuration := object("pkg.crossplane.io/v1", "Configuration", "", configurationName)
	xrd := object("apiextensions.crossplane.io/v2", "CompositeResourceDefinition", "", clusterDefinition)
	crd := object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", clusterDefinition)
	expectRefusals := func() {
		t.Helper()
		for _, o := range []client.Object{configuration, xrd, crd} {
			eventually(t, "deleting "+o.GetObjectKind().GroupVersionKind().Kind+" is refused", func() error {
				return denied(host.Delete(ctx, o, client.DryRunAll), "would delete every ManagedCluster")
			})
		}
	}
	expectRefusals()

	// Crossplane puts back a revision and a dependency by itself.
	must(t, host.refresh(configuration))
	for _, o := range []*unstructured.Unstructured{
		object("pkg.crossplane.io/v1", "ConfigurationRevision", "", text(configuration, "status", "currentRevision")),
		object("pkg.crossplane.io/v1", "Function", "", functionName),
	} {
		must(t, host.refresh(o))
		deleted := o.GetUID()
		must(t, host.Delete(ctx, o))
		eventually(t, "the "+o.GetKind()+" is back", func() error {
			if err := host.refresh(o); err != nil || o.GetUID() == deleted {
				return errors.Join(errors.New("there is no new one"), err)
			}
			return installed(os.Getenv("REGISTRY") + "/function-managed-cluster:" + os.Getenv("VERSION"))
		})
	}

	must(t, host.Delete(ctx, configuration, client.PropagationPolicy(metav1.DeletePropagationOrphan)))
	eventually(t, "the Configuration is gone", func() error { return host.lacks(configuration) })
	must(t, install())
	eventually(t, "the new Configuration owns the XRD", func() error {
		err := errors.Join(host.refresh(configuration), host.refresh(xrd))
		if !slices.ContainsFunc(xrd.GetOwnerReferences(), func(owner metav1.OwnerReference) bool { return owner.UID == configuration.GetUID() }) {
			return errors.Join(errors.New("it does not"), err)
		}
		return err
	})
	expectRefusals()
	c.edit(`deletionProtection: false`)
	c.waitUp()
	must(t, ns.inventory(uid).same(objects))

	// An uninstall that has been confirmed completes, and an orphaned cluster keeps running meanwhile.
	c.delete(metav1.DeletePropagationOrphan)
	_, err := kubectl("annotate", "xrd/"+clusterDefinition, "managedcluster.fn.crossplane.io/delete-all-clusters=true")
	must(t, err)
	eventually(t, "deleting the Configuration is allowed", func() error { return host.Delete(ctx, configuration) })
	// The orphaning above left the inactive revisions without an owner, and they still own the XRD.
	_, err = kubectl("delete", "configurationrevisions", "--selector=pkg.crossplane.io/package="+configurationName)
	must(t, err)
	eventually(t, "the API is gone", func() error { return errors.Join(host.lacks(xrd), host.lacks(crd)) })
	must(t, install())
	c = ns.apply("demo", onEtcd)
	c.waitUp()
	w.expectKept()
	must(t, c.podRuns().same(pods))
	expectRefusals()
}
