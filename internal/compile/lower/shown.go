package lower

import (
	"mote/internal/compile/live"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/sim"
)

// This file gives looks and reports their particle. A game shows an instance between two steps, and in its own world.

// ShownParticle starts a kernel that reads the system's particles after a step. For a game, they are carried forward
// to the time that is shown.
func (s *System) ShownParticle() *Particle {
	if s.Compiler.Options.Live == nil {
		p := s.NewParticle(sim.PortEnd)
		p.shown = true
		return p
	}
	p := s.NewParticle(program.InstancePorts[program.LivePhase])
	p.shown = true
	b, ahead := p.B, p.Phase.AddConst(-1)
	position := p.Position().Add(p.Velocity().Scale(p.Seconds(ahead)))
	if s.Local() && !s.SetsPosition() || !s.followsShownPose() {
		return p.PlacedAt(position)
	}
	if !s.Local() {
		shown, placed := live.LoadPose(b, program.LiveShown), live.LoadPose(b, program.LivePlaced)
		position = shown.Undo(placed.Direction(position).Add(placed.Origin.Sub(shown.Origin)))
	}
	// The modifiers say where it is now. Whatever they add in every step, they have added only in part.
	again := Modified(p.AtPhase(b.Const(1))).Position().Sub(p.Position())
	return p.PlacedAt(Modified(p.PlacedAt(position)).Position().Sub(again.Scale(ahead.OneMinus())))
}

// followsShownPose reports whether the system's particles keep up with the instance between steps.
func (s *System) followsShownPose() bool { return s.Local() || s.SetsPosition() }

// ShownPose takes what a ShownParticle gives in the effect's frame to the game's world. The instance must be Live.
func (in Instance) ShownPose() live.Pose {
	s := in.p.System
	if in.p.Parent != nil {
		s = in.p.Parent.System // the head of a trail is where its parent is
	}
	if s.followsShownPose() {
		return live.LoadPose(in.p.B, program.LiveShown)
	}
	return live.LoadPose(in.p.B, program.LivePlaced)
}

func (in Instance) birthTurn() kernel.Quat {
	if in.p.System.Local() {
		return kernel.Quat{V: in.p.B.Vec(0, 0, 0), W: in.p.B.Const(1)}
	}
	return live.TurnOf(in.birthFrame(live.BirthTurnAttribute, sim.Color, 0))
}

func (in Instance) birthScale() kernel.Float {
	if in.p.System.Local() {
		return in.p.B.Const(1)
	}
	return in.birthFrame(live.BirthScaleAttribute, sim.Float, 1)[0]
}

func (in Instance) birthFrame(name string, kind sim.Kind, fallback float64) wire.Value {
	in.p.System.DeclareDrawn(name, kind, fallback).Changes = true
	return in.p.BuiltIn(name)
}

// Placing returns what takes a finished record to the game's world. The instance must be Live.
func (in Instance) Placing() live.Placing {
	return live.Placing{Frame: in.ShownPose(), OwnTurn: in.birthTurn, OwnScale: in.birthScale}
}
