package export

import (
	"fmt"
	"io"

	"mote/internal/compile"
	"mote/internal/diag"
	"mote/internal/nodes"
	"mote/internal/playfile"
	"mote/internal/program"
	"mote/internal/triangles"
)

var _ = register(&Format{
	Name: "play", Label: "Game runtime", Order: 80,
	Help:       "The compiled effect with its textures and meshes, which a game plays live through Mote's runtime.",
	Extensions: []string{playfile.Extension},
	Write:      writePlayable,
})

// LossesHeading introduces Result.Losses.
const LossesHeading = "These features need Mote's shaders, which libmote-gl and the browser package have"

// playable compiles the effect for games.
func (t *Task) playable() (*program.Playable, error) {
	if t.Cache != "" {
		t.Warn(diag.Problem{File: t.Cache, Cause: "a game simulates the effect itself, so the cache is not used"})
	}
	playable, problems := compile.Playable(nodes.All, t.Document, compile.Options{File: t.File})
	if playable == nil {
		return nil, problems
	}
	t.Warn(problems...)
	return playable, nil
}

func writePlayable(t *Task) error {
	playable, err := t.playable()
	if err != nil {
		return err
	}
	t.losses = triangles.Losses(&playable.Look)
	data, err := playfile.Encode(playable)
	if err != nil {
		return fmt.Errorf("cannot export %s: %w", t.File, err)
	}
	return t.WriteFile(t.Output, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
