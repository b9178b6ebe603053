package access

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/cel-go/cel"
	apiserverv1 "k8s.io/apiserver/pkg/apis/apiserver/v1"
	"k8s.io/apiserver/pkg/audit/policy"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/network"
)

func resolveAccess(t *testing.T, spec string) (cluster.Access, error) {
	t.Helper()
	in, _, findings := componenttest.Call{Spec: componenttest.Parse(t, "{"+spec+"}")}.Resolve(t, network.Component, Component)
	return in.Cluster.Access, findings.Refusal()
}

func TestAnIssuerCannotNameTheClustersOwnUsers(t *testing.T) {
	const issuer = `authentication: {jwt: [{issuer: {url: "https://id.example.com", audiences: [demo]}, claimMappings: `
	access, err := resolveAccess(t, issuer+`{username: {claim: sub, prefix: ""}, groups: {expression: claims.groups}}}]}`)
	if err != nil {
		t.Fatal(err)
	}
	var file apiserverv1.AuthenticationConfiguration
	if err := json.Unmarshal([]byte(access.Authentication), &file); err != nil {
		t.Fatal(err)
	}
	env, err := cel.NewEnv(cel.Variable("user", cel.DynType))
	if err != nil {
		t.Fatal(err)
	}
	for identity, want := range map[string]bool{
		"ann":                               true,
		"id:system:admin id:system:masters": true,
		"ann devs system:masters":           false,
		"system:kube-controller-manager":    false,
		"managed-cluster:admin:0":           false,
		"function-managed-cluster:metrics":  false,
		"kube-apiserver-kubelet-client":     false,
	} {
		names, accepted := strings.Fields(identity), true
		for _, rule := range file.JWT[0].UserValidationRules {
			ast, issues := env.Compile(rule.Expression)
			if issues != nil {
				t.Fatal(issues)
			}
			program, err := env.Program(ast)
			if err != nil {
				t.Fatal(err)
			}
			result, _, err := program.Eval(map[string]any{"user": map[string]any{"username": names[0], "groups": names[1:]}})
			if err != nil {
				t.Fatal(err)
			}
			accepted = accepted && result.Value() == true
		}
		if accepted != want {
			t.Errorf("%q is accepted: %t; want %t", identity, accepted, want)
		}
	}

	// A spec that already has the function's rules must not get them twice, or the API server would not start.
	again, _ := json.Marshal(file.JWT)
	if second, err := resolveAccess(t, "authentication: {jwt: "+string(again)+"}"); err != nil || second.Authentication != access.Authentication {
		t.Errorf("a file that has the rules became %s, %v", second.Authentication, err)
	}

	_, err = resolveAccess(t, issuer+`{username: {claim: sub, prefix: "system:oidc:"}}}]}`)
	if err == nil || !strings.Contains(err.Error(), "jwt[0].claimMappings.username.prefix") {
		t.Errorf("a prefix with which nobody could sign in: got %v", err)
	}
}

func TestSecretsAreAuditedWithTheirContentOnlyByName(t *testing.T) {
	requests := []authorizer.AttributesRecord{
		{Resource: "secrets"},
		{Resource: "serviceaccounts", Subresource: "token"},
		{APIGroup: "authentication.k8s.io", Resource: "tokenreviews"},
		{Resource: "serviceaccounts"},
	}
	for rules, want := range map[string]string{
		`{level: RequestResponse}`:                                              "Metadata Metadata Metadata RequestResponse",
		`{level: Request, users: [ann]}`:                                        "Metadata Metadata Metadata Request",
		`{level: Request, users: [bob]}`:                                        "None None None None",
		`{level: Request, namespaces: [apps]}`:                                  "Metadata Metadata Metadata Request",
		`{level: Request, resources: [{group: ""}]}`:                            "Metadata Metadata None Request",
		`{level: Request, resources: [{resources: ["*"], resourceNames: [a]}]}`: "Metadata Metadata None Request",
		`{level: Request, resources: [{resources: ["*"], resourceNames: [b]}]}`: "None None None None",
		`{level: Request, resources: [{resources: ["serviceaccounts/*"]}]}`:     "None Metadata None Request",
		`{level: Request, resources: [{resources: ["*/token"]}]}`:               "None Metadata None None",
		`{level: Request, nonResourceURLs: ["*"]}`:                              "None None None None",
		`{level: None, resources: [{resources: [secrets]}]}, {level: Request}`:  "None Metadata Metadata Request",
		`{level: Request, resources: [{resources: [secrets]}, {group: ""}]}`:    "Request Metadata None Request",
	} {
		access, err := resolveAccess(t, "audit: {policy: {rules: ["+rules+"]}}")
		if err != nil {
			t.Fatal(err)
		}
		loaded, err := policy.LoadPolicyFromBytes([]byte(access.AuditPolicy))
		if err != nil {
			t.Fatal(err)
		}
		var levels []string
		for _, request := range requests {
			request.ResourceRequest, request.User, request.Namespace, request.Name = true, &user.DefaultInfo{Name: "ann"}, "apps", "a"
			levels = append(levels, string(policy.NewPolicyRuleEvaluator(loaded).EvaluatePolicyRule(request).Level))
		}
		if got := strings.Join(levels, " "); got != want {
			t.Errorf("%s: got %s; want %s", rules, got, want)
		}
	}
}
