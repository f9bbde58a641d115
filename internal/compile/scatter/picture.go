package scatter

import (
	"fmt"
	"slices"

	"mote/internal/asset/texture"
	"mote/internal/compile/lower"
	"mote/internal/kernel"
	"mote/internal/sysmem"
)

// Picture is a picture's first frame, ready to emit from.
type Picture struct {
	width, height int
	runs          *lottery // of equal pixels side by side: x and y, the length and red, green and blue
}

var pictures memo[*texture.Sheet, *Picture]

// OverPicture weighs a picture's pixels by their alpha. It returns nil for one that is wholly transparent.
func OverPicture(sheet *texture.Sheet) (*Picture, error) {
	return pictures.get(sheet, func() (*Picture, error) {
		const columns, runSize = 3, 40
		count := 0
		forEachRun(sheet, func(_, _, _ int, _ []uint16) { count++ })
		if count == 0 {
			return nil, nil
		}
		if err := sysmem.Check(int64(count) * runSize); err != nil {
			return nil, fmt.Errorf("its pixels are too many to emit from: %w", err)
		}
		runs := newLottery(columns)
		runs.weights, runs.table.Words = make([]float64, 0, count), make([]float32, 0, count*runs.width)
		forEachRun(sheet, func(x, y, length int, pixel []uint16) {
			alpha := uint32(pixel[3])
			straight := func(channel int) int {
				return int(min((uint32(pixel[channel])*texture.Full+alpha/2)/alpha, texture.Full))
			}
			runs.add(float64(length)*float64(alpha), pair(x, y), pair(length, straight(0)), pair(straight(1), straight(2)))
		})
		return &Picture{sheet.Width, sheet.Height, runs.closed()}, nil
	})
}

// forEachRun leaves out what is transparent.
func forEachRun(sheet *texture.Sheet, visit func(x, y, length int, pixel []uint16)) {
	for y := range sheet.Height {
		row := sheet.Row(0, y)
		pixel := func(x int) []uint16 { return row[x*texture.Channels:][:texture.Channels] }
		for start, end := 0, 0; start < sheet.Width; start = end {
			for end < sheet.Width && slices.Equal(pixel(end), pixel(start)) {
				end++
			}
			if pixel(start)[3] > 0 {
				visit(start, y, end-start, pixel(start))
			}
		}
	}
}

// Pick returns the particle's place, from 0, 0 at the top left to 1, 1, and the straight colour there.
// It uses four of its random numbers. A nil picture gives zeros.
func (pic *Picture) Pick(p *lower.Particle, first uint32) (uv, color kernel.Vec3) {
	if pic == nil {
		return p.B.Vec(0, 0, 0), p.B.Vec(0, 0, 0)
	}
	b, run := p.B, pic.runs.draw(p, first)
	x, y := halves(run[0])
	length, red := halves(run[1])
	green, blue := halves(run[2])
	uv = kernel.Vec3{
		x.Add(length.Mul(p.Random(first + 2))).Div(b.Param(p.Node.ID+"#width", float64(pic.width))),
		y.Add(p.Random(first + 3)).Div(b.Param(p.Node.ID+"#height", float64(pic.height))),
		b.Const(0),
	}
	return uv, kernel.Vec3{red, green, blue}.Map(func(c kernel.Float) kernel.Float { return c.Div(b.Const(texture.Full)) })
}
