package kubernetes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// NodeChecks implements distro.NodeChecker. Only a pool's image has a kubelet, so for machines
// there is just the check of the feature gates.
func (Kubernetes) NodeChecks(c *cluster.Cluster) []distro.NodeCheck {
	config, _ := decodeConfig(c)
	var checks []distro.NodeCheck
	for _, pool := range c.Agents {
		same := func(check distro.NodeCheck) bool {
			return check.Pool.Overrides.Image == pool.Overrides.Image && slices.Equal(check.Pool.Args, pool.Args)
		}
		// An upgrade stops an agent before its successor pulls the new image, and cannot be taken back by
		// then. Kubernetes does not publish that image, so the trial must find it first.
		hasSettings, upgrades := len(config.Kubelet)+len(pool.Args) > 0, pool.Replicas > 0 && c.Version != c.AgentVersion
		if (hasSettings || upgrades) && !slices.ContainsFunc(checks, same) {
			check := kubeletCheck(c, config, pool)
			check.OnlyForImage = !hasSettings
			checks = append(checks, check)
		}
	}
	if gates, _ := config.Kubelet["featureGates"].(tree.Map); len(gates) > 0 {
		checks = append(checks, gatesCheck("the kubelet's", gates))
	}
	if gates, _ := config.KubeProxy["featureGates"].(tree.Map); len(gates) > 0 {
		checks = append(checks, gatesCheck("kube-proxy's", gates))
	}
	return checks
}

// kubeletCheck has a kubelet validate its config and flags. The two flags about the lock file
// contradict each other, which the kubelet notices after that and before it needs any privilege.
func kubeletCheck(c *cluster.Cluster, config config, pool cluster.Pool) distro.NodeCheck {
	const file = "kubelet.yaml"
	return distro.NodeCheck{
		Pool:    &pool,
		Name:    "the kubelet of pool " + pool.Name,
		Command: []string{"kubelet"},
		Args: slices.Concat(
			[]string{"--config=" + distro.ConfigDir + "/" + file},
			pool.Args,
			// These replace paths that exist only on a node.
			[]string{"--config-dir=", "--cert-dir=/tmp/kubelet", "--client-ca-file=" + trustBundleOf(keys.ServerCA)},
			[]string{"--lock-file=", "--exit-on-lock-contention"},
		),
		// From 1.35 on a kubelet refuses cgroup v1, which only the pool's own host nodes must be rid of.
		Files: map[string]string{file: tree.YAML(tree.Merge(agentKubeletConfig(c, config), tree.Map{"failCgroupV1": false}))},
		// Any other file that the settings name may exist on the nodes.
		Passed: []string{"cannot exit on lock file contention", ": open /"},
	}
}

// gatesCheck shows feature gates to an API server, which knows those of every program of its release.
// It reads them before it notices that it has no datastore.
func gatesCheck(whose string, gates tree.Map) distro.NodeCheck {
	values := map[string]string{}
	for name, on := range gates {
		values[name] = fmt.Sprint(on)
	}
	return distro.NodeCheck{
		Name:    "kube-apiserver, given " + whose + " featureGates,",
		Command: []string{"/usr/local/bin/kube-apiserver"},
		Args: []string{
			"--feature-gates=" + strings.Join(distro.Pairs(values), ","), "--advertise-address=192.0.2.1",
			"--tls-cert-file=" + certOf(leafServing), "--tls-private-key-file=" + keyOf(leafServing),
		},
		Passed: []string{"--etcd-servers must be specified"},
	}
}
