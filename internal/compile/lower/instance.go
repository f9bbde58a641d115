package lower

import (
	"slices"
	"strings"

	"mote/internal/compile/attribute"
	"mote/internal/compile/live"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// Instance is what a particle knows of the copy of the effect that it belongs to, when that is compiled for a game.
// In a compile for the editor, its methods change nothing.
type Instance struct{ p *Particle }

// Instance returns the particle's.
func (p *Particle) Instance() Instance { return Instance{p} }

// Live reports whether the effect is compiled for a game.
func (in Instance) Live() bool { return in.p.Compiler.Options.Live != nil }

// Moves reports whether the effect's frame may move during the step that is being written.
func (in Instance) Moves() bool { return in.Live() && in.p.Compiler.Options.Live.Changing }

// LeavesBehind reports whether the frame may move while the particle stays in the world.
func (in Instance) LeavesBehind() bool { return in.Moves() && !in.p.System.Local() }

// FromWorld takes a vector that stays in the game's world, such as gravity, into the particle's space.
// In local space every force moves with the system, and so with the instance.
func (in Instance) FromWorld(v kernel.Vec3) kernel.Vec3 {
	if in.p.System.Local() {
		return v
	}
	return in.p.Compiler.Options.Live.Inward(v)
}

// FromBirthFrame takes a direction into the frame in which the particle was born, to which its orientation is relative.
func (in Instance) FromBirthFrame(v kernel.Vec3) kernel.Vec3 {
	if !in.Live() {
		return v
	}
	return in.birthTurn().Inverse().Apply(v)
}

// carry returns where a point of the effect's frame is at the particle's moment, in the particle's space.
func (in Instance) carry(point kernel.Vec3) kernel.Vec3 {
	if !in.LeavesBehind() {
		return point
	}
	return live.Motion(in.p.Phase).Point(point)
}

// VelocityAt is the velocity that the instance's motion gives to a point of the effect's frame.
func (in Instance) VelocityAt(point kernel.Vec3) kernel.Vec3 {
	if !in.Moves() {
		return in.p.B.Vec(0, 0, 0)
	}
	return live.Velocity(in.p.Phase, point)
}

// ridesFrame reports whether the place of a birth moves with the instance, while the newborn will not.
func (birth Birth) ridesFrame(p *Particle) bool {
	return p.Instance().LeavesBehind() && (birth.Parent == nil || birth.Parent.System.Local())
}

// leaveFrame takes a newborn from the frame at its moment of birth, in which its emitter was read, to that at the step's end.
func (birth Birth) leaveFrame(p *Particle) {
	if !birth.ridesFrame(p) {
		return
	}
	frame, position, velocity := live.Motion(p.Phase), p.Position(), p.Velocity()
	inherited := p.B.Vec(0, 0, 0)
	if birth.Trace == nil {
		inherited = p.Instance().VelocityAt(position).Scale(EmitterInputs.inherit.At(p))
	}
	// A push is given in the frame at the step's end already.
	if !birth.pushed {
		position, velocity = frame.Point(position), frame.Direction(velocity)
	}
	for name, v := range map[string]wire.Value{
		sim.Position: position[:], schema.LastPositionAttribute: position[:], sim.Velocity: wire.FromVec(velocity.Add(inherited)),
		live.BirthTurnAttribute: live.TurnValue(frame.Turn), live.BirthScaleAttribute: {frame.Scale},
	} {
		if name == sim.Position || name == sim.Velocity || p.System.Existing(name) != nil {
			p.values[name] = v
		}
	}
}

// survivesThinning reports whether a birth is made when the game thins emission out. That never takes a particle that
// is joined to others, or on which the game depends.
func (birth Birth) survivesThinning(p *Particle) kernel.Mask {
	s := birth.System
	if !p.Instance().Live() || birth.InRows() || s.DrawsStrands() || s.leadsToNotice() {
		return p.B.Bool(true)
	}
	switch {
	case birth.Running || birth.Trace != nil:
		return live.Kept(birth.Ordinal.Add(birth.Member))
	case birth.pushed || birth.Parent != nil:
		return live.Kept(birth.Member)
	}
	return live.Kept(birth.ID.Low)
}

// leadsToNotice reports whether the system's particles, or any that they spawn, may notify the game.
func (s *System) leadsToNotice() bool {
	seen := map[*resolve.Node]bool{}
	var leads func(n *resolve.Node) bool
	leads = func(n *resolve.Node) bool {
		if seen[n] {
			return false
		}
		seen[n] = true
		if CodeOf(n).Notifies || CodeOf(n).Spawner != nil && s.Compiler.Target(n) != nil && leads(s.Compiler.Target(n).Node) {
			return true
		}
		return slices.ContainsFunc(n.Type.Inputs, func(in *schema.Input) bool {
			return in.Kind.IsPart() && slices.ContainsFunc(PartInput{Socket{in}}.Linked(n), leads)
		})
	}
	return leads(s.Node) || slices.ContainsFunc(s.Origins, leads)
}

// Notify tells the game of the active particles. The node's definition must have Notifies set.
func (in Instance) Notify(name string, value kernel.Vec3) {
	if !in.Live() {
		return
	}
	p := in.p
	notice, position := plan.NewNotice(name, len(p.notices)), p.Space().ToWorld(p.Position())
	if in.Moves() && p.System.Local() {
		position = live.Motion(p.Phase).Point(position)
	}
	p.B.Store(notice.Sent, p.Active.AndNot(p.Strand().IsTip()))
	for axis := range 3 {
		p.B.Store(notice.Position[axis], position[axis])
		p.B.Store(notice.Value[axis], value[axis])
	}
	p.notices = append(p.notices, notice)
}

// Rebase returns the system's kernel for program.Playable.Rebase, once it is compiled.
func (s *System) Rebase() *kernel.Kernel {
	if s.Local() {
		return nil
	}
	geometries := map[string]live.Geometry{
		sim.Position: live.Point, schema.LastPositionAttribute: live.Point, sim.Velocity: live.Vector, FlowAttribute: live.Vector,
		headingAttribute: live.Packed, TangentAttribute: live.Packed, SideAttribute: live.Packed, attitudeAttribute: live.Quaternion,
	}
	var stored []live.Stored
	for _, a := range s.SoFar() {
		if geometry, ok := geometries[a.Name]; ok {
			stored = append(stored, live.Stored{Geometry: geometry, Attributes: []*attribute.Attribute{a}})
		}
		if use, ok := strings.CutPrefix(a.Name, "@"+RouteEndNotes[0]); ok {
			end := []*attribute.Attribute{a, s.Peek("@" + RouteEndNotes[1] + use), s.Peek("@" + RouteEndNotes[2] + use)}
			stored = append(stored, live.Stored{Geometry: live.Point, Attributes: end})
		}
	}
	if s.Springs() != nil {
		// A teleport takes cloth along. Left behind, it would be whipped across the world by its pins.
		return live.Rebase(s.Set, stored, program.LiveMotion)
	}
	return live.Rebase(s.Set, stored, program.LiveRebase)
}
