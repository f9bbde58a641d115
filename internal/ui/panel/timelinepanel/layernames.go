package timelinepanel

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/layers"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// switchWidth is that of a row's mute and solo buttons.
const switchWidth = 20

// layerNames is the column beside the bars, with each row's name, mute and solo.
type layerNames struct {
	*timeScale
	list *layerList
	host Host

	renaming bool // a name has been double-clicked, and the button is still down
}

// show takes the whole sidebar, since it also labels the lanes above the layers.
func (n *layerNames) show(a Areas) {
	p := n.ui.Paint()
	col := widget.Column{Rest: geom.Sized(geom.Pt(a.Names.Min.X+8, a.Lanes.Min.Y+cacheLaneHeight), a.Names.Width()-16, 0)}
	p.Text(col.Take(keyLaneHeight), widget.AlignRight, theme.TextFaint, "Keys")
	p.Text(col.Take(countLaneHeight), widget.AlignRight, theme.TextFaint, "Particles")

	area := a.Names
	p.Fill(area, theme.Well, theme.Rounding)
	n.list.wheel(area)
	if n.list.height() > float64(area.Height()) {
		var track geom.Rect
		track, area = area.CutRight(theme.ScrollbarWidth)
		n.ui.Scrollbar("layers", track, &n.list.scroll, float64(area.Height()), n.list.height())
	}
	n.list.scrollBy(0, area)
	t := widget.Sense("layer names", area)
	p.Clipped(area, func() {
		first, end := n.list.inView(area)
		for i := first; i < end; i++ {
			lane := n.list.lanes[i]
			if i != first && i != lane.first {
				continue
			}
			whole := n.list.place(area, lane.first).Union(n.list.place(area, lane.first+max(len(lane.row.Bars), 1)-1))
			touch := t
			if !t.Hovered || !whole.Contains(widget.Pointer()) {
				touch = widget.Touch{}
			}
			// The name of a tall row stays in view as long as any of the row does.
			top := min(max(whole.Min.Y, area.Min.Y), whole.Max.Y-barLaneHeight)
			p.Fill(whole, touch.Shade(n.ground(lane)), 0)
			n.row(lane.row, geom.Sized(geom.Pt(area.Min.X, top), area.Width(), barLaneHeight), touch)
		}
	})
}

func (n *layerNames) ground(lane barLane) theme.Color {
	switch {
	case n.model.Canvas.IsSelected(lane.row.Node):
		return theme.Selection.Mix(theme.Well, 0.25)
	case lane.odd:
		return theme.Well.Mix(theme.Panel, 0.6)
	}
	return theme.Well
}

func (n *layerNames) row(row *layers.Row, line geom.Rect, t widget.Touch) {
	ink, name, node := theme.Text, n.list.sheet.Name(row), n.model.Session.Graph().Nodes[row.Node]
	if row.Silent || node == nil {
		ink = theme.TextFaint
	}
	solo, rest := line.Inset(3, 0).CutRight(switchWidth)
	mute, label := rest.CutRight(switchWidth)
	shown := name
	if name != row.Node { // of a path through groups, the end says most
		shown = n.ui.Tail(name, label.Width()-10)
	}
	n.ui.Paint().Text(label.Inset(5, 0), widget.AlignLeft, ink, shown)
	if node == nil {
		if t.Hovered {
			n.ui.Tooltip(name + " lies outside this group. Press U to leave.")
		}
		return
	}
	subject := row.Node
	if name != row.Node {
		subject = "the group " + row.Node
	}
	if n.toggle("M", mute, t, node.Muted, theme.TextSoft, "Mute "+subject) {
		n.model.Session.History.Do(effect.SetMuted(!node.Muted, row.Node))
	}
	if n.toggle("S", solo, t, node.Solo, theme.Warning, "Solo "+subject) {
		n.model.Session.History.Do(effect.SetSolo(!node.Solo, row.Node))
	}
	if !t.Hovered || mute.Union(solo).Contains(widget.Pointer()) {
		return
	}
	n.ui.Tooltip(name + "\nClick to show its nodes, with Shift to add them\nDouble-click to rename " + subject)
	if t.Pressed {
		n.renaming = imgui.IsMouseDoubleClicked(widget.LeftButton)
		n.choose(row)
	}
	if t.Clicked && n.renaming {
		n.host.Rename(row.Node)
	}
}

// choose selects a row's nodes and frames them. Shift adds them, or takes them out again.
func (n *layerNames) choose(row *layers.Row) {
	ids := n.list.sheet.NodesOf(row)
	switch before := n.selection(); {
	case !n.ui.Input.Holding(glfw.ModShift | glfw.ModControl):
	case n.model.Canvas.IsSelected(row.Node):
		ids = slices.DeleteFunc(before, func(id string) bool { return slices.Contains(ids, id) })
	default:
		ids = append(ids, before...)
	}
	n.model.Canvas.Select(ids...)
	n.host.FrameSelection()
}

// toggle draws a lettered switch, and reports whether it was pressed.
func (n *layerNames) toggle(letter string, area geom.Rect, t widget.Touch, on bool, lit theme.Color, help string) bool {
	p, hovered := n.ui.Paint(), t.Hovered && area.Contains(widget.Pointer())
	face, ink := theme.Field.Alpha(0.7), theme.TextFaint
	switch {
	case on:
		face, ink = lit, theme.Shadow
	case hovered:
		face, ink = theme.FieldHot, theme.Text
	}
	p.Fill(area.Inset(1, 2), face, 3)
	p.Text(area, widget.AlignCenter, ink, letter)
	if hovered {
		n.ui.Tooltip(help)
	}
	return hovered && t.Pressed
}

// selection returns the ids of the nodes that are selected in the graph.
func (ts *timeScale) selection() (ids []string) {
	for _, box := range ts.model.Canvas.Selection() {
		ids = append(ids, box.ID)
	}
	return ids
}
