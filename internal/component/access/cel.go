package access

import (
	"fmt"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/version"
	authenticationcel "k8s.io/apiserver/pkg/authentication/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// A compiler compiles the CEL expressions of one spec. It adds two checks to the library's
// compiler, which accepts every function that the library knows, at any cost. It refuses the
// functions that the guest's Kubernetes version lacks, and it stops compiling at compileBudget.
type compiler struct {
	library authenticationcel.Compiler

	// env has only the functions of Kubernetes 1.<minor>.
	env   *cel.Env
	minor int

	// spent is the estimated cost of the expressions so far.
	spent float64
}

// compilers caches an unused compiler for each minor version, because a CEL environment is slow to build.
var compilers sync.Map

// newCompiler returns a copy of the cached compiler, so that each spec has a budget of its own.
func newCompiler(minor int) compiler {
	minor = min(max(minor, cluster.OldestMinor), cluster.NewestMinor)
	if cached, ok := compilers.Load(minor); ok {
		return cached.(compiler)
	}
	base := environment.MustBaseEnvSet(version.MajorMinor(1, uint(minor)))
	env, err := base.NewExpressionsEnv().Extend(cel.Variable("claims", cel.DynType), cel.Variable("user", cel.DynType))
	utilruntime.Must(err) // The base environment declares no variable that these could conflict with.
	unused := compiler{library: authenticationcel.NewCompiler(base), env: env, minor: minor}
	compilers.Store(minor, unused)
	return unused
}

func (c *compiler) CompileClaimsExpression(expression authenticationcel.ExpressionAccessor) (authenticationcel.CompilationResult, error) {
	return c.compile(expression, c.library.CompileClaimsExpression)
}

func (c *compiler) CompileUserExpression(expression authenticationcel.ExpressionAccessor) (authenticationcel.CompilationResult, error) {
	return c.compile(expression, c.library.CompileUserExpression)
}

type compileFunc func(authenticationcel.ExpressionAccessor) (authenticationcel.CompilationResult, error)

func (c *compiler) compile(expression authenticationcel.ExpressionAccessor, byLibrary compileFunc) (authenticationcel.CompilationResult, error) {
	if err := c.charge(expression.GetExpression()); err != nil {
		return authenticationcel.CompilationResult{}, err
	}
	result, err := byLibrary(expression)
	if err != nil || c.minor == cluster.NewestMinor {
		return result, err
	}
	if _, issues := c.env.Compile(expression.GetExpression()); issues != nil {
		return result, invalidExpression("Kubernetes 1.%d cannot compile this: %s", c.minor, issues)
	}
	return result, nil
}

// charge adds an expression's estimated cost to what has been spent. It returns an error if the
// expression must not be compiled.
func (c *compiler) charge(expression string) error {
	if len(expression) > maxExpressionBytes {
		return invalidExpression("is %d bytes, and the limit is %d; split it into several rules", len(expression), maxExpressionBytes)
	}
	if c.spent += float64(costPerExpression + costPerByte*len(expression) + costPerParenthesis*strings.Count(expression, "(")); c.spent <= compileBudget {
		parsed, issues := c.env.Parse(expression)
		if issues != nil {
			c.spent += compileBudget / 10 // The parser is far slower when it has to recover from a syntax error.
			return invalidExpression("compilation failed: %s", issues)
		}
		cost := compileCost(parsed.NativeRep().Expr())
		if cost > compileBudget {
			return invalidExpression("is too complex to compile; use fewer nested lists, maps and macros, and shorter regular expressions, or split it into several rules")
		}
		c.spent += cost
	}
	if c.spent > compileBudget {
		return invalidExpression("was not compiled, as the expressions up to here are too many, too complex or invalid; correct, simplify or remove some")
	}
	return nil
}

func invalidExpression(format string, args ...any) error {
	return &apiservercel.Error{Type: apiservercel.ErrorTypeInvalid, Detail: fmt.Sprintf(format, args...)}
}
