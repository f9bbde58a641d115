package play_test

import (
	"maps"
	"testing"

	"mote/assets"
	"mote/internal/effect"
	"mote/play"
)

func TestEveryExamplePlaysAsInTheEditor(t *testing.T) {
	for _, name := range assets.Examples() {
		t.Run(name, func(t *testing.T) {
			data, _ := assets.Example(name)
			w, alone := start(t, string(data))
			// A second world has three at once, which gathers each particle's live values.
			crowd := newWorld(t, play.Settings{Threads: 2})
			loaded := load(t, crowd, string(data))
			must(loaded.Play(play.At(9, 0, 0), 5))
			run(t, crowd, 1, 150)
			among := must(loaded.Play(origin, play.FileSeed))
			must(loaded.Play(placed(0, 3, 0, 40, 2), 7))
			// An instance that has ended has no particles to ask for.
			fifths := 6
			if must(loaded.Info()).Duration < 1.2 {
				fifths = 1
			}
			run(t, w, 12*fifths, 60)
			run(t, crowd, 18*fifths, 90)
			// Reference meshes stand for a game's level, and these worlds have none.
			doc := document(string(data))
			maps.DeleteFunc(doc.Nodes, func(_ string, n *effect.Node) bool { return n.Type == "scene.reference" })
			for system, want := range simulated(t, doc, float64(fifths)/5) {
				expectSame(t, system, particlesOf(alone, system), want, 0)
				expectSame(t, system+" among others", particlesOf(among, system), want, 0)
			}
		})
	}
}
