// Package reports builds the ConfigMap in which the pods' helpers report to the function, and reads
// their reports.
package reports

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// Component builds the ConfigMap, and a Role that lets the reporting workloads write only that
// ConfigMap and watch only the bundle.
var Component = component.Component{
	Name:      "reports",
	DependsOn: []string{component.AllEarlier},
	Condition: v1alpha1.ConditionControlPlaneReady,
	Build:     build,
}

func build(in component.Input) component.Result {
	c := in.Cluster
	meta, report := c.Meta(cluster.ComponentControlPlane, cluster.RoleHelper), c.Meta(cluster.ComponentControlPlane, cluster.RoleReport)
	role, binding := podspec.Grant(meta, rbacv1.PolicyRule{
		APIGroups: []string{""}, Resources: []string{"configmaps"}, ResourceNames: []string{report.Name}, Verbs: []string{"get", "patch"},
	}, rbacv1.PolicyRule{
		APIGroups: []string{""}, Resources: []string{"secrets"}, ResourceNames: []string{c.ObjectName(cluster.RoleBundle)}, Verbs: []string{"watch"},
	})
	// A podTemplate may have given a workload one of the tenant's own ServiceAccounts.
	for _, w := range in.Workloads() {
		account := cmp.Or(w.Template().Spec.ServiceAccountName, "default")
		if subject := (rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Name: account, Namespace: c.Namespace}); w.Reports != "" && !slices.Contains(binding.Subjects, subject) {
			binding.Subjects = append(binding.Subjects, subject)
		}
	}
	return component.Result{Objects: []manifest.Object{
		&corev1.ConfigMap{ObjectMeta: report},
		&corev1.ServiceAccount{ObjectMeta: meta, AutomountServiceAccountToken: new(false)},
		role, binding,
	}}
}

// A PodReport is a report and the name of the pod that wrote it.
type PodReport struct {
	protocol.Report

	Pod string
}

// Of returns the reports of a StatefulSet's pods, in the order of the pods.
func Of(host *observed.Host, live observed.Workload) []PodReport {
	stored := host.Own(&corev1.ConfigMap{}, cluster.RoleReport).ConfigMapData()
	var all []PodReport
	for ordinal := range live.Wanted {
		report := PodReport{Pod: fmt.Sprintf("%s-%d", live.Name, ordinal)}
		if live.Pods > 0 && json.Unmarshal([]byte(stored[report.Pod]), &report.Report) == nil {
			all = append(all, report)
		}
	}
	return all
}

// OfControlPlane returns the reports of the control plane's pods, which also describe the guest.
func OfControlPlane(host *observed.Host) []PodReport {
	return Of(host, host.StatefulSet(cluster.ComponentControlPlane))
}
