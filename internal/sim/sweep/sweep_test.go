package sweep

import (
	"math"
	"math/rand/v2"
	"testing"
)

const testSkin = 1e-4

// square returns a flat floor from -1 to 1 at y = 0, cut into so many cells along each side.
func square(cells int) (positions [][3]float32, indices [][3]uint32) {
	side := uint32(cells + 1)
	for z := range side {
		for x := range side {
			positions = append(positions, vec{2*float32(x)/float32(cells) - 1, 0, 2*float32(z)/float32(cells) - 1})
			if at := z*side + x; x > 0 && z > 0 {
				indices = append(indices, [3]uint32{at, at - side, at - 1}, [3]uint32{at - 1, at - side, at - side - 1})
			}
		}
	}
	return positions, indices
}

// throw sweeps one ball through Call, as a kernel does.
func throw(h *Hierarchy, from, move, bend vec, radius float32) contact {
	var args [][]float32
	for _, x := range [...]float32{
		from[0], from[1], from[2], move[0], move[1], move[2], bend[0], bend[1], bend[2], radius, testSkin, -OnTheFront * testSkin,
	} {
		args = append(args, []float32{x})
	}
	r := make([][]float32, h.Results())
	for i := range r {
		r[i] = make([]float32, 1)
	}
	h.Call(args, r)
	return contact{when: r[0][0], normal: point{r[1][0], r[2][0], r[3][0]}, gap: r[4][0], touches: r[5][0], side: r[6][0]}
}

func randomVec(random *rand.Rand, reach float32) vec {
	return vec{2*random.Float32() - 1, 2*random.Float32() - 1, 2*random.Float32() - 1}.Mul(reach)
}

func TestABallStopsOneSkinFromTheMesh(t *testing.T) {
	const r = 0.5 + testSkin
	up, fall := vec{0, 1, 0}, vec{0, -2, 0}
	overEdge, overCorner := math.Sqrt(r*r-0.3*0.3), math.Sqrt(r*r-2*0.3*0.3)
	floor := New(square(4))
	for _, c := range []struct {
		name             string
		from, move, bend vec
		radius           float32
		when             float64
		normal           vec
	}{
		{"a point from above", vec{0.1, 1, 0.2}, fall, vec{}, 0, (1 - testSkin) / 2, up},
		{"a point from below", vec{0.1, -1, 0.2}, vec{0, 4, 0}, vec{}, 0, (1 - testSkin) / 4, vec{0, -1, 0}},
		{"a ball on a face", vec{0.1, 1, 0.2}, fall, vec{}, 0.5, (1 - r) / 2, up},
		{"a ball on an edge", vec{1.3, 1, 0.2}, fall, vec{}, 0.5, (1 - overEdge) / 2, vec{0.6, 0.8, 0}},
		{"a ball on a corner", vec{1.3, 1, 1.3}, fall, vec{}, 0.5, (1 - overCorner) / 2, vec{0.6, float32(overCorner / r), 0.6}},
		{"a fall from rest", vec{0.1, 1, 0.2}, vec{0, -4, 0}, vec{0, -4, 0}, 0, math.Sqrt((1 - testSkin) / 4), up},
		{"a dip whose chord misses", vec{-0.5, 0.75, 0}, vec{1, 0, 0}, vec{0, 4, 0}, 0, 0.5 - math.Sqrt(1+4*testSkin)/4, up},
	} {
		hit := throw(floor, c.from, c.move, c.bend, c.radius)
		if math.Abs(float64(hit.when)-c.when) > testSkin/10 || hit.normal.array().Sub(c.normal).Len() > 1e-3 {
			t.Errorf("%s: it hits at %v with normal %v, want %v with %v", c.name, hit.when, hit.normal, c.when, c.normal)
		}
		if hit.touches != 1 || abs(hit.gap-testSkin) > testSkin/10 {
			t.Errorf("%s: touches is %v and the gap %v, want 1 and one skin", c.name, hit.touches, hit.gap)
		}
	}
}

func TestAPathThatStaysClearMeetsNothing(t *testing.T) {
	floor := New(square(4))
	for name, c := range map[string][3]vec{
		"stopping short":     {{0, 1, 0}, {0, -0.99, 0}},
		"passing beside":     {{1.01, 1, 0}, {0, -2, 0}},
		"leaving":            {{0, testSkin, 0}, {0, 1, 0}},
		"sliding over seams": {{-0.9, testSkin, -0.7}, {1.8, 0, 1.5}},
		"a shallow dip":      {{0, 1.01, 0}, {}, {0, 4, 0}},
	} {
		if hit := throw(floor, c[0], c[1], c[2], 0); hit.when != never {
			t.Errorf("%s: it hits at %v", name, hit.when)
		}
	}
}

func TestNoPointPassesBetweenTriangles(t *testing.T) {
	positions, indices := square(8)
	floor, random := New(positions, indices), rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		corners := indices[random.IntN(len(indices))]
		a, b := vec(positions[corners[random.IntN(3)]]), vec(positions[corners[random.IntN(3)]])
		onSeam, half := a.Add(b.Sub(a).Mul(random.Float32())), randomVec(random, 1)
		half[1] = -0.5
		if hit := throw(floor, onSeam.Sub(half), half.Mul(2), vec{}, 0); hit.when > 0.5 || hit.when < 0.499 {
			t.Fatalf("a point aimed at %v along %v hits at %v, want just before 0.5", onSeam, half, hit.when)
		}
	}
}

func TestTheHierarchyFindsTheEarliestTriangle(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var positions [][3]float32
	var indices [][3]uint32
	var singles []*Hierarchy
	for i := range uint32(200) {
		center := randomVec(random, 2)
		for range 3 {
			positions = append(positions, center.Add(randomVec(random, 0.5)))
		}
		indices = append(indices, [3]uint32{3 * i, 3*i + 1, 3*i + 2})
		singles = append(singles, New(positions, indices[i:]))
	}
	whole, hits := New(positions, indices), 0
	for range 500 {
		from, move, bend, radius := randomVec(random, 2), randomVec(random, 3), randomVec(random, 2), random.Float32()/50
		want := float32(never)
		for _, single := range singles {
			want = min(want, throw(single, from, move, bend, radius).when)
		}
		if got := throw(whole, from, move, bend, radius).when; got != want {
			t.Fatalf("from %v by %v it hits at %v, and one triangle at a time at %v", from, move, got, want)
		}
		if want != never {
			hits++
		}
	}
	if hits < 100 {
		t.Errorf("only %d paths hit, which tests too little", hits)
	}
}

func TestTrianglesWithNoAreaAreLeftOut(t *testing.T) {
	positions := [][3]float32{{0, 0, 0}, {0, 0, -3}, {-2, 0, 0}, {-9, 0, 0}}
	if normal, area := Normal(positions[0], positions[1], positions[2]); normal != [3]float32{0, 1, 0} || area != 3 {
		t.Errorf("the normal is %v and the area %v, want up and 3", normal, area)
	}
	if got := New(positions, [][3]uint32{{0, 1, 2}, {0, 2, 3}}).Magnitude; got != 3 {
		t.Errorf("the largest coordinate is %v, want 3", got)
	}
	if hit := throw(New(positions, [][3]uint32{{0, 2, 3}}), vec{-1, 1, 0}, vec{0, -2, 0}, vec{}, 0.1); hit.when != never {
		t.Errorf("a ball hits an empty mesh at %v", hit.when)
	}
}
