package texture

import (
	"fmt"
	"math"
	"slices"

	"mote/internal/parallel"
)

// Tiled is a picture laid over the square from 0 to 1. A point of the square shows it at point × Scale + Offset.
type Tiled struct {
	Sheet         *Sheet
	Scale, Offset [2]float32
	Clamped       bool // its edges go on, instead of its repeating
}

// Masked returns the square with a picture's colour and alpha multiplied by a mask's alpha.
func Masked(picture, mask Tiled) (*Sheet, error) {
	width, height := max(picture.texels(0), mask.texels(0)), max(picture.texels(1), mask.texels(1))
	release, err := Reserve(int64(width) * int64(height) * SheetPixelSize)
	if err != nil {
		return nil, fmt.Errorf("%s: %d by %d pixels %w", mask.Sheet.Name, width, height, err)
	}
	defer release()
	sheet := NewSheet(width, height, 1)
	sheet.Name = mask.Sheet.Name
	parallel.Ranges(height, func(first, end int) {
		for y := first; y < end; y++ {
			row := sheet.Row(0, y)
			for x := range width {
				u, v := (float64(x)+0.5)/float64(width), (float64(y)+0.5)/float64(height)
				kept := mask.at(u, v)[3]
				for c, value := range picture.at(u, v) {
					row[Channels*x+c] = uint16(value*kept*Full + 0.5)
				}
			}
		}
	})
	return sheet.Finished(), nil
}

// texels is how many lie along a side of the square, up to a bound for a picture that repeats very often.
func (t *Tiled) texels(axis int) int {
	const mostRepeated = 4096
	own := [2]int{t.Sheet.Width, t.Sheet.Height}[axis]
	along := math.Ceil(math.Abs(float64(t.Scale[axis])) * float64(own))
	return int(min(max(along, 1), float64(max(own, mostRepeated))))
}

// at filters linearly.
func (t *Tiled) at(u, v float64) (sum light) {
	columns, right := t.between(u, 0, t.Sheet.Width)
	rows, lower := t.between(v, 1, t.Sheet.Height)
	for j, down := range [2]float64{1 - lower, lower} {
		for i, across := range [2]float64{1 - right, right} {
			for c, value := range t.Sheet.Row(0, rows[j])[Channels*columns[i]:][:Channels] {
				sum[c] += down * across * float64(value) / Full
			}
		}
	}
	return sum
}

// between returns the texels on either side of a place along an axis, and the share of the second.
// As on a mesh, the picture's far edge does not blend with its near one.
func (t *Tiled) between(place float64, axis, size int) (texels [2]int, share float64) {
	place = place*float64(t.Scale[axis]) + float64(t.Offset[axis])
	if !t.Clamped {
		place -= math.Floor(place)
	}
	first, share := math.Modf(min(max(place*float64(size)-0.5, 0), float64(size-1)))
	return [2]int{int(first), min(int(first)+1, size-1)}, share
}

// IsCutOut reports whether what shows of the picture is mostly solid, with at most a soft edge.
func (s *Sheet) IsCutOut() bool {
	const faint = Full / 50
	shown, soft := 0, 0
	for pixel := range slices.Chunk(s.Pix, Channels) {
		if pixel[3] > faint {
			shown++
			if pixel[3] < Full-faint {
				soft++
			}
		}
	}
	return soft <= shown/8
}
