package e2e

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"testing"
)

// The function makes the flags and the CNI config, and the real kube-router and bridge plugin act on them. Nodes a and b
// share a subnet with an MTU of 9001, and c is in one of 1460. Their router passes no ICMP.
func TestPodsReachEachOtherOnACloud(t *testing.T) {
	needEmulation(t)
	machine := emulate(t, "cloud", "cloud", upstream)
	machine.must(t, "cloud start")
	start := func(ns *namespace, overlay string) (*cluster, *modelCloud) {
		ns.useInput(`addressNodeSelector: {kubernetes.io/hostname: testhost}`)
		c := ns.apply("demo", fmt.Sprintf(`{endpoint: {type: NodePort}, datastore: {kine: {}}, network: {overlay: %q}, controlPlane: {%s}, %s}`,
			overlay, ns.withMachines(), withoutMetricsServer))
		c.waitFor("ControlPlaneReady")
		return c, &modelCloud{emulated: machine, cluster: c}
	}

	t.Run("kubernetes", func(t *testing.T) {
		c, cloud := start(newNamespaceFor(t, upstream), "CrossSubnet")
		cloud.replaceNodes(t, "--run-router=true")
		c.step(t, "NotWithoutTheOverlay", func(t *testing.T, _ *cluster) {
			for to, cause := range map[string]string{"b": "foreign-source", "c": "ip-in-ip"} {
				if cloud.send("a-pod", "udp", cloud.pods[to], 100) == nil {
					t.Errorf("a's pod reaches %s's", to)
				}
				if dropped := cloud.must(t, "cloud dropped"); !strings.Contains(dropped, cause) || strings.Contains(dropped, cause+" 0") {
					t.Errorf("the router has dropped nothing as %s:\n%s", cause, dropped)
				}
			}
		})
		c.step(t, "OnceTheClusterAsksForIt", func(t *testing.T, c *cluster) {
			c.edit(`{network: {overlay: UDP}}`)
			cloud.runRouters(t, "--overlay-encap=fou")
			cloud.waitConnected(t)
		})
		c.step(t, "NotLargePacketsWithTheNodesMTU", func(t *testing.T, _ *cluster) {
			must(t, cloud.send("a-pod", "udp", cloud.pods["c"], 100))
			if cloud.send("a-pod", "udp", cloud.pods["c"], 1420) == nil {
				t.Error("a large datagram passed, so this cloud cannot show that the pods' MTU matters")
			}
		})
		c.step(t, "NewNodes", func(t *testing.T, _ *cluster) {
			cloud.replaceNodes(t, "--overlay-encap=fou")
			cloud.expectLargePacketsPass(t)
		})
		c.step(t, "Conntrack", func(t *testing.T, _ *cluster) {
			const limit = "/proc/sys/net/netfilter/nf_conntrack_max"
			cloud.must(t, "echo 1000 >"+limit+"\n"+cloud.initContainers(cloud.router(t, ""), "machine"))
			must(t, says("131072")(cloud.run("cat "+limit)))
		})
	})
	t.Run("k0s", func(t *testing.T) {
		_, cloud := start(newK0sNamespace(t), "")
		cloud.replaceNodes(t, "--overlay-encap=fou")
		cloud.expectLargePacketsPass(t)
	})
}

// send sends from a network namespace to a pod's address, or to any host:port.
func (c *modelCloud) send(from, protocol, to string, size int) error {
	if !strings.Contains(to, ":") {
		to = net.JoinHostPort(to, "7")
	}
	_, err := c.run(strings.Join([]string{"ip netns exec", from, "/usr/local/bin/e2e-echo", protocol, to, strconv.Itoa(size)}, " "))
	if err != nil {
		return fmt.Errorf("%d bytes of %s from %s to %s: %w", size, protocol, from, to, err)
	}
	return nil
}

func (c *modelCloud) waitConnected(t *testing.T) {
	t.Helper()
	slowly(t, "small packets pass", func() error {
		return errors.Join(c.send("a-pod", "tcp", c.pods["b"], 100), c.send("a-pod", "tcp", c.pods["c"], 100), c.send("b-pod", "tcp", c.pods["c"], 100))
	})
}

// expectLargePacketsPass sends datagrams first, so that no kernel has learnt a path's MTU from TCP.
func (c *modelCloud) expectLargePacketsPass(t *testing.T) {
	t.Helper()
	c.runTunnelSizers(t)
	c.waitConnected(t)
	const stream = 200_000
	for _, path := range [][2]string{{"a", "b"}, {"a", "c"}, {"c", "b"}} {
		from, to := path[0], c.pods[path[1]]
		for _, size := range []int{1352, 1420, 1472, 8000} {
			if err := c.send(from+"-pod", "udp", to, size); err != nil {
				t.Error(err)
			}
		}
		must(t, c.send(from+"-pod", "tcp", to, stream))
		must(t, c.send(from, "tcp", to, stream)) // as a konnectivity agent calls a webhook
	}
	c.must(t, "cloud expose a "+c.pods["c"])
	must(t, c.send("client", "tcp", "172.30.1.11:30007", stream))
}
