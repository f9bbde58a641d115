package export

import (
	"io"

	"mote/internal/asset/archive"
	"mote/internal/bundle"
	"mote/internal/diag"
)

var _ = register(&Format{
	Name: "bundle", Label: "Bundle", Order: 90,
	Help:       "The effect with its groups, textures and meshes in one file, which Mote opens anywhere.",
	Extensions: []string{archive.Extension},
	Write: func(t *Task) error {
		if t.Cache != "" {
			t.Warn(diag.Problem{File: t.Cache, Cause: "a bundle holds no particles, so the cache is not used"})
		}
		if t.Extension() != archive.Extension {
			t.Warn(diag.Problem{File: t.Output, Cause: "Mote opens a bundle only if its name ends in " + archive.Extension})
		}
		return t.WriteFile(t.Output, func(w io.Writer) error {
			notes, err := bundle.Write(t.Context, w, t.Document, t.File)
			for _, note := range notes {
				t.Warn(diag.Problem{File: t.File, Cause: note})
			}
			return err
		})
	},
})
