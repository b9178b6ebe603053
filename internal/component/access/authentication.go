package access

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/apis/apiserver"
	apiserverv1 "k8s.io/apiserver/pkg/apis/apiserver/v1"
	apiservervalidation "k8s.io/apiserver/pkg/apis/apiserver/validation"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// maxAPIServerFileBytes limits the authentication config and the audit policy. Both reach the API
// server through its pod's annotations, and Kubernetes limits the total size of those.
const maxAPIServerFileBytes = 64 << 10

// resolveAuthentication builds the AuthenticationConfiguration and runs the API server's own
// validation on it, because the API server does not start with an invalid file.
func resolveAuthentication(v *validate.Validator, c *cluster.Cluster, spec v1alpha1.Authentication) {
	anonymous := resolveAnonymous(v, c, spec.Anonymous)
	if len(spec.JWT) == 0 && anonymous == nil {
		return
	}
	path := cluster.Spec.Child("authentication")
	file := apiserverv1.AuthenticationConfiguration{
		TypeMeta: metav1.TypeMeta{APIVersion: "apiserver.config.k8s.io/v1", Kind: "AuthenticationConfiguration"},
		JWT:      make([]apiserverv1.JWTAuthenticator, len(spec.JWT)),
	}
	if c.Version.Minor < 34 {
		file.APIVersion += "beta1"
	}
	for i, given := range spec.JWT {
		at := path.Child("jwt").Index(i)
		v.Decoded(decode.Strict(at, tree.Map(given), &file.JWT[i]))
		if file.JWT[i].Issuer.EgressSelectorType != "" {
			v.Forbid(at.Child("issuer", "egressSelectorType"), "the control plane reaches an issuer from the host's network; remove this, and give it a URL that works there")
		}
		c.Access.Issuers = append(c.Access.Issuers, file.JWT[i].Issuer.URL)
	}
	file.Anonymous = anonymous
	c.Access.Authentication = tree.JSON(file)
	if size := len(c.Access.Authentication); size > maxAPIServerFileBytes {
		v.Forbid(path, "is %d KiB, and the limit is %d KiB", size>>10, maxAPIServerFileBytes>>10)
		return
	}

	var internal apiserver.AuthenticationConfiguration
	// The conversion cannot fail, because the two types have the same fields.
	utilruntime.Must(apiserverv1.Convert_v1_AuthenticationConfiguration_To_apiserver_AuthenticationConfiguration(&file, &internal, nil))
	serviceAccountIssuers := []string{"https://kubernetes.default.svc", "https://kubernetes.default.svc." + c.Network.ClusterDomain}
	compiler := newCompiler(c.Version.Minor)
	problems := apiservervalidation.ValidateAuthenticationConfiguration(&compiler, &internal, serviceAccountIssuers)
	if c.Version.Minor > cluster.NewestMinor {
		problems = passUnknownFunctions(v, path, problems)
	}
	addErrorsAt(v, path, problems)
	c.Cost += int(min(compiler.spent, compileBudget))

	// The function's own rules are added last, so that they count against neither the size limit nor the compile budget.
	for i := range file.JWT {
		reserveNames(v, path.Child("jwt").Index(i), &file.JWT[i])
	}
	c.Access.Authentication = tree.JSON(file)
}

// passUnknownFunctions turns the errors about unknown names in CEL into warnings, and returns the rest.
func passUnknownFunctions(v *validate.Validator, root *field.Path, problems field.ErrorList) (rest field.ErrorList) {
	for _, problem := range problems {
		if strings.Contains(problem.Detail, "undeclared reference to") {
			v.Warnf("%s uses a name that Kubernetes 1.%d lacks, and is passed on unchecked", root.Child(problem.Field), cluster.NewestMinor)
		} else {
			rest = append(rest, problem)
		}
	}
	return rest
}

// addErrorsAt records errors from Kubernetes's own validation, whose paths are relative to root.
func addErrorsAt(v *validate.Validator, root *field.Path, problems field.ErrorList) {
	for _, problem := range problems {
		path := root.Child(problem.Field)
		if problem.Field = path.String(); problem.Type == field.ErrorTypeInvalid {
			v.Invalid(path, problem.BadValue, "%s", problem.Detail) // Unlike Add, Invalid hides a URL that may hold a password.
		} else {
			v.Add(problem)
		}
	}
}
