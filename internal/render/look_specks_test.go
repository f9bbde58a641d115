package render_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/render"
)

func TestATinyModelKeepsItsAreaWhereverItIs(t *testing.T) {
	s := newStage(t)
	for _, shape := range []string{"ring", "triangle", "disc", "tetrahedron", "sphere", "cube"} {
		for _, pose := range []string{``, `, "rotation": [20, 50, 10], "scale": [-1, 0.8, 1]`} {
			look := fmt.Sprintf(`"mesh": %q, "fit": true%s`, shape, pose)
			share := s.draw(solid(`"size": 2`, look)).total(3) / 4
			for _, pixels := range []float64{0.8, 1.2, 1.9} {
				s.drifts(look, solid(fmt.Sprintf(`"size": %v`, pixels/perMetre), look), share*pixels*pixels, 0.06)
			}
		}
	}
}

func TestTinyModelsAreAsBrightAsLargeOnes(t *testing.T) {
	s := newStage(t)
	s.scene.Camera = render.Camera{Position: mgl64.Vec3{0, 0, 10}, FOV: 23}
	for _, shape := range []string{"ring", "sphere", "cube"} {
		crowd := func(across int, size float64) float64 {
			grid := fmt.Sprintf(`"counts": [%[1]d, %[1]d, 1], "spacing": 0.27, "size": %v, "color": [1, 0.5, 0]`, across, size)
			look := fmt.Sprintf(`"mesh": %q, "rotation": [20, 150, 10]`, shape)
			return s.drawBoth(system("a", "grid", grid, "mesh", look)).total(1)
		}
		if large, small := crowd(1, 1), crowd(12, 1.0/12); math.Abs(small/large-1) > 0.06 {
			t.Errorf("144 tiny copies of a %s give %.3f of light, and one of their area gives %.3f", shape, small, large)
		}
	}
}

func TestATinyFlatModelShowsWholeOnAFloor(t *testing.T) {
	s := newStage(t)
	s.scene.Camera = floorViews[0]
	mark := system("a", "point", `"size": 0.1`, "mesh", lyingDisc+`, "lighting": 0`)
	want := s.draw(mark).total(3)
	if want == 0 {
		t.Fatal("nothing is drawn")
	}
	s.draw(mark + blackFloor(40)).covers(want)
}
