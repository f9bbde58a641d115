package render_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/render"
)

func TestAWallHidesWhatIsJustBehindItAtAnyDistance(t *testing.T) {
	s := newStage(t)
	perspective := render.Camera{Target: mgl64.Vec3{0, 0, -1}, FOV: 45}
	for _, distance := range []float64{1, 20, 200, 5000} {
		wall := node("wall", "scene.reference",
			fmt.Sprintf(`"mesh": "quad", "position": [0, 0, %v], "size": %v, "export": "holdout"`, -distance, distance))
		ortho := render.Camera{Target: perspective.Target, Ortho: distance}
		// Rounding matters more where the wall is vast and the camera's target is near.
		gap := distance * (1e-4 + 2e-6*distance)
		for z, want := range map[float64]rgba{-distance - gap: empty, -distance: red, -distance + gap: red} {
			emits := fmt.Sprintf(`"size": %v, "color": [1, 0, 0], "position": [0, 0, %v]`, distance/4, z)
			for _, mark := range []string{
				card("a", emits, ``),
				card("a", emits, `"facing": "flat", "axis": [0, 0, 1]`),
				system("a", "point", emits, "mesh", `"mesh": "quad", "lighting": 0`),
			} {
				e := s.compile(wall + mark)
				for _, s.scene.Camera = range []render.Camera{perspective, ortho} {
					if got := s.drawOn(e, nil).at(0, 0); !near(got, want, 0.02) {
						t.Errorf("ortho %v, wall at %v: got %.2f for %s", s.scene.Camera.Ortho, distance, got, mark)
					}
				}
			}
		}
	}
}
