package kubernetes

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

func addAccess(*cluster.Cluster, *validate.Check, config, *distro.Server) {}
