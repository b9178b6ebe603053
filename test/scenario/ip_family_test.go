package scenario

import "testing"

func TestAGuestWithIPv6GetsAServiceOfBothFamilies(t *testing.T) {
	t.Parallel()
	for _, distribution := range everyDistribution {
		s := runningScenario(t, "distribution: "+distribution, ipv6First)
		s.staysUndisturbed()
		// Naming a family would be refused by a host that lacks it.
		wantFields(t, s.get(apiKey), `{spec.ipFamilyPolicy: PreferDualStack, spec.ipFamilies: null}`)
	}
	s := runningScenario(t)
	wantFields(t, s.get(apiKey), `spec.ipFamilyPolicy: null`)
	s.edit(`endpoint: {ipFamilyPolicy: RequireDualStack}`).staysUndisturbed()
	wantFields(t, s.get(apiKey), `spec.ipFamilyPolicy: RequireDualStack`)
	newScenario(t, `endpoint: {ipFamilyPolicy: Both}`).isRefused("spec.endpoint.ipFamilyPolicy", "PreferDualStack")
}

func TestAnExistingServiceKeepsItsOneFamilyUntilAsked(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, onUpstream, ipv6First, `endpoint: {ipFamilyPolicy: SingleStack}`).edit(`endpoint: null`).becomesReady()
	if policy := s.get(apiKey).Text("spec.ipFamilyPolicy"); policy == "PreferDualStack" {
		t.Errorf("the Service became %s unasked", policy)
	}
}
