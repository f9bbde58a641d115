// Package geom has the points and rectangles that the editor lays itself out with. Y runs down.
package geom

import "math"

// Point is a place, an offset or a size.
type Point struct{ X, Y float32 }

// Pt returns a Point.
func Pt(x, y float32) Point { return Point{x, y} }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns p times a factor.
func (p Point) Scale(by float32) Point { return Point{p.X * by, p.Y * by} }

// Shift returns p moved by x and y.
func (p Point) Shift(x, y float32) Point { return Point{p.X + x, p.Y + y} }

// Round returns the nearest point with whole coordinates.
func (p Point) Round() Point {
	return Point{float32(math.Round(float64(p.X))), float32(math.Round(float64(p.Y)))}
}

// Distance returns how far q is from p.
func (p Point) Distance(q Point) float32 {
	return float32(math.Hypot(float64(p.X-q.X), float64(p.Y-q.Y)))
}

// DistanceToSegment returns how far p is from the nearest point between a and b.
func (p Point) DistanceToSegment(a, b Point) float32 {
	along, to := b.Sub(a), p.Sub(a)
	squared := along.X*along.X + along.Y*along.Y
	if squared == 0 {
		return p.Distance(a)
	}
	share := min(max((to.X*along.X+to.Y*along.Y)/squared, 0), 1)
	return p.Distance(a.Add(along.Scale(share)))
}

// Rect is the area from Min up to Max.
type Rect struct{ Min, Max Point }

// Sized returns the rectangle with a top left corner and a size.
func Sized(corner Point, width, height float32) Rect {
	return Rect{corner, corner.Shift(width, height)}
}

// Between returns the rectangle with any two opposite corners.
func Between(a, b Point) Rect { return Rect{a, a}.Union(Rect{b, b}) }

// Width returns the extent in x.
func (r Rect) Width() float32 { return r.Max.X - r.Min.X }

// Height returns the extent in y.
func (r Rect) Height() float32 { return r.Max.Y - r.Min.Y }

// Size returns the width and height.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// Center returns the middle.
func (r Rect) Center() Point { return r.Min.Add(r.Max).Scale(0.5) }

// Contains reports whether p is inside.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}

// Overlaps reports whether the two share any area.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X < s.Max.X && s.Min.X < r.Max.X && r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y
}

// Union returns the smallest rectangle that holds both.
func (r Rect) Union(s Rect) Rect {
	return Rect{Pt(min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)), Pt(max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y))}
}

// Inset moves the sides inwards; negative amounts move them outwards.
func (r Rect) Inset(x, y float32) Rect { return Rect{r.Min.Shift(x, y), r.Max.Shift(-x, -y)} }

// CutLeft returns a strip from the left side, and the rest.
func (r Rect) CutLeft(width float32) (strip, rest Rect) {
	x := r.Min.X + width
	return Rect{r.Min, Pt(x, r.Max.Y)}, Rect{Pt(x, r.Min.Y), r.Max}
}

// CutRight returns a strip from the right side, and the rest.
func (r Rect) CutRight(width float32) (strip, rest Rect) {
	rest, strip = r.CutLeft(r.Width() - width)
	return strip, rest
}

// CutTop returns a strip from the top, and the rest.
func (r Rect) CutTop(height float32) (strip, rest Rect) {
	y := r.Min.Y + height
	return Rect{r.Min, Pt(r.Max.X, y)}, Rect{Pt(r.Min.X, y), r.Max}
}

// CutBottom returns a strip from the bottom, and the rest.
func (r Rect) CutBottom(height float32) (strip, rest Rect) {
	rest, strip = r.CutTop(r.Height() - height)
	return strip, rest
}
