package play_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"mote/internal/asset/mesh/meshtest"
	"mote/play"
)

func TestAnAnimatedColliderPlaysByEachInstancesOwnClock(t *testing.T) {
	path := filepath.Join(t.TempDir(), "column.gltf")
	check(t, os.WriteFile(path, meshtest.Column(true), 0o600))
	text := source("", fmt.Sprintf(`
		"from": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 1, "lifetime": 9, "position": [1, 1, 0]}},
		"column": {"type": "shape.mesh", "inputs": {"mesh": %q, "animation": "slide"}},
		"hit": {"type": "event.collision", "inputs": {"shape": {"link": "column"}, "bounce": 0}},
		"main": {"type": "system", "inputs": {"emitters": [{"link": "from"}], "behaviors": [{"link": "hit"}]}}`, path))
	w := newWorld(t, play.Settings{})
	effect := load(t, w, text)
	first := must(effect.Play(play.At(0, 0, 0), play.FileSeed))
	run(t, w, 30, 60)
	second := must(effect.Play(play.At(0, 0, 5), play.FileSeed))
	run(t, w, 60, 60)
	expectSame(t, "the first", mainOf(first), inEditor(t, text, 1.5)["main"], 1e-5)
	expectNear(t, "the first's particle", mainOf(first)[0].Position, play.Vec3{3.5, 1, 0}, 3e-3)
	expectNear(t, "the second's particle", mainOf(second)[0].Position, play.Vec3{2.5, 1, 5}, 3e-3)
}
