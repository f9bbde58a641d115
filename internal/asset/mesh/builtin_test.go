package mesh

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func cornersOf(m *Mesh, triangle [3]uint32) (a, b, c mgl64.Vec3) {
	return widen(m.Positions[triangle[0]]), widen(m.Positions[triangle[1]]), widen(m.Positions[triangle[2]])
}

func TestBuiltInNames(t *testing.T) {
	same(t, "names", BuiltInNames(), []string{
		"cube", "sphere", "fine_sphere", "tetrahedron", "cylinder", "cone", "torus", "hemisphere",
		"triangle", "quad", "disc", "ring", "figure",
	})
	if BuiltIn("cube.obj") != nil {
		t.Error("an unknown name has a shape")
	}
}

func TestBuiltInShapesHaveTheirMeasures(t *testing.T) {
	polygon := 48 * 0.25 * math.Sin(2*math.Pi/48) / 2
	for name, want := range map[string]struct{ area, volume, tolerance float64 }{
		"cube":        {6, 1, 1e-6},
		"sphere":      {math.Pi, math.Pi / 6, 0.03},
		"tetrahedron": {math.Sqrt(3), math.Sqrt2 / 12, 1e-6},
		"triangle":    {math.Sqrt(3) / 4, 0, 1e-6},
		"cylinder":    {1.5 * math.Pi, math.Pi / 4, 0.01},
		"cone":        {math.Pi * (1 + math.Sqrt(5)) / 4, math.Pi / 12, 0.01},
		"torus":       {3 * math.Pi * math.Pi / 16, 3 * math.Pi * math.Pi / 256, 0.04},
		"hemisphere":  {math.Pi / 2, math.Pi / 12, 0.02},
		"quad":        {1, 0, 1e-6},
		"disc":        {polygon, 0, 1e-6},
		"ring":        {polygon * (1 - 0.75*0.75), 0, 1e-6},
	} {
		m := BuiltIn(name)
		var area, volume float64
		var moment mgl64.Vec3
		for _, triangle := range m.Triangles {
			a, b, c := cornersOf(m, triangle)
			size := b.Sub(a).Cross(c.Sub(a)).Len() / 2
			area += size
			volume += a.Dot(b.Cross(c)) / 6
			moment = moment.Add(a.Add(b).Add(c).Mul(size / 3))
		}
		if math.Abs(area-want.area) > want.tolerance*want.area || math.Abs(volume-want.volume) > want.tolerance*want.volume {
			t.Errorf("%s has area %g and volume %g, want %+v", name, area, volume, want)
		}
		// These two are round the Y axis, but have more surface at one end of it.
		if name == "cone" || name == "hemisphere" {
			moment[1] = 0
		}
		if moment.Len() > 1e-6 {
			t.Errorf("%s is centred on %v", name, moment.Mul(1/area))
		}
	}
}

func TestBuiltInShapesFaceOutwardsUnmirrored(t *testing.T) {
	for _, name := range BuiltInNames() {
		t.Run(name, func(t *testing.T) {
			m := BuiltIn(name)
			checkPromises(t, m)
			same(t, "parts", m.Parts, []Part{{Count: len(m.Triangles), Color: [4]float32{1, 1, 1, 1}}})
			for _, triangle := range m.Triangles {
				a, b, c := cornersOf(m, triangle)
				facing := b.Sub(a).Cross(c.Sub(a)).Normalize()
				var uv [3]flatPoint
				for i, corner := range triangle {
					uv[i] = flatPoint{float64(m.UVs[corner][0]), float64(m.UVs[corner][1])}
					if !(facing.Dot(widen(m.Normals[corner])) > 0.98) || slices.Min(uv[i][:]) < 0 || slices.Max(uv[i][:]) > 1 {
						t.Fatalf("vertex %d has normal %v and UV %v on a face towards %v",
							corner, m.Normals[corner], uv[i], facing)
					}
				}
				// V runs down the picture, so an unmirrored triangle turns the other way in UV.
				if turn(uv[0], uv[1], uv[2]) >= 0 {
					t.Fatalf("triangle %v is mirrored", triangle)
				}
			}
		})
	}
}

func TestBuiltInSolidsAreClosed(t *testing.T) {
	for _, name := range []string{"cube", "sphere", "tetrahedron", "cylinder", "cone", "torus"} {
		m := BuiltIn(name)
		welded := func(corner uint32) (cell [3]int) {
			for axis, value := range m.Positions[corner] {
				cell[axis] = int(math.Round(float64(value) * 1e4))
			}
			return cell
		}
		edges := map[[2][3]int]int{}
		for _, triangle := range m.Triangles {
			for i := range 3 {
				edges[[2][3]int{welded(triangle[i]), welded(triangle[(i+1)%3])}]++
			}
		}
		for edge, count := range edges {
			if count != 1 || edges[[2][3]int{edge[1], edge[0]}] != 1 {
				t.Fatalf("%s is open at %v", name, edge)
			}
		}
	}
}

func TestFlatShapesShowThePictureUpright(t *testing.T) {
	for _, name := range []string{"quad", "disc", "ring"} {
		m := BuiltIn(name)
		for i, p := range m.Positions {
			same(t, name+" UV", m.UVs[i], [2]float32{0.5 + p[0], 0.5 - p[1]})
			same(t, name+" normal", m.Normals[i], [3]float32{0, 0, 1})
		}
	}
	same(t, "the triangle's point", BuiltIn("triangle").Positions[2], [3]float32{0, 0.57735, 0})
}
