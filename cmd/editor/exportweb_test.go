package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mote/internal/webfiles"
)

// The tests in web/test open pages in a browser.

func TestAPageDependsOnlyOnItsInput(t *testing.T) {
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	module, err := webfiles.Read(webfiles.Module)
	if err != nil {
		if _, said := mote(t, exitFailure, "export", "torch", "-o", in("a.html")); !strings.Contains(said, "make build") {
			t.Errorf("with nothing generated, it says %q", said)
		}
		t.Skip(err)
	}
	if len(module) > 8<<20 {
		t.Errorf("the module has %d bytes, which Chromium will not compile at once, so a screenshot may miss the picture", len(module))
	}
	mote(t, 0, "export", written(t, "a.mote", redSquare), "--format", "web", "-o", in("a.html"))
	mote(t, 0, "export", written(t, "a.mote", redSquare), "-o", in("b.html"))
	mote(t, 0, "export", written(t, "a.mote", redSquare), "-o", in("c.html"), "--set", "observer=1,2,3")
	first := contentOf(t, folder, "a.html")
	if !bytes.Equal(first, contentOf(t, folder, "b.html")) {
		t.Error("the same effect in another folder gives another page")
	}
	if bytes.Equal(first, contentOf(t, folder, "c.html")) {
		t.Error("--set changes nothing")
	}
}

func TestAnEffectThatNoGameCanPlayIsNoPage(t *testing.T) {
	file := written(t, "a.mote", `{"format": 1, "nodes": {
		"jet": {"type": "emitter.point"},
		"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}},
		"logic": {"type": "script", "inputs": {"source":
			"def update(time, observer, parameters):\n  n = 0\n  for i in range(int(time)):\n    n += 1\n  return {'jet.rate': n}\n"}}}}`)
	page := filepath.Join(t.TempDir(), "a.html")
	_, said := mote(t, exitFailure, "export", file, "-o", page)
	if !strings.Contains(said, "logic") || !strings.Contains(said, "game") {
		t.Errorf("it says %q", said)
	}
	if _, err := os.Stat(page); err == nil {
		t.Error("it left a page")
	}
}
