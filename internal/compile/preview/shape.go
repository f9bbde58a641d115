package preview

import (
	"math"

	"mote/internal/look"
)

// point is the words of look.SurfacePorts.
type point [look.SurfaceWords]float32

// pointAt returns what a pixel shows of a square or a ball that fills the picture, and the share of the pixel that this covers.
// Either faces the camera along Z, and the gap behind it grows from nothing at the bottom to a metre at the top.
func pointAt(column, row, side int, onBall bool) (at point, cover float32) {
	u, v := (float32(column)+0.5)/float32(side), (float32(row)+0.5)/float32(side)
	x, y, z := 2*u-1, 1-2*v, float32(0)
	at = point{look.SurfaceNormal + 2: 1, look.SurfaceView + 2: 1, look.SurfaceColor: 1, 1, 1, 1, look.SurfaceGap: 1 - v}
	cover = 1
	if onBall {
		radius := sqrt(x*x + y*y)
		cover = saturate((1 - radius) * float32(side) / 2)
		x, y = x/max(radius, 1), y/max(radius, 1)
		z = sqrt(max(1-x*x-y*y, 0))
		copy(at[look.SurfaceNormal:], []float32{x, y, z})
		if cover > 0 { // the half that is seen takes the whole texture
			u, v = float32(math.Atan2(float64(x), float64(z))/math.Pi+0.5), float32(math.Acos(float64(y))/math.Pi)
		}
	}
	at[look.SurfaceUV], at[look.SurfaceUV+1] = u, v
	copy(at[look.SurfaceLocal:], []float32{x / 2, y / 2, z / 2})
	return at, cover
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
