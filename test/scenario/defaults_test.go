package scenario

import "testing"

const bare = `{distribution: null, version: null}`

func TestTheInputSuppliesTheDistributionAndTheVersion(t *testing.T) {
	for input, want := range map[string]string{
		`defaults: {distribution: k3s, version: 1.34.3}`:                                      "v1.34.3+k3s1",
		`{enforced: {distribution: k3s}, defaults: {version: 1.34.3}}`:                        "v1.34.3+k3s1",
		`{enforced: {distribution: k0s}, defaults: {distribution: k0s, version: v1.33.5}}`:    "v1.33.5+k0s.0",
		`{enforced: {labels: {a: b}}, defaults: {distribution: kubernetes, version: 1.34.3}}`: "v1.34.3",
	} {
		t.Run(input, func(t *testing.T) {
			s := newScenario(t, bare).input(input).becomesReady()
			wantSame[any](t, "the spec's fields", 0, len(s.Spec))
			wantSame[any](t, "the version", want, s.Status["version"])
			wantSame(t, "the warnings", nil, s.Status["warnings"])
		})
	}
}

func TestASpecWithoutADistributionOrAVersionSaysWhatItLacks(t *testing.T) {
	newScenario(t, bare).isRefused("spec.distribution: Required value: must be k0s or k3s or kubernetes, as the Composition has no default", "spec.version: Required value")

	// A default version is written for the default distribution.
	const input = `defaults: {distribution: k0s, version: v1.34.3+k0s.0}`
	newScenario(t, bare, `distribution: k3s`).input(input).isRefused("spec.version: Required value")
	newScenario(t, bare).input(input).input(`enforced: {distribution: k3s}`).isRefused("spec.version: Required value")
}

func TestARunningClusterKeepsItsDistributionAndVersionWithoutThem(t *testing.T) {
	s := runningScenario(t)
	s.edit(bare).staysUndisturbed()
	s.input(`defaults: {distribution: k3s, version: 1.35.1}`).staysUndisturbed()
	s.input(`enforced: {distribution: k3s}`).staysUndisturbed()
	s.isReady()
	wantSame[any](t, "the version", "v1.34.3+k0s.0", s.Status["version"])
}

func TestAClusterUpgradesToTheVersionThatTheDefaultHasMovedTo(t *testing.T) {
	s := newScenario(t, bare).input(`defaults: {distribution: k0s, version: 1.34.3}`).becomesReady()
	s.input(`defaults: {version: 1.35.1}`).staysUndisturbed()
	s.edit(`version: 1.35.1`).becomesReady()
	wantSame[any](t, "the version", "v1.35.1+k0s.0", s.Status["version"])
}
