// Package k0s runs k0s controllers and workers in pods.
package k0s

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// K0s is the distribution.
type K0s struct{}

const (
	dataDir         = "/var/lib/k0s"
	configFile      = "k0s.yaml"
	completedConfig = dataDir + "/" + configFile
)

// Image implements distro.Distribution.
func (K0s) Image(version cluster.Version) string { return "quay.io/k0sproject/k0s:" + version.Tag() }

// Traits implements distro.Distribution.
func (K0s) Traits() cluster.Distribution {
	return cluster.Distribution{
		Name:             v1alpha1.DistributionK0s,
		BuildPrefix:      "k0s.",
		Konnectivity:     true,
		SharesEtcd:       true,
		RunsAsRoot:       true,
		NoJoinByName:     "their pods dial the API by its IP address, and so ask for no name",
		PodCIDRKey:       "spec.network.podCIDR",
		ServiceCIDRKey:   "spec.network.serviceCIDR",
		ClusterDomainKey: "spec.network.clusterDomain",
		KubeletKey:       "spec.workerProfiles",
		PluginKey:        providerKey,
		NoPluginConfig:   map[string]any{providerKey: "custom"},
		FixedSettings: []cluster.FixedSetting{
			{Key: providerKey, Effective: effectiveProvider},
			{Key: dualStackKey, Effective: effectiveDualStack},
		},
		MetricsServer: &cluster.PackagedMetricsServer{
			Service: "metrics-server", Mark: "k0s.k0sproject.io/stack", MarkValue: "metricserver",
			Disabled:  func(c *cluster.Cluster) bool { return disables(c, "metrics-server") },
			ToDisable: "add --disable-components=metrics-server to spec.controlPlane.args",
		},
	}
}

// Server implements distro.Distribution.
func (d K0s) Server(c *cluster.Cluster, v *validate.Validator, address cluster.Address, store cluster.Connection) distro.Server {
	checkRelease(c, v)
	checkRanges(c, v)
	distro.CheckOverlay(c, v, runsPlugin(c, "kuberouter"))
	c = withCheckedConfig(c, v)
	checkArgs(c, v)
	checkPrograms(c, v)
	ports := listenPorts(c, v, address)
	config := clusterConfig(c, address, ports, store)
	addAccess(c, v, config)
	warnOfConfig(c, v)
	warnOfRouter(c, v)

	return distro.Server{
		ConfigFile: configFile,
		Config:     config.YAML(),
		Warnings:   config.Warnings,
		Containers: []corev1.Container{d.controller(c, ports)},
		Prepare:    prepare(c, address, store),
		Guest:      overlayObjects(c, config.Values),

		// k0s must run as root to chown its files to the users that its child processes run as.
		Security:     &corev1.PodSecurityContext{RunAsUser: new(int64(0)), RunAsGroup: new(int64(0)), SeccompProfile: podspec.DefaultSeccomp()},
		Capabilities: []corev1.Capability{"CHOWN", "DAC_OVERRIDE", "FOWNER", "KILL", "SETGID", "SETUID"},

		DataDir:       dataDir,
		SQLiteDir:     dataDir + "/db",
		KineSocket:    "/run/k0s/kine/kine.sock:2379",
		Scratch:       []corev1.VolumeMount{podspec.Mount("run", "/run")},
		Kubeconfig:    dataDir + "/pki/admin.conf",
		Components:    components(c),
		EndpointsPort: address.APIPort,

		// k0s waits for etcd, because it exits if its API server is slow to start,
		// and that would count as a crash.
		AwaitEtcd: true,
	}
}

// controller builds the container of `k0s controller`. It skips the image's entrypoint, which does nothing
// for a controller, and which before 1.32 fails in an unprivileged container.
func (d K0s) controller(c *cluster.Cluster, ports cluster.Address) corev1.Container {
	// k0s restarts its own child processes, so the liveness probe is slow to restart the whole container.
	listening := corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromString(cluster.PortAPI)}}
	container := corev1.Container{
		Name:  podspec.Main,
		Image: d.Image(c.Version),
		Args:  slices.Concat([]string{"k0s", "controller", "--config=" + completedConfig}, controllerFlags(c), podspec.Literals(c.ControlPlane.Args)),
		Env:   []corev1.EnvVar{podspec.ServerGC()}, // k0s passes it on to the programs that it starts.
		Ports: []corev1.ContainerPort{
			podspec.Port(cluster.PortAPI, ports.APIPort),
			podspec.Port(cluster.PortKonnectivity, ports.KonnectivityPort),
		},
		LivenessProbe: &corev1.Probe{ProbeHandler: listening, PeriodSeconds: 60, TimeoutSeconds: 30, FailureThreshold: 10},
	}
	// Before 1.34 the update prober cannot be disabled, so it is delayed by a hundred years.
	if c.Version.Minor < 34 {
		container.Env = append(container.Env, podspec.Env("K0S_UPDATE_CHECK_INTERVAL", "876000h"))
	}
	if c.Datastore.ThroughKine {
		// k0s takes one KINE_ off the names of the variables that it gives kine.
		for _, variable := range distro.KineEnv() {
			container.Env = append(container.Env, podspec.Env("KINE_"+variable.Name, variable.Value))
		}
	}
	return container
}

func components(c *cluster.Cluster) []protocol.Component {
	all := []protocol.Component{
		{Name: "kube-controller-manager", URL: "https://127.0.0.1:10257/healthz"},
		{Name: "kube-scheduler", URL: "https://127.0.0.1:10259/healthz"},
	}
	return slices.DeleteFunc(all, func(component protocol.Component) bool { return disables(c, component.Name) })
}

func controllerFlags(c *cluster.Cluster) []string {
	// The control API is not needed: replicas get their keys from a Secret, and do not join each other.
	disabled := "--disable-components=control-api"
	if c.Version.Minor >= 34 {
		disabled += ",update-prober"
	}
	if c.Network.ServiceCIDR.Addr().Is6() && !c.Network.DualStack() {
		return []string{disabled, "--feature-gates=IPv6SingleStack=true"}
	}
	return []string{disabled}
}

// advertisesPorts reports whether a version of k0s can advertise ports that
// differ from those it listens on.
func advertisesPorts(version cluster.Version) bool {
	return version.Since(map[int]int{32: 11, 33: 7, 34: 3})
}

// occupiedPorts lists the ports that other programs in a controller's pod listen on.
var occupiedPorts = []int32{2380, 8092, 8133, 10257, 10259, distro.ProbePort, distro.KinePort}

func listenPorts(c *cluster.Cluster, v *validate.Validator, address cluster.Address) cluster.Address {
	if advertisesPorts(c.Version) || !address.Known() {
		return cluster.Address{APIPort: cluster.DefaultAPIPort, KonnectivityPort: cluster.DefaultKonnectivityPort}
	}
	if c.Endpoint.ByName() {
		v.Invalid(cluster.Spec.Child("endpoint", "type"), c.Endpoint.Type, "k0s %s cannot advertise one port for the API and konnectivity; use k0s 1.32.11, 1.33.7, 1.34.3 or later", c.Version)
		return address
	}
	for _, port := range []int32{address.APIPort, address.KonnectivityPort} {
		if port < 1024 || slices.Contains(occupiedPorts, port) || address.APIPort == address.KonnectivityPort {
			v.Invalid(cluster.Spec.Child("endpoint"), port, "k0s %s listens on the ports that it advertises, and cannot on this one; use another above 1023, or k0s 1.34.3 or later", c.Version)
		}
	}
	return address
}
