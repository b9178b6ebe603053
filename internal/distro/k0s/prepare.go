package k0s

import (
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func prepare(c *cluster.Cluster, address cluster.Address, store cluster.Connection) protocol.Prepare {
	steps := protocol.Prepare{
		Config: &protocol.Config{From: distro.ConfigDir + "/" + configFile, To: completedConfig},
		Guards: guards(c),
	}
	// k0s gets a copy of its keys, because it changes their owners and writes files beside them.
	for _, name := range []string{"ca.crt", "ca.key", "front-proxy-ca.crt", "front-proxy-ca.key", "sa.pub", "sa.key"} {
		file := protocol.File{From: protocol.KeysDir + "/" + name, To: dataDir + "/pki/" + name, Mode: 0o644}
		if strings.HasSuffix(name, ".key") {
			file.Mode = 0o640
		}
		steps.Files = append(steps.Files, file)
	}
	if store.DataSource != nil {
		steps.Config.Secrets = []protocol.SecretValue{{Placeholder: dataSourcePlaceholder, Env: protocol.EnvDataSource}}
	}
	// Konnectivity's agents cannot resolve the name of a Service on the host. So they are given the
	// Service's IP address, which is also added to the server's certificate.
	if address.Host == c.ServiceHost(cluster.RoleAPI) {
		steps.Config.Service = &protocol.ServiceAddress{Host: address.Host, Replace: "spec.konnectivity.externalAddress", Append: "spec.api.sans"}
		if !advertisesPorts(c.Version) {
			steps.Config.Service.Replace = "spec.api.externalAddress"
		}
	}
	return steps
}

// guards lists the k0s stacks whose folder k0s creates before it writes their manifests. k0s would prune a
// stack whose folder is empty, and for the helm stack that uninstalls every release.
//
// It also lists the stacks whose DaemonSets k0s would roll at each start, for which the helper keeps a steady copy.
func guards(c *cluster.Cluster) []protocol.Guard {
	config := c.ControlPlane.Config
	charts := map[string]bool{}
	listed, _ := tree.Get(config, "spec.extensions.helm.charts").([]any)
	for _, chart := range listed {
		fields, _ := chart.(tree.Map)
		charts[tree.Text(fields, "name")] = true
	}
	provider := provider(c)

	var guards []protocol.Guard
	for _, stack := range []struct {
		folder, component string
		files             int
		written, steady   bool
	}{
		{"helm", "helm", 1 + len(charts), c.Version.Minor < 36, false},
		{"autopilot", "autopilot", 3, c.Version.Minor < 35, false},
		{"calico_init", "network-provider", 18, provider == "calico", false},
		{"calico", "network-provider", 13, provider == "calico", false},
		{"kuberouter", "network-provider", 1, provider == "kuberouter", true},
		{"coredns", "coredns", 1, true, false},
		// If the config disables kube-proxy, k0s removes this folder, and the helper then empties the copy.
		{"kubeproxy", "kube-proxy", 1, true, true},
		{"konnectivity", "konnectivity-server", 1, true, true},
		{"metricserver", "metrics-server", 1, true, false},
	} {
		if !stack.written || disables(c, stack.component) {
			continue
		}
		guard := protocol.Guard{Dir: dataDir + "/manifests/" + stack.folder, Files: stack.files}
		if stack.steady {
			// The folder's name is the label by which k0s prunes the stack's objects, so it must not change.
			guard.Steady = &protocol.SteadyCopy{Dir: guard.Dir + "-steady", AgentCountsLeases: stack.folder == "konnectivity" && agentCountsLeases(c)}
		}
		guards = append(guards, guard)
	}
	return guards
}

// agentCountsLeases reports whether konnectivity's agent is v0.31 or later, as it is from k0s 1.32 on. A
// version that the tenant has chosen may be older.
func agentCountsLeases(c *cluster.Cluster) bool {
	return c.Version.Minor >= 32 && tree.Text(c.ControlPlane.Config, "spec.images.konnectivity.version") == ""
}
