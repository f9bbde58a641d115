package render_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/render"
)

// aroundFloor look at the origin from every side.
var aroundFloor = []render.Camera{
	{Position: mgl64.Vec3{0.3, 4, 5}}, {Position: mgl64.Vec3{-0.3, 4, 5}}, {Position: mgl64.Vec3{6, 3, 0}},
	{Position: mgl64.Vec3{-6, 3, 1}}, {Position: mgl64.Vec3{-5, -4, 1}}, {Position: mgl64.Vec3{5, 4, -2}, Ortho: 4},
	{Position: mgl64.Vec3{-5, -4, -2}, Ortho: 4},
}

func markAt(place mgl64.Vec3, size, born float64, color string) string {
	return fmt.Sprintf(`"size": %v, "start": %v, "color": %s, "position": [%v, %v, %v]`,
		size, born, color, place[0], place[1], place[2])
}

func TestTheNewestOfMarksInOnePlaneIsOnTopFromAnySide(t *testing.T) {
	s := newStage(t)
	const old, young = "[0, 0, 1]", "[1, 0, 0]"
	left, right := mgl64.Vec3{-0.5, 0, 0}, mgl64.Vec3{0.5, 0, 0}
	first := card("a", markAt(right, 2, 0, old), `"facing": "flat"`)
	const slope = `"facing": "flat", "axis": [-0.2, 1, 0]`
	confetti := formula("tumbled", "vec(sin(id), cos(1.7 * id), sin(2.3 * id))") +
		system("c", "grid", `"counts": [20, 20, 20], "position": [0, 0, 500]`, "billboard",
			`"facing": "flat", "axis": {"link": "tumbled"}`)
	for name, text := range map[string]string{
		"billboards":     first + card("b", markAt(left, 2, 0.02, young), `"facing": "flat"`),
		"among confetti": first + confetti + card("b", markAt(left, 2, 0.02, young), `"facing": "flat", "axis": [0, -1, 0]`),
		"a fading quad": first + system("b", "point", markAt(left, 2, 0.02, young)+`, "density": 0.99`, "mesh",
			lyingQuad+`, "lighting": 0`),
		"on a slope": card("a", markAt(mgl64.Vec3{0.5, 0.1, 0}, 2, 0, old), slope) +
			card("b", markAt(mgl64.Vec3{-0.5, -0.1, 0}, 2, 0.02, young), slope),
		"by their bias": card("a", markAt(right, 2, 0, young), `"facing": "flat", "sort_bias": 0.01`) +
			card("b", markAt(left, 2, 0.02, old), `"facing": "flat"`),
	} {
		t.Log(name)
		for _, s.scene.Camera = range aroundFloor {
			s.drawBoth(text).has(0, 0, red)
		}
	}
}

func TestMarksInOnePlaneSortAgainstWhatIsAboveAndBelow(t *testing.T) {
	s := newStage(t)
	// A long row, whose middle is nearer than one end and farther than the other.
	row := system("row", "grid", `"counts": [7, 1, 1], "spacing": 1, "size": 2, "color": [0, 0, 1]`, "billboard",
		`"texture": "square", "facing": "flat"`)
	for _, s.scene.Camera = range aroundFloor {
		toEye := s.scene.Camera.Position.Normalize()
		for way, want := range map[float64]rgba{0.2: red, -0.2: blue} {
			place := toEye.Mul(way)
			s.drawBoth(row+card("a", markAt(place, 0.5, 0.02, "[1, 0, 0]"), ``)).has(0, 0, want)
			s.drawBoth(row+card("a", markAt(place, 0.5, 0.02, "[1, 0, 0]"), `"facing": "flat"`)).has(0, 0, want)
			pair := card("a", markAt(place, 0.5, 0, "[0, 1, 0]"), `"facing": "flat"`) +
				card("b", markAt(place, 0.6, 0.02, "[1, 0, 0]"), `"facing": "flat"`)
			s.drawBoth(row+pair).has(0, 0, want)
		}
	}
}

func TestWhatIsBehindAPlaneKeepsItsOwnOrder(t *testing.T) {
	s := newStage(t)
	s.scene.Camera = aroundFloor[2]
	toEye := s.scene.Camera.Position.Normalize()
	ends := system("ends", "grid", `"counts": [2, 1, 1], "spacing": 6, "size": 1`, "billboard", `"facing": "flat"`)
	nearer, farther := markAt(toEye.Mul(-0.2), 1, 0, "[1, 0, 0]"), markAt(toEye.Mul(-0.21), 1, 0.02, "[0, 0, 1]")
	s.drawBoth(ends+card("a", nearer, ``)+card("b", farther, ``)).has(0, 0, red)
}
