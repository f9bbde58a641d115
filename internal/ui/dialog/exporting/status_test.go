package exporting

import (
	"testing"

	"mote/internal/diag"
	"mote/internal/export"
	"mote/internal/ui/theme"
)

func TestAnExportsProblemsReadAsSentencesWithoutTheirFile(t *testing.T) {
	odd := diag.Problem{File: "/out/a.mp4", Cause: "its sides must be even", Warning: true}
	lost := diag.Problem{File: "/in/a.mote", Line: 7, Node: "look", Input: "texture", Cause: "a.png is missing", Warning: true}
	broken := diag.Problem{File: "/in/a.mote", Line: 9, Node: "jet", Cause: "too many particles"}
	for want, outcome := range map[remark]jobOutcome{
		{"Exported 1 file. Its sides must be even. “look” – Texture: a.png is missing.", theme.Warning}: {
			Result: export.Result{Files: []string{"a.mp4"}, Warnings: diag.Problems{odd, lost}},
		},
		{"“jet” – Too many particles.", theme.Error}: {err: diag.Problems{lost, broken}},
	} {
		var d Dialog
		d.finish(outcome)
		if d.outcome != want {
			t.Errorf("got %q, want %q", d.outcome.Text, want.Text)
		}
	}
}
