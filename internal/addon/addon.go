// Package addon lists the add-ons. Each add-on is a package below this one, and may import delivery,
// endpoint and the packages that all builders share.
package addon

import (
	"github.com/function-managed-cluster/function-managed-cluster/internal/addon/aperture"
	"github.com/function-managed-cluster/function-managed-cluster/internal/addon/cortex"
	"github.com/function-managed-cluster/function-managed-cluster/internal/addon/flatcar"
	"github.com/function-managed-cluster/function-managed-cluster/internal/addon/monitoring"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// A Builder checks an add-on's settings and builds it. It returns nil if the
// add-on is off.
type Builder func(*cluster.Cluster, *validate.Check, *observed.World) *workload.Set

// All lists the add-ons. If several are not ready, the condition AddonsReady names the first.
var All = []Builder{
	cortex.Build,
	flatcar.Build,
	aperture.Build,
	monitoring.Build,
}
