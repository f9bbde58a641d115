package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// frustum is the part of the world that a picture shows.
type frustum struct {
	right, up, forward mgl32.Vec4 // planes through the camera
	eye                mgl32.Vec4 // homogeneous: the camera, or the way to an ortho one
	near, far          float32
	// Half the view's width and height at depth d is halfSize + d·spread.
	halfSize, spread mgl32.Vec2
	slant            float32 // how far across a ball of radius 1 can be beyond a side, and still touch it
	farthestSquared  float32
	thinnest         mgl32.Vec2 // at depth d, thinnestSolid is x + d·y metres
}

func frustumOf(camera Camera, width, height int, farthest float32) frustum {
	view := narrow(camera.View())
	near, far := camera.depthRange()
	f := frustum{right: view.Row(0), up: view.Row(1), forward: view.Row(2).Mul(-1), near: float32(near), far: float32(far)}

	// A pixel of margin keeps what reaches in only with its antialiased edge.
	half := mgl32.Vec2{float32(width + 2), float32(height + 2)}.Mul(float32(camera.heightAtTarget()) / float32(2*height))
	thinnest := thinnestSolid * camera.heightAtTarget() / float64(height)
	if camera.Ortho > 0 {
		f.eye = view.Row(2).Vec3().Vec4(0)
		f.halfSize, f.thinnest[0] = half, float32(thinnest)
	} else {
		f.eye = view.Inv().Col(3)
		f.spread, f.thinnest[1] = half.Mul(float32(1/camera.distance())), float32(thinnest/camera.distance())
	}
	f.slant, f.farthestSquared = mgl32.Vec2{1, max(f.spread[0], f.spread[1])}.Len(), math.MaxFloat32
	if farthest > 0 {
		f.farthestSquared = min(farthest*farthest, math.MaxFloat32)
	}
	return f
}

// sees returns the depth of a ball, and whether any of it may be in view.
func (f *frustum) sees(center *[3]float32, radius float32) (depth float32, visible bool) {
	x, y, depth := distanceFrom(&f.right, center), distanceFrom(&f.up, center), distanceFrom(&f.forward, center)
	beyond := float32(radius * f.slant)
	return depth, radius > 0 && depth+radius >= f.near && depth-radius <= f.far &&
		abs(x)-beyond <= f.halfSize[0]+float32(depth*f.spread[0]) && abs(y)-beyond <= f.halfSize[1]+float32(depth*f.spread[1]) &&
		float32(x*x)+float32(y*y)+float32(depth*depth) <= f.farthestSquared
}

// distanceFrom converts each product, which forbids fusing it, so that the GPU's sort can round alike.
func distanceFrom(plane *mgl32.Vec4, point *[3]float32) float32 {
	return float32(plane[0]*point[0]) + float32(plane[1]*point[1]) + float32(plane[2]*point[2]) + plane[3]
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func finite(values ...float32) bool {
	for _, value := range values {
		if !(abs(value) <= math.MaxFloat32) {
			return false
		}
	}
	return true
}
