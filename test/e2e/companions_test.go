package e2e

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"
	cloudapi "k8s.io/cloud-provider/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// pushCloudController builds ./cloudcontroller in the folder $1, pushes it as $2, and prints its name with the digest.
// It is built here, and not with the tools, so that it shares the tests' compiled packages.
const pushCloudController = `
mkdir -m 755 "$1/root"
CGO_ENABLED=0 go build -ldflags=-s -o "$1/root/cloud-controller" ./cloudcontroller
chmod 755 "$1/root/cloud-controller"
../../hack/image-tarball "$2" "$(go env GOARCH)" "$1/root" '{"Entrypoint": ["/cloud-controller"]}' >"$1/image.tar"
crane push "$1/image.tar" "$2"`

// The formatting verb is the image.
const cloudControllerInput = `addressNodeSelector: {kubernetes.io/hostname: testhost}, policy: {podSecurity: restricted}, companions: [{
      name: cloud-controller, image: %q,
      podTemplate: {spec: {containers: [{name: main, args: ["--namespace={namespace}", "--cluster-name={name}"]}]}},
      hostRules: [{apiGroups: [""], resources: [configmaps], resourceNames: ["{name}-cloud"], verbs: [get]}],
      guestRules: [
        {apiGroups: [""], resources: [nodes], verbs: [get, list, watch, update, patch]},
        {apiGroups: [""], resources: [services], verbs: [list, watch]},
        {apiGroups: [""], resources: [nodes/status, services/status], verbs: [patch]},
        {apiGroups: [""], resources: [events], verbs: [create, patch]},
        {namespace: kube-system, apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]},
        {namespace: kube-system, apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [cloud-controller-manager], verbs: [get, update]}]}]`

// useExternalCloud runs on a machine before it joins. The label tells the test the address that a cloud would know.
const useExternalCloud = `
address=$(ip -brief -4 address show eth0 | grep -oE '([0-9]+\.){3}[0-9]+')
echo "KUBELET_EXTRA_ARGS='--cloud-provider=external --node-labels=address=$address'" >/etc/default/kubelet
`

func TestRunACloudControllerAsACompanion(t *testing.T) {
	needMachines(t)
	t.Parallel()
	image, err := run("", "bash", "-euc", pushCloudController, "push", t.TempDir(), os.Getenv("REGISTRY")+"/cloud-controller:1")
	must(t, err)
	ns := newNamespaceFor(t, upstream)
	ns.useInput(fmt.Sprintf(cloudControllerInput, strings.TrimSpace(image)))
	cloud := &corev1.ConfigMap{ObjectMeta: named(ns.name, "demo-cloud"), Data: map[string]string{"web": "203.0.113.80"}}
	must(t, host.Create(ctx, cloud))
	c := ns.apply("demo", `{join: {}, datastore: {kine: {}}, endpoint: {type: NodePort}}`)
	c.waitFor("ControlPlaneReady")
	guest := c.guest()
	describeOnFailure(t, guest)

	lease := &coordinationv1.Lease{ObjectMeta: named("kube-system", "cloud-controller-manager")}
	eventually(t, "the companion leads before there is a node", func() error { return guest.refresh(lease) })

	alive := runUntilTheEnd(t, "kubeadm-machine", "machine-1", c.status("version"), useExternalCloud+string(c.secret("join").Data["command"]))
	node := &corev1.Node{ObjectMeta: named("", "machine-1")}
	isUninitialized := func() bool {
		return slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == cloudapi.TaintExternalCloudProvider })
	}

	c.step(t, "Node", func(t *testing.T, c *cluster) {
		eventually(t, "the machine registers", func() error {
			must(t, alive())
			return guest.refresh(node)
		})
		hasIP := slices.ContainsFunc(node.Status.Addresses, func(a corev1.NodeAddress) bool { return a.Type == corev1.NodeInternalIP })
		if !isUninitialized() || hasIP {
			t.Fatalf("before the cloud knows of it, the Node has the taints %v and the addresses %v", node.Spec.Taints, node.Status.Addresses)
		}
		cloud.Data[node.Name] = node.Labels["address"]
		must(t, host.Update(ctx, cloud))

		eventually(t, "the Node is initialised", func() error {
			node = &corev1.Node{ObjectMeta: named("", node.Name)}
			if must(t, guest.refresh(node)); isUninitialized() || node.Spec.ProviderID != "e2e://machine-1" {
				return fmt.Errorf("it has %+v", node.Spec)
			}
			return nil
		})
		// The API server checks the kubelet's certificate, so a log shows that it has one for the cloud's address.
		eventually(t, "a pod's log can be read", func() error {
			proxy, err := onlyReadyPod(guest, client.MatchingLabels{"k8s-app": "kube-proxy"})
			if err != nil {
				return err
			}
			log, err := guest.clientset.CoreV1().Pods(proxy.Namespace).GetLogs(proxy.Name, &corev1.PodLogOptions{}).DoRaw(ctx)
			return says(cloud.Data[node.Name])(string(log), err)
		})
		c.waitFor("CompanionsReady", "NodesReachable")
		if pods := c.pods("companion"); len(pods) != 1 || restarts(pods[0]) > 0 || pods[0].Name != *lease.Spec.HolderIdentity {
			t.Errorf("the companion's first pod, %s, has not run throughout", *lease.Spec.HolderIdentity)
		}
	})

	c.step(t, "LoadBalancer", func(t *testing.T, _ *cluster) {
		web := &corev1.Service{ObjectMeta: named("default", "web"), Spec: corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer, Ports: []corev1.ServicePort{{Port: 80}}}}
		must(t, guest.Create(ctx, web))
		eventually(t, "the Service has an address", func() error {
			must(t, guest.refresh(web))
			return says(cloud.Data[web.Name])(web.Status.LoadBalancer.String(), nil)
		})
	})

	var secrets corev1.SecretList
	c.find(&secrets, "companion")
	credentials, config := secrets.Items[0].Data, c.kubeconfig()
	config.TLSClientConfig = rest.TLSClientConfig{CAData: credentials["ca.crt"], CertData: credentials["tls.crt"], KeyData: credentials["tls.key"]}
	companion, err := connect(config)
	must(t, err)

	c.step(t, "Rights", func(t *testing.T, _ *cluster) {
		must(t, errors.Join(companion.refresh(node), companion.refresh(lease)))
		for what, err := range map[string]error{
			"read Secrets":                      companion.List(ctx, &corev1.SecretList{}),
			"delete a Node":                     companion.Delete(ctx, node),
			"read another lease":                companion.refresh(&coordinationv1.Lease{ObjectMeta: named("kube-system", "kube-scheduler")}),
			"make a lease in another namespace": companion.Create(ctx, &coordinationv1.Lease{ObjectMeta: named("default", lease.Name)}),
			"read its own role":                 companion.refresh(&rbacv1.ClusterRole{ObjectMeta: named("", "managed-cluster:companion:cloud-controller")}),
		} {
			if !apierrors.IsForbidden(err) {
				t.Errorf("when the companion tries to %s, it gets: %v", what, err)
			}
		}
	})

	c.step(t, "Hibernate", func(_ *testing.T, c *cluster) {
		c.edit(`{hibernate: true}`)
		c.waitStopped()
	})
}
