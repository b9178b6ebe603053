// Package program refuses the flags and settings with which one of Kubernetes's own programs is certain
// not to start, in whichever distribution it runs. It goes by a table of what the real programs know.
// What the table does not settle is passed on, for the program to judge.
package program

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/apiserver"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// maxFindings limits the work, and the warnings, for one program's settings.
const maxFindings = 20

// A Checker checks what a spec gives to one program.
type Checker struct {
	// Owned has the flags that the distribution checks itself, because the function must own them.
	Owned map[string]string

	name      List
	version   cluster.Version
	validator *validate.Validator
	findings  int

	// ownImage is set if the program comes from the tenant's image, which may hold any build and any file.
	ownImage bool

	// access has the flags that replace the tenant's, and files is what the container can reach. Neither
	// is set for a program on a node.
	access *apiserver.Flags
	files  *files
}

// OnControlPlane returns the Checker of a program in a container of the control plane's pods.
func OnControlPlane(c *cluster.Cluster, v *validate.Validator, name List, container string, folders Folders) *Checker {
	overrides := c.ControlPlane.Overrides
	p := &Checker{name: name, version: c.Version, validator: v, files: filesOf(c, container, folders), ownImage: HasOwnImage(overrides, container)}
	switch name {
	case APIServer:
		p.access = apiserver.ServerFlags(c, v, "")
	case ControllerManager:
		p.access = apiserver.ControllerFlags(c, v, "")
	}
	return p
}

// OnEveryNode returns the Checker of a program whose settings reach all nodes, machines among them.
func OnEveryNode(c *cluster.Cluster, v *validate.Validator, name List) *Checker {
	return &Checker{name: name, version: c.Version, validator: v}
}

// InPool returns the Checker of a program in a pool's pods.
func InPool(c *cluster.Cluster, v *validate.Validator, name List, pool cluster.Pool) *Checker {
	return &Checker{name: name, version: c.Version, validator: v, ownImage: HasOwnImage(pool.Overrides, podspec.Main)}
}

// HasOwnImage reports whether overrides replace the image of a container.
func HasOwnImage(overrides cluster.Overrides, container string) bool {
	return (container == podspec.Main && overrides.Image != "") || slices.ContainsFunc(containersOf(overrides), func(c corev1.Container) bool {
		return c.Name == container && c.Image != ""
	})
}

// release returns the table's release of the program's minor version, if the table speaks for the program.
func (p *Checker) release() (Release, bool) {
	at := slices.IndexFunc(Releases(), func(r Release) bool { return r.Minor == p.version.Minor })
	if at < 0 || p.ownImage {
		return Release{}, false
	}
	return Releases()[at], true
}

func (p *Checker) title() string { return fmt.Sprintf("%s 1.%d", p.name, p.version.Minor) }

// refuse records a setting that stops the program. A running cluster that has the setting may keep it,
// but not take it to another minor version.
func (p *Checker) refuse(at *field.Path, name, format string, args ...any) {
	p.refuseAs(at, p.title()+" "+name, format, args...)
}

// refuseAs records a setting under the name by which a running cluster may keep it.
func (p *Checker) refuseAs(at *field.Path, name, format string, args ...any) {
	if p.findings++; p.findings <= maxFindings {
		p.validator.Unusable(at, name, format, args...)
	}
}

func (p *Checker) warn(at *field.Path, format string, args ...any) {
	if p.findings++; p.findings <= maxFindings {
		p.validator.Warnf("%.200s: %s", at.String(), fmt.Sprintf(format, args...))
	}
}

// checkName refuses a name that the release lacks. noun says what the list has, such as "flag".
func (p *Checker) checkName(at *field.Path, list List, noun, name string) {
	release, known := p.release()
	if !known || release.has(list, name) || p.findings >= maxFindings {
		return
	}
	if slices.ContainsFunc(Releases(), func(r Release) bool { return r.Minor < release.Minor && r.has(list, name) }) {
		p.refuse(at, name, "%s no longer has the %s %q, and does not start with it; remove it", p.title(), noun, name)
		return
	}

	later := slices.IndexFunc(Releases(), func(r Release) bool { return r.Minor > release.Minor && r.has(list, name) })
	advice := ""
	if later >= 0 {
		advice = arrival(later)
	} else if other := release.otherProgramWith(list, name); other != "" {
		advice = "it is a flag of " + string(other)
	} else if similar := release.similarTo(list, name); similar != "" {
		advice = fmt.Sprintf("did you mean %q?", similar)
	}
	// A patch release sometimes gets a flag or a gate of a later minor version, to fix a fault.
	if p.version.Patch > release.Patch && (later >= 0 || advice == "") {
		p.warn(at, "%s.%d has no %s %.100q, and does not start with it; check that 1.%d.%d has it", p.title(), release.Patch, noun, name, release.Minor, p.version.Patch)
		return
	}
	if advice == "" {
		advice = "remove it"
	}
	p.refuse(at, name, "%s has no %s %.100q, and does not start with it; %s", p.title(), noun, name, advice)
}

// arrival says when a name came, if the table first has it in the release at index. The table may lack
// the minor versions just before that one.
func arrival(index int) string {
	first, last := Releases()[index-1].Minor+1, Releases()[index].Minor
	if first == last {
		return fmt.Sprintf("it comes with Kubernetes 1.%d", last)
	}
	return fmt.Sprintf("it comes between Kubernetes 1.%d and 1.%d", first, last)
}

func (r Release) otherProgramWith(list List, name string) List {
	programs := []List{APIServer, ControllerManager, Scheduler, Kubelet, KubeProxy}
	if at := slices.IndexFunc(programs, func(other List) bool { return r.has(other, name) }); at >= 0 && slices.Contains(programs, list) {
		return programs[at]
	}
	return ""
}

// similarTo returns the name in a list that a slip of the keyboard would turn into the given one, or "".
func (r Release) similarTo(list List, name string) string {
	best, bestDistance := "", min(len(name)/4, 2)+1
	for known := range r.Names[list] {
		if max(len(name)-len(known), len(known)-len(name)) > bestDistance {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(known))
		if distance < bestDistance || (distance == bestDistance && known < best) {
			best, bestDistance = known, distance
		}
	}
	return best
}
