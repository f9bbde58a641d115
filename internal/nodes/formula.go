package nodes

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"mote/internal/effect"
	"mote/internal/kernel"
)

var _ = declare("value.formula", "Formula", "A number, vector or colour given by a formula. It sees the particle's attributes, the effect's "+
	"parameters, and whichever of `a`, `b`, `c` and `d` are set.", func(n *definition) {
	formula := n.formula("0", "Such as `sin(t) * a` or `y > 2 ? color : vec(1, 0, 0)`.")
	var wired []anyInput
	for _, name := range []string{"a", "b", "c", "d"} {
		wired = append(wired, n.anything(name, 0, "A value for the formula to read.", optional("not used")))
	}
	n.gives(Any, func(p *particle) value { return formula.At(p, wired...) })
})

type formulaInput struct{ socket }

func (n *definition) formula(fallback, help string) formulaInput {
	return formulaInput{n.input("formula", Formula, effect.TextOf(fallback), help, nil)}
}

// At lowers the formula. The inputs given can be read in it by name.
func (in formulaInput) At(p *particle, wired ...anyInput) value {
	l := lowering{p: p, input: in.Input, text: in.Literal(p).Text, wired: wired}
	tree, cause := p.c.parseFormula(l.text)
	if cause != "" {
		return value{p.b.Const(0)}
	}
	v := l.lower(tree)
	if p.node.def.value == nil {
		v = v.each(kernel.Float.Narrow)
	}
	return p.expectFinite(v)
}

// parserSettings make every call a plain one, whatever the parser's own library calls a function.
var parserSettings = func() *conf.Config {
	settings := conf.CreateNew()
	for name := range settings.Builtins {
		settings.Disabled[name] = true
	}
	return settings
}()

// parseFormula returns a formula's tree, or what is wrong with its syntax.
func (c *compiler) parseFormula(text string) (ast.Node, string) {
	const longest = 1 << 14
	if tree := cmp.Or(c.formulas[text], c.earlierFormulas[0][text], c.earlierFormulas[1][text]); tree != nil {
		c.formulas[text] = tree
		return tree, ""
	}
	if len(text) > longest {
		return nil, fmt.Sprintf("a formula may be at most %d characters long", longest)
	}
	if strings.TrimSpace(text) == "" {
		return nil, "the formula is empty"
	}
	tree, err := parser.ParseWithConfig(text, parserSettings)
	if fault, ok := errors.AsType[*file.Error](err); ok {
		if strings.HasSuffix(fault.Message, "EOF") {
			return nil, pointAt(text, len([]rune(text)), "the formula ends too soon")
		}
		return nil, pointAt(text, fault.From, tidySyntaxError(fault.Message))
	} else if err != nil {
		return nil, err.Error()
	}
	c.formulas[text] = tree.Node
	return tree.Node, ""
}

// tidySyntaxError turns the parser's `unexpected token Operator("*")` into `unexpected "*"`.
func tidySyntaxError(message string) string {
	if rest, ok := strings.CutPrefix(message, "unexpected token "); ok {
		if _, token, ok := strings.Cut(rest, "("); ok {
			return "unexpected " + strings.TrimSuffix(token, ")")
		}
	}
	return message
}

// pointAt puts a character's place, counted in runes, before a cause.
func pointAt(text string, offset int, cause string) string {
	runes := []rune(text)
	before := string(runes[:min(max(offset, 0), len(runes))])
	column := len([]rune(before[strings.LastIndexByte(before, '\n')+1:])) + 1
	if line := strings.Count(before, "\n"); line > 0 {
		return fmt.Sprintf("column %d of line %d: %s", column, line+1, cause)
	}
	return fmt.Sprintf("column %d: %s", column, cause)
}

// lowering turns one formula's tree into IR.
type lowering struct {
	p       *particle
	input   *Input
	text    string
	wired   []anyInput
	numbers int
	failed  bool
}

// fail reports only a formula's first fault, since the others tend to follow from it.
func (l *lowering) fail(at ast.Node, cause string) value {
	if !l.failed {
		l.p.fail(l.input, pointAt(l.text, at.Location().From, cause))
	}
	l.failed = true
	return value{l.p.b.Const(0)}
}

// number is a parameter, so that retyping it compiles no shader.
func (l *lowering) number(n float64) value {
	l.numbers++
	return value{l.p.b.Param(l.p.node.id+".formula#"+strconv.Itoa(l.numbers), n)}
}

func (l *lowering) lower(tree ast.Node) value {
	if !l.p.c.descend(l.p.node) {
		l.failed = true
		return value{l.p.b.Const(0)}
	}
	defer l.p.c.ascend()
	switch n := tree.(type) {
	case *ast.IntegerNode:
		return l.number(float64(n.Value))
	case *ast.FloatNode:
		return l.number(n.Value)
	case *ast.BoolNode:
		return value{l.p.b.Bool(n.Value).Float()}
	case *ast.IdentifierNode:
		return l.name(n, n.Value)
	case *ast.MemberNode:
		return l.member(n)
	case *ast.UnaryNode:
		return l.unary(n)
	case *ast.BinaryNode:
		return l.binary(n)
	case *ast.ConditionalNode:
		return choose(l.truth(n.Cond), l.lower(n.Exp1), l.lower(n.Exp2))
	case *ast.ArrayNode:
		return l.call(n, "vec", n.Nodes)
	case *ast.BuiltinNode:
		return l.call(n, n.Name, n.Arguments)
	case *ast.CallNode:
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok {
			return l.call(callee, callee.Value, n.Arguments)
		}
	}
	return l.fail(tree, "this has no meaning in a formula")
}

func (l *lowering) scalar(tree ast.Node) kernel.Float {
	v := l.lower(tree)
	if len(v) > 1 {
		l.fail(tree, "expected a number here, not "+v.noun())
	}
	return v[0]
}

func (l *lowering) truth(tree ast.Node) kernel.Mask { return value{l.scalar(tree)}.truth() }

func (l *lowering) name(at ast.Node, name string) value {
	for _, in := range l.wired {
		if in.Name == name && in.IsSet(l.p) {
			return in.At(l.p)
		}
	}
	v, cause := l.p.lookup(name)
	if constant, ok := map[string]float64{"pi": math.Pi, "tau": 2 * math.Pi, "e": math.E}[name]; ok && (cause != "" || name == "pi") {
		return value{l.p.b.Const(constant)}
	}
	if cause != "" {
		return l.fail(at, cause)
	}
	return v
}

func (l *lowering) member(n *ast.MemberNode) value {
	property, ok := n.Property.(*ast.StringNode)
	if !ok {
		return l.fail(n, "components are written .x, .y and .z")
	}
	if owner, ok := n.Node.(*ast.IdentifierNode); ok && (owner.Value+"." == parentPrefix || owner.Value+"." == groupInputPrefix) {
		return l.name(owner, owner.Value+"."+property.Value)
	}
	v, cause := component(l.lower(n.Node), property.Value)
	if cause != "" {
		return l.fail(n, cause)
	}
	return v
}

func (l *lowering) unary(n *ast.UnaryNode) value {
	switch n.Operator {
	case "-":
		return l.lower(n.Node).each(kernel.Float.Neg)
	case "+":
		return l.lower(n.Node)
	}
	return value{l.truth(n.Node).Not().Float()}
}

func (l *lowering) binary(n *ast.BinaryNode) value {
	switch n.Operator {
	case "&&", "and":
		return value{l.truth(n.Left).And(l.truth(n.Right)).Float()}
	case "||", "or":
		return value{l.truth(n.Left).Or(l.truth(n.Right)).Float()}
	}
	if compare := comparisons[n.Operator]; compare != nil {
		return value{compare(l.scalar(n.Left), l.scalar(n.Right)).Float()}
	}
	if f, ok := findFunction(strings.Replace(n.Operator, "**", "^", 1)); ok {
		return f.apply([]value{l.lower(n.Left), l.lower(n.Right)})
	}
	return l.fail(n, fmt.Sprintf("%q has no meaning in a formula", n.Operator))
}

func (l *lowering) call(at ast.Node, name string, arguments []ast.Node) value {
	if name == "vec" {
		return l.vector(at, arguments)
	}
	f, ok := findFunction(name)
	if !ok {
		return l.fail(at, fmt.Sprintf("there is no function %q%s", name, suggestion(name, append(functionNames(), "vec"))))
	}
	args := make([]value, len(arguments))
	for i, argument := range arguments {
		args[i] = l.lower(argument)
	}
	for (name == "min" || name == "max") && len(args) > 2 {
		args = append(args[2:], f.apply(args[:2]))
	}
	if name == "noise" && len(args) == 3 {
		args = []value{{args[0][0], args[1][0], args[2][0]}}
	}
	if len(args) != len(f.args) {
		return l.fail(at, fmt.Sprintf("it is written %s(%s), but is given %d", name, strings.Join(f.args, ", "), len(args)))
	}
	return f.apply(args)
}

// vector joins its arguments' components: one number fills a vector, and four make a colour.
func (l *lowering) vector(at ast.Node, arguments []ast.Node) value {
	var joined value
	for _, argument := range arguments {
		joined = append(joined, l.lower(argument)...)
	}
	switch len(joined) {
	case 1:
		return joined.as(3)
	case 3, 4:
		return joined
	}
	return l.fail(at, fmt.Sprintf("a vector takes 3 numbers and a colour 4, not %d", len(joined)))
}
