package nodes

import (
	"mote/internal/compile/direction"
	"mote/internal/compile/layer"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
)

var _ = declare("render.billboard", "Billboard", "Draws each particle as a textured square. "+
	"Its density scales its opacity.", func(n *definition) {
	n.SearchWords = "sprite quad flipbook card texture"
	paint := paints(n, "The square's side.", schema.OnSurface)
	blend := blends(n, layer.PremultipliedBlend, layer.DistortingBlend)
	picture := imageSocket(n, "texture", "soft")
	facing := n.Choice("facing",
		"Towards the camera; stretched along the velocity; upright on `axis`; or flat, with `axis` as its normal.",
		"camera", "velocity", "axis", "flat")
	stretch := n.Float("stretch", 0.05, "Facing the velocity, it is longer by the distance covered in this time.",
		unit("s"), atLeast(0), slider(0, 0.3), onlyWith("facing", "velocity"))
	axis := n.Vector("axis", xyz{0, 1, 0}, "For the facings `axis` and `flat`.", onlyWith("facing", "axis", "flat"))
	aspect := n.Float("aspect", 1, "Its height over its width.", atLeast(0), slider(0.1, 5))
	rotation := n.Float("rotation", 0, "Turns it anticlockwise about the pivot, on top of the particle's orientation.",
		unit("°"), slider(-180, 180))
	pivot := n.Vector("pivot", xyz{},
		"The point of the square that is at the particle, in sides from its middle: y = -0.5 is the bottom edge.", slider(-0.5, 0.5))
	flipbook := flipbook(n)
	surface, normals, sixWay := surfaces(n), normalMap(n), sixWay(n)
	softness := softness(n)
	lighting := n.Float("lighting", 0, "Shades it as a cloud, by the picture's light. "+
		"With a normal map or six-way sheets it is lit anyway.", between(0, 1))
	distortion, bias := distortion(n), sortBias(n)
	n.Section("Look", picture, paint.size, paint.color, blend, paint.sizeOverLife, paint.colorOverLife)
	n.Section("Placement", facing, axis, stretch, aspect, rotation, pivot)
	flipbook.section(n)
	surface.section(n)
	n.Section("Shading", lighting, softness, distortion, bias)
	normals.section(n)
	sixWay.section(n)
	layer.Define(n, look.Billboard, func(l *layer.Layer) {
		p, r := l.Particle, &l.Record
		paint.apply(l, blend.At(p))
		if sixWay.givesShape(p, picture) {
			flipbook.applyMask(l, sixWay.positive)
		} else {
			flipbook.apply(l, picture, blend.At(p))
		}
		l.Material.Facing = look.Facing(facing.Index(p))
		r.Aspect = aspect.At(p)
		r.Bias = bias.At(p)

		roll, vector, extra := rotation.At(p), p.B.Vec(0, 0, 0), p.B.Const(0)
		switch l.Material.Facing {
		case look.AlongVelocity:
			// The vector gives the direction too, so it never shrinks to nothing.
			extra = p.Space().WorldVelocity().Length().Mul(stretch.At(p)).Max(r.Size.MulConst(1e-6)).AtLeast(1e-8)
			vector = p.Heading().Direction().Scale(extra)
		case look.AboutAxis, look.Flat:
			turn, own := kernel.Euler(p.Space().OwnRotation()), axis.At(p).UnitOr(p.B.Vec(0, 1, 0))
			vector = turn.Apply(own)
			if l.Material.Facing == look.Flat && p.System.Turned() {
				roll = roll.Add(direction.AngleAbout(vector, direction.FlatTop(vector), turn.Apply(direction.FlatTop(own))))
			}
		case look.ToCamera:
		}
		if l.Material.Facing != look.AlongVelocity && p.System.Existing(schema.OrientationAttribute) != nil {
			roll = roll.Add(kernel.AxisAngle(p.BuiltIn(schema.OrientationAttribute).Vec()).AboutZ())
		}
		r.Shape = [4]kernel.Float{vector[0], vector[1], vector[2], inTurns(roll)}

		at := pivot.At(p)
		longest := r.Size.Max(r.Size.Mul(r.Aspect).Add(extra))
		r.Radius = r.Size.Above(0).Keep(longest.Mul(at.Abs().Add(p.B.Vec(0.5, 0.5, 0)).Length()))
		surface.apply(l)
		l.Setting(look.PivotX, pivot.Socket, at[0], at[1])
		l.Setting(look.Softness, softness.Socket, softness.At(p))
		l.Setting(look.Lighting, lighting.Socket, lighting.At(p))
		if sixWay.apply(l, flipbook) || normals.apply(l, flipbook) {
			l.Settings[look.Lighting] = p.B.Const(1)
		}
		l.Setting(look.Distortion, distortion.Socket, distortion.At(p))
	})
})

// inTurns takes degrees to the range 0 to 1. Their remainder is exact, however large they are.
func inTurns(degrees kernel.Float) kernel.Float {
	// 4096 mod 45 is 1, and a float32 this large is a multiple of 8 even after the division. So dividing by a power of 4096
	// keeps its remainder mod 360.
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
