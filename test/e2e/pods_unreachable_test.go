package e2e

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
)

// The tunnel goes to a port that this host drops between its machines, as a cloud's firewall does by default. A
// kernel that has no such tunnels fails sooner, and must be noticed all the same.
func TestNameAnOverlayThatDoesNotWork(t *testing.T) {
	needMachines(t)
	soak(t)
	t.Parallel()
	ns := newNamespaceFor(t, upstream)
	ns.useInput(`addressNodeSelector: {kubernetes.io/hostname: testhost}`)
	c := ns.apply("demo", `{endpoint: {type: NodePort}, join: {}, datastore: {kine: {}}, network: {overlay: ""}, `+withoutMetricsServer+`}`)
	c.waitUp()
	firewall := func(verb string) {
		_, err := run("", "iptables", verb, "FORWARD", "--protocol", "udp", "--dport", "5555", "--jump", "DROP")
		must(t, err)
	}
	firewall("--insert")
	t.Cleanup(func() { firewall("--delete") })
	c.startMachines(t, "machine-1", "machine-2")
	slowly(t, "the condition names the fault", func() error { return says("UDP port 5555")(describeConditions(c.get()), nil) })
	c.waitFor("Ready")

	c.edit(`{network: {overlay: CrossSubnet}}`)
	slowly(t, "the pods are reached", func() error { return isTrue(c.get(), "NodesReachable") })
	c.deploy(t, corev1.LabelHostname+": machine-1", corev1.LabelHostname+": machine-2", eventually).waitServing(t)
}
