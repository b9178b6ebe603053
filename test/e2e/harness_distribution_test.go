package e2e

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"
)

// A distribution has the values of spec.distribution and spec.version.
type distribution struct{ name, version string }

// Each is at the release that the private host has, unless E2E_KUBERNETES names another. That host cannot run k3s.
var (
	upstream = atChosenVersion("kubernetes", "v1.34.3")
	k0s      = atChosenVersion("k0s", "v1.34.3+k0s.0")
	k3s      = atChosenVersion("k3s", "v1.34.3+k3s1")
)

// firstUpstream returns the release from which a guest is upgraded. That is upstream's own
// if the private host lacks the minor before it.
func firstUpstream() string {
	if upstream.minor() == "34" {
		return "v1.33.4"
	}
	return upstream.version
}

func needUpgrade(t *testing.T) {
	t.Helper()
	if firstUpstream() == upstream.version {
		skip(t, "the private host has no release that upgrades to "+upstream.version)
	}
}

func chosenDistribution() string { return cmp.Or(os.Getenv("E2E_DISTRIBUTION"), "kubernetes") }

// atChosenVersion applies E2E_KUBERNETES only to the distribution that E2E_DISTRIBUTION names.
func atChosenVersion(name, version string) distribution {
	if name == chosenDistribution() {
		version = cmp.Or(os.Getenv("E2E_KUBERNETES"), version)
	}
	return distribution{name, version}
}

// tested is the distribution of the tests that suit any.
func tested() distribution {
	return map[string]distribution{upstream.name: upstream, k0s.name: k0s, k3s.name: k3s}[chosenDistribution()]
}

// checkTested keeps a mistake in a variable from passing as a run on the default distribution.
func checkTested() error {
	switch d := tested(); {
	case d.name == "":
		return fmt.Errorf("E2E_DISTRIBUTION is %q; use kubernetes, k0s or k3s", chosenDistribution())
	case d == k3s && onPrivateHost():
		return fmt.Errorf("the private host cannot run %s; set E2E_KUBECONFIG", d.name)
	case !strings.HasPrefix(d.version, "v1."):
		return fmt.Errorf("E2E_KUBERNETES is %q; use a value of spec.version, such as v1.34.3", d.version)
	}
	return nil
}

// minor is the minor version of Kubernetes, as the API server reports it.
func (d distribution) minor() string { return strings.Split(d.version, ".")[1] }

// allowAgents lets the namespace's later clusters have agent pools, whose pods are privileged.
func (ns *namespace) allowAgents() {
	ns.t.Helper()
	_, err := kubectl("label", "--overwrite", "namespace", ns.name, podSecurityLabel+"=privileged")
	must(ns.t, err)
	ns.useInput(`policy: {allowAgents: true}`)
}

// withNodeImage is the part of an agent pool that gives a `kubernetes` pool the image in E2E_NODE_IMAGE.
// It is empty for other pools, and if that is not set.
func (ns *namespace) withNodeImage() string {
	if image := os.Getenv("E2E_NODE_IMAGE"); image != "" && ns.distribution.name == upstream.name {
		return fmt.Sprintf("image: %q", image)
	}
	return ""
}

// withTwoAgents allows agents in the namespace, and returns the line of a spec that gives a cluster two nodes
// under E2E_KUBECONFIG. They have the label pool=nodes.
func (ns *namespace) withTwoAgents() string {
	ns.t.Helper()
	ns.allowAgents()
	return `agents: [{name: nodes, replicas: 2, nodeLabels: {pool: nodes}, ` + ns.withNodeImage() + `}]`
}

// newK0sNamespace is newNamespace for a test of what only k0s has.
func newK0sNamespace(t testing.TB) *namespace {
	t.Helper()
	needK0s(t)
	return newNamespaceFor(t, k0s)
}

// newNamespaceFor makes a namespace whose clusters are of one distribution.
func newNamespaceFor(t testing.TB, d distribution) *namespace {
	t.Helper()
	ns := newNamespace(t)
	ns.distribution = d
	return ns
}

// newNamespaceWithoutServers spares the processors in a test of etcd or Cortex alone:
// its clusters' control planes are never scheduled.
func newNamespaceWithoutServers(t testing.TB) *namespace {
	t.Helper()
	ns := newNamespace(t)
	ns.withoutServers = true
	return ns
}

// serves reports whether the namespace's control planes run. A k0s control plane needs K0S_BINARY.
func (ns *namespace) serves() bool {
	return !ns.withoutServers && (ns.distribution != k0s || haveK0s())
}

// withMachines is the part of spec.controlPlane for a cluster that gets nodes, and has no use for
// k0s's metrics-server. See also withoutMetricsServer.
func (ns *namespace) withMachines() string {
	if ns.distribution == k0s {
		return `args: [--disable-components=metrics-server]`
	}
	return `args: []`
}

// withExtraArg is the part of spec.controlPlane that gives the apiServer or the controllerManager a flag.
// The flag is written as "name: value", and the value null removes it.
func (ns *namespace) withExtraArg(program, flag string) string {
	if ns.distribution == k3s {
		key := map[string]string{"apiServer": "kube-apiserver-arg", "controllerManager": "kube-controller-manager-arg"}[program]
		if name, value, _ := strings.Cut(flag, ": "); value != "null" {
			return fmt.Sprintf("config: {%s: [%q]}", key, name+"="+value)
		}
		return "config: {" + key + ": null}"
	}
	if ns.distribution != k0s {
		return "config: {" + program + ": {extraArgs: {" + flag + "}}}"
	}
	if program == "apiServer" {
		program = "api"
	}
	return "config: {spec: {" + program + ": {extraArgs: {" + flag + "}}}}"
}
