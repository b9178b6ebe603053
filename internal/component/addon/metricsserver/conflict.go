package metricsserver

import (
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// ifTaken returns the warning for the helper to report if it finds a tenant's own APIService.
func ifTaken(toDisable string) string {
	return "the guest's APIService v1beta1.metrics.k8s.io is your own, so it is left alone, and no namespace can be deleted while it is unavailable. " +
		"To keep your own metrics-server, " + toDisable + ". Otherwise remove yours, and its APIService"
}

// warnOfCharts gives the advice that Helm's error lacks. Helm refuses a chart whose APIService
// exists, and so the helper never sees one of the tenant's.
func warnOfCharts(v *validate.Validator, charts []v1alpha1.Chart, toDisable string) {
	for i, chart := range charts {
		if chart.Name == role || strings.HasSuffix("/"+chart.Chart, "/"+role) {
			v.Warnf("%s seems to install a second metrics-server, and a guest has room for one; to use the chart's, %s", cluster.Spec.Child("charts").Index(i), toDisable)
		}
	}
}
