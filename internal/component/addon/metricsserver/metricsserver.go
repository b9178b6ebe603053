// Package metricsserver gives a guest the API metrics.k8s.io. It builds a metrics-server for a
// distribution that has none. For every distribution it leaves the APIService to the control
// plane's helper, which can tell whether a pod serves it.
package metricsserver

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

var path = cluster.Spec.Child("addons", "metricsServer")

const toDisable = "set spec.addons.metricsServer.enabled to false"

// Component builds spec.addons.metricsServer.
var Component = component.Component{
	Name:      "metrics-server",
	DependsOn: []string{"keys"},
	Condition: v1alpha1.ConditionAddonsReady,
	Rules:     spec.Rules{Features: []spec.Feature{{Path: "addons.metricsServer", Workloads: []string{"addons.metricsServer"}, InGuest: true}}},
	Observe: func(_ *observed.Host, recorded, backup state.Record) state.Record {
		return state.Of(cmp.Or(state.Read[section](recorded), state.Read[section](backup)))
	},
	Inherit: func(snapshot state.Record) state.Record { return state.Of(state.Read[section](snapshot)) },
	Build:   build,
}

type section struct {
	// Origin says why the guest may have our metrics-server. It is empty for a cluster from before the
	// add-on that has never asked for it, whose guest may have a metrics-server of its own.
	Origin string `json:"metricsServer"`
}

// These are the values of Origin.
const (
	byDefault = "default"
	onRequest = "requested"
)

func build(in component.Input) component.Result {
	c, v, s := in.Cluster, in.NewValidator(), state.Read[section](in.Record)
	if c.Distribution.MetricsServer != nil {
		return buildPackaged(in)
	}

	given := in.Spec.Addons.MetricsServer
	if in.Record.IsNew() && !c.Restore.Active {
		s.Origin = byDefault
	}
	if given == nil && s.Origin == byDefault {
		given = &v1alpha1.MetricsServer{}
	}

	var result component.Result
	if given != nil && !given.Off() {
		s.Origin = cmp.Or(s.Origin, onRequest)
		result = ours(in, podspec.ResolveOverrides(v, path, given.Workload))
		warnOfKubelets(c, v)
		warnOfCharts(v, in.Spec.Charts, toDisable)
	} else if s.Origin != "" {
		result.HelperConfig.MetricsAPI = &protocol.MetricsAPI{Service: name, Off: true}
	}
	result.Findings, result.State = v.Findings(), state.Of(s)
	return result
}

// ours is the add-on for a distribution that has no metrics-server.
func ours(in component.Input, overrides cluster.Overrides) component.Result {
	var kubeletCAs string
	if current := in.Keys.Current; current != nil {
		kubeletCAs = string(current.Server.Trusted)
	}
	return component.Result{
		Delivery: v1alpha1.DeliveryBundle,
		Objects:  objects(in.Cluster),
		Workloads: []component.Workload{{
			Object:     deployment(in.Cluster, kubeletCAs),
			Title:      "metrics-server",
			Overrides:  []cluster.Overrides{overrides},
			Restarting: component.Restarting{Settings: []*field.Path{path}, Inputs: []string{kubeletCAs}},
		}},
		HelperConfig: protocol.Guest{MetricsAPI: &protocol.MetricsAPI{Service: name, IfTaken: ifTaken(toDisable)}},
		Blockers:     []condition.Blocker{awaitHelper(in.Host)},
	}
}

func warnOfKubelets(c *cluster.Cluster, v *validate.Validator) {
	if key := c.Distribution.SignedKubeletsKey; key != "" && tree.Get(c.ControlPlane.Config, key) == false {
		v.Warnf("metrics-server cannot verify the kubelets while %s is false, so it serves no metrics; %s, and install your own if you need one",
			cluster.ConfigField(key), toDisable)
	}
}

// awaitHelper blocks the add-on while no running helper would register its API. A release
// restarts no pod, so a cluster that turns the add-on on may still have an older helper.
func awaitHelper(host *observed.Host) condition.Blocker {
	pods := slices.DeleteFunc(reports.OfControlPlane(host), func(pod reports.PodReport) bool { return len(pod.Stacks) == 0 })
	if len(pods) == 0 || slices.ContainsFunc(pods, func(pod reports.PodReport) bool { return pod.KeepsMetricsAPI }) {
		return condition.Blocker{}
	}
	return condition.New(condition.RestartNeeded, "the control plane's pods are from a release that cannot register metrics-server's API; set spec.restartedAt to replace them")
}
