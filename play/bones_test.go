package play_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/asset/mesh"
	"mote/play"
)

// poseFigure places all of an effect's bones as the figure's walk has them at a time, and then turns the whole.
func poseFigure(t *testing.T, e play.Effect, in play.Instance, seconds float64, whole mgl32.Mat4) {
	t.Helper()
	r := mesh.BuiltIn("figure").Rig
	pose := r.Pose(r.Clips[0], seconds)
	for _, name := range must(e.Info()).Bones {
		var bone mgl32.Mat4
		for i, x := range pose.Bones[must(r.Bone(name))] {
			bone[i] = float32(x)
		}
		check(t, in.SetBone(name, whole.Mul4(bone)))
	}
}

func TestAGameSuppliesThePose(t *testing.T) {
	const stick = `"modifier.stick", "inputs": {"duration": 9}`
	skin := func(inputs string) []byte {
		emitter := `"emitter.mesh", "inputs": {"mesh": "figure", "rate": 0, "burst": 200, ` + inputs + `}`
		return exported(t, source("", system(emitter, stick)))
	}
	w := must(play.NewWorld(play.Settings{}))
	defer w.Close()
	clip, game := must(w.Load(skin(`"animation": "walk"`))), must(w.Load(skin(`"posed_by_game": true`)))
	if info := must(game.Info()); len(info.Parameters) != 1 || !slices.Contains(info.Bones, "left_hand") {
		t.Errorf("it has the parameters %v and the bones %v", info.Parameters, info.Bones)
	}
	played, posed := must(clip.Play(play.At(0, 0, 0), play.FileSeed)), must(game.Play(play.At(0, 0, 0), play.FileSeed))
	for step := 1; step <= 20; step++ {
		poseFigure(t, game, posed, float64(step)/60, mgl32.Translate3D(float32(step)/30, 0, 0))
		check(t, w.Update(1.0/60))
	}
	want, got := must(played.Particles(nil, "main")), must(posed.Particles(nil, "main"))
	if len(got) != 200 || len(want) != 200 {
		t.Fatalf("%d and %d particles, want 200", len(got), len(want))
	}
	for i := range want {
		moved, faster := mgl32.Vec3(got[i].Position).Sub(want[i].Position), mgl32.Vec3(got[i].Velocity).Sub(want[i].Velocity)
		// The game's velocity is the mean over the last step, and the clip's is that at its end.
		if moved.Sub(mgl32.Vec3{20.0 / 30, 0, 0}).Len() > 2e-4 || faster.Sub(mgl32.Vec3{2, 0, 0}).Len() > 0.4 {
			t.Fatalf("a particle is %v from the clip's, and %v faster", moved, faster)
		}
	}
	if err := posed.SetBone("tail", play.At(0, 0, 0)); err == nil || !strings.Contains(err.Error(), "left_hand") {
		t.Errorf("an unknown bone gives %v", err)
	}
}

func TestAnEmitterFollowsABoneThatTheGamePlaces(t *testing.T) {
	hand := `"hand": {"type": "value.bone", "inputs": {"bone": "left_hand", "posed_by_game": true}},`
	w := must(play.NewWorld(play.Settings{}))
	defer w.Close()
	e := must(w.Load(exported(t, source("", hand+system(point(`"rate": 0, "burst": 1, "position": {"link": "hand"}`))))))
	resting, raised := must(e.Play(play.At(0, 0, 0), play.FileSeed)), must(e.Play(play.At(0, 0, 0), play.FileSeed))
	check(t, raised.SetBone("left_hand", play.At(1, 2, 3)))
	check(t, w.Update(0.1))
	for in, want := range map[play.Instance]mgl32.Vec3{resting: {0.245, 0.88, 0}, raised: {1, 2, 3}} {
		if got := must(in.Particles(nil, "main"))[0].Position; want.Sub(got).Len() > 1e-5 {
			t.Errorf("it is born at %v, want %v", got, want)
		}
	}
}
