package access

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
)

// CEL limits what an expression costs to run, but not what it costs to compile, and a
// compilation cannot be interrupted. The type checker's time grows with the square of an
// expression's size and of its types' depth, and each .map(x, {x: x}) doubles a type.
// So the cost is estimated from the syntax tree first, in units of about a microsecond.
const (
	maxExpressionBytes = 4 << 10

	// compileBudget is the most that all of a spec's expressions may cost together.
	compileBudget = 500_000

	costPerExpression  = 400
	costPerByte        = 8
	costPerParenthesis = 16
)

// compileCost estimates the time that the type checker and the regular expressions of one expression take.
func compileCost(root ast.Expr) float64 {
	var nodes, patterns float64
	loops, branching, depth := false, 1.0, 1.0
	ast.PreOrderVisit(root, ast.NewExprVisitor(func(e ast.Expr) {
		nodes++
		loops = loops || e.Kind() == ast.ComprehensionKind
		if mayDoubleAType(e) {
			branching *= 2
		}
		if mayWrapAType(e) {
			depth++
		}
		if call := e.AsCall(); e.Kind() == ast.CallKind && slices.Contains([]string{"matches", "find", "findAll"}, call.FunctionName()) {
			for _, arg := range call.Args() {
				patterns += patternsCost(arg)
			}
		}
	}))
	if !loops {
		branching = 1 // Only a macro's variable lets one type appear twice in another.
	}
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

// mayWrapAType reports whether a node can nest one type in another. The number of such nodes
// is an upper bound on the depth of an expression's types.
func mayWrapAType(e ast.Expr) bool {
	switch e.Kind() {
	case ast.ListKind:
		return slices.ContainsFunc(e.AsList().Elements(), func(item ast.Expr) bool { return item.Kind() != ast.LiteralKind })
	case ast.CallKind:
		return slices.Contains([]string{"of", "ofNonZeroValue", "type"}, e.AsCall().FunctionName()) || mayDoubleAType(e)
	}
	return e.Kind() == ast.MapKind
}

// patternsCost sums the cost of the string literals in an argument, which CEL compiles as regular expressions.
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
	// Even parsing is slow for Unicode classes, and for Unicode ranges in a pattern that ignores
	// case. So those are counted in the text, before the pattern is parsed.
	cost := 2000 * float64(strings.Count(pattern, `\p`)+strings.Count(pattern, `\P`))
	if ignoresCase.MatchString(pattern) && (strings.Contains(pattern, `\x{`) || utf8.RuneCountInString(pattern) < len(pattern)) {
		cost += 30_000 * float64(strings.Count(pattern, "-"))
	}
	if cost > compileBudget {
		return cost
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return cost // The CEL compiler reports the syntax error.
	}
	return cost + 3*programSize(parsed)
}

// programSize counts a pattern's instructions and the ranges of its classes, with each repetition expanded.
func programSize(pattern *syntax.Regexp) float64 {
	size := 1 + float64(len(pattern.Rune))
	for _, part := range pattern.Sub {
		size += programSize(part)
	}
	return size * float64(max(1, pattern.Min, pattern.Max))
}
