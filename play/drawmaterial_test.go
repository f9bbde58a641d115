package play_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"mote/play"
)

// shaded is an effect whose one renderer may link to "stripes" and "sway".
func shaded(emitter, renderer, inputs string) string {
	return `{"format": 1, "parameters": {"vigour": {"value": 1}}, "nodes": {
		"stripes": {"type": "value.formula", "inputs": {"formula": "vec(surface.uv.x * vigour, sin(age + surface.uv.y), 0.5)"}},
		"sway": {"type": "value.formula", "inputs": {"formula": "vec(surface.uv.y * vigour, 0, 0)"}},
		"from": {"type": ` + emitter + `}, "look": {"type": "render.` + renderer + `", "inputs": {` + inputs + `}},
		"main": {"type": "system", "inputs": {"emitters": [{"link": "from"}], "renderers": [{"link": "look"}]}}}}`
}

var single = point(`"rate": 0, "burst": 1, "velocity": [0, 0, 0]`)

func TestInstancesShareAMaterialWhateverTheirParameters(t *testing.T) {
	w := newWorld(t, play.Settings{})
	e := load(t, w, shaded(single, "billboard", `"color": {"link": "stripes"}`))
	for i := range 3 {
		check(t, must(e.Play(play.At(float32(i), 0, 0), 1)).Set("vigour", float32(i)))
	}
	run(t, w, 2, 60)
	list, ids := drawn(t, w, front, play.DrawOptions{Shaders: true}), must(e.Materials())
	if len(list.Batches) != 1 || !slices.Equal(ids, []play.ID{list.Batches[0].Material}) || len(list.Tags) != 12 {
		t.Fatalf("the batches are %v with %d tags, and the materials %v", list.Batches, len(list.Tags), ids)
	}
	m := must(w.Material(ids[0]))
	if m.Node != "look" || strings.Contains(m.GLSL, "vigour") || strings.Contains(m.GLSL, "stripes") {
		t.Errorf("the material of %q holds an artist's name", m.Node)
	}
	check(t, e.Unload())
	if _, err := w.Material(ids[0]); !errors.Is(err, play.ErrNoMaterial) {
		t.Errorf("once it is unloaded, the error is %v", err)
	}
}

func TestAnOffsetMovesVerticesAndFollowsAParameter(t *testing.T) {
	w, in := start(t, shaded(single, "billboard", `"size": 1, "offset": {"link": "sway"}`))
	check(t, in.Set("vigour", 2))
	run(t, w, 10, 60)
	if low, high := boxOf(drawn(t, w, front, play.DrawOptions{})); low[0] != -0.5 || high[0] != 2.5 {
		t.Errorf("it reaches from %v to %v", low, high)
	}
}

func TestLampsAreInTheGamesAxesAndUnits(t *testing.T) {
	w := newWorld(t, play.Settings{Axes: play.LeftHandedZUp, UnitsPerMeter: 100})
	must(load(t, w, shaded(single, "light", `"color": [1, 0.5, 0], "radius": 3, "offset": [0, 1, 0]`)).Play(play.At(50, 0, 0), 1))
	run(t, w, 2, 60)
	camera := play.Camera{Position: play.Vec3{0, 1000, 0}, Forward: play.Vec3{0, -1, 0}, FOV: 50, Width: 100, Height: 100}
	want := []play.Lamp{{Position: play.Vec3{50, 0, 100}, Radius: 300, Color: [3]float32{10000, 5000, 0}}}
	if list := drawn(t, w, camera, play.DrawOptions{}); !slices.Equal(list.Lamps, want) || len(list.Vertices) > 0 {
		t.Errorf("the lamps are %v, with %d vertices", list.Lamps, len(list.Vertices))
	}
	camera.Forward[1] = 1
	if lamps := drawn(t, w, camera, play.DrawOptions{}).Lamps; len(lamps) > 0 {
		t.Errorf("behind the camera, the lamps are %v", lamps)
	}
}

func TestMaterialsDrawSoundlyAndAllocateNothing(t *testing.T) {
	w := newWorld(t, play.Settings{})
	jet := point(`"rate": 10, "lifetime": 0.5, "velocity": [0, 3, 0], "spread": 30`)
	for i, kind := range []string{"billboard", "ribbon", "tube", "faces", "mesh", "ring", "decal", "light"} {
		emitter, inputs := jet, `"color": {"link": "stripes"}, "offset": {"link": "sway"}`
		switch kind {
		case "faces":
			emitter = lattice(3, 3, 1)
		case "light":
			inputs = ``
		}
		must(load(t, w, shaded(emitter, kind, inputs)).Play(play.At(float32(i-3), 0, 0), 1))
	}
	lists := []play.DrawList{{}, {Options: play.DrawOptions{Shaders: true}}}
	frames := func() {
		for range 60 {
			check(t, w.Update(1.0/60))
			check(t, w.Draw(slant, &lists[0]))
			check(t, w.Draw(slant, &lists[1]))
		}
	}
	for range 5 {
		frames()
	}
	if allocations := testing.AllocsPerRun(1, frames); allocations != 0 {
		t.Errorf("60 frames allocate %v times", allocations)
	}
	for _, list := range lists {
		broken := func(v play.Vertex) bool {
			return math.IsNaN(float64(v.Position[0] + v.Color[0] + v.UV[0] + v.Normal[0]))
		}
		if len(list.Batches) < 7 || int(slices.Max(list.Indices)) >= len(list.Vertices) || slices.ContainsFunc(list.Vertices, broken) {
			t.Errorf("with %+v, the %d batches are unsound", list.Options, len(list.Batches))
		}
	}
	if shading := lists[1]; len(shading.Tags) != len(shading.Vertices) || len(shading.Words)%play.WordsInRow != 0 {
		t.Errorf("%d vertices have %d tags and %d words", len(shading.Vertices), len(shading.Tags), len(shading.Words))
	}
}
