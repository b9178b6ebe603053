package kubernetes

import (
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// addPassthrough lets the guest's pods reach the API through a proxy that routes by TLS server name. Pods
// dial the Service `kubernetes` by IP address, and so send no name. The Service therefore leads to a relay
// on the pod's own node, which tunnels to a relay beside the API server. See the helper's package tunnel.
func addPassthrough(c *cluster.Cluster, address cluster.Address, server *distro.Server) {
	if c.Endpoint.TunnelHost == "" || server.Guest == nil {
		return
	}
	unwrap := relay(c, "unwrap", listenOn(cluster.TunnelPort), cluster.HostPort("127.0.0.1", cluster.DefaultAPIPort))
	unwrap.Ports = []corev1.ContainerPort{podspec.Port(cluster.PortTunnel, cluster.TunnelPort)}
	server.Containers = append(server.Containers, unwrap)

	others := server.Guest
	// The Service gets a selector, so the guest's own controllers maintain its
	// endpoints and the helper must not.
	server.API = nil
	server.Guest = func(clusterKeys *keys.Keys) []manifest.Object {
		return append(others(clusterKeys), nodeRelays(c, address), &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Name: "kubernetes", Namespace: metav1.NamespaceDefault},
			Spec:       corev1.ServiceSpec{Selector: app(relayName), InternalTrafficPolicy: new(corev1.ServiceInternalTrafficPolicyLocal)},
		})
	}
}

const relayName = "api-relay"

func listenOn(port int) string { return ":" + strconv.Itoa(port) }

func relay(c *cluster.Cluster, args ...string) corev1.Container {
	return corev1.Container{
		Name:            "relay",
		Image:           c.Mirror(c.HelperImage),
		Command:         []string{protocol.Program, "tunnel"},
		Args:            args,
		Resources:       podspec.Requests("10m", "32Mi"),
		SecurityContext: podspec.RestrictedContainer(),
	}
}

// nodeRelays builds the relays on the nodes. They must be in the namespace of the Service `kubernetes` and
// listen on its target port, because neither can be changed.
func nodeRelays(c *cluster.Cluster, address cluster.Address) *appsv1.DaemonSet {
	proxy := cluster.HostPort(address.Host, address.APIPort)
	wrap := relay(c, "wrap", listenOn(cluster.DefaultAPIPort), proxy, c.Endpoint.TunnelHost)
	wrap.Ports = []corev1.ContainerPort{podspec.Port("https", cluster.DefaultAPIPort)}

	// Each release of the function has a new helper image, and restarting the relays for it would cut
	// every pod off from the API. So the relays are replaced only when the DaemonSet's name changes, which
	// takes a new address or a new spec.restartedAt.
	meta := metav1.ObjectMeta{Name: relayName + "-" + cluster.Hash(proxy, c.RestartedAt), Namespace: metav1.NamespaceDefault, Labels: app(relayName)}
	labels := manifest.With(app(relayName), map[string]string{cluster.LabelInstance: meta.Name})
	return &appsv1.DaemonSet{ObjectMeta: meta, Spec: appsv1.DaemonSetSpec{
		Selector:       podspec.Select(labels),
		UpdateStrategy: appsv1.DaemonSetUpdateStrategy{Type: appsv1.OnDeleteDaemonSetStrategyType},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: corev1.PodSpec{
			HostNetwork:                  true,
			DNSPolicy:                    corev1.DNSDefault,
			AutomountServiceAccountToken: new(false),
			PriorityClassName:            "system-node-critical",
			NodeSelector:                 map[string]string{corev1.LabelOSStable: "linux"},
			Tolerations:                  []corev1.Toleration{{Operator: corev1.TolerationOpExists}},
			SecurityContext:              podspec.RestrictedPod(),
			Containers:                   []corev1.Container{wrap},
		}},
	}}
}
