package validate

import (
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// A tenant who keeps the control plane or etcd from running has no cluster, so those pods
// keep the tenant's placement and size. The cluster serves without its backups, add-ons
// and sidecars, so a tenant must not be able to stop those that the platform enforces.

// protectWork drops the tenant's settings that could stop enforced work, and returns
// the paths of the workloads that do nothing else.
func (o *overruling) protectWork(hasManifests bool) []string {
	var workloads []string
	if o.turnsOn(backupPath) {
		workloads = append(workloads, backupPath)
		o.protectBackups()
	}
	for addon, parts := range map[string][]string{"addons.aperture": {""}, "addons.flatcarUpdates": {".agent", ".operator"}} {
		if o.turnsOn(addon) {
			o.keepOnEveryNode(addon)
			for _, part := range parts {
				workloads = append(workloads, addon+part)
			}
		}
	}
	delivers := hasManifests || o.turnsOn("addons.aperture") || o.turnsOn("addons.flatcarUpdates")
	if o.turnsOn(cortexPath) {
		workloads = slices.Concat(workloads, []string{cortexPath, cortexPath + ".prometheus"}, cortexComponents(o.spec))
	}
	for _, path := range workloads {
		o.keepRunning(path)
	}

	if o.turnsOn("audit") {
		o.protectAuditLog()
	}
	if delivers || o.turnsOn("encryption") {
		o.keepLimitsAbove("sync", "100m", "256Mi")
	}
	if delivers || o.enforces(configPath) {
		o.keepLimitsAbove("controller-manager", "100m", "128Mi")
		o.keepLimitsAbove("scheduler", "50m", "64Mi")
	}
	return workloads
}

const cortexPath = "addons.cortex"

func (o *overruling) turnsOn(path string) bool {
	return o.enforces(path) && tree.Get(o.enforced, path+".enabled") != false
}

// leaveOut removes a field, and names it unless the platform says the same.
func (o *overruling) leaveOut(path string) {
	if fields, isMap := tree.Get(o.spec, path).(tree.Map); isMap && len(fields) == 0 {
		return // removing it would change the workload's settings hash, and so restart its pods
	}
	if value := tree.Get(o.spec, path); value != nil && !tree.Equal(value, tree.Get(o.platform, path)) {
		o.sealed = append(o.sealed, "spec."+path)
	}
	tree.Set(o.spec, path, nil)
}

// keepOnEveryNode keeps an add-on on all nodes of the guest. Where the platform puts it
// on the host, the tenant's selector stays: without one it would act on every host node.
func (o *overruling) keepOnEveryNode(addon string) {
	if tree.Get(o.platform, addon+".delivery") == "Host" {
		return
	}
	if tree.Get(o.spec, addon+".delivery") == "Host" {
		o.leaveOut(addon + ".delivery")
	}
	o.leaveOut(addon + ".nodeSelector")
}

// keepRunning leaves the tenant a workload's pull Secrets, and the raising of a limit
// that the platform has set. Any request, placement or annotation can leave a pod Pending.
func (o *overruling) keepRunning(path string) {
	o.leaveOut(path + ".resources.requests")
	limits, _ := tree.Get(o.spec, path+".resources.limits").(tree.Map)
	o.keepOnly(path+".resources.limits", limits, func(name string) bool {
		return (name == "cpu" || name == "memory") && atLeast(limits[name], tree.Get(o.platform, path+".resources.limits."+name))
	})

	o.leaveOut(path + ".podTemplate.metadata")
	pod, _ := tree.Get(o.spec, path+".podTemplate.spec").(tree.Map)
	for key := range pod {
		if pod[key] == nil {
			delete(pod, key) // in a podTemplate, null deletes our own value
		} else if key != "imagePullSecrets" {
			o.leaveOut(path + ".podTemplate.spec." + key)
		}
	}
}

// keepLimitsAbove drops the limits under which a container of the control plane would be
// killed or fall behind, while the API server goes on serving.
func (o *overruling) keepLimitsAbove(container, cpu, memory string) {
	least := tree.Map{"cpu": cpu, "memory": memory, "ephemeral-storage": "256Mi"}
	for _, list := range []string{"controlPlane.podTemplate.spec.containers", "controlPlane.podTemplate.spec.initContainers"} {
		for _, entry := range asList(tree.Get(o.spec, list)) {
			if fields, _ := entry.(tree.Map); fields["name"] == container {
				limits, _ := tree.Get(fields, "resources.limits").(tree.Map)
				o.keepOnly(list+"["+container+"].resources.limits", limits, func(name string) bool { return least[name] == nil || atLeast(limits[name], least[name]) })
			}
		}
	}
}

// excludesLogs matches the labels and annotations with which a pod opts out of the common log collectors.
var excludesLogs = regexp.MustCompile(`^(fluentbit\.io|vector\.dev|splunk\.com|sumologic\.com)/exclude|^co\.elastic\.logs[^/]*/(enabled|exclude)|^ad\.datadoghq\.com/.*exclude$`)

// protectAuditLog sees to it that the sidecar prints every event, and that its log is collected.
func (o *overruling) protectAuditLog() {
	o.keepLimitsAbove("audit", "50m", "64Mi")

	const gracePeriod = "controlPlane.podTemplate.spec.terminationGracePeriodSeconds"
	if seconds, isSet := tree.Get(o.spec, gracePeriod).(int64); isSet && seconds < 30 {
		o.leaveOut(gracePeriod)
	}
	for _, path := range []string{"labels", "annotations", "controlPlane.podTemplate.metadata.labels", "controlPlane.podTemplate.metadata.annotations"} {
		entries, _ := tree.Get(o.spec, path).(tree.Map)
		o.keepOnly(path, entries, func(key string) bool { return !excludesLogs.MatchString(key) })
	}
}

// atLeast is false unless both values are quantities.
func atLeast(value, least any) bool {
	order, ok := compareQuantities(value, least)
	return ok && order >= 0
}

func compareQuantities(a, b any) (order int, ok bool) {
	var first, second resource.Quantity
	if a == nil || b == nil || len(decode.Strict(cluster.Spec, a, &first))+len(decode.Strict(cluster.Spec, b, &second)) > 0 {
		return 0, false
	}
	return first.Cmp(second), true
}

// visitWorkloads visits the parts of a spec that may have an image or a podTemplate.
func visitWorkloads(path *field.Path, value any, visit func(path string, fields tree.Map)) {
	switch v := value.(type) {
	case []any:
		for i, item := range v {
			visitWorkloads(path.Index(i), item, visit)
		}
	case tree.Map:
		if v["podTemplate"] != nil || v["image"] != nil {
			visit(path.String(), v)
		}
		for key, child := range v {
			if key != "manifests" && !slices.Contains(openEnded, key) {
				visitWorkloads(path.Child(key), child, visit)
			}
		}
	}
}
