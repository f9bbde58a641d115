package gizmo

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/render"
)

func TestAnglesComeBackAsTheyWere(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 500 {
		angles := mgl64.Vec3{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}.Mul(1000)
		if i%5 == 0 {
			angles[1] = float64(90 - i%2*180)
		}
		if got := ToEuler(FromEuler(angles), angles); got.Sub(angles).Len() > 1e-6 {
			t.Fatalf("%v came back as %v", angles, got)
		}
	}
}

func TestEachRingTurnsTheWayThatItIsDragged(t *testing.T) {
	for _, from := range []mgl64.Vec3{{5, 4, 7}, {-5, -4, 7}, {0, 0, 8}, {0.5, 9, -1}} {
		v := View{render.Camera{Position: from, FOV: 45}, area}
		for _, ring := range Turner(v, mgl64.Vec3{}, World) {
			middle := len(ring.Outline) / 2
			twist := ring.Twist(v, ring.Outline[middle])
			twist.Follow(ring.Outline[middle+3])
			if twist.Angle < 0.05 || twist.Angle > 0.6 {
				t.Errorf("seen from %v, ring %d turned by %v", from, ring.Axis, twist.Angle)
			}
		}
	}
}
