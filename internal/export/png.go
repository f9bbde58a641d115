package export

import (
	"image/png"
	"io"
)

var _ = register(&Format{
	Name: "png", Label: "PNG sequence", Order: 20,
	Help:       "A picture for each frame: 8-bit sRGB with straight alpha.",
	Extensions: []string{".png"}, Sequence: true, Draws: true,
	Options: []*Option{FramesOption, SizeOption, BackgroundOption},
	Write:   writePNGs,
})

func writePNGs(t *Task) error {
	return t.EachFrame(func(frame int) error {
		picture, err := t.Image(frame, t.View())
		if err != nil {
			return err
		}
		return t.Go(func() error {
			return t.WriteFile(t.FramePath(frame), func(w io.Writer) error { return png.Encode(w, picture) })
		})
	})
}
