package access

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	apiserverv1 "k8s.io/apiserver/pkg/apis/apiserver/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Users and groups with these prefixes have rights in a guest that its owner never granted.
var (
	reservedUsers  = []string{"system:", "managed-cluster:", "function-managed-cluster:", "kube-apiserver", "k3s-cloud-controller-manager"}
	reservedGroups = []string{"system:"}
)

// reserveNames adds rules that make the API server reject a token which maps to a reserved name.
// An issuer whose mapping has an empty prefix or an expression could otherwise claim system:masters.
func reserveNames(v *validate.Validator, path *field.Path, jwt *apiserverv1.JWTAuthenticator) {
	path = path.Child("claimMappings")
	reserve(v, path.Child("username"), jwt, jwt.ClaimMappings.Username, reservedUsers, "!%s.exists(p, user.username.startsWith(p))")
	reserve(v, path.Child("groups"), jwt, jwt.ClaimMappings.Groups, reservedGroups, "!%s.exists(p, user.groups.exists(g, g.startsWith(p)))")
}

func reserve(v *validate.Validator, path *field.Path, jwt *apiserverv1.JWTAuthenticator, mapping apiserverv1.PrefixedClaimOrExpression, reserved []string, format string) {
	if mapping.Claim == "" && mapping.Expression == "" {
		return
	}
	prefix, list := ptr.Deref(mapping.Prefix, ""), strings.Join(reserved, ", ")
	if slices.ContainsFunc(reserved, func(start string) bool { return strings.HasPrefix(prefix, start) }) {
		v.Unusable(path.Child("prefix"), prefix, "names that start with %s are the cluster's own; use a prefix such as oidc:", list)
		return // The rule would lock every user out of a cluster that already runs with this prefix.
	}
	rule := apiserverv1.UserValidationRule{Expression: fmt.Sprintf(format, tree.JSON(reserved)), Message: "names that start with " + list + " are reserved"}
	// The API server does not start if two rules have the same expression.
	if !slices.ContainsFunc(jwt.UserValidationRules, func(given apiserverv1.UserValidationRule) bool { return given.Expression == rule.Expression }) {
		jwt.UserValidationRules = append(jwt.UserValidationRules, rule)
	}
}
