package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCommandsOpenABundle(t *testing.T) {
	folder := t.TempDir()
	source, bundle, cache := written(t, "a.mote", redSquare), filepath.Join(folder, "A.MOTEFX"), filepath.Join(folder, "a.cache")
	mote(t, 0, "export", source, "--format", "bundle", "-o", bundle)
	mote(t, 0, "check", bundle)
	want, _ := mote(t, 0, "dump", source, "--time", "0.5", "--set", "height=3")
	if got, _ := mote(t, 0, "dump", bundle, "--time", "0.5", "--set", "height=3"); got != want || !strings.Contains(got, "[3,3,3]") {
		t.Errorf("got %s, want %s", got, want)
	}
	mote(t, 0, "bake", bundle, "-o", cache)
	mote(t, 0, "export", bundle, "--cache", cache, "--format", "usd", "-o", filepath.Join(folder, "a.usda"))
	mote(t, 0, "dump", source, "--time", "0.5", "--cache", cache)
	mote(t, 1, "export", bundle, "--format", "bundle", "-o", bundle)

	again := filepath.Join(folder, "again.motefx")
	mote(t, 0, "export", bundle, "--format", "bundle", "-o", again)
	first, _ := os.ReadFile(bundle)
	if second, err := os.ReadFile(again); err != nil || string(first) != string(second) {
		t.Errorf("a bundle of the bundle differs: %v", err)
	}
}
