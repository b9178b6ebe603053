package reconcile

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/access"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon/aperture"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon/cortex"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon/flatcar"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon/metricsserver"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon/monitoring"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/agents"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/backup"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/charts"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/companions"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/controlplane"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/guest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/hibernation"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/hostrestore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/identity"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/limits"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/machines"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/maintenance"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/network"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/pki"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/protection"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/trial"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/version"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/volume"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/k0s"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/k3s"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/kubernetes"
)

// Components returns the components in the order in which they are resolved and built. If two
// of them block a condition equally, the condition has the earlier one's message.
func Components() []component.Component {
	return []component.Component{
		hostrestore.Component,
		pki.Keys,
		maintenance.Component,
		version.Component,
		datastore.Component,
		hibernation.Component,
		backup.Schedule,
		network.Component,
		agents.Join,
		access.Component,
		endpoint.Component,
		controlplane.Component,
		backup.Follower,
		backup.Restore,
		identity.Component,
		agents.Pools,
		trial.Component,
		companions.Component,

		cortex.Component,
		flatcar.Component,
		aperture.Component,
		monitoring.Component,
		metricsserver.Component,

		// These components work from the Results of all earlier ones.
		machines.Component,
		agents.Tunnel,
		charts.Component,
		limits.Component,
		reports.Component,
		guest.Component,
		volume.Component,
		pki.Rotator,
		version.Patches,
		protection.Component,
	}
}

// Distributions returns the distributions that a spec may name.
func Distributions() []distro.Distribution {
	return []distro.Distribution{k0s.K0s{}, k3s.K3s{}, kubernetes.Kubernetes{}}
}

// checkOrder returns an error if a component comes before one that it depends on.
func checkOrder(components []component.Component) error {
	earlier := sets.New(component.AllEarlier)
	for _, c := range components {
		if missing := sets.New(c.DependsOn...).Difference(earlier); missing.Len() > 0 {
			return fmt.Errorf("component %s depends on %v, which must come before it", c.Name, sets.List(missing))
		}
		earlier.Insert(c.Name)
	}
	return nil
}
