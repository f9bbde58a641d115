package lower

import (
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// Mark is what a shape needs to find a place on itself again.
type Mark [4]kernel.Vec3

// Skin is for an emitter's shape that may change with time, and carry its points along.
type Skin struct {
	// Mark returns that of a newborn's place.
	Mark func(p *Particle) Mark
	// At returns where a mark is at the particle's moment, as Place does.
	At func(p *Particle, mark Mark) (point, normal kernel.Vec3)
	// Bends reports whether the current node's shape hands its own motion on to what it emits.
	Bends func(p *Particle) bool
}

// markAttributes keep a particle's mark, in a system whose particles stick.
var markAttributes = [len(Mark{})]string{"@mark.a", "@mark.b", "@mark.c", "@mark.d"}

// mark is that of the emitter's Skin, if it has one.
func (birth Birth) mark(p *Particle) Mark {
	shape := CodeOf(birth.Emitter).Emitter
	if shape.Skin != nil {
		return shape.Skin.Mark(p)
	}
	return RigidMark(shape.Place(p, birth.Member))
}

// RigidMark is that of a place that keeps still on its shape.
func RigidMark(point, normal kernel.Vec3) Mark {
	zero := point[0].Builder().Vec(0, 0, 0)
	return Mark{point, normal, zero, zero}
}

// velocityOfSkin is what the bending of the emitter's shape gives to a newborn's place, before the emitter's rotation.
func (birth Birth) velocityOfSkin(p *Particle) kernel.Vec3 {
	skin := CodeOf(birth.Emitter).Emitter.Skin
	if skin == nil || !skin.Bends(p) {
		return p.B.Vec(0, 0, 0)
	}
	mark := skin.Mark(p)
	return p.rateOf(func(p *Particle) kernel.Vec3 {
		point, _ := skin.At(p, mark)
		return point
	})
}

// Home is the place on its emitter where a particle was born, as that place is now.
type Home struct {
	Known                      kernel.Mask // it has none if it was spawned or pushed
	Position, Velocity, Normal kernel.Vec3
}

// HomeOf is for a behaviour, which is the current node.
func HomeOf(p *Particle) Home {
	zero, s := p.B.Vec(0, 0, 0), p.System
	home := Home{p.B.Bool(false), zero, zero, zero}
	for _, emitter := range SystemInputs.Emitters.Linked(s.Node) {
		acts := slices.ContainsFunc(s.Behaviors(), func(use BehaviorUse) bool {
			return use.Node == p.Node && (use.Origin == nil || use.Origin == emitter)
		})
		if acts && !CodeOf(emitter).Emitter.Pushed {
			own, from := homeOn(p, emitter), BehaviorUse{Origin: emitter}.Applies(p)
			home = Home{
				home.Known.Or(from), from.SelectVec(own.Position, home.Position),
				from.SelectVec(own.Velocity, home.Velocity), from.SelectVec(own.Normal, home.Normal),
			}
		}
	}
	return home
}

func homeOn(p *Particle, emitter *resolve.Node) (home Home) {
	var mark Mark
	for i, name := range markAttributes {
		p.System.Declare(name, sim.Float3, true)
		mark[i] = p.BuiltIn(name).Vec()
	}
	q := *p
	q.Node, q.Scope = emitter, nil
	onShape := func(p *Particle) (point, normal kernel.Vec3) {
		point, normal = mark[0], mark[1]
		if skin := CodeOf(emitter).Emitter.Skin; skin != nil {
			point, normal = skin.At(p, mark)
		}
		turn := kernel.Euler(EmitterInputs.rotation.At(p))
		return p.Space().placeBirth(Birth{}.PlaceOfEmitter(p).Add(turn.Apply(point))), p.Space().fromFrame(turn.Apply(normal)).Unit()
	}
	home.Position, home.Normal = onShape(&q)
	home.Velocity = q.rateOf(func(p *Particle) kernel.Vec3 {
		point, _ := onShape(p)
		return point
	})
	if p.Instance().LeavesBehind() {
		home.Velocity = home.Velocity.Add(p.Instance().VelocityAt(home.Position))
	}
	home.Position = p.Instance().carry(home.Position)
	return home
}

// markOf gives a newborn one of markAttributes, if its system has them.
func (birth Birth) markOf(p *Particle, name string) (wire.Value, bool) {
	i := slices.Index(markAttributes[:], name)
	if i < 0 || birth.Parent != nil || birth.System.Existing(name) == nil {
		return nil, false
	}
	return wire.FromVec(birth.mark(p)[i]), true
}
