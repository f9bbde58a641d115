package nodes

import "mote/internal/kernel"

var _ = declare("value.constant", "Constant", "One number, vector or colour, for several inputs to share.", func(n *definition) {
	n.gives(Any, n.anything("value", 0, "What it gives.").At)
})

var _ = declare("value.math", "Maths", "Applies one of the functions that formulas have, to numbers, vectors or colours. Angles are in radians.", func(n *definition) {
	operation := n.choice("operation", "The function. It takes as many of `a`, `b` and `c` as it needs.", functionNames()...)
	args := []anyInput{n.anything("a", 0, "The first argument."), n.anything("b", 0, "The second."), n.anything("c", 0, "The third.")}
	n.gives(Any, func(p *particle) value {
		f, _ := findFunction(operation.At(p))
		values := make([]value, len(f.args))
		for i := range values {
			values[i] = args[i].At(p)
		}
		return p.expectFinite(f.apply(values))
	})
})

var _ = declare("value.vector", "Vector", "Joins three numbers.", func(n *definition) {
	x, y, z := n.float("x", 0, "To the right."), n.float("y", 0, "Up."), n.float("z", 0, "Towards the viewer.")
	n.gives(Vector, func(p *particle) value { return value{x.At(p), y.At(p), z.At(p)} })
})

var _ = declare("value.color", "Colour", "A colour, with its brightness and opacity scaled.", func(n *definition) {
	color := n.color("The colour to start from.")
	brightness := n.float("brightness", 1, "Multiplies red, green and blue.", slider(0, 10))
	opacity := n.float("opacity", 1, "Multiplies alpha.", slider(0, 1))
	n.gives(Color, func(p *particle) value {
		return append(vectorValue(color.At(p).vec().Scale(brightness.At(p))), color.At(p)[3].Mul(opacity.At(p)))
	})
})

var _ = declare("value.split", "Split", "Takes a vector or a colour apart. A vector's `w` is 1.", func(n *definition) {
	whole := n.anything("value", 0, "What is split.")
	n.Outputs = []Output{{"x", Float}, {"y", Float}, {"z", Float}, {"w", Float}}
	n.value = func(p *particle, output int) value { return value{whole.At(p).as(4)[output]} }
})

var _ = declare("value.compare", "Compare", "Whether one number is less than, equal to or greater than another.", func(n *definition) {
	a := n.float("a", 0, "The left side.")
	operation := n.choice("operation", "The test.", ">", ">=", "<", "<=", "==", "!=")
	b := n.float("b", 0, "The right side.")
	n.gives(Bool, func(p *particle) value { return value{comparisons[operation.At(p)](a.At(p), b.At(p)).Float()} })
})

var _ = declare("value.switch", "Switch", "One of two values, chosen for each particle.", func(n *definition) {
	condition := n.boolean("condition", false, "Which to give.")
	yes, no := n.anything("if_true", 1, "Given where the condition holds."), n.anything("if_false", 0, "Given elsewhere.")
	n.gives(Any, func(p *particle) value {
		// What goes wrong in the branch not taken is no fault.
		taken := condition.At(p)
		return choose(taken, yes.At(p.where(taken)), no.At(p.where(taken.Not())))
	})
})

var _ = declare("value.remap", "Remap", "Maps one range onto another.", func(n *definition) {
	x := n.anything("value", 0, "What is mapped.")
	fromMin, fromMax := n.anything("from_min", 0, "This becomes `to_min`."), n.anything("from_max", 1, "This becomes `to_max`.")
	toMin, toMax := n.anything("to_min", 0, "The start of the new range."), n.anything("to_max", 1, "Its end.")
	clamp := n.boolean("clamp", true, "Stay within the new range.")
	n.gives(Any, func(p *particle) value {
		return componentwise(func(v []kernel.Float) kernel.Float {
			share := v[2].Equal(v[1]).Select(v[1].LessEq(v[0]).Float(), v[0].Sub(v[1]).Div(v[2].Sub(v[1])))
			return v[3].Lerp(v[4], clamp.At(p).Select(share.Saturate(), share))
		}, x.At(p), fromMin.At(p), fromMax.At(p), toMin.At(p), toMax.At(p))
	})
})
