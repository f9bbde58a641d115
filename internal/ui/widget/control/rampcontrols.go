package control

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/effect/edit/tangent"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/curveview"
)

// ramps is the state of the curve, gradient and colour editors.
type ramps struct {
	selected map[string]int  // the chosen key of each curve or gradient
	held     Plot            // a curve's range stays as it is during a drag
	turn     *curveview.Turn // the tangent that is being dragged
	spent    bool            // the press has done its work, or Escape has cancelled it
	picked   [4]float32      // the colour in the open picker
}

// Plot maps a curve onto an area.
type Plot struct {
	curveview.View
	low, high float64 // round bounds of its keys, which the curve itself may pass
}

// PlotOf fits a curve's range to an area.
func PlotOf(area geom.Rect, curve tangent.Curve) Plot {
	low, high := ramp.KeysOf(curve).Range()
	least, most := curve.Extent(0)
	return Plot{curveview.View{Area: area, Right: 1, Low: min(low, least), High: max(high, most)}, low, high}
}

func (pl Plot) x(p geom.Point) float64 {
	return ramp.Round(float64((p.X-pl.Area.Min.X)/pl.Area.Width()), 0.01)
}

func (pl Plot) y(p geom.Point) float64 {
	span := pl.high - pl.low
	y := pl.Low + (pl.High-pl.Low)*float64((pl.Area.Max.Y-p.Y)/pl.Area.Height())
	// The edges hold a key for a few pixels, so that it is easy to reach exactly 0 or 1.
	if edge := min(max(y, pl.low), pl.high); math.Abs(y-edge) < span/6 {
		y = edge
	}
	return ramp.Round(y, span/100)
}

// Draw draws a curve as a line.
func (pl Plot) Draw(p widget.Painter, curve tangent.Curve, thickness float32) {
	p.Path(theme.CategoryColor("Values"), thickness, pl.Lines(curve)[0]...)
}

// InterpolationOf returns how an input's curve or gradient runs after the keys that do not say. A node's own
// interpolation is not that of its size or colour over life. The box is nil for a value that is on no node.
func InterpolationOf(doc *effect.Document, box *graph.Box, input string) string {
	if box == nil || strings.HasSuffix(input, "_over_life") || box.Type.Input("interpolation") == nil {
		return effect.Interpolations[0]
	}
	name := box.Type.Input("interpolation").Default.Text
	if node := doc.Nodes[box.ID]; node != nil && node.Inputs["interpolation"].Kind == effect.Text {
		name = node.Inputs["interpolation"].Text
	}
	return effect.Interpolations[max(slices.Index(effect.Interpolations, name), 0)]
}

func (cs *Set) curveOf(s Slot, keys ramp.Keys) tangent.Curve {
	return keys.Tangents(InterpolationOf(cs.model.Session.Graph(), s.Box, s.Input.Name))
}

// senseRamp claims the pointer over a curve or a gradient. Escape cancels a drag.
func (cs *Set) senseRamp(id string, area geom.Rect) widget.Touch {
	t := widget.SenseButtons(id, area, widget.AnyButton)
	if t.Pressed || t.Released {
		cs.ramps.turn, cs.ramps.spent = nil, false
	}
	if t.Held && cs.ui.Input.Take(glfw.KeyEscape) {
		cs.model.Session.History.CancelGesture()
		cs.ramps.turn, cs.ramps.spent = nil, true
	}
	if t.Held && cs.ramps.spent {
		return widget.Touch{}
	}
	return t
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
	t, pl := cs.senseRamp("curve", area), PlotOf(area.Inset(12, 12), cs.curveOf(s, keys))
	if t.Held && !t.Pressed {
		pl = cs.ramps.held
	} else if t.Pressed {
		cs.ramps.held = pl
	}
	keys, hot := cs.turnTangents(s, t, pl, area, keys)
	if hot != nil {
		t = widget.Touch{}
	}
	at := func(to geom.Point) ramp.Key { return ramp.Key{X: pl.x(to), Y: []float64{pl.y(to)}} }
	keys, chosen := cs.editKeys(s, t, keys, keyHandles{
		place: func(key ramp.Key) geom.Point { return pl.Point(key.X, key.Y[0]) },
		reach: geom.Point.Distance, created: at,
		moved: func(_ ramp.Key, to geom.Point) ramp.Key { return at(to) },
	})

	p.Fill(area, theme.Well, theme.Rounding)
	grid := geom.Between(pl.Point(0, pl.high), pl.Point(1, pl.low))
	for i := range 5 {
		corner := grid.Min.Add(grid.Size().Scale(float32(i) / 4)).Round()
		p.Fill(geom.Sized(geom.Pt(corner.X, grid.Min.Y), 1, grid.Height()), theme.Node, 0)
		p.Fill(geom.Sized(geom.Pt(grid.Min.X, corner.Y), grid.Width(), 1), theme.Node, 0)
	}
	cs.ui.WithRegular(theme.SmallText, func() {
		top, _ := grid.Inset(8, 2).CutTop(theme.SmallText)
		bottom, _ := grid.Inset(8, 2).CutBottom(theme.SmallText)
		p.Text(top, widget.AlignLeft, theme.TextFaint, format.Number(pl.high))
		p.Text(bottom, widget.AlignLeft, theme.TextFaint, format.Number(pl.low))
	})
	curve := cs.curveOf(s, keys)
	p.Clipped(area, func() {
		for _, i := range curve.SegmentsAfter(chosen) { // what the buttons below apply to
			from, to := pl.Point(keys[i].X, 0).X, pl.Point(keys[i+1].X, 0).X
			p.Fill(geom.Between(geom.Pt(from, area.Min.Y), geom.Pt(to, area.Max.Y)), theme.Accent.Alpha(0.06), 0)
		}
		pl.Draw(p, curve, 2)
		for _, h := range pl.Handles(curve, chosen, 0, area) {
			h.Paint(p, hot != nil && *hot == h.Tangent)
		}
		for i, key := range keys {
			if i == chosen {
				p.Disc(pl.Point(key.X, key.Y[0]), 7, theme.Accent)
			}
			p.Disc(pl.Point(key.X, key.Y[0]), 4, theme.Text)
		}
	})
	value := cs.keyFields(col, s, keys, chosen, "value")
	cs.ui.Fields.Number(s.Key+"value", value, keys[chosen].Y[0], widget.Unbounded(), func(n float64) {
		s.Set(keys.Set(chosen, ramp.Key{X: keys[chosen].X, Y: []float64{n}}).Value())
	})
	cs.interpolationRow(col, s, curve, chosen)
	cs.easingRow(col, s, curve, chosen)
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
func PaintGradient(p widget.Painter, area geom.Rect, keys tangent.Curve) {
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
	pl := Plot{View: curveview.View{Area: bar, Right: 1, High: 1}}
	keys, chosen := cs.editKeys(s, cs.senseRamp("gradient", area), keys, keyHandles{
		place: func(key ramp.Key) geom.Point { return pl.Point(key.X, 0) },
		reach: func(handle, pointer geom.Point) float32 { return max(handle.X-pointer.X, pointer.X-handle.X) },
		created: func(at geom.Point) ramp.Key {
			key := ramp.Key{X: pl.x(at)}
			for _, channel := range cs.curveOf(s, keys).At(key.X) {
				key.Y = append(key.Y, ramp.Round(channel, 1e-4))
			}
			return key
		},
		moved: func(key ramp.Key, to geom.Point) ramp.Key { return ramp.Key{X: pl.x(to), Y: key.Y} },
	})

	PaintGradient(p, bar, cs.curveOf(s, keys))
	handle := func(key ramp.Key, rim theme.Color) {
		tip := pl.Point(key.X, 0).Round()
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
	cs.interpolationRow(col, s, cs.curveOf(s, keys), chosen)
}
