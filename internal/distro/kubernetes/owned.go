package kubernetes

import (
	"strconv"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
)

// The maps in this file list the flags that a config may not set, each with the reason or with what to use
// instead. These are the texts that several flags share.

const (
	useKeys      = "use spec.pki.secretName"
	useDatastore = "use spec.datastore"
	isManaged    = "the function manages it"
	isProbed     = "the pod's health is checked there"
	isShared     = "replicas would act against each other"
)

func ownedAPIServerFlags(c *cluster.Cluster) map[string]string {
	owned := manifest.With(distro.OwnedAPIServerFlags, map[string]string{
		"etcd-cafile":   useDatastore,
		"etcd-certfile": useDatastore,
		"etcd-keyfile":  useDatastore,

		"advertise-address":        "use spec.endpoint.address",
		"endpoint-reconciler-type": "use spec.endpoint.address",
		"bind-address":             isProbed,

		"requestheader-client-ca-file": useKeys,
		"proxy-client-cert-file":       useKeys,
		"proxy-client-key-file":        useKeys,
		"kubelet-client-certificate":   useKeys,
		"kubelet-client-key":           useKeys,

		"egress-selector-config-file": "the API server reaches nodes through konnectivity alone",
		"enable-bootstrap-token-auth": "nodes join with bootstrap tokens; use spec.join",
	})
	if c.Datastore.ThroughKine {
		owned["etcd-compaction-interval"] = "kine leaves compaction to the API server, and its database would grow without it"
	}
	return owned
}

var ownedSchedulerFlags = map[string]string{
	"kubeconfig":                isManaged,
	"authentication-kubeconfig": isManaged,
	"authorization-kubeconfig":  isManaged,
	"master":                    isManaged,
	"secure-port":               isProbed,
	"bind-address":              isProbed,
	"leader-elect":              isShared,
}

var ownedControllerManagerFlags = manifest.With(ownedSchedulerFlags, map[string]string{
	"cluster-cidr":                     "use spec.network.podCIDR",
	"service-cluster-ip-range":         "use spec.network.serviceCIDR",
	"root-ca-file":                     useKeys,
	"client-ca-file":                   useKeys,
	"requestheader-client-ca-file":     useKeys,
	"cluster-signing-cert-file":        useKeys,
	"cluster-signing-key-file":         useKeys,
	"service-account-private-key-file": useKeys,
	"use-service-account-credentials":  "its own account may do too little",
})

var ownedKonnectivityFlags = map[string]string{
	"agent-port":              "use spec.endpoint.konnectivityPort",
	"cluster-cert":            useKeys,
	"cluster-key":             useKeys,
	"cluster-ca-cert":         isManaged,
	"mode":                    isManaged,
	"uds-name":                isManaged,
	"server-port":             isManaged,
	"server-count":            "agents count the replicas by their Leases",
	"enable-lease-controller": "agents count the replicas by their Leases",
	"kubeconfig":              isManaged,
	"agent-namespace":         isManaged,
	"agent-service-account":   isManaged,
	"authentication-audience": isManaged,
	"health-port":             isProbed,
	"health-bind-address":     isProbed,
}

var ownedKineFlags = map[string]string{
	"endpoint":         "use spec.datastore.kine",
	"listen-address":   "it would serve the cluster's data to the host's network",
	"server-cert-file": isManaged,
	"server-key-file":  isManaged,
	"trusted-ca-file":  isManaged,
}

func apiServerInForce(c *cluster.Cluster) distro.InForce {
	return manifest.With(distro.RangesInForce(c.Network), distro.InForce{
		"bind-address": "0.0.0.0", "secure-port": strconv.Itoa(cluster.DefaultAPIPort),
		"enable-bootstrap-token-auth": "true", "endpoint-reconciler-type": "none", "etcd-compaction-interval": "5m0s",
	})
}

func controllerManagerInForce(c *cluster.Cluster) distro.InForce {
	return manifest.With(distro.RangesInForce(c.Network), distro.InForce{
		"bind-address": "0.0.0.0", "secure-port": "10257", "leader-elect": "true", "use-service-account-credentials": "true",
	})
}

var (
	schedulerInForce = distro.InForce{"bind-address": "0.0.0.0", "secure-port": "10259", "leader-elect": "true"}

	konnectivityInForce = distro.InForce{
		"mode": "grpc", "agent-port": strconv.Itoa(cluster.DefaultKonnectivityPort), "server-port": "0", "health-port": "8092", "enable-lease-controller": "true",
		"agent-namespace": systemNamespace, "agent-service-account": konnectivityAgentName, "authentication-audience": userKonnectivity,
	}

	kubeletInForce = distro.InForce{
		"cgroup-driver": "cgroupfs", "root-dir": kubeletDir, "healthz-bind-address": "0.0.0.0", "healthz-port": strconv.Itoa(kubeletHealthPort),
	}
)
