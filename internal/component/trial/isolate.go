package trial

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// neverReady is a condition that nobody sets. A Service of the tenant's own may select a trial's pod
// by the tenant's labels, and sends nothing to a pod that is not ready.
const neverReady = cluster.Prefix + "never-ready"

// isolate keeps a replica's pod from touching anything that the serving pods use, and from competing
// with them for a node. It keeps only the containers that programs names. It returns the parts of the
// tenant's podTemplate that it has left out, by comparison with ours.
func isolate(pod, ours *corev1.PodSpec, programs []string) (leftOut []string) {
	// A sidecar would never end, and may act on the world: a cloud controller that sees an empty
	// cluster deletes its routes.
	drop := func(container corev1.Container, dropped bool) bool {
		if _, isOurs := containerOf(ours, container.Name); dropped && !isOurs {
			leftOut = append(leftOut, "container "+container.Name)
		}
		return dropped
	}
	pod.InitContainers = slices.DeleteFunc(pod.InitContainers, func(c corev1.Container) bool { return drop(c, c.RestartPolicy != nil) })
	pod.Containers = slices.DeleteFunc(pod.Containers, func(c corev1.Container) bool { return drop(c, !slices.Contains(programs, c.Name)) })

	for i, volume := range pod.Volumes {
		if !isPrivate(volume.VolumeSource) {
			pod.Volumes[i].VolumeSource = corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}
			leftOut = append(leftOut, "volume "+volume.Name)
		}
	}

	for i := range pod.Containers {
		container := &pod.Containers[i]
		container.Ports, container.Lifecycle, container.RestartPolicy, container.RestartPolicyRules = nil, nil, nil, nil
		container.StartupProbe, container.ReadinessProbe, container.LivenessProbe = nil, nil, nil
		our, _ := containerOf(ours, container.Name)
		container.Command = our.Command // An older cluster may have been allowed to keep a command of its own.
		lowerRequests(&container.Resources, our.Resources.Requests)
	}

	// On the node's network, loopback would lead to a serving replica.
	pod.HostNetwork, pod.Hostname, pod.Subdomain = false, "", ""
	pod.ReadinessGates, pod.TopologySpreadConstraints = []corev1.PodReadinessGate{{ConditionType: neverReady}}, nil
	if pod.Affinity != nil {
		pod.Affinity = &corev1.Affinity{NodeAffinity: pod.Affinity.NodeAffinity}
	}
	return leftOut
}

// isPrivate reports whether a pod cannot change what another pod sees in a volume.
func isPrivate(v corev1.VolumeSource) bool {
	readOnlyCSI := v.CSI != nil && v.CSI.ReadOnly != nil && *v.CSI.ReadOnly
	return v.EmptyDir != nil || v.Secret != nil || v.ConfigMap != nil || v.Projected != nil || v.DownwardAPI != nil || v.Image != nil || readOnlyCSI
}

// lowerRequests asks for no more than an empty cluster needs, so that a trial fits where a second
// replica would not. A request that has a limit stays, as a LimitRange may bound their ratio.
func lowerRequests(resources *corev1.ResourceRequirements, enough corev1.ResourceList) {
	for name, request := range enough {
		if _, limited := resources.Limits[name]; !limited && request.Cmp(resources.Requests[name]) < 0 {
			resources.Requests[name] = request
		}
	}
}

func containerOf(pod *corev1.PodSpec, name string) (corev1.Container, bool) {
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
		if container.Name == name {
			return container, true
		}
	}
	return corev1.Container{}, false
}
