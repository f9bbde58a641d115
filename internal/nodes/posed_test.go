package nodes_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/asset"
	"mote/internal/asset/mesh/meshtest"
	"mote/internal/asset/vfs"
)

func columnFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "column.gltf")
	if err := os.WriteFile(path, meshtest.Column(true), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnAnimatedColliderPushesAndHandsOnItsSpeed(t *testing.T) {
	path := columnFile(t)
	struck := func(fps int, shape, collision in) string {
		column := n("shape.mesh", in{"mesh": path, "animation": "slide"}, shape)
		return file(system(burst(1, in{"position": vec{1.5, 1.1, 0.1}}), collide(column, collision)), in{"fps": fps})
	}
	for _, fps := range []int{4, 60} {
		pushed := only(t, struck(fps, nil, in{"bounce": 0, "radius": 0.1}), 1.5)
		near(t, "the pushed position", pushed["position"], 3e-3, 3.6, 1.1, 0.1)
		near(t, "the pushed velocity", pushed["velocity"], 1e-3, 2, 0, 0)
		near(t, "the batted velocity", only(t, struck(fps, nil, in{"bounce": 1}), 1.5)["velocity"], 1e-3, 4, 0, 0)
	}
	for name, c := range map[string]struct {
		shape in
		speed float64
	}{
		"enlarged":        {in{"scale": 2}, 4},
		"at its own pace": {in{"animation_time": n("value.formula", in{"formula": "t / 2"})}, 1},
		"carried along":   {in{"position": n("value.formula", in{"formula": "vec(t, 0, 0)"})}, 3},
		"morphing":        {in{"animation": "swell", "position": vec{0.9, 0, 0}}, 0.25},
	} {
		near(t, "the velocity from one "+name, only(t, struck(60, c.shape, in{"bounce": 0}), 1.5)["velocity"], 2e-3, c.speed, 0, 0)
	}
}

func TestAClipThatJumpsAsItLoopsStrikesNothingOnItsWayBack(t *testing.T) {
	column := n("shape.mesh", in{"mesh": columnFile(t), "animation": "slide"})
	late := burst(1, in{"position": vec{2, 1, 0}, "start": 1.6})
	for _, fps := range []float64{60, 23.7} {
		near(t, "the position", only(t, file(system(late, collide(column)), in{"fps": fps}), 2.3)["position"], 1e-6, 2, 1, 0)
	}
}

func TestAParticleRidesOnAnAnimatedFloor(t *testing.T) {
	column := n("shape.mesh", in{"mesh": columnFile(t), "animation": "slide"})
	rider := burst(1, in{"position": vec{-0.2, 2.05, 0.1}, "velocity": vec{2, 0, 0}})
	particle := only(t, file(system(rider, gravity(), collide(column, in{"bounce": 0, "friction": 1, "radius": 0.05}))), 1.5)
	near(t, "the position", particle["position"], 3e-3, 2.8, 2.05, 0.1)
}

func TestTheWorldPlaysAReferenceMeshsClip(t *testing.T) {
	prop := n("scene.reference", in{"mesh": columnFile(t), "animation": "slide", "scale": vec{2, 1, 1}})
	text := file(prop, system(burst(1, in{"position": vec{2, 1, 0}}), collide(n("shape.world"), in{"bounce": 0})))
	near(t, "the position", only(t, text, 1)["position"], 3e-3, 5, 1, 0)
}

// winding is 1 for a point within a closed mesh, and 0 for one outside.
func winding(point vec, positions [][3]float32, triangles [][3]uint32) (turns float64) {
	for _, corners := range triangles {
		var to [3]mgl64.Vec3
		for i, corner := range corners {
			at := positions[corner]
			to[i] = mgl64.Vec3{float64(at[0]), float64(at[1]), float64(at[2])}.Sub(mgl64.Vec3(point)).Normalize()
		}
		turns += math.Atan2(to[0].Dot(to[1].Cross(to[2])), 1+to[0].Dot(to[1])+to[1].Dot(to[2])+to[2].Dot(to[0])) / (2 * math.Pi)
	}
	return math.Round(turns)
}

func TestABendingColliderLetsNothingThrough(t *testing.T) {
	path := columnFile(t)
	m, err := asset.LoadMesh(vfs.At(path), path)
	if err != nil {
		t.Fatal(err)
	}
	const seconds = 2.2
	sway, _ := m.Mesh.Rig.Clip("sway")
	positions := m.Mesh.Rig.Positions(m.Mesh.Rig.Pose(sway, sway.Loop(seconds)))
	for _, c := range []struct {
		fps                   int
		bounce, radius, speed float64
	}{{60, 0, 0, 1}, {60, 0.8, 0, 40}, {60, 0.3, 0.05, 5}, {15, 0, 0, 5}, {15, 0.5, 0.05, 40}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			column := collide(n("shape.mesh", in{"mesh": path, "animation": "sway"}), in{"bounce": c.bounce, "radius": c.radius})
			within := burst(200, in{"position": vec{0, 1, 0}, "velocity": vec{0, c.speed, 0}, "spread": 180})
			rain := shaped("box", 200, in{"position": vec{0, 4, 0}, "extent": vec{2, 2, 1}, "velocity": vec{0, -c.speed / 4, 0}})
			pull := n("value.formula", in{"formula": "(vec(0, 1, 0) - a) * 5", "a": attribute("position")})
			outside := system(rain, n("force.gravity", in{"acceleration": pull}), column).named("rain")
			result := simulate(t, file(system(within, gravity(), column), outside, in{"fps": c.fps}), seconds)
			for name, want := range map[string]float64{"main": 1, "rain": 0} {
				through := 200
				for _, particle := range result.systems[name] {
					if winding(particle["position"], positions, m.Mesh.Triangles) == want {
						through--
					}
				}
				if through > 0 {
					t.Errorf("%d of %s went through", through, name)
				}
			}
		})
	}
}

func TestAnUnknownClipIsRefusedWhereverItIsPlayed(t *testing.T) {
	wrong := in{"mesh": columnFile(t), "animation": "dance"}
	refused(t, file(system(burst(1), collide(n("shape.mesh", wrong)))), "dance", "sway")
	refused(t, file(n("system", in{"emitters": burst(1), "renderers": n("render.mesh", wrong)})), "dance", "sway")
	refused(t, file(system(burst(1)), n("scene.reference", wrong)), "dance", "sway")
}

func TestTheGPUSweepsAnAnimatedMeshAsTheCPUDoes(t *testing.T) {
	column := collide(n("shape.mesh", in{"mesh": columnFile(t), "animation": "sway"}), in{"radius": 0.02})
	text := file(system(burst(100, in{"position": vec{0, 1, 0}, "velocity": vec{0, 4, 0}, "spread": 180}), gravity(), column))
	want := simulate(t, text, 0.5)
	agree(t, finish(t, startOn(t, openGPU(t), mustCompile(t, text)), 0.5), want)
}
