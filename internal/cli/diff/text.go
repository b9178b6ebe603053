package diff

import (
	"fmt"
	"strings"
	"unicode"
)

// These bounds keep an answer within a screen. JSON has everything.
const (
	maxLines    = 3
	maxRefusals = 15
	lineWidth   = 100
	labelWidth  = 12
)

var verdicts = map[Impact]string{
	None:        "nothing changes",
	Harmless:    "the edit is harmless",
	Disruptive:  "the edit is disruptive",
	Destructive: "the edit DESTROYS DATA",
	Refused:     "the edit is refused",
}

// Text returns the Answer for people.
func (a Answer) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s/%s: %s.\n", a.Namespace, a.Name, verdicts[a.Impact])
	shortened := false
	lines := func(label string, limit int, lines ...string) {
		if len(lines) > limit+1 {
			lines, shortened = append(lines[:limit:limit], fmt.Sprintf("and %d more", len(lines)-limit)), true
		}
		for _, line := range lines {
			fmt.Fprintf(&out, "%-*s%s\n", labelWidth, label, strings.Map(printable, line))
			label = ""
		}
	}
	names := func(label, prefix string, all []string) {
		if line, isWhole := join(all, lineWidth-labelWidth-len(prefix)); line != "" {
			lines(label, 1, prefix+line)
			shortened = shortened || !isWhole
		}
	}

	names("Edited", "", a.Edited)
	lines("Refused", maxRefusals, a.Refused...)
	lines("Data lost", maxLines, a.DataLost...)
	if a.Impact != None && a.Impact != Refused {
		lines("API", maxLines, a.API.lines()...)
	}
	if a.TriedFirst {
		lines("Tried first", 1, "the new settings replace the serving ones only if the real program starts with them")
	}
	lines("Restarts", maxLines+1, each(a.Restarts, Restart.line)...)
	lines("Scales", maxLines, each(a.Scaled, Scale.line)...)
	names("Runs", "Job ", a.Jobs)
	names("Deletes", "", a.Host.Deleted)
	names("Prunes", "in the guest: ", a.Guest.Deleted)
	names("Keeps", "in the guest: ", a.Guest.Kept)
	names("Creates", "", a.Host.Created)
	names("Creates", "in the guest: ", a.Guest.Created)
	names("Changes", "", a.Host.Changed)
	names("Changes", "in the guest: ", a.Guest.Changed)
	lines("Later", maxLines, a.Later...)
	lines("Not ready", 1, a.Waits...)
	lines("Warns", 1, a.Warnings...)
	lines("Assumed", maxLines-1, a.Assumed...)
	if shortened {
		out.WriteString("Use --output json for the whole lists.\n")
	}
	return out.String()
}

func (api API) lines() []string {
	lines := []string{"stays up"}
	if api.Down {
		lines[0] = "goes down " + api.Why
	}
	if api.MovesTo != "" {
		lines = append(lines, "moves from "+api.MovesFrom+" to "+api.MovesTo)
	}
	return lines
}

func (r Restart) line() string {
	line := r.Title
	switch {
	case r.InGuest:
		line += " in the guest"
	case r.Machines:
		line += " (replaces " + r.count(r.Pods) + ")"
	case r.Pods > 0:
		line += " (" + r.count(r.Pods) + ")"
	}
	if r.Times > 1 {
		line += fmt.Sprintf(" %d times", r.Times)
	}
	if causes, _ := join(r.Causes, lineWidth/2); causes != "" {
		line += ", for " + causes
	}
	return line
}

func (s Scale) line() string { return fmt.Sprintf("%s from %s to %d", s.Title, s.count(s.From), s.To) }

func (w Workload) count(n int32) string {
	noun := "pod"
	if w.Machines {
		noun = "machine"
	}
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// join lists the first name, and as many more as fit in a width.
func join(names []string, width int) (line string, isWhole bool) {
	for i, name := range names {
		switch {
		case i == 0:
			line = name
		case len(line)+len(name)+len(", and 99 more") > width && (i < len(names)-1 || len(line)+len(name)+len(", ") > width):
			return fmt.Sprintf("%s and %d more", line, len(names)-i), false
		default:
			line += ", " + name
		}
	}
	return line, true
}

func each[T any](items []T, line func(T) string) (lines []string) {
	for _, item := range items {
		lines = append(lines, line(item))
	}
	return lines
}

// printable keeps a name from a file from starting a line of its own, or from controlling the terminal.
func printable(r rune) rune {
	if !unicode.IsPrint(r) {
		return ' '
	}
	return r
}
