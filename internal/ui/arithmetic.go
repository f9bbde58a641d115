package ui

import (
	"math"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
)

var (
	typedConstants = map[string]float64{"pi": math.Pi, "tau": 2 * math.Pi, "e": math.E}
	typedFunctions = map[string]func(float64) float64{
		"sqrt": math.Sqrt, "abs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "round": math.Round,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "exp": math.Exp, "log": math.Log,
		"radians": func(n float64) float64 { return n * math.Pi / 180 },
		"degrees": func(n float64) float64 { return n * 180 / math.Pi },
	}
	typedOperators = map[string]func(a, b float64) float64{
		"+": func(a, b float64) float64 { return a + b }, "-": func(a, b float64) float64 { return a - b },
		"*": func(a, b float64) float64 { return a * b }, "/": func(a, b float64) float64 { return a / b },
		"%": math.Mod, "^": math.Pow, "**": math.Pow,
	}
)

// relativeTo spells out text that changes a field's number, such as "*2" or "-=1". A leading sign is only a sign.
func relativeTo(current float64, text string) string {
	trimmed := strings.TrimSpace(text)
	for _, prefix := range []string{"+=", "-=", "*=", "/=", "*", "/", "^"} {
		if rest, found := strings.CutPrefix(trimmed, prefix); found {
			return "(" + strconv.FormatFloat(current, 'g', -1, 64) + ")" + prefix[:1] + "(" + rest + ")"
		}
	}
	return text
}

// calculate works out arithmetic, in the syntax of formulas. It returns NaN for anything else.
func calculate(text string) float64 {
	tree, err := parser.Parse(strings.ToLower(strings.ReplaceAll(text, ",", ".")))
	if err != nil {
		return math.NaN()
	}
	// Fifteen digits make 0.1*3 the 0.3 that was meant.
	n, _ := strconv.ParseFloat(strconv.FormatFloat(evaluate(tree.Node), 'g', 15, 64), 64)
	return n
}

func evaluate(tree ast.Node) float64 {
	call := func(name string, arguments []ast.Node) float64 {
		if f := typedFunctions[name]; f != nil && len(arguments) == 1 {
			return f(evaluate(arguments[0]))
		}
		return math.NaN()
	}
	switch n := tree.(type) {
	case *ast.IntegerNode:
		return float64(n.Value)
	case *ast.FloatNode:
		return n.Value
	case *ast.IdentifierNode:
		if constant, known := typedConstants[n.Value]; known {
			return constant
		}
	case *ast.UnaryNode:
		if n.Operator == "-" || n.Operator == "+" {
			return typedOperators[n.Operator](0, evaluate(n.Node))
		}
	case *ast.BinaryNode:
		if operate := typedOperators[n.Operator]; operate != nil {
			return operate(evaluate(n.Left), evaluate(n.Right))
		}
	case *ast.BuiltinNode:
		return call(n.Name, n.Arguments)
	case *ast.CallNode:
		return call(n.Callee.String(), n.Arguments)
	}
	return math.NaN()
}
