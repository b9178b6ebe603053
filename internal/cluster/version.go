package cluster

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A Version is a release of a distribution.
type Version struct {
	Minor, Patch int

	// Build is the distribution's suffix, such as k0s.0 or k3s1, if it has any.
	Build string
}

var versionPattern = regexp.MustCompile(`^v?1\.(0|[1-9]\d{0,3})\.(0|[1-9]\d{0,3})(?:[+-](.+?)(\d{1,4}))?$`)

// ParseVersion reads a release of d. A version without a suffix means the
// distribution's first build of it, today and in every later release of the
// function.
func (d Distribution) ParseVersion(text string) (Version, bool) {
	match := versionPattern.FindStringSubmatch(text)
	if match == nil || (match[3] != "" && match[3] != d.BuildPrefix) {
		return Version{}, false
	}
	v := Version{Build: match[3] + match[4]}
	v.Minor, _ = strconv.Atoi(match[1])
	v.Patch, _ = strconv.Atoi(match[2])
	if v.Build == "" && d.BuildPrefix != "" {
		v.Build = d.BuildPrefix + strconv.Itoa(d.FirstBuild)
	}
	return v, true
}

var minorPattern = regexp.MustCompile(`^v?1\.(0|[1-9]\d{0,3})$`)

// ParseMinor reads a version without a patch, such as v1.34.
func ParseMinor(text string) (minor int, ok bool) {
	match := minorPattern.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	minor, _ = strconv.Atoi(match[1])
	return minor, true
}

// Compare orders two releases of one distribution. Their builds differ only in the number at the end.
func (v Version) Compare(other Version) int {
	return cmp.Or(v.Minor-other.Minor, v.Patch-other.Patch, len(v.Build)-len(other.Build), strings.Compare(v.Build, other.Build))
}

func (v Version) String() string {
	return strings.TrimSuffix(fmt.Sprintf("v1.%d.%d+%s", v.Minor, v.Patch, v.Build), "+")
}

// Tag is the version as an image tag, in which a plus sign is not allowed.
func (v Version) Tag() string { return strings.Replace(v.String(), "+", "-", 1) }

// Since reports whether v has a feature that was backported to several minor versions. firstPatch
// maps each of those to its first patch release with the feature. Every later minor version has the
// feature too.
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

// OldestMinor is the first Kubernetes release whose distributions have every flag and config key that we write.
const OldestMinor = 30

// NewestMinor is the last Kubernetes release that the function's tables and k8s.io modules know. It is no
// limit: a later release runs with this one's settings, and what cannot be checked for it is passed on.
const NewestMinor = 37
