package kubernetes

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// cniTemplate has no pod range, because kube-router adds each node's own. Its verb is for the MTU.
const cniTemplate = `{
  "cniVersion": "0.3.1",
  "name": "kube-router",
  "plugins": [
    {"name": "kubernetes", "type": "bridge", "bridge": "kube-bridge", "isDefaultGateway": true, "hairpinMode": true, %s"ipam": {"type": "host-local"}},
    {"type": "portmap", "capabilities": {"portMappings": true}}
  ]
}
`

func cniConfig(n cluster.Network) string {
	if n.MTU == 0 {
		return fmt.Sprintf(cniTemplate, "")
	}
	return fmt.Sprintf(cniTemplate, fmt.Sprintf(`"mtu": %d, `, n.MTU))
}

// networkPlugin builds kube-router, which routes between nodes and enforces NetworkPolicies.
func networkPlugin(c *cluster.Cluster, config config, address cluster.Address) []manifest.Object {
	if c.Network.NoPlugin {
		return nil
	}
	const name, cniDir, cniFile = "kube-router", "/etc/cni/net.d", "10-kuberouter.conflist"
	volumes, mounts := netfilter()
	cni := podspec.HostPath("cni", cniDir)
	cni.HostPath.Type = new(corev1.HostPathDirectoryOrCreate)
	healthy := corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Port: intstr.FromInt32(20244), Path: "/healthz"}}

	objects := slices.Concat(
		onEveryNode(name, address, corev1.PodSpec{
			InitContainers: append(conntrackSizer(c, config), corev1.Container{
				Name:  "install-cni",
				Image: c.Mirror(kubeRouterImage),
				// The file is renamed into place, so that the runtime never reads half of it. An existing
				// file is kept, because kube-router has added the node's range to it, and because all the pods
				// on a node's bridge must have the same MTU.
				Command:      []string{"/bin/sh", "-c", `[ -f "$2" ] || { cp "$1" "$2.partial" && mv "$2.partial" "$2"; }`, "install-cni", "/etc/kube-router/" + cniFile, cniDir + "/" + cniFile},
				VolumeMounts: []corev1.VolumeMount{podspec.Mount("cni", cniDir), podspec.ReadOnly("config", "/etc/kube-router")},
			}),
			Containers: []corev1.Container{{
				Name:            name,
				Image:           c.Mirror(kubeRouterImage),
				Args:            routerFlags(c),
				Env:             []corev1.EnvVar{podspec.FieldEnv("POD_NAME", "metadata.name"), podspec.Env("KUBE_ROUTER_CNI_CONF_FILE", cniDir+"/"+cniFile)},
				Resources:       podspec.Requests("20m", "64Mi"),
				LivenessProbe:   &corev1.Probe{ProbeHandler: healthy, PeriodSeconds: 15, TimeoutSeconds: 10, FailureThreshold: 20},
				SecurityContext: &corev1.SecurityContext{Privileged: new(true)},
				VolumeMounts:    append(mounts, podspec.Mount("cni", cniDir)),
			}},
			Volumes: append(volumes, cni, podspec.ConfigMapVolume("config", name)),
		}),
		[]manifest.Object{&corev1.ConfigMap{ObjectMeta: inSystem(name), Data: map[string]string{cniFile: cniConfig(c.Network)}}},
		clusterGrant(name, account(name),
			rule("", []string{"namespaces", "pods", "services", "nodes", "endpoints"}, "get", "list", "watch"),
			rule("discovery.k8s.io", []string{"endpointslices"}, "get", "list", "watch"),
			rule("networking.k8s.io", []string{"networkpolicies"}, "get", "list", "watch"),
		),
	)
	if c.Network.MTU != 0 {
		objects = append(objects, distro.TunnelSizer(c.Mirror(kubeRouterImage), int64(c.Network.MTU)))
	}
	return objects
}

func routerFlags(c *cluster.Cluster) []string {
	ranges := c.Network.ServiceCIDRs()
	ipv4 := slices.ContainsFunc(ranges, func(r netip.Prefix) bool { return r.Addr().Is4() })
	ipv6 := slices.ContainsFunc(ranges, func(r netip.Prefix) bool { return r.Addr().Is6() })
	flags := []string{
		"--run-router=true", "--run-firewall=true", "--run-service-proxy=false", "--bgp-graceful-restart=true",
		"--enable-ipv4=" + strconv.FormatBool(ipv4), "--enable-ipv6=" + strconv.FormatBool(ipv6),
		"--service-cluster-ip-range=" + cluster.JoinCIDRs(ranges),
		"--" + distro.RouterAdminPort + "=0",
	}
	if ranges[0].Addr().Is6() {
		// By default the router ID is the node's IPv4 address, which the node may not have.
		flags = append(flags, "--router-id=generate")
	}
	for _, flag := range distro.OverlayFlags(c.Network) {
		flags = append(flags, "--"+flag[0]+"="+flag[1])
	}
	if c.Network.MTU != 0 {
		flags = append(flags, "--auto-mtu=false")
	}
	return flags
}
