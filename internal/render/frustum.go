package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/sorting"
)

func frustumOf(camera Camera, width, height int, farthest float32) sorting.Frustum {
	view := narrow(camera.View())
	near, far := camera.depthRange()
	f := sorting.Frustum{Right: view.Row(0), Up: view.Row(1), Forward: view.Row(2).Mul(-1), Near: float32(near), Far: float32(far)}

	// A pixel of margin keeps what reaches in only with its antialiased edge.
	half := mgl32.Vec2{float32(width + 2), float32(height + 2)}.Mul(float32(camera.heightAtTarget()) / float32(2*height))
	thinnest := sorting.ThinnestSolid * camera.heightAtTarget() / float64(height)
	if camera.Ortho > 0 {
		f.Eye = view.Row(2).Vec3().Vec4(0)
		f.HalfSize, f.Thinnest[0] = half, float32(thinnest)
	} else {
		f.Eye = view.Inv().Col(3)
		f.Spread, f.Thinnest[1] = half.Mul(float32(1/camera.distance())), float32(thinnest/camera.distance())
	}
	f.Complete(farthest)
	return f
}

func finite(values ...float32) bool {
	for _, value := range values {
		if !(math.Abs(float64(value)) <= math.MaxFloat32) {
			return false
		}
	}
	return true
}
