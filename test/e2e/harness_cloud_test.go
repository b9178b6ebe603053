package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A modelCloud is an emulated machine in which a guest's kube-router runs on three nodes: see hack/machine/cloud.
// The nodes have no kubelet, so the test registers them and starts their containers.
type modelCloud struct {
	emulated
	cluster *cluster

	// pods has the address of each node's pod.
	pods map[string]string
}

var cloudNodes = []struct {
	name              string
	subnet, host, mtu int
}{{"a", 1, 11, 9001}, {"b", 1, 12, 9001}, {"c", 2, 13, 1460}}

func shellWords(words ...string) string {
	var quoted []string
	for _, word := range words {
		quoted = append(quoted, shellWord(word))
	}
	return strings.Join(quoted, " ")
}

// replaceNodes starts new nodes, each with a pod, once kube-router's DaemonSet has a flag.
func (c *modelCloud) replaceNodes(t *testing.T, flag string) {
	t.Helper()
	guest := c.cluster.guest()
	c.must(t, "cloud clear")
	for _, n := range cloudNodes {
		node := &corev1.Node{ObjectMeta: named("", n.name)}
		node.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: fmt.Sprintf("172.30.%d.%d", n.subnet, n.host)}}
		if c.pods == nil {
			must(t, guest.Create(ctx, node))
		}
		eventually(t, n.name+" has a range", func() error { return says("/24")(node.Spec.PodCIDR, guest.refresh(node)) })
		c.must(t, fmt.Sprintf("cloud add %s %d %d %d", n.name, n.subnet, n.host, n.mtu))
	}
	c.runRouters(t, flag)

	c.pods = map[string]string{}
	for _, n := range cloudNodes {
		slowly(t, n.name+" has routes to the other nodes' pods", func() error {
			routes, err := c.run("ip -n " + n.name + " route show proto 17")
			if err == nil && strings.Count(routes, "/24") != len(cloudNodes)-1 {
				log, _ := c.run("tail -n 8 /nodes/" + n.name + "/log")
				err = errors.New(routes + log)
			}
			return err
		})
		lines := strings.Fields(c.must(t, "printf %s "+shellWords(c.bridgeConfig(t, n.name))+" | cloud pod "+n.name))
		c.pods[n.name] = lines[len(lines)-1]
	}
}

// bridgeConfig returns what a container runtime gives to the first plugin of a node's list.
func (c *modelCloud) bridgeConfig(t *testing.T, node string) string {
	t.Helper()
	var list struct {
		Name, CNIVersion string
		Plugins          []map[string]any
	}
	must(t, json.Unmarshal([]byte(c.must(t, "cat /nodes/"+node+"/cni/*.conflist")), &list))
	list.Plugins[0]["name"], list.Plugins[0]["cniVersion"] = list.Name, list.CNIVersion
	config, err := json.Marshal(list.Plugins[0])
	must(t, err)
	return string(config)
}

// router returns kube-router's pod, once it has a flag.
func (c *modelCloud) router(t *testing.T, flag string) corev1.PodSpec {
	t.Helper()
	guest, set := c.cluster.guest(), &appsv1.DaemonSet{ObjectMeta: named("kube-system", "kube-router")}
	eventually(t, "kube-router has "+flag, func() error {
		if err := guest.refresh(set); err != nil {
			return err
		}
		return says(flag)(strings.Join(set.Spec.Template.Spec.Containers[0].Args, " "), nil)
	})
	return set.Spec.Template.Spec
}

// commandOf turns each $$ into $, as the kubelet does.
func commandOf(container corev1.Container) string {
	return strings.ReplaceAll(shellWords(container.Command...), "$$", "$")
}

// initContainers returns a script that runs those which have kube-router's image.
func (*modelCloud) initContainers(pod corev1.PodSpec, node string) string {
	var script strings.Builder
	for _, container := range pod.InitContainers {
		if container.Image == pod.Containers[0].Image {
			fmt.Fprintln(&script, "cloud container", node, commandOf(container))
		}
	}
	return script.String()
}

// runRouters starts kube-router's pod on each node, in place of any that runs.
func (c *modelCloud) runRouters(t *testing.T, flag string) {
	t.Helper()
	guest, pod := c.cluster.guest(), c.router(t, flag)
	i := slices.IndexFunc(pod.Volumes, func(v corev1.Volume) bool { return v.ConfigMap != nil })
	config := &corev1.ConfigMap{ObjectMeta: named("kube-system", pod.Volumes[i].ConfigMap.Name)}
	must(t, guest.refresh(config))
	token, err := guest.clientset.CoreV1().ServiceAccounts("kube-system").CreateToken(ctx, pod.ServiceAccountName, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	must(t, err)
	endpoint, err := url.Parse(c.cluster.status("endpoint"))
	must(t, err)

	var script strings.Builder
	// systemd ends what is left in the shell's cgroup, which would include a router that has only just been started.
	fmt.Fprintln(&script, "echo $$ >/sys/fs/cgroup/cgroup.procs")
	fmt.Fprintln(&script, "mkdir -p /volumes/config /volumes/account")
	files := map[string]string{"account/token": token.Status.Token, "account/ca.crt": c.cluster.ca()}
	for name, text := range config.Data {
		files["config/"+name] = text
	}
	for name, text := range files {
		fmt.Fprintf(&script, "printf %%s %s >/volumes/%s\n", shellWord(text), name)
	}
	fmt.Fprintln(&script, "export KUBERNETES_SERVICE_HOST="+endpoint.Hostname(), "KUBERNETES_SERVICE_PORT="+endpoint.Port())
	for _, variable := range pod.Containers[0].Env {
		if variable.ValueFrom == nil {
			fmt.Fprintln(&script, "export", shellWords(variable.Name+"="+variable.Value))
		}
	}
	for _, n := range cloudNodes {
		fmt.Fprintf(&script, "cloud stop %[1]s\n%[2]ssetsid cloud container %[1]s /usr/local/bin/kube-router %[3]s >/nodes/%[1]s/log 2>&1 &\n",
			n.name, c.initContainers(pod, n.name), shellWords(pod.Containers[0].Args...))
	}
	c.must(t, script.String())
}

// runTunnelSizers starts the pod of the DaemonSet kube-router-mtu on each node, and waits until it has done its work.
func (c *modelCloud) runTunnelSizers(t *testing.T) {
	t.Helper()
	guest, set := c.cluster.guest(), &appsv1.DaemonSet{ObjectMeta: named("kube-system", "kube-router-mtu")}
	eventually(t, "the guest has "+set.Name, func() error { return guest.refresh(set) })
	for _, n := range cloudNodes {
		c.must(t, fmt.Sprintf("echo $$ >/sys/fs/cgroup/cgroup.procs\nsetsid cloud container %s %s >/dev/null 2>&1 &", n.name, commandOf(set.Spec.Template.Spec.Containers[0])))
	}
	for _, n := range cloudNodes {
		slowly(t, n.name+"'s tunnels have the pods' MTU", func() error {
			links, err := c.run("ip -n " + n.name + " -oneline link show | grep tun-")
			if err == nil && strings.Count(links, "mtu 1380") != len(cloudNodes)-1 {
				err = errors.New(links)
			}
			return err
		})
	}
}
