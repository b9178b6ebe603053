// Package validate has the checks that several components share, and collects what they find
// wrong with a spec. Each component checks its own fields with a Validator of its own.
package validate

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// A Validator collects problems with a spec, so that a tenant sees them all at once.
type Validator struct {
	written, enforced tree.Map
	record            state.Record
	found             Findings
}

// New returns a Validator. written has the fields that count as the tenant's own choice,
// and enforced those that the platform enforces.
func New(written, enforced tree.Map, record state.Record) *Validator {
	return &Validator{written: written, enforced: enforced, record: record}
}

// Findings returns all that has been collected.
func (v *Validator) Findings() Findings { return v.found }

// Written reports whether the spec sets a field, as opposed to the Input's defaults. An enforced
// field counts as written, so that a spec which would leave it without effect is refused.
func (v *Validator) Written(path *field.Path) bool {
	value := cluster.ValueAt(v.written, path.String())
	return value != nil && value != ""
}

// Enforced reports whether the platform enforces a field.
func (v *Validator) Enforced(path *field.Path) bool {
	return cluster.ValueAt(v.enforced, path.String()) != nil
}

// FromPlatform reports whether a field's value, if it has one, is the Input's.
func (v *Validator) FromPlatform(path *field.Path) bool { return !v.Written(path) || v.Enforced(path) }

// Add records problems.
func (v *Validator) Add(problems ...*field.Error) {
	v.found.Errors = append(v.found.Errors, v.attribute(problems)...)
}

// Decoded records the problems of decoding. A field that could not be decoded is zero, so Refusal
// omits any other error for that field.
func (v *Validator) Decoded(problems field.ErrorList) {
	v.found.decoding = append(v.found.decoding, v.attribute(problems)...)
}

// Unread records why the whole spec was not read. Refusal then omits all other errors in the spec.
func (v *Validator) Unread(problems field.ErrorList) {
	v.Decoded(problems)
	v.found.unread = v.found.unread || len(problems) > 0
}

// attribute marks the problems in enforced fields, since the tenant cannot fix those.
func (v *Validator) attribute(problems field.ErrorList) field.ErrorList {
	for _, problem := range problems {
		if problem.Field != "spec" && cluster.ValueAt(v.enforced, problem.Field) != nil {
			problem.Detail += " (the platform enforces this field)"
		}
	}
	return problems
}

// Invalid records a wrong value, with a message that says what is valid. It hides a URL that may
// hold a password.
func (v *Validator) Invalid(path *field.Path, value any, format string, args ...any) {
	if text, _ := value.(string); strings.Contains(text, "://") && strings.ContainsAny(text, "@?") {
		value = field.OmitValueType{}
	} else if len(text) > 100 {
		value = text[:100] + "..."
	}
	v.Add(field.Invalid(path, value, fmt.Sprintf(format, args...)))
}

// Forbid records a problem without showing the value.
func (v *Validator) Forbid(path *field.Path, format string, args ...any) {
	v.Add(field.Forbidden(path, fmt.Sprintf(format, args...)))
}

// Require records a missing field.
func (v *Validator) Require(path *field.Path, format string, args ...any) {
	v.Add(field.Required(path, fmt.Sprintf(format, args...)))
}

// Warnf records something that may surprise the tenant, for status.warnings.
func (v *Validator) Warnf(format string, args ...any) {
	v.found.Warnings = append(v.found.Warnings, fmt.Sprintf(format, args...))
}

// Findings are what components have found wrong with a spec.
type Findings struct {
	Errors   field.ErrorList
	Warnings []string

	decoding field.ErrorList
	unread   bool

	// tolerated identifies the settings that Unusable has let pass.
	tolerated []string
}

// With returns the sum of two Findings.
func (f Findings) With(more Findings) Findings {
	return Findings{
		Errors: slices.Concat(f.Errors, more.Errors), Warnings: slices.Concat(f.Warnings, more.Warnings),
		decoding: slices.Concat(f.decoding, more.decoding), tolerated: slices.Concat(f.tolerated, more.tolerated), unread: f.unread || more.unread,
	}
}

// Valid reports whether the spec can be accepted.
func (f Findings) Valid() bool { return len(f.Errors)+len(f.decoding) == 0 }

// Refusal returns an *InvalidError, or nil for a valid spec.
func (f Findings) Refusal() error {
	if f.Valid() {
		return nil
	}
	undecoded := sets.New[string]()
	for _, problem := range f.decoding {
		undecoded.Insert(problem.Field)
	}
	return &InvalidError{Problems: slices.Concat(f.decoding, slices.DeleteFunc(slices.Clone(f.Errors), func(problem *field.Error) bool {
		return undecoded.Has(problem.Field) || (f.unread && strings.HasPrefix(problem.Field, "spec."))
	}))}
}

// An InvalidError lists everything that is wrong with a spec.
type InvalidError struct{ Problems field.ErrorList }

// maxProblems keeps the message within what an event and a condition can hold.
const maxProblems = 50

func (e *InvalidError) Error() string {
	return "the spec is invalid, so nothing was changed:" + e.List()
}

// List returns the problems, each on a new line.
func (e *InvalidError) List() string {
	unique := sets.New[string]()
	for _, problem := range e.Problems {
		line := problem.Error()
		if len(line) > 600 {
			line = strings.ToValidUTF8(line[:300]+"..."+line[len(line)-300:], "")
		}
		unique.Insert(line)
	}
	return "\n- " + strings.Join(First(maxProblems, sets.List(unique)), "\n- ")
}

// First returns the first count names, followed by "and N more" if there are others.
func First(count int, names []string) []string {
	if len(names) <= count {
		return names
	}
	return append(names[:count:count], fmt.Sprintf("and %d more", len(names)-count))
}

// JoinNames joins names for a warning. It sorts them, and bounds their number and length.
func JoinNames(names []string) string {
	var short []string
	for _, name := range First(20, sets.List(sets.New(names...))) {
		short = append(short, fmt.Sprintf("%.200s", name))
	}
	return strings.Join(short, ", ")
}
