package e2e

import (
	"flag"
	"fmt"
	"os"
	"testing"
)

// `make conformance` sets these.
var (
	datastoreFlag = flag.String("datastore", "etcd", "the datastore of the conformance suite's guest: etcd, sqlite, postgres, mysql or nats")
	replicasFlag  = flag.Int("replicas", 1, "the replicas of that guest's control plane, and the members of its etcd")
	endpointFlag  = flag.String("endpoint", "NodePort", "the type of that guest's endpoint: NodePort or Gateway")
)

func TestConformance(t *testing.T) {
	if os.Getenv("CONFORMANCE_SUITE") == "" {
		skip(t, "it is left to `make conformance`")
	}
	t.Cleanup(func() {
		if t.Skipped() {
			t.Error("the suite was asked for, and did not run")
		}
	})
	s := newSuite(t, fmt.Sprintf("%s-%s-%s-%d-%s", tested().name, tested().version, *datastoreFlag, *replicasFlag, *endpointFlag))
	ns := newNamespace(t)
	spec := fmt.Sprintf(`controlPlane: {replicas: %d}, %s, %s`, *replicasFlag, "datastore: {"+ns.prepareDatastore(*datastoreFlag, *replicasFlag)+"}", ns.withChosenEndpoint(t))

	var c *cluster
	if onPrivateHost() {
		s.publishImages(t)
		// The garbage collector's tests start as many pods as the nodes allow, and a Deployment's test needs about 30.
		t.Setenv("MACHINE_MAX_PODS", "32")
		c = ns.apply("conformance", `{join: {}, `+spec+`}`)
		c.waitUp()
		c.startMachines(t, ns.name+"-1", ns.name+"-2")
		protectSharedKernel(t, c.guest())
		s.skips = sharedKernelSkips
	} else {
		c = ns.apply("conformance", `{`+ns.withTwoAgents()+`, `+spec+`}`)
	}
	c.waitFor("NodesReachable", "Ready")
	before := c.podRuns()

	s.run(t, c.secret("kubeconfig").Data["value"])

	if err := c.podRuns().same(before); err != nil {
		t.Errorf("the control plane did not last through the suite: %v", err)
	}
	c.waitFor("NodesReachable", "Ready")
}

func (ns *namespace) withChosenEndpoint(t *testing.T) string {
	t.Helper()
	switch *endpointFlag {
	case "NodePort":
		return `endpoint: {type: NodePort}`
	case "Gateway":
		needPrivateHost(t, "has a Gateway")
		startTraefik(t, ns)
		return `endpoint: {type: Gateway, address: "conformance.k8s.test:` + proxyPort + `", gateway: {parentRefs: [{name: shared}]}}`
	}
	t.Fatalf("ENDPOINT is %q; use NodePort or Gateway", *endpointFlag)
	return ""
}
