package machines

import (
	"fmt"
	"strconv"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// templates are what a pool's machines are made from. Cluster API replaces a machine when its
// MachineDeployment names another template, so each is named by a hash of its settings. The hash is never
// of what the function makes of those settings, or a new release could replace every machine.
type templates struct {
	Machine clusterv1.MachineSpec

	// Objects has the provider's template, and the kubeadm template unless there is UserData.
	Objects  []manifest.Object
	UserData *component.Secret

	bootstrap bootstrap
}

// all returns every object that Machine names.
func (t templates) all() []manifest.Object {
	if t.UserData != nil {
		return append([]manifest.Object{t.UserData.Secret}, t.Objects...)
	}
	return t.Objects
}

// A bootstrap is all that a machine is told when it first boots.
type bootstrap struct {
	distro.Machine

	Format   v1beta1.BootstrapFormat
	Commands []string
}

func templatesOf(in component.Input, pool cluster.MachinePool) templates {
	c, class := in.Cluster, pool.Class
	version := c.AgentVersion
	placeholders := c.Placeholders("{version}", version.String(), "{kubernetesVersion}", fmt.Sprintf("v1.%d.%d", version.Minor, version.Patch))

	hash := cluster.Hash(class.Kind, tree.JSON(placeholders.In(class.Spec)))
	provider := newProviderObject(poolMeta(c, pool.Name, hash), class.ProviderObject, placeholders)
	t := templates{
		Objects: []manifest.Object{provider},
		Machine: clusterv1.MachineSpec{
			ClusterName:       c.Name,
			Version:           version.String(),
			InfrastructureRef: referenceTo(provider),
			FailureDomain:     placeholders.Replace(class.FailureDomain),
			MinReadySeconds:   new(int32(minReadySeconds)),
		},
	}

	b := bootstrap{Format: class.Format, Machine: distro.Machine{Version: version, Node: pool.Node, Name: placeholders.Replace(class.NodeName), KubeletArgs: map[string]string{}}}
	for name, value := range class.KubeletArgs {
		b.KubeletArgs[name] = placeholders.Replace(value)
	}
	for _, command := range class.PreJoinCommands {
		b.Commands = append(b.Commands, placeholders.Replace(command))
	}
	// A kubelet keeps the address, the CAs and the config that it joined with, so a change of any needs a new machine.
	meta := poolMeta(c, pool.Name, cluster.Hash(
		string(b.Format), version.String(), b.Name, tree.JSON(b.KubeletArgs), tree.JSON(b.Commands), tree.JSON(b.Node.NodeLabels), fmt.Sprint(b.Node.NodeTaints),
		c.Endpoint.Advertised.URL(), strconv.Itoa(int(in.Keys.Restarts.Agents)), tree.JSON(tree.Get(c.ControlPlane.Config, c.Distribution.KubeletKey)),
	))
	if t.bootstrap = b; c.Distribution.Kubeadm {
		template := kubeadmTemplate(meta, b)
		t.Objects, t.Machine.Bootstrap.ConfigRef = append(t.Objects, template), referenceTo(template)
	} else {
		t.UserData, t.Machine.Bootstrap.DataSecretName = new(userData(in, meta, b)), &meta.Name
	}
	return t
}

// templateNames returns the names of the objects that a machine is made from.
func templateNames(machine clusterv1.MachineSpec) []string {
	bootstrap := machine.Bootstrap.ConfigRef.Name
	if machine.Bootstrap.DataSecretName != nil && bootstrap == "" {
		bootstrap = *machine.Bootstrap.DataSecretName
	}
	return []string{machine.InfrastructureRef.Name, bootstrap}
}
