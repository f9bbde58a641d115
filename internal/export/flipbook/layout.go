package flipbook

import (
	"cmp"
	"fmt"
	"image"
	"math/bits"
)

// Limits on the options.
const (
	LargestSide     = 16384
	MostCells       = 16384
	MostSupersample = 8
)

const (
	defaultCellSide = 256
	defaultGridSide = 8
)

// Alpha is how a sheet holds coverage.
type Alpha uint8

// The kinds of alpha, in the order of AlphaNames.
const (
	Straight Alpha = iota
	Premultiplied
	Additive
)

// AlphaNames are the names in options and atlases.
var AlphaNames = []string{"straight", "premultiplied", "additive"}

// Options says what to make. A grid, size or supersampling of zero takes its default.
type Options struct {
	First, Last int // frames, both included
	FPS         float64
	Grid        image.Point // columns and rows
	Size        image.Point // of the sheet
	Supersample int
	Padding     int // pixels on each side of a frame, inside its cell
	Alpha       Alpha
	Fit         bool
	Loop        bool
	Motion      bool
	GreenUp     bool // in the motion vectors
}

// Layout is checked options, with the place and the time of every frame.
type Layout struct {
	Options
	Count int         // of the cells that hold a frame
	Frame image.Point // a cell less its padding
}

// NewLayout fills in the defaults, and refuses what cannot be made.
func NewLayout(o Options) (Layout, error) {
	l := Layout{Options: o}
	if o.First < 0 || o.Last < o.First {
		return l, fmt.Errorf("the frames %d-%d are no range", o.First, o.Last)
	}
	if o.Grid == (image.Point{}) {
		l.Grid = gridFor(l.span())
	}
	if min(l.Grid.X, l.Grid.Y) < 1 || l.Grid.X > MostCells/l.Grid.Y {
		return l, fmt.Errorf("a grid of %s is out of range: it must have from 1 to %d cells", by(l.Grid), MostCells)
	}
	if o.Size == (image.Point{}) {
		l.Size = l.Grid.Mul(min(defaultCellSide, LargestSide/max(l.Grid.X, l.Grid.Y)))
	}
	if min(l.Size.X, l.Size.Y) < 1 || max(l.Size.X, l.Size.Y) > LargestSide {
		return l, fmt.Errorf("a size of %s is out of range: a sheet's side is from 1 to %d", by(l.Size), LargestSide)
	}
	cell := image.Pt(l.Size.X/l.Grid.X, l.Size.Y/l.Grid.Y)
	if min(cell.X, cell.Y) < 1 {
		return l, fmt.Errorf("a size of %s is too small for a grid of %s", by(l.Size), by(l.Grid))
	}
	if most := (min(cell.X, cell.Y) - 1) / 2; o.Padding < 0 || o.Padding > most {
		return l, fmt.Errorf("a padding of %d is out of range: cells of %s take from 0 to %d", o.Padding, by(cell), most)
	}
	l.Frame, l.Supersample = cell.Sub(image.Pt(2*o.Padding, 2*o.Padding)), cmp.Or(o.Supersample, 1)
	if most := min(MostSupersample, LargestSide/max(l.Frame.X, l.Frame.Y)); l.Supersample < 1 || l.Supersample > most {
		return l, fmt.Errorf("a supersampling of %d is out of range: frames of %s take from 1 to %d",
			o.Supersample, by(l.Frame), most)
	}
	// An engine that plays the whole grid blinks on empty cells, so there are some only in a grid that was asked for.
	l.Count = l.Grid.X * l.Grid.Y
	if !o.Loop && o.Grid != (image.Point{}) {
		l.Count = min(l.Count, l.span())
	}
	return l, nil
}

func by(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }

// gridFor is square or twice as wide, with sides that are powers of two. It has a cell for every frame of a short range.
func gridFor(frames int) image.Point {
	doublings := bits.Len(uint(min(frames, defaultGridSide*defaultGridSide) - 1))
	return image.Pt(1<<((doublings+1)/2), 1<<(doublings/2))
}

// span is the range's length in frames.
func (l *Layout) span() int { return l.Last - l.First + 1 }

// pace says that so many cells go by in so many frames. Only a loop has cells after its last frame.
func (l *Layout) pace() (cells, frames float64) {
	if !l.Loop && l.Count > l.span() {
		return float64(l.Count - 1), float64(l.span() - 1)
	}
	return float64(l.Count), float64(l.span())
}

// Rate is the cells a second that play the effect at its own speed.
func (l *Layout) Rate() float64 {
	cells, frames := l.pace()
	return l.FPS * cells / frames
}

// seconds is the time of a cell, so many whole ranges later.
func (l *Layout) seconds(cell, lap int) float64 {
	cells, frames := l.pace()
	return (float64(l.First+lap*l.span()) + float64(cell)*frames/cells) / l.FPS
}

// Cell is a frame's place with its padding. Where the grid does not divide the sheet, cells still start
// within a pixel of where an engine that divides it evenly looks for them.
func (l *Layout) Cell(i int) image.Rectangle {
	x, y := i%l.Grid.X, i/l.Grid.X
	return image.Rect(x*l.Size.X/l.Grid.X, y*l.Size.Y/l.Grid.Y, (x+1)*l.Size.X/l.Grid.X, (y+1)*l.Size.Y/l.Grid.Y)
}

// Region is where a frame is drawn.
func (l *Layout) Region(i int) image.Rectangle {
	return image.Rectangle{Max: l.Frame}.Add(l.Cell(i).Min).Add(image.Pt(l.Padding, l.Padding))
}

func (l *Layout) aspect() float64 { return float64(l.Frame.X) / float64(l.Frame.Y) }
