package distro

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A NodeChecker is a Distribution whose programs can judge the settings of nodes without a node.
type NodeChecker interface {
	// NodeChecks returns nothing if the tenant has given the kubelets no settings, and has not changed the version.
	NodeChecks(c *cluster.Cluster) []NodeCheck
}

// A NodeCheck is a program that a trial runs in the image of Pool or, if that is nil, of the server.
type NodeCheck struct {
	Pool *cluster.Pool

	// OnlyForImage is set if Pool has no settings to judge. The check then only shows that its image exists.
	OnlyForImage bool

	// Name and Passed are those of protocol.Check.
	Name   string
	Passed []string

	Command, Args []string

	// Files are put in ConfigDir, by their names.
	Files map[string]string
}

// For returns what the helper needs to know of the check, when it runs in a container.
func (n NodeCheck) For(container string) protocol.Check {
	return protocol.Check{Name: n.Name, Container: container, Passed: n.Passed}
}
