package kubernetes

import (
	"cmp"
	"maps"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

const (
	containerControllerManager = "controller-manager"
	containerScheduler         = "scheduler"
	containerKonnectivity      = "konnectivity"
	containerKine              = "kine"
)

func apiServer(c *cluster.Cluster, config config, address cluster.Address, store cluster.Connection) corev1.Container {
	ours := map[string]string{
		"secure-port":          strconv.Itoa(cluster.DefaultAPIPort),
		"tls-cert-file":        certOf(leafServing),
		"tls-private-key-file": keyOf(leafServing),
		"client-ca-file":       trustBundleOf(keys.ServerCA),
		"profiling":            "false",

		"authorization-mode":          "Node,RBAC",
		"enable-admission-plugins":    "NodeRestriction",
		"enable-bootstrap-token-auth": "true",
		"allow-privileged":            "true",
		"service-cluster-ip-range":    cluster.JoinCIDRs(c.Network.ServiceCIDRs()),

		"service-account-issuer":           distro.Issuer(c),
		"service-account-key-file":         pkiDir + "/" + keys.ServiceAccountPublic,
		"service-account-signing-key-file": pkiDir + "/" + keys.ServiceAccountKey,

		// The API server can advertise only an IP address, and ours may be a name. So the helper maintains
		// the endpoints of the Service `kubernetes` in its place.
		"endpoint-reconciler-type": "none",
		"advertise-address":        loopback(c),
		"external-hostname":        cluster.HostPort(address.Host, address.APIPort),

		"egress-selector-config-file":     distro.ConfigDir + "/" + egressFile,
		"kubelet-client-certificate":      certOf(leafKubeletClient),
		"kubelet-client-key":              keyOf(leafKubeletClient),
		"kubelet-preferred-address-types": "InternalIP,ExternalIP,Hostname",

		"proxy-client-cert-file":             certOf(leafFrontProxy),
		"proxy-client-key-file":              keyOf(leafFrontProxy),
		"requestheader-client-ca-file":       trustBundleOf(keys.FrontProxyCA),
		"requestheader-allowed-names":        userFrontProxy,
		"requestheader-username-headers":     "X-Remote-User",
		"requestheader-group-headers":        "X-Remote-Group",
		"requestheader-extra-headers-prefix": "X-Remote-Extra-",

		// The delay lets the Service stop sending requests before the server stops taking them. The second
		// flag keeps open watches from delaying the shutdown after that.
		"shutdown-delay-duration":   distro.ShutdownDelay(c).String(),
		"shutdown-send-retry-after": "true",
	}
	maps.Copy(ours, storageFlags(c, store))
	if config.Kubelet["serverTLSBootstrap"] != false {
		ours["kubelet-certificate-authority"] = trustBundleOf(keys.ServerCA)
	}
	given := givenAPIServerFlags(c, config)
	if given["authorization-config"] != nil {
		// The API server refuses to start with both authorization-mode and authorization-config.
		delete(ours, "authorization-mode")
	}
	if issuers := given["service-account-issuer"]; len(issuers) == 0 || issuers[0] == distro.Issuer(c) {
		ours["service-account-jwks-uri"] = distro.KeySetURL(c)
	}

	if c.Access.Identity.Revision() != "" {
		// The audiences would otherwise be all the issuers, and would change with them.
		ours["api-audiences"] = cmp.Or(strings.Join(given["service-account-issuer"], ","), distro.Issuer(c))
	}

	return corev1.Container{
		Name:          podspec.Main,
		Image:         releaseImage("kube-apiserver", c.Version),
		Command:       []string{"/usr/local/bin/kube-apiserver"},
		Args:          commandLine(ours, given),
		Env:           []corev1.EnvVar{podspec.ServerGC()},
		Ports:         []corev1.ContainerPort{podspec.Port(cluster.PortAPI, cluster.DefaultAPIPort)},
		Resources:     podspec.Requests("100m", "256Mi"),
		LivenessProbe: slowLivenessProbe(corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromString(cluster.PortAPI)}}),
		VolumeMounts:  []corev1.VolumeMount{podspec.ReadOnly("config", distro.ConfigDir)},

		// The binary has NET_BIND_SERVICE as a file capability, and cannot be
		// executed if the container drops it.
		SecurityContext: podspec.RestrictedContainer("NET_BIND_SERVICE"),
	}
}

func storageFlags(c *cluster.Cluster, store cluster.Connection) map[string]string {
	if c.Datastore.ThroughKine {
		return map[string]string{"etcd-servers": "unix://" + kineSocket}
	}
	storage := map[string]string{"etcd-servers": strings.Join(store.Endpoints, ","), "etcd-prefix": store.Prefix}
	if store.TLSSecret != "" {
		storage["etcd-cafile"] = protocol.EtcdDir + "/ca.crt"
		storage["etcd-certfile"] = protocol.EtcdDir + "/tls.crt"
		storage["etcd-keyfile"] = protocol.EtcdDir + "/tls.key"
	}
	return storage
}

func controllerManager(c *cluster.Cluster, config config) corev1.Container {
	given := config.ControllerManager.flags()
	ours := manifest.With(componentFlags(c, leafControllerManager), map[string]string{
		"controllers":                     "*,bootstrapsigner,tokencleaner",
		"use-service-account-credentials": "true",
		"cluster-name":                    c.Name,
		"kube-api-burst":                  distro.ControllerBurst,

		"root-ca-file":                     trustBundleOf(keys.ServerCA),
		"cluster-signing-cert-file":        signingCert,
		"cluster-signing-key-file":         keyOf(keys.ServerCA),
		"service-account-private-key-file": pkiDir + "/" + keys.ServiceAccountKey,

		"allocate-node-cidrs":      "true",
		"cluster-cidr":             cluster.JoinCIDRs(c.Network.PodCIDRs()),
		"service-cluster-ip-range": cluster.JoinCIDRs(c.Network.ServiceCIDRs()),

		// The controller manager creates this folder, and the default is on
		// the read-only root file system.
		"flex-volume-plugin-dir": "/tmp/volume-plugins",
	})
	if given["node-cidr-mask-size"] == nil {
		maps.Copy(ours, nodeMasks(c.Network))
	}
	return corev1.Container{
		Name:          containerControllerManager,
		Image:         releaseImage("kube-controller-manager", c.Version),
		Command:       []string{"/usr/local/bin/kube-controller-manager"},
		Args:          commandLine(ours, given),
		Env:           []corev1.EnvVar{podspec.ControllerGC()},
		Ports:         []corev1.ContainerPort{podspec.Port("controllers", 10257)},
		Resources:     podspec.Requests("20m", "64Mi"),
		LivenessProbe: slowLivenessProbe(httpsGet("controllers", "/healthz")),
	}
}

// nodeMasks returns the flags that size each node's share of the pods' ranges. The default IPv4 size is
// changed only if it would leave no room for a second node.
func nodeMasks(network cluster.Network) map[string]string {
	masks := map[string]string{}
	for _, pods := range network.PodCIDRs() {
		if pods.Addr().Is6() {
			masks["node-cidr-mask-size-ipv6"] = strconv.Itoa(network.NodeMaskIPv6())
		} else if pods.Bits() >= 24 {
			masks["node-cidr-mask-size-ipv4"] = strconv.Itoa(min(pods.Bits()+2, 30))
		}
	}
	return masks
}

func scheduler(c *cluster.Cluster, config config) corev1.Container {
	return corev1.Container{
		Name:          containerScheduler,
		Image:         releaseImage("kube-scheduler", c.Version),
		Command:       []string{"/usr/local/bin/kube-scheduler"},
		Args:          commandLine(componentFlags(c, leafScheduler), config.Scheduler.flags()),
		Env:           []corev1.EnvVar{podspec.ControllerGC()},
		Ports:         []corev1.ContainerPort{podspec.Port("scheduler", 10259)},
		Resources:     podspec.Requests("10m", "32Mi"),
		LivenessProbe: slowLivenessProbe(httpsGet("scheduler", "/healthz")),
	}
}

// componentFlags point a component at the API server in its own pod, so that during an upgrade the component
// is never newer than its API server.
func componentFlags(c *cluster.Cluster, leaf string) map[string]string {
	flags := map[string]string{
		"kubeconfig":                kubeconfigOf(leaf),
		"authentication-kubeconfig": kubeconfigOf(leaf),
		"authorization-kubeconfig":  kubeconfigOf(leaf),
		"profiling":                 "false",

		// With these, the component neither generates RSA keys as it starts nor has to read the CAs from the API server.
		"tls-cert-file":                certOf(leafServing),
		"tls-private-key-file":         keyOf(leafServing),
		"client-ca-file":               trustBundleOf(keys.ServerCA),
		"requestheader-client-ca-file": trustBundleOf(keys.FrontProxyCA),
	}
	// On SQLite no second replica can exist. An election would only write every two seconds, and make a restart wait for the old Lease.
	if c.Datastore.InControlPlane() {
		flags["leader-elect"] = "false"
	}
	return flags
}

func konnectivityServer(config config) corev1.Container {
	return corev1.Container{
		Name:    containerKonnectivity,
		Image:   konnectivityServerImage,
		Command: []string{"/proxy-server"},
		Args: commandLine(map[string]string{
			"mode":        "grpc",
			"uds-name":    konnectivityOwnSocket,
			"server-port": "0",

			"agent-port":   strconv.Itoa(cluster.DefaultKonnectivityPort),
			"cluster-cert": certOf(leafServing),
			"cluster-key":  keyOf(leafServing),

			"kubeconfig":              kubeconfigOf(leafKonnectivity),
			"agent-namespace":         systemNamespace,
			"agent-service-account":   konnectivityAgentName,
			"authentication-audience": userKonnectivity,

			// Agents count the servers by their Leases. A fixed --server-count would restart
			// every pod when replicas are added.
			"enable-lease-controller": "true",

			// Traffic to a node prefers that node's own agent, which is the only one sure to reach it. Other
			// traffic prefers an agent whose node reaches Services.
			"proxy-strategies": "destHost,defaultRoute,default",
			"keepalive-time":   tunnelKeepalive,
		}, config.Konnectivity.flags()),
		Env:       []corev1.EnvVar{podspec.RequestPathGC()},
		Ports:     []corev1.ContainerPort{podspec.Port(cluster.PortKonnectivity, cluster.DefaultKonnectivityPort), podspec.Port("tunnel-health", 8092)},
		Resources: podspec.Requests("10m", "32Mi"),
		// There is no readiness probe: /readyz fails until an agent connects, and no agent can
		// connect until the pod is ready.
		LivenessProbe: slowLivenessProbe(podspec.HTTPGet("tunnel-health", "/healthz")),
	}
}

func kine(config config, store cluster.Connection) corev1.Container {
	const variable = "KINE_ENDPOINT"
	source := podspec.Env(variable, "sqlite://"+sqliteDir+"/state.db?_journal_mode=WAL&_busy_timeout=30000&_txlock=immediate&cache=shared")
	if store.DataSource != nil {
		source = podspec.SecretEnv(variable, store.DataSource.Name, store.DataSource.Key)
	}
	return corev1.Container{
		Name:      containerKine,
		Image:     distro.KineImage,
		Command:   []string{distro.KineProgram},
		Args:      commandLine(map[string]string{"listen-address": "unix://" + kineSocket, "metrics-bind-address": "0"}, config.Kine.flags()),
		Env:       append([]corev1.EnvVar{source, podspec.RequestPathGC()}, distro.KineEnv()...),
		Resources: podspec.Requests("20m", "48Mi"),
	}
}

// slowLivenessProbe restarts a container whose program has hung for ten minutes. It need
// not be quicker: the helper restarts a program that exits, and a restart does not help one
// that is waiting for the datastore.
func slowLivenessProbe(handler corev1.ProbeHandler) *corev1.Probe {
	return &corev1.Probe{ProbeHandler: handler, PeriodSeconds: 60, TimeoutSeconds: 30, FailureThreshold: 10}
}

func httpsGet(port, path string) corev1.ProbeHandler {
	handler := podspec.HTTPGet(port, path)
	handler.HTTPGet.Scheme = corev1.URISchemeHTTPS
	return handler
}

func loopback(c *cluster.Cluster) string {
	if c.Network.ServiceCIDR.Addr().Is6() {
		return "::1"
	}
	return "127.0.0.1"
}
