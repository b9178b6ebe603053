package simhost

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation"
)

// errForbidden aborts the whole reconcile. After any other refusal, Crossplane skips only that object.
var errForbidden = errors.New("forbidden")

var immutableFields = map[string][]string{
	"StatefulSet":           {"spec.selector", "spec.serviceName", "spec.podManagementPolicy", "spec.volumeClaimTemplates"},
	"Deployment":            {"spec.selector"},
	"DaemonSet":             {"spec.selector"},
	"Job":                   {"spec.template"},
	"PersistentVolumeClaim": {"spec.storageClassName", "spec.accessModes"},
	"RoleBinding":           {"roleRef"},
	"Secret":                {"type"},
}

// admit defaults and validates an applied object as the API server does. old is the stored object, or nil.
func (h *Host) admit(o, old Object) (Object, error) {
	if err := checkMetadata(o); err != nil {
		return nil, err
	}
	if old.controller() != "" && old.controller() != o.controller() {
		return nil, errors.New("it has another controller")
	}
	o = o.With("status", old["status"]).With("metadata.deletionTimestamp", old.Get("metadata.deletionTimestamp"))

	var err error
	switch o.Kind() {
	case "Secret":
		o = o.With("type", cmp.Or(o.Text("type"), "Opaque"))
		if o["data"] == nil {
			o = o.With("data", old["data"]) // Another field manager owns the data, so the apply leaves it.
		}
		err = checkSecret(o, old)
	case "ConfigMap":
		if o["data"] == nil {
			o = o.With("data", old["data"]) // Another field manager owns the data, so the apply leaves it.
		}
	case "MachineDeployment":
		o = defaultReplicas(o, old)
	case "Service":
		o, err = h.admitService(o, old)
	case "RoleBinding":
		err = h.checkBinding(o, old)
	case "PersistentVolumeClaim":
		o = o.With("spec.storageClassName", cmp.Or(o.Text("spec.storageClassName"), DefaultClass))
		err = h.checkResize(o, old)
	case "StatefulSet", "Deployment", "DaemonSet":
		o = h.defaultMaxUnavailable(o)
		// One defaulted field is enough for the live template to differ from the desired one, as on a real host.
		o = o.With("spec.template.spec.schedulerName", cmp.Or(o.Text("spec.template.spec.schedulerName"), corev1.DefaultSchedulerName))
		if !matches(o.Map("spec.selector.matchLabels"), o.Map("spec.template.metadata.labels")) {
			err = errors.New("the selector does not match the template")
		}
	}
	for _, path := range immutableFields[o.Kind()] {
		if old != nil && !reflect.DeepEqual(o.Get(path), old.Get(path)) {
			return nil, fmt.Errorf("%s is immutable", path)
		}
	}
	return o, err
}

// admitRemoval simulates the admission policy that keeps Crossplane from deleting a resource which the
// function has not released, if that policy is installed. The integration tests run the real policy.
func (h *Host) admitRemoval(key string, o Object) error {
	const prefix = "managedcluster.fn.crossplane.io/"
	guarded := h.Get("ValidatingAdmissionPolicyBinding", "function-managed-cluster-protect-resources") != nil &&
		key == o.Text("metadata.labels", prefix+"role")+"-"+strings.ToLower(o.Kind())
	if guarded && o.Text("metadata.deletionTimestamp") == "" && o.Text("metadata.annotations", prefix+"released") != "true" {
		return fmt.Errorf("%w: the function has not released it", errForbidden)
	}
	return nil
}

func checkMetadata(o Object) error {
	problems := validation.IsDNS1123Subdomain(o.Name())
	switch o.Kind() {
	case "Service":
		problems = validation.IsDNS1035Label(o.Name())
	case "StatefulSet", "CronJob", "Job":
		// Their controllers add eleven characters, and use the result as a label.
		problems = validation.IsDNS1123Label(o.Name() + "-0123456789")
	}
	for key := range o.Map("metadata.labels") {
		problems = append(problems, validation.IsValidLabelValue(o.Text("metadata.labels", key))...)
	}
	if len(problems) > 0 {
		return errors.New(strings.Join(problems, "; "))
	}
	return nil
}

func checkSecret(o, old Object) error {
	size := 0
	for _, value := range o.Data() {
		size += len(value)
	}
	switch {
	case size > corev1.MaxSecretSize:
		return errors.New("data is too long")
	case old["immutable"] == true && (o["immutable"] != true || !reflect.DeepEqual(o["data"], old["data"])):
		return errors.New("data is immutable")
	}
	return nil
}

// checkBinding simulates RBAC's check for privilege escalation. The API server compares a Role's rules
// with Crossplane's own, so Crossplane can neither create nor change the binding of a Role that does not exist.
func (h *Host) checkBinding(o, old Object) error {
	unchanged := old != nil && reflect.DeepEqual(o["subjects"], old["subjects"]) && reflect.DeepEqual(o.Get("metadata.labels"), old.Get("metadata.labels")) &&
		reflect.DeepEqual(o.Get("metadata.annotations"), old.Get("metadata.annotations"))
	if role := o.Text("roleRef.name"); !unchanged && h.Get("Role", role) == nil {
		return fmt.Errorf("%w: Role %s does not exist", errForbidden, role)
	}
	return nil
}

func (h *Host) checkResize(o, old Object) error {
	if old == nil {
		return nil
	}
	const path = "spec.resources.requests.storage"
	size := resource.MustParse(o.Text(path))
	switch growth := size.Cmp(resource.MustParse(old.Text(path))); {
	case growth < 0:
		return errors.New("a claim cannot shrink")
	case growth > 0 && (old.Text("status.phase") != "Bound" || h.Get("StorageClass", old.Text("spec.storageClassName"))["allowVolumeExpansion"] != true):
		return fmt.Errorf("%w: only a bound claim of an expandable class can be resized", errForbidden)
	}
	return nil
}

func (h *Host) admitService(o, old Object) (Object, error) {
	serviceType := o.Text("spec.type")
	if serviceType == "LoadBalancer" && old.Text("spec.type") == serviceType && o.Get("spec.loadBalancerClass") != old.Get("spec.loadBalancerClass") {
		return nil, errors.New("spec.loadBalancerClass is immutable")
	}
	h.serial++
	o = o.With("spec.clusterIP", cmp.Or(o.Text("spec.clusterIP"), old.Text("spec.clusterIP"), fmt.Sprintf("10.96.%d.%d", h.serial/256, h.serial%256)))
	if serviceType != "NodePort" && serviceType != "LoadBalancer" {
		return o, nil
	}

	taken := map[int]bool{}
	for _, other := range h.All("Service") {
		for _, port := range other.List("spec.ports") {
			taken[port.Int("nodePort")] = other.Name() != o.Name()
		}
	}
	var ports []any
	for _, port := range o.List("spec.ports") {
		h.serial++
		number := cmp.Or(port.Int("nodePort"), old.Int("spec.ports", port.Text("name"), "nodePort"), 31000+h.serial)
		if taken[number] || number < 30000 || number > 32767 {
			return nil, fmt.Errorf("node port %d is taken or out of range", number)
		}
		taken[number] = true
		ports = append(ports, map[string]any(port.With("nodePort", number)))
	}
	return o.With("spec.ports", ports), nil
}

func matches(selector, labels Object) bool {
	for key, value := range selector {
		if labels[key] != value {
			return false
		}
	}
	return true
}
