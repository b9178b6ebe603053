package distro

import (
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// keepTunnelMTU gives kube-router's tunnels the MTU in its argument. It goes on looking, because
// kube-router makes a tunnel whenever another node joins.
const keepTunnelMTU = `trap exit TERM
while :; do
  for tunnel in /sys/class/net/tun-???????????; do
    [ -e "$tunnel" ] && read -r mtu <"$tunnel/mtu" && [ "$mtu" != "$1" ] && ip link set "${tunnel##*/}" mtu "$1"
  done
  sleep 5 & wait
done`

// TunnelSizer builds the DaemonSet that gives the overlay's tunnels the pods' MTU. kube-router has no setting
// for that, and derives theirs from the node's. A node reassembles the fragments of a pod's large datagram, and would
// then tunnel it in one packet, which a narrower path between subnets drops. routerImage has a shell and ip.
func TunnelSizer(routerImage string, mtu int64) *appsv1.DaemonSet {
	const name = "kube-router-mtu"
	meta := metav1.ObjectMeta{Name: name, Namespace: metav1.NamespaceSystem, Labels: map[string]string{"k8s-app": name}}
	return &appsv1.DaemonSet{ObjectMeta: meta, Spec: appsv1.DaemonSetSpec{
		Selector: podspec.Select(meta.Labels),
		Template: corev1.PodTemplateSpec{ObjectMeta: podspec.PodMeta(meta), Spec: corev1.PodSpec{
			HostNetwork:                  true,
			AutomountServiceAccountToken: new(false),
			PriorityClassName:            "system-node-critical",
			NodeSelector:                 map[string]string{corev1.LabelOSStable: "linux"},
			Tolerations:                  []corev1.Toleration{{Operator: corev1.TolerationOpExists}},
			Containers: []corev1.Container{{
				Name:            name,
				Image:           routerImage,
				Command:         podspec.Literals([]string{"/bin/sh", "-c", keepTunnelMTU, name, strconv.FormatInt(mtu, 10)}),
				Resources:       podspec.Requests("1m", "4Mi"),
				SecurityContext: podspec.RestrictedContainer("NET_ADMIN"),
			}},
		}},
	}}
}
