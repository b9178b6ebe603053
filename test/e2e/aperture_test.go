package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// guestDelivery returns the default delivery, if the host can run it.
func guestDelivery() string {
	if haveProvider() {
		return "Provider"
	}
	return "Bundle"
}

// runAperture runs the real agent on the application's nodes, with every port moved from its default.
func runAperture(t *testing.T, c *cluster, app *application) {
	needEnv(t, "APERTURE_AGENT_BINARY")
	c.edit(`
addons:
  aperture:
    delivery: ` + guestDelivery() + `
    config:
      etcd: {endpoints: ["http://etcd.aperture.invalid:2379"]}
      prometheus: {address: "http://prometheus.aperture.invalid"}
      server: {listener: {addr: ":9001"}}
      dist_cache: {bind_addr: ":9002", memberlist_bind_addr: ":9003"}
      otel: {ports: {debug_port: 9004, health_check_port: 9005, pprof_port: 9006, zpages_port: 9007}}`)

	var agents corev1.PodList
	list := func() error {
		return app.guest.List(ctx, &agents, client.MatchingLabels{"app.kubernetes.io/component": "aperture-agent"})
	}
	healthy := func() error {
		if err := list(); err != nil {
			return err
		}
		if len(agents.Items) != 2 {
			return fmt.Errorf("there are %d agents", len(agents.Items))
		}
		for _, pod := range agents.Items {
			if !podReady(pod) || restarts(pod) > 0 {
				return fmt.Errorf("%s is ready: %t, after %d restarts", pod.Name, podReady(pod), restarts(pod))
			}
		}
		return nil
	}
	eventually(t, "each node has a ready agent", healthy)
	agent := agents.Items[0]
	inAgents := "--namespace=" + agent.Namespace

	eventually(t, "the agent listens on every port", func() error {
		sockets, err := app.kubectl("", "exec", inAgents, agent.Name, "--", "cat", "/proc/net/tcp", "/proc/net/tcp6")
		for port := 9001; err == nil && port <= 9007; port++ {
			if !regexp.MustCompile(fmt.Sprintf(`:%04X 0+:0000 0A `, port)).MatchString(sockets) {
				err = fmt.Errorf("nothing listens on %d", port)
			}
		}
		return err
	})
	var services corev1.ServiceList
	must(t, app.guest.List(ctx, &services, client.InNamespace(agent.Namespace)))
	if len(services.Items) != 1 {
		t.Fatalf("the agent has %d Services", len(services.Items))
	}
	// The kubelet would take a minute and a half to act on a failing liveness probe, so both are asked here too.
	for _, probe := range []*corev1.Probe{agent.Spec.Containers[0].LivenessProbe, agent.Spec.Containers[0].ReadinessProbe} {
		eventually(t, "a pod gets "+probe.HTTPGet.Path+" through the Service", func() error {
			_, err := app.curl("http://" + services.Items[0].Name + "." + agent.Namespace + ":9001" + probe.HTTPGet.Path)
			return err
		})
	}
	consistently(t, 30*time.Second, "the agents stay ready", healthy)
	log, err := app.kubectl("", "logs", inAgents, agent.Name)
	must(t, says(":9001")(log, err)) // it logs a few lines before it has read its config, and then only where that says
	for line := range strings.Lines(log) {
		if strings.Contains(line, "forbidden") || strings.Contains(line, "read-only file system") {
			t.Fatalf("the agent was refused something: %s", line)
		}
	}

	c.edit(`{addons: {aperture: null}}`)
	eventually(t, "the agents are removed", func() error {
		if err := list(); err != nil || len(agents.Items) == 0 {
			return err
		}
		return fmt.Errorf("%s is left", agents.Items[0].Name)
	})
}
