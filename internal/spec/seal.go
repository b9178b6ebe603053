package spec

import (
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// An image or a podTemplate can make a pod do anything: replace its command, mount a file over its
// config, or change it from an init container. No deny list of these is ever complete. So a pod that
// carries out an enforced setting is sealed: the tenant keeps only the overrides that are known to
// be harmless.

// placementFields are the fields of a pod that only say where and when it runs.
var placementFields = []string{
	"affinity", "imagePullSecrets", "nodeSelector", "priorityClassName", "schedulerName",
	"terminationGracePeriodSeconds", "tolerations", "topologySpreadConstraints",
}

// sizeFields are the fields of a component that have no bearing on what its pods do.
var sizeFields = []string{"replicas", "members", "storage"}

// seal removes the overrides with which a tenant could change or stop the pods that carry out
// enforced settings. It returns the paths of the workloads that only serve enforced features.
func (e *Editor) seal() (enforcedWorkloads []string) {
	byControlPlane, byHelper, delivers := e.hasManifests, false, e.hasManifests
	for _, feature := range e.rules.Features {
		on := e.TurnsOn(feature.Path)
		byControlPlane = byControlPlane || (feature.ByControlPlane && e.Enforces(feature.Path)) || (feature.InGuest && on)
		byHelper, delivers = byHelper || (feature.ByHelper && on), delivers || (feature.InGuest && on)
		for _, path := range Expand(e.Spec, feature.Workloads...) {
			if e.SealPods(path, e.Enforces(feature.Path)); on {
				enforcedWorkloads = append(enforcedWorkloads, path)
			}
		}
		if feature.InGuest && on {
			e.keepOnEveryNode(feature.Path)
		}
	}
	e.SealPods("controlPlane", byControlPlane)
	for _, path := range Expand(e.Spec, e.rules.Workloads...) {
		e.SealPods(path, false)
	}
	e.sealMetadata()
	e.rules.Seal(e)

	for _, path := range enforcedWorkloads {
		e.keepRunning(path)
	}
	if delivers || byHelper {
		e.KeepLimitsAbove("sync", "100m", "256Mi")
	}
	if delivers || e.Enforces(configPath) {
		e.KeepLimitsAbove("controller-manager", "100m", "128Mi")
		e.KeepLimitsAbove("scheduler", "50m", "64Mi")
	}
	return enforcedWorkloads
}

// SealPods limits the tenant's overrides of the workload at path. It does so if the platform
// enforces one of the workload's own fields, or if runsEnforced says that the pods carry out a
// setting that is enforced elsewhere.
func (e *Editor) SealPods(path string, runsEnforced bool) {
	enforced, _ := tree.Get(e.Enforced, path).(tree.Map)
	given, _ := tree.Get(e.Spec, path).(tree.Map)
	enforcesPod := false
	for key := range enforced {
		isPodField := key == "resources" || key == "podTemplate"
		enforcesPod, runsEnforced = enforcesPod || isPodField, runsEnforced || (!isPodField && !slices.Contains(sizeFields, key))
	}
	if runsEnforced && enforced["image"] == nil {
		e.KeepOnly(path, given, func(key string) bool { return key != "image" })
	}
	if !runsEnforced && !enforcesPod {
		return
	}
	e.fitResources(path)

	path += ".podTemplate"
	template, _ := given["podTemplate"].(tree.Map)
	metadata, _ := template["metadata"].(tree.Map)
	pod, _ := template["spec"].(tree.Map)
	containers, _ := pod["containers"].([]any)
	initContainers, _ := pod["initContainers"].([]any)
	onlyResources := enforced["resources"] == nil && !slices.ContainsFunc(slices.Concat(containers, initContainers), func(container any) bool {
		fields, _ := container.(tree.Map)
		return len(fields) != 2 || fields["name"] == nil || fields["resources"] == nil
	})
	e.KeepOnly(path, template, func(key string) bool { return (key == "metadata" && metadata != nil) || (key == "spec" && pod != nil) })
	e.KeepOnly(path+".metadata", metadata, func(key string) bool { return key == "labels" || key == "annotations" })
	e.KeepOnly(path+".spec", pod, func(key string) bool {
		return slices.Contains(placementFields, key) || (onlyResources && (key == "containers" || key == "initContainers"))
	})
	e.dropDirectives(path, template)
}

// dropDirectives removes the directives, such as $patch, that make a strategic merge replace or
// delete.
func (e *Editor) dropDirectives(path string, value any) {
	tree.Walk(value, func(fields tree.Map) {
		e.KeepOnly(path, fields, func(key string) bool { return !strings.HasPrefix(key, "$") })
	})
}

// fitResources removes a request above an enforced limit, and a limit below an enforced request.
func (e *Editor) fitResources(path string) {
	for _, side := range []struct {
		given, enforced string
		beyond          int
	}{{"requests", "limits", 1}, {"limits", "requests", -1}} {
		given, _ := tree.Get(e.Spec, path+".resources."+side.given).(tree.Map)
		enforced, _ := tree.Get(e.Enforced, path+".resources."+side.enforced).(tree.Map)
		for name := range given {
			if order, ok := compareQuantities(given[name], enforced[name]); ok && order == side.beyond {
				e.overridden = append(e.overridden, "spec."+path+".resources."+side.given+"."+name)
				delete(given, name)
			}
		}
	}
}

// sealMetadata keeps a tenant from replacing an enforced label or annotation on single objects,
// through the metadata of a Service or a podTemplate.
func (e *Editor) sealMetadata() {
	labels, _ := e.Enforced["labels"].(tree.Map)
	annotations, _ := e.Enforced["annotations"].(tree.Map)
	if len(labels)+len(annotations) == 0 {
		return
	}
	var visit func(path string, value any)
	visit = func(path string, value any) {
		if pools, isList := value.([]any); isList && path == "agents" {
			for _, pool := range pools {
				visit(path+"[]", pool)
			}
		}
		fields, _ := value.(tree.Map)
		if strings.HasSuffix(path, ".podTemplate") {
			e.KeepOnly(path, fields, func(key string) bool { return !strings.HasPrefix(key, "$") })
			e.dropDirectives(path+".metadata", fields["metadata"])
		}
		for key, child := range fields {
			enforced := map[string]tree.Map{"labels": labels, "annotations": annotations}[key]
			own, _ := child.(tree.Map)
			switch {
			case child == nil && (len(enforced) > 0 || key == "metadata"): // In a podTemplate, null deletes.
				delete(fields, key)
			case len(enforced) > 0:
				e.overruleFields(path+"."+key+".", enforced, own, false)
			case key != "config" && key != "spec":
				visit(path+"."+key, child)
			}
		}
	}
	for key, value := range e.Spec {
		visit(key, value)
	}
}
