package validate

import (
	"maps"
	"slices"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// An image or a podTemplate can make a pod do anything: replace its command, mount a
// file over its config, or change it from an init container. No list of such tricks is
// ever complete, so where the platform has a say in what a pod does, the tenant keeps
// only what is known to be harmless.

// placement are the fields of a pod that only say where and when it runs.
var placement = []string{
	"affinity", "imagePullSecrets", "nodeSelector", "priorityClassName", "schedulerName",
	"terminationGracePeriodSeconds", "tolerations", "topologySpreadConstraints",
}

// sizes are the fields of a component that have no bearing on what its pods do.
var sizes = []string{"replicas", "members", "storage"}

// servedByControlPlane are the fields outside controlPlane that its pods put into effect.
var servedByControlPlane = []string{"audit", "authentication", "encryption"}

// seal takes from the tenant the means to change the pods that the platform has a say in.
func (o *overruling) seal(hasManifests bool) {
	serves := hasManifests || slices.ContainsFunc(servedByControlPlane, o.enforces)
	for _, addon := range []string{"addons.aperture", "addons.flatcarUpdates"} {
		serves = serves || (o.enforces(addon) && tree.Get(o.enforced, addon+".enabled") != false) // its helper applies and prunes them
	}
	o.sealPods("controlPlane", serves)
	o.sealPods("datastore.etcd", false)
	o.sealPods("datastore.backup", o.enforces("datastore.backup"))
	// The restore's pod may have the credentials of the platform's bucket.
	o.sealPods("datastore.restore", o.enforces("datastore.backup") && tree.Get(o.platform, "datastore.backup.bucket") != nil)
	o.sealPods("addons.aperture", o.enforces("addons.aperture"))
	o.sealPods("addons.flatcarUpdates.agent", o.enforces("addons.flatcarUpdates"))
	o.sealPods("addons.flatcarUpdates.operator", o.enforces("addons.flatcarUpdates"))
	const cortex = "addons.cortex"
	o.sealPods(cortex, o.enforces(cortex))
	o.sealPods(cortex+".prometheus", o.enforces(cortex))
	for _, component := range cortexComponents(o.spec) {
		o.sealPods(component, o.enforces(cortex))
		// A component's own settings lie over Cortex's.
		for _, name := range []string{"resources", "podTemplate"} {
			wanted, _ := tree.Get(o.enforced, cortex+"."+name).(tree.Map)
			given, _ := tree.Get(o.spec, component+"."+name).(tree.Map)
			o.fields(component+"."+name+".", wanted, given, true)
		}
	}

	// The default policy is the platform's word too.
	if o.enforces("audit") {
		o.drop("audit.policy")
	}
	o.sealMetadata()
}

// sealPods restricts the workload at path, if the platform decides what it runs or
// enforces any of its own fields.
func (o *overruling) sealPods(path string, decided bool) {
	enforced, _ := tree.Get(o.enforced, path).(tree.Map)
	given, _ := tree.Get(o.spec, path).(tree.Map)
	shaped := false
	for key := range enforced {
		shaping := key == "resources" || key == "podTemplate"
		shaped, decided = shaped || shaping, decided || (!shaping && !slices.Contains(sizes, key))
	}
	if decided && enforced["image"] == nil {
		o.keepOnly(path, given, func(key string) bool { return key != "image" })
	}
	if !decided && !shaped {
		return
	}
	o.fitResources(path)

	path += ".podTemplate"
	template, _ := given["podTemplate"].(tree.Map)
	metadata, _ := template["metadata"].(tree.Map)
	pod, _ := template["spec"].(tree.Map)
	containers, _ := pod["containers"].([]any)
	initContainers, _ := pod["initContainers"].([]any)
	onlySized := enforced["resources"] == nil && !slices.ContainsFunc(slices.Concat(containers, initContainers), func(container any) bool {
		fields, _ := container.(tree.Map)
		return len(fields) != 2 || fields["name"] == nil || fields["resources"] == nil
	})
	o.keepOnly(path, template, func(key string) bool { return (key == "metadata" && metadata != nil) || (key == "spec" && pod != nil) })
	o.keepOnly(path+".metadata", metadata, func(key string) bool { return key == "labels" || key == "annotations" })
	o.keepOnly(path+".spec", pod, func(key string) bool {
		return slices.Contains(placement, key) || (onlySized && (key == "containers" || key == "initContainers"))
	})
	o.dropDirectives(path, template)
}

func (o *overruling) keepOnly(path string, fields tree.Map, keeps func(key string) bool) {
	maps.DeleteFunc(fields, func(key string, _ any) bool {
		if !keeps(key) {
			o.sealed = append(o.sealed, "spec."+path+"."+key)
		}
		return !keeps(key)
	})
}

// dropDirectives removes what would make a merge replace or delete, such as $patch.
func (o *overruling) dropDirectives(path string, value any) {
	tree.Walk(value, func(fields tree.Map) {
		o.keepOnly(path, fields, func(key string) bool { return !strings.HasPrefix(key, "$") })
	})
}

// fitResources removes a request above an enforced limit, and a limit below an enforced request.
func (o *overruling) fitResources(path string) {
	for _, side := range []struct {
		given, enforced string
		beyond          int
	}{{"requests", "limits", 1}, {"limits", "requests", -1}} {
		given, _ := tree.Get(o.spec, path+".resources."+side.given).(tree.Map)
		enforced, _ := tree.Get(o.enforced, path+".resources."+side.enforced).(tree.Map)
		for name := range given {
			if order, ok := compareQuantities(given[name], enforced[name]); ok && order == side.beyond {
				o.overridden = append(o.overridden, "spec."+path+".resources."+side.given+"."+name)
				delete(given, name)
			}
		}
	}
}

// sealMetadata keeps the labels and annotations that are enforced for every object from
// being replaced for some, by a Service's or a podTemplate's own.
func (o *overruling) sealMetadata() {
	labels, _ := o.enforced["labels"].(tree.Map)
	annotations, _ := o.enforced["annotations"].(tree.Map)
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
			o.keepOnly(path, fields, func(key string) bool { return !strings.HasPrefix(key, "$") })
			o.dropDirectives(path+".metadata", fields["metadata"])
		}
		for key, child := range fields {
			enforced := map[string]tree.Map{"labels": labels, "annotations": annotations}[key]
			own, _ := child.(tree.Map)
			switch {
			case child == nil && (len(enforced) > 0 || key == "metadata"): // in a podTemplate, null deletes
				delete(fields, key)
			case len(enforced) > 0:
				o.fields(path+"."+key+".", enforced, own, false)
			case key != "config" && key != "spec":
				visit(path+"."+key, child)
			}
		}
	}
	for key, value := range o.spec {
		visit(key, value)
	}
}
