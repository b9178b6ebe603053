// Package k3s runs agentless k3s servers, and k3s agents, in pods.
package k3s

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// K3s is the distribution.
type K3s struct{}

const (
	dataDir      = "/var/lib/rancher/k3s"
	configFile   = "config.yaml"
	nodePassword = "/etc/rancher/node/password"
)

// Image implements distro.Distribution.
func (K3s) Image(version cluster.Version) string { return "docker.io/rancher/k3s:" + version.Tag() }

// Traits implements distro.Distribution.
func (K3s) Traits() cluster.Distribution {
	return cluster.Distribution{
		Name:             v1alpha1.DistributionK3s,
		BuildPrefix:      "k3s",
		FirstBuild:       1,
		SeparateClientCA: true,
		// The first server starts alone, because a second would break its
		// bootstrap lock after five seconds.
		StartsAlone:      true,
		BootstrapGroup:   "system:bootstrappers:k3s:default-node-token",
		TunnelPerServer:  &cluster.TunnelPerServer{ChoosesReconciler: choosesReconciler},
		NoJoinByName:     "an agent dials each server by its IP address, and so asks for no name",
		PodCIDRKey:       "cluster-cidr",
		ServiceCIDRKey:   "service-cidr",
		ClusterDomainKey: "cluster-domain",
		PluginKey:        "flannel-backend",
		// k3s's NetworkPolicy controller is turned off too, as it would conflict
		// with that of the tenant's plugin.
		NoPluginConfig: map[string]any{"flannel-backend": "none", "disable-network-policy": true},
		FixedSettings:  fixedSettings,
		MetricsServer: &cluster.PackagedMetricsServer{
			Service: "metrics-server", Mark: "objectset.rio.cattle.io/owner-name", MarkValue: "metrics-apiservice",
			Disabled:  func(c *cluster.Cluster) bool { return disables(c, "metrics-server") },
			ToDisable: "add --disable=metrics-server to spec.controlPlane.args",
		},
	}
}

// Server implements distro.Distribution.
func (d K3s) Server(c *cluster.Cluster, v *validate.Validator, address cluster.Address, store cluster.Connection) distro.Server {
	c = withCheckedConfig(c, v)
	checkServerArgs(c, v)
	checkPrograms(c, v)
	distro.CheckOverlay(c, v, false) // flannel tunnels in UDP by default, and allows for that in the pods' MTU.
	config := serverConfig(c, address, store)
	args := addAccess(c, v, config)
	api := advertiseToNodes(c, address, config.Values)
	warnOfConfig(c, v)
	warnOfNodes(c, v)

	// The probe uses /ping, the only path that answers without credentials.
	ping := podspec.HTTPGet(cluster.PortAPI, "/ping")
	ping.HTTPGet.Scheme = corev1.URISchemeHTTPS

	// One container is enough, since k3s runs the controller manager and the scheduler in its own process.
	main := corev1.Container{
		Name:          podspec.Main,
		Image:         d.Image(c.Version),
		Command:       []string{"/bin/k3s"},
		Args:          append([]string{"server", "--config", distro.ConfigDir + "/" + configFile}, podspec.Literals(args)...),
		Env:           []corev1.EnvVar{podspec.ServerGC()},
		Ports:         []corev1.ContainerPort{podspec.Port(cluster.PortAPI, cluster.DefaultAPIPort)},
		LivenessProbe: &corev1.Probe{ProbeHandler: ping, PeriodSeconds: 15, TimeoutSeconds: 10, FailureThreshold: 8},
		VolumeMounts:  []corev1.VolumeMount{podspec.ReadOnly("config", distro.ConfigDir), podspec.ReadOnly("keys", protocol.KeysDir)},
	}
	if source := store.DataSource; source != nil {
		main.Env = append(main.Env, podspec.SecretEnv("K3S_DATASTORE_ENDPOINT", source.Name, source.Key))
	}
	if c.Datastore.ThroughKine {
		main.Env = append(main.Env, distro.KineEnv()...)
	}
	return distro.Server{
		ConfigFile: configFile,
		Config:     config.YAML(),
		Warnings:   config.Warnings,
		Containers: []corev1.Container{main},
		Prepare:    protocol.Prepare{Files: keyFiles()},
		Security:   podspec.RestrictedPod(),
		DataDir:    dataDir,
		SQLiteDir:  dataDir + "/server/db",
		KineSocket: dataDir + "/server/kine.sock",
		Scratch:    []corev1.VolumeMount{podspec.Mount("run", "/run"), podspec.Mount("etc-rancher", "/etc/rancher")},
		Kubeconfig: dataDir + "/server/cred/admin.kubeconfig",
		API:        api,
	}
}

// keyFiles gives k3s a copy of its keys, since it writes files beside them. Neither the copies
// nor k3s's credentials outlive the pod, because k3s refuses to start with files that are
// newer than those in its datastore.
func keyFiles() []protocol.File {
	copyAs := func(entry, name string) protocol.File {
		return protocol.File{From: protocol.KeysDir + "/" + entry, To: dataDir + "/server/tls/" + name, Mode: 0o600}
	}
	var files []protocol.File
	for _, half := range []string{".crt", ".key"} {
		files = append(files, copyAs(keys.ServerCA+half, "server-ca"+half), copyAs(keys.ClientCA+half, "client-ca"+half), copyAs(keys.FrontProxyCA+half, "request-header-ca"+half))
	}
	// The node password must be the same at every start. Even a server without an agent presents one, and
	// k3s refuses a password that differs from the last for that node name.
	password := protocol.File{From: protocol.KeysDir + "/" + keys.ServerToken, To: nodePassword, Mode: 0o600, Digest: true}
	return append(files, copyAs(keys.ServiceAccountKey, "service.key"), password)
}
