package e2e

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"os"
	"testing"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
)

const (
	forOutsideMachines = `{endpoint: {type: NodePort}, join: {}}`

	// The machines cannot reach this pool's pod, so the taint keeps the guest's pods off it.
	withPoolBesideMachines = `agents: [{name: inside, replicas: 1, nodeLabels: {pool: inside}, nodeTaints: ["example.com/inside=true:NoSchedule"]}]`
)

// startK3sContainer joins a Docker container on kind's network, which has no route to the host's pods.
func (c *cluster) startK3sContainer(t *testing.T, name string) {
	t.Helper()
	join, container := c.secret("join").Data, c.namespace.name+"-"+name
	_, err := run("", "docker", "run", "--detach", "--privileged", "--name="+container, "--hostname="+name,
		"--network="+cmp.Or(os.Getenv("E2E_DOCKER_NETWORK"), "kind"), "--tmpfs=/run", "--tmpfs=/var/run",
		"--env=K3S_URL="+string(join["server"]), "--env=K3S_TOKEN="+string(join["token"]),
		mainOf(c.pods("control-plane")[0].Spec).Image, "agent")
	must(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			log, err := run("", "sh", "-c", `docker logs --tail=40 "$1" 2>&1`, "log", container)
			t.Logf("the log of %s (%v):\n%s", name, err, log)
		}
		_, err := run("", "docker", "rm", "--force", "--volumes", container)
		must(t, err)
	})
}

// serviceLeadsTo returns nil if the guest's Service `kubernetes` has just the server's address.
func serviceLeadsTo(guest *kube, server string) error {
	slice := &discoveryv1.EndpointSlice{ObjectMeta: named("default", "kubernetes")}
	want, err := url.Parse(server)
	if err = cmp.Or(err, guest.refresh(slice)); err != nil {
		return err
	}
	if len(slice.Endpoints) != 1 || len(slice.Ports) != 1 || net.JoinHostPort(slice.Endpoints[0].Addresses[0], fmt.Sprint(*slice.Ports[0].Port)) != want.Host {
		return fmt.Errorf("it has %v at %v", slice.Endpoints, slice.Ports)
	}
	return nil
}

func TestOnRealImagesJoinK3sMachinesFromOutsideThePodNetwork(t *testing.T) {
	needGivenCluster(t, "k3s")
	if tested() != k3s {
		skip(t, "E2E_DISTRIBUTION is not k3s")
	}
	ns := newNamespace(t)
	ns.allowAgents()
	c := ns.apply("demo", forOutsideMachines)
	c.waitUp()
	guest, endpoint := c.guest(), c.waitForNodePortEndpoint()
	describeOnFailure(t, guest)
	eventually(t, "the guest's own Service leads to the endpoint", func() error { return serviceLeadsTo(guest, endpoint) })

	for _, name := range []string{"machine-1", "machine-2"} {
		c.startK3sContainer(t, name)
		slowly(t, name+" is ready", func() error { return nodeReady(guest, name) })
	}
	app := c.deploy(t, corev1.LabelHostname+": machine-1", corev1.LabelHostname+": machine-2", slowly)
	app.expectWorking(t)
	c.waitFor("NodesReachable", "Ready")
	c.step(t, "Metrics", func(t *testing.T, _ *cluster) { app.expectMetrics(t) })

	c.step(t, "RestartWithoutTheJoinToken", func(t *testing.T, c *cluster) {
		c.edit(`join: null`)
		c.waitUp()
		app.expectServingThrough(t, func() { c.deletePods("control-plane") })
	})

	// This step also shows that the machines really are outside the pod network.
	c.step(t, "NameWhatSeveralReplicasNeed", func(t *testing.T, c *cluster) {
		c.edit(`controlPlane: {replicas: 2}`)
		c.waitForComplaint("machines must be able to reach the host's pod network")
		c.edit(`controlPlane: {replicas: 1}`)
		c.waitFor("NodesReachable", "Ready")
		eventually(t, "the Service leads to the endpoint again", func() error { return serviceLeadsTo(guest, endpoint) })
		app.expectWorking(t)
	})

	c.step(t, "AnAgentPoolBesideThem", func(t *testing.T, c *cluster) {
		c.edit(withPoolBesideMachines)
		node := waitForOnlyNode(t, guest, "inside")
		eventually(t, "the API server reaches the agent's kubelet", func() error {
			_, err := guest.clientset.RESTClient().Get().AbsPath("/api/v1/nodes", node.Name, "proxy/healthz").DoRaw(ctx)
			return err
		})
		c.waitForAgents(t)
		app.expectWorking(t)
	})
}
