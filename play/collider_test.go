package play_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"mote/play"
)

// colliding returns an effect whose particles hit the world, given its emitter's inputs and its collision's.
func colliding(emitter, collision string, more ...string) string {
	hit := `"event.collision", "inputs": {"shape": {"link": "world"}, ` + collision + `}`
	return `"world": {"type": "shape.world"},` + system(point(emitter), append(more, hit)...)
}

const oneBall = `"rate": 0, "burst": 1, "endless": true`

func TestParticlesBounceOffEachKindOfCollider(t *testing.T) {
	square := []play.Vec3{{-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9}}
	for name, add := range map[string]func(w *play.World) (play.Collider, error){
		"plane":  func(w *play.World) (play.Collider, error) { return w.AddPlane(play.At(0, 10, 0), play.Vec3{0, 1, 0}) },
		"sphere": func(w *play.World) (play.Collider, error) { return w.AddSphere(placed(100, 6, 0, 30, 2), 2) },
		"box": func(w *play.World) (play.Collider, error) {
			return w.AddBox(placed(100, 9, 0, 90, 1), play.Vec3{2, 5, 5})
		},
		"mesh": func(w *play.World) (play.Collider, error) {
			return w.AddMesh(play.At(101, 10, 0), square, []uint32{0, 1, 2, 0, 2, 3})
		},
	} {
		for _, space := range []string{"world", "local"} {
			w := newWorld(t, play.Settings{Threads: 1})
			collider := must(add(w))
			// Turned and doubled, it falls at 4 m/s from 2 m above the surface, as a ball of 0.2 m.
			text := strings.Replace(colliding(oneBall+`, "velocity": [-2, 0, 0]`, `"bounce": 0.5, "radius": 0.1`),
				`"system", "inputs": {`, `"system", "inputs": {"space": "`+space+`", `, 1)
			effect := load(t, w, source("", text))
			in, ghost := must(effect.Play(placed(100, 12, 0, 90, 2), 1)), must(effect.Play(placed(100, 12, 0, 90, 2), 1))
			check(t, cmp.Or(collider.SetLayers(4), ghost.Ignore(6)))
			run(t, w, 60, 60)
			expectNear(t, name+" in "+space+" space", mainOf(in)[0].Position, play.Vec3{100, 11.3, 0}, 5e-3)
			expectNear(t, name+", ignored", mainOf(ghost)[0].Position, play.Vec3{100, 8, 0}, 1e-3)
		}
	}
}

func TestAMovingColliderLetsNothingThroughAtAnyFrameRate(t *testing.T) {
	for _, rate := range []float64{24, 60, 144} {
		w, in := start(t, source("", colliding(oneBall, `"bounce": 1`)))
		bat := must(w.AddBox(play.At(-3, 0, 0), play.Vec3{0.01, 4, 4}))
		run(t, w, 1, 60)
		for frame := 1.0; frame <= rate/2; frame++ {
			check(t, bat.Move(play.At(float32(-3+40*frame/rate), 0, 0)))
			run(t, w, 1, rate)
		}
		expectNear(t, fmt.Sprint("the velocity at ", rate), mainOf(in)[0].Velocity, play.Vec3{80, 0, 0}, 0.05)
	}
}

func TestParticlesRestOnAFloorRideALiftAndFallWhenItGoes(t *testing.T) {
	w, in := start(t, source("", colliding(oneBall+`, "position": [0, 0.3, 0]`, `"bounce": 0.2, "friction": 1`, gravity)))
	lift := must(w.AddBox(play.At(0, -0.5, 0), play.Vec3{1, 1, 1}))
	run(t, w, 90, 60)
	expectNear(t, "at rest", mainOf(in)[0].Position, play.Vec3{}, 1e-3)
	for frame := range 100 {
		check(t, lift.Move(play.At(0, -0.49+0.01*float32(frame), 0)))
		run(t, w, 1, 100)
	}
	expectNear(t, "lifted", mainOf(in)[0].Position, play.Vec3{0, 1, 0}, 5e-3)
	check(t, lift.Remove())
	run(t, w, 60, 60)
	if y := mainOf(in)[0].Position[1]; y > -2.9 || !errors.Is(lift.Move(origin), play.ErrRemoved) || len(eventsOf(w)) > 0 {
		t.Errorf("with the lift gone, it is at %v", y)
	}
}

func TestACrushedParticleStaysOnTheFloor(t *testing.T) {
	w, in := start(t, source("", colliding(oneBall+`, "position": [0.1, 0.2, 0]`, `"bounce": 0.3, "radius": 0.02`, gravity)))
	must(w.AddPlane(origin, play.Vec3{0, 1, 0}))
	press := must(w.AddBox(play.At(0, 2, 0), play.Vec3{2, 2, 2}))
	for frame := range 180 {
		check(t, press.Move(play.At(0, 2-1.1*float32(math.Sin(float64(frame)*math.Pi/180)), 0)))
		run(t, w, 1, 60)
		if y := mainOf(in)[0].Position[1]; y < 0.015 {
			t.Fatalf("on frame %d it is at %v", frame, y)
		}
	}
	expectNear(t, "afterwards", mainOf(in)[0].Position, play.Vec3{0.1, 0.02, 0}, 5e-3)
}

func TestAnInstanceInLocalSpaceIsStoppedByAWallThatItIsMovedInto(t *testing.T) {
	text := strings.Replace(colliding(oneBall, `"bounce": 0`), `"system", "inputs": {`, `"system", "inputs": {"space": "local", `, 1)
	w, in := start(t, source("", text))
	must(w.AddPlane(play.At(1, 0, 0), play.Vec3{1, 0, 0}))
	for frame := range 31 {
		check(t, in.Move(play.At(0.07*float32(frame), 0, 0)))
		run(t, w, 1, 60)
	}
	expectNear(t, "the particle", mainOf(in)[0].Position, play.Vec3{1, 0, 0}, 2e-3)
}

func TestInTheEditorTheWorldIsTheReferenceMeshesAndInAGameItIsNot(t *testing.T) {
	const jet = `"rate": 30, "velocity": [3, 1, 0], "spread": 30, "position": [0, 1, 0]`
	text := source("", colliding(jet, `"radius": 0.05`, gravity)+`
		"floor": {"type": "scene.reference", "inputs": {"size": 2, "scale": [9, 0.1, 9], "position": [0, -0.1, 0]}},
		"wall": {"type": "scene.reference", "inputs": {"scale": [8, 0.2, 8], "rotation": [0, 0, 90], "position": [2, 0, 0]}},`)
	want := inEditor(t, text, 1.5)["main"]
	if slices.ContainsFunc(want, func(p play.Particle) bool { return p.Position[0] > 1.85 || p.Position[1] < 0.05 }) {
		t.Error("a particle has passed through a reference mesh")
	}
	empty, alone := start(t, text)
	run(t, empty, 90, 60)
	if !slices.ContainsFunc(mainOf(alone), func(p play.Particle) bool { return p.Position[1] < -1 }) {
		t.Error("the reference meshes were exported")
	}
	w, in := start(t, text)
	must(w.AddPlane(origin, play.Vec3{0, 1, 0}))
	must(w.AddBox(play.At(2, 0, 0), play.Vec3{0.2, 8, 8}))
	run(t, w, 90, 60)
	expectSame(t, "with the same colliders", mainOf(in), want, 0.01)
}

func TestMovingCollidersAllocatesNothing(t *testing.T) {
	w, _ := start(t, source("", colliding(`"rate": 300, "velocity": [0, -3, 0], "spread": 40, "lifetime": 1`, `"bounce": 0.5`)))
	ball, x := must(w.AddSphere(origin, 0.5)), 0.0
	frame := func() {
		x += 0.05
		check(t, ball.Move(play.At(float32(math.Sin(x)), -1, 0)))
		check(t, w.Update(1.0/90))
	}
	for range 600 {
		frame()
	}
	if allocations := testing.AllocsPerRun(100, frame); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}
