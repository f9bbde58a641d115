package weave

import "mote/internal/kernel"

// Plane stands in for a collider through one step, so that springs pull against it in every substep.
type Plane struct {
	Found            kernel.Mask
	Normal, Velocity kernel.Vec3
	Height           kernel.Float // the particle's, at the start of the step
	Impact           kernel.Float // the speed at which it is about to strike, or 0
	Bounce, Friction kernel.Float

	// The attributes that receive the normal of a plane that was pressed, and the speed of an impact.
	// Either may be empty.
	Touched, Struck string
}

// Rows for each plane.
const (
	normalRow   = "normal"
	driftRow    = "drift" // its move in a substep
	heightRow   = "height"
	impactRow   = "impact"
	bounceRow   = "bounce"
	frictionRow = "friction"
	pressedRow  = "pressed"
)

func (r rows) preparePlane(i int, plane Plane, free kernel.Mask, h kernel.Float) {
	found := plane.Found.And(free).And(within(plane.Normal)).And(within(plane.Velocity)).And(plane.Height.Abs().Below(farthest))
	r.setVec(numbered(normalRow, i), found.KeepVec(plane.Normal))
	r.setVec(numbered(driftRow, i), found.KeepVec(plane.Velocity.Scale(h)))
	r.set(numbered(heightRow, i), found.Keep(plane.Height.AtLeast(0)))
	r.set(numbered(impactRow, i), found.Keep(plane.Impact))
	r.set(numbered(bounceRow, i), found.Keep(plane.Bounce))
	r.set(numbered(frictionRow, i), found.Keep(plane.Friction.AtLeast(0).AtMost(farthest)))
	r.set(numbered(pressedRow, i), r.Const(0))
}

// touch keeps a move in front of each plane, with Coulomb's friction.
func (r rows) touch(planes int, move kernel.Vec3) kernel.Vec3 {
	for i := range planes {
		normal, relative := r.vec(numbered(normalRow, i)), move.Sub(r.vec(numbered(driftRow, i)))
		depth := r.get(numbered(heightRow, i)).Add(relative.Dot(normal)).Neg().AtLeast(0)
		slip := relative.Across(normal)
		held := depth.Mul(r.get(numbered(frictionRow, i))).Div(slip.Length().AtLeast(1e-20)).AtMost(1)
		move = move.Add(normal.Scale(depth)).Sub(slip.Scale(held))
		r.set(numbered(pressedRow, i), r.get(numbered(pressedRow, i)).Max(depth))
	}
	return move
}

// rise follows the heights through a move.
func (r rows) rise(planes int, move kernel.Vec3) {
	for i := range planes {
		gained := move.Sub(r.vec(numbered(driftRow, i))).Dot(r.vec(numbered(normalRow, i)))
		r.set(numbered(heightRow, i), r.get(numbered(heightRow, i)).Add(gained).AtLeast(0))
	}
}

// rebound gives back the speed that the substeps took from an impact, and notes the contact.
func (r rows) rebound(i int, plane Plane, velocity kernel.Vec3, h kernel.Float) kernel.Vec3 {
	// A particle that has left a surface by less than this looks for it again.
	const near = 2e-3
	normal, pressed := r.vec(numbered(normalRow, i)), r.get(numbered(pressedRow, i)).Above(0)
	impact := pressed.Keep(r.get(numbered(impactRow, i)))
	if plane.Touched != "" {
		r.StoreVec(plane.Touched, pressed.Or(r.get(numbered(heightRow, i)).Below(near)).KeepVec(normal))
	}
	if plane.Struck != "" {
		r.Store(plane.Struck, impact)
	}
	leaving := velocity.Sub(r.vec(numbered(driftRow, i)).Scale(h.Inverse())).Dot(normal)
	return velocity.Add(normal.Scale(impact.Above(0).Keep(impact.Mul(r.get(numbered(bounceRow, i))).Sub(leaving).AtLeast(0))))
}
