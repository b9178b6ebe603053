package e2e

import (
	"os"
	"testing"
)

// A distribution is one that the private host has, at the release that it has.
type distribution struct{ name, version string }

var (
	upstream = distribution{"kubernetes", "v1.34.3"}
	k0s      = distribution{"k0s", "v1.34.3+k0s.0"}
)

// olderUpstream is the release from which a guest is upgraded.
const olderUpstream = "v1.33.4"

// tested is the distribution of the tests that suit any.
func tested() distribution {
	if os.Getenv("E2E_DISTRIBUTION") == k0s.name {
		return k0s
	}
	return upstream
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
func (ns *namespace) withExtraArg(program, flag string) string {
	if ns.distribution != k0s {
		return "config: {" + program + ": {extraArgs: {" + flag + "}}}"
	}
	if program == "apiServer" {
		program = "api"
	}
	return "config: {spec: {" + program + ": {extraArgs: {" + flag + "}}}}"
}
