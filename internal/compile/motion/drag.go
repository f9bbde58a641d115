// Package motion is the maths of movement, as code for kernels: drag, following a velocity field, transforms, and telling
// a jump from fast travel. It knows nothing of nodes or particles.
package motion

import (
	"mote/internal/kernel"
	"mote/internal/sim"
)

// Decay describes motion over a span h under drag k.
type Decay struct {
	Lost  kernel.Float // the share of speed lost: 1 - e^(-kh)
	Reach kernel.Float // metres per m/s of starting speed: h without drag
	Fall  kernel.Float // metres per m/s² of acceleration: h²/2 without drag
}

// DecayOver solves dv/dt = a - k·v over h seconds.
func DecayOver(h, k kernel.Float) Decay {
	x := k.Mul(h)
	// The closed forms cancel to nothing for weak drag, where their series is short.
	weak := x.Below(0.5)
	fall := x.Polynomial(1.0/2, -1.0/6, 1.0/24, -1.0/120, 1.0/720, -1.0/5040, 1.0/40320)
	reach := x.Mul(fall).OneMinus()
	lost := weak.Select(x.Mul(reach), x.Neg().Exp().OneMinus())
	reach = weak.Select(reach, lost.Div(x))
	fall = weak.Select(fall, reach.OneMinus().Div(x))
	return Decay{lost, reach.Mul(h), fall.Mul(h.Square())}
}

// LimitSpeed shortens offsets so that neither the mean speed over the span nor the last passes a limit.
func LimitSpeed(o sim.Offsets, velocity kernel.Vec3, span, limit kernel.Float) sim.Offsets {
	shrink := func(v kernel.Vec3, most kernel.Float) kernel.Float { return most.Div(v.Length()).AtMost(1) }
	end := velocity.Add(o.Kick)
	slowed := shrink(o.Move, limit.Mul(span))
	return sim.Offsets{
		Move: o.Move.Scale(slowed), Kick: end.Scale(shrink(end, limit)).Sub(velocity),
		Bend: slowed.Below(1).Not().KeepVec(o.Bend), Drag: o.Drag,
	}
}
