package main

import (
	"runtime"
	"strings"
	"testing"
)

func TestPlaySaysWhyItCannotStart(t *testing.T) {
	t.Setenv("DISPLAY", "")
	good := written(t, "a.mote", redSquare)
	cases := map[string][]string{
		"broken.mote:3": {written(t, "broken.mote", "{\n\n]")},
		"gone 1%.png":   {good, "--set", "look.texture=gone 1%.png"},
		"--set hieght":  {good, "--set", "hieght=2"},
	}
	if runtime.GOOS == "linux" {
		cases["no display"] = []string{good, "--threads", "1", "--backend", "gpu", "--set", "height=2"}
	}
	for want, args := range cases {
		if _, stderr := mote(t, exitFailure, append([]string{"play"}, args...)...); !strings.Contains(stderr, want) {
			t.Errorf("%v says %q, without %q", args, stderr, want)
		}
	}
	mote(t, exitUsage, "play")
	mote(t, exitUsage, "play", good, "--backend", "tpu")
	mote(t, exitUsage, "play", good, "--time", "1")
}
