package cluster

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/Masterminds/semver/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
)

// A Version is a release of a distribution.
type Version struct {
	Minor, Patch int

	// Build is the distribution's suffix, such as k0s.0 or k3s1.
	Build string
}

// oldestMinor is the first Kubernetes release whose distributions have every
// flag and config key that we write.
const oldestMinor = 30

var versionPattern = regexp.MustCompile(`^v?1\.(0|[1-9]\d{0,3})\.(0|[1-9]\d{0,3})(?:[+-]((k0s)\.\d{1,4}|(k3s)\d{1,4}))?$`)

// ParseVersion reads a release of d. A version without a suffix means the
// distribution's first build of it, today and in every later release of the
// function.
func ParseVersion(d v1alpha1.Distribution, text string) (Version, bool) {
	match := versionPattern.FindStringSubmatch(text)
	if match == nil || (match[3] != "" && match[4]+match[5] != string(d)) {
		return Version{}, false
	}
	v := Version{Build: match[3]}
	v.Minor, _ = strconv.Atoi(match[1])
	v.Patch, _ = strconv.Atoi(match[2])
	if v.Build == "" {
		v.Build = firstBuild(d)
	}
	return v, true
}

func firstBuild(d v1alpha1.Distribution) string {
	if d == v1alpha1.DistributionK3s {
		return "k3s1"
	}
	return "k0s.0"
}

func (v Version) String() string { return fmt.Sprintf("v1.%d.%d+%s", v.Minor, v.Patch, v.Build) }

// Tag is the version as an image tag, in which a plus sign is not allowed.
func (v Version) Tag() string { return strings.Replace(v.String(), "+", "-", 1) }

// Since reports whether v has a feature that was backported to several minor
// versions. firstPatch gives the first patch of each that has it; every minor
// after those has it too.
func (v Version) Since(firstPatch map[int]int) bool {
	if patch, ok := firstPatch[v.Minor]; ok {
		return v.Patch >= patch
	}
	for minor := range firstPatch {
		if v.Minor < minor {
			return false
		}
	}
	return true
}

func (k *Check) version(c *Cluster, text string) {
	path := Spec.Child("version")
	if !k.Written(path) && k.Recorded.WantedVersion != "" {
		text = k.Recorded.WantedVersion // a change of defaults upgrades nobody
	}
	v, ok := ParseVersion(c.Distribution, text)
	if !ok {
		example := Version{Minor: 34, Patch: 3, Build: firstBuild(c.Distribution)}
		k.Invalid(path, text, "must be a full release, such as 1.34.3 or %s", example)
		return
	}
	c.Version, k.State.WantedVersion = v, v.String()

	// Going back to the running version undoes an upgrade that never started, so
	// the policy must not stand in its way.
	if v.String() != k.Recorded.WantedVersion && v.String() != k.Recorded.Version {
		k.versionAllowed(path, text, v, c.Platform.Policy.Versions)
	}
	if started, ok := ParseVersion(c.Distribution, k.Recorded.StartedVersion); ok && v.Minor < started.Minor {
		k.Invalid(path, text, "the cluster has run %s and cannot go back a minor version; use 1.%d, or restore an older snapshot into a new ManagedCluster", started, started.Minor)
	}
	if running, ok := ParseVersion(c.Distribution, cmp.Or(k.Recorded.Version, k.Recorded.StartedVersion)); ok && v.Minor > running.Minor+1 {
		k.Invalid(path, text, "the cluster runs %s and cannot skip a minor version; upgrade to 1.%d and wait for status.version to show it", running, running.Minor+1)
	}
}

func (k *Check) versionAllowed(path *field.Path, text string, v Version, allowed string) {
	if v.Minor < oldestMinor {
		k.Invalid(path, text, "must be 1.%d or later", oldestMinor)
	}
	constraint, err := semver.NewConstraint(allowed)
	if err == nil && !constraint.Check(semver.New(1, uint64(v.Minor), uint64(v.Patch), "", "")) { //nolint:gosec // The pattern admits no sign.
		k.Invalid(path, text, "the platform allows versions %s (policy.versions)", allowed)
	}
}
