package validate

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

func (k *Check) limits(path *field.Path, limits v1beta1.Limits) {
	for name, count := range map[string]int32{"controlPlaneReplicas": limits.ControlPlaneReplicas, "agentReplicas": limits.AgentReplicas} {
		if count < 0 {
			k.Invalid(path.Child(name), count, "must not be negative; 0 leaves the built-in limit")
		}
	}
	// A bare number is more likely to lack its unit than to mean bytes.
	if size := storageLimit(limits); limits.Storage != "" && limits.Storage != "0" && size.Cmp(leastSize) < 0 {
		k.Invalid(path.Child("storage"), limits.Storage, "must be a size with its unit, such as 100Gi")
	}
}

func storageLimit(limits v1beta1.Limits) (size resource.Quantity) {
	if sizePattern.MatchString(limits.Storage) {
		size, _ = resource.ParseQuantity(limits.Storage)
	}
	return size
}

// Limits holds a cluster to the platform's limits. storage is the size of all its claims.
// What it was last granted it may keep, so a lower limit stops growth and nothing else.
func (k *Check) Limits(c *cluster.Cluster, storage resource.Quantity) {
	limits := c.Platform.Policy.Limits
	if k.Choices.Granted = ""; limits == (v1beta1.Limits{}) {
		return
	}
	var agents int64
	for _, pool := range c.Agents {
		agents += int64(pool.Replicas)
	}
	servers := int64(c.ControlPlane.Replicas)
	k.Choices.Granted = fmt.Sprintf("%d,%d,%s", servers, agents, &storage)

	// A cluster that was made before the Input had limits is granted what it then asks for.
	granted := k.Recorded.Granted
	if granted == "" && k.Recorded.Distribution != "" {
		granted = k.Choices.Granted
	}
	var hadServers, hadAgents int64
	var hadText string
	_, _ = fmt.Sscanf(granted, "%d,%d,%s", &hadServers, &hadAgents, &hadText) // a new cluster has nothing
	hadStorage, _ := resource.ParseQuantity(hadText)

	count := func(n int64) resource.Quantity { return *resource.NewQuantity(n, resource.DecimalSI) }
	for _, use := range []struct {
		path               *field.Path
		what, name         string
		wanted, had, limit resource.Quantity
	}{
		{cluster.Spec.Child("controlPlane", "replicas"), "replicas", "controlPlaneReplicas", count(servers), count(hadServers), count(int64(limits.ControlPlaneReplicas))},
		{cluster.Spec.Child("agents"), "replicas in all", "agentReplicas", count(agents), count(hadAgents), count(int64(limits.AgentReplicas))},
		{cluster.Spec, "of storage, in the claims of its datastore, agents and add-ons", "storage", storage, hadStorage, storageLimit(limits)},
	} {
		excess := fmt.Sprintf("asks for %s %s, and the platform allows %s (policy.limits.%s)", &use.wanted, use.what, &use.limit, use.name)
		switch {
		case use.limit.Sign() <= 0 || use.wanted.Cmp(use.limit) <= 0:
		case use.wanted.Cmp(use.had) <= 0:
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s %s; the cluster keeps what it has, and cannot grow", use.path, excess))
		case use.had.Cmp(use.limit) > 0:
			k.Forbid(use.path, "%s; the cluster may keep the %s that it has", excess, &use.had)
		default:
			k.Forbid(use.path, "%s", excess)
		}
	}
}
