package lower

import (
	"slices"

	"mote/internal/compile/link"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
)

// Layer is a renderer being compiled. The renderer is its particle's current node.
type Layer struct {
	*Particle
	Record   look.RecordCode
	Material look.Material
	Settings [look.SettingCount]kernel.Float
	Apart    kernel.Mask // the records that have a draw call of their own, as they are not blended in order
	// AlongVelocity says that a mesh is turned by the way that it moves.
	AlongVelocity bool
	valid         kernel.Mask // those whose colour was finite before it was clamped
}

// Draws makes the node a renderer. build starts from a record that has the particle's position.
func (n *Definition) Draws(kind look.Kind, build func(l *Layer)) {
	n.Provides(schema.Renderer)
	n.draws = &kind
	n.Renderer = func(p *Particle) { addLayer(p, kind, build) }
}

func addLayer(p *Particle, kind look.Kind, build func(l *Layer)) {
	l := NewLayer(p, kind)
	l.Record.Position = p.Space().ToWorld(p.Position())
	l.valid = p.Active
	if !kind.Strand() {
		l.valid = l.valid.AndNot(p.Strand().isTip())
	}
	if p.Unborn {
		l.Record.ID = &p.ID
	}
	build(l)
	l.placeInWorld()
	batch := l.Apart.SelectInt(p.B.IntParam(link.BatchParam, 0), p.B.Int(look.Blended))
	l.Record.Style = batch.ShiftLeft(16).Or(p.B.IntParam(link.LayerParam, 0))
	family := p.Compiler.family
	family.Layers = append(family.Layers, link.Layer{Layer: l.Finish(), Renderer: p.Node.ID, System: p.System.Node.ID})
}

// NewLayer starts a layer whose record is empty.
func NewLayer(p *Particle, kind look.Kind) *Layer {
	zero := p.B.Const(0)
	l := &Layer{Particle: p, Material: look.Material{Kind: kind}, Apart: p.B.Bool(false), valid: p.B.Bool(true)}
	l.Record = look.RecordCode{
		Bias: zero, Frame: zero, Erosion: zero, Aspect: p.B.Const(1),
		Shape: [4]kernel.Float{zero, zero, zero, zero}, Style: p.B.Int(0),
	}
	for i := range l.Settings {
		l.Settings[i] = zero
	}
	return l
}

// Finish hides the records that hold a number which is not finite. A neighbour may still join on to one.
func (l *Layer) Finish() look.Layer {
	r, valid := &l.Record, l.valid
	zeroIfNotFinite := func(x *kernel.Float) {
		valid = valid.And(x.IsFinite())
		*x = x.IsFinite().Keep(*x)
	}
	for _, x := range []*kernel.Float{&r.Size, &r.Bias, &r.Frame, &r.Erosion, &r.Aspect, &r.Radius} {
		zeroIfNotFinite(x)
	}
	if !l.Material.Kind.Linked() {
		for i := range r.Shape {
			zeroIfNotFinite(&r.Shape[i])
		}
		valid = valid.And(r.Color[0].Max(r.Color[1]).Max(r.Color[2]).Max(r.Color[3]).Above(0))
	}
	r.Radius = valid.And(r.Position.Sum().IsFinite()).Keep(r.Radius)
	return look.Layer{Type: l.System.member, Kernel: r.Finish(), Settings: l.B.Extract(l.Settings[:]...), Material: l.Material}
}

// Setting gives the material settings from an input, one for each component.
func (l *Layer) Setting(first look.Setting, in Socket, v ...kernel.Float) {
	copy(l.Settings[first:], l.ForAll(in, v...))
}

// ForAll returns an input's value, which may change with time but not from one particle to the next.
func (p *Particle) ForAll(in Socket, v ...kernel.Float) []kernel.Float {
	ofParticle := func(port string) bool { return !slices.Contains(sim.UniformPorts[:], port) && !sim.IsLive(port) }
	if slices.ContainsFunc(v, func(x kernel.Float) bool { return p.B.Reads(x, ofParticle) }) {
		p.Fail(in.Input, "it may change with time, but must be the same for all particles")
	}
	return v
}

// The choices of `blend`.
const (
	AlphaBlend         = "alpha"
	AdditiveBlend      = "add"
	PremultipliedBlend = "premultiplied"
	DistortingBlend    = "distort"
)

// DrawnSize reads a renderer's optional input for the size, and scales it as the system is scaled.
func (l *Layer) DrawnSize(in FloatInput) kernel.Float {
	own := func() kernel.Float { return l.BuiltIn(schema.SizeAttribute)[0] }
	return in.Or(l.Particle, own).Mul(l.Space().OwnScale()).AtLeast(0)
}

// Paint premultiplies the colour, so that the shaders know nothing of blend modes.
func (l *Layer) Paint(in ColorInput, blend string) {
	own := l.BuiltIn(schema.ColorAttribute)
	color := in.Or(l.Particle, func() wire.Value { return own })
	for _, channel := range color {
		l.valid = l.valid.And(channel.IsFinite())
	}
	color, density := l.Compiler.Options.Live.Tint(color, l.BuiltIn(schema.DensityAttribute)[0])
	alpha := color[3].Mul(density).Saturate()
	weight := alpha
	switch blend {
	case PremultipliedBlend:
		weight = density.Saturate()
	case AdditiveBlend:
		alpha = l.B.Const(0)
	}
	// No sum of such colours can overflow.
	const brightest = 65504
	for i := range 3 {
		l.Record.Color[i] = color[i].AtLeast(0).AtMost(brightest).Mul(weight)
	}
	l.Record.Color[3] = alpha
}

// Index returns the place of a choice in its list.
func (in TextInput) Index(p *Particle) uint8 {
	return uint8(max(slices.Index(in.Choices, in.At(p)), 0))
}

// Guide shows the current node in the viewport, once however many systems use it.
func (p *Particle) Guide(lines []look.Line, origin kernel.Vec3, linear kernel.Mat3) {
	name := [2]string{p.Node.ID}
	if p.System.Local() {
		name[1] = p.System.Node.ID
	}
	f := p.Compiler.family
	if slices.ContainsFunc(f.Guides, func(g link.Guide) bool { return g.Name == name }) {
		return
	}
	for i := range linear {
		linear[i] = p.Space().DirectionToWorld(linear[i])
	}
	f.Guides = append(f.Guides, link.Guide{Guide: look.NewGuide(lines, p.Space().ToWorld(origin), linear), Name: name})
}

// Appearance holds the inputs that decide how large and in what colour a renderer draws, for exports of points.
// A renderer sets those that it has.
type Appearance struct {
	Size   FloatInput
	Radius FloatInput // takes the place of the size where it is given
	Color  ColorInput
	Blend  TextInput // needed only if it can be DistortingBlend
}
