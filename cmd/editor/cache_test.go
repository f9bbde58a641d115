package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestBetweenFramesACacheGivesWhatTheExactRunDoes(t *testing.T) {
	file := written(t, "sparks.mote", `{"format": 1, "duration": 0.5, "nodes": {
		"jet": {"type": "emitter.point", "inputs": {"rate": 900, "start": 0.01, "position": [0, 0.1, 0], "speed": 6, "spread": 180}},
		"floor": {"type": "shape.plane"}, "bounce": {"type": "event.collision", "inputs": {"shape": {"link": "floor"}}},
		"look": {"type": "render.billboard"},
		"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "behaviors": [{"link": "bounce"}],
			"renderers": [{"link": "look"}]}}}}`)
	for _, backend := range []string{"cpu", "gpu"} {
		baked := filepath.Join(t.TempDir(), "sparks.motecache")
		mote(t, 0, "bake", file, "--backend", backend, "--tolerance", "0.05", "-o", baked)
		run := func(flags ...string) (dump string, sheet []byte) {
			flags = append(flags, file, "--backend", backend)
			dump, _ = mote(t, 0, append([]string{"dump", "--time", "0.308"}, flags...)...)
			output := filepath.Join(t.TempDir(), "sheet.png")
			export := []string{"export", "--format", "flipbook", "--frames", "0-29", "--grid", "2x2", "--size", "128x128", "-o", output}
			mote(t, 0, append(export, flags...)...)
			sheet, err := os.ReadFile(output)
			if err != nil {
				t.Fatal(err)
			}
			return dump, sheet
		}
		wantDump, wantSheet := run()
		gotDump, gotSheet := run("--cache", baked)
		if gotDump != wantDump || wantDump == "" {
			t.Errorf("on the %s the particles differ", backend)
		}
		if !bytes.Equal(gotSheet, wantSheet) {
			t.Errorf("on the %s the flipbook differs", backend)
		}
	}
}
