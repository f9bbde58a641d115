package render_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/render"
)

// columns gives the first column that is a quarter covered, and the one after the last.
func (p shot) columns() (left, right int) {
	left = p.Rect.Dx()
	p.count(func(x, y int) bool {
		if p.pixel(x, y)[3] > 0.25 {
			left, right = min(left, x), max(right, x+1)
		}
		return false
	})
	return left, right
}

func TestAStreakEndsWhereItsEndsAreSeen(t *testing.T) {
	s := newStage(t)
	s.seconds, s.scene.Width, s.scene.Height = 0, 256, 256
	s.scene.Camera = render.Camera{Target: mgl64.Vec3{0, 0, -4}, FOV: 90}
	// The streak is 2 m long. The last two reach behind the camera, and one has its particle there.
	for _, depth := range []float64{4, 1.6, 0.6, -0.2} {
		for _, speed := range []int{40, -40} {
			emits := fmt.Sprintf(`"size": 0.03, "position": [0.5, 0, %v], "velocity": [0, 0, %d]`, -depth, speed)
			left, right := s.drawBoth(card("a", emits, `"facing": "velocity"`)).columns()
			wantLeft, wantRight := 128+128*0.485/(depth+1), min(128+128*0.515/max(depth-1, 0.5), 256)
			if math.Abs(float64(left)-wantLeft) > 3 || math.Abs(float64(right)-wantRight) > 3 {
				t.Errorf("at a depth of %v it spans columns %d to %d, want %.0f to %.0f", depth, left, right, wantLeft, wantRight)
			}
		}
	}
}

func TestAStreakIsHiddenWhereItHasEnteredASolid(t *testing.T) {
	s := newStage(t)
	s.seconds = 0
	wall := node("wall", "scene.reference", `"mesh": "quad", "size": 4, "export": "holdout"`)
	s.draw(wall+card("a", `"size": 0.2, "velocity": [40, 0, -40]`, `"facing": "velocity"`)).has(-0.5, 0, white).has(0.5, 0, empty)
}

func TestATinyStreakSeenEndOnKeepsItsLight(t *testing.T) {
	s := newStage(t)
	s.seconds = 0
	for _, x := range []float64{0, 0.02, 0.04} {
		emits := fmt.Sprintf(`"size": 0.04, "position": [%v, 0.01, 0], "velocity": [0, 0, 40]`, x)
		s.draw(card("a", emits, `"facing": "velocity"`)).covers(0.04 * 0.04)
	}
}
