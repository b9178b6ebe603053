package validate

import (
	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

func (k *Check) access(c *cluster.Cluster, spec v1alpha1.Spec) {
	c.UserKeys = spec.PKI.SecretName
	k.Name(cluster.Spec.Child("pki", "secretName"), c.UserKeys)
}
