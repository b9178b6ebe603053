package machines

import (
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// annotationAsleep marks a MachineDeployment that a sleep schedule has emptied.
const annotationAsleep = cluster.Prefix + "asleep"

// sleepDrainSeconds limits each wait for a machine that goes for the night. No pod has anywhere to go
// then, so a disruption budget would hold the last machines for ever.
const sleepDrainSeconds = 120

// asleep returns a pool's MachineDeployment without machines. It lacks the autoscaler's annotations, so
// that nothing else adds one.
func asleep(c *cluster.Cluster, wanted, live *clusterv1.MachineDeployment) *clusterv1.MachineDeployment {
	machine := live.Spec.Template.Spec
	// Cluster API gives these to the existing Machines, and replaces none for them.
	machine.Deletion.NodeDrainTimeoutSeconds = new(int32(sleepDrainSeconds))
	machine.Deletion.NodeVolumeDetachTimeoutSeconds = new(int32(sleepDrainSeconds))
	empty := machineDeployment(c, cluster.MachinePool{Name: wanted.Labels[cluster.LabelMachinePool]}, machine)
	manifest.Annotate(empty, annotationAsleep, "true")
	if wanted.Annotations[annotationDefault] != "" {
		manifest.Annotate(empty, annotationDefault, "true")
	}
	return empty
}

// Remain reports whether the cluster's pools have a machine, or are set to have one.
func Remain(in component.Input) bool {
	hasPools := false
	for _, pool := range in.Host.AllComposed("MachineDeployment") {
		if hasPools = true; ptr.Deref(observed.As[clusterv1.MachineDeployment](pool).Spec.Replicas, 0) > 0 {
			return true
		}
	}
	ofCluster := map[string]string{clusterv1.ClusterNameLabel: in.Cluster.Name}
	return hasPools && len(in.Host.List(&clusterv1.Machine{TypeMeta: coreKind("Machine")}, ofCluster)) > 0
}
