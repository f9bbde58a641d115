package nodes_test

import (
	"math"
	"testing"
)

func emitted(t *testing.T, shape string, inputs in) []row {
	t.Helper()
	return rows(t, file(system(shaped(shape, 20000, in{"speed": 1}, inputs))), 0)
}

func everyRow(t *testing.T, what string, all []row, test func(r row) bool) {
	t.Helper()
	for _, r := range all {
		if !test(r) {
			t.Fatalf("not %s: %v", what, r)
		}
	}
	if len(all) == 0 {
		t.Fatal("no particles")
	}
}

func TestBoxesFillAndFace(t *testing.T) {
	solid := emitted(t, "box", in{"extent": vec{4, 2, 1}})
	near(t, "the share in one eighth", share(solid, func(r row) bool {
		p := r["position"]
		return p[0] > 1 && p[1] < 0
	}), 0.01, 0.125)
	near(t, "the length", column(solid, "position", 0).ends(), 0.01, -2, 2)
	flat := emitted(t, "box", in{"extent": vec{4, 0, 1}})
	everyRow(t, "facing up", flat, func(r row) bool { return r["position"][1] == 0 && r["velocity"][1] == 1 })
	everyRow(t, "sideways", emitted(t, "box", in{"extent": vec{4, 0, 0}}), func(r row) bool {
		return r["velocity"][0] == 0 && math.Abs(r["velocity"].length()-1) < 1e-5
	})
}

func TestEllipsoidsFillUniformly(t *testing.T) {
	within := func(radius float64) func(r row) bool {
		return func(r row) bool { return r["position"].length() < radius }
	}
	near(t, "a ball's core", share(emitted(t, "ellipsoid", in{"radii": 2}), within(1)), 0.008, 0.125)
	near(t, "a disc's core", share(emitted(t, "ellipsoid", in{"radii": vec{2, 0, 2}}), within(1)), 0.01, 0.25)
	shell := emitted(t, "ellipsoid", in{"hollow": 0.5})
	near(t, "a thick shell's inner part", share(shell, within(0.75)), 0.01, (0.75*0.75*0.75-0.125)/0.875)
	everyRow(t, "on the circle, heading out", emitted(t, "ellipsoid", in{"radii": vec{1, 1, 0}, "surface": true}), func(r row) bool {
		return math.Abs(r["position"].length()-1) < 1e-5 && r["position"].minus(r["velocity"]).length() < 1e-5
	})
	// Nearly flat, a surface is two discs and a rim is two lines.
	lens := emitted(t, "ellipsoid", in{"radii": vec{2, 0.002, 2}, "surface": true})
	near(t, "a lens's core", share(lens, within(1)), 0.01, 0.25)
	thin := emitted(t, "ellipsoid", in{"radii": vec{2, 0.002, 0}, "surface": true})
	near(t, "a thin ellipse's middle", share(thin, within(1)), 0.01, 0.5)
}

func TestAGridIsCentredAndNumbersItsCells(t *testing.T) {
	lattice := shaped("grid", 2, in{"counts": vec{3, 2, 4}, "spacing": vec{0.5, 1, 2}, "position": vec{0, 10, 0}})
	all := rows(t, file(system(lattice)), 0)
	if len(all) != 48 {
		t.Fatalf("%d particles", len(all))
	}
	for i, r := range all {
		near(t, "the cell", r["cell"], 0, float64(i%3), float64(i/3%2), float64(i/6%4))
		near(t, "the position", r["position"], 1e-6, r["cell"][0]/2-0.5, r["cell"][1]+9.5, 2*r["cell"][2]-3)
	}
}

func TestACurveFillsByLength(t *testing.T) {
	points := list{vec{0, 0, 0}, vec{0, 0, 0}, vec{0, 0, 0}, vec{6, 0, 0}, vec{6, 1, 0}, vec{6, 1, 0}, vec{6, 2, 0}}
	all := emitted(t, "bezier", in{"points": points})
	near(t, "the share in the first quarter", share(all, func(r row) bool { return r["position"][0] < 2 }), 0.01, 0.25)
	near(t, "the share on the second curve", share(all, func(r row) bool { return r["position"][1] > 0 }), 0.01, 0.25)
	near(t, "a chosen place", emitted(t, "bezier", in{"points": points, "along": 0.875})[0]["position"], 1e-4, 6, 1, 0)
	refused(t, file(system(shaped("bezier", 1, in{"points": points[:5]}))), "4, 7, 10")
}

func TestAMeshEmitsByArea(t *testing.T) {
	mesh := written(t, "two.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 5\nv 0 3 5\nv 1 0 5\nf 1 2 3\nf 4 5 6\nf 1 1 2\n")
	all := emitted(t, "mesh", in{"mesh": mesh})
	near(t, "the share on the small triangle", share(all, func(r row) bool { return r["position"][2] == 0 }), 0.01, 0.25)
	near(t, "the share at its corner", share(all, func(r row) bool {
		p := r["position"]
		return p[2] == 0 && p[0]+p[1] < 0.5
	}), 0.006, 0.0625)
	everyRow(t, "along the normal", all, func(r row) bool { return r["velocity"][2] == 1-r["position"][2]*0.4 })
	refused(t, file(system(shaped("mesh", 1, in{"mesh": "absent.obj"}))), "absent.obj", `input "mesh"`)
	refused(t, file(system(shaped("mesh", 1))), "no mesh file")
}
