package scenario

import "testing"

const onlyReadyz = `authentication: {anonymous: {enabled: true, conditions: [{path: /readyz}]}}`

func TestAnonymousRequestsReachOnlyTheListedPaths(t *testing.T) {
	t.Parallel()
	for distribution, c := range map[string]struct{ version, flag, conditions string }{
		"kubernetes": {"1.34.3", inArgs(`--anonymous-auth=true`), `[{path: /readyz}, {path: /api/v1/namespaces/kube-public/configmaps/cluster-info}]`},
		"k0s":        {"1.35.8", inConfig(`{spec: {api: {extraArgs: {anonymous-auth: "true"}}}}`), `[{path: /readyz}]`},
		"k3s":        {"1.34.3", inConfig(`{kube-apiserver-arg: [anonymous-auth=true]}`), `[{path: /readyz}]`},
	} {
		t.Run(distribution, func(t *testing.T) {
			s := runningScenario(t, "distribution: "+distribution, "version: "+c.version, c.flag).edit(onlyReadyz).becomesReady()
			wantFields(t, s.apiServerFile("authentication-config"), `anonymous: {enabled: true, conditions: `+c.conditions+`}`)
			// The API server does not start with both the file's field and the flag.
			wantSame(t, "the flag", nil, s.apiServerFlags()["anonymous-auth"])
			wantIn(t, "the warnings", s.warnings(), `"anonymous-auth" is overridden by spec.authentication.anonymous`)

			s.edit(withJWT).becomesReady()
			wantFields(t, s.apiServerFile("authentication-config"), `{anonymous.conditions: `+c.conditions+`, jwt.0.issuer.audiences: [demo]}`)
			wantSame(t, "the flag", nil, s.apiServerFlags()["anonymous-auth"])
		})
	}
}

func TestAnonymousRequestsAreTurnedOnOrOffInEveryVersion(t *testing.T) {
	t.Parallel()
	for _, distribution := range everyDistribution {
		for anonymous, want := range map[string]string{`{}`: "false", `{enabled: false}`: "false", `{enabled: true}`: "true"} {
			s := runningScenario(t, "distribution: "+distribution, `version: 1.32.3`, withJWT, `authentication: {anonymous: `+anonymous+`}`)
			wantSame(t, distribution+"'s flag for "+anonymous, []string{want}, s.apiServerFlags()["anonymous-auth"])
			wantFields(t, s.apiServerFile("authentication-config"), `anonymous: null`)
		}
	}
	wantIn(t, "the warnings", runningScenario(t, onUpstream, `join: {}`, `authentication: {anonymous: {}}`).warnings(), "kubeadm join")
}

func TestAnonymousSettingsThatCannotWorkAreRefused(t *testing.T) {
	t.Parallel()
	for patch, text := range map[string]string{
		`distribution: k0s`:                                           "1.34.11",
		`{distribution: k0s, version: 1.36.3}`:                        "v1.36.3+k0s.1",
		`{distribution: k3s, version: 1.32.4}`:                        "1.32.5",
		`authentication: {anonymous: {enabled: false}}`:               "enabled: true",
		`authentication: {anonymous: {conditions: [{path: readyz}]}}`: "conditions[0].path",
		`authentication: {anonymous: {conditions: [{path: /a/*}]}}`:   "wildcard",
		inArgs(`--oidc-issuer-url=https://id.example.com`):            "spec.authentication.jwt",
	} {
		t.Run(patch, func(t *testing.T) { newScenario(t, onUpstream, onlyReadyz, patch).isRefused(text) })
	}
	newScenario(t, onlyReadyz, `version: 1.36.3+k0s.1`).step()
}

func TestThePlatformDecidesOnAnonymousRequests(t *testing.T) {
	t.Parallel()
	s := newScenario(t, onUpstream, onlyReadyz, inArgs(`--anonymous-auth`)).input(`enforced: {authentication: {anonymous: {}}}`).becomesReady()
	wantSame(t, "the enforced flag", []string{"false"}, s.apiServerFlags()["anonymous-auth"])

	s = newScenario(t, onUpstream, `authentication: {anonymous: {enabled: false}}`).input(`defaults: {` + onlyReadyz + `}`).becomesReady()
	wantSame(t, "the tenant's flag", []string{"false"}, s.apiServerFlags()["anonymous-auth"])

	s = newScenario(t, onUpstream, `authentication: {anonymous: {enabled: true}}`).input(`enforced: {` + inArgs(`--anonymous-auth=false`) + `}`).becomesReady()
	wantSame(t, "the flag that the platform sets itself", []string{"false"}, s.apiServerFlags()["anonymous-auth"])
}
