package condition

import (
	"fmt"
	"maps"
	"slices"
)

// A Blocker is what keeps a condition from being true, as the condition's reason and message. The
// zero Blocker means that the condition is true.
type Blocker struct {
	Reason, Message string

	// Advisory is set if the Blocker leaves the cluster ready, because the cluster has all that its
	// spec asks for.
	Advisory bool
}

// New returns a Blocker, or the zero Blocker if the message is empty.
func New(reason, message string) Blocker {
	if message == "" {
		return Blocker{}
	}
	return Blocker{Reason: reason, Message: message}
}

// Newf is New with a formatted message.
func Newf(reason, format string, args ...any) Blocker {
	return New(reason, fmt.Sprintf(format, args...))
}

// Advisoryf is Newf for a Blocker that leaves the cluster ready.
func Advisoryf(reason, format string, args ...any) Blocker {
	return Blocker{Reason: reason, Message: fmt.Sprintf(format, args...), Advisory: true}
}

// Exists reports whether the condition is false.
func (b Blocker) Exists() bool { return b.Reason != "" }

// BlocksReady reports whether the cluster is not ready while the Blocker lasts.
func (b Blocker) BlocksReady() bool { return b.Exists() && !b.Advisory }

// NamesCause reports whether the Blocker names a problem, and not just a start or an update in
// progress.
func (b Blocker) NamesCause() bool {
	return b.BlocksReady() && b.Reason != Starting && b.Reason != Updating
}

// Or returns the more informative of two Blockers. In a tie it returns b, since a later cause often
// follows from an earlier one.
func (b Blocker) Or(other Blocker) Blocker {
	if !b.Exists() || (other.BlocksReady() && !b.BlocksReady()) || (other.NamesCause() && !b.NamesCause()) {
		return other
	}
	return b
}

// A Set holds conditions by type. A condition with the zero Blocker is true.
type Set map[string]Blocker

// Add puts a condition into the Set, and keeps the most informative of its Blockers.
func (s Set) Add(conditionType string, blockers ...Blocker) {
	kept := s[conditionType]
	for _, blocker := range blockers {
		kept = kept.Or(blocker)
	}
	s[conditionType] = kept
}

// Merge adds every condition of another Set.
func (s Set) Merge(other Set) {
	for conditionType, blocker := range other {
		s.Add(conditionType, blocker)
	}
}

// Ready reports whether none of the conditions keeps the cluster from being ready.
func (s Set) Ready() bool {
	return !slices.ContainsFunc(slices.Collect(maps.Values(s)), Blocker.BlocksReady)
}
