package simhost

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
)

const (
	annotationMinSize = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size"
	annotationMaxSize = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size"
)

// defaultReplicas does what Cluster API's webhook does for a MachineDeployment without replicas.
func defaultReplicas(o, old Object) Object {
	if o.Get("spec.replicas") != nil {
		return o
	}
	least, minErr := strconv.Atoi(o.Text("metadata.annotations", annotationMinSize))
	most, maxErr := strconv.Atoi(o.Text("metadata.annotations", annotationMaxSize))
	if minErr != nil || maxErr != nil {
		return o.With("spec.replicas", 1)
	}
	return o.With("spec.replicas", min(max(old.Int("spec.replicas"), least), most))
}

// runMachines takes one step in rolling or scaling a MachineDeployment, with a surge of one.
func (h *Host) runMachines(deployment *entry) {
	h.setStatus(deployment, Object{"observedGeneration": deployment.Get("metadata.generation")})
	template, replicas := deployment.Map("spec.template"), deployment.Int("spec.replicas")
	if h.Get("Cluster", deployment.Text("spec.clusterName")) == nil {
		return
	}
	part := func(kind, name string, owner Object) Object {
		return Object{"apiVersion": owner["apiVersion"], "kind": kind}.With("metadata.name", name).With("metadata.labels", maps.Clone(template.Map("metadata.labels"))).
			With("metadata.ownerReferences", []any{map[string]any{"kind": owner.Kind(), "name": owner.Name(), "uid": owner.Text("metadata.uid"), "controller": true}})
	}
	ownedBy := func(kind string, owner Object) []Object {
		return slices.DeleteFunc(h.All(kind), func(o Object) bool { return o.controller() != owner.Text("metadata.uid") })
	}

	// Cluster API changes the timeouts of a deletion in place.
	name := fmt.Sprintf("%s-%08x", deployment.Name(), crc32.ChecksumIEEE(fmt.Append(nil, template.Map("spec").Patched(Object{"deletion": nil}))))
	if h.Get("MachineSet", name) == nil {
		h.Put(part("MachineSet", name, deployment.Object).With("spec.template", template))
		return
	}
	var current, old []Object
	for _, set := range ownedBy("MachineSet", deployment.Object) {
		machines := ownedBy("Machine", set)
		if set.Name() == name {
			current = machines
		} else if old = append(old, machines...); len(machines) == 0 {
			h.Delete(set)
		}
	}
	ready := 0
	for _, machine := range slices.Concat(current, old) {
		if h.runMachine(h.objects[idOf(machine)]) {
			ready++
		}
	}

	switch {
	case len(current) < replicas && len(current)+len(old) <= replicas && h.hasTemplates(template.Map("spec")):
		h.serial++
		machine := part("Machine", fmt.Sprintf("%s-%04d", name, h.serial), h.Get("MachineSet", name)).With("spec", template.Map("spec"))
		h.Put(machine)
		h.Machines = append(h.Machines, machine.Name())
	case h.DrainsBlocked:
	case len(old) > 0 && (ready > replicas || replicas == 0):
		h.Delete(old[0])
	case len(current) > replicas:
		h.Delete(current[0])
	}
}

func (h *Host) hasTemplates(machine Object) bool {
	return h.Get(machine.Text("infrastructureRef.kind"), machine.Text("infrastructureRef.name")) != nil &&
		(h.Get(machine.Text("bootstrap.configRef.kind"), machine.Text("bootstrap.configRef.name")) != nil || h.Get("Secret", machine.Text("bootstrap.dataSecretName")) != nil)
}

// runMachine boots a machine, unless the provider has trouble, and reports whether it was ready already.
func (h *Host) runMachine(machine *entry) bool {
	if machine.Get("status.nodeInfo") != nil {
		return true
	}
	if h.ProviderTrouble != "" {
		failed := Object(condition("InfrastructureReady", false)).With("message", h.ProviderTrouble)
		h.setStatus(machine, Object{"conditions": []any{condition("Ready", false), map[string]any(failed)}})
		return false
	}
	kubelet := machine.Text("spec.version")
	if h.KubeletVersion != "" {
		kubelet = h.KubeletVersion
	}
	h.setStatus(machine, Object{"conditions": []any{condition("Ready", true)}}.With("nodeInfo.kubeletVersion", kubelet))
	return false
}
