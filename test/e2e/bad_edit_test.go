package e2e

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func TestABadEditCostsNothing(t *testing.T) {
	t.Parallel()
	ns := newNamespaceFor(t, upstream)
	ns.useInput(`policy: {allowAgents: true}`)
	// The pool runs no pod. It only gives the trials an image with a kubelet, which no public registry has.
	pool := `{name: pool, replicas: 0, image: example.com/e2e/node}`
	if !onPrivateHost() {
		pool = ""
	}
	c := ns.apply("demo", `{join: {}, agents: [`+pool+`]}`)
	c.waitUp()
	w, serving := c.writeWitness(), c.pods("control-plane")

	// Even a request that would succeed at its second try counts as failed here.
	var failed atomic.Int32
	stop := keepRequesting(t, func() error {
		_, err := w.guest.clientset.CoreV1().ConfigMaps("default").Patch(ctx, w.name, types.MergePatchType,
			fmt.Appendf(nil, `{"metadata": {"annotations": {"at": %q}}}`, time.Now()), metav1.PatchOptions{})
		if err != nil {
			failed.Add(1)
		}
		return err
	})
	refused := func(edit, reason string, words ...string) {
		t.Helper()
		began := time.Now()
		c.edit(edit)
		if found := c.expectCause(began, reason, words...); found.Type != "SpecAccepted" {
			t.Errorf("the cause is in %s", found.Type)
		}
		c.waitFor("ControlPlaneReady", "DatastoreReady")
	}

	// The function's table knows the gate. It knows none of the values, so only the programs can refuse those.
	refused(`controlPlane: {args: [--tls-min-version=VersionTLS99]}`, "TrialFailed", "kube-apiserver exited", "VersionTLS99")
	refused(`controlPlane: {args: null, config: {kubelet: {featureGates: {NoSuchGate: true}}}}`, "InvalidSpec", "kubelet", `no feature gate "NoSuchGate"`)
	if pool != "" {
		refused(`controlPlane: {config: {kubelet: {featureGates: null, tlsMinVersion: VersionTLS98}}}`, "TrialFailed", "the kubelet of pool pool exited", "VersionTLS98")
	}
	refused(`{controlPlane: {config: null}, join: {tokenLifetime: 1m}}`, "InvalidSpec", "spec.join.tokenLifetime")

	stop()
	if n := failed.Load(); n > 0 {
		t.Errorf("%d requests failed", n)
	}
	now := c.pods("control-plane")
	if len(now) != 1 || now[0].UID != serving[0].UID || slices.ContainsFunc(now[0].Status.ContainerStatuses, func(s corev1.ContainerStatus) bool { return s.RestartCount > 0 }) {
		t.Error("the control plane was restarted")
	}

	// The cluster is healed and truly reported while its spec is invalid.
	must(t, host.Delete(ctx, &appsv1.StatefulSet{ObjectMeta: named(c.namespace.name, metav1.GetControllerOf(&serving[0]).Name)}))
	eventually(t, "the outage is reported", func() error {
		if found := c.condition("ControlPlaneReady"); found.Status != metav1.ConditionFalse {
			return fmt.Errorf("ControlPlaneReady is %s", found.Status)
		}
		return nil
	})
	c.waitReplaced("control-plane", serving)
	c.waitFor("ControlPlaneReady", "DatastoreReady")
	c.expectCause(time.Now(), "InvalidSpec", "spec.join.tokenLifetime")
	w.expectKept()

	healed := c.pods("control-plane")
	c.edit(`{controlPlane: {args: [--tls-min-version=VersionTLS13], config: {kubelet: {featureGates: {KubeletInUserNamespace: true}}}}, join: {tokenLifetime: null}}`)
	c.waitReplaced("control-plane", healed)
	c.waitFor("SpecAccepted", "Ready")
	if args := mainOf(c.pods("control-plane")[0].Spec).Args; !slices.Contains(args, "--tls-min-version=VersionTLS13") {
		t.Errorf("the API server has %q", args)
	}
	w.expectKept()
	eventually(t, "the trials are gone", func() error {
		var jobs batchv1.JobList
		if err := host.List(ctx, &jobs, client.InNamespace(c.namespace.name)); err != nil || len(jobs.Items)+len(c.pods("trial")) > 0 {
			return errors.Join(errors.New("a Job or its pod is left"), err)
		}
		return nil
	})
	c.expectEveryApplyAccepted()
}

func TestATrialJudgesEveryProgramOnSQLite(t *testing.T) {
	soak(t)
	t.Parallel()
	ns := newNamespaceFor(t, upstream)
	restricted := fmt.Appendf(nil, `{"metadata": {"labels": {%q: "restricted"}}}`, podSecurityLabel)
	must(t, host.Patch(ctx, object("v1", "Namespace", "", ns.name), client.RawPatch(types.MergePatchType, restricted)))
	c := ns.apply("demo", `{datastore: {kine: {}}, encryption: {}}`)
	c.waitUp()
	w, old := c.writeWitness(), c.pods("control-plane")

	c.edit(`controlPlane: {config: {kine: {extraArgs: {slow-sql-threshold: blue}}}}`)
	c.expectCause(time.Now(), "TrialFailed", "kine exited", "blue")
	// The controller manager is healthy for a while before it finds this out.
	c.edit(`controlPlane: {config: {kine: null, controllerManager: {extraArgs: {node-cidr-mask-size: 4}}}}`)
	c.expectCause(time.Now(), "TrialFailed", "kube-controller-manager exited", "mask size")

	c.edit(`{audit: {}, controlPlane: {config: null}}`)
	c.waitReplaced("control-plane", old)
	c.waitFor("SpecAccepted", "Ready")
	w.expectKept()
}

func TestATrialJudgesK0sOnEtcdAndOnSQLite(t *testing.T) {
	needK0s(t)
	t.Parallel()
	for name, datastore := range map[string]string{"etcd": `{etcd: {}}`, "SQLite": `{kine: {}}`} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ns := newK0sNamespace(t)
			c := ns.apply("demo", `datastore: `+datastore)
			c.waitUp()
			w, old := c.writeWitness(), c.pods("control-plane")

			c.edit(`controlPlane: {` + ns.withExtraArg("apiServer", "tls-min-version: VersionTLS99") + `}`)
			c.expectCause(time.Now(), "TrialFailed", "kube-apiserver exited", "VersionTLS99")
			c.waitFor("ControlPlaneReady")
			if now := c.pods("control-plane"); len(now) != 1 || now[0].UID != old[0].UID {
				t.Error("the control plane was restarted")
			}

			c.edit(`controlPlane: {` + ns.withExtraArg("apiServer", "tls-min-version: VersionTLS13") + `}`)
			c.waitReplaced("control-plane", old)
			c.waitFor("SpecAccepted", "Ready")
			w.expectKept()
		})
	}
}

// skipTrials lets any settings through to the control plane's pods.
func (c *cluster) skipTrials() {
	c.t.Helper()
	patch := `{"metadata": {"annotations": {"managedcluster.fn.crossplane.io/skip-trial": "always"}}}`
	must(c.t, host.Patch(ctx, c.reference(), client.RawPatch(types.MergePatchType, []byte(patch))))
}
