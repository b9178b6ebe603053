// Package charts has a Job install, upgrade and remove the guest's Helm releases. The function
// never fetches or renders a chart. It hashes all that the spec asks for into a plan, and runs a Job
// until one has reported that plan as done.
package charts

import (
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/emit"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// Component builds spec.charts. It comes after the control plane has been emitted, because it waits for
// that, and because a Job that comes and goes must not affect the templates of other pods.
var Component = component.Component{
	Name:      "charts",
	DependsOn: []string{"keys", "restore", component.AllEarlier},
	Rules:     rules,
	Build:     build,
}

const (
	// role is the component label, and the role of the Secret with the guest's credentials.
	role = cluster.ComponentCharts

	// roleReport is the role of the ConfigMap in which the Jobs report, and of their ServiceAccount.
	roleReport = "charts-report"

	// user is who the Jobs are in the guest.
	user = "managed-cluster:charts"
)

func build(in component.Input) component.Result {
	c, v := in.Cluster, in.NewValidator()
	p := newPlan(in, v)
	r := observeRuns(in, p, resolveInstaller(in, v))
	result := component.Result{Findings: v.Findings()}

	// The Job's settings are checked even when no Job is due, or a bad edit would be accepted and refused later.
	if len(p.releases) > 0 || r.hasReports || cluster.ValueAt(c.Merged, installerField.String()) != nil {
		result.Findings = result.With(emit.Customize(in, component.Result{Workloads: []component.Workload{r.newJob(1).Workload}}).Findings)
	}
	if len(p.releases) == 0 && (!r.hasReports || r.leftNothing()) {
		if in.Host.Composite.Conditions.Has(v1alpha1.ConditionChartsReady) {
			result.Condition = v1alpha1.ConditionChartsReady
		}
		return result
	}

	result.Condition = v1alpha1.ConditionChartsReady
	result.Secrets = []component.Secret{in.Certificate(c.Meta(role, role), keys.ClientCA, keys.Subject{CommonName: user})}
	result.GuestObjects = []manifest.Object{&rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: user},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: "cluster-admin"},
		Subjects:   []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: user}},
	}}
	result.Objects, result.Blockers = reportObjects(c), []condition.Blocker{p.missing}
	return r.advance(result)
}

// reportObjects builds the report's ConfigMap, and a ServiceAccount that may write only that.
func reportObjects(c *cluster.Cluster) []manifest.Object {
	meta := c.Meta(role, roleReport)
	grant, binding := podspec.Grant(meta, rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"configmaps"}, ResourceNames: []string{meta.Name}, Verbs: []string{"patch"}})
	return []manifest.Object{&corev1.ConfigMap{ObjectMeta: meta}, &corev1.ServiceAccount{ObjectMeta: meta, AutomountServiceAccountToken: new(false)}, grant, binding}
}
