// Package layer writes the kernels that draw: what a renderer node makes of each particle, and of each point of its surface.
package layer

import (
	"mote/internal/compile/link"
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
)

// Layer is a renderer being compiled. The renderer is its particle's current node.
type Layer struct {
	*lower.Particle
	Record   look.RecordCode
	Material look.Material
	Settings [look.SettingCount]kernel.Float
	Apart    kernel.Mask // the records that have a draw call of their own, as they are not blended in order
	// AlongVelocity says that a mesh is turned by the way that it moves.
	AlongVelocity bool
	stages        [look.StageCount]map[string]kernel.Float // the outputs of its shader
	valid         kernel.Mask                              // those whose colour was finite before it was clamped
}

// Define makes a node type a renderer. build starts from a record that has the particle's position.
func Define(n *lower.Definition, kind look.Kind, build func(l *Layer)) {
	n.Provides(schema.Renderer)
	n.Draws = &kind
	n.Renderer = func(p *lower.Particle) { add(p, kind, build) }
}

func add(p *lower.Particle, kind look.Kind, build func(l *Layer)) {
	l := New(p, kind)
	l.Record.Position = p.Space().ToWorld(p.Position())
	l.valid = p.Active
	if !kind.Strand() {
		l.valid = l.valid.AndNot(p.Strand().IsTip())
	}
	if p.Unborn {
		l.Record.ID = &p.ID
	}
	l.Surface = drawnSurface
	build(l)
	if in := l.Instance(); in.Live() {
		placing := in.Placing()
		placing.AlongVelocity = l.AlongVelocity
		placing.Place(&l.Record, &l.Material, &l.Settings)
	}
	batch := l.Apart.SelectInt(p.B.IntParam(link.BatchParam, 0), p.B.Int(look.Blended))
	l.Record.Style = batch.ShiftLeft(16).Or(p.B.IntParam(link.LayerParam, 0))
	p.AddLayer(l.Finish())
}

// New starts a layer whose record is empty.
func New(p *lower.Particle, kind look.Kind) *Layer {
	zero := p.B.Const(0)
	l := &Layer{Particle: p, Material: look.Material{Kind: kind, Node: p.Node.ID}, Apart: p.B.Bool(false), valid: p.B.Bool(true)}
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
	if l.Material.Nearest {
		r.Frame = r.Frame.Floor() // a fade would add colours to pixel art
	}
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
	if l.stages[look.Displacing] != nil {
		// Nothing is known of how far its vertices go.
		r.Radius = r.Radius.Above(0).Keep(l.B.Const(look.Unbounded))
	}
	settings := append(l.Settings[:], l.finishShader()...)
	r.Radius = valid.And(r.Radius.Above(0)).And(r.Position.Sum().IsFinite()).Keep(r.Radius)
	return look.Layer{Kernel: r.Finish(), Settings: l.B.Extract(settings...), Material: l.Material}
}

// Setting gives the material settings from an input, one for each component.
func (l *Layer) Setting(first look.Setting, in lower.Socket, v ...kernel.Float) {
	copy(l.Settings[first:], l.ForAll(in, v...))
}
