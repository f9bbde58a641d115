package sorting_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/sorting"
)

func TestEveryPointFindsTheLightsThatReachIt(t *testing.T) {
	view := sorting.Frustum{Right: mgl32.Vec4{1}, Up: mgl32.Vec4{0, 1}, Forward: mgl32.Vec4{0, 0, 1},
		Near: 0.01, Far: 100, Spread: mgl32.Vec2{1, 0.5}}
	random := rand.New(rand.NewPCG(1, 2))
	within := func(x float32) float32 { return x * (2*random.Float32() - 1) }
	// Small lights keep the lists short, and wide ones make the grid coarser.
	for _, c := range []struct {
		radius      float32
		mostForEach int
	}{{0.3, 20}, {8, 1000}} {
		lights := make([]sorting.Light, 1000)
		for i := range lights {
			lights[i] = sorting.Light{Position: [3]float32{within(10), within(5), 4 + within(6)}, Radius: c.radius}
		}
		var grid sorting.LightGrid
		grid.Fill(lights, &view, 2)
		if len(grid.Lights) > 1<<19 {
			t.Errorf("the lists hold %d lights", len(grid.Lights))
		}
		for range 1000 {
			x, y, depth := random.Float32(), random.Float32(), 0.01+10*random.Float32()
			point, cell := mgl32.Vec3{(2*x - 1) * depth, (y - 0.5) * depth, depth}, 0
			for axis, share := range slices.Backward([]float32{x, y, (depth - grid.Near) / (grid.Far - grid.Near)}) {
				cell = cell*grid.Cells[axis] + min(int(share*float32(grid.Cells[axis])), grid.Cells[axis]-1)
			}
			listed := grid.Lights[grid.Starts[cell]:grid.Starts[cell+1]]
			if len(listed) > c.mostForEach {
				t.Fatalf("%v has %d lights of radius %v", point, len(listed), c.radius)
			}
			for i, light := range lights {
				if point.Sub(light.Position).Len() < 0.999*c.radius && !slices.Contains(listed, int32(i)) {
					t.Fatalf("%v misses %v", point, light)
				}
			}
		}
	}
}
