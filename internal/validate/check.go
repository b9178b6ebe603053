// Package validate owns every refusal of a spec or of a change to one. It turns
// the tenant's spec, the platform's Input and the record into a cluster.Cluster.
//
// Distributions and add-ons state the rules for their own settings through a
// Check, which is the only way to refuse. This package may import cluster, record
// and observed, and no builder.
package validate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/record"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// A Check collects every problem with a spec, so that a tenant sees them all at
// once, and the choices that are to be recorded if there are none.
type Check struct {
	// Recorded is what was on record before this call.
	Recorded record.State

	// Choices are those in force once the spec is accepted.
	Choices record.Choices

	host          *observed.World
	distributions []cluster.Distribution
	written       tree.Map
	enforced      tree.Map
	problems      field.ErrorList
	undecoded     map[string]bool
	hibernated    bool

	// spent is how much of CallBudget the spec takes.
	spent int

	// tolerated identifies the settings that Unusable has let pass, and warnings tell of them.
	tolerated, warnings []string
}

// Add records problems. A field that could not be decoded is zero, so anything
// more that is said about it would mislead.
func (k *Check) Add(problems ...*field.Error) {
	for _, problem := range problems {
		if !k.undecoded[problem.Field] {
			if k.enforced != nil && problem.Field != "spec" && cluster.ValueAt(k.enforced, problem.Field) != nil {
				problem.Detail += " (the platform enforces this field)"
			}
			k.problems = append(k.problems, problem)
		}
	}
}

// Invalid records a wrong value, with what would be right. A URL that may hold a
// password is not shown.
func (k *Check) Invalid(path *field.Path, value any, format string, args ...any) {
	if text, _ := value.(string); strings.Contains(text, "://") && strings.ContainsAny(text, "@?") {
		value = field.OmitValueType{}
	} else if len(text) > 100 {
		value = text[:100] + "..."
	}
	k.Add(field.Invalid(path, value, fmt.Sprintf(format, args...)))
}

// Forbid records a problem without showing the value.
func (k *Check) Forbid(path *field.Path, format string, args ...any) {
	k.Add(field.Forbidden(path, fmt.Sprintf(format, args...)))
}

// Require records a missing field.
func (k *Check) Require(path *field.Path, format string, args ...any) {
	k.Add(field.Required(path, fmt.Sprintf(format, args...)))
}

// maxProblems keeps the message within what an event and a condition can hold.
const maxProblems = 50

// An InvalidError lists everything that is wrong with a spec.
type InvalidError struct{ Problems field.ErrorList }

func (e *InvalidError) Error() string {
	lines := make([]string, len(e.Problems))
	for i, problem := range e.Problems {
		lines[i] = problem.Error()
		if len(lines[i]) > 600 {
			lines[i] = strings.ToValidUTF8(lines[i][:300]+"..."+lines[i][len(lines[i])-300:], "")
		}
	}
	slices.Sort(lines)
	lines = slices.Compact(lines)
	if len(lines) > maxProblems {
		lines = append(lines[:maxProblems], fmt.Sprintf("and %d more", len(lines)-maxProblems))
	}
	return "the spec is invalid, so nothing was changed:\n- " + strings.Join(lines, "\n- ")
}

// Err returns an *InvalidError, or nil if nothing is wrong.
func (k *Check) Err() error {
	if len(k.problems) == 0 {
		return nil
	}
	return &InvalidError{Problems: k.problems}
}

// Written reports whether the tenant's own spec sets a field, as opposed to a
// default.
func (k *Check) Written(path *field.Path) bool {
	value := cluster.ValueAt(k.written, path.String())
	return value != nil && value != ""
}

// fixed settles a choice that cannot change. The record wins over a default
// that has moved; a tenant who writes something else is refused.
func (k *Check) fixed(path *field.Path, recorded, wanted string) string {
	if recorded == "" {
		return wanted
	}
	if wanted != recorded && k.Written(path) {
		k.Invalid(path, wanted, "cannot change from %s; set it back, or create a new ManagedCluster and move the workloads", recorded)
	}
	return recorded
}

// OneOf checks an enumerated value. An empty one becomes the first choice.
func OneOf[T ~string](k *Check, path *field.Path, value T, choices ...T) T {
	if slices.Contains(choices, value) {
		return value
	}
	if value != "" {
		k.Add(field.NotSupported(path, string(value), choices))
	}
	return choices[0]
}

// Count checks an optional number. One that is unset or wrong becomes fallback.
func (k *Check) Count(path *field.Path, value *int32, fallback, least, most int32) int32 {
	if value == nil {
		return fallback
	}
	if *value < least || *value > most {
		k.Invalid(path, *value, "must be between %d and %d", least, most)
		return fallback
	}
	return *value
}

// Duration checks an optional duration. One that is unset or wrong becomes
// fallback.
func (k *Check) Duration(path *field.Path, text string, fallback, least time.Duration) time.Duration {
	if text == "" {
		return fallback
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < least {
		k.Invalid(path, text, "must be a duration of at least %s, such as 1h30m", least)
		return fallback
	}
	return d
}

// Name checks the optional name of an object in the cluster's namespace.
func (k *Check) Name(path *field.Path, name string) {
	if name != "" && len(validation.IsDNS1123Subdomain(name)) > 0 {
		k.Invalid(path, name, "must be a name of lower-case letters, digits, '-' and '.'; objects are read from this namespace only")
	}
}

// RequiredName is Name for a field that must be set.
func (k *Check) RequiredName(path *field.Path, name string) {
	if name == "" {
		k.Require(path, "name an object in this namespace")
	}
	k.Name(path, name)
}

// Selector checks labels that select nodes.
func (k *Check) Selector(path *field.Path, labels map[string]string) {
	k.Add(metavalidation.ValidateLabels(labels, path)...)
}

// Labels checks labels for our objects. Those that we set win over the
// tenant's, but a key under a prefix that we or Crossplane act on is refused.
func (k *Check) Labels(path *field.Path, labels map[string]string) {
	k.Selector(path, labels)
	k.unreserved(path, labels)
}

// Annotations checks annotations for our objects.
func (k *Check) Annotations(path *field.Path, annotations map[string]string) {
	k.Add(apivalidation.ValidateAnnotations(annotations, path)...)
	k.unreserved(path, annotations)
}

func (k *Check) unreserved(path *field.Path, entries map[string]string) {
	for key := range entries {
		if strings.HasPrefix(key, cluster.Prefix) || strings.HasPrefix(key, "crossplane.io/") {
			k.Forbid(path.Key(key), "this prefix is reserved; use a key of your own")
		}
	}
}
