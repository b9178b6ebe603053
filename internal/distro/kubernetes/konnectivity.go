package kubernetes

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

const (
	konnectivityAgentName = "konnectivity-agent"

	// tunnelKeepalive is how soon each end of a tunnel probes a silent connection. Until then the server sends
	// calls to a dead agent, and an agent does not dial the replacement of a dead server. The default is an hour,
	// and the server drops an agent that probes more often than every 30 seconds.
	tunnelKeepalive = "35s"
)

// konnectivityAgents builds two sets of agents, which both use the node's network.
func konnectivityAgents(c *cluster.Cluster, address cluster.Address) []manifest.Object {
	const name = konnectivityAgentName
	return slices.Concat(
		nodeAgents(c, address),
		[]manifest.Object{serviceAgents(c, address)},
		grant(inSystem(name), rule("coordination.k8s.io", []string{"leases"}, "list", "watch"), account(name)),
		grant(inSystem(userKonnectivity), rule("coordination.k8s.io", []string{"leases"}, "get", "list", "watch", "create", "update", "delete"), user(userKonnectivity)),
		[]manifest.Object{clusterBinding(userKonnectivity, "system:auth-delegator", user(userKonnectivity))},
	)
}

// nodeAgents builds the agents that lead to each kubelet. They connect as soon as their node has joined, so that
// `kubectl logs` works before a network plugin does.
func nodeAgents(c *cluster.Cluster, address cluster.Address) []manifest.Object {
	const loopback = "127.0.0.1"
	family := "ipv4"
	if c.Network.ServiceCIDR.Addr().Is6() {
		family = "ipv6"
	}
	pod := agentPod(c, address, family+"=$(NODE_IP)", loopback)
	healthy := corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Host: loopback, Port: intstr.FromInt32(8093), Path: "/healthz"}}
	pod.Containers[0].LivenessProbe = &corev1.Probe{ProbeHandler: healthy, PeriodSeconds: 15, TimeoutSeconds: 10, FailureThreshold: 20}
	pod.Containers[0].Env = []corev1.EnvVar{podspec.FieldEnv("NODE_IP", "status.hostIP")}
	return onEveryNode(konnectivityAgentName, address, pod)
}

// serviceAgents builds the agents that lead to webhooks and aggregated APIs, for which the server picks an agent at
// random. A node that is still joining must not be picked. So these agents tolerate no taint, and start only on a
// node that is ready. An agent also reads the Leases before it connects, and these do so through the Service
// `kubernetes`, which shows that Services work on their node.
func serviceAgents(c *cluster.Cluster, address cluster.Address) manifest.Object {
	// With an address of their own, they take no more of the node's ports than the other agents do.
	pod := agentPod(c, address, "default-route=true", "127.0.0.2")
	pod.ServiceAccountName = konnectivityAgentName
	// An agent never exits at SIGTERM, and the others take over at once.
	pod.TerminationGracePeriodSeconds = new(int64(5))
	return daemonSet("konnectivity-services", pod)
}

func agentPod(c *cluster.Cluster, address cluster.Address, identifiers, listenOn string) corev1.PodSpec {
	const tokenDir = "/var/run/secrets/tokens"
	return corev1.PodSpec{
		SecurityContext: podspec.RestrictedPod(),
		Containers: []corev1.Container{{
			Name:    konnectivityAgentName,
			Image:   c.Mirror(konnectivityAgentImage),
			Command: []string{"/proxy-agent"},
			Args: []string{
				"--proxy-server-host=" + address.KonnectivityName(),
				"--proxy-server-port=" + strconv.Itoa(int(address.KonnectivityPort)),
				"--ca-cert=/var/run/secrets/kubernetes.io/serviceaccount/ca.crt",
				"--service-account-token-path=" + tokenDir + "/token",
				"--agent-identifiers=" + identifiers,
				"--count-server-leases",
				"--sync-interval-cap=5s",
				"--keepalive-time=" + tunnelKeepalive,
				"--health-server-host=" + listenOn,
				"--admin-bind-address=" + listenOn,
			},
			Resources:       podspec.Requests("10m", "32Mi"),
			SecurityContext: podspec.RestrictedContainer(),
			VolumeMounts:    []corev1.VolumeMount{podspec.ReadOnly("token", tokenDir)},
		}},
		Volumes: []corev1.Volume{{Name: "token", VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
			Sources: []corev1.VolumeProjection{{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: "token", Audience: userKonnectivity}}},
		}}}},
	}
}
