package widget

import (
	"math"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
)

// Icon draws a symbol about 12 pixels across, around a point.
type Icon func(p Painter, at geom.Point, c theme.Color)

// IconPlay is a triangle that points right.
func IconPlay(p Painter, at geom.Point, c theme.Color) {
	p.Triangle(at.Shift(-4, -7), at.Shift(7, 0), at.Shift(-4, 7), c)
}

// IconReverse is a triangle that points left.
func IconReverse(p Painter, at geom.Point, c theme.Color) {
	p.Triangle(at.Shift(4, -6), at.Shift(4, 6), at.Shift(-6, 0), c)
}

// IconFit is a double arrow between two bars.
func IconFit(p Painter, at geom.Point, c theme.Color) {
	p.Fill(geom.Sized(at.Shift(-9, -5), 1, 10), c, 0)
	p.Fill(geom.Sized(at.Shift(8, -5), 1, 10), c, 0)
	p.Fill(geom.Sized(at.Shift(-3, -1), 6, 2), c, 0)
	p.Triangle(at.Shift(-2, -4), at.Shift(-2, 4), at.Shift(-7, 0), c)
	p.Triangle(at.Shift(2, -4), at.Shift(7, 0), at.Shift(2, 4), c)
}

// IconPause is two bars.
func IconPause(p Painter, at geom.Point, c theme.Color) {
	p.Fill(geom.Sized(at.Shift(-5, -6), 4, 12), c, 1)
	p.Fill(geom.Sized(at.Shift(1, -6), 4, 12), c, 1)
}

// IconStart is a triangle that points at a bar on its left.
func IconStart(p Painter, at geom.Point, c theme.Color) {
	p.Fill(geom.Sized(at.Shift(-5, -5), 2, 10), c, 0)
	p.Triangle(at.Shift(5, -5), at.Shift(5, 5), at.Shift(-3, 0), c)
}

// IconBack is a chevron that points left.
func IconBack(p Painter, at geom.Point, c theme.Color) {
	p.Path(c, 1.8, at.Shift(2, -5), at.Shift(-3, 0), at.Shift(2, 5))
}

// IconForward is a chevron that points right.
func IconForward(p Painter, at geom.Point, c theme.Color) {
	p.Path(c, 1.8, at.Shift(-2, -5), at.Shift(3, 0), at.Shift(-2, 5))
}

// IconUp is a chevron that points up.
func IconUp(p Painter, at geom.Point, c theme.Color) {
	p.Path(c, 1.5, at.Shift(-4, 2), at.Shift(0, -2), at.Shift(4, 2))
}

// IconDown is a chevron that points down.
func IconDown(p Painter, at geom.Point, c theme.Color) {
	p.Path(c, 1.5, at.Shift(-4, -2), at.Shift(0, 2), at.Shift(4, -2))
}

// IconCross stands for closing or removing.
func IconCross(p Painter, at geom.Point, c theme.Color) {
	p.Path(c, 1.5, at.Shift(-4, -4), at.Shift(4, 4))
	p.Path(c, 1.5, at.Shift(-4, 4), at.Shift(4, -4))
}

func iconCheck(p Painter, at geom.Point, c theme.Color) {
	p.Path(c, 2, at.Shift(-4, 0), at.Shift(-1, 3), at.Shift(4, -4))
}

// IconFolder stands for a folder.
func IconFolder(p Painter, at geom.Point, c theme.Color) {
	p.Fill(geom.Sized(at.Shift(-7, -6), 7, 4), c, 1.5)
	p.Fill(geom.Sized(at.Shift(-7, -4), 14, 10), c, 1.5)
}

// IconMotes is the editor's mark, and stands for an effect file.
func IconMotes(p Painter, at geom.Point, c theme.Color) {
	p.Disc(at.Shift(-2, 3), 3.6, c)
	p.Disc(at.Shift(4.5, -1.5), 2.2, c.Alpha(0.8))
	p.Disc(at.Shift(-0.5, -5), 1.6, c.Alpha(0.6))
}

// IconAlert is an exclamation mark in a disc.
func IconAlert(p Painter, at geom.Point, c theme.Color) {
	p.Disc(at, 7, c)
	p.Fill(geom.Sized(at.Shift(-1, -4), 2, 5), theme.Shadow, 0)
	p.Fill(geom.Sized(at.Shift(-1, 2), 2, 2), theme.Shadow, 0)
}

// IconLoop is two arrows that follow each other.
func IconLoop(p Painter, at geom.Point, c theme.Color) {
	p.Path(c, 1.5, at.Shift(-6, 1), at.Shift(-6, -2), at.Shift(-4, -4), at.Shift(3, -4))
	p.Triangle(at.Shift(3, -7.5), at.Shift(7.5, -4), at.Shift(3, -0.5), c)
	p.Path(c, 1.5, at.Shift(6, -1), at.Shift(6, 2), at.Shift(4, 4), at.Shift(-3, 4))
	p.Triangle(at.Shift(-3, 7.5), at.Shift(-7.5, 4), at.Shift(-3, 0.5), c)
}

// IconShaded is a lit ball.
func IconShaded(p Painter, at geom.Point, c theme.Color) {
	p.Disc(at, 6.5, c.Mix(theme.Shadow, 0.4))
	p.Disc(at.Shift(-1.2, -1.2), 4.6, c)
}

// IconWireframe is a square of two triangles.
func IconWireframe(p Painter, at geom.Point, c theme.Color) {
	p.Outline(geom.Sized(at.Shift(-6, -6), 12, 12), c, 0, 1)
	p.Path(c, 1.2, at.Shift(-5.5, 5.5), at.Shift(5.5, -5.5))
}

// IconOverdraw is three squares that overlap.
func IconOverdraw(p Painter, at geom.Point, c theme.Color) {
	for step := range 3 {
		p.Fill(geom.Sized(at.Shift(float32(3*step-7), float32(3*step-7)), 8, 8), c.Alpha(0.55), 1.5)
	}
}

// IconGrid is two pairs of crossing lines.
func IconGrid(p Painter, at geom.Point, c theme.Color) {
	for _, offset := range []float32{-3, 2} {
		p.Fill(geom.Sized(at.Shift(offset, -7), 1, 14), c, 0)
		p.Fill(geom.Sized(at.Shift(-7, offset), 14, 1), c, 0)
	}
}

// IconReset is an arrow that turns back.
func IconReset(p Painter, at geom.Point, c theme.Color) {
	var arc []geom.Point
	for step := range 12 {
		sin, cos := math.Sincos(-2.3 + float64(step)*0.45)
		arc = append(arc, at.Shift(4.5*float32(cos), 4.5*float32(sin)))
	}
	p.Path(c, 1.3, arc...)
	p.Triangle(at.Shift(-5.5, -6), at.Shift(-0.5, -1), at.Shift(-5.5, -1), c)
}

// Diamond fills a diamond, which stands for an animation key.
func (p Painter) Diamond(at geom.Point, radius float32, c theme.Color) {
	// The halves overlap, or antialiasing would leave a seam.
	top, right, bottom, left := at.Shift(0, -radius), at.Shift(radius, 0), at.Shift(0, radius), at.Shift(-radius, 0)
	p.Triangle(left, top, right, c)
	p.Triangle(right, bottom, left, c)
	p.Fill(geom.Rect{Min: at.Shift(1-radius, -1), Max: at.Shift(radius-1, 1)}, c, 0)
}

// HollowDiamond outlines a diamond.
func (p Painter) HollowDiamond(at geom.Point, radius float32, c theme.Color) {
	p.Path(c, 1.3, at.Shift(0, -radius), at.Shift(radius, 0), at.Shift(0, radius), at.Shift(-radius, 0), at.Shift(0, -radius))
}
