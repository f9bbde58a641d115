package nodes

import (
	"slices"

	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
)

// layer is a renderer being compiled. Its particle has the renderer in hand.
type layer struct {
	*particle
	record   look.RecordCode
	material look.Material
	settings [look.SettingCount]kernel.Float
	apart    kernel.Mask // the records that have a draw call of their own, as they are not blended in order
	sound    kernel.Mask // those whose colour was finite before it was clamped
}

// draws makes the node a renderer. build starts from a record that has the particle's position.
func (n *definition) draws(kind look.Kind, build func(l *layer)) {
	n.provides(Renderer)
	n.renderer = func(p *particle) { p.draw(kind, build) }
}

func (p *particle) draw(kind look.Kind, build func(l *layer)) {
	l := newLayer(p, kind)
	l.record.Position = p.toWorld(p.Position())
	l.sound = p.active
	if !kind.Strand() {
		l.sound = l.sound.AndNot(p.isTip())
	}
	if p.unborn {
		l.record.ID = &p.id
	}
	build(l)
	l.record.Style = l.apart.SelectInt(p.b.IntParam(batchParam, 0), p.b.Int(look.Blended)).ShiftLeft(16).Or(p.b.IntParam(layerParam, 0))
	p.c.family.layers = append(p.c.family.layers, drawnLayer{l.finish(), p.node.id, p.system.node.id})
}

func newLayer(p *particle, kind look.Kind) *layer {
	zero := p.b.Const(0)
	l := &layer{particle: p, material: look.Material{Kind: kind}, apart: p.b.Bool(false), sound: p.b.Bool(true)}
	l.record = look.RecordCode{Bias: zero, Frame: zero, Erosion: zero, Aspect: p.b.Const(1), Shape: [4]kernel.Float{zero, zero, zero, zero}, Style: p.b.Int(0)}
	for i := range l.settings {
		l.settings[i] = zero
	}
	return l
}

// finish hides the records that hold a number which is not finite. A neighbour may still join on to one.
func (l *layer) finish() look.Layer {
	r, sound := &l.record, l.sound
	tame := func(x *kernel.Float) {
		sound = sound.And(x.IsFinite())
		*x = x.IsFinite().Keep(*x)
	}
	for _, x := range []*kernel.Float{&r.Size, &r.Bias, &r.Frame, &r.Erosion, &r.Aspect, &r.Radius} {
		tame(x)
	}
	if !l.material.Kind.Linked() {
		for i := range r.Shape {
			tame(&r.Shape[i])
		}
		sound = sound.And(r.Color[0].Max(r.Color[1]).Max(r.Color[2]).Max(r.Color[3]).Above(0))
	}
	r.Radius = sound.And(r.Position.Sum().IsFinite()).Keep(r.Radius)
	return look.Layer{Type: l.system.member, Kernel: r.Finish(), Settings: l.b.Extract(l.settings[:]...), Material: l.material}
}

// set gives the material settings from an input, one for each component.
func (l *layer) set(first look.Setting, in socket, v ...kernel.Float) {
	copy(l.settings[first:], l.forAll(in, v...))
}

// forAll returns an input's value, which may change with time but not from one particle to the next.
func (p *particle) forAll(in socket, v ...kernel.Float) []kernel.Float {
	ofParticle := func(port string) bool { return !slices.Contains(sim.UniformPorts[:], port) }
	if slices.ContainsFunc(v, func(x kernel.Float) bool { return p.b.Reads(x, ofParticle) }) {
		p.fail(in.Input, "it may change with time, but must be the same for all particles")
	}
	return v
}

// The choices of `blend`.
const (
	alphaBlend         = "alpha"
	additiveBlend      = "add"
	premultipliedBlend = "premultiplied"
	distortingBlend    = "distort"
)

// paintInputs are those of every renderer.
type paintInputs struct {
	size  floatInput
	color colorInput
}

func (n *definition) paints(sizeHelp string) paintInputs {
	return paintInputs{
		size:  n.float("size", 0, sizeHelp, unit("m"), atLeast(0), slider(0, 2), optional("the particle's")),
		color: n.color("Multiplies the texture. Values above 1 are brighter than white.", optional("the particle's")),
	}
}

func (in paintInputs) apply(l *layer, blend string) {
	p := l.particle
	l.record.Size = in.size.Or(p, func() kernel.Float { return p.builtIn(sizeAttribute)[0] }).Mul(p.ownScale()).AtLeast(0)
	l.paint(in.color, blend)
}

// paint premultiplies the colour, so that the shaders know nothing of blend modes.
func (l *layer) paint(in colorInput, blend string) {
	own := l.builtIn(colorAttribute)
	color := in.valueOr(l.particle, 4, func() value { return own })
	for _, channel := range color {
		l.sound = l.sound.And(channel.IsFinite())
	}
	density := l.builtIn(densityAttribute)[0]
	alpha := color[3].Mul(density).Saturate()
	weight := alpha
	switch blend {
	case premultipliedBlend:
		weight = density.Saturate()
	case additiveBlend:
		alpha = l.b.Const(0)
	}
	// No sum of such colours can overflow.
	const brightest = 65504
	for i := range 3 {
		l.record.Color[i] = color[i].AtLeast(0).AtMost(brightest).Mul(weight)
	}
	l.record.Color[3] = alpha
}

// surfaceInputs are those of the renderers that draw solids.
type surfaceInputs struct {
	blend                 textInput
	lighting, gloss, bias floatInput
}

func (n *definition) shades() surfaceInputs {
	return surfaceInputs{
		blend:    n.choice("blend", "Alpha covers what is behind, and is solid where alpha is 1; add only brightens it.", alphaBlend, additiveBlend),
		lighting: n.float("lighting", 1, "1 is lit, and 0 glows in its own colour.", between(0, 1)),
		gloss:    n.float("gloss", 0, "From matt to wet.", between(0, 1)),
		bias:     n.sortBias(),
	}
}

func (n *definition) sortBias() floatInput {
	return n.float("sort_bias", 0, "Sorts it as if it were this much nearer the camera.", unit("m"), slider(-2, 2))
}

// apply follows the colour and the texture, which decide whether a record is solid.
func (in surfaceInputs) apply(l *layer) {
	l.set(look.Lighting, in.lighting.socket, in.lighting.At(l.particle))
	l.set(look.Gloss, in.gloss.socket, in.gloss.At(l.particle))
	l.record.Bias = in.bias.At(l.particle)
	m := &l.material
	if (m.Texture == nil || m.Texture.Opaque) && (m.Model == nil || !m.Model.Translucent) {
		l.apart = l.record.Color[3].Above(look.SolidAlpha)
	}
}

// index returns the place of a choice in its list.
func (in textInput) index(p *particle) uint8 {
	return uint8(max(slices.Index(in.Choices, in.At(p)), 0))
}
