// Package texture holds decoded pictures and paints the built-in ones, with no OpenGL. Package imagefile reads files.
//
// Every picture becomes a [Sheet] of linear, premultiplied light. In that form it can be filtered,
// mipmapped and blended by plain sums, with no dark fringes.
package texture

import "fmt"

// A pixel has so many Channels, and each goes from 0 to Full.
const (
	Channels = 4
	Full     = 0xffff
)

// Sheet is one picture, or the equal frames of an animation. It is never changed once it is made.
// A blank one has only a size: it has no Pix, and cannot be drawn.
type Sheet struct {
	Width, Height, Frames int      // of one frame
	Pix                   []uint16 // RGBA, linear light, premultiplied, 0..65535; frame after frame, top row first
	Opaque                bool     // every alpha is full
	Name                  string   // of its file, for messages
}

// NewSheet returns a transparent sheet. Its maker fills in the rows, and then calls Finished.
func NewSheet(width, height, frames int) *Sheet {
	return &Sheet{Width: width, Height: height, Frames: frames, Pix: make([]uint16, Channels*width*height*frames)}
}

// Row returns the part of Pix that holds one row of a frame.
func (s *Sheet) Row(frame, y int) []uint16 {
	length := Channels * s.Width
	return s.Pix[(frame*s.Height+y)*length:][:length]
}

// Finished sets Opaque, once the pixels are in place.
func (s *Sheet) Finished() *Sheet {
	for i := 3; i < len(s.Pix); i += Channels {
		if s.Pix[i] != Full {
			return s
		}
	}
	s.Opaque = true
	return s
}

// Split makes frames of a flipbook's cells, left to right, top row first. Where the size does not divide
// evenly, each cell starts at its own share of the picture and the odd pixels are left out, so nothing drifts.
func (s *Sheet) Split(columns, rows int) (*Sheet, error) {
	if columns < 1 || rows < 1 {
		return nil, fmt.Errorf("a flipbook needs at least one column and one row, not %d by %d", columns, rows)
	}
	if columns > s.Width || rows > s.Height {
		return nil, fmt.Errorf("%d columns and %d rows make cells smaller than a pixel in a picture of %d by %d",
			columns, rows, s.Width, s.Height)
	}
	cells := columns * rows
	if cells == 1 {
		return s, nil
	}
	split := &Sheet{Width: s.Width / columns, Height: s.Height / rows, Frames: s.Frames * cells, Name: s.Name}
	if s.Pix == nil {
		return split, nil
	}
	release, err := Reserve(2 * int64(len(s.Pix)))
	if err != nil {
		return nil, fmt.Errorf("%s: its frames %w", s.Name, err)
	}
	defer release()
	split.Pix = make([]uint16, Channels*split.Width*split.Height*split.Frames)
	for frame := range split.Frames {
		cell := frame % cells
		left, top := (cell%columns)*s.Width/columns, (cell/columns)*s.Height/rows
		for y := range split.Height {
			copy(split.Row(frame, y), s.Row(frame/cells, top+y)[Channels*left:])
		}
	}
	return split.Finished(), nil
}

// Quantize rounds a value on the scale of 0 to 65535.
func Quantize(value float32) uint16 { return uint16(value + 0.5) }
