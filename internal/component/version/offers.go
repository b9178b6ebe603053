package version

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/Masterminds/semver/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// An offer is an entry of the Input's versions.
type offer struct {
	cluster.Version

	notBefore time.Time
}

// offers are the releases of one distribution that the platform's policy allows, the oldest first.
type offers []offer

// readOffers checks the Input's versions, and returns those of the cluster's distribution.
func readOffers(in component.Input, v *validate.Validator, c *cluster.Cluster) offers {
	var ours offers
	for _, name := range slices.Sorted(maps.Keys(c.Platform.Versions)) {
		path := field.NewPath("input", "versions").Key(name)
		known := slices.IndexFunc(in.Distributions, func(d distro.Distribution) bool { return string(d.Traits().Name) == name })
		if known < 0 {
			v.Invalid(path, name, "must be the name of a distribution: k0s, k3s or kubernetes")
			continue
		}
		distribution := in.Distributions[known].Traits()
		for i, entry := range c.Platform.Versions[name] {
			version, ok := distribution.ParseVersion(entry.Version)
			if !ok {
				v.Invalid(path.Index(i).Child("version"), entry.Version, "must be a full release of %s, such as 1.34.3", name)
			}
			notBefore, err := time.Parse(time.RFC3339, strings.TrimSpace(entry.NotBefore))
			if entry.NotBefore != "" && err != nil {
				v.Invalid(path.Index(i).Child("notBefore"), entry.NotBefore, "must be a time with its zone, such as 2027-01-10T00:00:00Z")
			}
			if ok && distribution.Name == c.Distribution.Name && isAllowed(c, version) {
				ours = append(ours, offer{version, notBefore})
			}
		}
	}
	slices.SortStableFunc(ours, func(a, b offer) int { return a.Compare(b.Version) })
	return ours
}

func isAllowed(c *cluster.Cluster, version cluster.Version) bool {
	constraint, err := semver.NewConstraint(c.Platform.Policy.Versions)
	return err != nil || constraint.Check(semver.New(1, uint64(version.Minor), uint64(version.Patch), "", "")) //nolint:gosec // A version has no sign.
}

func (all offers) ofMinor(minor int) offers {
	return slices.DeleteFunc(slices.Clone(all), func(o offer) bool { return o.Minor != minor })
}

// after returns the later patches of a version.
func (all offers) after(version cluster.Version) offers {
	return slices.DeleteFunc(all.ofMinor(version.Minor), func(o offer) bool { return o.Compare(version) <= 0 })
}

// newestAt returns the newest of the releases whose notBefore has come by a moment.
func (all offers) newestAt(moment time.Time) (cluster.Version, bool) {
	for _, o := range slices.Backward(all) {
		if !o.notBefore.After(moment) {
			return o.Version, true
		}
	}
	return cluster.Version{}, false
}

// first returns the patch that a cluster starts a minor version with. A cluster with a delay takes a
// patch that it would still wait for only if there is no other.
func (all offers) first(now time.Time, delay time.Duration) (cluster.Version, bool) {
	if version, ok := all.newestAt(now.Add(-delay)); ok {
		return version, true
	}
	for _, o := range all {
		if !o.notBefore.After(now) {
			return o.Version, true
		}
	}
	return cluster.Version{}, false
}
