package nodes

import (
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
)

var _ = declare("value.constant", "Constant", "One number, vector or colour, for several inputs to share.", func(n *definition) {
	n.SearchWords = "number float scalar literal"
	n.Gives(schema.Any, n.Anything("value", 0, "What it gives.").At)
})

var _ = declare("value.math", "Maths", "Applies one of the functions that formulas have, to numbers, vectors or colours. "+
	"Angles are in radians.", func(n *definition) {
	n.SearchWords = "arithmetic operator calculate"
	operation := n.Choice("operation", "The function. It takes as many of `a`, `b` and `c` as it needs.", functionNames()...)
	args := []lower.AnyInput{
		n.Anything("a", 0, "The first argument."),
		n.Anything("b", 0, "The second.", takesAtLeast(2)),
		n.Anything("c", 0, "The third.", takesAtLeast(3)),
	}
	n.Passages = mathsPassages()
	n.Gives(schema.Any, func(p *particle) value {
		f, _ := findFunction(operation.At(p))
		values := make([]value, len(f.args))
		for i := range values {
			values[i] = args[i].At(p)
		}
		return p.ExpectFinite(f.apply(values))
	})
})

var _ = declare("value.vector", "Vector", "Joins three numbers.", func(n *definition) {
	n.SearchWords = "combine append xyz"
	x, y, z := n.Float("x", 0, "To the right."), n.Float("y", 0, "Up."), n.Float("z", 0, "Towards the viewer.")
	n.Gives(schema.Vector, func(p *particle) value { return value{x.At(p), y.At(p), z.At(p)} })
})

var _ = declare("value.color", "Colour", "A colour, with its brightness and opacity scaled.", func(n *definition) {
	n.SearchWords = "colour rgb hsv tint hue"
	color := n.Color("The colour to start from.")
	brightness := n.Float("brightness", 1, "Multiplies red, green and blue.", slider(0, 10))
	opacity := n.Float("opacity", 1, "Multiplies alpha.", slider(0, 1))
	n.Gives(schema.Color, func(p *particle) value {
		return append(wire.FromVec(color.At(p).Vec().Scale(brightness.At(p))), color.At(p)[3].Mul(opacity.At(p)))
	})
})

var _ = declare("value.split", "Split", "Takes a vector or a colour apart. A vector's `w` is 1.", func(n *definition) {
	n.SearchWords = "separate break xyz components"
	whole := n.Anything("value", 0, "What is split.")
	n.Outputs = []schema.Output{
		{Name: "x", Kind: schema.Float}, {Name: "y", Kind: schema.Float},
		{Name: "z", Kind: schema.Float}, {Name: "w", Kind: schema.Float},
	}
	n.Value = func(p *particle, output int) value { return value{whole.At(p).As(4)[output]} }
})

var _ = declare("value.compare", "Compare", "Whether one number is less than, "+
	"equal to or greater than another.", func(n *definition) {
	n.SearchWords = "boolean logic threshold"
	a := n.Float("a", 0, "The left side.")
	operation := n.Choice("operation", "The test.", ">", ">=", "<", "<=", "==", "!=")
	b := n.Float("b", 0, "The right side.")
	n.Gives(schema.Bool, func(p *particle) value {
		return value{comparisons[operation.At(p)](a.At(p), b.At(p)).Float()}
	})
})

var _ = declare("value.switch", "Switch", "One of two values, chosen for each particle.", func(n *definition) {
	n.SearchWords = "branch select if else"
	condition := n.Boolean("condition", false, "Which to give.")
	yes, no := n.Anything("if_true", 1, "Given where the condition holds."), n.Anything("if_false", 0, "Given elsewhere.")
	n.Gives(schema.Any, func(p *particle) value {
		// What goes wrong in the branch not taken is no fault.
		taken := condition.At(p)
		return choose(taken, yes.At(p.Where(taken)), no.At(p.Where(taken.Not())))
	})
})

var _ = declare("value.remap", "Remap", "Maps one range onto another.", func(n *definition) {
	n.SearchWords = "map range fit rescale"
	x := n.Anything("value", 0, "What is mapped.")
	fromMin, fromMax := n.Anything("from_min", 0, "This becomes `to_min`."), n.Anything("from_max", 1, "This becomes `to_max`.")
	toMin, toMax := n.Anything("to_min", 0, "The start of the new range."), n.Anything("to_max", 1, "Its end.")
	clamp := n.Boolean("clamp", true, "Stay within the new range.")
	n.Gives(schema.Any, func(p *particle) value {
		return wire.Componentwise(func(v []kernel.Float) kernel.Float {
			share := v[2].Equal(v[1]).Select(v[1].LessEq(v[0]).Float(), v[0].Sub(v[1]).Div(v[2].Sub(v[1])))
			return v[3].Lerp(v[4], clamp.At(p).Select(share.Saturate(), share))
		}, x.At(p), fromMin.At(p), fromMax.At(p), toMin.At(p), toMax.At(p))
	})
})
