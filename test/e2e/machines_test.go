package e2e

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// withTestClasses is an Input for the stand-in provider. A Node counts as silent only after 50 seconds,
// so the short timeout replaces no machine that is merely slow.
const withTestClasses = `defaults: {` + withoutMetricsServer + `, ` + withoutTunnels + `}, machines: {
  infrastructure: {apiVersion: ` + infrastructureVersion + `, kind: TestCluster},
  classes: {
    medium: {apiVersion: ` + infrastructureVersion + `, kind: TestMachineTemplate, spec: {template: {spec: {image: "node-{version}"}}},
      kubeletArgs: {provider-id: "{{ ds.meta_data.provider_id }}"}, silenceTimeout: 5s},
    broken: {apiVersion: ` + infrastructureVersion + `, kind: TestMachineTemplate, spec: {template: {spec: {image: ` + missingImage + `}}}, format: ignition}}}`

// liveOnAsAPool takes the README's cluster, which has one machine, through all that can happen to a pool.
func liveOnAsAPool(t *testing.T, c *cluster, p *provider) {
	const general = `{name: general, class: medium, `
	c.step(t, "ProviderFails", func(t *testing.T, c *cluster) {
		c.edit(`{machinePools: [` + general + `replicas: 1}, {name: other, class: broken}]}`)
		if complaint := c.waitForComplaint(`the image "missing" does not exist`); complaint.Type != "MachinesReady" || c.condition("Ready").Status == metav1.ConditionTrue {
			t.Errorf("the complaint is in %s, and Ready is %s", complaint.Type, c.condition("Ready").Status)
		}
	})
	c.step(t, "Ignition", func(t *testing.T, c *cluster) { c.expectFlatcarConfig(t, "other") })
	c.step(t, "ScaleUp", func(_ *testing.T, c *cluster) {
		c.edit(`{machinePools: [` + general + `replicas: 2}]}`)
		c.expectMachines(p, 2, 2)
	})
	c.step(t, "LeaveTheSizeToTheAutoscaler", func(t *testing.T, c *cluster) {
		c.edit(`{machinePools: [` + general + `autoscaling: {min: 1, max: 3}}]}`)
		c.expectMachines(p, 2, 2)
		// The autoscaler writes the scale subresource, as kubectl does.
		_, err := kubectl("scale", "--namespace="+c.namespace.name, "machinedeployments", "--all", "--replicas=1")
		must(t, err)
		eventually(t, "one machine is left", func() error { return c.hasMachines(p, 1) })
		c.expectMachines(p, 1, 2)
	})
	c.step(t, "KillAMachine", func(t *testing.T, c *cluster) {
		// The replacement waits, or it could be ready before a busy Crossplane has seen the loss.
		p.full.Store(true)
		p.kill(p.running()[0])
		c.waitForComplaint("machine pool general has 0 of 1 machines ready")
		p.full.Store(false)
		c.expectMachines(p, 1, 3)
		eventually(t, "the README's pod runs again", func() error {
			pod, err := onlyReadyPod(c.guest(), client.MatchingLabels{"app": "hello"})
			if err == nil && pod.Spec.NodeName != p.running()[0] {
				return errors.New("it is on " + pod.Spec.NodeName)
			}
			return err
		})
	})
	c.step(t, "Hibernate", func(_ *testing.T, c *cluster) {
		c.edit(`{hibernate: true}`)
		c.waitStopped()
		c.edit(`{hibernate: false}`)
		c.expectMachines(p, 1, 3)
	})
	c.step(t, "DeleteClusterAPIsCluster", func(t *testing.T, c *cluster) {
		w, ca, old := c.writeWitness(), c.ca(), p.running()[0]
		must(t, host.Delete(ctx, object(capiVersion, "Cluster", c.namespace.name, c.name)))
		eventually(t, "a new machine has started", func() error { return says("4")(strconv.Itoa(p.started()), nil) })
		must(t, c.guest().Delete(ctx, &corev1.Node{ObjectMeta: named("", old)}))
		c.expectMachines(p, 1, 4)
		c.expectCA(ca)
		w.expectKept()
	})
	c.step(t, "DeleteWhileHibernated", func(_ *testing.T, c *cluster) {
		c.edit(`{hibernate: true}`)
		c.waitStopped()
		c.delete(metav1.DeletePropagationBackground)
		c.expectNoMachineLeft(p)
	})
}

// expectFlatcarConfig checks the Ignition that Cluster API has written for a pool's one Machine. No test machine can boot from it.
func (c *cluster) expectFlatcarConfig(t *testing.T, pool string) {
	machines, err := c.list(capiVersion, "Machine", client.MatchingLabels{"managedcluster.fn.crossplane.io/machine-pool": pool})
	if must(t, err); len(machines) != 1 {
		t.Fatalf("the pool has %d Machines", len(machines))
	}
	secret := &corev1.Secret{ObjectMeta: named(c.namespace.name, text(&machines[0], "spec", "bootstrap", "dataSecretName"))}
	must(t, host.refresh(secret))
	for _, want := range []string{`{"mask":true,"name":"locksmithd.service"}`, "After=network-online.target containerd.service", "distribution%3Dflatcar"} {
		must(t, says(want)(string(secret.Data["value"]), nil))
	}
}

// hasMachines returns nil if so many machines run, and the guest has a ready Node for each of them and no other.
func (c *cluster) hasMachines(p *provider, count int) error {
	var nodes corev1.NodeList
	guest, running := c.guest(), p.running()
	if err := guest.List(ctx, &nodes); err != nil {
		return err
	}
	var names []string
	var errs []error
	for _, node := range nodes.Items {
		names, errs = append(names, node.Name), append(errs, nodeReady(guest, node.Name))
	}
	if len(running) != count || !slices.Equal(names, running) {
		return fmt.Errorf("the machines are %v, and the Nodes are %v", running, names)
	}
	return errors.Join(errs...)
}

// expectMachines waits for Ready, and requires that it is true. started counts the machines that there have ever been.
func (c *cluster) expectMachines(p *provider, count, started int) {
	c.t.Helper()
	c.waitFor("MachinesReady", "Ready")
	if err := c.hasMachines(p, count); err != nil || p.started() != started {
		c.t.Fatalf("the cluster is Ready after %d machines were started, and %d were expected: %v", p.started(), started, err)
	}
}

// expectNoMachineLeft waits until all of a deleted cluster has gone. The provider fails the test if it cannot delete a machine.
func (c *cluster) expectNoMachineLeft(p *provider) {
	c.t.Helper()
	eventually(c.t, "no machine and none of Cluster API's objects is left", func() error {
		left, err := kubectl("get", "--namespace="+c.namespace.name, "--output=name", "cluster-api,managedclustercontrolplanes,testclusters,testmachines,testmachinetemplates")
		if err == nil && (left != "" || len(p.running()) > 0) {
			return fmt.Errorf("%v run, and these are left:\n%s", p.running(), left)
		}
		return err
	})
	c.waitEmpty()
}

// Each pod answers by asking the Service for another's name, so a request needs a node port, DNS and the pod network.
const budgetedManifest = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: web
        image: docker.io/library/busybox:1.37
        command:
        - sh
        - -c
        - |
          mkdir -p /tmp/cgi-bin
          echo served >/tmp/name
          printf '#!/bin/sh\necho; exec wget -q -O - http://web.default.svc.cluster.local/name 2>&1\n' >/tmp/cgi-bin/index.cgi
          chmod +x /tmp/cgi-bin/index.cgi
          trap exit TERM
          httpd -f -p 8080 -h /tmp & wait
        readinessProbe: {httpGet: {port: 8080, path: /name}, periodSeconds: 2, timeoutSeconds: 10, failureThreshold: 10}
        lifecycle: {preStop: {sleep: {seconds: 10}}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {type: NodePort, selector: {app: web}, ports: [{port: 80, targetPort: 8080, nodePort: 30080}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {selector: {matchLabels: {app: web}}, minAvailable: 2}
`

// A balancer sends each request to the oldest Node that is not being drained, as a cloud's load balancer might.
type balancer struct {
	guest  *kube
	target string
}

func (b *balancer) request() error {
	var nodes corev1.NodeList
	if b.guest.List(ctx, &nodes) == nil { // While the API is away, the target stays.
		open := slices.DeleteFunc(nodes.Items, func(n corev1.Node) bool { return n.Spec.Unschedulable || len(n.Status.Addresses) == 0 })
		if len(open) == 0 {
			return errors.New("every Node is being drained")
		}
		b.target = slices.MinFunc(open, func(a, b corev1.Node) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) }).Status.Addresses[0].Address
	}
	web := http.Client{Timeout: 20 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := web.Get("http://" + net.JoinHostPort(b.target, strconv.Itoa(applicationPort)))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return says("served")(string(body), err)
}

// servedPool makes a cluster whose pool has two machines and serves budgetedManifest.
func servedPool(t *testing.T, version, address string) (*cluster, *provider, *balancer) {
	ns := newNamespaceFor(t, upstream)
	ns.useInput(withTestClasses)
	p := startProvider(t, ns)
	c := ns.apply("demo", `{version: `+version+`, endpoint: {type: LoadBalancer}, machinePools: [{name: general, class: medium, replicas: 2}]}`)
	c.setLoadBalancerAddress(address)
	c.expectMachines(p, 2, 2)
	describeOnFailure(t, c.guest())

	_, err := c.guestKubectl(t, budgetedManifest, "apply", "--filename=-")
	must(t, err)
	_, err = c.guestKubectl(t, "", "rollout", "status", "deployment/web")
	must(t, err)
	b := &balancer{guest: c.guest()}
	eventually(t, "the application answers", b.request)
	return c, p, b
}

// guestKubectl runs kubectl with the published kubeconfig.
func (c *cluster) guestKubectl(t *testing.T, stdin string, args ...string) (string, error) {
	t.Helper()
	a := &application{kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	must(t, os.WriteFile(a.kubeconfig, c.secret("kubeconfig").Data["value"], 0o600))
	return a.kubectl(stdin, args...)
}

func (c *cluster) relaxBudget(t *testing.T) {
	_, err := c.guestKubectl(t, "", "patch", "pdb/web", "--type=merge", `--patch={"spec": {"minAvailable": 1}}`)
	must(t, err)
}

func TestUpgradeAPoolUnderADisruptionBudget(t *testing.T) {
	soak(t)
	needClusterAPI(t)
	largeAndParallel(t)
	needUpgrade(t)
	c, p, b := servedPool(t, firstUpstream(), "10.200.1.13")
	stop := keepRequesting(t, func() error {
		began := time.Now()
		if err := b.request(); err != nil {
			t.Errorf("a request to %s at %s failed after %s: %v", b.target, began.Format(time.TimeOnly), time.Since(began), err) // It is not tried again.
		}
		return nil
	})

	c.edit(`{version: ` + upstream.version + `}`)
	eventually(t, "a machine of the new version starts", func() error { return says("3")(strconv.Itoa(p.started()), nil) })
	if version := c.status("version"); version != upstream.version {
		t.Errorf("the pool began while the control plane was of %s", version)
	}
	c.waitForComplaint("disruption budget web")
	c.relaxBudget(t)
	eventually(t, "the pool has followed", func() error {
		if running := p.running(); len(running) > 3 || len(running) < 2 {
			t.Fatalf("the machines are %v", running)
		}
		return isTrue(c.get(), "MachinesReady")
	})
	c.expectMachines(p, 2, 4)
	stop()
	versions, err := c.guestKubectl(t, "", "get", "nodes", "--output=jsonpath={.items[*].status.nodeInfo.kubeletVersion}")
	must(t, says(upstream.version+" "+upstream.version)(versions, err))

	// The garbage collector then goes for the provider's cluster at the same time as for the machines.
	c.delete(metav1.DeletePropagationForeground)
	c.expectNoMachineLeft(p)
}

func TestRotateTheCAsOfAPool(t *testing.T) {
	needClusterAPI(t)
	soak(t)
	t.Parallel()
	c, p, _ := servedPool(t, upstream.version, "10.200.1.14")
	c.relaxBudget(t)
	old := c.ca()

	c.edit(`{pki: {generation: 1}}`)
	c.waitRotated("pki", 1)
	slowly(t, "the last machine is replaced", func() error { return isTrue(c.get(), "MachinesReady") })
	c.expectMachines(p, 2, 6)
	if c.ca() == old {
		t.Error("the CA is the old one")
	}
	eventually(t, "the application answers", (&balancer{guest: c.guest()}).request)
	_, err := c.guestKubectl(t, "", "logs", "deployment/web")
	must(t, err)

	must(t, host.Delete(ctx, &corev1.Namespace{ObjectMeta: named("", c.namespace.name)}))
	c.expectNoMachineLeft(p)
}
