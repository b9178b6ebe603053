package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/function-managed-cluster/function-managed-cluster/test/gitops"
)

// The checks judge every version of the ManagedCluster that the real Crossplane writes. The
// cluster's distribution and version are left to the Input.
func TestHealthChecksJudgeEveryVersionOfACluster(t *testing.T) {
	t.Parallel()
	checks, err := gitops.Load("../..")
	must(t, err)
	ns := newNamespace(t)
	ns.useInput(fmt.Sprintf(`defaults: {distribution: %s, version: %q}`, ns.distribution.name, ns.distribution.version))
	versions := ns.watchClusters()
	defer versions.Stop()

	const healthy, failed, suspended = "Current/Healthy", "Failed/Degraded", "Current/Suspended"
	// reaches reads versions until one of the present spec has the verdict. No other of that spec may have
	// a verdict with which Flux would stop waiting, except that Crossplane may report a passing error of its own.
	reaches := func(c *cluster, want string) *unstructured.Unstructured {
		t.Helper()
		generation := c.get().GetGeneration()
		for deadline := time.After(*patience); ; {
			var event watch.Event
			select {
			case event = <-versions.ResultChan():
			case <-deadline:
				t.Fatalf("gave up waiting for the verdict %s:\n%s", want, describeConditions(c.get()))
			}
			u, isCluster := event.Object.(*unstructured.Unstructured)
			if !isCluster {
				t.Fatalf("the watch ended with %v", event.Object)
			}
			flux, err := checks.Flux(ctx, u)
			must(t, err)
			argoCD, err := checks.ArgoCD(u)
			must(t, err)
			switch verdict := fmt.Sprintf("%s/%s", flux, argoCD.Status); {
			case u.GetGeneration() < generation:
			case verdict == want:
				return u
			case verdict == healthy, verdict == suspended, verdict == failed && isTrue(u, "Synced") == nil:
				t.Fatalf("on the way to %s the verdict was %s:\n%s", want, verdict, describeConditions(u))
			}
		}
	}

	const invalid = `join: {tokenLifetime: 1m}`
	c := ns.apply("demo", `{distribution: null, version: null, datastore: {kine: {}}, `+invalid+`}`)
	c.waitForComplaint("spec.join.tokenLifetime")
	reaches(c, failed)

	c.edit(`join: null`)
	must(t, isTrue(reaches(c, healthy), "ControlPlaneReady"))
	table, err := kubectl("get", "--namespace="+ns.name, "mcl/demo", "--no-headers")
	must(t, err)
	if !slices.Contains(strings.Fields(table), ns.distribution.name) {
		t.Errorf("kubectl get does not show the distribution: %s", table)
	}
	if err := c.tryEdit(`version: 1.99.1`); err == nil || !strings.Contains(err.Error(), "cannot skip a minor version") {
		t.Errorf("the API server met a skipped version with %v", err)
	}

	c.edit(invalid)
	reaches(c, failed)
	c.edit(`{join: null, hibernate: true}`)
	reaches(c, suspended)
}
