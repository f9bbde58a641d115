package webpage

import (
	"math"
	"testing"

	"mote/internal/compile"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
)

func sourceOf(t *testing.T, text string) Source {
	t.Helper()
	doc, err := effect.Parse("a.mote", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	editors, _ := compile.Compile(nodes.All, doc, compile.Options{})
	playable, problems := compile.Playable(nodes.All, doc, compile.Options{})
	if playable == nil {
		t.Fatal(problems)
	}
	return Source{Document: doc, Editors: editors.Program, Playable: playable}
}

func TestShotsFollowTheCamerasKeysAndKeepItsCuts(t *testing.T) {
	s := sourceOf(t, `{"format": 1, "fps": 24, "duration": 4, "nodes": {}, "camera": {
		"position": {"keys": [[0, [0, 2, 12]], [2, [3, 1, 4]]], "interpolation": "smooth"},
		"fov": {"keys": [[0, 30], [1.01, 60]], "interpolation": "step"}}}`)
	stage, exact := stageOf(s), schema.CameraOverTime(s.Document.Camera)
	for seconds := 0.0005; seconds < 5; seconds += 0.001 {
		got, want := stage.CameraAt(seconds), exact(seconds)
		if math.Abs(got[2]-want.Position[2]) > 1e-3 || got[6] != want.FOV {
			t.Fatalf("at %v s the camera is %v, and should be %v", seconds, got, want)
		}
	}
}

func TestAHiddenMeshStaysOutUnlessParticlesHitIt(t *testing.T) {
	for shape, want := range map[string]int{"shape.plane": 1, "shape.world": 2} {
		s := sourceOf(t, `{"format": 1, "nodes": {
			"hidden": {"type": "scene.reference"}, "seen": {"type": "scene.reference", "inputs": {"export": "visible"}},
			"jet": {"type": "emitter.point"}, "shape": {"type": "`+shape+`"},
			"hit": {"type": "event.collision", "inputs": {"shape": {"link": "shape"}}},
			"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "behaviors": [{"link": "hit"}]}}}}`)
		if got := len(stageOf(s).Look.Props); got != want {
			t.Errorf("with %s the page has %d meshes, and should have %d", shape, got, want)
		}
	}
}

func TestASliderWithNoBoundsHasRoomRoundItsValue(t *testing.T) {
	none := math.Inf(1)
	for _, c := range []struct {
		value       []float64
		given, want [2]float64
	}{
		{[]float64{3}, [2]float64{1, 4}, [2]float64{1, 4}},
		{[]float64{3}, [2]float64{-none, none}, [2]float64{0, 6}},
		{[]float64{0}, [2]float64{-none, none}, [2]float64{0, 1}},
		{[]float64{0}, [2]float64{-none, 0}, [2]float64{-1, 0}},
		{[]float64{-2}, [2]float64{-none, none}, [2]float64{-4, 4}},
		{[]float64{1, 0, 2}, [2]float64{-none, none}, [2]float64{-4, 4}},
	} {
		if low, high := sliderRange(c.value, c.given[0], c.given[1]); [2]float64{low, high} != c.want {
			t.Errorf("%v within %v runs from %v to %v, and not %v", c.value, c.given, low, high, c.want)
		}
	}
}
