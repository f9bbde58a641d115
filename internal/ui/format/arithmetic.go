package format

import (
	"math"
	"strconv"
	"strings"

	"mote/internal/formula"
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
		"%":  func(a, b float64) float64 { return a - math.Floor(a/b)*b },
		"//": func(a, b float64) float64 { return math.Floor(a / b) }, "^": math.Pow,
	}
)

// RelativeTo spells out text that changes a field's number, such as "*2" or "-=1". A leading sign is only a sign.
func RelativeTo(current float64, text string) string {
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
	tree, err := formula.Parse(strings.ToLower(strings.ReplaceAll(text, ",", ".")))
	if err != nil {
		return math.NaN()
	}
	// Fifteen digits make 0.1*3 the 0.3 that was meant.
	n, _ := strconv.ParseFloat(strconv.FormatFloat(evaluate(tree), 'g', 15, 64), 64)
	return n
}

func evaluate(n *formula.Node) float64 {
	constant, isConstant := typedConstants[n.Text]
	switch {
	case n.Kind == formula.Number:
		return n.Number
	case n.Kind == formula.Name && isConstant:
		return constant
	case n.Kind == formula.Unary && n.Text == "-":
		return 0 - evaluate(n.Args[0])
	case n.Kind == formula.Binary && typedOperators[n.Text] != nil:
		return typedOperators[n.Text](evaluate(n.Args[0]), evaluate(n.Args[1]))
	case n.Kind == formula.Call && typedFunctions[n.Text] != nil && len(n.Args) == 1:
		return typedFunctions[n.Text](evaluate(n.Args[0]))
	}
	return math.NaN()
}
