package distro

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

const (
	// kube-proxy and ingress controllers watch the Service's endpoints, and drop a pod at once. A cloud's load
	// balancer that sends to pods, or to their nodes alone, has to fail a few health checks first.
	watcherDelay  = 5 * time.Second
	balancerDelay = 30 * time.Second
)

// ShutdownDelay returns how long a replica that is told to stop goes on taking requests.
func ShutdownDelay(c *cluster.Cluster) time.Duration {
	if c.Endpoint.Balanced {
		return balancerDelay
	}
	return watcherDelay
}

// GracePeriod returns a terminationGracePeriodSeconds that leaves a replica as long to stop after a
// long delay as the default leaves it after a short one. It returns nil for the default.
func GracePeriod(c *cluster.Cluster) *int64 {
	if extra := ShutdownDelay(c) - watcherDelay; extra > 0 {
		return new(corev1.DefaultTerminationGracePeriodSeconds + int64(extra.Seconds()))
	}
	return nil
}
