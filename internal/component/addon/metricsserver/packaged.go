package metricsserver

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// buildPackaged hands the APIService of a distribution's own metrics-server to the helper.
func buildPackaged(in component.Input) component.Result {
	c, v, given := in.Cluster, in.NewValidator(), in.Spec.Addons.MetricsServer
	checkPackaged(c, v, given)

	packaged := c.Distribution.MetricsServer
	api := &protocol.MetricsAPI{Service: packaged.Service, Mark: packaged.Mark, MarkValue: packaged.MarkValue}
	switch {
	case !packaged.Disabled(c):
		api.IfTaken = ifTaken(packaged.ToDisable)
		warnOfCharts(v, in.Spec.Charts, packaged.ToDisable)
	case given != nil && given.Off():
		api.Off = true
	default:
		// A distribution leaves a disabled component's objects in the guest, where they may still be in use.
		api = nil
	}
	return component.Result{HelperConfig: protocol.Guest{MetricsAPI: api}, Findings: v.Findings()}
}

// checkPackaged refuses the settings that cannot reach a distribution's own metrics-server. The
// Input's defaults are for every distribution, so they cause only a warning.
func checkPackaged(c *cluster.Cluster, v *validate.Validator, given *v1alpha1.MetricsServer) {
	if given == nil {
		return
	}
	refuse := func(at *field.Path, why string) {
		if v.Written(at) {
			v.Forbid(at, "%s", why)
		} else {
			v.Warnf("the platform's default for %s is not used: %s", at, why)
		}
	}
	packaged, runsItsOwn := c.Distribution.MetricsServer, string(c.Distribution.Name)+" runs its own metrics-server"
	switch disabled := packaged.Disabled(c); {
	case given.Off() && !disabled:
		refuse(path.Child("enabled"), runsItsOwn+"; to turn that off, "+packaged.ToDisable)
	case !given.Off() && disabled && v.Written(path):
		v.Forbid(path, "%s, which spec.controlPlane turns off; remove one of the two settings", runsItsOwn)
	case given.Off(), disabled:
	default:
		overrides := []struct {
			field string
			isSet bool
		}{
			{"image", given.Image != ""},
			{"resources", len(given.Resources.Requests)+len(given.Resources.Limits) > 0},
			{"podTemplate", len(given.PodTemplate) > 0},
		}
		for _, override := range overrides {
			if override.isSet {
				refuse(path.Child(override.field), runsItsOwn+", which this field does not reach; to run another, "+packaged.ToDisable+", and install it with spec.manifests")
			}
		}
	}
}
