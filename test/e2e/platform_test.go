package e2e

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const platformsWord = `enforced: {
  audit: {},
  datastore: {etcd: {}},
  controlPlane: {config: {apiServer: {extraArgs: {service-node-port-range: 31000-31010}}}},
  manifests: [
    {apiVersion: v1, kind: ConfigMap, metadata: {name: inline}, data: {by: platform}},
    {apiVersion: v1, kind: ConfigMap, metadata: {name: from-a-secret}, data: {by: platform}}]%s},
  policy: {limits: {controlPlaneReplicas: 1, storage: %s}}`

const tenantsSpec = `
audit: {enabled: false}
datastore: {kine: {}}
controlPlane:
  args: [--service_node_port_range, 30000-30010]
  podTemplate: {spec: {containers: [{name: main, command: [/bin/false]}]}}
manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: inline, namespace: default}, data: {by: tenant}}]
manifestsFrom: [{secretName: manifests}]
addons: {monitoring: {}}`

func (c *cluster) waitForWarnings(words ...string) {
	c.t.Helper()
	eventually(c.t, fmt.Sprintf("the warnings say %q", words), func() error {
		warnings, _, _ := unstructured.NestedStringSlice(c.get().Object, "status", "warnings")
		return holdsAll(strings.Join(warnings, "\n"), words...)
	})
}

func holdsAll(text string, words ...string) error {
	for _, word := range words {
		if !strings.Contains(text, word) {
			return fmt.Errorf("%q is not in: %.1500s", word, text)
		}
	}
	return nil
}

// The subtests share one guest, in order.
func TestServeAPlatformTeam(t *testing.T) {
	t.Parallel()
	ns := newNamespaceFor(t, upstream)
	ns.useInput(fmt.Sprintf(platformsWord, "", "4Gi"))
	ns.createSecret("manifests", map[string]string{"all": `{apiVersion: v1, kind: ConfigMap, metadata: {name: from-a-secret}, data: {by: tenant}}`})
	c := ns.apply("demo", tenantsSpec)
	c.waitFor("Ready")
	pods := c.podRuns()

	c.step(t, "EnforcedWins", expectThePlatformsWord)
	c.step(t, "LimitsOnlyStopGrowth", lowerTheLimits)
	c.step(t, "DefaultComposition", nameNoComposition)
	c.step(t, "ScrapeTheControlPlane", scrapeTheControlPlane)
	c.step(t, "ScrapeTheFleet", scrapeTheFleet)
	c.step(t, "DeletionProtection", protectFromDeletion)
	// These come last, as their burst of events makes Crossplane slow to answer an edit.
	c.step(t, "ProviderLeavesTheTenantsObjects", deliverBesideTheTenantsObjects)
	c.step(t, "RegisterWithArgoCD", registerWithArgoCD)
	must(t, c.podRuns().same(pods))
	c.delete(metav1.DeletePropagationBackground)
	c.waitEmpty("Secret/manifests")
}

func expectThePlatformsWord(t *testing.T, c *cluster) {
	guest := c.guest()
	for _, name := range []string{"inline", "from-a-secret"} {
		manifest := &corev1.ConfigMap{ObjectMeta: named("default", name)}
		if must(t, guest.refresh(manifest)); manifest.Data["by"] != "platform" {
			t.Errorf("ConfigMap %s is by the %s", name, manifest.Data["by"])
		}
	}
	service := &corev1.Service{
		ObjectMeta: named("default", "audited"),
		Spec:       corev1.ServiceSpec{Type: corev1.ServiceTypeNodePort, Ports: []corev1.ServicePort{{Port: 80}}},
	}
	if must(t, guest.Create(ctx, service)); service.Spec.Ports[0].NodePort < 31000 || service.Spec.Ports[0].NodePort > 31010 {
		t.Errorf("the node port %d is not of the platform's range", service.Spec.Ports[0].NodePort)
	}
	eventually(t, "the audit log has the Service", func() error {
		log, err := podLog(c.pods("control-plane")[0], corev1.PodLogOptions{Container: "audit", SinceSeconds: new(int64(120))})
		return errors.Join(err, holdsAll(log, `"name":"audited"`))
	})
	c.statefulSet("etcd")
	c.waitForWarnings("spec.audit.enabled", "spec.datastore.kine", "spec.controlPlane.args[0]", "podTemplate.spec.containers", "ConfigMap inline", "ConfigMap from-a-secret")

	c.edit(`{datastore: {kine: null}}`) // the XRD lets the tenant agree
}

func lowerTheLimits(_ *testing.T, c *cluster) {
	c.edit(`controlPlane: {replicas: 2}`)
	c.waitForComplaint("policy.limits.controlPlaneReplicas")
	c.edit(`controlPlane: {replicas: null}`)
	c.useInput(fmt.Sprintf(platformsWord, "", "1Gi"))
	c.waitForWarnings("policy.limits.storage", "keeps what it has")
	c.waitFor("Ready")
}

func nameNoComposition(t *testing.T, c *cluster) {
	// The function refuses a cluster without a version, so nothing is composed for it.
	other := c.apply("other", `{version: null, crossplane: {compositionRef: null}}`)
	defer other.delete(metav1.DeletePropagationBackground)
	other.waitForComplaint("spec.version")
	if chosen := text(other.get(), "spec", "crossplane", "compositionRef", "name"); chosen != packagedComposition {
		t.Errorf("Crossplane chose the Composition %q", chosen)
	}
	// Crossplane picks a Composition at random if the XRD has no default, and could have picked the right one by chance.
	eventually(t, "the default is why", func() error {
		definition := object("apiextensions.crossplane.io/v2", "CompositeResourceDefinition", "", clusterDefinition)
		return errors.Join(host.refresh(definition), holdsAll(text(definition, "spec", "defaultCompositionRef", "name"), packagedComposition))
	})
}

const clusterDefinition = "managedclusters.managedcluster.fn.crossplane.io"

// denied returns nil for a refusal that holds the words.
func denied(err error, words string) error {
	if !apierrors.IsForbidden(err) {
		return errors.Join(errors.New("it is not denied"), err)
	}
	return holdsAll(err.Error(), words)
}

func protectFromDeletion(t *testing.T, c *cluster) {
	// Other tests run meanwhile, so the policy that goes is one that only deletionProtection needs.
	restore := func() {
		_, err := kubectl("apply", "--filename="+repository+"/deploy/rbac")
		must(t, err)
	}
	t.Cleanup(restore)
	must(t, host.Delete(ctx, object("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicyBinding", "", "function-managed-cluster-protect-cluster")))
	c.edit(`deletionProtection: true`)
	t.Cleanup(func() { must(t, c.tryEdit(`deletionProtection: false`)) }) // or a failure would keep the namespace
	c.waitForComplaint("PoliciesMissing")
	restore()
	c.waitFor("DeletionProtected", "Ready")

	var claims corev1.PersistentVolumeClaimList
	c.find(&claims, "etcd")
	guarded := []client.Object{c.reference(), &corev1.Namespace{ObjectMeta: named("", c.namespace.name)}, c.secret("pki"), &claims.Items[0]}
	// A dry run goes through admission, and lets the test go on if a policy fails.
	var refusal error
	expectDenied := func(words string) {
		t.Helper()
		for _, o := range guarded {
			eventually(t, "deleting "+o.GetName()+" is denied", func() error {
				refusal = host.Delete(ctx, o, client.DryRunAll)
				return denied(refusal, words)
			})
		}
	}
	expectDenied("to lift that")
	_, lift, _ := strings.Cut(refusal.Error(), "run: ")
	must(t, denied(host.Delete(ctx, c.reference()), lift))
	must(t, denied(host.DeleteAllOf(ctx, c.reference(), client.InNamespace(c.namespace.name)), lift))
	must(t, denied(host.Delete(ctx, object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", clusterDefinition), client.DryRunAll), "every ManagedCluster"))
	for _, free := range []client.Object{c.secret("kubeconfig"), &corev1.Secret{ObjectMeta: named(c.namespace.name, "manifests")}} {
		must(t, host.Delete(ctx, free, client.DryRunAll))
	}

	// Neither turning the field off nor making the spec invalid lifts the protection that the platform enforces.
	c.useInput(fmt.Sprintf(platformsWord, ", deletionProtection: true", "4Gi"))
	expectDenied("the platform enforces")
	c.edit(`{deletionProtection: false, controlPlane: {replicas: 2}}`)
	c.waitForComplaint("policy.limits")
	expectDenied("the platform enforces")
	c.edit(`{deletionProtection: true, controlPlane: {replicas: null}}`)
	c.useInput(fmt.Sprintf(platformsWord, "", "4Gi"))
	expectDenied("to lift that")

	// The command in the refusal works, even while the function refuses the spec.
	c.edit(`controlPlane: {replicas: 2}`)
	c.waitForComplaint("policy.limits")
	_, err := run("", "sh", "-c", lift)
	must(t, err)
	for _, o := range guarded {
		eventually(t, "deleting "+o.GetName()+" is allowed", func() error { return host.Delete(ctx, o, client.DryRunAll) })
	}

	// The tenant's own edit still removes a claim.
	c.useInput(fmt.Sprintf(platformsWord, "", "20Gi"))
	c.edit(`{deletionProtection: true, controlPlane: {replicas: null},
  addons: {cortex: {scrape: false, components: {all: {storage: {size: 1Gi}}}, podTemplate: {spec: {terminationGracePeriodSeconds: 1}}}}}`)
	eventually(t, "Cortex's claim is protected", func() error {
		if c.find(&claims, "cortex-all"); len(claims.Items) == 0 {
			return errors.New("it has none")
		}
		return denied(host.Delete(ctx, &claims.Items[0], client.DryRunAll), lift)
	})
	c.edit(`addons: {cortex: {enabled: false}}`)
	eventually(t, "Cortex's claim is gone", func() error { return host.lacks(&claims.Items[0]) })
	c.edit(`deletionProtection: false`)
	c.waitFor("Ready")
}
