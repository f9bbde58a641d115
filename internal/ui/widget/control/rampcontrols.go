package control

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/nodes"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// ramps is the state of the curve, gradient and colour editors.
type ramps struct {
	selected  map[string]int // the chosen key of each curve or gradient
	low, high float64        // a curve's range, held while a key is dragged
	picked    [4]float32     // the colour in the open picker
}

// Plot maps a curve onto an area.
type Plot struct {
	area      geom.Rect
	low, high float64
}

// PlotOf fits a curve's range to an area.
func PlotOf(area geom.Rect, keys ramp.Keys) Plot {
	low, high := keys.Range()
	return Plot{area, low, high}
}

func (pl Plot) point(x, y float64) geom.Point {
	share := min(max((y-pl.low)/(pl.high-pl.low), -1), 2)
	return geom.Pt(pl.area.Min.X+float32(x)*pl.area.Width(), pl.area.Max.Y-float32(share)*pl.area.Height())
}

func (pl Plot) x(p geom.Point) float64 {
	return ramp.Round(float64((p.X-pl.area.Min.X)/pl.area.Width()), 0.01)
}

func (pl Plot) y(p geom.Point) float64 {
	span := pl.high - pl.low
	y := pl.low + span*float64((pl.area.Max.Y-p.Y)/pl.area.Height())
	// The edges hold a key for a few pixels, so that it is easy to reach exactly 0 or 1.
	if edge := min(max(y, pl.low), pl.high); math.Abs(y-edge) < span/6 {
		y = edge
	}
	return ramp.Round(y, span/100)
}

// Draw draws a curve as a line.
func (pl Plot) Draw(p widget.Painter, keys effect.Value, interpolation string, thickness float32) {
	points := make([]geom.Point, max(int(pl.area.Width()/2), 2))
	for i := range points {
		x := float64(i) / float64(len(points)-1)
		points[i] = pl.point(x, nodes.SampleCurve(keys, interpolation, x))
	}
	p.Path(theme.CategoryColor("Values"), thickness, points...)
}

// InterpolationOf returns how a node's curve runs between its keys.
func InterpolationOf(doc *effect.Document, box *graph.Box) string {
	if node := doc.Nodes[box.ID]; node != nil && node.Inputs["interpolation"].Kind == effect.Text {
		return node.Inputs["interpolation"].Text
	}
	if input := box.Type.Input("interpolation"); input != nil {
		return input.Default.Text
	}
	return "linear"
}

// keyHandles says how the keys of one editor lie on the screen.
type keyHandles struct {
	place   func(ramp.Key) geom.Point
	reach   func(handle, pointer geom.Point) float32
	created func(at geom.Point) ramp.Key
	moved   func(key ramp.Key, to geom.Point) ramp.Key
}

// editKeys lets a click choose or add a key, a drag move it and a right click remove it.
// It returns the keys as they now are, and the chosen one.
func (cs *Set) editKeys(s Slot, t widget.Touch, keys ramp.Keys, handles keyHandles) (ramp.Keys, int) {
	chosen, before := min(cs.ramps.selected[s.Key], len(keys)-1), keys.Value()
	near, reach := -1, float32(9)
	for i, key := range keys {
		if distance := handles.reach(handles.place(key), widget.Pointer()); t.Hovered && distance < reach {
			near, reach = i, distance
		}
	}
	switch leftDown := imgui.IsMouseDown(widget.LeftButton); {
	case t.Pressed && leftDown && near >= 0:
		chosen = near
	case t.Pressed && leftDown:
		keys, chosen = keys.Insert(handles.created(widget.Pointer()))
	case t.Pressed && near >= 0:
		keys = keys.Remove(near)
		chosen = min(chosen, len(keys)-1)
	case t.Held && leftDown && imgui.IsMouseDragging(widget.LeftButton, 2):
		keys = keys.Set(chosen, handles.moved(keys[chosen], widget.Pointer()))
	}
	if cs.ramps.selected == nil {
		cs.ramps.selected = map[string]int{}
	}
	cs.ramps.selected[s.Key] = chosen
	if after := keys.Value(); !after.Equal(before) {
		s.Set(after)
	}
	return keys, chosen
}

const keyHelp = "Click to add a key, right-click to remove one."

func (cs *Set) curveControl(col *widget.Column, s Slot, keys ramp.Keys) {
	col.Take(2)
	area, p := col.Take(150), cs.ui.Paint()
	t, pl := widget.SenseButtons("curve", area, widget.AnyButton), PlotOf(area.Inset(12, 12), keys)
	if t.Held && !t.Pressed {
		pl.low, pl.high = cs.ramps.low, cs.ramps.high
	} else if t.Pressed {
		cs.ramps.low, cs.ramps.high = pl.low, pl.high
	}
	at := func(to geom.Point) ramp.Key { return ramp.Key{X: pl.x(to), Y: []float64{pl.y(to)}} }
	keys, chosen := cs.editKeys(s, t, keys, keyHandles{
		place: func(key ramp.Key) geom.Point { return pl.point(key.X, key.Y[0]) },
		reach: geom.Point.Distance, created: at,
		moved: func(_ ramp.Key, to geom.Point) ramp.Key { return at(to) },
	})

	p.Fill(area, theme.Well, theme.Rounding)
	for i := range 5 {
		corner := pl.area.Min.Add(pl.area.Size().Scale(float32(i) / 4)).Round()
		p.Fill(geom.Sized(geom.Pt(corner.X, pl.area.Min.Y), 1, pl.area.Height()), theme.Node, 0)
		p.Fill(geom.Sized(geom.Pt(pl.area.Min.X, corner.Y), pl.area.Width(), 1), theme.Node, 0)
	}
	cs.ui.WithRegular(theme.SmallText, func() {
		top, _ := pl.area.Inset(8, 2).CutTop(theme.SmallText)
		bottom, _ := pl.area.Inset(8, 2).CutBottom(theme.SmallText)
		p.Text(top, widget.AlignLeft, theme.TextFaint, format.Number(pl.high))
		p.Text(bottom, widget.AlignLeft, theme.TextFaint, format.Number(pl.low))
	})
	p.Clipped(area, func() {
		pl.Draw(p, keys.Value(), InterpolationOf(cs.model.Session.Graph(), s.Box), 2)
		for i, key := range keys {
			if i == chosen {
				p.Disc(pl.point(key.X, key.Y[0]), 7, theme.Accent)
			}
			p.Disc(pl.point(key.X, key.Y[0]), 4, theme.Text)
		}
	})
	value := cs.keyFields(col, s, keys, chosen, "value")
	cs.ui.Fields.Number(s.Key+"value", value, keys[chosen].Y[0], widget.Unbounded(), func(n float64) {
		s.Set(keys.Set(chosen, ramp.Key{X: keys[chosen].X, Y: []float64{n}}).Value())
	})
}

// keyFields shows the chosen key's position, and returns the room for its value.
func (cs *Set) keyFields(col *widget.Column, s Slot, keys ramp.Keys, chosen int, valueLabel string) geom.Rect {
	col.Take(4)
	cs.ui.Note(col, keyHelp, theme.TextFaint)
	col.Take(4)
	position, corner := cs.Labelled(col, "Key position", "Where the chosen key lies, from 0 to 1", theme.TextSoft)
	cs.ui.Fields.Number(s.Key+"position", position, keys[chosen].X, widget.Scale{Max: 1, Slider: [2]float64{0, 1}}, func(x float64) {
		s.Set(keys.Set(chosen, ramp.Key{X: x, Y: keys[chosen].Y}).Value())
	})
	if len(keys) > 1 && cs.ui.IconButton("Remove this key", corner, widget.IconCross, theme.TextFaint) {
		s.Set(keys.Remove(chosen).Value())
	}
	col.Take(RowSpacing)
	value, _ := cs.Labelled(col, "Key "+valueLabel, "", theme.TextSoft)
	return value
}

// PaintGradient draws colours opaque above, and with their alpha below. It goes in steps, since they blend in linear light.
func PaintGradient(p widget.Painter, area geom.Rect, keys ramp.Keys) {
	half := float32(int(area.Height() / 2))
	_, lower := area.CutTop(half)
	p.Checkers(lower)
	steps := max(int(area.Width()/4), 1)
	for i, cell := range widget.Cells(area, steps, 0) {
		from, to := theme.FromLinear(keys.At(float64(i)/float64(steps))), theme.FromLinear(keys.At(float64(i+1)/float64(steps)))
		top, bottom := cell.CutTop(half)
		p.Blend(top, from|0xff, to|0xff)
		p.Blend(bottom, from, to)
	}
}

func (cs *Set) gradientControl(col *widget.Column, s Slot, keys ramp.Keys) {
	const barHeight, handleHeight = 34, 20
	col.Take(2)
	area, p := col.Take(barHeight+handleHeight), cs.ui.Paint()
	bar, _ := area.Inset(7, 0).CutTop(barHeight)
	pl := Plot{bar, 0, 1}
	keys, chosen := cs.editKeys(s, widget.SenseButtons("gradient", area, widget.AnyButton), keys, keyHandles{
		place: func(key ramp.Key) geom.Point { return pl.point(key.X, 0) },
		reach: func(handle, pointer geom.Point) float32 { return max(handle.X-pointer.X, pointer.X-handle.X) },
		created: func(at geom.Point) ramp.Key {
			key := ramp.Key{X: pl.x(at)}
			for _, channel := range keys.At(key.X) {
				key.Y = append(key.Y, ramp.Round(channel, 1e-4))
			}
			return key
		},
		moved: func(key ramp.Key, to geom.Point) ramp.Key { return ramp.Key{X: pl.x(to), Y: key.Y} },
	})

	PaintGradient(p, bar, keys)
	handle := func(key ramp.Key, rim theme.Color) {
		tip := pl.point(key.X, 0).Round()
		body := geom.Sized(tip.Shift(-7, 5), 14, 14)
		p.Triangle(tip, tip.Shift(5, 6), tip.Shift(-5, 6), rim)
		p.Fill(body, rim, 3)
		p.Fill(body.Inset(2, 2), theme.FromLinear(key.Y)|0xff, 2)
	}
	for _, key := range keys {
		handle(key, theme.TextFaint)
	}
	handle(keys[chosen], theme.Accent)
	cs.colorControl(s.Key, cs.keyFields(col, s, keys, chosen, "color"), keys[chosen].Y, func(linear []float64) {
		s.Set(keys.Set(chosen, ramp.Key{X: keys[chosen].X, Y: linear}).Value())
	})
}
