package play_test

import (
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/look"
	"mote/play"
)

const still = `"rate": 0, "burst": 1, "lifetime": 100`

// xsOf returns the particles' x, in order of birth.
func xsOf(in play.Instance) (xs []float32) {
	for _, p := range mainOf(in) {
		xs = append(xs, p.Position[0])
	}
	return xs
}

func expectEven(t *testing.T, xs []float32, gap, tolerance float32) {
	t.Helper()
	if len(xs) < 5 {
		t.Fatalf("only %d values", len(xs))
	}
	for i := 1; i < len(xs); i++ {
		if got := xs[i] - xs[i-1]; !(mgl32.Abs(got-gap) <= tolerance) {
			t.Fatalf("values %d and %d are %v apart, want %v", i-1, i, got, gap)
		}
	}
}

func TestAPlacedEffectKeepsItsShapeAndGravityStaysDown(t *testing.T) {
	w := newWorld(t, play.Settings{})
	thrown := load(t, w, source("", system(point(still+`, "position": [0, 1, 0], "velocity": [0, 3, 0]`), gravity)))
	in := must(thrown.Play(placed(1000, 0, 0, 90, 2), play.FileSeed))
	run(t, w, 60, 60)
	expectNear(t, "the position", mainOf(in)[0].Position, play.Vec3{1000 - 2 - 6, -4.905, 0}, 1e-3)
	expectNear(t, "the velocity", mainOf(in)[0].Velocity, play.Vec3{-6, -9.81, 0}, 1e-3)
}

func TestAMovingInstanceLeavesAnEvenTrailAtAnyRate(t *testing.T) {
	for _, rate := range []float64{30, 60, 144} {
		w, in := start(t, source("", system(point(`"rate": 600, "lifetime": 9, "inherit_velocity": 0`))))
		run(t, w, 1, math.Inf(1))
		for frame := 1; frame <= int(rate); frame++ {
			check(t, in.Move(play.At(float32(float64(frame)*6/rate), 0, 0)))
			run(t, w, 1, rate)
		}
		expectEven(t, xsOf(in), 0.01, 1e-4)
		check(t, in.Teleport(play.At(500, 0, 0)))
		run(t, w, 5, rate)
		if i := slices.IndexFunc(xsOf(in), func(x float32) bool { return x > 6.01 && x < 499.99 }); i >= 0 {
			t.Errorf("at %v Hz a teleport left a particle at %v", rate, xsOf(in)[i])
		}
	}
}

func TestAMovingInstanceHandsOnItsVelocityAndEmitsByDistance(t *testing.T) {
	w, in := start(t, source("", system(point(`"rate": 0, "per_meter": 10, "lifetime": 9, "inherit_velocity": 0.5`))))
	run(t, w, 30, 60)
	for frame := range 60 {
		check(t, in.Move(play.At(0, 0, float32(frame+1)/20)))
		run(t, w, 1, 60)
	}
	particles := mainOf(in)
	if len(particles) < 30 || len(particles) > 31 {
		t.Fatalf("3 m left %d particles, want 30 or 31", len(particles))
	}
	for _, p := range particles {
		expectNear(t, "the velocity", p.Velocity, play.Vec3{0, 0, 1.5}, 1e-3)
	}
}

func TestATurningInstanceFlingsAlongTheTangent(t *testing.T) {
	w, in := start(t, source("", system(point(`"rate": 0, "burst": 1, "start": 0.5, "position": [1, 0, 0], "inherit_velocity": 1`))))
	run(t, w, 1, math.Inf(1))
	for frame := range 60 {
		check(t, in.Move(placed(0, 0, 0, 3*float32(frame+1), 1)))
		run(t, w, 1, 60)
	}
	// It leaves at the top of a half turn a second, and flies straight on.
	expectNear(t, "the position", mainOf(in)[0].Position, play.Vec3{-math.Pi / 2, 1, 0}, 2e-3)
}

func TestLocalSpaceGoesWithTheInstanceEvenBetweenSteps(t *testing.T) {
	local := strings.Replace(system(point(still+`, "position": [1, 0, 0]`)), `"emitters"`, `"space": "local", "emitters"`, 1)
	set := system(point(still), `"modifier.set", "inputs": {"attribute": "position", "value": [1, 0, 0]}`)
	for _, nodes := range []string{local, set} {
		w, in := start(t, source("", nodes))
		run(t, w, 1, 60)
		for frame := range 20 {
			x := float32(frame)
			check(t, in.Move(placed(x, 0, 0, 90, 1)))
			run(t, w, 1, 144)
			expectNear(t, "the position", mainOf(in)[0].Position, play.Vec3{x, 1, 0}, 1e-4)
		}
	}
}

func TestParticlesMoveSmoothlyBetweenSteps(t *testing.T) {
	driven := `"where": {"type": "value.formula", "inputs": {"formula": "%s"}},` +
		system(point(still), `"modifier.set", "inputs": {"attribute": "x", "value": {"link": "where"}}`)
	for _, nodes := range []string{
		system(point(still + `, "velocity": [1.44, 0, 0]`)), fmt.Sprintf(driven, "1.44 * t"), fmt.Sprintf(driven, "x + 0.024"),
	} {
		w, in := start(t, source("", nodes))
		var xs []float32
		for range 40 {
			run(t, w, 1, 144)
			xs = append(xs, xsOf(in)...)
		}
		expectEven(t, xs, 0.01, 1e-4)
	}
}

func TestAnInstancesOwnShapesPushItsParticles(t *testing.T) {
	floor := `"floor": {"type": "shape.plane"},`
	bounce := `"event.collision", "inputs": {"shape": {"link": "floor"}, "bounce": 0}`
	w, in := start(t, source("", floor+system(point(still+`, "position": [0, 0.1, 0]`), gravity, bounce)))
	run(t, w, 30, 60)
	for frame := range 30 {
		check(t, in.Move(play.At(0, float32(frame+1)/10, 0)))
		run(t, w, 1, 30)
	}
	expectNear(t, "the position", mainOf(in)[0].Position, play.Vec3{0, 3, 0}, 2e-3)
}

func TestClothFollowsItsPinsAndATeleportTakesItAlong(t *testing.T) {
	rope := `"top": {"type": "value.formula", "inputs": {"formula": "cell.y == 4"}},
		"ties": {"type": "spring.weave", "inputs": {"rules": "rope", "pinned": {"link": "top"}}},` +
		system(`"emitter.grid", "inputs": {"counts": [1, 5, 1], "initializers": [{"link": "ties"}], `+still+`}`, gravity)
	w := newWorld(t, play.Settings{})
	loaded := load(t, w, source("", rope))
	in, other := must(loaded.Play(origin, 1)), must(loaded.Play(origin, 1))
	run(t, w, 1, 60)
	for frame := range 60 {
		check(t, in.Move(play.At(float32(frame+1)/60, 0, 0)))
		run(t, w, 1, 60)
	}
	expectNear(t, "the pin", mainOf(in)[4].Position, play.Vec3{1, 0.2, 0}, 1e-4)
	check(t, in.Teleport(play.At(300, 0, 0)))
	run(t, w, 1, 60)
	expectNear(t, "the teleported pin", mainOf(in)[4].Position, play.Vec3{300, 0.2, 0}, 1e-4)
	expectNear(t, "the rope's end", mainOf(in)[0].Position, play.Vec3{300, 0.2, 0}, 0.42)
	expectNear(t, "the other rope's end", mainOf(other)[0].Position, play.Vec3{0, -0.2, 0}, 0.02)
}

func TestOtherAxesAndUnitsAreOneSetting(t *testing.T) {
	text := source("", system(point(still+`, "position": [1, 2, 3]`), gravity))
	fallen := float32(2 - 4.905)
	for axes, want := range map[play.Axes]play.Vec3{
		play.RightHandedYUp: {1, fallen, 3}, play.LeftHandedYUp: {1, fallen, -3},
		play.RightHandedZUp: {1, -3, fallen}, play.LeftHandedZUp: {1, 3, fallen},
	} {
		w := newWorld(t, play.Settings{Axes: axes, UnitsPerMeter: 100})
		in := must(load(t, w, text).Play(play.At(10, 20, 30), play.FileSeed))
		run(t, w, 60, 60)
		expectNear(t, fmt.Sprint("with axes ", axes), mainOf(in)[0].Position, mgl32.Vec3(want).Mul(100).Add(mgl32.Vec3{10, 20, 30}),
			0.01)
	}
	// In a left-handed world, as in any other, a matrix takes the effect's X to its first column.
	w := newWorld(t, play.Settings{Axes: play.LeftHandedZUp})
	in := must(load(t, w, source("", system(point(still+`, "position": [1, 0, 0]`)))).Play(placed(0, 0, 0, 90, 1), 1))
	expectNear(t, "the turned particle", mainOf(in)[0].Position, play.Vec3{0, 1, 0}, 1e-6)
}

func TestWhatIsBornNeitherTurnsNorGrowsWithItsInstance(t *testing.T) {
	nodes := strings.Replace(system(point(still)), `"render.billboard"`,
		`"render.billboard", "inputs": {"facing": "flat", "size": 1}`, 1)
	w := newWorld(t, play.Settings{})
	in := must(load(t, w, source("", nodes)).Play(placed(0, 0, 0, 90, 2), 1))
	run(t, w, 1, 60)
	check(t, in.Move(placed(5, 0, 0, 10, 7)))
	check(t, in.SetTint([4]float32{1, 0.5, 0, 0.5}))
	run(t, w, 2, 60)
	var content look.Content
	w.Content(&content, nil)
	r := content.Records[0]
	expectNear(t, "the place", r.Position, play.Vec3{}, 1e-5)
	expectNear(t, "the normal", play.Vec3(r.Shape[:3]), play.Vec3{-1, 0, 0}, 1e-5)
	if mgl32.Abs(r.Size-2) > 1e-5 || r.Color != [4]float32{0.5, 0.25, 0, 0.5} {
		t.Errorf("the size is %v and the colour %v", r.Size, r.Color)
	}
}

func TestNoRibbonSpansATeleport(t *testing.T) {
	w, in := start(t, source("", strings.Replace(system(point(`"rate": 60`)), "render.billboard", "render.ribbon", 1)))
	run(t, w, 10, 60)
	check(t, in.Teleport(play.At(50, 0, 0)))
	run(t, w, 10, 60)
	var content look.Content
	w.Content(&content, nil)
	legs := map[bool]map[uint32]bool{false: {}, true: {}}
	for _, r := range content.Records {
		legs[r.Position[0] > 25][math.Float32bits(r.Shape[2])] = true
	}
	if want := (map[bool]map[uint32]bool{false: {0: true}, true: {1: true}}); !reflect.DeepEqual(legs, want) {
		t.Errorf("the legs before and after are %v", legs)
	}
}

func TestTheFlagsPoleGoesWithIt(t *testing.T) {
	w, in := start(t, string(must(os.ReadFile("../assets/examples/flag.mote"))))
	run(t, w, 1, 60)
	check(t, in.Move(play.At(1, 0, 0)))
	run(t, w, 1, 60)
	for _, p := range particlesOf(in, "pole") {
		expectNear(t, "an end of the pole", p.Position, play.Vec3{1, p.Position[1], 0}, 1e-4)
	}
}
