package export_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mote/internal/effect"
	"mote/internal/export"
	"mote/internal/export/studio"
)

// pointsAt exports one frame of an effect at 10 frames a second.
func pointsAt(t *testing.T, name, graph string, frame int, gpu bool) []byte {
	t.Helper()
	doc, err := effect.Parse("a.mote", []byte(`{"format": 1, "fps": 10, "nodes": {`+graph+`}}`))
	if err != nil {
		t.Fatal(err)
	}
	format, _ := export.FormatNamed(name)
	settings := export.Settings{Format: format, Output: filepath.Join(t.TempDir(), "a")}.With("frames", fmt.Sprint(frame))
	graphics := studio.New()
	defer graphics.Close()
	if _, err := export.Run(t.Context(), export.Job{Settings: settings, Document: doc, File: "a.mote",
		GPU: gpu, Graphics: graphics}); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(settings.Output)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func (c cloud) expect(t *testing.T, what string, want map[string]float64) {
	t.Helper()
	for name, value := range want {
		if len(c[name]) == 0 || math.Abs(c[name][0]-value) > 1e-5 {
			t.Errorf("%s: %s is %v, want %v", what, name, c[name], value)
		}
	}
}

const drawnPoint = `"jet": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 1, "size": 0.2,
		"color": [0, 1, 0, 1], "density": 0.5}},
	"grow": {"type": "value.formula", "inputs": {"formula": "size + age"}},
	"haze": {"type": "render.billboard", "inputs": {"blend": "distort", "size": 9}},
	"look": {"type": %s},
	"s": {"type": "system", "inputs": {"scale": 2, "emitters": [{"link": "jet"}],
		"renderers": [{"link": "haze"}, {"link": "look"}]}}`

func TestPointsHaveTheSizeAndColourThatAreDrawn(t *testing.T) {
	for renderer, want := range map[string]map[string]float64{
		`"render.billboard", "inputs": {"blend": "add", "size": {"link": "grow"}, "color": [4, 0.5, 0, 0.8]}`: {
			"size": 1.4, "red": 255, "green": 188, "blue": 0, "alpha": 102, "color_r": 4, "color_g": 0.5, "color_a": 0.8},
		`"render.decal", "inputs": {"size": 3}`:          {"size": 6, "green": 255},
		`"render.light", "inputs": {"color": [1, 0, 0]}`: {"size": 0.4, "red": 255, "green": 0},
		`"render.mesh", "inputs": {"fit": true}`:         {"size": 0.4, "red": 0, "green": 255, "alpha": 128},
		`"render.metaballs", "inputs": {"radius": 0.3}`:  {"size": 1.2},
		`"render.faces", "inputs": {"color": [0, 0, 1]}`: {"size": 0.4, "green": 0, "blue": 255},
	} {
		for _, gpu := range []bool{false, true} {
			readPLY(t, pointsAt(t, "ply", fmt.Sprintf(drawnPoint, renderer), 5, gpu)).expect(t, renderer, want)
		}
	}
	graph := fmt.Sprintf(drawnPoint, `"render.ribbon", "inputs": {"size": 3, "color": [0.25, 0, 0]}`)
	readPRT(t, pointsAt(t, "prt", graph, 5, false)).expect(t, "prt", map[string]float64{"Scale.0": 6, "Color.0": 0.25})
	readPCache(t, pointsAt(t, "pcache", graph, 5, false)).expect(t, "pcache", map[string]float64{"size": 6, "color.r": 0.25})
	readUSD(t, pointsAt(t, "usd", graph, 5, false)).expect(t, "usd",
		map[string]float64{"s/widths@5": 6, "s/primvars:displayColor@5": 0.25})
}

func TestAPCacheIsInUnitysSpace(t *testing.T) {
	const graph = `"jet": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 1, "position": [1, 2, 3],
		"velocity": [4, 5, 6],
		"initializers": [{"link": "turn"}]}}, "turn": {"type": "action.set", "inputs": {"attribute": "spin", "value": [7, 8, 9]}},
		"s": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}`
	readPCache(t, pointsAt(t, "pcache", graph, 0, false)).expect(t, "pcache", map[string]float64{
		"position.x": 1, "position.y": 2, "position.z": -3, "velocity.z": -6, "spin.x": -7, "spin.y": -8, "spin.z": 9})
}

func TestAPCachesIDsDifferAndLast(t *testing.T) {
	// So many spawned ids are sure to meet in 31 bits.
	const graph = `"a": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 1, "batch": 250000, "lifetime": 0.05}},
		"b": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 1, "batch": 5}},
		"c": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 1, "batch": 5}},
		"child": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 1}},
		"spawn": {"type": "action.spawn", "inputs": {"system": "t", "emitter": {"link": "child"}}},
		"end": {"type": "event.death", "inputs": {"actions": [{"link": "spawn"}]}},
		"s": {"type": "system", "inputs": {"emitters": [{"link": "a"}, {"link": "b"}, {"link": "c"}],
		"behaviors": [{"link": "end"}]}},
		"t": {"type": "system"}`
	ids := readPCache(t, pointsAt(t, "pcache", graph, 1, false))["id"]
	if later := readPCache(t, pointsAt(t, "pcache", graph, 2, false))["id"]; !slices.Equal(ids, later) {
		t.Error("the ids change from frame to frame")
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(ids))); len(distinct) != 250010 || distinct[0] < 0 {
		t.Errorf("%d of %d ids differ, and the least is %v", len(distinct), len(ids), distinct[0])
	}
}
