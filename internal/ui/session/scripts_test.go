package session

import (
	"path/filepath"
	"strings"
	"testing"

	"mote/internal/effect"
)

func TestSaveAsKeepsAScriptsPathsValid(t *testing.T) {
	root := t.TempDir()
	put(t, filepath.Join(root, "a", "x.png"), "")
	put(t, filepath.Join(root, "a", "note.png"), "")
	doc, err := effect.Parse("", []byte(`{"format": 1, "nodes": {"s": {"type": "script", "inputs": {"source":
		"NOTE = 'note.png'\ndef update(t, o, p):\n return {'l.texture': 'x.png' if o[0] else 'soft'}"}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	moved := Rehomed(doc, filepath.Join(root, "a", "fx.mote"), filepath.Join(root, "b", "fx.mote"))
	want := strings.Replace(doc.Nodes["s"].Inputs["source"].Text, "'x.png'", `"../a/x.png"`, 1)
	if got := moved.Nodes["s"].Inputs["source"].Text; got != want {
		t.Errorf("the script is now\n%s", got)
	}
}
