package lower

import (
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// CrushCollider is a collider in a system whose particles can be crushed: one with several colliders, of which one moves.
type CrushCollider struct {
	Number   int // from 1
	Moves    bool
	HasParts bool
}

// findCrushColliders returns the system's colliders by their use key, or nil if nothing can be crushed.
func (s *System) findCrushColliders(behaviors []BehaviorUse) map[uint32]CrushCollider {
	var colliders []BehaviorUse
	for _, use := range behaviors {
		if use.Obstacle.Input != nil {
			colliders = append(colliders, use)
		}
	}
	hasParts := func(use BehaviorUse) bool {
		return slices.ContainsFunc(use.Obstacle.Linked(use.Node), func(n *resolve.Node) bool { return CodeOf(n).Shape.HasParts() })
	}
	if len(colliders) < 2 && !slices.ContainsFunc(colliders, hasParts) {
		return nil
	}
	byUse, anyMoves := map[uint32]CrushCollider{}, false
	for i, use := range colliders {
		p, ok := use.Obstacle.One(use.Enter(s.NewParticle(sim.PortStart)))
		moves := ok && CodeOf(p.Node).Shape.Moves(p)
		byUse[use.UseKey] = CrushCollider{i + 1, moves, hasParts(use)}
		anyMoves = anyMoves || moves
	}
	if !anyMoves {
		return nil
	}
	return byUse
}

// Side is the side of the shape on which a particle belongs if the shape has sunk into it, or else 0. See contact.Path.Side.
// It is multiplied by the number of the part.
func (j CrushCollider) Side(p *Particle) kernel.Float {
	if !j.Moves {
		return p.B.Const(0)
	}
	return p.Note("side").Get(p)
}
