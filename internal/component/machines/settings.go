package machines

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	maxPools = 32

	// Every call reads every Machine, which limits how many a cluster can have.
	maxMachines = 500

	// maxSkew is how many minor versions a kubelet may be behind its API server.
	maxSkew = 3
)

var poolsField = cluster.Spec.Child("machinePools")

func resolve(in component.Input) component.Resolved {
	c, v := *in.Cluster, in.NewValidator()
	classes := resolveClasses(v, c.Platform.Machines)
	var total int32
	if v.AtMost(poolsField, len(in.Spec.MachinePools), maxPools) {
		for i, given := range in.Spec.MachinePools {
			path := poolsField.Index(i)
			if slices.ContainsFunc(c.MachinePools, func(other cluster.MachinePool) bool { return other.Name == given.Name }) {
				v.Invalid(path.Child("name"), given.Name, "another pool has this name")
			}
			pool := resolvePool(in, v, path, given, classes)
			c.MachinePools, total = append(c.MachinePools, pool), total+pool.Max
		}
	}
	if total > maxMachines {
		v.Forbid(poolsField, "asks for %d machines in all, and a cluster may have %d", total, maxMachines)
	}
	if len(c.MachinePools) > 0 {
		checkCluster(v, &c)
	}
	c.ClusterAPI = state.Read[section](in.Record).ClusterAPI || in.Host.Composed(clusterRef(&c)).Exists()
	return component.Resolved{Cluster: c, Findings: v.Findings()}
}

func resolvePool(in component.Input, v *validate.Validator, path *field.Path, given v1alpha1.MachinePool, classes map[string]cluster.MachinePool) cluster.MachinePool {
	if len(validation.IsDNS1123Label(given.Name)) > 0 {
		v.Invalid(path.Child("name"), given.Name, "must be 1 to 63 lower-case letters, digits and '-', such as general")
	}
	pool, defined := classes[given.Class]
	switch {
	case len(classes) == 0:
		v.Forbid(path.Child("class"), "the platform has defined no class of machine; ask the platform team to add one to machines.classes in the Composition's Input")
	case !defined:
		v.Invalid(path.Child("class"), given.Class, "must be one of the platform's classes: %s", strings.Join(slices.Sorted(maps.Keys(classes)), ", "))
	}

	pool.Name = given.Name
	pool.Min = v.Count(path.Child("replicas"), given.Replicas, 1, 0, maxMachines)
	pool.Max = pool.Min
	if bounds := given.Autoscaling; bounds != nil {
		if given.Replicas != nil {
			v.Forbid(path.Child("replicas"), "the autoscaler sets the size of a pool that has autoscaling; remove one of the two")
		}
		pool.Autoscaled = true
		pool.Max = v.Count(path.Child("autoscaling", "max"), &bounds.Max, 1, 1, maxMachines)
		pool.Min = v.Count(path.Child("autoscaling", "min"), &bounds.Min, 0, 0, pool.Max)
	}

	distro.CheckRegistration(v, path, given.NodeRegistration)
	ours := map[string]string{cluster.LabelMachinePool: pool.Name}
	if pool.Class.Format == v1beta1.Ignition {
		ours = manifest.With(ours, cluster.FlatcarLabels())
	}
	pool.Node = v1alpha1.NodeRegistration{NodeLabels: manifest.With(ours, given.NodeLabels), NodeTaints: given.NodeTaints}
	if addon := in.Spec.Addons.FlatcarUpdates; pool.Class.Format == v1beta1.Ignition && addon != nil && !addon.Off() && addon.Delivery != v1alpha1.DeliveryHost {
		warnUnlessSelected(v, path, pool, addon.NodeSelector)
	}
	return pool
}

// warnUnlessSelected warns of a Flatcar pool that the update agent would not run on, and that would so never reboot into an update.
func warnUnlessSelected(v *validate.Validator, path *field.Path, pool cluster.MachinePool, selector map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(selector)) {
		if value := selector[key]; pool.Node.NodeLabels[key] != value && distro.KubeletMaySet(key) {
			v.Warnf("%s lacks %s=%s, which spec.addons.flatcarUpdates.nodeSelector asks for, so its machines may not be updated", path.Child("nodeLabels"), key, value)
		}
	}
}

// checkCluster refuses pools in a cluster that machines could not join.
func checkCluster(v *validate.Validator, c *cluster.Cluster) {
	if why := c.Distribution.NoJoinByName; why != "" && c.Endpoint.ByName() {
		v.Forbid(poolsField, "%s machines cannot join through endpoint type %s: %s; use type LoadBalancer or NodePort, or the distribution kubernetes", c.Distribution.Name, c.Endpoint.Type, why)
	}
	if len(validation.IsValidLabelValue(c.Name)) > 0 {
		v.Forbid(poolsField, "Cluster API needs a cluster's name to have at most %d characters", validation.LabelValueMaxLength)
	}
}

// checkRunning refuses the edits that would strand machines that exist.
func checkRunning(in component.Input, stored *clusterv1.Cluster, machines []*clusterv1.Machine) validate.Findings {
	c, v := in.Cluster, in.NewValidator()
	if has, wanted := stored.Spec.InfrastructureRef, infrastructureRef(c); stored.Name != "" && len(c.MachinePools) > 0 && has != wanted {
		v.Forbid(inputField.Child("infrastructure"), "cannot change its kind, be added or be removed while the cluster has machine pools, "+
			"because the provider needs the same object to delete the machines; the cluster has the kind %q", has.Kind)
	}
	for _, machine := range machines {
		version, known := c.Distribution.ParseVersion(machine.Spec.Version)
		if known && c.Version != c.AgentVersion && c.Version.Minor-version.Minor > maxSkew {
			v.Forbid(cluster.Spec.Child("version"), "Machine %s still runs %s, and a kubelet may be at most %d minor versions behind; "+
				"see the condition MachinesReady for what holds its pool back", machine.Name, version, maxSkew)
			break
		}
	}
	return v.Findings()
}
