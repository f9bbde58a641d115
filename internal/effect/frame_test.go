package effect

import (
	"strings"
	"testing"
)

func TestFramesAreKeptAndChangeNoParticle(t *testing.T) {
	doc, err := Parse("test", []byte(`{"format": 1, "nodes": {}, "frames": [
		// why
		{"title": "火 \"core\"", "at": [-4, 8], "size": [300, 200], "color": "red", "pinned": true}, {}],
		"groups": {"g": {"nodes": {}, "frames": [{"title": "inner"}]}}}`))
	if err != nil {
		t.Fatal(err)
	}
	saved := string(doc.Marshal())
	again, err := Parse("test", []byte(saved))
	if err != nil || !again.Equal(doc) || again.Frames[0].Title != `火 "core"` || again.Groups["g"].Frames[0].Title != "inner" ||
		strings.Count(saved, "// why") != 1 || !strings.Contains(saved, "pinned") || string(again.Marshal()) != saved {
		t.Fatalf("%v in\n%s", err, saved)
	}
	if bare := SetFrames("", nil).Apply(doc); bare.Equal(doc) || !bare.SameParticles(doc) {
		t.Error("a frame must be an edit, and need no compiling")
	}
}

func TestABadFrameIsNamed(t *testing.T) {
	for frames, want := range map[string]string{
		`3`: `"frames" must be a list`, `[{}, 3]`: "frame 2 must be an object",
		`[{"size": [0, 5]}]`: `the "size" of frame 1 must be two numbers from 1`, `[{"at": []}]`: `the "at" of frame 1`,
	} {
		if _, err := Parse("test", []byte(`{"format": 1, "nodes": {}, "frames": `+frames+`}`)); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", frames, err, want)
		}
	}
}
