package validate

import (
	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

func (k *Check) controlPlane(c *cluster.Cluster, spec v1alpha1.ControlPlane) {
	path := cluster.Spec.Child("controlPlane")
	k.recordTolerated() // every cluster has a record of these, be there none
	c.ControlPlane = cluster.ControlPlane{
		Replicas:  k.Count(path.Child("replicas"), spec.Replicas, 1, 1, 9),
		Config:    k.Config(path.Child("config"), spec.Config),
		Args:      k.arguments(path.Child("args"), spec.Args),
		Overrides: k.Overrides(path, spec.Workload),
	}
}
