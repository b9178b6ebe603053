package simhost

import (
	"errors"
	"net/netip"
	"slices"
	"strings"
)

const (
	labelInstance  = "app.kubernetes.io/instance"
	labelComponent = "app.kubernetes.io/component"
)

// Tick lets every controller take one step, and reports whether any did something.
func (h *Host) Tick() bool {
	before := h.writes
	each := func(kind string, step func(*entry)) {
		for _, o := range h.All(kind) {
			step(h.objects[idOf(o)])
		}
	}
	each("PersistentVolumeClaim", h.bindClaim)
	each("Service", h.assignIngress)
	for _, kind := range []string{"StatefulSet", "Deployment", "DaemonSet"} {
		each(kind, h.runPods)
	}
	each("MachineDeployment", h.runMachines)
	each("Object", h.runProvider)
	each("Job", h.runTrial)
	each("Job", h.runCharts)
	each("ConfigMap", h.runHelpers)
	return h.writes != before
}

func (h *Host) bindClaim(claim *entry) {
	phase := "Pending"
	if claim.Text("status.phase") == "Bound" || h.Get("StorageClass", claim.Text("spec.storageClassName")) != nil {
		phase = "Bound"
	}
	h.setStatus(claim, Object{"phase": phase})
}

func (h *Host) assignIngress(service *entry) {
	var ingress []any
	for _, address := range h.Ingress {
		if _, err := netip.ParseAddr(address); err == nil {
			ingress = append(ingress, map[string]any{"ip": address})
		} else {
			ingress = append(ingress, map[string]any{"hostname": address})
		}
	}
	status := Object{}
	if service.Text("spec.type") == "LoadBalancer" && len(ingress) > 0 {
		status = status.With("loadBalancer.ingress", ingress)
	}
	h.setStatus(service, status)
}

// runProvider simulates provider-kubernetes for one Object. A workload that it applies to the guest
// is ready at once, if the guest has nodes.
func (h *Host) runProvider(object *entry) {
	up := h.Get("ProviderConfig", object.Text("spec.providerConfigRef.name")) != nil &&
		slices.ContainsFunc(h.All("StatefulSet"), func(set Object) bool {
			return set.Text("metadata.labels", labelComponent) == "control-plane" && set.Int("status.readyReplicas") > 0 &&
				set.Text("metadata.labels", labelInstance) == object.Text("metadata.labels", labelInstance)
		})
	err := errors.New("connection refused")
	if up {
		err = h.Guest(object.Object).applyAsProvider(object.Text("metadata.uid"), object.Map("spec.forProvider.manifest"))
	}
	if err != nil {
		refused := Object(condition("Synced", false)).With("message", err.Error())
		h.setStatus(object, object.Map("status").With("conditions", []any{map[string]any(refused)}))
		return
	}

	live := object.Map("spec.forProvider.manifest").With("metadata.generation", 1)
	switch live.Kind() {
	case "DaemonSet":
		live = live.With("status", daemonSetStatus(1, h.GuestNodes, h.GuestNodes, h.GuestNodes))
	case "Deployment":
		replicas := live.Int("spec.replicas")
		live = live.With("status", replicaStatus(1, replicas, replicas*min(h.GuestNodes, 1), replicas))
	}
	h.setStatus(object, Object{"conditions": []any{condition("Synced", true), condition("Ready", true)}}.With("atProvider.manifest", live))
}

func daemonSetStatus(generation, pods, ready, updated int) Object {
	return Object{
		"observedGeneration": float64(generation), "desiredNumberScheduled": float64(pods),
		"numberReady": float64(ready), "updatedNumberScheduled": float64(updated),
	}
}

func replicaStatus(generation, pods, ready, updated int) Object {
	return Object{
		"observedGeneration": float64(generation), "replicas": float64(pods),
		"readyReplicas": float64(ready), "updatedReplicas": float64(updated),
	}
}

// canStart reports whether a pod's images can be pulled and its volumes mounted.
// An image with "broken" in its name cannot be pulled.
func (h *Host) canStart(template Object, claims []string) bool {
	for _, container := range slices.Concat(template.List("spec.initContainers"), template.List("spec.containers")) {
		if image := container.Text("image"); strings.Contains(image, "broken") || slices.Contains(h.Unpublished, image) {
			return false
		}
	}
	for _, volume := range template.List("spec.volumes") {
		if name := volume.Text("secret.secretName"); name != "" && h.Get("Secret", name) == nil && volume.Get("secret.optional") != true {
			return false
		}
		if name := volume.Text("configMap.name"); name != "" && h.Get("ConfigMap", name) == nil {
			return false
		}
		if slices.ContainsFunc(volume.List("projected.sources"), h.cannotProject) {
			return false
		}
	}
	return !slices.ContainsFunc(claims, func(name string) bool { return h.Get("PersistentVolumeClaim", name).Text("status.phase") != "Bound" })
}

func (h *Host) cannotProject(source Object) bool {
	if name := source.Text("secret.name"); name != "" {
		return h.Get("Secret", name) == nil
	}
	name := source.Text("configMap.name")
	if name == "" || name == "kube-root-ca.crt" {
		return false // The kubelet supplies any other kind of source, and every namespace has kube-root-ca.crt.
	}
	configMap := h.Get("ConfigMap", name)
	return configMap == nil || slices.ContainsFunc(source.List("configMap.items"), func(item Object) bool {
		return configMap.Map("data")[item.Text("key")] == nil
	})
}
