package access

import (
	"strings"
	"testing"

	authenticationcel "k8s.io/apiserver/pkg/authentication/cel"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// everydayExpressions are of the kinds that Kubernetes's documentation shows, and that
// people write for GitHub Actions, GitLab, Keycloak and SPIFFE.
var everydayExpressions = []string{
	`claims.hd == "example.com"`,
	`claims.exp - claims.nbf <= 86400`,
	`claims.?email_verified.orValue(true) == true`,
	`claims.username + ":external-user"`,
	`claims.roles.split(",")`,
	`"is_admin" in claims && claims.is_admin ? "true" : ""`,
	`dyn(claims.groups).filter(g, g.startsWith("k8s-")).map(g, "oidc:" + g.lowerAscii())`,
	`claims.?resource_access.orValue({})[?claims.azp].?roles.orValue([]).map(r, "keycloak:" + r) + claims.?realm_access.?roles.orValue([]).map(r, "realm:" + r)`,
	`dyn(claims.resource_access).map(client, dyn(claims.resource_access)[client].roles.map(role, client + ":" + role)).flatten()`,
	`dyn(claims.groups).filter(g, g in {"a": "admins", "b": "viewers"}).map(g, {"a": "admins", "b": "viewers"}[g])`,
	`claims.repository_owner == "acme" && claims.ref in ["refs/heads/main", "refs/heads/release"] && claims.job_workflow_ref.matches(r'^acme/ci/\.github/workflows/[-\w]{1,100}\.ya?ml@refs/tags/v\d+$')`,
	`["github:" + claims.repository_owner, "github:" + claims.repository, "github:%s:%s".format([string(claims.repository), string(claims.?environment.orValue("none"))])]`,
	`claims.sub.matches(r'^spiffe://example\.org/ns/[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?/sa/[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$')`,
	`"spiffe:" + url(claims.sub).getEscapedPath().split("/")[2] + ":" + claims.sub.find("[^/]+$")`,
	`claims.email.matches(r'(?i)^[\p{L}0-9._-]+@example\.com$')`,
	`claims["kubernetes.io"].namespace + ":" + claims["kubernetes.io"].serviceaccount.name`,
	strings.Repeat(`dyn(claims.groups).exists(g, g == "a" || g == "b") || `, 20) + `false`,
	`claims.repository in [` + strings.Repeat(`"acme/some-repository", `, 150) + `"acme/last"]`,
}

func TestEverydayExpressionsAreCompiled(t *testing.T) {
	compiler := newCompiler(cluster.NewestMinor)
	for _, expression := range everydayExpressions {
		if _, err := compiler.CompileClaimsExpression(&authenticationcel.ClaimMappingExpression{Expression: expression}); err != nil {
			t.Errorf("%.200s: %v", expression, err)
		}
	}
	if _, err := compiler.CompileUserExpression(&authenticationcel.UserValidationCondition{Expression: `user.groups.all(group, !group.startsWith("system:"))`}); err != nil {
		t.Error(err)
	}
	if compiler.spent > compileBudget/2 {
		t.Errorf("together they take %.0f of the budget of %d", compiler.spent, compileBudget)
	}
}

func TestTheMostIssuersThatKubernetesAllowsFitTheBudget(t *testing.T) {
	compiler := newCompiler(cluster.NewestMinor)
	for issuer := range 64 {
		for _, expression := range everydayExpressions[1:7] {
			if err := compiler.charge(expression); err != nil {
				t.Fatalf("issuer %d: %v", issuer, err)
			}
		}
	}
}

func TestExpressionsThatAreRefused(t *testing.T) {
	for name, tc := range map[string]struct {
		minor            int
		expression, want string
	}{
		"a function of a later Kubernetes": {33, `[string(claims.a)].sort()`, "Kubernetes 1.33 cannot compile this"},
		"a syntax error":                   {34, `claims.a ==`, "compilation failed: ERROR"},
		"too many bytes":                   {34, `"` + strings.Repeat("a", maxExpressionBytes) + `"`, "the limit is 4096"},
		"types that double":                {34, `[1]` + strings.Repeat(`.map(x, {x: x})`, 12), "too complex"},
	} {
		compiler := newCompiler(tc.minor)
		_, err := compiler.CompileClaimsExpression(&authenticationcel.ClaimMappingExpression{Expression: tc.expression})
		if err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: got %v; want %q", name, err, tc.want)
		}
		if next := newCompiler(tc.minor); next.spent != 0 {
			t.Errorf("%s: the next spec starts with %.0f of its budget spent", name, next.spent)
		}
	}
}
