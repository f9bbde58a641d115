package arena

import (
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"mote/play"
)

func start(t *testing.T) *Arena {
	t.Helper()
	a, err := New(os.DirFS("../effects"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.World.Close)
	return a
}

func run(t *testing.T, a *Arena, input Input, frames int) {
	t.Helper()
	for range frames {
		if err := a.Update(input, 1.0/60); err != nil {
			t.Fatal(err)
		}
	}
}

func particles(t *testing.T, of play.Instance, system string) []play.Particle {
	t.Helper()
	list, err := of.Particles(nil, system)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestAShotLeavesATrailAndStopsAtAWall(t *testing.T) {
	a := start(t)
	run(t, a, Input{Aim: mgl32.Vec3{0, ShotHeight, 9}, Fire: true}, 1)
	run(t, a, Input{}, 15)
	if a.Misses != 1 || a.Hits != 0 || len(particles(t, a.Player.shots, "bolts")) != 0 {
		t.Errorf("there were %d misses and %d hits, or the shot flies on", a.Misses, a.Hits)
	}
	if len(particles(t, a.Player.shots, "trails")) == 0 || len(particles(t, a.Player.shots, "sparks")) == 0 {
		t.Error("it left no trail, or no sparks")
	}
}

func TestAWispBurstsAndComesBack(t *testing.T) {
	a := start(t)
	a.Wisps = a.Wisps[3:]
	wisp := a.Wisps[0]
	a.Player.Position = mgl32.Vec3{-3, 0, 2}
	for frame := 0; a.Score == 0 && frame < 600; frame++ {
		run(t, a, Input{Aim: wisp.Position, Fire: frame > 0}, 1)
	}
	if a.Score != 1 || a.Hits != wispHealth || wisp.body.Alive() {
		t.Fatalf("the score is %d after %d hits, or the collider is still there", a.Score, a.Hits)
	}
	run(t, a, Input{}, 240)
	if n := a.World.Statistics().Instances; wisp.Health != wispHealth || n != 3 {
		t.Errorf("its health is %d, with %d instances in place of the torch, the shots and the wisp", wisp.Health, n)
	}
}

func TestTheTorchFollowsThePlayerAndFlares(t *testing.T) {
	a := start(t)
	run(t, a, Input{Walk: mgl32.Vec3{0, 0, 1}}, 180)
	if z := a.Player.Position.Z(); z < 4 || z > HalfDepth {
		t.Errorf("the player stopped at z = %v, and not at the wall", z)
	}
	for _, p := range particles(t, a.Player.torch, "flames") {
		if a.Player.Flame().Sub(p.Position).Len() > 1 {
			t.Fatalf("a flame is at %v, and the torch at %v", p.Position, a.Player.Flame())
		}
	}
	calm := len(particles(t, a.Player.torch, "embers"))
	run(t, a, Input{Stoke: true}, 90)
	if stoked := len(particles(t, a.Player.torch, "embers")); stoked < 3*calm || calm == 0 {
		t.Errorf("there are %d embers when it is stoked, and %d otherwise", stoked, calm)
	}
}

func TestMissingExportsAreExplained(t *testing.T) {
	if _, err := New(os.DirFS(t.TempDir())); err == nil || !strings.Contains(err.Error(), "make game") {
		t.Errorf("the error is %v", err)
	}
}
