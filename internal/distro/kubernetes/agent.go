package kubernetes

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	pauseImage = "registry.k8s.io/pause:3.10.2"

	nodeDir           = "/var/lib/node"
	kubeletDir        = "/var/lib/kubelet"
	nodeConfigDir     = "/run/managed-cluster"
	bootstrapFile     = "bootstrap.conf"
	kubeletHealthPort = 10248
)

// containerdConfig is a format string, whose argument is the pause image. It uses config version 2, which
// containerd 1.6 to 2.x can read.
const containerdConfig = `version = 2
root = "` + nodeDir + `/containerd"

[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = %q
# A pod's processes may not be killed later than the node that is itself a pod.
restrict_oom_score_adj = true

# Debian's containerd looks elsewhere, and network plugins install themselves here.
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "/opt/cni/bin"

[plugins."io.containerd.grpc.v1.cri".registry]
config_path = "/etc/containerd/certs.d"
`

var ownedKubeletFlags = map[string]string{
	"config":               "use kubelet in spec.controlPlane.config",
	"kubeconfig":           isManaged,
	"bootstrap-kubeconfig": isManaged,
	"root-dir":             "the function manages paths",
	"cert-dir":             "the function manages paths",
	"hostname-override":    "each Node has the name of its pod",
	"node-labels":          "use the pool's nodeLabels",
	"register-with-taints": "use the pool's nodeTaints",
	"cgroup-driver":        "a pod has no systemd",
	"healthz-port":         isProbed,
	"healthz-bind-address": isProbed,
}

// Agent implements distro.Distribution.
func (Kubernetes) Agent(c *cluster.Cluster, v *validate.Validator, pool cluster.Pool) distro.Agent {
	if pool.Overrides.Image == "" {
		v.Require(pool.Overrides.Field.Child("image"), "Kubernetes publishes no image of a node; name one with kubelet and containerd, such as the one built from images/node")
	}
	v.ForbidFlags(pool.Overrides.Field.Child("args"), pool.Args, kubeletInForce.StillOwned(ownedKubeletFlags, pool.Args))
	checkKubeletArgs(c, v, pool)
	config, _ := decodeConfig(c)
	kubelet := tree.YAML(agentKubeletConfig(c, config))

	agent := distro.Agent{
		Start: protocol.Agent{
			Texts: []protocol.Text{
				{To: nodeConfigDir + "/kubelet.yaml", Content: kubelet},
				{To: nodeConfigDir + "/containerd.toml", Content: fmt.Sprintf(containerdConfig, c.Mirror(pauseImage))},
			},
			Kubeconfig: nodeDir + "/kubelet.conf",
			Server:     c.InternalAddress().URL(),

			Runtime:       []string{"containerd", "--config=" + nodeConfigDir + "/containerd.toml"},
			RuntimeSocket: "/run/containerd/containerd.sock",
			Command:       []string{"kubelet"},
			KubeletArgs:   reservationFlags(config.Kubelet),
			KubeletCgroup: "kubelet",
		},
		Args: slices.Concat(
			[]string{
				"--config=" + nodeConfigDir + "/kubelet.yaml",
				"--kubeconfig=" + nodeDir + "/kubelet.conf",
				"--bootstrap-kubeconfig=" + protocol.AgentDir + "/" + bootstrapFile,
			},
			registrationFlags(distro.PoolLabels(pool), pool.Node.NodeTaints),
			pool.Args,
		),
		Inputs:        []string{cluster.Hash(tree.JSON(config.Kubelet))},
		DataDir:       nodeDir,
		KubeletDir:    kubeletDir,
		HealthPort:    kubeletHealthPort,
		DialsEndpoint: true,
	}
	// A kubelet reports an address of each IP family only if --node-ip lists both.
	if c.Network.DualStack() {
		agent.Env, agent.ExpandedArgs = []corev1.EnvVar{podspec.FieldEnv("POD_IPS", "status.podIPs")}, []string{"--node-ip=$(POD_IPS)"}
	}
	return agent
}

// reservationFlags repeats the reservations of the kubelet's config file as flags. The helper sets
// --system-reserved to fit the Node to the pool's limits, and would otherwise override them.
func reservationFlags(kubelet tree.Map) []string {
	var flags []string
	for _, kind := range []string{"kube", "system"} {
		given, _ := kubelet[kind+"Reserved"].(tree.Map)
		reserved := map[string]string{}
		for name, amount := range given {
			reserved[name] = fmt.Sprint(amount)
		}
		flags = append(flags, distro.ListFlag("--"+kind+"-reserved", distro.Pairs(reserved))...)
	}
	return flags
}

// agentKubeletConfig adds the settings that kubeadm would fill in on a machine, and those that a
// kubelet needs to run in a pod.
func agentKubeletConfig(c *cluster.Cluster, config config) tree.Map {
	return tree.Merge(tree.Merge(tree.Map{"failSwapOn": false}, kubeletConfig(c, config.Kubelet)), tree.Map{
		"authentication":     tree.Map{"x509": tree.Map{"clientCAFile": protocol.AgentDir + "/ca.crt"}},
		"cgroupDriver":       "cgroupfs",
		"resolvConf":         "/etc/resolv.conf",
		"healthzBindAddress": "0.0.0.0",
		"healthzPort":        kubeletHealthPort,
	})
}

// AgentSecret implements distro.Distribution.
func (Kubernetes) AgentSecret(c *cluster.Cluster, clusterKeys *keys.Keys) (map[string][]byte, []keys.BootstrapToken) {
	token := clusterKeys.AgentBootstrapToken()
	bootstrap := keys.Kubeconfig{Cluster: c.Name, Server: c.InternalAddress().URL(), CA: clusterKeys.Server.Trusted, User: "kubelet-bootstrap", Token: token.String()}
	return map[string][]byte{bootstrapFile: bootstrap.YAML(), "ca.crt": clusterKeys.Server.Trusted}, []keys.BootstrapToken{token}
}
