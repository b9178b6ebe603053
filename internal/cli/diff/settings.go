package diff

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/model"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/preview"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// anyPolicy stands for an Input that is unknown. The default policy would refuse a cluster that runs agents.
func anyPolicy() tree.Map {
	return tree.Map{"policy": tree.Map{"allowAgents": true, "allowHostAddons": true, "allowPodIdentity": true, "podSecurity": "privileged"}}
}

// settings returns the Settings before and after the edit, and what they take for granted.
func settings(was, is *preview.State) (present, later model.Settings, assumed []string, _ error) {
	of := func(s *preview.State) model.Settings {
		spec, _ := s.Composite.Object["spec"].(tree.Map)
		return model.Settings{Spec: spec, Input: s.Input, Annotations: s.Composite.GetAnnotations()}
	}
	present, later = of(was), of(is)
	last, isKnown, err := was.Accepted()
	if err != nil {
		return present, later, nil, err
	}
	switch {
	case was.HasComposition:
	case isKnown:
		if present.Input = last.Input; !is.HasComposition {
			assumed = append(assumed, "The Input is the one that the cluster last accepted, as no Composition was given.")
		}
	case is.HasComposition:
		present.Input = is.Input
	default:
		present.Input = anyPolicy()
		assumed = append(assumed, "The platform has no defaults or enforced settings, and allows everything, as no Composition was given.")
	}
	if !is.HasComposition {
		later.Input = present.Input
	}
	// A cluster whose last edit was refused, or is still being tried, runs under its earlier settings.
	isHeld := isFalse(was, v1alpha1.ConditionSpecAccepted)
	switch {
	case isHeld && isKnown:
		present.Spec, present.Input = last.Spec, last.Input
		assumed = append(assumed, "The cluster has not accepted the spec in OLD, so the edit starts from its last good spec.")
	case isHeld:
		return present, later, nil, fmt.Errorf("%s: the cluster has not accepted this spec, so it does not say what runs now; give the cluster's objects too, which have its last good spec", was.Composite.Source)
	case isFalse(was, "Ready") && present.Spec["hibernate"] != true:
		assumed = append(assumed, "The cluster becomes ready before the edit is made. It is not ready now.")
	}

	// An object that only NEW has may well be on the host already.
	later.Objects = slices.DeleteFunc(slices.Clone(is.Existing), preview.IsComposed)
	was.Existing = slices.Concat(later.Objects, was.Existing)

	if present.Spec["hibernate"] == true {
		assumed = append(assumed, "The guest gets this edit only once it is awake, and has missed no other during hibernation.")
	}
	return present, later, append(assumed, sets.List(sets.New(slices.Concat(was.Notes, is.Notes)...))...), nil
}

func isFalse(s *preview.State, conditionType string) bool {
	return slices.ContainsFunc(tree.AsList(tree.Get(s.Composite.Object, "status.conditions")), func(condition any) bool {
		fields, _ := condition.(tree.Map)
		return fields["type"] == conditionType && fields["status"] == "False"
	})
}
