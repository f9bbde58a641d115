package main

import (
	"bytes"
	"encoding/json"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const redSquare = `{"format": 1, "parameters": {"height": {"value": 1, "min": 0, "max": 5}},
"camera": {"position": [0, 0, 10], "target": [0, 0, 0], "ortho": 4},
"nodes": {
  "up": {"type": "value.parameter", "inputs": {"name": "height"}},
  "jet": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 1, "position": {"link": "up"}}},
  "look": {"type": "render.billboard", "inputs": {"texture": "square", "size": 1, "color": [1, 0, 0]}},
  "a \"b\"": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}}}}`

func written(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func mote(t *testing.T, status int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	if got := run(args, &out, &errs); got != status {
		t.Fatalf("mote %v exited with %d, want %d: %s", args, got, status, &errs)
	}
	return out.String(), errs.String()
}

func TestDumpPrintsEachParticle(t *testing.T) {
	out, _ := mote(t, 0, "dump", written(t, "a.mote", redSquare), "--time", "0.5",
		"--set", "height=2", "--set", "jet.velocity=2,0,.5", "--set", "jet.endless=true")
	var line struct {
		System             string
		Position, Velocity [3]float64
	}
	if err := json.Unmarshal([]byte(out), &line); err != nil || !strings.Contains(out, `"age":0.5,"lifetime":null`) {
		t.Fatal(err, out)
	}
	if line.System != `a "b"` || line.Velocity != [3]float64{2, 0, 0.5} || line.Position[1] != 2 {
		t.Errorf("got %+v", line)
	}
}

func TestSummaryAndBenchCount(t *testing.T) {
	path := written(t, "a.mote", redSquare)
	out, _ := mote(t, 0, "dump", "--summary", path, "--time", "0", "--set", "jet.batch=12")
	if out != `{"system":"a \"b\"","count":12,"springs":0}`+"\n" {
		t.Errorf("got %s", out)
	}
	out, _ = mote(t, 0, "bench", path, "--time", "0.123", "--steps", "5", "--set", "jet.batch=12")
	var result stepResult
	if err := json.Unmarshal([]byte(out), &result); err != nil || result.Particles != 12 || result.NsPerParticleStep <= 0 {
		t.Error(err, out)
	}
}

func TestRenderDrawsThroughTheEffectsCamera(t *testing.T) {
	output := filepath.Join(t.TempDir(), "out.png")
	mote(t, 0, "render", written(t, "a.mote", redSquare), "--time", "0", "--size", "64x64", "--background", "#204080", "-o", output)
	data, _ := os.ReadFile(output)
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[[2]int]color.NRGBA{{48, 16}: {255, 0, 0, 255}, {16, 48}: {0x20, 0x40, 0x80, 255}} {
		if got := color.NRGBAModel.Convert(picture.At(at[0], at[1])); got != want {
			t.Errorf("pixel %v is %v, want %v", at, got, want)
		}
	}
}

func TestRenderFollowsTheCamerasKeys(t *testing.T) {
	render := func(position string) []byte {
		output := filepath.Join(t.TempDir(), "out.png")
		text := `{"format": 1, "camera": {"target": [0, 0, 0], "position": ` + position + `}, "nodes": {
			"jet": {"type": "emitter.point"}, "look": {"type": "render.billboard", "inputs": {"size": 1}},
			"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}}}}`
		mote(t, 0, "render", written(t, "a.mote", text), "--time", "0.5", "--size", "32x32", "-o", output)
		return contentOf(t, output)
	}
	keyed := render(`{"keys": [[0, [0, 0, 4]], [1, [0, 0, 12]]]}`)
	if !bytes.Equal(keyed, render("[0, 0, 8]")) || bytes.Equal(keyed, render("[0, 0, 4]")) {
		t.Error("the picture is not from halfway between the keys")
	}
}

func TestNodesAreListedAsJSON(t *testing.T) {
	out, _ := mote(t, 0, "nodes", "force.gravity", "--json")
	var types []struct {
		Type, Doc string
		Inputs    []struct{ Default []float64 }
	}
	if err := json.Unmarshal([]byte(out), &types); err != nil ||
		types[0].Type != "force.gravity" || types[0].Inputs[0].Default[1] != -9.81 {
		t.Error(err, out)
	}
}

func TestFailuresNameTheirCauseAndSetTheStatus(t *testing.T) {
	good, broken := written(t, "good.mote", redSquare), written(t, "broken.mote", "{\n\n!")
	for _, c := range []struct {
		status int
		naming string
		args   []string
	}{
		{1, "broken.mote:3", []string{"check", broken, good}},
		{1, "absent.mote", []string{"absent.mote"}},
		{1, `"jet"`, []string{"dump", good, "--time", "1", "--set", "jit.rate=1"}},
		{1, `"height"`, []string{"dump", good, "--time", "1", "--set", "height=6"}},
		{1, "--set jet.rate: -1 is out of range", []string{"dump", good, "--time", "1", "--set", "jet.rate=-1"}},
		{1, "too many particles", []string{"dump", good, "--time", "1", "--set", "jet.rate=1e15"}},
		{1, "out of range", []string{"dump", good, "--time", "1e30"}},
		{2, "time", []string{"dump", good}},
		{2, "seconds", []string{"dump", good, "--time", "NaN"}},
		{2, "NAME=VALUE", []string{"dump", good, "--time", "1", "--set", "height"}},
		{2, "1280x720", []string{"render", good, "--time", "1", "--size", "0x9", "-o", "x.png"}},
		{2, "writes a PNG", []string{"render", good, "--time", "1", "-o", good}},
		{1, `"fountain"`, []string{"dump", "fountan", "--time", "1"}},
		{1, "--set jet.rat", []string{"dump", good, "--time", "1", "--set", "jet.rat=1"}},
		{2, `"render"`, []string{"rendr", good}},
	} {
		if _, stderr := mote(t, c.status, c.args...); !strings.Contains(stderr, c.naming) {
			t.Errorf("mote %v said %q, want %q", c.args, stderr, c.naming)
		}
	}
}

func TestABakedCacheServesDumpRenderAndBench(t *testing.T) {
	path, folder := written(t, "a.mote", redSquare), t.TempDir()
	cache := filepath.Join(folder, "a.motecache")
	mote(t, 0, "bake", path, "-o", cache, "--max-gap", "8", "--tolerance", "0.01")
	out, _ := mote(t, 0, "dump", path, "--time", "1.5", "--summary", "--cache", cache, "--set", "look.size=2")
	if !strings.Contains(out, `"count":1`) {
		t.Errorf("got %s", out)
	}
	mote(t, 0, "render", path, "--time", "1", "--size", "8x8", "--cache", cache, "-o", filepath.Join(folder, "a.png"))
	out, _ = mote(t, 0, "bench", path, "--time", "0", "--steps", "5", "--cache", cache)
	var result seekResult
	if err := json.Unmarshal([]byte(out), &result); err != nil || result.SeekMs <= 0 {
		t.Error(err, out)
	}
	_, said := mote(t, 1, "dump", path, "--time", "1", "--cache", cache, "--set", "height=2")
	if !strings.Contains(said, "a.motecache") || !strings.Contains(said, "stale") {
		t.Errorf("it said %s", said)
	}
	before, _ := os.ReadFile(cache)
	_, said = mote(t, 1, "bake", path, "-o", cache, "--set", "jet.start=1", "--set", "jet.rate=1e15")
	after, _ := os.ReadFile(cache)
	if left, _ := os.ReadDir(folder); !bytes.Equal(before, after) ||
		len(left) != 2 || !strings.Contains(said, "too many particles") {
		t.Errorf("a failed bake said %q, and left %v", said, left)
	}
}
