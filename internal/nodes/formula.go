package nodes

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/effect"
	"mote/internal/formula"
	"mote/internal/kernel"
)

var _ = declare("value.formula", "Formula", "A number, vector or colour given by a formula. It sees the particle's attributes, "+
	"the effect's parameters, and whichever of `a`, `b`, `c` and `d` are set.", func(n *definition) {
	n.SearchWords = "expression code equation"
	text := formulaSocket(n, "0", "Such as `sin(t) * a` or `y > 2 ? color : vec(1, 0, 0)`.")
	var wired []lower.AnyInput
	for _, name := range []string{"a", "b", "c", "d"} {
		wired = append(wired, n.Anything(name, 0, "A value for the formula to read.", optional("not used")))
	}
	n.Gives(schema.Any, func(p *particle) value { return text.At(p, wired...) })
})

type formulaInput struct{ lower.Socket }

func formulaSocket(n *definition, fallback, help string) formulaInput {
	return formulaInput{n.AddInput("formula", schema.Formula, effect.TextOf(fallback), help, nil)}
}

// At lowers the formula. The inputs given can be read in it by name.
func (in formulaInput) At(p *particle, wired ...lower.AnyInput) value {
	l := lowering{p: p, input: in.Input, text: in.Literal(p).Text, wired: wired}
	tree, cause := p.Compiler.ParseFormula(l.text)
	if cause != "" {
		return value{p.B.Const(0)}
	}
	v := l.lower(tree)
	if !p.Node.Type.GivesValue() {
		v = v.Each(kernel.Float.Narrow)
	}
	return p.ExpectFinite(v)
}

// lowering turns one formula's tree into IR.
type lowering struct {
	p       *lower.Particle
	input   *schema.Input
	text    string
	wired   []lower.AnyInput
	numbers int
	failed  bool
}

// fail reports only a formula's first fault, since the others tend to follow from it.
func (l *lowering) fail(at *formula.Node, cause string) value {
	if !l.failed {
		l.p.Fail(l.input, formula.ErrorAt(l.text, at.Offset, cause).Error())
	}
	l.failed = true
	return value{l.p.B.Const(0)}
}

// number is a parameter, so that retyping it compiles no shader.
func (l *lowering) number(n float64) value {
	l.numbers++
	return value{l.p.B.Param(l.p.Node.ID+".formula#"+strconv.Itoa(l.numbers), n)}
}

func (l *lowering) lower(tree *formula.Node) value {
	if !l.p.Compiler.Budget.Descend(l.p.Node) {
		l.failed = true
		return value{l.p.B.Const(0)}
	}
	defer l.p.Compiler.Budget.Ascend()
	switch tree.Kind {
	case formula.Number:
		return l.number(tree.Number)
	case formula.Name:
		return l.name(tree, tree.Text)
	case formula.Component:
		return l.member(tree)
	case formula.Unary:
		return l.unary(tree)
	case formula.Binary:
		return l.binary(tree)
	case formula.Choice:
		return choose(l.truth(tree.Args[0]), l.lower(tree.Args[1]), l.lower(tree.Args[2]))
	default:
		return l.call(tree, tree.Text, tree.Args)
	}
}

func (l *lowering) scalar(tree *formula.Node) kernel.Float {
	v := l.lower(tree)
	if len(v) > 1 {
		l.fail(tree, "expected a number here, not "+v.Noun())
	}
	return v[0]
}

func (l *lowering) truth(tree *formula.Node) kernel.Mask { return value{l.scalar(tree)}.Truth() }

func (l *lowering) name(at *formula.Node, name string) value {
	if name == "true" || name == "false" {
		return value{l.p.B.Bool(name == "true").Float()}
	}
	for _, in := range l.wired {
		if in.Name == name && in.IsSet(l.p) {
			return in.At(l.p)
		}
	}
	v, cause := l.p.Names().Lookup(name)
	constant, ok := map[string]float64{"pi": math.Pi, "tau": 2 * math.Pi, "e": math.E}[name]
	if ok && (cause != "" || name == "pi") {
		return value{l.p.B.Const(constant)}
	}
	if cause != "" {
		return l.fail(at, cause)
	}
	return v
}

func (l *lowering) member(n *formula.Node) value {
	owner := n.Args[0]
	prefix := owner.Text + "."
	ofSurface := owner.Text == schema.SurfaceName && !l.p.Names().Has(owner.Text)
	if owner.Kind == formula.Name && (prefix == schema.ParentPrefix || prefix == schema.GroupInputPrefix || ofSurface) {
		return l.name(owner, prefix+n.Text)
	}
	v, cause := wire.Component(l.lower(owner), n.Text)
	if cause != "" {
		return l.fail(n, cause)
	}
	return v
}

func (l *lowering) unary(n *formula.Node) value {
	if n.Text == "-" {
		return l.lower(n.Args[0]).Each(kernel.Float.Neg)
	}
	return value{l.truth(n.Args[0]).Not().Float()}
}

func (l *lowering) binary(n *formula.Node) value {
	left, right := n.Args[0], n.Args[1]
	switch n.Text {
	case "&&":
		return value{l.truth(left).And(l.truth(right)).Float()}
	case "||":
		return value{l.truth(left).Or(l.truth(right)).Float()}
	case "//":
		return l.lower(left).With(l.lower(right), func(a, b float) float { return a.Div(b).Floor() })
	}
	if compare := comparisons[n.Text]; compare != nil {
		return value{compare(l.scalar(left), l.scalar(right)).Float()}
	}
	f, _ := findFunction(n.Text)
	return f.apply([]value{l.lower(left), l.lower(right)})
}

func (l *lowering) call(at *formula.Node, name string, arguments []*formula.Node) value {
	if name == "vec" {
		return l.vector(at, arguments)
	}
	f, ok := findFunction(name)
	if !ok {
		return l.fail(at, fmt.Sprintf("there is no function %q%s", name, schema.Suggestion(name, append(functionNames(), "vec"))))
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
func (l *lowering) vector(at *formula.Node, arguments []*formula.Node) value {
	var joined wire.Value
	for _, argument := range arguments {
		joined = append(joined, l.lower(argument)...)
	}
	switch len(joined) {
	case 1:
		return joined.As(3)
	case 3, 4:
		return joined
	}
	return l.fail(at, fmt.Sprintf("a vector takes 3 numbers and a colour 4, not %d", len(joined)))
}
