package render_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func solid(emits, draws string) string { return system("a", "point", emits, "mesh", draws) }

func TestFlatShapesHaveTheirAreasFromBothSides(t *testing.T) {
	s := newStage(t)
	for name, area := range map[string]float64{"quad": 1, "triangle": math.Sqrt(3) / 4,
		"disc": math.Pi / 4, "ring": math.Pi / 4 * (1 - 0.75*0.75)} {
		for degrees, cosine := range map[int]float64{0: 1, 60: 0.5, 180: 1} {
			p := s.draw(headlight + solid(`"size": 3`, fmt.Sprintf(`"mesh": %q, "rotation": [0, %d, 0]`, name, degrees))).
				covers(9 * area * cosine)
			if lit := p.total(0) / p.total(3); math.Abs(lit-cosine) > 0.02 {
				t.Errorf("a %s turned by %d° is lit by %.3f, want %v", name, degrees, lit, cosine)
			}
		}
	}
}

func TestSolidsAreLitByTheirNormals(t *testing.T) {
	s := newStage(t)
	s.drawBoth(headlight+solid(`"size": 2`, `"rotation": [0, 30, 0]`)).
		has(-1, 0, grey(0.5)).has(0.5, 0, grey(math.Sqrt(0.75))).covers(4 * (0.5 + math.Sqrt(0.75)))
	s.draw(headlight+solid(`"size": 2`, `"rotation": [0, 30, 0], "lighting": 0`)).has(-1, 0, white)
	s.draw(headlight+solid(`"size": 1`, `"scale": [3, -2, 1]`)).has(1.4, 0.9, white).covers(6)

	ball := s.draw(headlight + solid(`"size": 3`, `"mesh": "sphere"`)).covers(math.Pi * 1.5 * 1.5)
	for _, x := range []float64{0.01, 0.7, -1.2} {
		ball.has(x, 0, grey(math.Sqrt(1-math.Pow(middle(x)/1.5, 2))))
	}

	// The squares of a regular tetrahedron's shadows depend on its pose, but their mean is a quarter of its surface.
	mean, text := 0.0, s.compile(solid(`"size": 2`, `"mesh": "tetrahedron"`))
	const views = 24
	for i := range views {
		y := (float64(i) + 0.5) / views
		sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
		s.scene.Camera.Position = mgl64.Vec3{sin * math.Sqrt(1-y*y), y, cos * math.Sqrt(1-y*y)}.Mul(10)
		mean += s.drawOn(text, nil).total(3) / views
	}
	if math.Abs(mean-math.Sqrt(3)) > 0.04 {
		t.Errorf("a tetrahedron's mean shadow is %.3f m², want √3", mean)
	}
}

func TestGlossAddsAHighlightWhereTheLightIsMirrored(t *testing.T) {
	p := newStage(t).draw(headlight + solid(`"size": 3, "color": [0, 0, 0]`, `"mesh": "sphere", "gloss": 1`))
	p.has(0, 0, white).has(0.8, 0, black)
}

func TestMeshesTurnWithTheParticle(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	const draws = `"mesh": "quad", "texture": "q.png", "lighting": 0`
	s.draw(solid(`"size": 2`, draws)).hasQuarters(0.5)
	turn := node("turn", "action.set", `"attribute": "orientation", "value": [0, 0, 90]`)
	s.drawBoth(turn+solid(`"size": 2, "initializers": [{"link": "turn"}]`, draws)).has(-0.5, 0.5, green).has(-0.5, -0.5, red)
	s.draw(solid(`"size": 2, "velocity": [0.1, 0, 0]`, draws+`, "facing": "velocity"`)).has(0.5, 0.5, red).has(0.5, -0.5, green)
}

func TestAModelHasItsOwnTexture(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	s.write("sign.mtl", []byte("newmtl paint\nKd 1 1 1\nmap_Kd q.png\n"))
	s.write("sign.obj", []byte("mtllib sign.mtl\nusemtl paint\nv -2 -1 0\nv 2 -1 0\nv 2 1 0\nv -2 1 0\n"+
		"vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"))
	s.drawBoth(headlight + solid(`"size": 0.75`, `"mesh": "sign.obj"`)).hasQuarters(0.5).covers(3 * 1.5)
	s.draw(headlight + solid(`"size": 2`, `"mesh": "sign.obj", "fit": true`)).hasQuarters(0.3).covers(2)
	s.draw(headlight+solid(`"size": 0.75`, `"mesh": "sign.obj", "texture": "square"`)).has(-0.5, 0.5, white)
}

func TestATranslucentMeshShowsItsNearestSurfaceOnly(t *testing.T) {
	s := newStage(t)
	const emits = `"size": 1, "color": [1, 1, 1, 0.5]`
	for _, closed := range []string{"cube", "sphere", "tetrahedron"} {
		s.draw(solid(emits, fmt.Sprintf(`"mesh": %q, "lighting": 0`, closed))).has(0.1, 0.05, whiteAt(0.5))
	}
	s.write("sleeve.obj", []byte("v -1 -1 1\nv 1 -1 1\nv 1 -1 -1\nv -1 -1 -1\nv -1 1 1\nv 1 1 1\nv 1 1 -1\nv -1 1 -1\n"+
		"f 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"))
	s.draw(solid(emits, `"mesh": "sleeve.obj", "lighting": 0`)).has(0.3, 0.1, whiteAt(0.5))
}

func TestSolidsCutThroughEachOther(t *testing.T) {
	sheet := func(id, color string, degrees int) string {
		return system(id, "point", `"size": 2, "color": `+color, "mesh",
			fmt.Sprintf(`"mesh": "quad", "lighting": 0, "rotation": [0, %d, 0]`, degrees))
	}
	newStage(t).draw(sheet("a", "[1, 0, 0]", 30)+sheet("b", "[0, 0, 1]", -30)).has(-0.5, 0, red).has(0.5, 0, blue)
}

func TestASolidsEdgeIsAntialiased(t *testing.T) {
	// The right edge halves a column of pixels.
	newStage(t).draw(solid(`"size": 2, "position": [0.03125, 0, 0]`, `"lighting": 0`)).
		has(0.97, 0, white).has(1.03, 0, whiteAt(0.5)).has(1.09, 0, empty)
}

func TestFacesSpanAGrid(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	const grid = `"counts": [5, 3, 1], "spacing": [0.5, 1, 1]`
	s.drawBoth(headlight + system("a", "grid", grid, "faces", `"texture": "q.png"`)).hasQuarters(0.5).covers(4)
	s.draw(headlight+system("a", "grid", grid+`, "rotation": [0, 120, 0]`, "faces", ``)).has(0, 0, grey(0.5)).covers(2)

	// The four faces about the middle particle go with it.
	s.draw(headlight+formula("life", "cell.x == 2 && cell.y == 1 ? 0.01 : 5")+system("a", "grid",
		grid+`, "lifetime": {"link": "life"}`, "faces", ``)).
		has(0.4, 0.9, empty).has(0.6, 0.9, white).covers(2)

	// Two emissions, at 0 and 0.1 s, are not joined.
	s.seconds = 0.15
	s.draw(system("a", "grid", `"rate": 10, "counts": [3, 3, 1], "spacing": 0.5, "position": [0, -1, 0], "motion": [0, 20, 0]`,
		"faces", ``)).has(0, 0, empty).covers(2)
}

func TestA3DGridDrawsItsOuterSurfaceOnly(t *testing.T) {
	s := newStage(t)
	const grid = `"counts": [3, 4, 5], "spacing": [1, 0.6666667, 0.5]`
	s.draw(headlight+system("a", "grid", grid+`, "rotation": [0, 30, 0]`, "faces", ``)).
		has(-1, 0, grey(0.5)).has(0.5, 0, grey(math.Sqrt(0.75)))
	glass := system("a", "grid", grid+`, "color": [1, 1, 1, 0.25]`, "faces", `"lighting": 0`)
	for _, from := range []mgl64.Vec3{{0, 0, 10}, {0, 0, -10}, {10, 0, 0}, {-10, 0, 0}, {0, 10, 0}, {0, -10, 0}} {
		s.scene.Camera.Position = from
		s.draw(glass).has(0.3, 0.2, whiteAt(0.25)).covers(4 * 0.25)
	}
	s.drawBoth(glass)
}

// An open model shows both its sides at once, so with one in the scene the rasteriser cannot cull.
func TestCullingChangesNoPicture(t *testing.T) {
	s := newStage(t)
	scene := headlight
	for i, sides := range []string{"auto", "both", "front", "back"} {
		emits := fmt.Sprintf(`"size": 0.7, "density": 0.5, "position": [%v, 1, 0]`, float64(i)-1.5)
		scene += system(sides, "point", emits, "mesh", `"rotation": [20, 30, 10], "sides": "`+sides+`"`)
	}
	for i, z := range []int{-1, 1} {
		emits := fmt.Sprintf(`"size": 1, "position": [%d, -1, 0]`, z)
		scene += card(fmt.Sprint("card", i), emits, fmt.Sprintf(`"facing": "flat", "axis": [1, 0, %d]`, z))
	}
	culled := s.draw(scene).has(-1, -1, white).has(1, -1, white)
	unseen := system("open", "point", `"position": [9, 0, 0]`, "mesh", `"mesh": "quad"`)
	if unlike := culled.unlike(s.draw(scene + unseen)); unlike > 0 {
		t.Errorf("%d pixels differ", unlike)
	}
}
