package export

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"mote/internal/asset/imagefile"
	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/export/flipbook"
	"mote/internal/look"
)

var (
	gridOption = &Option{Name: "grid", Label: "Grid", Kind: Pair, Min: 1, Max: flipbook.MostCells,
		Help: "the columns and rows of cells (default: powers of two that hold the frames, up to 8x8)"}
	sheetSizeOption = &Option{Name: "size", Label: "Sheet size", Kind: Pair, Min: 1, Max: flipbook.LargestSide,
		Help: "the sheet's size in pixels (default: 256 for each cell)"}
	supersampleOption = &Option{Name: "supersample", Label: "Supersampling", Kind: Whole,
		Min: 1, Max: flipbook.MostSupersample, Default: "1",
		Help: "draw so many times larger, and average"}
	paddingOption = &Option{Name: "padding", Label: "Padding", Kind: Whole, Max: 1024, Default: "0",
		Help: "empty pixels on each side of a frame, inside its cell"}
	sheetAlphaOption = &Option{Name: "alpha", Label: "Alpha", Kind: Choice, Choices: flipbook.AlphaNames, Default: "straight",
		Help: "how the sheet is to be blended; additive is on black"}
	fitOption = &Option{Name: "fit", Label: "Fit the effect", Kind: Switch, Default: "false",
		Help: "frame the whole effect, from the camera's direction"}
	seamlessOption = &Option{Name: "loop", Label: "Seamless loop", Kind: Switch, Default: "false",
		Help: "make the last cell lead into the first"}
	motionOption = &Option{Name: "motion-vectors", Label: "Motion vectors", Kind: Switch, Default: "false",
		Help: "also write NAME_motion.png"}
	greenOption = &Option{Name: "motion-green", Label: "Green in the vectors", Kind: Choice,
		Choices: []string{"down", "up"}, Default: "down",
		Help: "the way that more green means in the motion vectors; Unity expects up"}
	godotOption = &Option{Name: "godot", Label: "Godot SpriteFrames", Kind: Switch, Default: "false",
		Help: "also write NAME.tres, for Godot 4"}
)

// What the files beside a sheet have in place of its extension.
const atlasEnding, motionEnding, godotEnding = ".json", "_motion.png", ".tres"

var _ = register(&Format{
	Name: "flipbook", Label: "Flipbook", Order: 10,
	Help:       "A sheet of frames for a game engine, with a JSON atlas.",
	Extensions: []string{".png"}, Draws: true,
	Options: []*Option{FramesOption, gridOption, sheetSizeOption, supersampleOption, paddingOption, sheetAlphaOption,
		fitOption, seamlessOption, motionOption, greenOption, godotOption},
	Check: func(s Settings, doc *effect.Document) error {
		_, err := FlipbookLayout(s, doc)
		return err
	},
	Beside: func(s Settings) []SideFile {
		files := []SideFile{atlasFile(s)}
		if s.Bool(motionOption) {
			files = append(files, motionFile(s))
		}
		if s.Bool(godotOption) {
			files = append(files, godotFile(s))
		}
		return files
	},
	Horizon: func(s Settings, doc *effect.Document) int {
		layout, _ := FlipbookLayout(s, doc) // it has been checked
		return layout.Horizon()
	},
	Write: writeFlipbook,
})

// FlipbookLayout is the sheet that a flipbook's settings give, with its cells and its rate.
func FlipbookLayout(s Settings, doc *effect.Document) (flipbook.Layout, error) {
	o := flipbook.Options{
		FPS: doc.FPS, Grid: image.Pt(s.Pair(gridOption)), Size: image.Pt(s.Pair(sheetSizeOption)),
		Supersample: s.Int(supersampleOption), Padding: s.Int(paddingOption),
		Alpha: flipbook.Alpha(max(slices.Index(flipbook.AlphaNames, s.Text(sheetAlphaOption)), 0)),
		Fit:   s.Bool(fitOption), Loop: s.Bool(seamlessOption), Motion: s.Bool(motionOption),
		GreenUp: s.Text(greenOption) == "up",
	}
	o.First, o.Last = s.Frames(doc)
	return flipbook.NewLayout(o)
}

func besideSheet(s Settings, ending string) string {
	return strings.TrimSuffix(s.Output, filepath.Ext(s.Output)) + ending
}

func writeFlipbook(t *Task) error {
	layout, err := FlipbookLayout(t.Settings, t.Document)
	if err == nil {
		err = t.needReader()
	}
	if err != nil {
		return err
	}
	if err := t.needFrame(layout.LeastReach()); err != nil {
		return fmt.Errorf("%w: a loop reads at least two laps, so give fewer frames or bake a longer duration", err)
	}
	spool, err := t.newSpool()
	if err != nil {
		return err
	}
	job := flipbook.Job{
		Layout: layout, Reader: t.reader, Camera: schema.CameraOverTime(t.Document.Camera), Spool: spool,
		Progress: func(share float64) error { return t.Step(int(share*float64(layout.Count)), layout.Count) },
		Draw: func(content look.Content, camera *effect.Camera, size image.Point, unclamped bool) ([]float32, error) {
			tone := Displayed
			if unclamped {
				tone = Unclamped
			}
			light, err := t.Graphics.Light(content, View{Camera: camera, Width: size.X, Height: size.Y}, tone)
			if err != nil {
				return nil, err
			}
			return light.Pix, nil
		},
	}
	book, err := job.Make()
	if err != nil {
		return err
	}
	for _, warning := range book.Warnings {
		t.Warn(diag.Problem{File: t.File, Cause: warning})
	}
	return writeBook(t, book)
}

func writeBook(t *Task, book *flipbook.Book) error {
	names := flipbook.Names{
		Animation: filepath.Base(besideSheet(t.Settings, "")),
		Sheet:     filepath.Base(t.Output), Motion: filepath.Base(besideSheet(t.Settings, motionEnding)),
	}
	encodeSheet := png.Encode
	if book.Alpha == flipbook.Premultiplied {
		encodeSheet = imagefile.EncodeLinearProduct
	}
	for _, file := range []struct {
		wanted bool
		path   string
		fill   func(io.Writer) error
	}{
		{true, t.Output, func(w io.Writer) error { return encodeSheet(w, book.Sheet) }},
		{book.Motion, besideSheet(t.Settings, motionEnding), book.WriteMotion},
		{true, besideSheet(t.Settings, atlasEnding), func(w io.Writer) error { return book.WriteAtlas(w, names) }},
		{t.Bool(godotOption), besideSheet(t.Settings, godotEnding),
			func(w io.Writer) error { return book.WriteSpriteFrames(w, names) }},
	} {
		if file.wanted {
			if err := t.Go(func() error { return t.WriteFile(file.path, file.fill) }); err != nil {
				return err
			}
		}
	}
	return nil
}
