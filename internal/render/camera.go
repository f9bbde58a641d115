package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	defaultFOV = 45

	// Zoom stops at these distances or heights, in metres, beyond which float32 positions show their rounding.
	nearestZoom, farthestZoom = 1e-2, 1e5
	zoomPerStep               = 1.15

	// Orbit stops short of the poles, where position and target no longer tell which way the camera faces.
	steepestOrbit = 89.9 * math.Pi / 180
)

// Camera looks from Position at Target, with Y up. Values that make no view, such as a position on the
// target or a field of view of zero, are replaced by the default camera's.
type Camera struct {
	Position, Target mgl64.Vec3
	FOV              float64 // vertical, in degrees
	Ortho            float64 // the view's height in metres; 0 for perspective
}

// NewCamera returns a camera whose values make a view.
func NewCamera(position, target mgl64.Vec3, fov, ortho float64) Camera {
	return Camera{Position: position, Target: target, FOV: fov, Ortho: ortho}.usable()
}

// DefaultCamera looks at the origin's surroundings from in front and a little above.
func DefaultCamera() Camera {
	return Camera{Position: mgl64.Vec3{0, 2, 8}, Target: mgl64.Vec3{0, 1, 0}, FOV: defaultFOV}
}

// View transforms world space to the camera's, in which it looks down -Z.
func (c Camera) View() mgl64.Mat4 {
	c = c.usable()
	_, up, _ := c.axes()
	return mgl64.LookAtV(c.Position, c.Target, up)
}

// Projection transforms the camera's space to clip space, for a view of the given width over height.
func (c Camera) Projection(aspect float64) mgl64.Mat4 {
	c = c.usable()
	near, far := c.depthRange()
	if c.Ortho > 0 {
		half := c.Ortho / 2
		return mgl64.Ortho(-half*aspect, half*aspect, -half, half, near, far)
	}
	return mgl64.Perspective(mgl64.DegToRad(c.FOV), aspect, near, far)
}

// Ray returns the line of sight through a point of the view, x to the right of its middle and y above, in
// fractions of its height. The ray starts in the camera's plane, and its direction has length 1.
func (c Camera) Ray(x, y float64) (origin, along mgl64.Vec3) {
	c = c.usable()
	right, up, back := c.axes()
	offset := right.Mul(x).Add(up.Mul(y)).Mul(c.heightAtTarget())
	if c.Ortho > 0 {
		return c.Position.Add(offset), back.Mul(-1)
	}
	return c.Position, c.Target.Add(offset).Sub(c.Position).Normalize()
}

// Orbit turns the scene about the target as a drag would: dx to the right and dy down, in fractions of
// the view's height. A drag of one height is half a turn.
func (c *Camera) Orbit(dx, dy float64) {
	*c = c.usable()
	yaw, pitch := c.angles()
	yaw -= dx * math.Pi
	pitch = mgl64.Clamp(pitch+dy*math.Pi, -steepestOrbit, steepestOrbit)
	c.Position = c.Target.Add(direction(yaw, pitch).Mul(c.distance()))
}

// Pan slides the camera so that what is at the target's depth follows a drag: dx to the right and dy
// down, in fractions of the view's height.
func (c *Camera) Pan(dx, dy float64) {
	*c = c.usable()
	right, up, _ := c.axes()
	shift := up.Mul(dy).Sub(right.Mul(dx)).Mul(c.heightAtTarget())
	c.Position, c.Target = c.Position.Add(shift), c.Target.Add(shift)
}

// Zoom moves in by steps of a mouse wheel, or out for negative steps.
func (c *Camera) Zoom(steps float64) {
	*c = c.usable()
	zoomed := func(length float64) float64 {
		return mgl64.Clamp(length*math.Pow(zoomPerStep, -steps), min(length, nearestZoom), max(length, farthestZoom))
	}
	if c.Ortho > 0 {
		c.Ortho = zoomed(c.Ortho)
		return
	}
	_, _, back := c.axes()
	c.Position = c.Target.Add(back.Mul(zoomed(c.distance())))
}

// usable is written so that NaN fails each test.
func (c Camera) usable() Camera {
	const tiny, huge = 1e-9, 1e12
	if !(c.Target.Len() < huge) {
		c.Target = DefaultCamera().Target
	}
	if distance := c.distance(); !(distance > tiny && distance < huge) {
		standard := DefaultCamera()
		c.Position = c.Target.Add(standard.Position.Sub(standard.Target))
	}
	if !(c.FOV > tiny && c.FOV < 180) {
		c.FOV = defaultFOV
	}
	if !(c.Ortho > tiny && c.Ortho < huge) {
		c.Ortho = 0
	}
	return c
}

func (c Camera) distance() float64 { return c.Position.Sub(c.Target).Len() }

// heightAtTarget is how many metres the view spans vertically at the target's depth.
func (c Camera) heightAtTarget() float64 {
	if c.Ortho > 0 {
		return c.Ortho
	}
	return 2 * c.distance() * math.Tan(mgl64.DegToRad(c.FOV)/2)
}

// depthRange follows the camera's distance, so that effects of any scale are seen whole.
func (c Camera) depthRange() (near, far float64) {
	return c.distance() / 1e3, max(c.distance(), 10) * 1e3
}

// angles gives the direction from the target to the camera. Straight above or below it, +X is to the right.
func (c Camera) angles() (yaw, pitch float64) {
	offset := c.Position.Sub(c.Target)
	level := math.Hypot(offset.X(), offset.Z())
	if level > 0 {
		yaw = math.Atan2(offset.X(), offset.Z())
	}
	return yaw, math.Atan2(offset.Y(), level)
}

func (c Camera) axes() (right, up, back mgl64.Vec3) {
	yaw, pitch := c.angles()
	right, back = mgl64.Vec3{math.Cos(yaw), 0, -math.Sin(yaw)}, direction(yaw, pitch)
	return right, back.Cross(right), back
}

func direction(yaw, pitch float64) mgl64.Vec3 {
	return mgl64.Vec3{math.Sin(yaw) * math.Cos(pitch), math.Sin(pitch), math.Cos(yaw) * math.Cos(pitch)}
}
