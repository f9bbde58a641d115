package play_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/asset"
	"mote/play"
)

var quad = []uint32{0, 1, 2, 0, 2, 3}

func wallAt(x float32) []play.Vec3 {
	return []play.Vec3{{x, -4, -4}, {x, 4, -4}, {x, 4, 4}, {x, -4, 4}}
}

func TestMovingVerticesHandOnTheirVelocityOnTopOfTheColliders(t *testing.T) {
	for _, rate := range []float64{24, 60, 144} {
		w, in := start(t, source("", colliding(oneBall, `"bounce": 1`)))
		// Turned and doubled, its vertices go up at 30 m/s, and it goes up at 10 itself.
		bat := must(w.AddMesh(placed(0, 0, 0, 90, 2), wallAt(-1.5), quad))
		run(t, w, 1, 60)
		for frame := 1.0; frame <= rate/2; frame++ {
			seconds := float32(frame / rate)
			check(t, bat.MoveVertices(wallAt(-1.5+15*seconds)))
			check(t, bat.Move(placed(0, 10*seconds, 0, 90, 2)))
			run(t, w, 1, rate)
		}
		expectNear(t, fmt.Sprint("the velocity at ", rate), mainOf(in)[0].Velocity, play.Vec3{0, 80, 0}, 0.05)
	}
}

func TestTeleportedVerticesTouchNothingOnTheWay(t *testing.T) {
	w, in := start(t, source("", colliding(oneBall+`, "velocity": [1, 0, 0]`, `"bounce": 0, "radius": 0`)))
	wall := must(w.AddMesh(origin, wallAt(-1), quad))
	run(t, w, 1, 60)
	check(t, wall.TeleportVertices(wallAt(0.5)))
	run(t, w, 60, 60)
	expectNear(t, "the particle", mainOf(in)[0].Position, play.Vec3{0.5, 0, 0}, 3e-3)
}

// wrung returns the corners of a tetrahedron round the origin, each of which circles a place of its own.
func wrung(into []play.Vec3, seconds float64) []play.Vec3 {
	for i, corner := range [...]play.Vec3{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}} {
		for axis := range corner {
			into[i][axis] = corner[axis] + float32(0.4*math.Sin(seconds*float64(4+i+2*axis)))
		}
	}
	return into
}

func TestAMeshThatBendsLetsNothingThroughAndAllocatesNothing(t *testing.T) {
	faces := []uint32{0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2}
	const swarm = `"rate": 0, "burst": 200, "endless": true, "velocity": [0, 3, 0], "spread": 180`
	for _, rate := range []float64{24, 60, 144} {
		w, in := start(t, source("", colliding(swarm, `"bounce": 0.3, "radius": 0.02`, gravity)))
		corners, seconds := make([]play.Vec3, 4), 0.0
		cage := must(w.AddMesh(origin, wrung(corners, 0), faces))
		frame := func() {
			seconds += 1 / rate
			check(t, cage.MoveVertices(wrung(corners, seconds)))
			check(t, w.Update(1/rate))
		}
		for seconds < 2 {
			frame()
		}
		if allocations := testing.AllocsPerRun(30, frame); allocations > 0 {
			t.Errorf("at %v frames a second, a frame allocates %v times", rate, allocations)
		}
		run(t, w, 3, 60) // the particles catch up with the last form
		escaped, particles := 0, mainOf(in)
		for _, p := range particles {
			for i := 0; i < len(faces); i += 3 {
				a, b, c := mgl32.Vec3(corners[faces[i]]), mgl32.Vec3(corners[faces[i+1]]), mgl32.Vec3(corners[faces[i+2]])
				if mgl32.Vec3(p.Position).Sub(a).Dot(b.Sub(a).Cross(c.Sub(a))) > 0 {
					escaped++
					break
				}
			}
		}
		if escaped > 0 || len(particles) != 200 {
			t.Errorf("at %v frames a second, %d of %d have escaped", rate, escaped, len(particles))
		}
	}
}

func TestBadVerticesAreRefused(t *testing.T) {
	w := newWorld(t, play.Settings{})
	wall, box := must(w.AddMesh(origin, wallAt(0), quad)), must(w.AddBox(origin, play.Vec3{1, 1, 1}))
	for want, err := range map[string]error{
		"added with 4":    wall.MoveVertices(wallAt(1)[:3]),
		"position 0":      wall.MoveVertices(wallAt(float32(math.NaN()))),
		"added as a mesh": box.MoveVertices(make([]play.Vec3, 8)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, and should say %q", err, want)
		}
	}
	check(t, wall.Remove())
	if err := wall.TeleportVertices(wallAt(1)); !errors.Is(err, play.ErrRemoved) {
		t.Errorf("a removed collider gives %v", err)
	}
}

func TestAFigureThatTheGamePosesKicksAsItsClipDoesInTheEditor(t *testing.T) {
	const dust = `"rate": 0, "burst": 300, "endless": true, "position": [0, 0.3, 0.35], "extent": [0.4, 0.3, 0.2]`
	hit := `"event.collision", "inputs": {"shape": {"link": "world"}, "bounce": 0.5, "radius": 0.01}`
	text := source("", `"world": {"type": "shape.world"},`+system(`"emitter.box", "inputs": {`+dust+`}`, hit)+
		`"walker": {"type": "scene.reference", "inputs": {"mesh": "figure", "fit": false, "animation": "walk"}},`)
	model := asset.BuiltInMesh("figure")
	figure, walk := model.Mesh, model.Mesh.Rig.Clips[0]
	baked := must(model.Collider(walk, asset.Shaping{Stretch: [3]float32{1, 1, 1}}))
	skinned := func(step int) []play.Vec3 {
		positions := make([]play.Vec3, len(figure.Positions))
		for i := range positions {
			positions[i] = baked.Vertex(float32(float64(step)/60/walk.Duration), uint32(i))
		}
		return positions
	}
	var indices []uint32
	for _, triangle := range figure.Triangles {
		indices = append(indices, triangle[:]...)
	}
	w, in := start(t, text)
	body := must(w.AddMesh(origin, skinned(0), indices))
	check(t, w.Update(0)) // or the first move would be a jump
	for step := 1; step <= 54; step++ {
		check(t, body.MoveVertices(skinned(step)))
		run(t, w, 1, 60)
	}
	want, got, kicked, unlike := inEditor(t, text, 0.9)["main"], mainOf(in), 0, 0
	for i := range want {
		if want[i].Velocity != (play.Vec3{}) {
			kicked++
		}
		if apart(got[i].Position, want[i].Position) > 0.02 {
			unlike++
		}
	}
	// A glancing blow magnifies the least difference.
	if kicked < 50 || unlike > kicked/10 {
		t.Errorf("%d were kicked in the editor, and %d are elsewhere in the game", kicked, unlike)
	}
}

func TestVerticesHandOnTheirTrueSpeedAfterAStall(t *testing.T) {
	w, in := start(t, source("", colliding(oneBall, `"bounce": 0`)))
	wall := must(w.AddMesh(origin, wallAt(-19.9), quad))
	run(t, w, 1, 60)
	check(t, wall.MoveVertices(wallAt(0.1)))
	check(t, w.Update(10))
	expectNear(t, "the velocity", mainOf(in)[0].Velocity, play.Vec3{2, 0, 0}, 0.01)
}
