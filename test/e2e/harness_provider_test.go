package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

const (
	// infrastructureVersion is the API version of the kinds in testdata/provider.yaml.
	infrastructureVersion = "infrastructure.cluster.x-k8s.io/v1alpha1"

	// missingImage is the image with which a TestMachine never starts.
	missingImage = "missing"

	providerFinalizer = "infrastructure.cluster.x-k8s.io/test"
)

// A provider stands in for an infrastructure provider of Cluster API, in one namespace.
type provider struct {
	*cloud
	ns *namespace

	// reported has the faults that have failed the test, so that each is said once.
	reported map[string]bool

	// While full is set, the provider starts no machine.
	full atomic.Bool
}

// startProvider serves the namespace's TestClusters and TestMachines until the test ends. It then kills its machines
// and takes its finalizers off, so that the namespace can be deleted without it.
func startProvider(t *testing.T, ns *namespace) *provider {
	t.Helper()
	needClusterAPI(t)
	p := &provider{cloud: &cloud{t: t, machines: map[string]*cloudMachine{}}, ns: ns, reported: map[string]bool{}}
	var (
		done    = make(chan struct{})
		serving sync.WaitGroup
		last    error
	)
	serving.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(pollInterval):
				last = errors.Join(p.each("TestCluster", p.reconcileCluster), p.each("TestMachine", p.reconcileMachine))
			}
		}
	})
	t.Cleanup(func() {
		close(done)
		serving.Wait()
		if t.Failed() {
			fmt.Fprintf(t.Output(), "%s%s\n== The error of the provider's last pass: %v\n", ns.describeClusterAPI(), p.describe(), last)
		}
		p.shutDown()
		eventually(t, "the provider's finalizers are off", func() error {
			return errors.Join(p.each("TestCluster", dropProviderFinalizer), p.each("TestMachine", dropProviderFinalizer))
		})
	})
	return p
}

func (p *provider) each(kind string, do func(*unstructured.Unstructured) error) error {
	objects, err := p.ns.list(infrastructureVersion, kind)
	for _, o := range objects {
		err = errors.Join(err, do(&o))
	}
	return err
}

func (p *provider) fail(format string, args ...any) {
	if fault := fmt.Sprintf(format, args...); !p.reported[fault] {
		p.reported[fault] = true
		p.t.Error(fault)
	}
}

func (p *provider) reconcileCluster(testCluster *unstructured.Unstructured) error {
	owner, err := p.read(capiVersion, "Cluster", capiOwner(testCluster, "Cluster"))
	if err != nil || capiPaused(owner, testCluster) {
		return err
	}
	if testCluster.GetDeletionTimestamp() != nil {
		// It does not wait for the machines: Cluster API is what deletes them first.
		return dropProviderFinalizer(testCluster)
	}
	if err := addProviderFinalizer(testCluster); err != nil || owner == nil {
		return err
	}
	return reportProvisioning(testCluster, metav1.ConditionTrue, "Provisioned", "")
}

func (p *provider) reconcileMachine(testMachine *unstructured.Unstructured) error {
	owner, err := p.read(capiVersion, "Cluster", testMachine.GetLabels()[capiClusterLabel])
	if err != nil || capiPaused(owner, testMachine) {
		return err
	}
	var testCluster *unstructured.Unstructured
	if owner != nil {
		if testCluster, err = p.read(infrastructureVersion, "TestCluster", text(owner, "spec", "infrastructureRef", "name")); err != nil {
			return err
		}
	}

	name := testMachine.GetName()
	if testMachine.GetDeletionTimestamp() != nil {
		switch {
		case !slices.Contains(p.running(), name):
		case testCluster == nil:
			// A real provider finds the region and the credentials there.
			p.fail("the machine %s is leaked: its Cluster or its TestCluster was gone before it", name)
		default:
			p.kill(name)
		}
		return dropProviderFinalizer(testMachine)
	}

	if err := addProviderFinalizer(testMachine); err != nil {
		return err
	}
	providerID := "test://" + p.ns.name + "/" + name
	if p.all()[name] == nil {
		if testCluster == nil || !capiFlag(owner, "status", "initialization", "infrastructureProvisioned") {
			return reportProvisioning(testMachine, metav1.ConditionFalse, "WaitingForClusterInfrastructure", "")
		}
		if booted, err := p.boot(testMachine, providerID); !booted {
			return err
		}
	}
	if text(testMachine, "spec", "providerID") != providerID {
		patch := fmt.Appendf(nil, `{"spec": {"providerID": %q}}`, providerID)
		if err := host.Patch(ctx, testMachine, client.RawPatch(types.MergePatchType, patch)); err != nil {
			return err
		}
	}
	return reportProvisioning(testMachine, metav1.ConditionTrue, "Provisioned", "")
}

// boot starts a machine from its Machine's bootstrap data, or says in the TestMachine's status why it does not.
func (p *provider) boot(testMachine *unstructured.Unstructured, providerID string) (booted bool, err error) {
	machine, err := p.read(capiVersion, "Machine", capiOwner(testMachine, "Machine"))
	if machine == nil {
		return false, err
	}
	secret := &corev1.Secret{ObjectMeta: named(p.ns.name, text(machine, "spec", "bootstrap", "dataSecretName"))}
	if secret.Name == "" {
		return false, reportProvisioning(testMachine, metav1.ConditionFalse, "WaitingForBootstrapData", "")
	}
	if err := host.refresh(secret); err != nil {
		return false, err
	}
	if text(testMachine, "spec", "image") == missingImage {
		return false, reportProvisioning(testMachine, metav1.ConditionFalse, "ImageNotFound", fmt.Sprintf("the image %q does not exist", missingImage))
	}
	if p.full.Load() {
		return false, reportProvisioning(testMachine, metav1.ConditionFalse, "NoCapacity", "the cloud has no room for another machine")
	}
	script, err := cloudInitScript(string(secret.Data["value"]), map[string]string{
		"ds.meta_data.instance_id":    "i-" + uid(testMachine)[:8],
		"ds.meta_data.local_hostname": testMachine.GetName(),
		"ds.meta_data.provider_id":    providerID,
	})
	if err != nil {
		p.fail("the provider cannot use the bootstrap data in the Secret %s: %v", secret.Name, err)
		return false, reportProvisioning(testMachine, metav1.ConditionFalse, "BadBootstrapData", err.Error())
	}
	err = p.start(testMachine.GetName(), text(machine, "spec", "version"), script)
	return err == nil, err
}

// read returns nil if the name is empty, or if there is no such object.
func (p *provider) read(apiVersion, kind, name string) (*unstructured.Unstructured, error) {
	if name == "" {
		return nil, nil
	}
	u := object(apiVersion, kind, p.ns.name, name)
	if err := host.refresh(u); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return u, nil
}

// capiOwner returns the name of the object's owner of one of Cluster API's kinds, or "" if it has none.
func capiOwner(u *unstructured.Unstructured, kind string) string {
	for _, owner := range u.GetOwnerReferences() {
		if owner.APIVersion == capiVersion && owner.Kind == kind {
			return owner.Name
		}
	}
	return ""
}

// capiPaused reports whether the contract tells a provider to leave the object alone. Its Cluster may be nil.
func capiPaused(owner, u *unstructured.Unstructured) bool {
	_, annotated := u.GetAnnotations()["cluster.x-k8s.io/paused"]
	return annotated || owner != nil && capiFlag(owner, "spec", "paused")
}

func capiFlag(u *unstructured.Unstructured, path ...string) bool {
	set, _, _ := unstructured.NestedBool(u.Object, path...)
	return set
}

func addProviderFinalizer(u *unstructured.Unstructured) error {
	if !controllerutil.AddFinalizer(u, providerFinalizer) {
		return nil
	}
	return host.Update(ctx, u)
}

func dropProviderFinalizer(u *unstructured.Unstructured) error {
	if !controllerutil.RemoveFinalizer(u, providerFinalizer) {
		return nil
	}
	return client.IgnoreNotFound(host.Update(ctx, u))
}

// reportProvisioning sets the condition Ready, and writes only if that changes it.
func reportProvisioning(u *unstructured.Unstructured, ready metav1.ConditionStatus, reason, message string) error {
	all := conditions(u)
	if !meta.SetStatusCondition(&all, metav1.Condition{
		Type: "Ready", Status: ready, Reason: reason, Message: message, ObservedGeneration: u.GetGeneration(),
	}) {
		return nil
	}
	encoded, err := json.Marshal(all)
	if err != nil {
		return err
	}
	patch := fmt.Appendf(nil, `{"status": {"conditions": %s, "initialization": {"provisioned": %t}}}`, encoded, ready == metav1.ConditionTrue)
	return host.Status().Patch(ctx, u, client.RawPatch(types.MergePatchType, patch))
}
