package access

import (
	"fmt"
	"sync"

	"github.com/google/cel-go/cel"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apiserver/pkg/apis/apiserver"
	apiserverv1 "k8s.io/apiserver/pkg/apis/apiserver/v1"
	apiservervalidation "k8s.io/apiserver/pkg/apis/apiserver/validation"
	authenticationcel "k8s.io/apiserver/pkg/authentication/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// maxAPIServerFileBytes leaves room for two such files in a pod's annotations.
const maxAPIServerFileBytes = 64 << 10

// resolveAuthentication runs the API server's own checks, since it does not start with a
// file that fails them.
func resolveAuthentication(v *validate.Validator, c *cluster.Cluster, spec v1alpha1.Authentication) {
	if len(spec.JWT) == 0 {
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
	c.Access.Authentication = tree.JSON(file)
	if size := len(c.Access.Authentication); size > maxAPIServerFileBytes {
		v.Forbid(path, "is %d KiB, and the limit is %d KiB", size>>10, maxAPIServerFileBytes>>10)
		return
	}

	var internal apiserver.AuthenticationConfiguration
	if err := apiserverv1.Convert_v1_AuthenticationConfiguration_To_apiserver_AuthenticationConfiguration(&file, &internal, nil); err != nil {
		panic(err) // the two types have the same fields
	}
	serviceAccountIssuers := []string{"https://kubernetes.default.svc", "https://kubernetes.default.svc." + c.Network.ClusterDomain}
	compiler := &budgetedCompiler{versionCompiler: compilerFor(c.Version.Minor)}
	addBelow(v, path, apiservervalidation.ValidateAuthenticationConfiguration(compiler, &internal, serviceAccountIssuers))
	c.Cost += int(min(compiler.spent, compileBudget))

	// Our own rules count against neither of the tenant's limits.
	for i := range file.JWT {
		reserveNames(v, path.Child("jwt").Index(i), &file.JWT[i])
	}
	c.Access.Authentication = tree.JSON(file)
}

// addBelow records what Kubernetes's own checks find in a part of the spec.
func addBelow(v *validate.Validator, root *field.Path, problems field.ErrorList) {
	for _, problem := range problems {
		path := root.Child(problem.Field)
		if problem.Field = path.String(); problem.Type == field.ErrorTypeInvalid {
			v.Invalid(path, problem.BadValue, "%s", problem.Detail) // which hides a URL's password
		} else {
			v.Add(problem)
		}
	}
}

// A versionCompiler also refuses the CEL functions that came after its Kubernetes
// version. The library's own compiler accepts all that the library knows.
type versionCompiler struct {
	authenticationcel.Compiler
	minor int
	env   *cel.Env
}

// newestCELMinor is the last version that added to CEL, as far as the library knows.
const newestCELMinor = 34

// compilers holds one for each version, as it is slow to make.
var compilers sync.Map

func compilerFor(minor int) versionCompiler {
	minor = min(max(minor, cluster.OldestMinor), newestCELMinor)
	if known, ok := compilers.Load(minor); ok {
		return known.(versionCompiler)
	}
	base := environment.MustBaseEnvSet(version.MajorMinor(1, uint(minor)))
	env, err := base.NewExpressionsEnv().Extend(cel.Variable("claims", cel.DynType), cel.Variable("user", cel.DynType))
	if err != nil {
		panic(err) // the base declares no variable
	}
	compiler := versionCompiler{authenticationcel.NewCompiler(base), minor, env}
	compilers.Store(minor, compiler)
	return compiler
}

func (c versionCompiler) CompileClaimsExpression(expression authenticationcel.ExpressionAccessor) (authenticationcel.CompilationResult, error) {
	return c.inVersion(c.Compiler.CompileClaimsExpression(expression))
}

func (c versionCompiler) CompileUserExpression(expression authenticationcel.ExpressionAccessor) (authenticationcel.CompilationResult, error) {
	return c.inVersion(c.Compiler.CompileUserExpression(expression))
}

func (c versionCompiler) inVersion(result authenticationcel.CompilationResult, err error) (authenticationcel.CompilationResult, error) {
	if err != nil || c.minor == newestCELMinor {
		return result, err
	}
	if _, issues := c.env.Compile(result.ExpressionAccessor.GetExpression()); issues != nil {
		return result, &apiservercel.Error{Type: apiservercel.ErrorTypeInvalid, Detail: fmt.Sprintf("Kubernetes 1.%d cannot compile this: %s", c.minor, issues)}
	}
	return result, nil
}
