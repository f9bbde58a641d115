package mesh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func outlineOf(coordinates ...float32) (outline [][3]float32) {
	for pair := range slices.Chunk(coordinates, 2) {
		outline = append(outline, [3]float32{pair[0], 7, pair[1]})
	}
	return outline
}

// checkArea fails if triangles overlap or spill out, since either adds to the outline's own area.
func checkArea(t *testing.T, name string, outline [][3]float32) {
	t.Helper()
	var want, got float64
	for i, p := range outline {
		want += widen(p).Cross(widen(outline[(i+1)%len(outline)]))[1]
	}
	triangles, exact := new(triangulator).split(outline)
	for _, corners := range triangles {
		a, b, c := widen(outline[corners[0]]), widen(outline[corners[1]]), widen(outline[corners[2]])
		area := b.Sub(a).Cross(c.Sub(a))[1]
		if area*want < 0 {
			t.Fatalf("%s: triangle %v faces backwards", name, corners)
		}
		got += area
	}
	if !exact || len(triangles) != len(outline)-2 || math.Abs(got-want) > 1e-9*math.Abs(want) {
		t.Fatalf("%s: %d triangles for %d corners, area %g for %g, exact %v", name,
			len(triangles), len(outline), got/2, want/2, exact)
	}
}

func TestPolygonsKeepTheirArea(t *testing.T) {
	for name, outline := range map[string][][3]float32{
		"dart":      outlineOf(0, 0, 2, 1, 4, 0, 2, 4),
		"L":         outlineOf(0, 0, 1, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2, 0, 1),
		"keyhole":   outlineOf(0, 0, 3, 0, 3, 3, 0, 3, 0, 0, 1, 1, 1, 2, 2, 2, 2, 1, 1, 1),
		"repeats":   outlineOf(0, 0, 0, 0, 2, 1, 2, 1, 4, 0, 2, 4, 2, 4),
		"spike":     outlineOf(0, 0, 2, 0, 5, 0, 2, 0, 2, 2, 0, 2),
		"in a line": outlineOf(0, 0, 1, 0, 2, 0, 3, 0, 4, 0),
	} {
		for range 2 {
			for start := range outline {
				checkArea(t, name, slices.Concat(outline[start:], outline[:start]))
			}
			slices.Reverse(outline)
		}
	}
}

func TestRandomSkylinesKeepTheirArea(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		outline := outlineOf(20, 0, 0, 0)
		for x := range 20 {
			height := float32(1 + random.IntN(4))
			outline = append(outline, outlineOf(float32(x), height, float32(x+1), height)...)
		}
		checkArea(t, "skyline", outline)
	}
}

func TestHugePolygonsAreExactWithinTheirAllowance(t *testing.T) {
	const corners = 40_000
	gear, spiral := make([][3]float32, corners), make([][3]float32, corners)
	polar := func(radius, angle float64) [3]float32 {
		return [3]float32{float32(radius * math.Cos(angle)), 0, float32(radius * math.Sin(angle))}
	}
	for i := range corners {
		gear[i] = polar(float64(10+i%2), 2*math.Pi*float64(i)/corners)
	}
	for i := range corners / 2 {
		angle := float64(i) / 100
		spiral[i], spiral[corners-1-i] = polar(angle+4, angle), polar(angle+1, angle)
	}
	checkArea(t, "gear", gear)
	checkArea(t, "spiral", spiral)
}

func TestTangledPolygonsStillGiveTheirCount(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var splitter triangulator
	for _, corners := range []int{4, 5, 50, 10_000} {
		outline := make([][3]float32, corners)
		for i := range outline {
			outline[i] = [3]float32{random.Float32(), random.Float32(), random.Float32()}
		}
		triangles, _ := splitter.split(outline)
		same(t, "triangles", len(triangles), corners-2)
	}
}
