package export

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"mote/internal/atomicfile"
	"mote/internal/effect"
	"mote/internal/export/flipbook"
)

// FileCount is how many files the settings write.
func (s Settings) FileCount(doc *effect.Document) int { return s.outputs(doc) + len(s.beside()) }

// FileAt is the path of one of those files.
func (s Settings) FileAt(doc *effect.Document, i int) string {
	first, _ := s.Frames(doc)
	switch outputs := s.outputs(doc); {
	case i >= outputs:
		return s.beside()[i-outputs].Path
	case s.Format.Sequence:
		return s.FramePath(first + i)
	default:
		return s.Output
	}
}

func (s Settings) outputs(doc *effect.Document) int {
	if first, last := s.Frames(doc); s.Format.Sequence {
		return last - first + 1
	}
	return 1
}

func (s Settings) beside() []SideFile {
	if s.Format.Beside == nil {
		return nil
	}
	return s.Format.Beside(s)
}

// Sheet is the layout of a flipbook. It is zero for other formats, and for faulty settings.
func (s Settings) Sheet(doc *effect.Document) flipbook.Layout {
	if slices.Contains(s.Format.Options, gridOption) {
		if layout, err := FlipbookLayout(s, doc); err == nil {
			return layout
		}
	}
	return flipbook.Layout{}
}

// Automatic is what an option that is left unset comes to, or "" if that is no value.
func (s Settings) Automatic(o *Option, doc *effect.Document) string {
	switch sheet := s.Sheet(doc); {
	case sheet.Count > 0 && o == gridOption:
		return pairText(sheet.Grid)
	case sheet.Count > 0 && o == sheetSizeOption:
		return pairText(sheet.Size)
	default:
		return ""
	}
}

func pairText(pair image.Point) string { return fmt.Sprintf("%dx%d", pair.X, pair.Y) }

// Preview draws what a job that Draws would write, at about longestSide pixels: the whole of a sheet, or else one frame.
// It leaves no file.
func Preview(ctx context.Context, job Job, frame, longestSide int) (*image.NRGBA, error) {
	var temporary atomicfile.Set
	defer temporary.Discard()
	scratch, err := temporary.Scratch(filepath.Join(os.TempDir(), "mote-preview.png"))
	if err != nil {
		return nil, err
	}
	job.Output = filepath.Join(scratch, "preview"+job.Extension())
	if sheet := job.Sheet(job.Document); sheet.Count > 0 {
		return previewSheet(ctx, job, sheet, longestSide)
	}

	var picture *image.NRGBA
	asked := job.Format
	job.Format = &Format{Extensions: asked.Extensions, Options: asked.Options, Draws: true, Write: func(t *Task) (err error) {
		view := t.View()
		if slices.Contains(asked.Options, videoQuality) {
			view = planVideo(t).view // some kinds are opaque
		}
		if side := max(view.Width, view.Height); side > longestSide {
			view.Width, view.Height = max(view.Width*longestSide/side, 1), max(view.Height*longestSide/side, 1)
		}
		picture, err = t.Image(frame, view)
		return err
	}}
	_, err = Run(ctx, job)
	return picture, err
}

// previewSheet runs the real export, with all that is measured in pixels made smaller.
func previewSheet(ctx context.Context, job Job, layout flipbook.Layout, longestSide int) (*image.NRGBA, error) {
	shrink := min(float64(longestSide)/float64(max(layout.Size.X, layout.Size.Y)), 1)
	scaled := func(n int) int { return int(float64(n) * shrink) }
	padding := scaled(layout.Padding)
	size := image.Pt((max(scaled(layout.Frame.X), 1)+2*padding)*layout.Grid.X,
		(max(scaled(layout.Frame.Y), 1)+2*padding)*layout.Grid.Y)
	job.Settings = job.With(sheetSizeOption.Name, pairText(size)).With(paddingOption.Name, strconv.Itoa(padding)).
		With(supersampleOption.Name, "1").With(motionOption.Name, "false").With(godotOption.Name, "false")
	if layout.Alpha == flipbook.Premultiplied {
		job.Settings = job.With(sheetAlphaOption.Name, sheetAlphaOption.Default) // a preview's alpha is straight
	}
	if _, err := Run(ctx, job); err != nil {
		return nil, err
	}
	file, err := os.Open(job.Output)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	decoded, err := png.Decode(file)
	if err != nil {
		return nil, err
	}
	sheet := image.NewNRGBA(decoded.Bounds())
	draw.Draw(sheet, sheet.Rect, decoded, image.Point{}, draw.Src)
	return sheet, nil
}
