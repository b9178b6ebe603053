package e2e

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
