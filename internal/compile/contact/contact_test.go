package contact

import (
	"testing"

	"mote/internal/compile/irtest"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/sweep"
)

// ball is the straight path of a ball of radius 0.5.
func ball(from, move kernel.Vec3) Path {
	b := from[0].Builder()
	return Path{
		From: from, Move: move, Bend: b.Vec(0, 0, 0), Radius: b.Const(0.5),
		Magnitude: from.Abs(), Misfit: b.Const(0), Side: b.Const(0),
	}
}

func TestTimeOfImpact(t *testing.T) {
	b := kernel.NewBuilder()
	inwards := ball(b.Vec(4, 0, 0), b.Vec(-10, 0, 0))
	outwards := ball(b.Vec(0, 0, 0), b.Vec(0, 10, 0))
	for name, c := range map[string]struct {
		hit    Hit
		when   float64
		normal []float64
	}{
		"a sphere":             {Sphere(inwards, b.Const(1)), 0.25, []float64{1, 0, 0}},
		"a sphere from within": {Sphere(outwards, b.Const(2)), 0.15, []float64{0, -1, 0}},
		"a box":                {Box(inwards, b.Vec(2, 1, 1)), 0.15, []float64{1, 0, 0}},
		"a box from within":    {Box(outwards, b.Vec(2, 3, 2)), 0.25, []float64{0, -1, 0}},
	} {
		irtest.Near(t, "the time of hitting "+name, []kernel.Float{c.hit.When}, 1e-4, c.when)
		irtest.Near(t, "the normal of "+name, c.hit.Normal[:], 1e-5, c.normal...)
	}
	passing := Sphere(ball(b.Vec(4, 1.6, 0), b.Vec(-10, 0, 0)), b.Const(1))
	irtest.Near(t, "the time of a miss", []kernel.Float{passing.When}, 0, sim.Never)
}

func TestAFallFromRestMeetsAPlaneOnItsParabola(t *testing.T) {
	b := kernel.NewBuilder()
	// It drops 4·s² metres by the share s, so it has dropped 1 m halfway.
	fall := ball(b.Vec(0, 1.5, 0), b.Vec(0, -4, 0))
	fall.Bend = fall.Move
	hit := Plane(fall, b.Vec(0, 1, 0), b.Const(1), b.Const(sweep.ThinnestSkin))
	irtest.Near(t, "the time", []kernel.Float{hit.When}, 1e-4, 0.5)
}
