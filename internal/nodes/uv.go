package nodes

import (
	"math"

	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
)

// The ready-made nodes combine their inputs with each other before they touch the surface, so that the compiler can leave
// that work out of the code for each pixel.

var _ = declare("value.scroll", "Scroll and tile", "A UV that turns a texture about its middle, repeats it and slides it along. "+
	"Link it to the `uv` of a renderer or a texture.", func(n *definition) {
	n.SearchWords = "uv pan panner flow tiling repeat rotate spin material"
	uv := uvSocket(n, "The UV that it starts from.")
	speed := n.Vector("speed", xyz{0.5, 0, 0}, "The tiles that pass in a second, to the right and down.", unit("/s"), slider(-4, 4))
	tiles := n.Vector("tiles", xyz{1, 1, 1}, "How often the texture repeats along u and v. A negative number mirrors it.",
		slider(-8, 8))
	shift := n.Vector("shift", xyz{}, "Slides it by so many tiles.", slider(-1, 1), schema.Wraps)
	rotation := n.Float("rotation", 0, "Turns it anticlockwise.", unit("°"), slider(-180, 180))
	spin := n.Float("spin", 0, "How fast it turns.", unit("°/s"), slider(-360, 360))
	time := timeSocket(n)
	n.Gives(schema.Vector, func(p *particle) value {
		at, seconds := uv.At(p), time.At(p)
		sin, cos := spin.At(p).Mul(seconds).Add(rotation.At(p)).Div(p.B.Const(360)).Fract().Narrow().SinCosTurns()
		x, y := at[0].AddConst(-0.5), at[1].AddConst(-0.5)
		at[0], at[1] = x.Mul(cos).Sub(y.Mul(sin)).AddConst(0.5), x.Mul(sin).Add(y.Mul(cos)).AddConst(0.5)
		return uvOf(at.Mul(tiles.At(p)).Sub(speed.At(p).Scale(seconds).Add(shift.At(p)).Map(fewTiles)))
	})
})

var _ = declare("value.polar", "Polar coordinates", "A UV that wraps a texture round a centre. `angle` is its u, which runs "+
	"anticlockwise from 0 at the right to 1. `radius` is its v, which is 0 at the centre and 1 at the middle of an edge.",
	func(n *definition) {
		n.SearchWords = "uv radial swirl twirl vortex portal material"
		uv := uvSocket(n, "The UV that it starts from.")
		center := n.Vector("origin", xyz{0.5, 0.5, 0}, "The UV of the centre.", slider(0, 1))
		twist := n.Float("twist", 0, "The turns by which the edge is ahead of the centre, for a swirl.", slider(-2, 2))
		n.Outputs = []schema.Output{
			{Name: "uv", Kind: schema.Vector}, {Name: "angle", Kind: schema.Float}, {Name: "radius", Kind: schema.Float},
		}
		n.Value = func(p *particle, output int) value {
			from := uv.At(p).Sub(center.At(p)).Narrow()
			radius := from[0].Square().Add(from[1].Square()).Sqrt().MulConst(2)
			angle := from[1].Neg().Atan2(from[0]).MulConst(0.5 / math.Pi).Sub(radius.Mul(twist.At(p))).Fract()
			return []value{uvOf(kernel.Vec3{angle, radius}), {angle}, {radius}}[output]
		}
	})

var _ = declare("value.distort", "Distort", "A UV that is pushed about by moving noise, for flames, water and haze. "+
	"Link it to the `uv` of a renderer, a texture or a mask.", func(n *definition) {
	n.SearchWords = "uv warp ripple wavy turbulence heat material"
	uv := uvSocket(n, "The UV that it starts from.")
	strength := n.Vector("strength", xyz{0.1, 0.1, 0}, "The furthest that it pushes along u and v.", slider(0, 0.5))
	picture := imageSocket(n, "texture", "cloud")
	tiles := n.Vector("tiles", xyz{1, 1, 1}, "How often the noise repeats. Whole numbers leave no seam round a ring.", slider(0, 8))
	speed := n.Vector("speed", xyz{0, -0.3, 0}, "The tiles of noise that pass in a second, to the right and down.",
		unit("/s"), slider(-2, 2))
	time := timeSocket(n)
	n.Gives(schema.Vector, func(p *particle) value {
		at, travel := uv.At(p), speed.At(p).Scale(time.At(p))
		// The two pushes slide at different speeds, so that the pattern changes as it goes.
		for axis, pace := range [2]float64{1, 0.75} {
			start := p.B.Vec(0.43, 0.29, 0).ScaleConst(float64(axis))
			slid := travel.ScaleConst(pace).Map(fewTiles).Add(start)
			noise := maskOf(picture.read(p, uv.At(p).Mul(tiles.At(p)).Sub(slid), reading{}))
			at[axis] = at[axis].Add(noise.AddConst(-0.5).Mul(strength.At(p)[axis].MulConst(2)))
		}
		return uvOf(at)
	})
})

// timeInput drives an animation. It keeps all its digits, so that the motion is still smooth after days.
type timeInput struct{ lower.FloatInput }

func timeSocket(n *definition) timeInput {
	return timeInput{n.Float("time", 0, "How long it has been moving. With `t`, all particles move as one.",
		unit("s"), slider(0, 10), optional("the particle's age"), schema.Wraps)}
}

func (in timeInput) At(p *particle) kernel.Float { return in.Or(p, p.Age) }

// fewTiles drops whole tiles from a distance, which a shader has too few digits for. It keeps up to 32 either way, so that
// a texture that is mirrored, clamped or stretched afterwards does not jump.
func fewTiles(distance kernel.Float) kernel.Float {
	const period = 64
	return distance.Sub(distance.MulConst(1.0 / period).AddConst(0.5).Floor().MulConst(period)).Narrow()
}

func uvOf(at kernel.Vec3) value { return value{at[0], at[1], at[0].Builder().Const(0)} }
