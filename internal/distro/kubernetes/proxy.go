package kubernetes

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func kubeProxy(c *cluster.Cluster, config config, address cluster.Address) []manifest.Object {
	if !config.hasKubeProxy() {
		return nil
	}
	const name, dir, file = "kube-proxy", "/var/lib/kube-proxy", "config.conf"
	text := tree.YAML(kubeProxyConfig(c, config.KubeProxy))
	volumes, mounts := netfilter()

	return append(onEveryNode(name, address, corev1.PodSpec{
		Containers: []corev1.Container{{
			Name:            name,
			Image:           c.Mirror(releaseImage(name, c.AgentVersion)),
			Command:         []string{"/usr/local/bin/kube-proxy", "--config=" + dir + "/" + file, "--hostname-override=$(NODE_NAME)"},
			Resources:       podspec.Requests("10m", "32Mi"),
			SecurityContext: &corev1.SecurityContext{Privileged: new(true)},
			VolumeMounts:    append(mounts, podspec.ReadOnly("config", dir)),
		}},
		Volumes: append(volumes, podspec.ConfigMapVolume("config", name)),
	}, text),
		&corev1.ConfigMap{ObjectMeta: inSystem(name), Data: map[string]string{file: text}},
		clusterBinding("kubeadm:node-proxier", "system:node-proxier", account(name)),
	)
}

func kubeProxyConfig(c *cluster.Cluster, given tree.Map) tree.Map {
	config := tree.Merge(tree.Map{
		"apiVersion":  "kubeproxy.config.k8s.io/v1alpha1",
		"kind":        "KubeProxyConfiguration",
		"clusterCIDR": cluster.JoinCIDRs(c.Network.PodCIDRs()),
		// kube-proxy must leave the size of the conntrack table alone, because a node that is a pod may
		// not change that setting of the host's kernel.
		"conntrack": tree.Map{"maxPerCore": 0},
	}, given)
	delete(config, "disabled")
	return config
}
