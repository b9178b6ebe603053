package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// hibernateAndWake is for a cluster on a node port.
func hibernateAndWake(t *testing.T, c *cluster) {
	w, ca, endpoint := c.writeWitness(), c.ca(), c.waitForNodePortEndpoint()

	c.edit(`{hibernate: true}`)
	c.waitForComplaint("Hibernated")
	c.waitStopped()
	if ready := c.condition("Ready"); ready.Status != metav1.ConditionFalse {
		t.Errorf("a hibernated cluster has Ready=%s", ready.Status)
	}

	c.edit(`{hibernate: false}`)
	c.waitUp()
	c.expectCA(ca)
	if got := c.status("endpoint"); got != endpoint {
		t.Errorf("the endpoint moved from %s to %s", endpoint, got)
	}
	w.expectKept()
}

// BenchmarkSettleFiftyHibernatedClusters times `kubectl apply` to the last write.
// It fails if there is another write in the next two minutes.
func BenchmarkSettleFiftyHibernatedClusters(b *testing.B) {
	const fleet = 50
	var manifest strings.Builder
	var settled time.Duration
	for b.Loop() {
		ns := newNamespace(b)
		manifest.Reset()
		for i := range fleet {
			fmt.Fprintf(&manifest, `---
apiVersion: %s
kind: ManagedCluster
metadata: {name: fleet-%d, namespace: %s}
spec: {distribution: kubernetes, version: v1.34.3, hibernate: true, crossplane: {compositionRef: {name: %s}}}
`, clusterAPIVersion, i, ns.name, ns.composition)
		}
		began := time.Now()
		must(b, kubectlApply(manifest.String()))
		for i := range fleet {
			c := &cluster{namespace: ns, name: fmt.Sprint("fleet-", i)}
			c.waitFor()
			c.secret("kubeconfig")
			eventually(b, c.name+" says Hibernated", func() error {
				if all := describeConditions(c.get()); !strings.Contains(all, "Hibernated") {
					return fmt.Errorf("it says:\n%s", all)
				}
				return nil
			})
		}
		quiet := ns.waitQuiet()
		settled += lastWrite(ns).Sub(began)
		ns.expectNoWrites(quiet, 2*time.Minute)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(settled.Seconds()/float64(b.N), "s-to-settle")
}

// lastWrite is the latest time, to the second, that the API server recorded for any field of any object.
func lastWrite(ns *namespace) (last time.Time) {
	ns.inventory(func(u *unstructured.Unstructured) string {
		for _, entry := range u.GetManagedFields() {
			if entry.Time != nil && entry.Time.After(last) {
				last = entry.Time.Time
			}
		}
		return ""
	})
	return last
}
