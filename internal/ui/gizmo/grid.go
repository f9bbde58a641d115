package gizmo

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Grid is a sheet of points, across one of the world's axes.
type Grid struct {
	Center        mgl64.Vec3
	Spacing       float64
	Across        int
	Columns, Rows int // on each side of the centre
}

// Grid returns a sheet that fills the view: the one through the camera's target that faces it most.
// Its points keep their places while the camera pans, and halve or double as it zooms.
func (v View) Grid() Grid {
	const closest, mostSide = 26, 24 // pixels; points
	forward, pixel := v.Forward(), v.PixelSize(v.Camera.Target)
	g := Grid{Center: v.Camera.Target, Across: 2}
	for axis := range 2 {
		if math.Abs(forward[axis]) > math.Abs(forward[g.Across]) {
			g.Across = axis
		}
	}
	g.Spacing = math.Exp2(math.Ceil(math.Log2(pixel * max(closest, v.height()/mostSide))))
	for axis := range g.Center {
		if axis != g.Across {
			g.Center[axis] = math.Round(g.Center[axis]/g.Spacing) * g.Spacing
		}
	}
	side := func(pixels float32) int { return min(int(float64(pixels)*pixel/g.Spacing/2)+1, mostSide) }
	g.Columns, g.Rows = side(v.Area.Width()), side(v.Area.Height())
	if g.Across == 1 && math.Abs(forward[0]) > math.Abs(forward[2]) {
		g.Columns, g.Rows = g.Rows, g.Columns
	}
	return g
}

// Points lists the grid's points.
func (g Grid) Points() (points []mgl64.Vec3) {
	right, up := World[[]int{2, 0, 0}[g.Across]], World[[]int{1, 2, 1}[g.Across]]
	for row := -g.Rows; row <= g.Rows; row++ {
		for column := -g.Columns; column <= g.Columns; column++ {
			points = append(points, g.Center.Add(right.Mul(float64(column)*g.Spacing)).Add(up.Mul(float64(row)*g.Spacing)))
		}
	}
	return points
}
