package contact

import (
	"mote/internal/kernel"
)

// Surface is how a surface moves where it is hit.
type Surface struct {
	Velocity, Acceleration kernel.Vec3
	Travel                 kernel.Vec3 // from then to the step's end
}

// Hit is where a path first meets a surface.
type Hit struct {
	When      kernel.Float // a share of the path, or sim.Never
	May       kernel.Mask  // a cheap test that the path is near
	Touches   kernel.Mask  // unset if the search only got closer, and must go on from there
	Normal    kernel.Vec3  // on the particle's side
	Gap       kernel.Float // between the ball and the surface; negative if they overlap
	Curvature kernel.Float // positive in a bowl
	Skin      kernel.Float
	// Only a shape of several parts sets these: which is hit, from 1, and whether that one moves.
	Part  kernel.Float
	Moves kernel.Mask
	Side  kernel.Float // positive in front of the surface or outside it, and negative behind or within
	// Only a shape that changes its form sets this: how its surface moves within its frame, with the path's duration as the
	// unit of time.
	Own *Surface
}

// ScreenedBy returns the hit with a cheap test, outside which there is no hit.
func (c Hit) ScreenedBy(may kernel.Mask) Hit {
	c.May = may
	return c
}

// Where returns c where the mask is set, and the other elsewhere. The result has yet to be screened.
func (c Hit) Where(mask kernel.Mask, other Hit) Hit {
	return Hit{
		When: mask.Select(c.When, other.When), Touches: mask.SelectMask(c.Touches, other.Touches),
		Normal: mask.SelectVec(c.Normal, other.Normal), Gap: mask.Select(c.Gap, other.Gap),
		Curvature: mask.Select(c.Curvature, other.Curvature), Skin: c.Skin, Side: mask.Select(c.Side, other.Side),
	}
}
