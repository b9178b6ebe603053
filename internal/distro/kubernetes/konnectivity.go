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

const konnectivityAgentName = "konnectivity-agent"

// konnectivityAgent builds konnectivity's agents. They use the node's network, so that `kubectl logs`
// works before a network plugin does.
func konnectivityAgent(c *cluster.Cluster, address cluster.Address) []manifest.Object {
	const name, tokenDir = konnectivityAgentName, "/var/run/secrets/tokens"
	healthy := corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Port: intstr.FromInt32(8093), Path: "/healthz"}}
	family := "ipv4"
	if c.Network.ServiceCIDR.Addr().Is6() {
		family = "ipv6"
	}

	return slices.Concat(
		onEveryNode(name, address, corev1.PodSpec{
			SecurityContext: podspec.RestrictedPod(),
			Containers: []corev1.Container{{
				Name:    name,
				Image:   c.Mirror(konnectivityAgentImage),
				Command: []string{"/proxy-agent"},
				Args: []string{
					"--proxy-server-host=" + address.KonnectivityName(),
					"--proxy-server-port=" + strconv.Itoa(int(address.KonnectivityPort)),
					"--ca-cert=/var/run/secrets/kubernetes.io/serviceaccount/ca.crt",
					"--service-account-token-path=" + tokenDir + "/token",
					"--agent-identifiers=" + family + "=$(NODE_IP)",
					"--count-server-leases",
					"--sync-interval-cap=5s",
				},
				Env:             []corev1.EnvVar{podspec.FieldEnv("NODE_IP", "status.hostIP")},
				Resources:       podspec.Requests("10m", "32Mi"),
				LivenessProbe:   &corev1.Probe{ProbeHandler: healthy, PeriodSeconds: 15, TimeoutSeconds: 10, FailureThreshold: 20},
				SecurityContext: podspec.RestrictedContainer(),
				VolumeMounts:    []corev1.VolumeMount{podspec.ReadOnly("token", tokenDir)},
			}},
			Volumes: []corev1.Volume{{Name: "token", VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
				Sources: []corev1.VolumeProjection{{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: "token", Audience: userKonnectivity}}},
			}}}},
		}),
		grant(inSystem(name), rule("coordination.k8s.io", []string{"leases"}, "list", "watch"), account(name)),
		grant(inSystem(userKonnectivity), rule("coordination.k8s.io", []string{"leases"}, "get", "list", "watch", "create", "update", "delete"), user(userKonnectivity)),
		[]manifest.Object{clusterBinding(userKonnectivity, "system:auth-delegator", user(userKonnectivity))},
	)
}
