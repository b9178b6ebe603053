package version

import (
	"slices"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// follow returns the release of a cluster that follows a minor version, or "" if there is none.
func follow(in component.Input, v *validate.Validator, c *cluster.Cluster, offered offers, minor int, recorded section) string {
	offered = offered.ofMinor(minor)
	// The StatefulSet counts, since Crossplane may have changed it and then failed to store the record.
	var had []cluster.Version
	for _, text := range []string{recorded.Wanted, recorded.Started, in.Host.StatefulSet(cluster.ComponentControlPlane).Annotations[cluster.AnnotationVersion]} {
		if version, ok := c.Distribution.ParseVersion(text); ok && version.Minor == minor {
			had = append(had, version)
		}
	}
	if len(had) == 0 {
		first, ok := offered.first(in.Now, c.Maintenance.PatchDelay)
		if !ok {
			v.Invalid(versionField, in.Spec.Version, "the Input's versions have no release of %s 1.%d that may be used yet; write a full release, such as 1.%[2]d.1, or ask the platform team to list one",
				c.Distribution.Name, minor)
			return ""
		}
		return first.String()
	}
	if len(offered) == 0 {
		v.Warnf("%s: the Input's versions have no release of %s 1.%d, so the cluster gets no patches", versionField, c.Distribution.Name, minor)
	}

	// A patch is tried like an edit. Until it has passed, the cluster runs under its last good spec, without it.
	present, chosen := slices.MaxFunc(had, cluster.Version.Compare), state.Read[patchSection](in.Record)
	closes, _ := time.Parse(time.RFC3339, chosen.Closes)
	if !in.HeldBy.Exists() && in.Now.Before(closes) && slices.ContainsFunc(offered.after(present), func(o offer) bool { return o.String() == chosen.Target }) {
		return chosen.Target
	}
	return present.String()
}
