package sorting

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Frustum is the part of the world that a picture shows.
type Frustum struct {
	Right, Up, Forward mgl32.Vec4 // planes through the camera
	Eye                mgl32.Vec4 // homogeneous: the camera, or the way to an ortho one
	Near, Far          float32
	// Half the view's width and height at depth d is HalfSize + d·Spread.
	HalfSize, Spread mgl32.Vec2
	Slant            float32 // how Far across a ball of radius 1 can be beyond a side, and still touch it
	FarthestSquared  float32
	Thinnest         mgl32.Vec2 // at depth d, ThinnestSolid is x + d·y metres
}

// Complete fills in what follows from the rest. Nothing is seen beyond a distance from the camera, unless that is 0.
func (f *Frustum) Complete(farthest float32) {
	f.Slant, f.FarthestSquared = mgl32.Vec2{1, max(f.Spread[0], f.Spread[1])}.Len(), math.MaxFloat32
	if farthest > 0 {
		f.FarthestSquared = min(farthest*farthest, math.MaxFloat32)
	}
}

// Sees returns the depth of a ball, and whether any of it may be in view.
func (f *Frustum) Sees(center *[3]float32, radius float32) (depth float32, visible bool) {
	x, y, depth := distanceFrom(&f.Right, center), distanceFrom(&f.Up, center), distanceFrom(&f.Forward, center)
	beyond := float32(radius * f.Slant)
	return depth, radius > 0 && depth+radius >= f.Near && depth-radius <= f.Far &&
		abs(x)-beyond <= f.HalfSize[0]+float32(depth*f.Spread[0]) && abs(y)-beyond <= f.HalfSize[1]+float32(depth*f.Spread[1]) &&
		float32(x*x)+float32(y*y)+float32(depth*depth) <= f.FarthestSquared
}

// distanceFrom converts each product, which forbids fusing it, so that the GPU's sort can round alike.
func distanceFrom(plane *mgl32.Vec4, point *[3]float32) float32 {
	return float32(plane[0]*point[0]) + float32(plane[1]*point[1]) + float32(plane[2]*point[2]) + plane[3]
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
