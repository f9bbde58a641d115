package export

import (
	"context"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strconv"

	"mote/internal/effect"
)

// FileCount is how many files the settings write.
func (s Settings) FileCount(doc *effect.Document) int { return s.outputs(doc) + len(s.beside()) }

// FileAt is the path of one of those files.
func (s Settings) FileAt(doc *effect.Document, i int) string {
	first, _ := s.Frames(doc)
	switch outputs := s.outputs(doc); {
	case i >= outputs:
		return s.beside()[i-outputs]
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

func (s Settings) beside() []string {
	if s.Format.Beside == nil {
		return nil
	}
	return s.Format.Beside(s)
}

// Grid is the columns and rows of a sheet, or zeros for a format that makes none.
func (s Settings) Grid() (grid image.Point) {
	if option := s.Format.Option("grid"); option != nil {
		grid.X, grid.Y = s.Pair(option)
	}
	return grid
}

// Preview draws what a job that Draws would write, at about longestSide pixels: the whole of a sheet, or else one frame.
// It leaves no file.
func Preview(ctx context.Context, job Job, frame, longestSide int) (*image.NRGBA, error) {
	scratch, err := os.MkdirTemp("", "mote-preview-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // the system clears what is left
	job.Output = filepath.Join(scratch, "preview"+job.Extension())
	if job.Grid().X > 0 {
		return previewSheet(ctx, job, longestSide)
	}

	var picture *image.NRGBA
	asked := job.Settings
	job.Format = &Format{Extensions: asked.Format.Extensions, Options: asked.Format.Options, Draws: true, Write: func(t *Task) (err error) {
		view := t.View()
		if option := asked.Format.Option(SizeOption.Name); option != nil {
			view.Width, view.Height = asked.Pair(option)
		}
		if option := asked.Format.Option(BackgroundOption.Name); option != nil {
			view.Background = asked.Color(option)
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
func previewSheet(ctx context.Context, job Job, longestSide int) (*image.NRGBA, error) {
	const smallestCell = 8
	grid := job.Grid()
	width, height := job.Pair(job.Format.Option(SizeOption.Name))
	cell := image.Pt(width/grid.X, height/grid.Y)
	if shrink := max(float64(longestSide)/float64(max(width, height)), smallestCell/float64(min(cell.X, cell.Y))); shrink < 1 {
		scaled := func(n int) int { return int(float64(n) * shrink) }
		job.Settings = job.With(SizeOption.Name, strconv.Itoa(scaled(cell.X)*grid.X)+"x"+strconv.Itoa(scaled(cell.Y)*grid.Y))
		if padding := job.Format.Option("padding"); padding != nil {
			job.Settings = job.With(padding.Name, strconv.Itoa(scaled(job.Int(padding))))
		}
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
