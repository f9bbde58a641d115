package ui

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui/widget"
)

func TestAStrayKeyRecordsNothing(t *testing.T) {
	for name, c := range map[string]struct {
		doc *effect.Document
		key widget.Chord
	}{"a bare R": {documentOf(t, watchedJet), widget.Plain(glfw.KeyR)}, "with no observer": {effect.New(), widget.Ctrl(glfw.KeyR)}} {
		t.Run(name, func(t *testing.T) {
			d := drive(t, Options{Document: c.doc})
			playing := d.model.Clock.Playing
			d.press(c.key)
			if d.viewport.Follow.Take != nil || d.model.Clock.Playing != playing || d.model.Session.Document() != c.doc {
				t.Error("it records")
			}
		})
	}
}
