package nodes

import (
	"maps"
	"math"
	"slices"

	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/weave"
)

// birth is the circumstances of a particle's making.
type birth struct {
	system  *system
	emitter *node
	phase   kernel.Float
	id      kernel.Long
	ordinal kernel.Int // of the emission
	member  kernel.Int // its place within the emission
	pushed  bool       // a push gives its position and normal

	kept map[string]value // attributes for looks, which it has only if its system does

	// For one that a particle fires.
	parent    *particle
	scope     *scope
	inherited []string
	running   bool        // the parent carries the emitter, which has moved since the parent's birth
	trace     *floatInput // the lifetime of a motionless copy, if that is what it is
}

func (birth birth) isGrid() bool { return birth.trace == nil && birth.emitter.def.emitter.cell != nil }

// begin returns the particle to be, with its emitter in hand. Its attributes are worked out when first
// read, so an emitter's inputs can depend on each other in any order.
func (birth birth) begin(st *stage) *particle {
	m := &moment{system: birth.system, phase: birth.phase, ageSteps: st.b.Const(0), id: birth.id, values: map[string]value{}, unborn: true, parent: birth.parent, birth: &birth}
	p := &particle{stage: st, moment: m, node: birth.emitter, scope: birth.scope, active: st.b.Bool(true)}
	working := map[string]bool{}
	m.fetch = func(name string) (value, bool) {
		if v, known := m.values[name]; known {
			return v, true
		}
		// An input that depends on itself sees the attribute's default.
		if !working[name] {
			working[name] = true
			v, given := birth.give(p, name)
			delete(working, name)
			if given {
				m.values[name] = birth.system.declare(name, kindOf(v), false).fit(v)
				return m.values[name], true
			}
		}
		a := birth.system.find(name)
		if a == nil {
			return nil, false
		}
		if v, ok := p.systemAttribute(name); ok {
			return a.fit(v), true
		}
		return a.initial(st.b), true
	}
	return p
}

// give returns an attribute that the emitter sets.
func (birth birth) give(p *particle, name string) (value, bool) {
	in := &emitterInputs
	if v, ok := birth.kept[name]; ok {
		return v, birth.system.existing(name) != nil
	}
	if slices.Contains(birth.inherited, name) {
		return birth.inherit(p, name), true
	}
	if bound := birth.emitter.attributes[name]; bound != nil {
		return p.evaluate(bound), true
	}
	if birth.trace != nil {
		switch name {
		case sim.Position:
			return vectorValue(p.parentPosition()), true
		case sim.Velocity:
			return vectorValue(p.b.Vec(0, 0, 0)), true
		case lifetimeAttribute:
			// A trace's inputs are about the particle that leaves it.
			parent := *p.parent
			parent.node, parent.scope = p.node, p.scope
			return value{birth.trace.At(&parent)}, true
		}
	} else if shape := birth.emitter.def.emitter; shape.cell != nil && name == cellAttribute {
		return vectorValue(shape.cell(p, birth.member)), true
	} else if shape.cell != nil && name == gridAttribute {
		return vectorValue(shape.counts(p)), true
	}
	switch name {
	case emitterAttribute:
		return value{p.b.Const(float64(birth.system.originAt[birth.emitter] - 1))}, true
	case ordinalAttribute:
		return value{birth.ordinal.ToFloat()}, true
	case tangentAttribute:
		// A spawn has no track. Its grid is a strand all the same.
		if birth.isGrid() && birth.system.drawsTubes() {
			return value{packTangent(p.strandWay())}, true
		}
	case ownRotationAttribute:
		return vectorValue(birth.system.rotation(p)), true
	case ownScaleAttribute:
		return value{birth.system.placement(p).scale}, true
	case lastPositionAttribute:
		return vectorValue(p.Position()), true
	case sim.Position:
		return vectorValue(birth.position(p)), true
	case sim.Velocity:
		return vectorValue(birth.velocity(p)), true
	case lifetimeAttribute:
		return value{in.endless.At(p).Select(p.b.Const(math.Inf(1)), in.lifetime.At(p))}, true
	case massAttribute:
		return value{in.mass.At(p)}, true
	case densityAttribute:
		return value{in.density.At(p)}, true
	case sizeAttribute:
		return value{in.size.At(p)}, true
	case colorAttribute:
		return in.color.At(p), true
	}
	return nil, false
}

func (birth birth) inherit(p *particle, name string) value {
	switch name {
	case sim.Position:
		return vectorValue(p.parentPosition())
	case sim.Velocity:
		return vectorValue(p.parentVelocity())
	}
	from := p.parent.system.find(name)
	birth.system.declare(name, from.kind, from.whole())
	return p.parent.builtIn(name)
}

// placeOfEmitter is in the system's frame, or relative to the parent.
func (birth birth) placeOfEmitter(p *particle) kernel.Vec3 {
	travelling := p.b.Const(0)
	if p.parent == nil {
		travelling = p.Time()
	} else if birth.running {
		travelling = p.parent.Age()
	}
	return emitterInputs.position.At(p).Add(emitterInputs.motion.At(p).Scale(travelling)).Narrow()
}

func ownVelocityOfEmitter(p *particle) kernel.Vec3 {
	return emitterInputs.motion.At(p).Add(p.rateOf(emitterInputs.position.At))
}

// velocityOfPoint is that of a point of the emitter's shape, as the emitter and its system move and turn. It is in
// the space in which the system simulates.
func (birth birth) velocityOfPoint(p *particle, point kernel.Vec3) kernel.Vec3 {
	in := &emitterInputs
	turned := func(p *particle) kernel.Vec3 { return kernel.Euler(in.rotation.At(p)).Apply(point) }
	own := p.fromFrame(in.motion.At(p).Add(p.rateOf(in.position.At)).Add(p.rateOf(turned)))
	place := birth.placeOfEmitter(p).Add(turned(p))
	switch {
	case p.parent != nil:
		return own.Add(p.rateOf(func(p *particle) kernel.Vec3 { return p.fromFrame(place) })).Add(p.parentVelocity())
	case p.system.local():
		return own
	}
	return own.Add(p.system.dragAt(p, place))
}

// velocityAroundParent is that of a carried emitter in the world, less its parent's.
func (p *particle) velocityAroundParent() kernel.Vec3 {
	place := p.birth.placeOfEmitter(p)
	swept := p.rateOf(func(p *particle) kernel.Vec3 { return p.system.placement(p).direction(place) })
	return p.system.placement(p).direction(ownVelocityOfEmitter(p)).Add(swept)
}

// worldVelocityOfEmitter is for one that is linked to its system.
func (birth birth) worldVelocityOfEmitter(p *particle) kernel.Vec3 {
	return p.system.placement(p).direction(ownVelocityOfEmitter(p)).Add(p.system.dragAt(p, birth.placeOfEmitter(p)))
}

func (birth birth) position(p *particle) kernel.Vec3 {
	if birth.pushed {
		return p.pushedPosition()
	}
	point, _ := birth.emitter.def.emitter.place(p, birth.member)
	return p.placeBirth(birth.placeOfEmitter(p).Add(kernel.Euler(emitterInputs.rotation.At(p)).Apply(point)))
}

// placeBirth converts a place like an emitter's to the space in which the newborn's system simulates.
func (p *particle) placeBirth(place kernel.Vec3) kernel.Vec3 {
	offset := p.fromFrame(place)
	switch {
	case p.parent != nil:
		return p.parentPosition().Add(offset)
	case p.system.local():
		return offset
	}
	return p.system.placement(p).origin.Add(offset)
}

func (birth birth) velocity(p *particle) kernel.Vec3 {
	in := &emitterInputs
	point, normal := birth.emitter.def.emitter.place(p, birth.member)
	if birth.pushed {
		point, normal = p.b.Vec(0, 0, 0), p.pushedNormal()
	}
	aimed := in.velocity.At(p).Add(normal.Scale(in.speed.At(p)))
	spread := in.spread.At(p)
	scattered := p.randomInCone(aimed.UnitOr(p.b.Vec(0, 1, 0)), spread, 0).Scale(aimed.Length())
	own := p.fromFrame(kernel.Euler(in.rotation.At(p)).Apply(spread.IsZero().SelectVec(aimed, scattered)))
	return own.Add(birth.velocityOfPoint(p, point).Scale(in.inherit.At(p)))
}

// complete returns the particle with all that its emitter and initializers give it.
func (birth birth) complete(st *stage) *particle {
	p := birth.begin(st)
	p.active = emitterInputs.enabled.At(p)
	st.b.Store(sim.PortDead, p.active.Not())
	for _, a := range builtInAttributes {
		if a.always {
			p.builtIn(a.name)
		}
	}
	for _, name := range slices.Concat(birth.inherited, slices.Sorted(maps.Keys(birth.emitter.attributes))) {
		p.attribute(name)
	}
	if birth.isGrid() {
		p.attribute(cellAttribute)
		p.attribute(gridAttribute)
		if birth.system.drawsTubes() {
			birth.system.declareDrawn(tangentAttribute, sim.Int, 0)
		}
	}
	// A birth that is called off is thrown away whole, so initializers need no mask.
	p.active = st.b.Bool(true)
	birth.keepLineage(p)
	p.run(emitterInputs.initializers)
	if birth.system.weaving() != nil {
		p.Set(weave.RestAttribute, vectorValue(p.Position()))
	}
	return p
}
