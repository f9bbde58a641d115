package nodes

import (
	"mote/internal/asset"
	"mote/internal/compile/direction"
	"mote/internal/compile/layer"
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
)

var _ = declare("render.ribbon", "Ribbon", "Draws a band through particles in order of birth. It joins "+
	"only those of one emitter, one spawn or one parent's trace, "+
	"so on a trace's system it draws each particle's trail.", func(n *definition) {
	n.SearchWords = "trail strip streak beam sword slash track"
	paint := paints(n, "The band's width.", schema.OnSurface)
	blend := blends(n, layer.PremultipliedBlend)
	picture := imageSocket(n, "texture", "strand")
	facing := n.Choice("facing", "Towards the camera; or with its width along `axis`, as for a sword's trail or a tyre's track.",
		"camera", "axis")
	axis := n.Vector("axis", xyz{0, 1, 0},
		"For the facing `axis`: points to the texture's top edge. It is turned as the system was at the particle's birth.",
		onlyWith("facing", "axis"))
	caps := n.Choice("caps", "The shape of its two ends.", "round", "flat")
	strand := strands(n)
	surface := surfaces(n)
	softness, bias := softness(n), sortBias(n)
	n.Section("Look", picture, paint.size, paint.color, blend, paint.sizeOverLife, paint.colorOverLife)
	n.Section("Placement", facing, axis, caps)
	strand.section(n)
	surface.section(n)
	n.Section("Shading", softness, bias)
	layer.Define(n, look.Ribbon, func(l *layer.Layer) {
		p := l.Particle
		paint.apply(l, blend.At(p))
		strand.apply(l)
		l.Material.Strand.FlatCaps = caps.At(p) == "flat"
		if facing.At(p) == "axis" {
			l.Material.Facing, l.Record.Aspect = look.AboutAxis, direction.Pack(ribbonAxis(p, axis.At(p)))
		}
		surface.apply(l)
		premultiplied := blend.At(p) == layer.PremultipliedBlend
		l.Material.Texture = picture.cut(p, asset.Cutting{Columns: 1, Rows: 1, Premultiplied: premultiplied})
		l.Record.Bias = bias.At(p)
		l.Setting(look.Softness, softness.Socket, softness.At(p))
	})
})

// ribbonAxis takes a direction to the world, from the frame in which the particle was born.
func ribbonAxis(p *lower.Particle, axis kernel.Vec3) kernel.Vec3 {
	axis = kernel.Euler(p.Space().OwnRotation()).Apply(axis.Sum().IsFinite().KeepVec(axis).UnitOr(p.B.Vec(0, 1, 0)))
	if !p.Instance().Live() {
		return axis
	}
	placing := p.Instance().Placing()
	return placing.OwnTurn().Then(placing.Frame.Turn).Apply(axis)
}

var _ = declare("render.tube", "Tube", "Draws a lit tube through the particles that a ribbon would join.", func(n *definition) {
	n.SearchWords = "pipe rope cable"
	paint := paints(n, "The tube's diameter.", schema.OnSurface)
	picture := imageSocket(n, "texture", "square")
	strand := strands(n)
	blend, shading, surface := blends(n), shades(n, 1), surfaces(n)
	n.Section("Look", picture, paint.size, paint.color, blend, paint.sizeOverLife, paint.colorOverLife)
	strand.section(n)
	surface.section(n)
	n.Section("Shading", shading.lighting, shading.gloss, shading.softness, shading.bias)
	layer.Define(n, look.Tube, func(l *layer.Layer) {
		paint.apply(l, blend.At(l.Particle))
		strand.apply(l)
		l.Material.Texture = picture.cut(l.Particle, asset.Cutting{Columns: 1, Rows: 1, Premultiplied: false})
		l.Record.Aspect = l.Strand().Frame()
		surface.apply(l)
		shading.apply(l)
	})
})

// strandInputs say how ribbons and tubes join particles. Ids that follow each other belong together.
type strandInputs struct {
	u, tile, jag, flicker, longest lower.FloatInput
	stride, smooth                 lower.IntInput
	apart                          lower.BoolInput
}

const shortestTile = 0.001

func strands(n *definition) strandInputs {
	in := strandInputs{
		u: n.Float("u", 0, "Where across the texture the particle is. It repeats beyond 1.",
			slider(0, 1), optional("the particle's life, or `along` for a line emitter")),
		tile: n.Float("tile", 1, "Repeats the texture after this distance, and keeps it where it was laid. `u` is added, to scroll it.",
			unit("m"), atLeast(shortestTile), slider(0.1, 5), optional("no tiles")),
		smooth: n.Integer("smooth", 1, "Draws each link as this many pieces, on a curve through the particles.",
			between(1, look.MostSmooth), schema.Fixed),
		jag: n.Float("jag", 0, "Shifts each point at random by up to this, as for lightning.",
			unit("m"), atLeast(0), slider(0, 0.5)),
		flicker: n.Float("flicker", 0, "How often the shifts are drawn anew.", unit("/s"), atLeast(0), slider(0, 60)),
		stride: n.Integer("stride", 1,
			"Joins each particle to the one born this many later. An emitter's `batch` here gives a strand for each of the batch.",
			between(1, 1<<24), slider(1, 100)),
		apart:   n.Boolean("per_emission", false, "Joins only particles that were born at the same instant."),
		longest: n.Float("longest", 0, "A longer link is left out.", unit("m"), atLeast(0), slider(0, 5), optional("no limit")),
	}
	n.Tiles = in.tile.Input
	return in
}

func (in strandInputs) section(n *definition) {
	n.Section("Strand", in.u, in.tile, in.smooth, in.jag, in.flicker, in.stride, in.apart, in.longest)
}

func (in strandInputs) apply(l *layer.Layer) {
	p, b, r := l.Particle, l.B, &l.Record
	instant := p.Time().Mul(in.flicker.At(p)).FloorToInt().Hash()
	var shift kernel.Vec3
	for axis := range shift {
		shift[axis] = p.ID.Hash(p.Salt(uint32(axis)).Xor(instant)).Unit().MulConst(2).AddConst(-1)
	}
	shift = shift.Scale(in.jag.At(p))
	r.Position = r.Position.Add(shift.Sum().IsFinite().KeepVec(shift))

	u := in.coordinate(l)
	birth := b.LoadInt(sim.PortBirthStep).Hash().Xor(b.LoadInt(sim.PortBirthPhase))
	shared := in.apart.At(p).SelectInt(birth, p.Strand().Leg().ToInt())
	r.Shape[0] = u.IsFinite().Keep(u)
	r.Shape[1] = in.stride.At(p).ToInt().AsFloat()
	r.Shape[2] = shared.AsFloat()
	r.Shape[3] = p.Strand().Flags(r.Shape[1].Bits()).AsFloat()
	r.Radius = b.Const(look.Unbounded)
	if pieces := p.Constant(in.smooth); pieces >= 2 {
		l.Material.Strand.Smooth = uint8(min(pieces, look.MostSmooth))
	}
	l.Setting(look.Longest, in.longest.Socket, in.longest.Or(p, func() kernel.Float { return b.Const(look.Unbounded) }))
}

// coordinate is the particle's u.
func (in strandInputs) coordinate(l *layer.Layer) kernel.Float {
	p := l.Particle
	if !in.tile.IsSet(p) {
		return in.u.Or(p, func() kernel.Float { return placeOnStrand(p) })
	}
	l.Material.Strand.Tiled = true
	tile := p.ForAll(in.tile.Socket, in.tile.At(p))[0].Narrow().AtLeast(shortestTile)
	u := p.Strand().Mileage(in.stride.At(p)).Div(tile).Add(in.u.At(p))
	return u.Div(p.B.Const(look.TilePeriod)).Fract().MulConst(look.TilePeriod)
}

// placeOnStrand is the particle's life. Those of a line are all of one age, so they give their share of the line.
func placeOnStrand(p *particle) kernel.Float {
	for _, origin := range p.System.Origins {
		if emitter := lower.CodeOf(origin).Emitter; emitter == nil || emitter.Line == nil {
			return p.Life()
		}
	}
	return p.Strand().Kept(lower.AlongAttribute)
}
