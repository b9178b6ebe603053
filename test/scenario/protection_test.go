package scenario

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const deletionProtected = "DeletionProtected"

// shippedPolicies are the admission policies and bindings in deploy/rbac.
var shippedPolicies = sync.OnceValues(func() ([]simhost.Object, error) {
	paths, err := filepath.Glob("../../deploy/rbac/*.yaml")
	if err != nil {
		return nil, err
	}
	var policies []simhost.Object
	for _, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for document := range strings.SplitSeq(string(file), "\n---\n") {
			var object simhost.Object
			if err := yaml.Unmarshal([]byte(document), &object); err != nil {
				return nil, err
			}
			if strings.HasPrefix(object.Kind(), "ValidatingAdmissionPolicy") {
				policies = append(policies, object)
			}
		}
	}
	return policies, nil
})

func (s *scenario) installPolicies() {
	s.t.Helper()
	policies, err := shippedPolicies()
	if err != nil {
		s.t.Fatalf("cannot read the policies: %v", err)
	}
	for _, policy := range policies {
		s.host.Put(policy)
	}
}

func (s *scenario) removePolicies() {
	for _, binding := range s.host.All("ValidatingAdmissionPolicyBinding") {
		s.host.Delete(binding)
	}
}

func TestEveryClusterSaysWhenThePoliciesAreMissing(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	s.removePolicies()
	wantSame(t, "the reason", "PoliciesMissing", s.becomesReady().Conditions[deletionProtected].Reason)
	wantIn(t, "the warnings", s.warnings(), "kubectl apply -f deploy/rbac")

	s.installPolicies()
	wantSame(t, "the reason", "TurnedOff", s.becomesReady().Conditions[deletionProtected].Reason)
	wantSame(t, "the warnings", nil, s.Status["warnings"])
}

func TestStatusSaysWhetherDeletionProtectionHolds(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	wantSame(t, "the reason before it is asked for", "", s.Conditions[deletionProtected].Reason)

	s.removePolicies()
	h := s.edit(`deletionProtection: true`).staysUndisturbed()
	s.isReady()
	wantSame(t, "what was written", []string{acceptedKey}, h.written)
	wantSame(t, "the status", any("On"), s.Status["deletionProtection"])
	wantSame(t, "the reason", "PoliciesMissing", s.Conditions[deletionProtected].Reason)
	wantIn(t, "the warnings", s.warnings(), "deploy/rbac")

	s.installPolicies()
	wantSame(t, deletionProtected, true, s.becomesReady().Conditions[deletionProtected].True)
	wantSame(t, "the warnings", nil, s.Status["warnings"])

	for _, binding := range s.host.All("ValidatingAdmissionPolicyBinding") {
		s.host.Put(binding.With("spec.validationActions", []any{"Warn"}))
		wantIn(t, "the condition", s.becomesReady().Conditions[deletionProtected].Message, binding.Name())
		s.host.Put(binding)
	}

	s.edit(`deletionProtection: false`).becomesReady()
	wantSame(t, "the status", nil, s.Status["deletionProtection"])
	wantSame(t, "the reason", "TurnedOff", s.Conditions[deletionProtected].Reason)

	s.enforce(`{deletionProtection: true}`).becomesReady()
	wantSame(t, "the status", any("Enforced"), s.Status["deletionProtection"])
}
