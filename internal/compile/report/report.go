// Package report compiles the kernel that gives a system's particles as dumps and exports show them: in the world, and
// with their ages.
package report

import (
	"mote/internal/compile/attribute"
	"mote/internal/compile/layer"
	"mote/internal/compile/live"
	"mote/internal/compile/lower"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/program"
	"mote/internal/sim"
)

// Of compiles a system's report.
func Of(s *lower.System) program.Report {
	p := s.ShownParticle()
	position, velocity := p.Space().ToWorld(p.Position()), p.Space().WorldVelocity()
	if in := p.Instance(); in.Live() {
		if s.Local() {
			velocity = velocity.Add(live.Velocity(p.B.Const(1), position))
		}
		position, velocity = in.ShownPose().Point(position), in.ShownPose().Direction(velocity)
	}
	computed := func(name string, v wire.Value) program.ReportColumn {
		a := attribute.Attribute{Name: "@report." + name, Kind: v.Kind()}
		a.Store(v, p.Active)
		return program.ReportColumn{Name: name, Ports: a.Ports()}
	}
	columns := []program.ReportColumn{
		computed("age", wire.Value{p.Age()}), computed(schema.LifetimeAttribute, wire.Value{p.Lifetime()}),
		computed(sim.Position, wire.FromVec(position)),
		computed(sim.Velocity, wire.FromVec(velocity)),
	}
	var drawn map[string]wire.Value
	if s.Compiler.Options.Appearance {
		drawn = appearance(s, p)
	}
	for _, a := range s.SoFar() {
		if drawn[a.Name] != nil {
			columns = append(columns, computed(a.Name, drawn[a.Name]))
		} else if !a.Private() && a.Name != sim.Position && a.Name != sim.Velocity && a.Name != schema.LifetimeAttribute {
			columns = append(columns, program.ReportColumn{Name: a.Name, Whole: a.Whole(), Ports: a.Ports()})
		}
	}
	var placement *kernel.Kernel
	if s.Local() {
		transform := p.Space().Transform()
		placement = p.B.Extract(transform.Scale, transform.Origin[0], transform.Origin[1], transform.Origin[2])
	}
	report := program.Report{Placement: placement, Kernel: p.B.Finish(nil), Columns: columns}
	if s.Peek(lower.PlaceAttribute) != nil {
		report.Omit = lower.PlaceAttribute
	}
	return report
}

// appearance returns the size and the colour that a system's particles are drawn with, by attribute.
// The colour is straight, and apart from the density.
func appearance(s *lower.System, p *lower.Particle) map[string]wire.Value {
	drawn := map[string]wire.Value{schema.SizeAttribute: {p.BuiltIn(schema.SizeAttribute)[0].Mul(p.Space().OwnScale())}}
	renderer := leadingRenderer(s)
	if renderer == nil {
		return drawn
	}
	l, in := layer.New(p.Entering(renderer), look.Billboard), lower.CodeOf(renderer).Appearance
	l.Surface = layer.MiddleOfSurface
	color := in.Color.Or(l.Particle, func() wire.Value { return l.BuiltIn(schema.ColorAttribute) })
	drawn[schema.ColorAttribute] = l.ColorOverLife(color)
	if in.Size.Input == nil {
		drawn[schema.SizeAttribute] = wire.Value{l.SizeOverLife(drawn[schema.SizeAttribute][0])}
		return drawn
	}
	diameter := l.DrawnSize(in.Size)
	if in.Radius.IsSet(l.Particle) {
		diameter = in.Radius.Given(l.Particle).Select(l.DrawnSize(in.Radius).MulConst(2), diameter)
	}
	drawn[schema.SizeAttribute] = wire.Value{diameter}
	return drawn
}

// leadingRenderer is the first that draws a system's particles in colour. Failing that it is the first light, or nil.
func leadingRenderer(s *lower.System) (light *resolve.Node) {
	for _, renderer := range lower.SystemInputs.Renderers.Linked(s.Node) {
		code := lower.CodeOf(renderer)
		blend := code.Appearance.Blend
		distorts := blend.Input != nil && blend.Of(renderer).Text == layer.DistortingBlend
		switch {
		case distorts || !s.Shows(renderer):
		case code.Draws == nil || *code.Draws != look.Lamp:
			return renderer
		case light == nil:
			light = renderer
		}
	}
	return light
}
