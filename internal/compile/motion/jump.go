package motion

import (
	"mote/internal/kernel"
)

// Passage is a place's move between two moments. Its three velocities are given as the moves that they would make.
type Passage struct{ From, To, Leaving, Midway, Arriving kernel.Vec3 }

// JumpMargin is the factor by which a move must exceed what its sampled velocities explain, to count as a jump.
const JumpMargin = 2

// Outruns reports a move that is much longer than the highest speed explains.
func (w Passage) Outruns() kernel.Mask {
	return w.Misses(w.From, w.Leaving.Length().Max(w.Midway.Length()).Max(w.Arriving.Length()).MulConst(JumpMargin))
}

// Strays reports a move that is not the integral of its velocities. The more they differ, as at a corner, the less sure that is.
func (w Passage) Strays() kernel.Mask {
	const unseen = 0.05 // of the move, for ripples between the samples
	if w.From == w.To {
		return w.To[0].Builder().Bool(false)
	}
	integral := w.Leaving.Add(w.Arriving).ScaleConst(0.5)
	spread := w.Midway.Sub(w.Leaving).Length().Add(w.Arriving.Sub(w.Midway).Length())
	return w.Misses(w.From.Add(integral), spread.MulConst(JumpMargin).Add(integral.Length().MulConst(unseen)))
}

// Misses reports that the move ends further from a place than some metres and rounding allow.
func (w Passage) Misses(place kernel.Vec3, allowed kernel.Float) kernel.Mask {
	if place == w.To {
		return allowed.Builder().Bool(false)
	}
	return allowed.Add(JumpSlack(w.To)).Less(w.To.Sub(place).Length())
}

// JumpSlack is the longest move at a place that is never a jump.
func JumpSlack(place kernel.Vec3) kernel.Float {
	const rounding = 1e-6 // of the coordinates
	return place.Abs().Largest().MulConst(rounding).AddConst(SmallestTeleport)
}

// SmallestTeleport is in metres.
const SmallestTeleport = 1e-3
