package lower

import (
	"maps"
	"math"
	"slices"

	"mote/internal/compile/direction"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/internal/sim/plan"
	"mote/internal/sim/weave"
)

// Birth says when, where and by which emitter a particle is made.
type Birth struct {
	System  *System
	Emitter *resolve.Node
	Phase   kernel.Float
	ID      kernel.Long
	Ordinal kernel.Int // of the emission
	Member  kernel.Int // its place within the emission
	timed   bool       // it is read for a schedule's timing, which serves pushes too
	pushed  bool       // a push gives its position and normal

	Kept map[string]wire.Value // attributes for looks, which it has only if its system does

	// The rest is for a particle that another particle spawns.
	Parent    *Particle
	Scope     *scope
	Inherited []string
	Running   bool        // the parent carries the emitter, which has moved since the parent's birth
	Trace     *FloatInput // the lifetime of a motionless copy, if that is what it is
}

func (birth Birth) isGrid() bool {
	return birth.Trace == nil && CodeOf(birth.Emitter).Emitter.Grid != nil
}

// begin returns the unborn particle, with its emitter as the current node. Its attributes are worked out when first read,
// so an emitter's inputs can depend on each other in any order.
func (birth Birth) begin(kc *kernelContext) *Particle {
	m := &moment{
		System: birth.System, Phase: birth.Phase, ageSteps: kc.B.Const(0), ID: birth.ID,
		values: map[string]wire.Value{}, Unborn: true, Parent: birth.Parent, Birth: &birth,
	}
	p := &Particle{kernelContext: kc, moment: m, Node: birth.Emitter, Scope: birth.Scope, Active: kc.B.Bool(true)}
	evaluating := map[string]bool{}
	m.fetch = func(name string) (wire.Value, bool) {
		if v, known := m.values[name]; known {
			return v, true
		}
		// An input that depends on itself sees the attribute's default.
		if !evaluating[name] {
			evaluating[name] = true
			v, given := birth.fromEmitter(p, name)
			delete(evaluating, name)
			if given {
				m.values[name] = birth.System.Declare(name, v.Kind(), false).Fit(v)
				return m.values[name], true
			}
		}
		a := birth.System.Find(name)
		if a == nil {
			return nil, false
		}
		if v, ok := p.Names().systemAttribute(name); ok {
			return a.Fit(v), true
		}
		return a.Initial(kc.B), true
	}
	return p
}

// fromEmitter returns an attribute that the emitter sets.
func (birth Birth) fromEmitter(p *Particle, name string) (wire.Value, bool) {
	in := &EmitterInputs
	if name == MileageAttribute {
		return birth.mileage(p), birth.System.Existing(name) != nil
	}
	if v, ok := birth.markOf(p, name); ok {
		return v, true
	}
	if v, ok := birth.Kept[name]; ok {
		return v, birth.System.Existing(name) != nil
	}
	if slices.Contains(birth.Inherited, name) {
		return birth.inherit(p, name), true
	}
	if bound := birth.Emitter.Attributes[name]; bound != nil {
		return p.evaluate(bound), true
	}
	if v, ok := birth.fromShape(p, name); ok {
		return v, true
	}
	if birth.Trace != nil {
		switch name {
		case sim.Position:
			return wire.FromVec(p.Space().parentPosition()), true
		case sim.Velocity:
			return wire.FromVec(p.B.Vec(0, 0, 0)), true
		case schema.LifetimeAttribute:
			// A trace's inputs are about the particle that leaves it.
			parent := *p.Parent
			parent.Node, parent.Scope = p.Node, p.Scope
			return wire.Value{birth.Trace.At(&parent)}, true
		}
	} else if grid := CodeOf(birth.Emitter).Emitter.Grid; grid != nil && name == CellAttribute {
		return wire.FromVec(grid.Cell(p, birth.Member)), true
	} else if grid != nil && name == GridAttribute {
		return wire.FromVec(grid.Counts(p)), true
	} else if line := birth.line(); line != nil && name == AlongAttribute {
		return wire.Value{line.Along(p, birth.Member)}, true
	}
	switch name {
	case schema.EmitterAttribute:
		return wire.Value{p.B.Const(float64(birth.System.originAt[birth.Emitter] - 1))}, true
	case schema.OrdinalAttribute:
		return wire.Value{birth.Ordinal.ToFloat()}, true
	case TangentAttribute:
		// A spawned grid has no Schedule.Track to give it a tangent, but a tube through it needs one.
		if birth.InRows() && birth.System.DrawsTubes() {
			return wire.Value{direction.PackTangent(StrandWay(p))}, true
		}
	case ownRotationAttribute:
		return wire.FromVec(p.Space().rotation()), true
	case ownScaleAttribute:
		return wire.Value{p.Space().Transform().Scale}, true
	case schema.LastPositionAttribute:
		return wire.FromVec(p.Position()), true
	case sim.Position:
		return wire.FromVec(birth.position(p)), true
	case sim.Velocity:
		return wire.FromVec(birth.velocity(p)), true
	case schema.LifetimeAttribute:
		return wire.Value{in.endless.At(p).Select(p.B.Const(math.Inf(1)), in.lifetime.At(p))}, true
	case schema.MassAttribute:
		return wire.Value{in.mass.At(p)}, true
	case schema.DensityAttribute:
		return wire.Value{in.density.At(p)}, true
	case schema.SizeAttribute:
		return wire.Value{in.size.At(p)}, true
	case schema.ColorAttribute:
		return birth.tinted(p, in.color.At(p)), true
	}
	return nil, false
}

func (birth Birth) inherit(p *Particle, name string) wire.Value {
	switch name {
	case sim.Position:
		return wire.FromVec(p.Space().parentPosition())
	case sim.Velocity:
		return wire.FromVec(p.Space().parentVelocity())
	}
	from := p.Parent.System.Find(name)
	birth.System.Declare(name, from.Kind, from.Whole())
	return p.Parent.BuiltIn(name)
}

// PlaceOfEmitter returns the emitter's position: in the system's frame, or relative to the parent if there is one.
func (birth Birth) PlaceOfEmitter(p *Particle) kernel.Vec3 {
	elapsed := p.B.Const(0)
	if p.Parent == nil {
		elapsed = p.Time()
	} else if birth.Running {
		elapsed = p.Parent.Age()
	}
	return EmitterInputs.position.At(p).Add(EmitterInputs.motion.At(p).Scale(elapsed)).Narrow()
}

func ownVelocityOfEmitter(p *Particle) kernel.Vec3 {
	return EmitterInputs.motion.At(p).Add(p.rateOf(EmitterInputs.position.At))
}

// velocityOfPoint is that of a point of the emitter's shape, as the emitter and its system move and turn. It is in
// the space in which the system simulates.
func (birth Birth) velocityOfPoint(p *Particle, point kernel.Vec3) kernel.Vec3 {
	in := &EmitterInputs
	turned := func(p *Particle) kernel.Vec3 { return kernel.Euler(in.rotation.At(p)).Apply(point) }
	bending := kernel.Euler(in.rotation.At(p)).Apply(birth.velocityOfSkin(p))
	own := p.Space().fromFrame(in.motion.At(p).Add(p.rateOf(in.position.At)).Add(p.rateOf(turned)).Add(bending))
	place := birth.PlaceOfEmitter(p).Add(turned(p))
	switch {
	case p.Parent != nil:
		return own.Add(p.rateOf(func(p *Particle) kernel.Vec3 { return p.Space().fromFrame(place) })).Add(p.Space().parentVelocity())
	case p.System.Local():
		return own
	}
	return own.Add(p.Space().FrameVelocity(place))
}

// VelocityAroundParent is the world velocity of an emitter that rides on a particle, less that particle's.
func VelocityAroundParent(p *Particle) kernel.Vec3 {
	place := p.Birth.PlaceOfEmitter(p)
	swept := p.rateOf(func(p *Particle) kernel.Vec3 { return p.Space().Transform().Direction(place) })
	return p.Space().Transform().Direction(ownVelocityOfEmitter(p)).Add(swept)
}

// worldVelocityOfEmitter is for an emitter that is linked to its system, and so has no parent.
func (birth Birth) worldVelocityOfEmitter(p *Particle) kernel.Vec3 {
	transform, place := p.Space().Transform(), birth.PlaceOfEmitter(p)
	inFrame := transform.Direction(ownVelocityOfEmitter(p)).Add(p.Space().FrameVelocity(place))
	return inFrame.Add(p.Instance().VelocityAt(transform.Point(place)))
}

func (birth Birth) position(p *Particle) kernel.Vec3 {
	if birth.pushed {
		return p.Space().FromWorld(p.B.LoadVec(plan.PushPosition))
	}
	point, _ := CodeOf(birth.Emitter).Emitter.Place(p, birth.Member)
	return p.Space().placeBirth(birth.PlaceOfEmitter(p).Add(kernel.Euler(EmitterInputs.rotation.At(p)).Apply(point)))
}

func (birth Birth) velocity(p *Particle) kernel.Vec3 {
	in := &EmitterInputs
	point, normal := CodeOf(birth.Emitter).Emitter.Place(p, birth.Member)
	if birth.pushed {
		point, normal = p.B.Vec(0, 0, 0), pushedNormal(p)
	}
	aimed := in.Velocity.At(p).Add(normal.Scale(in.speed.At(p)))
	spread := in.spread.At(p)
	scattered := p.RandomInCone(aimed.UnitOr(p.B.Vec(0, 1, 0)), spread, 0).Scale(aimed.Length())
	own := p.Space().fromFrame(kernel.Euler(in.rotation.At(p)).Apply(spread.IsZero().SelectVec(aimed, scattered)))
	return own.Add(birth.velocityOfPoint(p, point).Scale(in.inherit.At(p)))
}

// complete returns the particle with all that its emitter and initializers give it.
func (birth Birth) complete(kc *kernelContext) *Particle {
	p := birth.begin(kc)
	p.Active = EmitterInputs.enabled.At(p).And(birth.survivesThinning(p))
	kc.B.Store(sim.PortDead, p.Active.Not())
	for _, a := range schema.BuiltInAttributes {
		if a.Always {
			p.BuiltIn(a.Name)
		}
	}
	for _, name := range slices.Concat(birth.Inherited, slices.Sorted(maps.Keys(birth.Emitter.Attributes))) {
		p.Attribute(name)
	}
	if birth.isGrid() {
		p.Attribute(CellAttribute)
		p.Attribute(GridAttribute)
	}
	if birth.line() != nil {
		p.Attribute(AlongAttribute)
	}
	for _, h := range birth.handed(p) {
		p.Attribute(h.Name)
	}
	if birth.InRows() && birth.System.DrawsTubes() {
		birth.System.DeclareDrawn(TangentAttribute, sim.Int, 0)
	}
	// A cancelled birth is thrown away whole, so initializers need no mask.
	p.Active = kc.B.Bool(true)
	birth.keepLineage(p)
	p.Run(EmitterInputs.initializers)
	if birth.System.Springs() != nil {
		p.Set(weave.RestAttribute, wire.FromVec(p.Position()))
	}
	birth.leaveFrame(p)
	return p
}

// keepLineage stores in a spawned particle how many steps its ancestors lived before its birth; see
// program.LineageAttribute. The count starts afresh at a parent that lives longer than Options.Lineage, and at one of the
// same system, since such a chain need never end.
func (birth Birth) keepLineage(p *Particle) {
	longest, parent := p.Compiler.Options.Lineage, birth.Parent
	if longest == 0 || parent == nil || parent.System == birth.System {
		return
	}
	steps := parent.ageSteps.Narrow()
	if parent.System.Existing(program.LineageAttribute) != nil {
		steps = steps.Add(parent.BuiltIn(program.LineageAttribute)[0])
	}
	lineage := birth.System.DeclareDrawn(program.LineageAttribute, sim.Float, 0)
	p.Write(lineage, wire.Value{parent.Lifetime().Below(longest).Keep(steps)})
}
