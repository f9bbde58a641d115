package render_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/render"
)

// floorViews look at the origin: steeply and at grazing angles, from near and far, and with a target much nearer than it.
var floorViews = []render.Camera{
	{Position: mgl64.Vec3{0, 2, 8}, FOV: 25},
	{Position: mgl64.Vec3{0.3, 0.5, 1}, FOV: 80},
	{Position: mgl64.Vec3{1, 0.15, 3}, FOV: 20},
	{Position: mgl64.Vec3{0.1, 7, 0.2}, FOV: 25},
	{Position: mgl64.Vec3{100, 60, 300}, FOV: 0.5},
	{Position: mgl64.Vec3{10, 20, 50}, Target: mgl64.Vec3{9, 18, 45}, FOV: 3},
	{Position: mgl64.Vec3{3, 4, 5}, Ortho: 4},
	{Position: mgl64.Vec3{3, 0.6, 5}, Ortho: 2},
	{Position: mgl64.Vec3{0.001, 9, 0.002}, Ortho: 4},
}

const (
	redMark   = `"size": 2, "color": [1, 0, 0]`
	lyingQuad = `"mesh": "quad", "rotation": [-90, 0, 0]`
	lyingDisc = `"mesh": "disc", "rotation": [-90, 0, 0]`
)

func blackFloor(size int) string {
	return node("floor", "scene.reference", fmt.Sprintf(`%s, "size": %d, "export": "holdout"`, lyingQuad, size))
}

func TestWhatLiesOnASurfaceShowsWhole(t *testing.T) {
	s := newStage(t)
	const black = `"size": 30, "color": [0, 0, 0]`
	// It brings multisampling, and nothing else.
	bare := node("speck", "scene.reference", `"size": 0, "export": "holdout"`)
	floors := map[string]string{
		"a reference":       blackFloor(40),
		"a vast reference":  blackFloor(2000),
		"a cube":            system("floor", "point", black+`, "position": [0, -15, 0]`, "mesh", `"lighting": 0`),
		"an older quad":     system("floor", "point", black, "mesh", lyingQuad+`, "lighting": 0`),
		"a sheet of a grid": system("floor", "grid", black+`, "counts": [3, 1, 3], "spacing": 9`, "faces", `"lighting": 0`),
	}
	const emits = redMark + `, "start": 0.01`
	for name, mark := range map[string]string{
		"a billboard":      card("a", emits, `"facing": "flat", "rotation": 20`),
		"a soft billboard": card("a", emits, `"facing": "flat", "softness": 0.5`),
		"a quad":           system("a", "point", emits, "mesh", lyingQuad+`, "lighting": 0`),
		"a fading disc":    system("a", "point", emits+`, "density": 0.5`, "mesh", lyingDisc+`, "lighting": 0`),
	} {
		alone := s.compile(mark + bare)
		for under, floor := range floors {
			laid := s.compile(mark + floor)
			for _, s.scene.Camera = range floorViews {
				want, got := s.drawOn(alone, nil), s.drawOn(laid, nil)
				lost := got.count(func(x, y int) bool { return math.Abs(got.pixel(x, y)[0]-want.pixel(x, y)[0]) > 0.03 })
				if lost > 0 || want.total(0) == 0 {
					t.Errorf("%s on %s, from %v, differs in %d pixels", name, under, s.scene.Camera.Position, lost)
				}
			}
		}
	}
	s.scene.Camera = floorViews[0]
	s.drawBoth(floors["an older quad"] + system("a", "point", emits, "mesh", lyingQuad))
}

func TestWhatIsJustUnderASurfaceStaysHidden(t *testing.T) {
	s := newStage(t)
	const sunk = redMark + `, "position": [0, -0.005, 0]`
	for _, mark := range []string{card("a", sunk, `"facing": "flat"`), system("a", "point", sunk, "mesh", lyingQuad)} {
		for _, view := range []int{0, 1, 2, 3, 6, 7, 8} {
			s.scene.Camera = floorViews[view]
			if seen := s.draw(mark + blackFloor(40)).total(0); seen > 0 {
				t.Errorf("from %v, %.3f m² shows through the floor", s.scene.Camera.Position, seen)
			}
		}
	}
}

func TestOpaqueFlatMeshesAMillimetreApartKeepTheirOrder(t *testing.T) {
	const quad = `"mesh": "quad", "lighting": 0`
	front := system("a", "point", redMark+`, "position": [0, 0, 0.001]`, "mesh", quad)
	newStage(t).draw(front+system("b", "point", `"size": 3, "start": 0.01`, "mesh", quad)).has(0, 0, red).has(1.2, 0, white)
}

func TestAFlatBillboardStillFadesWhereItCutsASolid(t *testing.T) {
	s := newStage(t)
	s.scene.Camera.Position = mgl64.Vec3{0, 10, 0}
	// The slope falls by a metre for each metre of x.
	slope := node("slope", "scene.reference", `"mesh": "quad", "rotation": [-90, 0, -45], "size": 9, "export": "holdout"`)
	p := s.draw(slope + card("a", `"size": 4`, `"facing": "flat", "softness": 1`))
	p.has(0.03, 0, empty).has(1.2, 0, white)
	if half := p.at(0.5, 0)[3]; math.Abs(half-0.55) > 0.05 {
		t.Errorf("half a metre above the slope its alpha is %.2f", half)
	}
}

func TestAFlatBillboardShowsOnAFadingModel(t *testing.T) {
	s := newStage(t)
	s.writeSteps()
	s.scene.Camera.Position = mgl64.Vec3{6, 0, 4}
	mark := card("mark", `"size": 0.9, "color": [0, 0, 1], "position": [0, 0, 0.5]`, `"facing": "flat", "axis": [0, 0, 1]`)
	s.draw(mark+steps("a", `"density": 0.9`, ``)).has(-0.4, 0, blue)
}
