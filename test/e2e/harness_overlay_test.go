package e2e

import "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

// withoutTunnels is the part of a spec, or of an Input's defaults, for a guest of the private host's machines.
// They share a kernel that may have no tunnels, and they are in one subnet.
const withoutTunnels = `network: {overlay: CrossSubnet}`

// defaultOverlay gives a spec with machines withoutTunnels, unless it names an overlay or a plugin. An overlay of ""
// asks for the function's default. Agent pods need their tunnels, and run on an emulated node that has them.
func (ns *namespace) defaultOverlay(spec map[string]any) {
	ns.t.Helper()
	network, _ := spec["network"].(map[string]any)
	hasMachines := spec["join"] != nil || spec["machinePools"] != nil
	switch {
	case network["overlay"] == "":
		delete(network, "overlay")
	case onPrivateHost() && hasMachines && !ns.hasAgents && network["overlay"] == nil && network["plugin"] == nil && spec["distribution"] != "k3s":
		must(ns.t, unstructured.SetNestedField(spec, "CrossSubnet", "network", "overlay"))
	}
}
