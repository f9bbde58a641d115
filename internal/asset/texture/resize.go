package texture

import (
	"math"

	"mote/internal/parallel"
)

// Resized returns every frame at another size, of at least one pixel. The filter is a tent as wide as the larger
// of the old and new pixels: a sharper one has negative lobes, which in linear light ring darkly round highlights.
func (s *Sheet) Resized(width, height int) *Sheet {
	width, height = max(1, width), max(1, height)
	if width == s.Width && height == s.Height {
		return s
	}
	across, down := footprints(s.Width, width), footprints(s.Height, height)
	resized := NewSheet(width, height, s.Frames)
	parallel.Ranges(s.Frames*height, func(first, end int) {
		line := make([]float32, Channels*s.Width)
		for row := first; row < end; row++ {
			frame, y := row/height, row%height
			s.mixRows(line, frame, down[y])
			mixColumns(resized.Row(frame, y), line, across)
		}
	})
	return resized.Finished()
}

// footprint is the run of old pixels that make a new one, with weights that sum to 1.
type footprint struct {
	first   int
	weights []float32
}

func footprints(from, to int) []footprint {
	scale := float64(from) / float64(to)
	reach := max(1, scale)
	all := make([]footprint, to)
	for i := range all {
		centre := (float64(i)+0.5)*scale - 0.5
		first := max(0, int(math.Floor(centre-reach))+1)
		weights := make([]float32, min(from, int(math.Ceil(centre+reach)))-first)
		tent := func(j int) float64 { return 1 - math.Abs(float64(first+j)-centre)/reach }
		total := 0.0
		for j := range weights {
			total += tent(j)
		}
		for j := range weights {
			weights[j] = float32(tent(j) / total)
		}
		all[i] = footprint{first, weights}
	}
	return all
}

// mixRows sums differences from the first row, so that rounding cannot dent a constant such as full alpha.
func (s *Sheet) mixRows(line []float32, frame int, rows footprint) {
	clear(line)
	base := s.Row(frame, rows.first)[:len(line)]
	for j := 1; j < len(rows.weights); j++ {
		weight := rows.weights[j]
		for i, value := range s.Row(frame, rows.first+j)[:len(line)] {
			line[i] += weight * float32(int32(value)-int32(base[i]))
		}
	}
	for i, value := range base {
		line[i] += float32(value)
	}
}

func mixColumns(row []uint16, line []float32, columns []footprint) {
	for x, column := range columns {
		var r, g, b, a float64
		for j, weight := range column.weights {
			pixel := line[Channels*(column.first+j):][:Channels]
			r += float64(weight * pixel[0])
			g += float64(weight * pixel[1])
			b += float64(weight * pixel[2])
			a += float64(weight * pixel[3])
		}
		for c, sum := range [Channels]float64{r, g, b, a} {
			row[Channels*x+c] = Quantize(min(float32(sum), Full))
		}
	}
}
