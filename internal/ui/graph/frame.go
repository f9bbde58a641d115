package graph

import (
	"cmp"
	"math"
	"slices"

	"mote/internal/effect"
	"mote/internal/ui/geom"
)

const (
	frameTitleHeight = 34
	framePadding     = 18
	smallestFrame    = 80
)

// Frame is a comment frame on the canvas. It holds whatever lies inside it.
type Frame struct {
	Index        int // in the document
	Title, Color string
	Rect         geom.Rect
}

// Sides names some edges of a frame: -1 is the left or top, 1 the right or bottom, and 0 neither.
type Sides struct{ X, Y int }

// framesOf returns the frames from back to front, so that a small one shows inside a large one.
func framesOf(doc *effect.Document) []*Frame {
	frames := make([]*Frame, len(doc.Frames))
	for i, f := range doc.Frames {
		frames[i] = &Frame{i, f.Title, f.Color, rectOf(f)}
	}
	area := func(f *Frame) float32 { return f.Rect.Width() * f.Rect.Height() }
	slices.SortStableFunc(frames, func(a, b *Frame) int { return cmp.Compare(area(b), area(a)) })
	return frames
}

func rectOf(f effect.Frame) geom.Rect {
	return geom.Sized(geom.Pt(float32(f.At[0]), float32(f.At[1])), float32(f.Size[0]), float32(f.Size[1]))
}

// TitleBar returns the strip by which a frame is dragged. Far out it grows upwards, to stay readable.
func (f *Frame) TitleBar(zoom float32) geom.Rect {
	const leastPixels = 18
	bar, _ := f.Rect.CutTop(frameTitleHeight - 6)
	bar.Min.Y = min(bar.Min.Y, bar.Max.Y-leastPixels/zoom)
	return bar
}

// TitleLimit returns how far to the right a frame's title may run before it meets that of another.
func (f *Frame) TitleLimit(frames []*Frame, zoom float32) float32 {
	bar, limit := f.TitleBar(zoom), float32(math.MaxFloat32)
	for _, other := range frames {
		if next := other.TitleBar(zoom); next.Min.X > bar.Min.X && next.Min.Y < bar.Max.Y && next.Max.Y > bar.Min.Y {
			limit = min(limit, next.Min.X)
		}
	}
	return limit
}

// holds goes by the header, so that a node does not leave its frame by growing.
func (f *Frame) holds(box *Box) bool { return f.Rect.Contains(box.header().Center()) }

func (f *Frame) encloses(other *Frame) bool { return f.Rect.Union(other.Rect) == f.Rect }

// frameGrip finds a frame by its edge or title. Its inside is canvas like any other.
func (m *Model) frameGrip(p geom.Point, zoom float32) (*Frame, Sides) {
	reach := 5 / zoom
	side := func(n, low, high float32) int {
		switch {
		case n < low+reach/2:
			return -1
		case n > high-reach*1.5:
			return 1
		}
		return 0
	}
	for _, f := range slices.Backward(m.Frames) {
		bar := f.TitleBar(zoom)
		if whole := f.Rect.Union(bar); whole.Inset(-reach, -reach).Contains(p) {
			sides := Sides{side(p.X, whole.Min.X, whole.Max.X), side(p.Y, whole.Min.Y, whole.Max.Y)}
			if sides != (Sides{}) || bar.Contains(p) {
				return f, sides
			}
		}
	}
	return nil, Sides{}
}

// SelectedFrame returns the selected frame, or nil.
func (c *Canvas) SelectedFrame() *Frame {
	for _, f := range c.Model().Frames {
		if f.Index == c.frame-1 {
			return f
		}
	}
	return nil
}

// SelectFrame selects just a frame.
func (c *Canvas) SelectFrame(f *Frame) {
	c.Select()
	c.frame = f.Index + 1
}

// Within returns the boxes that a frame holds.
func (m *Model) Within(f *Frame) []*Box {
	return slices.DeleteFunc(slices.Clone(m.Boxes), func(b *Box) bool { return !f.holds(b) })
}

func frameAround(bounds geom.Rect) geom.Rect {
	return geom.Rect{Min: bounds.Min.Shift(-framePadding, -frameTitleHeight-6), Max: bounds.Max.Shift(framePadding, framePadding)}
}

func placeFrame(f *effect.Frame, r geom.Rect) {
	corner, size := r.Min.Round(), r.Size().Round()
	f.At, f.Size = [2]float64{float64(corner.X), float64(corner.Y)}, [2]float64{float64(size.X), float64(size.Y)}
}

func (c *Canvas) placeFrames(rects map[int]geom.Rect) effect.Edit {
	frames := c.Model().writtenFrames(c.history.Document())
	for i, r := range rects {
		placeFrame(&frames[i], r)
	}
	return effect.SetFrames("Resize frame", frames)
}

// AddFrame puts a frame around the selection, or else at a point of the canvas, and selects it.
func (c *Canvas) AddFrame(at geom.Point) {
	frame, rect := effect.Frame{Title: "Comment"}, geom.Sized(at, 2*BoxWidth, BoxWidth)
	if bounds, ok := Bounds(c.Selection()); ok {
		rect = frameAround(bounds)
	}
	placeFrame(&frame, rect)
	frames := append(c.Model().writtenFrames(c.history.Document()), frame)
	c.history.Do(effect.Together("Add frame", c.pin(), effect.SetFrames("", frames)))
	c.SelectFrame(&Frame{Index: len(frames) - 1})
}

// ChangeFrame edits the frame at an index of the document, if it is still there.
func (c *Canvas) ChangeFrame(index int, label string, change func(*effect.Frame)) {
	if frames := slices.Clone(c.history.Document().Frames); index < len(frames) {
		change(&frames[index])
		c.history.Do(effect.SetFrames(label, frames))
	}
}

// FitFrame draws a frame close around its nodes.
func (c *Canvas) FitFrame(f *Frame) {
	if bounds, ok := Bounds(c.Model().Within(f)); ok {
		c.history.Do(effect.Together("Resize frame", c.pin(), c.placeFrames(map[int]geom.Rect{f.Index: frameAround(bounds)})))
	}
}

func (c *Canvas) pressFrame(f *Frame, sides Sides) {
	c.SelectFrame(f)
	g := &c.gesture
	g.kind, g.sides, g.frames = resizing, sides, map[int]geom.Rect{f.Index: f.Rect}
	if sides != (Sides{}) {
		return
	}
	g.kind, g.corners = moving, map[string]geom.Point{}
	for _, box := range c.Model().Within(f) {
		g.corners[box.ID] = box.Rect.Min
	}
	for _, other := range c.Model().Frames {
		if f.encloses(other) {
			g.frames[other.Index] = other.Rect
		}
	}
}

// filledFrames returns the frames whose nodes are all in a selection, and so move with it.
func (m *Model) filledFrames(selected map[string]bool) map[int]geom.Rect {
	rects, count := map[int]geom.Rect{}, 0
	for _, box := range m.Boxes {
		if selected[box.ID] {
			count++
		}
	}
	for _, f := range m.Frames {
		// A lone node must be free to leave its frame.
		if held := m.Within(f); len(held) > 0 && count > 1 && !slices.ContainsFunc(held, func(b *Box) bool { return !selected[b.ID] }) {
			rects[f.Index] = f.Rect
		}
	}
	return rects
}

// draggedFrames returns where the frames in hand now are, by index.
func (g *gesture) draggedFrames() map[int]geom.Rect {
	pull := func(low, high *float32, side int, by float32) {
		switch side {
		case -1:
			*low = min(*low+by, *high-smallestFrame)
		case 1:
			*high = max(*high+by, *low+smallestFrame)
		}
	}
	by, rects := g.now.Sub(g.start), map[int]geom.Rect{}
	for i, r := range g.frames {
		if g.kind == moving {
			r = shifted(r, by)
		}
		pull(&r.Min.X, &r.Max.X, g.sides.X, by.X)
		pull(&r.Min.Y, &r.Max.Y, g.sides.Y, by.Y)
		rects[i] = r
	}
	return rects
}

func shifted(r geom.Rect, by geom.Point) geom.Rect {
	return geom.Rect{Min: r.Min.Add(by), Max: r.Max.Add(by)}
}

// Extent returns the rectangle around every box and frame.
func (m *Model) Extent() geom.Rect {
	extent, found := Bounds(m.Boxes)
	for _, f := range m.Frames {
		if !found {
			extent, found = f.Rect, true
		}
		extent = extent.Union(f.Rect)
	}
	return extent
}
