package export

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"mote/internal/export/webpage"
)

var (
	titleOption = &Option{Name: "title", Label: "Title", Kind: Text,
		Help: "the page's heading (default: the effect's name)"}
	pageBackgroundOption = &Option{Name: BackgroundOption.Name, Label: BackgroundOption.Label, Kind: Color,
		Help: BackgroundOption.Help, Default: "#101218"}
)

var _ = register(&Format{
	Name: "web", Label: "Web page", Order: 70,
	Help:       "One page that plays the effect live, with orbit, a scrub bar and its parameters as sliders. It opens from disk.",
	Extensions: []string{".html"},
	Options:    []*Option{titleOption, pageBackgroundOption},
	Scenery:    true,
	Write:      writePage,
})

func writePage(t *Task) error {
	playable, err := t.playable()
	if err != nil {
		return err
	}
	name := strings.TrimSuffix(filepath.Base(t.File), filepath.Ext(t.File))
	page, err := webpage.Make(webpage.Source{
		Document: t.Document, Editors: t.Effect.Program, Playable: playable,
		Title: cmp.Or(t.Text(titleOption), webpage.Label(name), "Untitled"), Background: t.Color(pageBackgroundOption),
	})
	if err != nil {
		return fmt.Errorf("cannot export %s: %w", t.File, err)
	}
	return t.WriteFile(t.Output, func(w io.Writer) error {
		_, err := io.WriteString(w, page)
		return err
	})
}
