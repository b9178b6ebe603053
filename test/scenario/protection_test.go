package scenario

import (
	"os"
	"strings"
	"testing"
)

const deletionProtected = "DeletionProtected"

func (s *scenario) installProtection() {
	s.t.Helper()
	file, err := os.ReadFile("../../deploy/deletion-protection.yaml")
	if err != nil {
		s.t.Fatalf("%v", err)
	}
	for document := range strings.SplitSeq(string(file), "\n---\n") {
		s.host.Put(parseObject(s.t, document))
	}
}

func TestStatusSaysWhetherDeletionProtectionHolds(t *testing.T) {
	t.Parallel()
	s := runningScenario(t)
	wantSame(t, "the reason before it is asked for", "", s.Conditions[deletionProtected].Reason)

	h := s.edit(`deletionProtection: true`).staysUndisturbed()
	s.isReady()
	wantSame(t, "what was written", nil, h.written)
	wantSame(t, "the status", any("On"), s.Status["deletionProtection"])
	wantSame(t, "the reason", "PoliciesMissing", s.Conditions[deletionProtected].Reason)
	wantIn(t, "the warnings", s.warnings(), "deploy/deletion-protection.yaml")

	s.installProtection()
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
