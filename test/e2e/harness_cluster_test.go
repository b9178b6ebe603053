package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

// Specs that several tests start from.
const (
	onEtcd      = `{}`
	onThreeEtcd = `{datastore: {etcd: {members: 3}}}`
	onSQLite    = `{datastore: {kine: {}}}`
)

// A cluster is a ManagedCluster. Its methods fail the test, unless they return an error.
type cluster struct {
	*namespace
	name string
}

// apply applies a ManagedCluster. The spec is YAML; distribution and version default to the namespace's.
func (ns *namespace) apply(name, spec string) *cluster {
	ns.t.Helper()
	fields := map[string]any{
		"distribution": ns.distribution.name,
		"version":      ns.distribution.version,
		"crossplane":   map[string]any{"compositionRef": map[string]any{"name": ns.composition}},
	}
	if ns.withoutServers {
		must(ns.t, yaml.Unmarshal([]byte(`controlPlane: {podTemplate: {spec: {schedulerName: nobody}}}`), &fields))
	}
	must(ns.t, yaml.Unmarshal([]byte(spec), &fields))
	if ns.withoutServers && ns.distribution == upstream {
		// AddonsReady would wait for the control plane to deliver it.
		must(ns.t, unstructured.SetNestedField(fields, false, "addons", "metricsServer", "enabled"))
	}
	ns.defaultOverlay(fields)
	c := &cluster{namespace: ns, name: name}
	u := c.reference()
	u.Object["spec"] = fields
	manifest, err := json.Marshal(u)
	must(ns.t, err)
	must(ns.t, kubectlApply(string(manifest)))
	return c
}

func (c *cluster) reference() *unstructured.Unstructured {
	return object(clusterAPIVersion, "ManagedCluster", c.namespace.name, c.name)
}

func (c *cluster) get() *unstructured.Unstructured {
	c.t.Helper()
	u := c.reference()
	must(c.t, host.refresh(u))
	return u
}

func (c *cluster) status(path ...string) string {
	c.t.Helper()
	return text(c.get(), append([]string{"status"}, path...)...)
}

// tryEdit merges YAML into the spec. A null removes a field.
func (c *cluster) tryEdit(spec string) error {
	patch, err := yaml.YAMLToJSON([]byte(spec))
	if err != nil {
		return err
	}
	return host.Patch(ctx, c.reference(), client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":%s}`, patch)))
}

func (c *cluster) edit(spec string) {
	c.t.Helper()
	must(c.t, c.tryEdit(spec))
}

// delete deletes the ManagedCluster, and waits for it but not for its objects.
func (c *cluster) delete(policy metav1.DeletionPropagation) {
	c.t.Helper()
	must(c.t, host.Delete(ctx, c.reference(), client.PropagationPolicy(policy)))
	eventually(c.t, c.name+" is deleted", func() error { return host.lacks(c.reference()) })
}

// waitFor waits until the present spec has been composed and the conditions are True.
func (c *cluster) waitFor(conditionTypes ...string) {
	c.t.Helper()
	conditionTypes = append([]string{"Synced"}, conditionTypes...)
	eventually(c.t, c.name+" is "+strings.Join(conditionTypes, ", "), func() error {
		u := c.get()
		return cmp.Or(isObserved(u), isTrue(u, conditionTypes...))
	})
}

// isObserved returns an error until the function has seen the present spec. The generation on the
// conditions doesn't show that, because Crossplane also gives it to a reconcile that began before an edit.
// The function's first release publishes no generation.
func isObserved(u *unstructured.Unstructured) error {
	if seen, found, _ := unstructured.NestedInt64(u.Object, "status", "observedGeneration"); found && seen != u.GetGeneration() {
		return fmt.Errorf("the status is for generation %d of %d:\n%s", seen, u.GetGeneration(), describeConditions(u))
	}
	return nil
}

// whilePaused runs do while no reconcile is under way. Crossplane reconciles a cluster once at a time,
// so every earlier reconcile has ended when one reports the pause.
func (c *cluster) whilePaused(do func()) {
	c.t.Helper()
	annotate := func(value string) {
		patch := fmt.Appendf(nil, `{"metadata": {"annotations": {"crossplane.io/paused": %s}}}`, value)
		must(c.t, host.Patch(ctx, c.reference(), client.RawPatch(types.MergePatchType, patch)))
	}
	annotate(`"true"`)
	c.waitForComplaint("ReconcilePaused")
	do()

	// Crossplane does not requeue a paused cluster, so if its open circuit breaker drops the end of
	// the pause, only another event resumes it.
	eventually(c.t, c.name+" is no longer paused", func() error {
		if c.condition("Synced").Reason != "ReconcilePaused" {
			return nil
		}
		annotate(fmt.Sprintf(`null, "example.com/resumed": %q`, time.Now()))
		return fmt.Errorf("it has:\n%s", describeConditions(c.get()))
	})
}

// waitUp waits until the cluster is Ready, or only its datastore if no control plane runs in this namespace.
func (c *cluster) waitUp() {
	c.t.Helper()
	if c.serves() {
		c.waitFor("DatastoreReady", "ControlPlaneReady", "Ready")
	} else {
		c.waitFor("DatastoreReady")
	}
}

func (c *cluster) condition(typ string) metav1.Condition {
	c.t.Helper()
	if found := meta.FindStatusCondition(conditions(c.get()), typ); found != nil {
		return *found
	}
	return metav1.Condition{}
}

// waitForComplaint waits for a condition that isn't True and whose reason or message holds the words.
func (c *cluster) waitForComplaint(words string) metav1.Condition {
	c.t.Helper()
	var complaint metav1.Condition
	eventually(c.t, fmt.Sprintf("a condition of %s says %q", c.name, words), func() error {
		u := c.get()
		for _, complaint = range conditions(u) {
			if complaint.Status != metav1.ConditionTrue && strings.Contains(complaint.Reason+" "+complaint.Message, words) {
				return nil
			}
		}
		return fmt.Errorf("none does:\n%s", describeConditions(u))
	})
	c.t.Logf("%s: %s", complaint.Type, complaint.Message)
	return complaint
}

// publicName returns an empty object's metadata for `<name>-<suffix>`.
func (c *cluster) publicName(suffix string) metav1.ObjectMeta {
	return named(c.namespace.name, c.name+"-"+suffix)
}

// secret waits for the Secret `<name>-<suffix>`.
func (c *cluster) secret(suffix string) *corev1.Secret {
	c.t.Helper()
	secret := &corev1.Secret{ObjectMeta: c.publicName(suffix)}
	eventually(c.t, secret.Name+" exists", func() error { return host.refresh(secret) })
	return secret
}

// ca returns the CA certificate that the kubeconfig trusts.
func (c *cluster) ca() string {
	c.t.Helper()
	ca := c.secret("kubeconfig").Data["ca.crt"]
	if len(ca) == 0 {
		c.t.Fatal("the kubeconfig Secret has no ca.crt")
	}
	return string(ca)
}

func (c *cluster) expectCA(want string) {
	c.t.Helper()
	if c.ca() != want {
		c.t.Fatalf("%s has a new CA", c.name)
	}
}

// watchClusters sends every version of the namespace's ManagedClusters.
func (ns *namespace) watchClusters() watch.Interface {
	ns.t.Helper()
	config := rest.CopyConfig(host.config)
	config.Timeout = 0
	watcher, err := client.NewWithWatch(config, client.Options{})
	must(ns.t, err)
	list := &unstructured.UnstructuredList{}
	list.SetAPIVersion(clusterAPIVersion)
	list.SetKind("ManagedCluster")
	versions, err := watcher.Watch(ctx, list, client.InNamespace(ns.name))
	must(ns.t, err)
	return versions
}
