package nodes

import (
	"mote/internal/compile/lower"
	"mote/internal/kernel"
)

var _ = declare("emitter.cylinder", "Cylinder emitter", "Fills a cylinder or a cone uniformly, from its position upwards. "+
	"The normal is that of its side.", func(n *definition) {
	n.SearchWords = "spawn source cone column pillar tube funnel"
	radius := n.Float("radius", 1, "The radius at the bottom.", unit("m"), atLeast(0), slider(0, 5))
	topRadius := n.Float("top_radius", 1, "The radius at the top.", unit("m"), atLeast(0), slider(0, 5),
		optional("as at the bottom"))
	height := n.Float("height", 1, "How far it reaches above its position.", unit("m"), atLeast(0), slider(0, 5))
	surface := n.Boolean("surface", false, "Emit from the curved side only.")
	arc := arcSocket(n)
	top := func(p *particle) kernel.Float { return topRadius.Or(p, func() kernel.Float { return radius.At(p) }) }
	n.Gizmo = &lower.Gizmo{
		Grips: func(p *particle) []lower.Grip {
			zero, low, high, up := p.B.Const(0), radius.At(p), top(p), height.At(p)
			return []lower.Grip{
				{Input: radius.Name, Value: low, Axis: 0, At: kernel.Vec3{low, zero, zero}},
				{Input: radius.Name, Value: low, Axis: 2, At: kernel.Vec3{zero, zero, low}},
				{Input: topRadius.Name, Value: high, Axis: 0, At: kernel.Vec3{high, up, zero}},
				{Input: topRadius.Name, Value: high, Axis: 2, At: kernel.Vec3{zero, up, high}},
				{Input: height.Name, Value: up, Axis: 1, At: kernel.Vec3{zero, up, zero}},
			}
		},
		Paths: func(p *particle) [][]kernel.Vec3 {
			return arc.outline(p, 1, []section{{radius.At(p), p.B.Const(0)}, {top(p), height.At(p)}})
		},
	}
	n.Emits(lower.EmitterShape{Place: func(p *particle, _ kernel.Int) (kernel.Vec3, kernel.Vec3) {
		low, high, up, onSurface := radius.At(p), top(p), height.At(p), surface.At(p)
		// Below any level, the side's area grows as the radius squared and the volume as its cube. The level is found
		// from the radius with the difference of the radii cancelled out, since a cylinder's is 0.
		share, widest := p.Random(shapeDraws), low.Max(high)
		a, b := low.DivOr(widest, 1), high.DivOr(widest, 1)
		onSide := share.Mul(a.Add(b)).DivOr(a.Square().Lerp(b.Square(), share).Sqrt().Add(a), 0)
		reached := a.Square().Mul(a).Lerp(b.Square().Mul(b), share).Pow(p.B.Const(1.0 / 3))
		cubes := func(r kernel.Float) kernel.Float { return r.Add(a).Mul(r).Add(a.Square()) }
		level := onSurface.Select(onSide, share.Mul(cubes(b)).DivOr(cubes(reached), 0)).Saturate()
		depth := onSurface.Select(p.B.Const(1), p.Random(shapeDraws+1).Sqrt())
		outward := arc.outward(p, p.Random(shapeDraws+2))
		point := section{low.Lerp(high, level).Mul(depth), up.Mul(level)}
		return point.turned(outward), section{up, low.Sub(high)}.turned(outward).UnitOr(outward)
	}})
})

var _ = declare("emitter.torus", "Torus emitter", "Fills a ring-shaped tube round the Y axis uniformly. The normal points away "+
	"from the tube's core.", func(n *definition) {
	n.SearchWords = "spawn source donut doughnut ring halo"
	radius := n.Float("radius", 1, "From the axis to the tube's core.", unit("m"), atLeast(0), slider(0, 5))
	thickness := n.Float("thickness", 0.25, "The tube's radius.", unit("m"), atLeast(0), slider(0, 2))
	surface := n.Boolean("surface", false, "Emit from the tube's skin only.")
	arc := arcSocket(n)
	n.Gizmo = &lower.Gizmo{
		Grips: func(p *particle) []lower.Grip {
			zero, core, tube := p.B.Const(0), radius.At(p), thickness.At(p)
			return []lower.Grip{
				{Input: radius.Name, Value: core, Axis: 0, At: kernel.Vec3{core, zero, zero}},
				{Input: radius.Name, Value: core, Axis: 2, At: kernel.Vec3{zero, zero, core}},
				{Input: thickness.Name, Value: tube, Axis: 1, At: kernel.Vec3{zero, tube, core.Neg()}},
			}
		},
		Paths: func(p *particle) [][]kernel.Vec3 {
			const sides = 16
			tube := make([]section, sides+1)
			for i := range tube {
				sin, cos := p.B.Const(float64(i) / sides).SinCosTurns()
				tube[i] = section{radius.At(p).Add(cos.Mul(thickness.At(p))), sin.Mul(thickness.At(p))}
			}
			return arc.outline(p, sides/4, tube)
		},
	}
	n.Emits(lower.EmitterShape{Place: func(p *particle, _ kernel.Int) (kernel.Vec3, kernel.Vec3) {
		core := radius.At(p)
		depth := thickness.At(p).Mul(surface.At(p).Select(p.B.Const(1), p.Random(shapeDraws).Sqrt()))
		sin, cos := p.Random(shapeDraws + 1).SinCosTurns()
		// Of a point and its mirror image across the core, each is as likely as its way round the axis is long.
		kept := p.Random(shapeDraws + 2).Mul(core).MulConst(2).Less(core.Add(cos.Mul(depth)))
		cos = kept.Select(cos, cos.Neg())
		outward := arc.outward(p, p.Random(shapeDraws+3))
		return section{core.Add(cos.Mul(depth)), sin.Mul(depth)}.turned(outward), section{cos, sin}.turned(outward)
	}})
})

// section is a point or a direction in a cut through the Y axis.
type section struct{ out, up kernel.Float }

func (s section) turned(outward kernel.Vec3) kernel.Vec3 {
	return kernel.Vec3{outward[0].Mul(s.out), s.up, outward[2].Mul(s.out)}
}

// arcInput is how much of a round shape there is.
type arcInput struct{ lower.FloatInput }

func arcSocket(n *definition) arcInput {
	return arcInput{n.Float("arc", 360, "How far round it runs from +X, anticlockwise from above.", unit("°"), between(0, 360))}
}

// outward points away from the axis, at a share of the arc.
func (in arcInput) outward(p *particle, share kernel.Float) kernel.Vec3 {
	sin, cos := share.Mul(in.At(p).Narrow().MulConst(1.0 / 360)).SinCosTurns()
	return kernel.Vec3{cos, p.B.Const(0), sin.Neg()}
}

// outline draws a cut at five places along the arc, and the way round of every so many of its points.
func (in arcInput) outline(p *particle, every int, cut []section) (paths [][]kernel.Vec3) {
	const segments = 40
	rounds := make([][]kernel.Vec3, len(cut))
	for i := range segments + 1 {
		outward := in.outward(p, p.B.Const(float64(i)/segments))
		var across []kernel.Vec3
		for j, point := range cut {
			across = append(across, point.turned(outward))
			if j%every == 0 {
				rounds[j] = append(rounds[j], across[j])
			}
		}
		if i%(segments/4) == 0 {
			paths = append(paths, across)
		}
	}
	return append(paths, rounds...)
}
