package nodes

import (
	"math"
	"slices"

	"mote/internal/compile/wire"
	"mote/internal/kernel"
)

// function is something that formulas can call and the maths node can apply.
type function struct {
	name     string
	operator string // how formulas write it, if they have a sign for it
	args     []string
	doc      string
	apply    func(v []value) wire.Value
}

type float = kernel.Float

func unary(name, doc string, f func(x float) float) function {
	return function{name, "", []string{"a"}, doc, func(v []value) value { return v[0].Each(f) }}
}

func binary(name, operator, doc string, f func(a, b float) float) function {
	return function{name, operator, []string{"a", "b"}, doc, func(v []value) value { return v[0].With(v[1], f) }}
}

func ternary(name string, args []string, doc string, f func(a, b, c float) float) function {
	return function{name, "", args, doc, func(v []value) value {
		return wire.Componentwise(func(x []float) float { return f(x[0], x[1], x[2]) }, v...)
	}}
}

func onVectors(name string, arity int, doc string, f func(a, b kernel.Vec3) value) function {
	return function{name, "", []string{"a", "b"}[:arity], doc, func(v []value) value { return f(v[0].Vec(), v[arity-1].Vec()) }}
}

func sine(x float) float {
	sin, _ := x.SinCos()
	return sin
}

func cosine(x float) float {
	_, cos := x.SinCos()
	return cos
}

func remainder(a, b float) float { return a.Sub(a.Div(b).Floor().Mul(b)).Narrow() }

func randomOf(x float) float {
	// Adding to the bits keeps 0 from hashing to 0, and the select makes -0 the same.
	rounded := x.Narrow()
	key := rounded.IsZero().Not().Keep(rounded).Bits().AddConst(0x9e3779b9)
	if x.IsWide() {
		// Late times that round to one float32 still differ, to a ten-thousandth.
		coarse, fine := x.Parts()
		key = key.Add(coarse.Sub(rounded).Add(fine).MulConst(1e4).Round().ToInt().Hash())
	}
	return key.Hash().Unit()
}

// magnitude is a vector's length, or a number's size.
func magnitude(v value) value {
	if len(v) == 1 {
		return value{v[0].Abs()}
	}
	return value{v.Vec().Length()}
}

// functions work on each component, unless they are about vectors. Angles are in radians.
var functions = []function{
	binary("add", "+", "a + b", float.Add),
	binary("subtract", "-", "a - b", float.Sub),
	binary("multiply", "*", "a · b", float.Mul),
	binary("divide", "/", "a / b", float.Div),
	binary("mod", "%", "The remainder, with the sign of b.", remainder),
	binary("pow", "^", "a to the power b. A negative a needs a whole b.", float.Pow),
	binary("min", "", "The smaller. A formula may give it more than two.", float.Min),
	binary("max", "", "The larger. A formula may give it more than two.", float.Max),
	ternary("clamp", []string{"a", "low", "high"}, "a, held between two bounds.",
		func(a, low, high float) float { return a.Max(low).Min(high) }),
	ternary("mix", []string{"a", "b", "share"}, "a at 0 and b at 1. Also called `lerp`.", float.Lerp),
	ternary("smoothstep", []string{"from", "to", "a"}, "Eases from 0 to 1 as a goes between two values.",
		func(from, to, a float) float { return a.Sub(from).Div(to.Sub(from)).Saturate().Ease() }),
	binary("step", "", "0 while b is below a, and then 1.", func(edge, x float) float { return edge.LessEq(x).Float() }),
	unary("saturate", "a, held between 0 and 1.", float.Saturate),
	unary("abs", "Its size.", float.Abs),
	unary("sign", "-1, 0 or 1.", func(x float) float { return x.Above(0).Float().Sub(x.Below(0).Float()) }),
	unary("floor", "Rounded down.", float.Floor),
	unary("ceil", "Rounded up.", func(x float) float { return x.Neg().Floor().Neg() }),
	unary("round", "Rounded to the nearest, with halves away from zero.", float.Round),
	unary("trunc", "Rounded towards zero.", func(x float) float { return x.Below(0).Select(x.Neg().Floor().Neg(), x.Floor()) }),
	unary("fract", "a - floor(a)", float.Fract),
	unary("sqrt", "The square root.", float.Sqrt),
	unary("cbrt", "The cube root.", func(x float) float {
		root := x.Abs().Log2().MulConst(1.0 / 3).Exp2()
		return x.Below(0).Select(root.Neg(), root)
	}),
	binary("hypot", "", "√(a² + b²)", func(a, b float) float { return a.Square().Add(b.Square()).Sqrt() }),
	unary("exp", "e to the power a.", float.Exp),
	unary("exp2", "2 to the power a.", float.Exp2),
	unary("log", "The natural logarithm. Also called `ln`.", float.Log),
	unary("log2", "The logarithm to base 2.", float.Log2),
	unary("log10", "The logarithm to base 10.", func(x float) float { return x.Log2().MulConst(math.Ln2 / math.Ln10) }),
	unary("sin", "The sine.", sine),
	unary("cos", "The cosine.", cosine),
	unary("tan", "The tangent.", func(x float) float { return sine(x).Div(cosine(x)) }),
	unary("asin", "The inverse sine.", func(x float) float { return inverseTrig(x, x, x.Square().OneMinus().Sqrt()) }),
	unary("acos", "The inverse cosine.", func(x float) float { return inverseTrig(x, x.Square().OneMinus().Sqrt(), x) }),
	unary("atan", "The inverse tangent.", func(x float) float { return x.Atan2(x.Builder().Const(1)) }),
	binary("atan2", "", "The angle of the point (b, a).", float.Atan2),
	unary("sinh", "The hyperbolic sine.", func(x float) float { return x.Exp().Sub(x.Neg().Exp()).MulConst(0.5) }),
	unary("cosh", "The hyperbolic cosine.", func(x float) float { return x.Exp().Add(x.Neg().Exp()).MulConst(0.5) }),
	unary("tanh", "The hyperbolic tangent.",
		func(x float) float { return x.MulConst(2).Exp().AddConst(1).Inverse().MulConst(2).OneMinus() }),
	unary("radians", "Degrees as radians.", func(x float) float { return x.MulConst(math.Pi / 180) }),
	unary("degrees", "Radians as degrees.", func(x float) float { return x.MulConst(180 / math.Pi) }),
	{"length", "", []string{"a"}, "A vector's length.", func(v []value) value { return magnitude(v[0]) }},
	{"distance", "", []string{"a", "b"}, "The distance between two points.",
		func(v []value) value { return magnitude(v[0].With(v[1], float.Sub)) }},
	onVectors("normalize", 1, "A vector's direction, or zero if it has none.",
		func(a, _ kernel.Vec3) value { return wire.FromVec(a.Unit()) }),
	onVectors("dot", 2, "The dot product.", func(a, b kernel.Vec3) value { return value{a.Dot(b)} }),
	onVectors("cross", 2, "The cross product.", func(a, b kernel.Vec3) value { return wire.FromVec(a.Cross(b)) }),
	onVectors("reflect", 2, "a mirrored in the plane whose normal is b.", func(a, b kernel.Vec3) value {
		return wire.FromVec(a.Across(b.Unit()).ScaleConst(2).Sub(a))
	}),
	onVectors("rotate", 2, "a turned by b's degrees about X, then Y, then Z.",
		func(a, b kernel.Vec3) value { return wire.FromVec(kernel.Euler(b).Apply(a)) }),
	onVectors("noise", 1, "Smooth noise from -1 to 1 at a point.",
		func(a, _ kernel.Vec3) value { return value{kernel.Noise(a, a[0].Builder().Int(0))} }),
	unary("random", "A number from 0 to 1 that depends on a alone, such as `random(ordinal)` for one per emission.", randomOf),
	{"hsv", "", []string{"hue", "saturation", "value"}, "A colour. The hue goes once round from 0 to 1.", hsv},
}

var functionAliases = map[string]string{"lerp": "mix", "ln": "log"}

// inverseTrig keeps the NaN of an argument beyond ±1.
func inverseTrig(x, rise, run float) float {
	return x.Abs().Above(1).Select(x.Builder().Const(math.NaN()), rise.Atan2(run))
}

func hsv(v []value) value {
	color := make(value, 3)
	for i := range color {
		pure := v[0][0].AddConst(float64(3-i) / 3).Fract().MulConst(6).AddConst(-3).Abs().AddConst(-1).Saturate()
		color[i] = pure.AddConst(-1).Mul(v[1][0]).AddConst(1).Mul(v[2][0])
	}
	return color.As(4)
}

func findFunction(name string) (function, bool) {
	if full, ok := functionAliases[name]; ok {
		name = full
	}
	i := slices.IndexFunc(functions, func(f function) bool { return f.name == name || f.operator == name })
	if i < 0 {
		return function{}, false
	}
	return functions[i], true
}

func functionNames() []string {
	names := make([]string, len(functions))
	for i, f := range functions {
		names[i] = f.name
	}
	return names
}

var comparisons = map[string]func(a, b float) kernel.Mask{
	"<": float.Less, "<=": float.LessEq, "==": float.Equal,
	">": func(a, b float) kernel.Mask { return b.Less(a) }, ">=": func(a, b float) kernel.Mask { return b.LessEq(a) },
	"!=": func(a, b float) kernel.Mask { return a.Equal(b).Not() },
}

// choose picks between values of any widths.
func choose(condition kernel.Mask, yes, no value) value {
	width := max(len(yes), len(no))
	return yes.As(width).With(no.As(width), condition.Select)
}
