package diff

import (
	"cmp"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/model"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

func (c *comparison) compareMachines() {
	for _, key := range keysOf(c.before.Resources, c.after.Resources) {
		was, is := c.before.Resources[key], c.after.Resources[key]
		o := cmp.Or(is, was)
		if o.GetKind() != model.KindMachineDeployment {
			continue
		}
		pool := Workload{Object: o.GetKind() + " " + o.GetName(), Title: "machine pool " + o.GetLabels()[cluster.LabelMachinePool], Machines: true}
		from, to := model.Pods(was), model.Pods(is)
		if from != to {
			c.Scaled = append(c.Scaled, Scale{Workload: pool, From: from, To: to})
		}
		if times := len(c.after.Rollouts[key]); times > 0 {
			c.Restarts = append(c.Restarts, Restart{Workload: pool, Pods: min(from, to), Times: times})
		}
	}
}
