package triangles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/sorting"
)

// Camera is a view in Mote's coordinates.
type Camera struct {
	Position    mgl32.Vec3
	Forward, Up mgl32.Vec3 // of length 1, and at right angles
	// Half the view's height at depth d is HalfHeight + d·Spread. Just one of the two is 0.
	HalfHeight, Spread float32
	Near, Far          float32
	Width, Height      int // in pixels
}

// Frustum returns what the camera sees.
func (c *Camera) Frustum() sorting.Frustum {
	plane := func(normal mgl32.Vec3) mgl32.Vec4 { return normal.Vec4(-normal.Dot(c.Position)) }
	// A pixel of margin keeps what reaches in only once it is widened.
	shape := mgl32.Vec2{float32(c.Width + 2), float32(c.Height + 2)}.Mul(1 / float32(c.Height))
	f := sorting.Frustum{
		Right: plane(c.Forward.Cross(c.Up)), Up: plane(c.Up), Forward: plane(c.Forward), Eye: c.Position.Vec4(1),
		Near: c.Near, Far: c.Far, HalfSize: shape.Mul(c.HalfHeight), Spread: shape.Mul(c.Spread), FarthestSquared: math.MaxFloat32,
	}
	f.Thinnest = mgl32.Vec2{c.HalfHeight, c.Spread}.Mul(2 * sorting.ThinnestSolid / float32(c.Height))
	f.Slant = mgl32.Vec2{1, max(f.Spread[0], f.Spread[1])}.Len()
	if c.Spread == 0 {
		f.Eye = c.Forward.Mul(-1).Vec4(0)
	}
	return f
}

// view is a Camera as the shapes use it.
type view struct {
	frustum              sorting.Frustum
	eye, right, up, back vec
	orthographic         bool
	pixel, pixelSpread   float32 // a pixel's side at depth d is pixel + d·pixelSpread
}

func viewOf(c *Camera) view {
	return view{
		frustum: c.Frustum(), orthographic: c.Spread == 0,
		eye: vecOf(c.Position), right: vecOf(c.Forward.Cross(c.Up)), up: vecOf(c.Up), back: vecOf(c.Forward).scale(-1),
		pixel: 2 * c.HalfHeight / float32(c.Height), pixelSpread: 2 * c.Spread / float32(c.Height),
	}
}

// sight points from a place towards the camera, and has any length.
func (v *view) sight(place vec) vec {
	if v.orthographic {
		return v.back
	}
	return v.eye.sub(place)
}

// seesFront reports whether a triangle looks anticlockwise.
func (v *view) seesFront(a, b, c vec) bool { return b.sub(a).cross(c.sub(a)).dot(v.sight(a)) >= 0 }

func (v *view) towardsEye(place vec) vec { return v.sight(place).unitOr(v.back) }

func (v *view) depth(place vec) float32 { return v.eye.sub(place).dot(v.back) }

func (v *view) metresPerPixel(place vec) float32 { return v.pixel + abs(v.depth(place))*v.pixelSpread }

// widening is the factor that brings a width up to a pixel. What is thinner would flicker, so it is drawn wider and fainter.
func widening(width, pixel float32) float32 {
	if width >= pixel {
		return 1
	}
	return pixel / max(width, 1e-6*pixel, 1e-30)
}
