package ui

import (
	"math"

	"mote/internal/ui/geom"
)

// icon draws a symbol about 12 pixels across, around a point.
type icon func(p painter, at geom.Point, c color)

func iconPlay(p painter, at geom.Point, c color) {
	p.triangle(at.Shift(-4, -7), at.Shift(7, 0), at.Shift(-4, 7), c)
}

func iconReverse(p painter, at geom.Point, c color) {
	p.triangle(at.Shift(4, -6), at.Shift(4, 6), at.Shift(-6, 0), c)
}

func iconFit(p painter, at geom.Point, c color) {
	p.fill(geom.Sized(at.Shift(-9, -5), 1, 10), c, 0)
	p.fill(geom.Sized(at.Shift(8, -5), 1, 10), c, 0)
	p.fill(geom.Sized(at.Shift(-3, -1), 6, 2), c, 0)
	p.triangle(at.Shift(-2, -4), at.Shift(-2, 4), at.Shift(-7, 0), c)
	p.triangle(at.Shift(2, -4), at.Shift(7, 0), at.Shift(2, 4), c)
}

func iconPause(p painter, at geom.Point, c color) {
	p.fill(geom.Sized(at.Shift(-5, -6), 4, 12), c, 1)
	p.fill(geom.Sized(at.Shift(1, -6), 4, 12), c, 1)
}

func iconStart(p painter, at geom.Point, c color) {
	p.fill(geom.Sized(at.Shift(-5, -5), 2, 10), c, 0)
	p.triangle(at.Shift(5, -5), at.Shift(5, 5), at.Shift(-3, 0), c)
}

func iconBack(p painter, at geom.Point, c color) {
	p.path(c, 1.8, at.Shift(2, -5), at.Shift(-3, 0), at.Shift(2, 5))
}

func iconForward(p painter, at geom.Point, c color) {
	p.path(c, 1.8, at.Shift(-2, -5), at.Shift(3, 0), at.Shift(-2, 5))
}

func iconUp(p painter, at geom.Point, c color) {
	p.path(c, 1.5, at.Shift(-4, 2), at.Shift(0, -2), at.Shift(4, 2))
}

func iconDown(p painter, at geom.Point, c color) {
	p.path(c, 1.5, at.Shift(-4, -2), at.Shift(0, 2), at.Shift(4, -2))
}

func iconCross(p painter, at geom.Point, c color) {
	p.path(c, 1.5, at.Shift(-4, -4), at.Shift(4, 4))
	p.path(c, 1.5, at.Shift(-4, 4), at.Shift(4, -4))
}

func iconCheck(p painter, at geom.Point, c color) {
	p.path(c, 2, at.Shift(-4, 0), at.Shift(-1, 3), at.Shift(4, -4))
}

func iconFolder(p painter, at geom.Point, c color) {
	p.fill(geom.Sized(at.Shift(-7, -6), 7, 4), c, 1.5)
	p.fill(geom.Sized(at.Shift(-7, -4), 14, 10), c, 1.5)
}

// iconMotes is the editor's mark, and stands for an effect file.
func iconMotes(p painter, at geom.Point, c color) {
	p.disc(at.Shift(-2, 3), 3.6, c)
	p.disc(at.Shift(4.5, -1.5), 2.2, c.alpha(0.8))
	p.disc(at.Shift(-0.5, -5), 1.6, c.alpha(0.6))
}

func iconAlert(p painter, at geom.Point, c color) {
	p.disc(at, 7, c)
	p.fill(geom.Sized(at.Shift(-1, -4), 2, 5), colorShadow, 0)
	p.fill(geom.Sized(at.Shift(-1, 2), 2, 2), colorShadow, 0)
}

func iconLoop(p painter, at geom.Point, c color) {
	p.path(c, 1.5, at.Shift(-6, 1), at.Shift(-6, -2), at.Shift(-4, -4), at.Shift(3, -4))
	p.triangle(at.Shift(3, -7.5), at.Shift(7.5, -4), at.Shift(3, -0.5), c)
	p.path(c, 1.5, at.Shift(6, -1), at.Shift(6, 2), at.Shift(4, 4), at.Shift(-3, 4))
	p.triangle(at.Shift(-3, 7.5), at.Shift(-7.5, 4), at.Shift(-3, 0.5), c)
}

func iconShaded(p painter, at geom.Point, c color) {
	p.disc(at, 6.5, c.mix(colorShadow, 0.4))
	p.disc(at.Shift(-1.2, -1.2), 4.6, c)
}

func iconWireframe(p painter, at geom.Point, c color) {
	p.outline(geom.Sized(at.Shift(-6, -6), 12, 12), c, 0, 1)
	p.path(c, 1.2, at.Shift(-5.5, 5.5), at.Shift(5.5, -5.5))
}

func iconOverdraw(p painter, at geom.Point, c color) {
	for step := range 3 {
		p.fill(geom.Sized(at.Shift(float32(3*step-7), float32(3*step-7)), 8, 8), c.alpha(0.55), 1.5)
	}
}

func iconGrid(p painter, at geom.Point, c color) {
	for _, offset := range []float32{-3, 2} {
		p.fill(geom.Sized(at.Shift(offset, -7), 1, 14), c, 0)
		p.fill(geom.Sized(at.Shift(-7, offset), 14, 1), c, 0)
	}
}

func iconReset(p painter, at geom.Point, c color) {
	var arc []geom.Point
	for step := range 12 {
		sin, cos := math.Sincos(-2.3 + float64(step)*0.45)
		arc = append(arc, at.Shift(4.5*float32(cos), 4.5*float32(sin)))
	}
	p.path(c, 1.3, arc...)
	p.triangle(at.Shift(-5.5, -6), at.Shift(-0.5, -1), at.Shift(-5.5, -1), c)
}
