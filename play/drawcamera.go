package play

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"mote/internal/instance"
	"mote/internal/triangles"
)

// Camera is the game's view, in its axes and units. Triangles are culled, sorted and turned for it, but not projected:
// the game does that with its own matrices.
type Camera struct {
	Position Vec3
	// Forward is the way that it looks, and Up the way to the top of the picture. They may have any length, and need not be at
	// right angles. With no Up, the game's own is taken.
	Forward, Up Vec3
	// FOV is the vertical field of view, in degrees.
	FOV float32
	// Ortho, unless it is 0, makes the view orthographic and is its height. FOV is then not read.
	Ortho float32
	// Near and Far are the depths between which things are seen. A Far of 0 means no limit.
	Near, Far float32
	// Width and Height are the picture's, in pixels. Sprites and ribbons that are thinner than a pixel are drawn
	// a pixel wide and fainter, so that they do not flicker.
	Width, Height int
}

func (c *Camera) check() error {
	const mostPixels = 1 << 20
	err := cmp.Or(checkFinite("the camera's position", c.Position[:]...), checkFinite("the camera's forward", c.Forward[:]...),
		checkFinite("the camera's up", c.Up[:]...), checkFinite("the camera's ortho, near or far", c.Ortho, c.Near, c.Far))
	switch {
	case err != nil:
		return err
	case c.Forward == Vec3{}:
		return errors.New("the camera's forward is 0, 0, 0, which is no direction")
	case c.Ortho < 0:
		return fmt.Errorf("the camera's orthographic height is %v, and cannot be negative", c.Ortho)
	case c.Ortho == 0 && !(c.FOV >= 1e-3 && c.FOV < 180):
		return fmt.Errorf("the camera's field of view is %v degrees, and must be from 0.001 to below 180", c.FOV)
	case c.Far != 0 && c.Far <= c.Near:
		return fmt.Errorf("the camera's far is %v, and must be beyond its near, %v", c.Far, c.Near)
	case min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > mostPixels:
		return fmt.Errorf("the camera's picture is %d by %d pixels, and each must be from 1 to %d", c.Width, c.Height, mostPixels)
	}
	return nil
}

// camera checks one, and converts it.
func (s *space) camera(c *Camera) (triangles.Camera, error) {
	if err := c.check(); err != nil {
		return triangles.Camera{}, err
	}
	forward, up := s.in(c.Forward).Normalize(), s.in(c.Up)
	if c.Up == (Vec3{}) {
		up[1] = 1
	}
	right := forward.Cross(up.Normalize())
	if right.Len() < 1e-6 {
		return triangles.Camera{}, errors.New("the camera looks along its up; give it an up that points to the top of the picture")
	}
	metres := float32(1 / s.unitsPerMeter)
	view := triangles.Camera{
		Position: instance.Narrow(s.in(c.Position)), Forward: instance.Narrow(forward),
		Up: instance.Narrow(right.Normalize().Cross(forward)), HalfHeight: c.Ortho / 2 * metres,
		Near: c.Near * metres, Far: cmp.Or(c.Far*metres, math.MaxFloat32), Width: c.Width, Height: c.Height,
	}
	if c.Ortho == 0 {
		view.Spread = float32(math.Tan(float64(c.FOV) * math.Pi / 360))
	}
	return view, nil
}
