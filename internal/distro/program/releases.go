package program

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// A List is a set of names that a release knows: one program's flags, the feature gates, or the admission
// plugins.
type List string

// These are the Lists. A program's name stands for its flags.
const (
	APIServer         List = "kube-apiserver"
	ControllerManager List = "kube-controller-manager"
	Scheduler         List = "kube-scheduler"
	Kubelet           List = "kubelet"
	KubeProxy         List = "kube-proxy"

	Gates            List = "feature-gates"
	AdmissionPlugins List = "admission-plugins"
)

// A Mark says what a release makes of a name.
type Mark byte

// These are the Marks. A feature gate has one of the last four.
const (
	Absent    Mark = '-'
	Present   Mark = '+'
	Off       Mark = 'f'
	On        Mark = 't'
	LockedOff Mark = 'F'
	LockedOn  Mark = 'T'
)

// A Release has the names that the programs of one release of Kubernetes know.
type Release struct {
	Minor, Patch int
	Names        map[List]map[string]Mark
}

//go:embed releases.txt
var releasesText string

// Releases returns the releases in releases.txt, oldest first.
var Releases = sync.OnceValue(func() []Release {
	var releases []Release
	var list List
	var marks string
	for line := range strings.Lines(releasesText) {
		switch words := strings.Fields(line); {
		case len(words) == 0 || words[0] == "#":
		case words[0] == "release":
			release := Release{Names: map[List]map[string]Mark{}}
			_, _ = fmt.Sscanf(words[1], "1.%d.%d", &release.Minor, &release.Patch) // Format wrote it.
			releases = append(releases, release)
		case !strings.HasPrefix(line, " "):
			list, marks = List(words[0]), words[1]
		default:
			for i, release := range releases {
				release.add(list, words, Mark(marks[i]))
			}
		}
	}
	return releases
})

func (r Release) add(list List, names []string, mark Mark) {
	if mark == Absent {
		return
	}
	if r.Names[list] == nil {
		r.Names[list] = map[string]Mark{}
	}
	for _, name := range names {
		r.Names[list][name] = mark
	}
}

func (r Release) has(list List, name string) bool { return r.Names[list][name] != 0 }

const header = `# The names that Kubernetes's programs know. docs/contributing/testing.md says how this file is made.
# A heading has a list, and a mark for each release: + has the names below it, and - lacks them.
# A feature gate is on (t) or off (f) by default, or is locked to that (T, F).
`

// Format returns the content of releases.txt for some releases.
func Format(releases []Release) string {
	var text strings.Builder
	text.WriteString(header)
	for _, release := range releases {
		fmt.Fprintf(&text, "release 1.%d.%d\n", release.Minor, release.Patch)
	}
	for _, list := range []List{APIServer, ControllerManager, Scheduler, Kubelet, KubeProxy, AdmissionPlugins, Gates} {
		groups := groupByMarks(releases, list)
		for _, marks := range slices.Sorted(maps.Keys(groups)) {
			fmt.Fprintf(&text, "%s %s\n", list, marks)
			line := " "
			for _, name := range groups[marks] {
				if len(line)+len(name) >= 160 {
					text.WriteString(line + "\n")
					line = " "
				}
				line += " " + name
			}
			text.WriteString(line + "\n")
		}
	}
	return text.String()
}

// groupByMarks returns a list's names, sorted, under their marks in all releases.
func groupByMarks(releases []Release, list List) map[string][]string {
	marks := map[string][]byte{}
	for i, release := range releases {
		for name, mark := range release.Names[list] {
			if marks[name] == nil {
				marks[name] = slices.Repeat([]byte{byte(Absent)}, len(releases))
			}
			marks[name][i] = byte(mark)
		}
	}
	groups := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(marks)) {
		groups[string(marks[name])] = append(groups[string(marks[name])], name)
	}
	return groups
}
