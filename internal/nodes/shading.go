package nodes

import (
	"math"

	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/effect"
	"mote/internal/kernel"
)

var _ = declare("value.mask", "Mask", "Keeps a colour within a shape, and fades it out beyond. `mask` is the shape alone, "+
	"from 0 to 1.", func(n *definition) {
	n.SearchWords = "circle ring box fade vignette soft edge alpha material"
	color := baseSocket(n)
	shape := n.Choice("shape", "A fade rises from nothing where u or v is 0. A band fades at both ends.",
		"circle", "ring", "box", "fade_u", "fade_v", "band_u", "band_v")
	size := n.Float("size", 1, "The share of the UV square that it spans. A fade spans the part nearest to 1.",
		atLeast(0), slider(0, 1))
	width := n.Float("width", 0.3, "A ring's width, inwards from its size.", atLeast(0), slider(0, 1), onlyWith("shape", "ring"))
	soft := n.Float("softness", 0.5, "The share of the shape that fades. 0 gives a hard edge.", between(0, 1))
	invert := n.Boolean("invert", false, "Keep what is outside it instead.")
	uv := uvSocket(n, "Where it is read.")
	n.Outputs = maskedOutputs
	n.Value = func(p *particle, output int) value {
		at, reach := uv.At(p).Narrow(), size.At(p)
		x, y := at[0].MulConst(2).AddConst(-1).Abs(), at[1].MulConst(2).AddConst(-1).Abs()
		within := func(distance, reach kernel.Float) kernel.Float {
			return reach.Sub(distance).Mul(reach.Mul(soft.At(p)).AtLeast(sharpest).Inverse()).Saturate().Ease()
		}
		radius, half := x.Square().Add(y.Square()).Sqrt(), width.At(p).MulConst(0.5)
		mask := map[string]kernel.Float{
			"circle": within(radius, reach), "ring": within(radius.Sub(reach.Sub(half)).Abs(), half),
			"box":    within(x, reach).Mul(within(y, reach)),
			"fade_u": within(at[0].OneMinus(), reach), "fade_v": within(at[1].OneMinus(), reach),
			"band_u": within(x, reach), "band_v": within(y, reach),
		}[shape.At(p)]
		mask = invert.At(p).Select(mask.OneMinus(), mask)
		return []value{faded(color.At(p), mask), {mask}}[output]
	}
})

var _ = declare("value.gradient_map", "Gradient map", "Colours a grey picture: a gradient gives the colour for each brightness.",
	func(n *definition) {
		n.SearchWords = "colorize colourise ramp palette lut toon fire material"
		color := baseSocket(n)
		stop := func(x float64, rgba ...float64) effect.Value {
			return effect.ListOf(effect.NumberOf(x), effect.NumbersOf(rgba...))
		}
		fire := effect.ListOf(stop(0, 0.2, 0, 0, 0), stop(0.35, 0.8, 0.06, 0.01, 0.8),
			stop(0.7, 1.6, 0.55, 0.05, 1), stop(1, 2, 1.7, 0.8, 1))
		keys := n.AddInput("keys", schema.Gradient, fire, "`[[brightness, [r, g, b, a]], …]`. It multiplies `color`.", nil)
		interpolation := n.Choice("interpolation", "How it runs between keys. Step gives flat bands.", "linear", "smooth", "step")
		source := lower.ColorInput{Socket: n.AddInput("source", schema.Color, effect.Value{},
			"A number, or a colour whose brightness times its alpha is taken.", []schema.Option{optional("the texture")})}
		picture := imageSocket(n, "texture", "cloud")
		uv := uvSocket(n, "Where the texture is read.")
		n.Gives(schema.Color, func(p *particle) value {
			points, _ := schema.ReadKeys(keys.Literal(p), keys.Kind)
			grey := maskOf(source.Or(p, func() value { return picture.read(p, uv.At(p), reading{}) }))
			return sampleKeys(p.Node.ID+".keys", points, interpolation.At(p), grey).With(color.At(p), kernel.Float.Mul)
		})
	})

var _ = declare("value.dissolve", "Dissolve", "Eats a colour away behind a glowing edge. Its own noise needs no UVs, so it "+
	"works on any model. `mask` is what is left, and `edge` is what glows.", func(n *definition) {
	n.SearchWords = "burn disintegrate erode vanish teleport material"
	color := baseSocket(n)
	amount := n.Float("amount", 0, "At 0 it is all there, and at 1 all gone.", slider(0, 1),
		optional("the particle's life, from 0 to 1"))
	glow := n.Colored("glow", xyz{6, 1.6, 0.2}, "The colour of the edge. Its alpha is how much it shows.")
	width := n.Float("width", 0.15, "The share of the pattern's range that glows.", between(0, 1))
	soft := n.Float("softness", 0.02, "The share of the pattern's range that fades.", between(0, 1))
	size := n.Float("size", 0.25, "The size of the noise's holes, in units of the particle's size.", atLeast(1e-4), slider(0.02, 1))
	picture := imageSocket(n, "texture", "", optional("3D noise"))
	uv := uvSocket(n, "Where the texture is read. Its darkest parts go first.")
	pattern := n.Float("pattern", 0, "When each point goes, from 0 to 1.", slider(0, 1), optional("the texture, or else 3D noise"))
	n.Outputs = append(maskedOutputs[:2:2], schema.Output{Name: "edge", Kind: schema.Float})
	n.Value = func(p *particle, output int) value {
		order := pattern.Or(p, func() kernel.Float {
			if picture.At(p) != "" {
				return maskOf(picture.read(p, uv.At(p), reading{}))
			}
			return evenNoise(p, localNoisePlace(p, size.At(p)))
		}).Saturate()
		gone, fading, glowing := amount.Or(p, p.Life).Saturate(), soft.At(p).AtLeast(sharpest), width.At(p).AtLeast(sharpest)
		// The front starts so far below the pattern that not even its glow shows.
		front := gone.Sub(fading.Add(glowing).Mul(gone.OneMinus()))
		left := order.Sub(front).Mul(fading.Inverse()).Saturate()
		heat := front.Add(fading).Add(glowing).Sub(order).Mul(glowing.Inverse()).Saturate().Square()
		base, edge := color.At(p), glow.At(p)
		lit := base.Vec().Lerp(edge.Vec(), heat.Mul(edge[3].Saturate()))
		return []value{append(wire.FromVec(lit), base[3].Mul(left)), {left}, {heat.Mul(left)}}[output]
	}
})

var _ = declare("value.rim", "Rim", "Lays a glow over a colour where the surface is seen edge-on, as on a shield or a ghost. "+
	"`mask` is the glow alone, from 0 to 1.", func(n *definition) {
	n.SearchWords = "fresnel outline shield bubble hologram material"
	color, glow := baseSocket(n), glowSocket(n)
	power := n.Float("power", 2.5, "Higher numbers make the rim thinner.", atLeast(0.01), slider(0.5, 8))
	inside := n.Float("inside", 0.1, "Multiplies the alpha of `color`. 1 keeps a solid solid.", between(0, 1))
	n.Outputs = maskedOutputs
	n.Value = func(p *particle, output int) value {
		mask := surfaceValue(p, "fresnel")[0].Pow(power.At(p)).Saturate()
		return []value{glow.over(p, faded(color.At(p), inside.At(p)), mask), {mask}}[output]
	}
})

var _ = declare("value.intersection", "Intersection", "Lays a glow over a colour where the surface comes close to a solid "+
	"behind it. `mask` is the glow alone, from 0 to 1.", func(n *definition) {
	n.SearchWords = "contact depth foam ground shield edge material"
	color, glow := baseSocket(n), glowSocket(n)
	width := n.Float("width", 0.25, "The gap at which the glow ends.", unit("m"), atLeast(0), slider(0, 2))
	n.Outputs = maskedOutputs
	n.Value = func(p *particle, output int) value {
		mask := surfaceValue(p, "gap")[0].Mul(width.At(p).AtLeast(1e-6).Inverse()).Saturate().OneMinus().Square()
		return []value{glow.over(p, color.At(p), mask), {mask}}[output]
	}
})

var _ = declare("value.wobble", "Wobble", "Moving noise for a renderer's `offset`, which makes a shape quiver and bulge.",
	func(n *definition) {
		n.SearchWords = "displace vertex jelly blob deform wave material"
		amount := n.Float("amount", 0.15, "The furthest that a vertex moves.", unit("m"), slider(0, 1))
		size := n.Float("size", 0.5, "The size of the bulges, in units of the particle's size.", atLeast(1e-4), slider(0.05, 2))
		speed := n.Float("speed", 1.5, "How many times a second the bulges renew themselves.", unit("/s"), slider(0, 6))
		along := n.Choice("along", "The way that a vertex moves. Along the normal, a model comes apart at its sharp edges.",
			"any", "normal")
		time := timeSocket(n)
		offset := n.Vector("offset", xyz{}, "Is added, so that wobbles can be chained.", unit("m"), slider(-1, 1))
		n.Gives(schema.Vector, func(p *particle) value {
			// It goes round a wide circle in the noise, which never leads to numbers too large for a shader.
			const lap = 128
			sin, cos := time.At(p).Mul(speed.At(p)).MulConst(1.0 / lap).Fract().Narrow().SinCosTurns()
			drift := kernel.Vec3{sin.MulConst(0.6), cos, sin.MulConst(0.8)}.ScaleConst(lap / (2 * math.Pi))
			at := localNoisePlace(p, size.At(p)).Add(drift)
			push := kernel.Vec3{kernel.Noise(at, p.Salt(1)), kernel.Noise(at, p.Salt(2)), kernel.Noise(at, p.Salt(3))}
			if along.At(p) == "normal" {
				push = surfaceValue(p, "normal").Vec().Scale(push[0])
			}
			return wire.FromVec(push.Scale(amount.At(p)).Add(offset.At(p)))
		})
	})

// sharpest is the narrowest edge, as a share of a range. It keeps a hard one from dividing by zero.
const sharpest = 1e-4

var maskedOutputs = []schema.Output{{Name: "color", Kind: schema.Color}, {Name: "mask", Kind: schema.Float}}

// baseInput is the colour that a node starts from, by which the nodes chain.
type baseInput struct{ lower.ColorInput }

func baseSocket(n *definition) baseInput {
	return baseInput{n.Color("The colour that it starts from.", optional("the particle's"))}
}

func (in baseInput) At(p *particle) value {
	return in.Or(p, func() value { return p.BuiltIn(schema.ColorAttribute) })
}

func faded(color value, share kernel.Float) value {
	return value{color[0], color[1], color[2], color[3].Mul(share)}
}

// glowInput is a colour that is laid over another.
type glowInput struct{ lower.ColorInput }

func glowSocket(n *definition) glowInput {
	return glowInput{n.Colored("glow", xyz{0.5, 1.6, 3}, "The colour of the glow. The particle's alpha multiplies its own.")}
}

func (in glowInput) over(p *particle, under value, mask kernel.Float) value {
	glow := in.At(p)
	cover := mask.Mul(glow[3].Mul(p.BuiltIn(schema.ColorAttribute)[3]).Saturate())
	alpha := under[3].Saturate().Lerp(p.B.Const(1), cover)
	return append(wire.FromVec(under.Vec().Lerp(glow.Vec(), cover.Div(alpha.AtLeast(1e-6)))), alpha)
}

// localNoisePlace is where noise is read so that it sticks to the particle. Each particle has a part of the noise to itself.
func localNoisePlace(p *particle, size kernel.Float) kernel.Vec3 {
	return surfaceValue(p, "local").Vec().Scale(size.Inverse()).Add(p.B.Vec(61, 37, 23).Scale(p.Random(0)))
}

// evenNoise is spread about evenly from 0 to 1, so that a dissolve keeps a steady pace.
func evenNoise(p *particle, at kernel.Vec3) kernel.Float {
	bell := kernel.Noise(at, p.Salt(1)).Add(kernel.Noise(at.ScaleConst(2.7), p.Salt(2)).MulConst(0.4))
	return bell.MulConst(-noiseContrast).Exp().AddConst(1).Inverse()
}

// noiseContrast is 1.7 over the standard deviation of that sum, for which the logistic curve is closest to its distribution.
const noiseContrast = 5.5
