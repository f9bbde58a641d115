package nearby

import (
	"mote/internal/compile/lower"
	"mote/internal/kernel"
)

// crossing converts between the asker's space and the searched system's, as they stood when the step began.
type crossing struct {
	same        bool
	here, there *lower.Particle
}

func crossingTo(p *lower.Particle, system *lower.System) crossing {
	if system == p.System || !system.Local() && !p.System.Local() {
		return crossing{same: true}
	}
	c := crossing{here: p.AtPhase(p.B.Const(0)), there: p.AtPhase(p.B.Const(0))}
	c.there.System = system
	return c
}

func (c crossing) pointThere(point kernel.Vec3) kernel.Vec3 {
	if c.same {
		return point
	}
	return c.there.Space().FromWorld(c.here.Space().ToWorld(point)).Narrow()
}

// back converts a position of the searched system, and a velocity there.
func (c crossing) back(point, velocity kernel.Vec3) (kernel.Vec3, kernel.Vec3) {
	if c.same {
		return point, velocity
	}
	here, there := c.here.Space(), c.there.Space()
	velocity = there.DirectionToWorld(velocity)
	if c.there.System.Local() {
		velocity = velocity.Add(there.FrameVelocity(point))
	}
	point = here.FromWorld(there.ToWorld(point))
	if c.here.System.Local() {
		velocity = here.Transform().Undo(velocity.Sub(here.FrameVelocity(point)))
	}
	return point, velocity
}

// turnedBack converts a direction of the searched system, and keeps its length.
func (c crossing) turnedBack(v kernel.Vec3) kernel.Vec3 {
	if c.same {
		return v
	}
	if c.there.System.Local() {
		v = c.there.Space().Transform().Turn.Apply(v)
	}
	if c.here.System.Local() {
		v = c.here.Space().Transform().Turn.Undo(v)
	}
	return v
}
