package lower

import (
	"mote/internal/kernel"
	"mote/internal/sim"
)

// Jaw is a collider of a system in which particles can be crushed.
type Jaw struct {
	Number int // from 1
	Moves  bool
}

// findJaws returns them by site, or nil if nothing can be crushed.
func (s *System) findJaws(behaviors []Placed) map[uint32]Jaw {
	var colliders []Placed
	for _, pl := range behaviors {
		if pl.Obstacle.Input != nil {
			colliders = append(colliders, pl)
		}
	}
	if len(colliders) < 2 {
		return nil
	}
	jaws, anyMoves := map[uint32]Jaw{}, false
	for i, pl := range colliders {
		shape, ok := pl.Obstacle.Obstacle(pl.enter(s.newParticle(sim.PortStart)))
		moves := ok && shape.moves()
		jaws[pl.site], anyMoves = Jaw{i + 1, moves}, anyMoves || moves
	}
	if !anyMoves {
		return nil
	}
	return jaws
}

// Side is that of the shape on which a particle belongs, as in contact, if the shape has sunk into it. Otherwise it is 0.
func (j Jaw) Side(p *Particle) kernel.Float {
	if !j.Moves {
		return p.B.Const(0)
	}
	return p.Note("side").Get(p)
}
