// Package maintenance resolves spec.maintenance. Patches, renewals and rollouts each consult the window
// that it resolves.
package maintenance

import (
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/calendar"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Component comes before every component that restarts pods.
var Component = component.Component{Name: "maintenance", Resolve: resolve}

var root = cluster.Spec.Child("maintenance")

func resolve(in component.Input) component.Resolved {
	c, v, given := *in.Cluster, in.NewValidator(), in.Spec.Maintenance
	c.Maintenance.PatchDelay = v.Duration(root.Child("patchDelay"), given.PatchDelay, 0, 0)
	if given.Window != nil {
		c.Maintenance.Window = resolveWindow(v, *given.Window, c.Share())
	}
	return component.Resolved{Cluster: c, Findings: v.Findings()}
}

func resolveWindow(v *validate.Validator, given v1alpha1.MaintenanceWindow, share float64) *calendar.Window {
	path, window := root.Child("window"), &calendar.Window{Share: share}
	var err error
	if window.Start, err = calendar.ParseStart(given.Start); err != nil {
		v.Invalid(path.Child("start"), given.Start, "%v", err)
	}
	if window.Zone, err = calendar.ParseZone(given.TimeZone); err != nil {
		v.Invalid(path.Child("timeZone"), given.TimeZone, "%v", err)
	}
	window.Length = v.Duration(path.Child("length"), given.Length, 4*time.Hour, calendar.ShortestWindow)
	if window.Length > calendar.LongestWindow {
		v.Invalid(path.Child("length"), given.Length, "must be at most 24h")
	}
	return window
}
