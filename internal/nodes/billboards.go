package nodes

import (
	"math"

	"mote/internal/kernel"
	"mote/internal/look"
)

var _ = declare("render.billboard", "Billboard", "Draws each particle as a textured square. Its density scales its opacity.", func(n *definition) {
	paint := n.paints("The square's side.")
	blend := n.choice("blend", "Alpha covers what is behind, and add only brightens it. Premultiplied takes the texture's and the colour's "+
		"light as they are, so one sprite can do both. Distort shows nothing but heat haze.", alphaBlend, additiveBlend, premultipliedBlend, distortingBlend)
	picture := n.image("texture", "soft")
	facing := n.choice("facing", "Towards the camera; stretched along the velocity; upright on `axis`; or flat, with `axis` as its normal.", "camera", "velocity", "axis", "flat")
	stretch := n.float("stretch", 0.05, "Facing the velocity, it is longer by the distance covered in this time.", unit("s"), atLeast(0), slider(0, 0.3))
	axis := n.vector("axis", xyz{0, 1, 0}, "For the facings `axis` and `flat`.")
	aspect := n.float("aspect", 1, "Its height over its width.", atLeast(0), slider(0.1, 5))
	rotation := n.float("rotation", 0, "Turns it anticlockwise about the pivot, on top of the particle's orientation.", unit("°"), slider(-180, 180))
	pivot := n.vector("pivot", xyz{}, "The point of the square that is at the particle, in sides from its middle: y = -0.5 is the bottom edge.", slider(-0.5, 0.5))
	flipbook := n.flipbook()
	erosion := n.erodes()
	softness := n.softness()
	lighting := n.float("lighting", 0, "Shades it as a cloud, by the picture's light.", between(0, 1))
	distortion := n.float("distortion", 0.03, "With the blend `distort`, how far it shifts what is behind.", unit("m"), atLeast(0), slider(0, 0.3))
	bias := n.sortBias()
	n.draws(look.Billboard, func(l *layer) {
		p, r := l.particle, &l.record
		paint.apply(l, blend.At(p))
		flipbook.apply(l, picture, blend.At(p))
		erosion.apply(l)
		l.material.Facing, l.material.Distorts = look.Facing(facing.index(p)), blend.At(p) == distortingBlend
		l.apart, r.Aspect, r.Bias = p.b.Bool(l.material.Distorts), aspect.At(p), bias.At(p)

		roll, vector, extra := rotation.At(p), p.b.Vec(0, 0, 0), p.b.Const(0)
		switch l.material.Facing {
		case look.AlongVelocity:
			// The vector gives the direction too, so it never shrinks to nothing.
			extra = p.worldVelocity().Length().Mul(stretch.At(p)).Max(r.Size.MulConst(1e-6)).AtLeast(1e-8)
			vector = p.heading().Scale(extra)
		case look.AboutAxis, look.Flat:
			turn, own := kernel.Euler(p.ownRotation()), axis.At(p).UnitOr(p.b.Vec(0, 1, 0))
			vector = turn.Apply(own)
			if l.material.Facing == look.Flat && p.system.turned() {
				roll = roll.Add(angleAbout(vector, flatTop(vector), turn.Apply(flatTop(own))))
			}
		case look.ToCamera:
		}
		if l.material.Facing != look.AlongVelocity && p.system.existing(orientationAttribute) != nil {
			roll = roll.Add(kernel.AxisAngle(p.builtIn(orientationAttribute).vec()).AboutZ())
		}
		r.Shape = [4]kernel.Float{vector[0], vector[1], vector[2], inTurns(roll)}

		at := pivot.At(p)
		longest := r.Size.Max(r.Size.Mul(r.Aspect).Add(extra))
		r.Radius = r.Size.Above(0).Keep(longest.Mul(at.Abs().Add(p.b.Vec(0.5, 0.5, 0)).Length()))
		l.set(look.PivotX, pivot.socket, at[0], at[1])
		l.set(look.Softness, softness.socket, softness.At(p))
		l.set(look.Lighting, lighting.socket, lighting.At(p))
		l.set(look.Distortion, distortion.socket, distortion.At(p))
	})
})

// flatTop is the way to the top of a flat billboard that has no roll, as billboard.glsl finds it.
func flatTop(normal kernel.Vec3) kernel.Vec3 {
	b := normal[0].Builder()
	top := b.Vec(0, 1, 0).Across(normal)
	return top.Dot(top).Above(1e-20).SelectVec(top.Unit(), normal[1].Below(0).SelectVec(b.Vec(0, 0, 1), b.Vec(0, 0, -1)))
}

// angleAbout is in degrees, anticlockwise from one vector to another. Both are at right angles to the axis.
func angleAbout(axis, from, to kernel.Vec3) kernel.Float {
	return from.Cross(to).Dot(axis).Atan2(from.Dot(to)).MulConst(180 / math.Pi)
}

// inTurns takes degrees to the range 0 to 1. Their remainder is exact, however large they are.
func inTurns(degrees kernel.Float) kernel.Float {
	// 4096 leaves 1 over 45, so dividing by it keeps the remainder of a number that stays a multiple of 8.
	x := degrees.Abs()
	for _, factor := range []float64{1 << 48, 1 << 24, 1 << 12, 1 << 12} {
		x = x.Below(factor*(1<<26)).Select(x, x.MulConst(1/factor))
	}
	high := x.MulConst(1.0 / 32768).Floor()
	x = x.Sub(high.MulConst(32768)).Add(high.MulConst(32768 % 360))
	turn := x.Builder().Const(360)
	x = x.Sub(x.Div(turn).Floor().Mul(turn))
	return degrees.Below(0).Select(x.Neg(), x).Div(turn).Fract()
}

func (n *definition) softness() floatInput {
	return n.float("softness", 0, "It fades over this distance in front of anything solid, so that no hard line shows.", unit("m"), atLeast(0), slider(0, 2))
}

type erosionInputs struct{ threshold, edge floatInput }

func (n *definition) erodes() erosionInputs {
	return erosionInputs{
		n.float("erosion", 0, "Removes the parts of the texture whose alpha is below this.", between(0, 1)),
		n.float("erosion_edge", 0.3, "The range of alpha over which the eroded edge fades in.", between(0.001, 1)),
	}
}

func (in erosionInputs) apply(l *layer) {
	l.record.Erosion, l.material.Erodes = in.threshold.At(l.particle), in.threshold.IsSet(l.particle)
	l.set(look.ErosionEdge, in.edge.socket, in.edge.At(l.particle))
}

type flipbookInputs struct {
	columns, rows         intInput
	frame, rate           floatInput
	randomStart, blending boolInput
}

func (n *definition) flipbook() flipbookInputs {
	return flipbookInputs{
		columns:     n.integer("columns", 1, "The frames across a flipbook. Built-in animations know their own.", between(1, 64), slider(1, 16), fixed),
		rows:        n.integer("rows", 1, "The frames down a flipbook.", between(1, 64), slider(1, 16), fixed),
		rate:        n.float("frame_rate", 30, "Loops the frames at this rate.", unit("/s"), slider(0, 60), optional("once over the particle's life")),
		frame:       n.float("frame", 0, "The frame shown, from 0 at the top left. It wraps around.", slider(0, 64), optional("from `frame_rate`")),
		randomStart: n.boolean("random_frame", false, "Each particle starts at a frame of its own."),
		blending:    n.boolean("frame_blend", true, "Fades from each frame to the next."),
	}
}

func (in flipbookInputs) apply(l *layer, picture imageInput, blend string) {
	p := l.particle
	l.material.Texture = picture.cut(p, cutting{int(p.constant(in.columns)), int(p.constant(in.rows)), blend == premultipliedBlend})
	if l.material.Texture.Frames == 1 {
		return
	}
	frames := p.b.Param(p.node.id+"#frames", float64(l.material.Texture.Frames))
	frame := in.frame.Or(p, func() kernel.Float {
		return in.rate.Given(p).Select(p.Age().Mul(in.rate.At(p)), p.Life().Mul(frames).Min(frames.AddConst(-1)))
	})
	frame = frame.Add(in.randomStart.At(p).Keep(p.Random(0).Mul(frames).Floor()))
	frame = frame.Sub(frame.Div(frames).Floor().Mul(frames))
	l.record.Frame = in.blending.At(p).Select(frame, frame.Floor())
}
