package lower

import (
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// MileageAttribute is the length that a strand had at a particle's birth, in two parts so that it stays precise. Its third
// number is the metres from the start of the particle's row, plus 1, or 0 if the emitter makes no rows.
const MileageAttribute = "@mileage"

// Tiles reports whether a renderer needs the mileage of the system's particles, and if so makes the system keep it.
func (s *System) Tiles() bool {
	needed := slices.ContainsFunc(SystemInputs.Renderers.Linked(s.Node), func(n *resolve.Node) bool {
		return CodeOf(n).Tiles != nil && n.Inputs[CodeOf(n).Tiles] != nil
	})
	if needed {
		s.DeclareDrawn(MileageAttribute, sim.Float3, 0)
	}
	return needed
}

// Mileage is the metres along its strand at which the particle was born, for a strand that joins ids so far apart.
func (s Strand) Mileage(stride kernel.Float) kernel.Float {
	kept := s.p.KeptForLook(MileageAttribute, sim.Float3, 0)
	return kept[2].Above(0).And(stride.Below(2)).Select(kept[2].AddConst(-1), kernel.Wide(kept[0], kept[1]))
}

// Onward adds to a mileage. Whole metres go to its coarse part, which so rounds nothing.
func Onward(coarse, fine, metres kernel.Float) wire.Value {
	fine = fine.Add(metres.IsFinite().Keep(metres))
	return wire.Value{coarse.Add(fine.Floor()), fine.Fract(), fine.Builder().Const(0)}
}

// strandGrowth is the velocity with which the source of a particle to be leaves it behind.
func strandGrowth(p *Particle) kernel.Vec3 {
	in, space, zero := &EmitterInputs, p.Space(), p.B.Vec(0, 0, 0)
	var way kernel.Vec3
	place := zero
	if p.Birth.Trace != nil {
		way = space.parentVelocity()
	} else {
		way = p.Birth.velocityOfPoint(p, zero).Sub(space.fromFrame(kernel.Euler(in.rotation.At(p)).Apply(in.Velocity.At(p))))
		place = p.Birth.PlaceOfEmitter(p)
	}
	if p.Birth.ridesFrame(p) {
		way = way.Add(p.Instance().VelocityAt(space.placeBirth(place)))
	}
	return way
}

// StrandPace is the metres by which a strand grows in a step, at the birth of a particle to be.
func StrandPace(p *Particle) kernel.Float {
	way, speed := strandGrowth(p), p.B.Const(0)
	if p.Birth.Trace == nil {
		speed = EmitterInputs.speed.At(p)
	}
	return p.Seconds(way.Dot(way).Add(speed.Square()).Sqrt())
}

// scheduledMileage is that of an emitter that is linked to its system, at a phase. It samples at Gauss's two points.
func scheduledMileage(p *Particle, phase kernel.Float) wire.Value {
	pace := StrandPace(p.AtPhase(phase.MulConst(0.2113249))).Add(StrandPace(p.AtPhase(phase.MulConst(0.7886751))))
	return Onward(p.B.Load(plan.MileagePorts[0]), p.B.Load(plan.MileagePorts[1]), pace.Mul(phase).MulConst(0.5))
}

// mileage adds a newborn's place in its row to what its emitter has measured.
func (birth Birth) mileage(p *Particle) wire.Value {
	v := wire.FromVec(p.B.Vec(0, 0, 0))
	copy(v, birth.Kept[MileageAttribute])
	shape := CodeOf(birth.Emitter).Emitter
	if birth.Trace != nil || shape.Grid == nil && shape.Line == nil {
		return v
	}
	start, _ := shape.Place(p, p.B.Int(0))
	point, _ := shape.Place(p, birth.Member)
	if shape.Grid != nil {
		// The sum grows evenly along rows and columns alike.
		metres := point.Sub(start).Abs().Sum()
		return Onward(p.B.Const(0), p.B.Const(0), p.Space().fromFrame(p.B.Vec(1, 0, 0).Scale(metres)).Length())
	}
	v[2] = p.Space().fromFrame(point.Sub(start)).Length().AddConst(1)
	return v
}
