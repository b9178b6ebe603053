package access

import (
	"regexp"
	"slices"
	"strings"

	apiserverv1 "k8s.io/apiserver/pkg/apis/apiserver/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// discoveryPath is what a machine reads before it has credentials, if it verifies the cluster by its token.
const discoveryPath = "/api/v1/namespaces/kube-public/configmaps/cluster-info"

// resolveAnonymous returns the field `anonymous` of the AuthenticationConfiguration. It returns nil unless
// there are conditions, because the flag does the rest, and does so in every version and distribution.
func resolveAnonymous(v *validate.Validator, c *cluster.Cluster, given *v1alpha1.Anonymous) *apiserverv1.AnonymousAuthConfig {
	if given == nil {
		return nil
	}
	path := cluster.Spec.Child("authentication", "anonymous", "conditions")
	c.Access.Anonymous = cluster.AnonymousNowhere
	switch {
	case !given.Enabled:
		if len(given.Conditions) > 0 && v.Written(path) {
			v.Forbid(path, "has no effect while anonymous requests are off; set enabled: true, or remove this")
		}
		return nil
	case len(given.Conditions) == 0:
		c.Access.Anonymous = cluster.AnonymousEverywhere
		return nil
	case !v.AtMost(path, len(given.Conditions), validate.MaxItems):
		return nil
	}

	c.Access.Anonymous = cluster.AnonymousOnPaths
	config := &apiserverv1.AnonymousAuthConfig{Enabled: true}
	for i, condition := range given.Conditions {
		if !strings.HasPrefix(condition.Path, "/") || strings.ContainsAny(condition.Path, "*?") {
			v.Invalid(path.Index(i).Child("path"), condition.Path, "must be a whole path, such as /readyz, with no wildcard and no query")
		}
		config.Conditions = append(config.Conditions, apiserverv1.AnonymousAuthCondition{Path: condition.Path})
	}
	if discovery := (apiserverv1.AnonymousAuthCondition{Path: discoveryPath}); c.Distribution.SignsDiscovery && !slices.Contains(config.Conditions, discovery) {
		config.Conditions = append(config.Conditions, discovery)
	}
	return config
}

var anonymousFlags = regexp.MustCompile(`anonymous[-_]auth|authentication[-_]config`)

// overruleAnonymous keeps a tenant from widening what the platform enforces, by the field or by a flag.
func overruleAnonymous(e *spec.Editor) {
	flags := tree.JSON([]any{tree.Get(e.Enforced, "controlPlane.args"), tree.Get(e.Enforced, "controlPlane.config")})
	if e.Enforces("authentication.anonymous") || anonymousFlags.MatchString(flags) {
		e.Drop("authentication.anonymous")
	}
}
