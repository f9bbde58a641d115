// Package atlas packs an effect's pictures into few textures, so that a game can draw them in few calls.
package atlas

import (
	"cmp"
	"math"
	"slices"

	"mote/internal/asset/texture"
)

const (
	// longestSide is a size that every graphics card takes.
	longestSide = 4096
	// gutter is how far a frame's edge is repeated around it. Frames also start at multiples of twice this, so they stay
	// apart in the first four mipmaps.
	gutter = 8
)

// Source is a sheet, and how it is read.
type Source struct {
	Sheet *texture.Sheet
	// Cutoff, unless it is 0, makes texels with less alpha clear, and the others solid.
	Cutoff float32
	// Alone gives it a page of its own with the Sampler, as it needs if it is read beyond its edges.
	// On a shared page, only the Sampler's filter counts.
	Alone   bool
	Sampler texture.Sampler
}

// Page is one texture. Its pixels are made only when they are asked for.
type Page struct {
	ID            uint64 // its owner's to set
	Width, Height int
	Sampler       texture.Sampler
	frames        []frame
}

// Cell is where a frame lies on a page, in texture coordinates.
type Cell struct {
	Page         *Page
	Corner, Size [2]float32
}

// At converts a frame's own texture coordinates to its page's.
func (c *Cell) At(u, v float32) [2]float32 {
	return [2]float32{c.Corner[0] + u*c.Size[0], c.Corner[1] + v*c.Size[1]}
}

// Atlas holds pages, and for each source the cell of each frame.
type Atlas struct {
	Pages []*Page
	Cells map[Source][]Cell
}

// frame is one picture of a source. Its place is that of its first pixel, inside the gutter.
type frame struct {
	Source
	index, x, y, gutter int
}

func (s *Source) clamped() texture.Sampler {
	return texture.Sampler{WrapU: texture.Clamp, WrapV: texture.Clamp, Nearest: s.Sampler.Nearest}
}

// Pack lays out sources, which may repeat.
func Pack(sources []Source) Atlas {
	a := Atlas{Cells: map[Source][]Cell{}}
	var smooth, sharp []frame
	for _, source := range sources {
		if a.Cells[source] != nil {
			continue
		}
		sheet := source.Sheet
		a.Cells[source] = make([]Cell, sheet.Frames)
		for index := range sheet.Frames {
			f := frame{Source: source, index: index}
			switch {
			case source.Alone:
				a.Pages = append(a.Pages, &Page{Width: sheet.Width, Height: sheet.Height, Sampler: source.Sampler, frames: []frame{f}})
			case padded(max(sheet.Width, sheet.Height)) > longestSide:
				a.Pages = append(a.Pages, &Page{Width: sheet.Width, Height: sheet.Height, Sampler: f.clamped(), frames: []frame{f}})
			case source.Sampler.Nearest:
				sharp = append(sharp, f)
			default:
				smooth = append(smooth, f)
			}
		}
	}
	a.Pages = slices.Concat(shelve(smooth), shelve(sharp), a.Pages)
	for _, page := range a.Pages {
		share := func(x, y int) [2]float32 {
			return [2]float32{float32(x) / float32(page.Width), float32(y) / float32(page.Height)}
		}
		for _, f := range page.frames {
			a.Cells[f.Source][f.index] = Cell{page, share(f.x, f.y), share(f.Sheet.Width, f.Sheet.Height)}
		}
	}
	return a
}

// padded is the room that a frame's side takes.
func padded(side int) int { return (side + 4*gutter - 1) / (2 * gutter) * (2 * gutter) }

// shelve lays frames in rows, the tallest first, on pages that are about square.
func shelve(frames []frame) (pages []*Page) {
	slices.SortStableFunc(frames, func(a, b frame) int { return cmp.Compare(b.Sheet.Height, a.Sheet.Height) })
	area := 0.0
	for _, f := range frames {
		area += float64(padded(f.Sheet.Width) * padded(f.Sheet.Height))
	}
	rowLength := int(min(1.25*math.Sqrt(area), longestSide))

	var page *Page
	x, y := 0, 0
	for _, f := range frames {
		width, height := padded(f.Sheet.Width), padded(f.Sheet.Height)
		if x > 0 && x+width > rowLength {
			x, y = 0, page.Height
		}
		if page == nil || y+height > longestSide {
			page, x, y = &Page{Sampler: f.clamped()}, 0, 0
			pages = append(pages, page)
		}
		f.x, f.y, f.gutter = x+gutter, y+gutter, gutter
		page.frames = append(page.frames, f)
		x += width
		page.Width, page.Height = max(page.Width, x), max(page.Height, y+height)
	}
	return pages
}

// EachTexel visits those of the page that are not left clear, by their place in rows from the top.
// Their colours are as a sheet's: linear and premultiplied.
func (p *Page) EachTexel(visit func(index int, color [4]uint16)) {
	for _, f := range p.frames {
		for y := -f.gutter; y < f.Sheet.Height+f.gutter; y++ {
			row := f.Sheet.Row(f.index, min(max(y, 0), f.Sheet.Height-1))
			for x := -f.gutter; x < f.Sheet.Width+f.gutter; x++ {
				color := [4]uint16(row[texture.Channels*min(max(x, 0), f.Sheet.Width-1):])
				visit((f.y+y)*p.Width+f.x+x, f.cut(color))
			}
		}
	}
}

func (s *Source) cut(color [4]uint16) [4]uint16 {
	if !(s.Cutoff > 0) {
		return color
	}
	alpha := uint32(color[3])
	if float32(alpha) < s.Cutoff*texture.Full {
		return [4]uint16{}
	}
	for i, channel := range color {
		color[i] = uint16(min(uint32(channel)*texture.Full/alpha, texture.Full))
	}
	return color
}
