package play_test

import (
	"testing"

	"mote/assets"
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
			run(t, w, 72, 60)
			run(t, crowd, 108, 90)
			for system, want := range inEditor(t, string(data), 1.2) {
				expectSame(t, system, particlesOf(alone, system), want, 0)
				expectSame(t, system+" among others", particlesOf(among, system), want, 0)
			}
		})
	}
}
