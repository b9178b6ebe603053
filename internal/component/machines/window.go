package machines

import (
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/rollout"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// awaitsWindow reports whether only the platform's change would replace a pool's machines, outside the
// cluster's maintenance window. It marks wanted with what it needs to tell that in later calls.
func (p *planner) awaitsWindow(pool cluster.MachinePool, wanted, live *clusterv1.MachineDeployment) bool {
	c := p.Cluster
	if c.Maintenance.Window == nil {
		return false
	}
	var written any
	for _, item := range tree.AsList(c.Written["machinePools"]) {
		if fields, _ := item.(tree.Map); fields["name"] == pool.Name {
			written = []any{fields["class"], fields["nodeLabels"], fields["nodeTaints"]}
		}
	}
	asked := cluster.Hash(tree.JSON(written), tree.JSON(tree.Get(c.Written, "controlPlane.config."+c.Distribution.KubeletKey)),
		c.AgentVersion.String(), c.Endpoint.Advertised.URL(), strconv.Itoa(int(p.Keys.Restarts.Agents)))
	manifest.Annotate(wanted, rollout.AnnotationAsked, asked)

	was, is := live.Spec.Template.Spec, wanted.Spec.Template.Spec
	replaces := !slices.Equal(templateNames(was), templateNames(is)) || was.FailureDomain != is.FailureDomain
	turn := c.Maintenance.Awaits(p.Now)
	if !replaces || turn.IsZero() || live.Annotations[rollout.AnnotationAsked] != asked {
		return false
	}
	p.result.RequeueAt = component.Earliest(p.result.RequeueAt, turn)
	p.result.Warnings = append(p.result.Warnings, "the platform has changed machine pool "+pool.Name+", whose machines are replaced at "+turn.Format(time.RFC3339))
	return true
}

// renewHeldUserData keeps the token fresh in the user data that a waiting pool still makes its machines from.
func (p *planner) renewHeldUserData(pool cluster.MachinePool, t templates, live *clusterv1.MachineDeployment) {
	name := live.Spec.Template.Spec.Bootstrap.DataSecretName
	if t.UserData == nil || name == nil || *name == t.UserData.Name {
		return
	}
	if role := p.Host.Named(&corev1.Secret{}, *name).Labels[cluster.LabelRole]; role != "" {
		meta := objectMeta(p.Cluster, role)
		meta.Labels[cluster.LabelMachinePool] = pool.Name
		p.result.Secrets = append(p.result.Secrets, userData(p.Input, meta, t.bootstrap))
	}
}
