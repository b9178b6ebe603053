package model

import (
	"cmp"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// runControllers gives the Resources that have just been applied their defaults and their final status.
func (h *Host) runControllers(before map[string]*files.Object) error {
	for key, o := range h.Resources {
		var old tree.Map
		if before[key] != nil {
			old = before[key].Object
		}
		switch o.GetKind() {
		case "StatefulSet", "Deployment":
			runPods(o.Object)
		case "DaemonSet":
			if runPods(o.Object); h.Plan.Cluster.Hibernate {
				o.Object["status"] = tree.Map{}
			}
		case "Job":
			o.Object["status"] = tree.Map{"succeeded": int64(1), "conditions": []any{newCondition("Complete", true)}}
			if old == nil {
				h.Jobs = append(h.Jobs, o.GetName())
			}
		case "ConfigMap":
			if o.Object["data"] == nil && old["data"] != nil {
				o.Object["data"] = old["data"] // A helper has written it.
			}
		case "PersistentVolumeClaim":
			tree.Set(o.Object, "spec.storageClassName", cmp.Or(tree.Text(o.Object, "spec.storageClassName"), h.defaultClass()))
			o.Object["status"] = tree.Map{"phase": string(corev1.ClaimBound)}
		case "Service":
			h.expose(o.Object, old)
		case "Ingress":
			tree.Set(o.Object, "status.loadBalancer.ingress", []any{tree.Map{"hostname": loadBalancerHost}})
		case "TLSRoute":
			var parents []any
			for _, parent := range tree.AsList(tree.Get(o.Object, "spec.parentRefs")) {
				parents = append(parents, tree.Map{"parentRef": parent, "conditions": []any{newCondition("Accepted", true)}})
			}
			o.Object["status"] = tree.Map{"parents": parents}
		case KindProviderObject:
			live := provided(o).DeepCopy().Object
			runPods(live)
			o.Object["status"] = tree.Map{"conditions": []any{newCondition("Synced", true), newCondition("Ready", true)}, "atProvider": tree.Map{"manifest": live}}
		}
	}
	h.runClusterAPI(before)
	h.runBackups()
	h.runCharts()
	return h.runHelpers()
}

// runPods makes every pod of a workload ready and up to date. A DaemonSet finds one node.
func runPods(workload tree.Map) {
	switch n := tree.Get(workload, "spec.replicas"); {
	case workload["kind"] == "DaemonSet":
		workload["status"] = manifest.Encode(&appsv1.DaemonSetStatus{DesiredNumberScheduled: 1, NumberReady: 1, UpdatedNumberScheduled: 1})
	case n != nil:
		workload["status"] = tree.Map{"replicas": n, "readyReplicas": n, "updatedReplicas": n, "currentReplicas": n}
	}
}

// Pods returns how many pods a composed workload has, or how many machines a pool has. It returns 0 for any other object or for nil.
func Pods(o *files.Object) int32 {
	if o == nil {
		return 0
	}
	status, _ := o.Object["status"].(tree.Map)
	return as[appsv1.StatefulSetStatus](status).Replicas + as[appsv1.DaemonSetStatus](status).DesiredNumberScheduled
}

// IsWorkload reports whether a new pod template makes an object's controller replace its pods.
func IsWorkload(u *unstructured.Unstructured) bool {
	kind := u.GroupVersionKind()
	return kind.Group == appsv1.GroupName && (kind.Kind == "StatefulSet" || kind.Kind == "Deployment" || kind.Kind == "DaemonSet")
}

// SameTemplate reports whether a workload keeps its pods when it changes from a to b. It is true of any other kind.
func SameTemplate(a, b *unstructured.Unstructured) bool {
	return !IsWorkload(a) || reflect.DeepEqual(tree.Get(a.Object, "spec.template"), tree.Get(b.Object, "spec.template")) ||
		equality.Semantic.DeepEqual(template(a), template(b))
}

func template(workload *unstructured.Unstructured) *corev1.PodTemplateSpec {
	fields, _ := tree.Get(workload.Object, "spec.template").(tree.Map)
	return as[corev1.PodTemplateSpec](fields)
}

// firstNodePort is in the range that hosts have by default.
const firstNodePort = 32700

// expose gives a Service the node ports and the load balancer that it had, or else new ones.
func (h *Host) expose(service, old tree.Map) {
	serviceType, had := corev1.ServiceType(tree.Text(service, "spec.type")), as[corev1.Service](old)
	if serviceType != corev1.ServiceTypeNodePort && serviceType != corev1.ServiceTypeLoadBalancer {
		return
	}
	for i, port := range tree.AsList(tree.Get(service, "spec.ports")) {
		port, number := port.(tree.Map), int64(firstNodePort+i)
		for _, was := range had.Spec.Ports {
			if was.Name == port["name"] && was.NodePort != 0 {
				number = int64(was.NodePort)
			}
		}
		if port["nodePort"] == nil {
			port["nodePort"] = number
		}
	}
	if serviceType == corev1.ServiceTypeLoadBalancer {
		address := loadBalancerHost
		if tree.Text(h.composite.Object, "status.recorded.addressFrom") == string(serviceType) {
			address = tree.Text(h.composite.Object, "status.recorded.address")
		}
		tree.Set(service, "status.loadBalancer.ingress", []any{tree.Map{"hostname": address}})
	}
}

// as decodes the fields that it can. The function reports an object that is malformed.
func as[T any](fields tree.Map) *T {
	typed := new(T)
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(fields, typed)
	return typed
}
