package ui

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
)

// ramps is the state of the curve, gradient and colour editors.
type ramps struct {
	selected  map[string]int // the chosen key of each curve or gradient
	low, high float64        // a curve's range, held while a key is dragged
	picked    [4]float32     // the colour in the open picker
}

// plot maps a curve onto an area.
type plot struct {
	area      geom.Rect
	low, high float64
}

func plotOf(area geom.Rect, keys ramp.Keys) plot {
	low, high := keys.Range()
	return plot{area, low, high}
}

func (pl plot) point(x, y float64) geom.Point {
	share := min(max((y-pl.low)/(pl.high-pl.low), -1), 2)
	return geom.Pt(pl.area.Min.X+float32(x)*pl.area.Width(), pl.area.Max.Y-float32(share)*pl.area.Height())
}

func (pl plot) x(p geom.Point) float64 {
	return ramp.Round(float64((p.X-pl.area.Min.X)/pl.area.Width()), 0.01)
}

func (pl plot) y(p geom.Point) float64 {
	span := pl.high - pl.low
	y := pl.low + span*float64((pl.area.Max.Y-p.Y)/pl.area.Height())
	// The edges hold a key for a few pixels, so that it is easy to reach exactly 0 or 1.
	if edge := min(max(y, pl.low), pl.high); math.Abs(y-edge) < span/6 {
		y = edge
	}
	return ramp.Round(y, span/100)
}

func (pl plot) draw(p painter, keys effect.Value, interpolation string, thickness float32) {
	points := make([]geom.Point, max(int(pl.area.Width()/2), 2))
	for i := range points {
		x := float64(i) / float64(len(points)-1)
		points[i] = pl.point(x, nodes.SampleCurve(keys, interpolation, x))
	}
	p.path(familyColor("Values"), thickness, points...)
}

func interpolationOf(doc *effect.Document, box *graph.Box) string {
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
func (e *editor) editKeys(s slot, t touch, keys ramp.Keys, handles keyHandles) (ramp.Keys, int) {
	chosen, before := min(e.ramps.selected[s.key], len(keys)-1), keys.Value()
	near, reach := -1, float32(9)
	for i, key := range keys {
		if distance := handles.reach(handles.place(key), pointer()); t.hovered && distance < reach {
			near, reach = i, distance
		}
	}
	switch leftDown := imgui.IsMouseDown(leftButton); {
	case t.pressed && leftDown && near >= 0:
		chosen = near
	case t.pressed && leftDown:
		keys, chosen = keys.Insert(handles.created(pointer()))
	case t.pressed && near >= 0:
		keys = keys.Remove(near)
		chosen = min(chosen, len(keys)-1)
	case t.held && leftDown && imgui.IsMouseDragging(leftButton, 2):
		keys = keys.Set(chosen, handles.moved(keys[chosen], pointer()))
	}
	if e.ramps.selected == nil {
		e.ramps.selected = map[string]int{}
	}
	e.ramps.selected[s.key] = chosen
	if after := keys.Value(); !after.Equal(before) {
		s.set(after)
	}
	return keys, chosen
}

const keyHelp = "Click to add a key, right-click to remove one."

func (e *editor) curveControl(col *column, s slot, keys ramp.Keys) {
	col.take(2)
	area, p := col.take(150), paint()
	t, pl := senseButtons("curve", area, anyButton), plotOf(area.Inset(12, 12), keys)
	if t.held && !t.pressed {
		pl.low, pl.high = e.ramps.low, e.ramps.high
	} else if t.pressed {
		e.ramps.low, e.ramps.high = pl.low, pl.high
	}
	at := func(to geom.Point) ramp.Key { return ramp.Key{X: pl.x(to), Y: []float64{pl.y(to)}} }
	keys, chosen := e.editKeys(s, t, keys, keyHandles{
		place: func(key ramp.Key) geom.Point { return pl.point(key.X, key.Y[0]) },
		reach: geom.Point.Distance, created: at,
		moved: func(_ ramp.Key, to geom.Point) ramp.Key { return at(to) },
	})

	p.fill(area, colorWell, rounding)
	for i := range 5 {
		corner := pl.area.Min.Add(pl.area.Size().Scale(float32(i) / 4)).Round()
		p.fill(geom.Sized(geom.Pt(corner.X, pl.area.Min.Y), 1, pl.area.Height()), colorNode, 0)
		p.fill(geom.Sized(geom.Pt(pl.area.Min.X, corner.Y), pl.area.Width(), 1), colorNode, 0)
	}
	withFont(e.fonts.regular[smallText], func() {
		top, _ := pl.area.Inset(8, 2).CutTop(smallText)
		bottom, _ := pl.area.Inset(8, 2).CutBottom(smallText)
		p.text(top, alignLeft, colorTextFaint, formatNumber(pl.high))
		p.text(bottom, alignLeft, colorTextFaint, formatNumber(pl.low))
	})
	p.clipped(area, func() {
		pl.draw(p, keys.Value(), interpolationOf(e.session.Graph(), s.box), 2)
		for i, key := range keys {
			if i == chosen {
				p.disc(pl.point(key.X, key.Y[0]), 7, colorAccent)
			}
			p.disc(pl.point(key.X, key.Y[0]), 4, colorText)
		}
	})
	value := e.keyFields(col, s, keys, chosen, "value")
	e.fields.number(s.key+"value", value, keys[chosen].Y[0], unbounded(), func(n float64) {
		s.set(keys.Set(chosen, ramp.Key{X: keys[chosen].X, Y: []float64{n}}).Value())
	})
}

// keyFields shows the chosen key's position, and returns the room for its value.
func (e *editor) keyFields(col *column, s slot, keys ramp.Keys, chosen int, valueLabel string) geom.Rect {
	col.take(4)
	e.note(col, keyHelp, colorTextFaint)
	col.take(4)
	position, corner := e.labelled(col, "Key position", "Where the chosen key lies, from 0 to 1", colorTextSoft)
	e.fields.number(s.key+"position", position, keys[chosen].X, scale{max: 1, slider: [2]float64{0, 1}}, func(x float64) {
		s.set(keys.Set(chosen, ramp.Key{X: x, Y: keys[chosen].Y}).Value())
	})
	if len(keys) > 1 && e.iconButton("Remove this key", corner, iconCross, colorTextFaint) {
		s.set(keys.Remove(chosen).Value())
	}
	col.take(rowSpacing)
	value, _ := e.labelled(col, "Key "+valueLabel, "", colorTextSoft)
	return value
}

// gradient draws colours opaque above, and with their alpha below. It goes in steps, since they blend in linear light.
func (p painter) gradient(area geom.Rect, keys ramp.Keys) {
	half := float32(int(area.Height() / 2))
	_, lower := area.CutTop(half)
	p.checkers(lower)
	steps := max(int(area.Width()/4), 1)
	for i, cell := range cells(area, steps, 0) {
		from, to := shown(keys.At(float64(i)/float64(steps))), shown(keys.At(float64(i+1)/float64(steps)))
		top, bottom := cell.CutTop(half)
		p.blend(top, from|0xff, to|0xff)
		p.blend(bottom, from, to)
	}
}

func (e *editor) gradientControl(col *column, s slot, keys ramp.Keys) {
	const barHeight, handleHeight = 34, 20
	col.take(2)
	area, p := col.take(barHeight+handleHeight), paint()
	bar, _ := area.Inset(7, 0).CutTop(barHeight)
	pl := plot{bar, 0, 1}
	keys, chosen := e.editKeys(s, senseButtons("gradient", area, anyButton), keys, keyHandles{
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

	p.gradient(bar, keys)
	handle := func(key ramp.Key, rim color) {
		tip := pl.point(key.X, 0).Round()
		body := geom.Sized(tip.Shift(-7, 5), 14, 14)
		p.triangle(tip, tip.Shift(5, 6), tip.Shift(-5, 6), rim)
		p.fill(body, rim, 3)
		p.fill(body.Inset(2, 2), shown(key.Y)|0xff, 2)
	}
	for _, key := range keys {
		handle(key, colorTextFaint)
	}
	handle(keys[chosen], colorAccent)
	e.colorControl(s.key, e.keyFields(col, s, keys, chosen, "color"), keys[chosen].Y, func(linear []float64) {
		s.set(keys.Set(chosen, ramp.Key{X: keys[chosen].X, Y: linear}).Value())
	})
}
