package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// frustum is the part of the world that a picture shows.
type frustum struct {
	right, up, forward mgl32.Vec4 // planes through the camera
	near, far          float32
	// Half the view's width and height at depth d is halfSize + d·spread.
	halfSize, spread mgl32.Vec2
}

func frustumOf(camera Camera, width, height int) frustum {
	view := narrow(camera.View())
	near, far := camera.depthRange()
	f := frustum{right: view.Row(0), up: view.Row(1), forward: view.Row(2).Mul(-1), near: float32(near), far: float32(far)}

	// A pixel of margin keeps what reaches in only with its antialiased edge.
	half := mgl32.Vec2{float32(width + 2), float32(height + 2)}.Mul(float32(camera.heightAtTarget()) / float32(2*height))
	if camera.Ortho > 0 {
		f.halfSize = half
	} else {
		f.spread = half.Mul(float32(1 / camera.distance()))
	}
	return f
}

// sees returns the depth of a disc that faces the camera, and whether any of it may be in view.
// A disc whose centre is not finite never is.
func (f *frustum) sees(center *[3]float32, radius float32) (depth float32, visible bool) {
	depth = distanceFrom(&f.forward, center)
	return depth, depth >= f.near && depth <= f.far &&
		abs(distanceFrom(&f.right, center))-radius <= f.halfSize[0]+float32(depth*f.spread[0]) &&
		abs(distanceFrom(&f.up, center))-radius <= f.halfSize[1]+float32(depth*f.spread[1])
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
