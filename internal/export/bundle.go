package export

import (
	"io"

	"mote/internal/bundle"
	"mote/internal/bundle/archive"
)

var _ = register(&Format{
	Name: "bundle", Label: "Bundle", Order: 90,
	Help:       "The effect with its groups, textures and meshes in one file, which Mote opens anywhere.",
	Extensions: []string{archive.Extension},
	Write: func(t *Task) error {
		return t.WriteFile(t.Output, func(w io.Writer) error { return bundle.Write(t.Context, w, t.Document, t.File) })
	},
})
