package nodes_test

import (
	"fmt"
	"math"
	"testing"
)

type container struct {
	name  string
	shape *node
	// outside is how far a point is beyond the surface, give or take the facets.
	outside func(p vec) float64
	facets  float64
}

func containers(t *testing.T) []container {
	t.Helper()
	round := func(p vec) float64 { return p.length() - 1 }
	square := func(p vec) float64 {
		beyond := vec{math.Abs(p[0]) - 1, math.Abs(p[1]) - 1, math.Abs(p[2]) - 1}
		return vec{max(beyond[0], 0), max(beyond[1], 0), max(beyond[2], 0)}.length() + min(max(beyond[0], beyond[1], beyond[2]), 0)
	}
	return []container{
		{"sphere", n("shape.sphere"), round, 0},
		{"box", n("shape.box", in{"extent": 2}), square, 0},
		{"cube mesh", n("shape.mesh", in{"mesh": cubeMesh(t)}), square, 0},
		{"ball mesh", n("shape.mesh", in{"mesh": ballMesh(t, 12), "rotation": vec{10, 20, 30}}), round, 0.018},
	}
}

func TestNothingLeaksOutAtAnySpeed(t *testing.T) {
	for _, c := range containers(t) {
		for _, speed := range []float64{0.5, 40, 1e5} {
			for _, response := range []in{{"bounce": 1}, {"bounce": 0.2, "friction": 0.3, "radius": 0.05}, {"bounce": 0}} {
				// The grid aims straight at edges and corners.
				aimed := shaped("grid", 1, in{"counts": 5, "spacing": 0, "velocity": formula(fmt.Sprint("(cell - 2) * ", speed))})
				emitters := list{shaped("ellipsoid", 150, in{"radii": 0.5, "speed": speed, "spread": 180}), aimed}
				radius, _ := response["radius"].(float64)
				text := file(system(emitters, gravity(), collide(c.shape, response)), in{"fps": 30})
				everyRow(t, fmt.Sprint("within the ", c.name, " at ", speed, response), simulate(t, text, 2).systems["main"],
					func(r row) bool { return c.outside(r["position"]) < -radius })
			}
		}
	}
}

func TestNothingLeaksIn(t *testing.T) {
	for _, c := range containers(t) {
		for _, speed := range []float64{1, 300} {
			shell := shaped("ellipsoid", 400, in{"radii": 3, "surface": true, "speed": -speed, "spread": 30})
			pull := n("force.field", in{"formula": "-30 * normalize(position)"})
			solid := collide(c.shape, in{"radius": 0.1, "bounce": 0.3})
			all := rows(t, file(system(shell, pull, n("force.drag", in{"coefficient": 20}), solid)), 12)
			everyRow(t, "resting on the "+c.name, all, func(r row) bool {
				gap := c.outside(r["position"]) - 0.1
				return gap > -c.facets && gap < 1e-3
			})
		}
	}
}

func TestCurvedSurfacesReflectAboutTheirNormal(t *testing.T) {
	shot := func(from vec, shape *node, radius float64) vec {
		bullet := burst(1, in{"position": from, "velocity": vec{100, 0, 0}})
		return only(t, file(system(bullet, collide(shape, in{"bounce": 1, "radius": radius}))), 0.035)["velocity"]
	}
	near(t, "off a sphere", shot(vec{-3, math.Sqrt2 / 2, 0}, n("shape.sphere"), 0), 0.05, 0, 100, 0)
	near(t, "within a sphere", shot(vec{0, 2 * math.Sqrt2, 0}, n("shape.sphere", in{"radius": 4}), 0), 0.05, 0, -100, 0)
	near(t, "off a turned box", shot(vec{-3, 0.2, 0}, n("shape.box", in{"rotation": vec{0, 0, 45}}), 0), 0.05, 0, 100, 0)
	for _, cube := range []*node{n("shape.box", in{"extent": 2}), n("shape.mesh", in{"mesh": cubeMesh(t)})} {
		near(t, "a ball off an edge", shot(vec{-3, 1 + 0.25*math.Sqrt2, 0}, cube, 0.5), 0.1, 0, 100, 0)
		near(t, "a ball past a corner", shot(vec{-3, 1.4, 1.4}, cube, 0.5), 0, 100, 0, 0)
	}
}

func TestAPuckFeelsNoSeamAndComesToRest(t *testing.T) {
	for _, floor := range []*node{n("shape.box", in{"extent": 20}), n("shape.mesh", in{"mesh": cubeMesh(t), "scale": 10})} {
		for _, radius := range []float64{0, 0.2} {
			const diagonal = math.Sqrt2 / 2
			for _, heading := range []vec{{0.6, 0, 0.8}, {diagonal, 0, diagonal}, {diagonal, 0, -diagonal}, {-1, 0, 0}} {
				puck := burst(1, in{
					"position": vec{-heading[0], 10 + radius, -heading[2]}, "velocity": vec{3 * heading[0], 0, 3 * heading[2]},
				})
				particle := only(t, file(system(puck, gravity(), collide(floor, in{"friction": 0.1, "radius": radius}))), 6)
				run := 9/(2*0.981) - 1
				near(t, "where it stops", particle["position"], 5e-3, run*heading[0], 10+radius, run*heading[2])
				near(t, "its velocity", particle["velocity"], 1e-6, 0, 0, 0)
			}
		}
	}
}

func TestSlidingOnASphereKeepsItsEnergy(t *testing.T) {
	energy := func(r row) vec { return vec{r["velocity"].length()*r["velocity"].length()/2 + 9.81*r["position"][1]} }
	bead := burst(1, in{"position": vec{0, -0.9999, 0}, "velocity": vec{3, 0, 0}})
	bowl := system(bead, gravity(), collide(n("shape.sphere"), in{"bounce": 0}))
	near(t, "the energy in a bowl", energy(only(t, file(bowl), 10)), 0.1, 4.5-9.81)
	// It leaves a dome at two thirds of the height, and keeps its sideways speed from there.
	slider := burst(1, in{"position": vec{0, 1.0001, 0}, "velocity": vec{0.05, 0, 0}})
	dome := system(slider, gravity(), collide(n("shape.sphere"), in{"bounce": 0}))
	near(t, "the speed off a dome", only(t, file(dome), 3)["velocity"][:1], 0.03, math.Sqrt(9.81*2/3)*2/3)
}

func TestSlidingOnAFineMeshIsAsOnTheSphereThatItStandsFor(t *testing.T) {
	mesh := n("shape.mesh", in{"mesh": ballMesh(t, 100), "rotation": vec{10, 20, 30}})
	for name, from := range map[string]vec{"dome": {0.3, 0.955, 0}, "bowl": {0.6, -0.79, 0}} {
		slid := func(shape *node, seconds float64) row {
			solid := collide(shape, in{"bounce": 0, "friction": 0.1})
			return only(t, file(system(burst(1, in{"position": from}), gravity(), solid)), seconds)
		}
		near(t, "the place on the "+name, slid(mesh, 0.6)["position"], 0.06, slid(n("shape.sphere"), 0.6)["position"]...)
		if name == "bowl" {
			near(t, "the velocity in the end", slid(mesh, 8)["velocity"], 1e-4, 0, 0, 0)
		}
	}
}

func TestAMovingShapePushesParticles(t *testing.T) {
	bat := n("shape.box", in{"center": formula("vec(-2 + 40 * t, 0, 0)"), "extent": vec{0.1, 2, 2}})
	near(t, "the velocity", only(t, file(system(burst(1), collide(bat, in{"bounce": 0.5}))), 0.5)["velocity"], 0.01, 60, 0, 0)
	lift := n("shape.plane", in{"point": formula("vec(0, t, 0)")})
	rider := burst(1, in{"position": vec{0, 0.5, 0}})
	near(t, "the position on a lift", only(t, file(system(rider, gravity(), collide(lift))), 4)["position"], 1e-3, 0, 4, 0)
}

func TestAnimatedShapesLetNothingThrough(t *testing.T) {
	shake, spin := formula("vec(0.2 * sin(5 * t), 0.1 * sin(2 * pi * t), 0)"), formula("vec(10 * t, 0, 70 * t)")
	within := func(r row) bool { return r["position"].length() < 2.1 }
	above := func(r row) bool { return r["position"][1] > -0.5001 }
	for name, c := range map[string]struct {
		shape *node
		kept  func(r row) bool
	}{
		"shaken floor":     {n("shape.plane", in{"point": formula("vec(0, 0.1 * sin(2 * pi * t) - 0.5, 0)")}), above},
		"tilting floor":    {n("shape.plane", in{"point": vec{0, -0.5, 0}, "normal": formula("vec(0.3 * sin(pi * t), 1, 0)")}), above},
		"shaken box":       {n("shape.box", in{"extent": 2, "center": shake}), within},
		"turning box":      {n("shape.box", in{"extent": 2, "rotation": spin}), within},
		"turning mesh":     {n("shape.mesh", in{"mesh": cubeMesh(t), "rotation": spin, "position": shake}), within},
		"breathing sphere": {n("shape.sphere", in{"radius": formula("1 + 0.4 * sin(4 * t)")}), within},
	} {
		for _, fps := range []int{24, 60, 240} {
			t.Run(fmt.Sprint(name, " at ", fps), func(t *testing.T) {
				drops := shaped("box", 60, in{"extent": 0.5, "speed": 1})
				solid := collide(c.shape, in{"friction": 0.2, "bounce": 0.3})
				all := simulate(t, file(system(drops, gravity(), solid), in{"fps": fps}), 3).systems["main"]
				near(t, "the share kept", share(all, c.kept), 0, 1)
			})
		}
	}
	swelling := collide(n("shape.sphere", in{"radius": formula("0.1 + 2 * t")}), in{"bounce": 0})
	resting := burst(1, in{"position": vec{1, 0, 0}})
	near(t, "a particle pushed by a growing sphere", only(t, file(system(resting, swelling)), 1)["position"], 0.05, 2.1, 0, 0)
}

func TestParticlesBornOnAMeshLeaveItsFront(t *testing.T) {
	mesh := ballMesh(t, 10)
	all := rows(t, file(system(shaped("mesh", 3000, in{"mesh": mesh, "speed": 1}), collide(n("shape.mesh", in{"mesh": mesh})))), 1)
	everyRow(t, "clear of the mesh", all, func(r row) bool { return r["position"].length() > 1.9 })
}

// A mesh of 100,000 triangles should cost at most 3 times one of 1,000.
func BenchmarkMeshCollision(b *testing.B) {
	for _, rings := range []int{16, 159} {
		b.Run(fmt.Sprint(4*rings*(rings-1), "-triangles"), func(b *testing.B) {
			rain := n("emitter.box", in{"rate": 50000, "position": vec{0, 3, 0}, "extent": vec{2, 0, 2}, "lifetime": 1.5})
			benchmarkSteps(b, file(system(rain, gravity(), collide(n("shape.mesh", in{"mesh": ballMesh(b, rings)})))), 2)
		})
	}
}

// No contact may hold a frictionless particle: every one must slide off, whatever it lands on.
func TestNothingSticks(t *testing.T) {
	for _, c := range containers(t) {
		for _, radius := range []float64{0, 0.15} {
			for _, fps := range []int{12, 60, 240} {
				rain := shaped("box", 60, in{"position": vec{0, 1.5, 0}, "extent": vec{2.4, 0.5, 2.4}})
				tilted := n("force.gravity", in{"acceleration": vec{1, -9.81, 0.5}})
				all := rows(t, file(system(rain, tilted, collide(c.shape, in{"bounce": 0, "radius": radius})), in{"fps": fps}), 4)
				everyRow(t, fmt.Sprint("off the ", c.name, " with radius ", radius, " at ", fps), all, func(r row) bool {
					return r["position"][1] < -2
				})
			}
		}
	}
}
