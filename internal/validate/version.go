package validate

import (
	"cmp"
	"strings"

	"github.com/Masterminds/semver/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// oldestMinor is the first Kubernetes release whose distributions have every
// flag and config key that we write.
const oldestMinor = 30

func (k *Check) version(c *cluster.Cluster, text string) {
	path := cluster.Spec.Child("version")
	if !k.Written(path) && k.Recorded.WantedVersion != "" {
		text = k.Recorded.WantedVersion // a change of defaults upgrades nobody
	}
	v, ok := c.Distribution.ParseVersion(text)
	if !ok {
		example, _ := c.Distribution.ParseVersion("1.34.3")
		k.Invalid(path, text, "must be a full release, such as 1.34.3 or %s", example)
		return
	}
	c.Version, k.Choices.WantedVersion = v, v.String()

	// Going back to the running version undoes an upgrade that never started, so
	// the policy must not stand in its way.
	if v.String() != k.Recorded.WantedVersion && v.String() != k.Recorded.Version {
		k.versionAllowed(path, text, v, c.Platform.Policy.Versions)
	}
	if started, ok := c.Distribution.ParseVersion(k.Recorded.StartedVersion); ok && v.Minor < started.Minor {
		k.Invalid(path, text, "the cluster has run %s and cannot go back a minor version; use 1.%d, or restore an older snapshot into a new ManagedCluster", started, started.Minor)
	}
	if running, ok := c.Distribution.ParseVersion(cmp.Or(k.Recorded.Version, k.Recorded.StartedVersion)); ok && v.Minor > running.Minor+1 {
		k.Invalid(path, text, "the cluster runs %s and cannot skip a minor version; upgrade to 1.%d and wait for status.version to show it", running, running.Minor+1)
	}
}

func (k *Check) versionAllowed(path *field.Path, text string, v cluster.Version, allowed string) {
	if v.Minor < oldestMinor {
		k.Invalid(path, text, "must be 1.%d or later", oldestMinor)
	}
	constraint, err := semver.NewConstraint(allowed)
	if err == nil && !constraint.Check(semver.New(1, uint64(v.Minor), uint64(v.Patch), "", "")) { //nolint:gosec // The pattern admits no sign.
		k.Invalid(path, text, "the platform allows versions %s (policy.versions)", allowed)
	}
}

// DistributionImage keeps a tenant's own image of the distribution from being a
// way round the rules for versions.
func (k *Check) DistributionImage(c *cluster.Cluster, overrides cluster.Overrides, image string) {
	path := overrides.Field.Child("image")
	if overrides.Image == "" {
		path = overrides.Field.Child("podTemplate")
	}

	name, _, pinned := strings.Cut(image, "@")
	_, tag, _ := strings.Cut(name[strings.LastIndex(name, "/")+1:], ":")
	tagged, isVersion := c.Distribution.ParseVersion(tag)
	switch {
	case c.Version == cluster.Version{}: // spec.version is what is wrong
	case isVersion && tagged != c.Version:
		k.Invalid(path, image, "is of version %s, while spec.version is %s; change both together", tagged, c.Version)
	case c.Platform.Policy.Versions != "" && (!isVersion || pinned):
		k.Invalid(path, image, "the platform limits versions (policy.versions), so the image must have the tag %s and no digest", c.Version.Tag())
	}
}
