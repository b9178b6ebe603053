package access

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	authenticationcel "k8s.io/apiserver/pkg/authentication/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"
)

// CEL limits what an expression costs to run, but not what it costs to compile, and a
// compilation cannot be interrupted. The type checker takes time by the square of an
// expression's size and of its types' depth, and each .map(x, {x: x}) doubles a type.
// So the cost is estimated from the syntax tree first, in units of about a microsecond.
const (
	maxExpressionBytes = 4 << 10

	// compileBudget is for all of a spec's expressions together.
	compileBudget = 500_000

	costPerExpression  = 400
	costPerByte        = 8
	costPerParenthesis = 16
)

// A budgetedCompiler refuses the expressions of one spec from the first that exceeds compileBudget.
type budgetedCompiler struct {
	versionCompiler
	spent float64
}

func (b *budgetedCompiler) CompileClaimsExpression(expression authenticationcel.ExpressionAccessor) (authenticationcel.CompilationResult, error) {
	if err := b.admit(expression.GetExpression()); err != nil {
		return authenticationcel.CompilationResult{}, err
	}
	return b.versionCompiler.CompileClaimsExpression(expression)
}

func (b *budgetedCompiler) CompileUserExpression(expression authenticationcel.ExpressionAccessor) (authenticationcel.CompilationResult, error) {
	if err := b.admit(expression.GetExpression()); err != nil {
		return authenticationcel.CompilationResult{}, err
	}
	return b.versionCompiler.CompileUserExpression(expression)
}

func (b *budgetedCompiler) admit(expression string) error {
	refuse := func(detail string) error {
		return &apiservercel.Error{Type: apiservercel.ErrorTypeInvalid, Detail: detail}
	}
	if len(expression) > maxExpressionBytes {
		return refuse(fmt.Sprintf("is %d bytes, and the limit is %d; split it into several rules", len(expression), maxExpressionBytes))
	}
	if b.spent += float64(costPerExpression + costPerByte*len(expression) + costPerParenthesis*strings.Count(expression, "(")); b.spent <= compileBudget {
		parsed, issues := b.env.Parse(expression)
		if issues != nil {
			b.spent += compileBudget / 10 // the parser is far slower on text that it must recover from
			return refuse("compilation failed: " + issues.String())
		}
		cost := compileCost(parsed.NativeRep().Expr())
		if cost > compileBudget {
			return refuse("is too complex to compile; use fewer nested lists, maps and macros, and shorter regular expressions, or split it into several rules")
		}
		b.spent += cost
	}
	if b.spent > compileBudget {
		return refuse("was not compiled, as the expressions up to here are too many, too complex or invalid; correct, simplify or remove some")
	}
	return nil
}

func compileCost(root ast.Expr) float64 {
	var nodes, patterns float64
	loops, branching := false, 1.0
	ast.PreOrderVisit(root, ast.NewExprVisitor(func(e ast.Expr) {
		nodes++
		loops = loops || e.Kind() == ast.ComprehensionKind
		if mayDoubleAType(e) {
			branching *= 2
		}
		if call := e.AsCall(); e.Kind() == ast.CallKind && slices.Contains([]string{"matches", "find", "findAll"}, call.FunctionName()) {
			for _, arg := range call.Args() {
				patterns += patternsCost(arg)
			}
		}
	}))
	if !loops {
		branching = 1 // only a macro's variable lets one type appear twice in another
	}
	depth := typeDepth(root)
	return nodes*nodes/8 + nodes*depth*depth*branching/4 + patterns
}

// mayDoubleAType reports whether the checker may infer a map whose keys have a compound type.
func mayDoubleAType(e ast.Expr) bool {
	switch e.Kind() {
	case ast.MapKind:
		entries := e.AsMap().Entries()
		return len(entries) == 0 || entries[0].AsMapEntry().Key().Kind() != ast.LiteralKind
	case ast.CallKind:
		call := e.AsCall()
		return (call.FunctionName() == operators.Index || call.FunctionName() == operators.OptIndex) && call.Args()[1].Kind() != ast.LiteralKind
	}
	return false
}

// typeDepth bounds how deeply an expression's types nest, by counting all that can wrap one.
func typeDepth(root ast.Expr) float64 {
	depth := 1.0
	ast.PreOrderVisit(root, ast.NewExprVisitor(func(e ast.Expr) {
		wraps := false
		switch e.Kind() {
		case ast.ListKind:
			wraps = slices.ContainsFunc(e.AsList().Elements(), func(item ast.Expr) bool { return item.Kind() != ast.LiteralKind })
		case ast.MapKind:
			wraps = true
		case ast.CallKind:
			wraps = slices.Contains([]string{"of", "ofNonZeroValue", "type"}, e.AsCall().FunctionName()) || mayDoubleAType(e)
		}
		if wraps {
			depth++
		}
	}))
	return depth
}

// patternsCost is for the string literals in an argument, which are compiled as regular expressions.
func patternsCost(arg ast.Expr) (cost float64) {
	ast.PreOrderVisit(arg, ast.NewExprVisitor(func(e ast.Expr) {
		if pattern, isText := e.AsLiteral().(types.String); isText {
			cost += patternCost(string(pattern))
		}
	}))
	return cost
}

var ignoresCase = regexp.MustCompile(`\(\?[a-zA-Z]*i`)

func patternCost(pattern string) float64 {
	// Parsing alone is slow for Unicode's classes and, where case is ignored, for its ranges.
	cost := 2000 * float64(strings.Count(pattern, `\p`)+strings.Count(pattern, `\P`))
	if ignoresCase.MatchString(pattern) && (strings.Contains(pattern, `\x{`) || utf8.RuneCountInString(pattern) < len(pattern)) {
		cost += 30_000 * float64(strings.Count(pattern, "-"))
	}
	if cost > compileBudget {
		return cost
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return cost // the compiler reports it
	}
	return cost + 3*programSize(parsed)
}

// programSize counts a pattern's instructions with its repeats written out, and its classes' ranges.
func programSize(pattern *syntax.Regexp) float64 {
	size := 1 + float64(len(pattern.Rune))
	for _, part := range pattern.Sub {
		size += programSize(part)
	}
	return size * float64(max(1, pattern.Min, pattern.Max))
}
