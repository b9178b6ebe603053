package reconcile

import (
	"fmt"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// A resolution is the outcome of every component's Resolve.
type resolution struct {
	component.Input
	validate.Findings

	// next is the record with the components' changes so far.
	next state.Record
}

// resolve merges the spec with the Input, and has each component check and default its part.
//
// A running cluster may be unable to take an enforced value of an immutable field, so for it
// such a value counts only as a default. The spec is then resolved again in strict mode, where
// each error is an enforced setting that this cluster cannot adopt. Those become warnings.
func (r *Reconciler) resolve(in component.Input, source spec.Source) resolution {
	source.Record = in.Record
	for _, c := range r.Components {
		source.Rules = append(source.Rules, c.Rules)
	}
	for _, d := range r.Distributions {
		source.Distributions = append(source.Distributions, d.Traits())
	}

	source.Strict = in.Record.IsNew()
	resolved := r.resolveOnce(in, source)
	if source.Strict || !resolved.Valid() || !resolved.Spec.EnforcesImmutable {
		return resolved
	}
	source.Strict = true
	for _, problem := range r.resolveOnce(in, source).Errors {
		cause, _, _ := strings.Cut(problem.Detail, ";")
		resolved.Warnings = append(resolved.Warnings, fmt.Sprintf("%s is not as the platform enforces it for new clusters: %s", problem.Field, cause))
	}
	return resolved
}

func (r *Reconciler) resolveOnce(in component.Input, source spec.Source) resolution {
	out := resolution{Input: in, next: in.Record}
	out.Spec, out.Cluster, out.Findings = spec.Merge(source)
	for _, c := range r.Components {
		if c.Resolve != nil {
			resolved := c.Resolve(out.Input)
			out.Cluster, out.Findings, out.next = &resolved.Cluster, out.With(resolved.Findings), out.next.With(resolved.State)
		}
	}
	return out
}
