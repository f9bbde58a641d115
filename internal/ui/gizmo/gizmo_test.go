package gizmo

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/render"
	"mote/internal/ui/geom"
)

var area = geom.Sized(geom.Pt(30, 50), 640, 480)

func middle(h Handle) (sum geom.Point) {
	for _, point := range h.Outline {
		sum = sum.Add(point)
	}
	return sum.Scale(1 / float32(len(h.Outline)))
}

func TestEachHandleFollowsThePointerWithinItsLineOrPlane(t *testing.T) {
	for _, ortho := range []float64{0, 6} {
		v := View{render.Camera{Position: mgl64.Vec3{5, 4, 7}, FOV: 45, Ortho: ortho}, area}
		handles := Mover(v, mgl64.Vec3{1, 0.5, -1}, World)
		moves := []mgl64.Vec3{v.Forward().Cross(World[1]), {2, 0, 0}, {0, -1, 0}, {0, 0, 1.5}, {-1, 0, 2}}
		if len(handles) != len(moves) {
			t.Fatalf("there are %d handles", len(handles))
		}
		for i, h := range handles {
			drag, ok := h.Grab(v.Ray(middle(h)))
			if picked := Pick(handles, middle(h)); picked != i || !ok {
				t.Fatalf("pointing at handle %d picks %d", i, picked)
			}
			to, _ := v.Project(drag.grabbed.Add(moves[i]))
			if got, ok := drag.Offset(v.Ray(to)); !ok || got.Sub(moves[i]).Len() > 1e-4 {
				t.Errorf("handle %d moved by %v, not %v", i, got, moves[i])
			}
		}
		if picked := Pick(handles, area.Min); picked != -1 {
			t.Errorf("the corner picks handle %d", picked)
		}
	}
}

func TestWhatCannotBeSteeredIsLeftOut(t *testing.T) {
	v := View{render.Camera{Position: mgl64.Vec3{0, 0, 8}, FOV: 45}, area}
	if handles := Mover(v, mgl64.Vec3{}, World); len(handles) != 3 {
		t.Errorf("seen along Z there are %d handles, not the dot, X and Y", len(handles))
	}
	if handles := Mover(v, mgl64.Vec3{0, 0, 9}, World); handles != nil {
		t.Errorf("behind the camera there are %d handles", len(handles))
	}
	if at, ok := v.Ray(area.Min).OnPlane(mgl64.Vec3{0, -1, 0}, World[1]); ok {
		t.Errorf("a ray into the sky meets the ground at %v", at)
	}
}
