package charts

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	chartsPath    = "charts"
	installerPath = "chartInstaller"
)

var (
	chartsField    = cluster.Spec.Child(chartsPath)
	installerField = cluster.Spec.Child(installerPath)
	defaultsField  = field.NewPath("input", "defaults", chartsPath)
	enforcedField  = field.NewPath("input", "enforced", chartsPath)
)

// In the merge of a spec, one list replaces another. Charts are merged by release instead, so the
// enforced ones leave that merge as soon as they have sealed the Job.
var rules = spec.Rules{
	Features:  []spec.Feature{{Path: chartsPath, Workloads: []string{installerPath}}},
	Workloads: []string{installerPath},
	Exempt: func(e *spec.Editor) {
		if len(tree.AsList(e.Enforced[chartsPath])) == 0 {
			delete(e.Enforced, chartsPath)
		}
	},
	Seal: func(e *spec.Editor) { delete(e.Enforced, chartsPath) },
}

// An entry is an item of one of the lists of charts.
type entry struct {
	v1alpha1.Chart

	path *field.Path
}

func (e entry) release() protocol.ReleaseName {
	return protocol.ReleaseName{Namespace: e.Namespace, Name: e.Name}
}

// A chart is what the lists together say of one release.
type chart struct {
	entry

	// layers are the entries whose values count, the last on top.
	layers []entry
}

// merge returns the enforced charts, then the default ones, and then the tenant's other charts.
func merge(in component.Input, v *validate.Validator) []chart {
	c := in.Cluster
	var own []v1alpha1.Chart
	if c.Written[chartsPath] != nil { // Otherwise the merged spec has the defaults.
		own = in.Spec.Charts
	}
	enforced := entries(v, enforcedField, platformCharts(c.Platform.Enforced))
	defaults := entries(v, defaultsField, platformCharts(c.Platform.Defaults))
	checkPlatform(v, defaults, enforced)

	var all []chart
	var overridden []string
	for _, e := range slices.Concat(enforced, defaults, entries(v, chartsField, own)) {
		switch i := slices.IndexFunc(all, func(other chart) bool { return other.release() == e.release() }); {
		case i < 0:
			all = append(all, chart{entry: e, layers: []entry{e}})
		case i >= len(enforced):
			all[i] = all[i].with(e)
		case e.path.Root().String() == cluster.Spec.String():
			overridden = append(overridden, e.path.String())
		}
	}
	if len(overridden) > 0 {
		v.Warnf("overridden by the charts that the platform enforces: %s", validate.JoinNames(overridden))
	}
	return slices.DeleteFunc(all, func(c chart) bool { return c.Off() && !c.Uninstall })
}

// platformCharts decodes the charts of the Input's defaults or enforced settings, whose problems package spec reports.
func platformCharts(settings tree.Map) (charts []v1alpha1.Chart) {
	decode.Strict(chartsField, settings[chartsPath], &charts)
	return charts
}

// with returns a default chart as the tenant's entry changes it. The default's Secret goes only to the
// default's host, so an entry that names another place for the chart does not inherit it.
func (c chart) with(own entry) chart {
	merged := chart{entry: own, layers: append(slices.Clip(c.layers), own)}
	merged.HookTimeout, merged.TakeOver, merged.Enabled = cmp.Or(own.HookTimeout, c.HookTimeout), own.TakeOver || c.TakeOver, cmp.Or(own.Enabled, c.Enabled)
	if own.SecretName != "" {
		return merged
	}
	merged.Version = cmp.Or(own.Version, c.Version)
	if own.Chart.Chart == "" {
		merged.Chart.Chart, merged.SecretName = c.Chart.Chart, c.SecretName
	}
	if own.Repository == "" && !isOCI(own.Chart.Chart) {
		merged.Repository, merged.PlainHTTP = c.Repository, cmp.Or(own.PlainHTTP, c.PlainHTTP)
		merged.RepositorySecretName = cmp.Or(own.RepositorySecretName, c.RepositorySecretName)
	}
	return merged
}
