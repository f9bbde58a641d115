package ui

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

func (e *editor) framingCommands() []widget.Command {
	return []widget.Command{
		{Name: "Frame selection", Keys: []widget.Chord{widget.Plain(glfw.KeyF)}, Run: e.frameSelection},
		{Name: "Frame all nodes", Keys: []widget.Chord{widget.Ctrl(glfw.KeyF)}, Run: e.frameAll},
		{Name: "Actual size", Keys: []widget.Chord{widget.Plain(glfw.KeyZ)}, Run: func() { e.glideTo(geom.Between(e.graphSpot(), e.graphSpot())) }},
		{Name: "Minimap", Run: func() { e.layout.noMinimap = !e.layout.noMinimap }, Checked: func() bool { return !e.layout.noMinimap }},
	}
}

func (e *editor) tidyCommands() []widget.Command {
	return []widget.Command{
		{Name: "Arrange nodes", Keys: []widget.Chord{widget.Ctrl(glfw.KeyL)}, Run: func() { e.beginGlide(); e.model.Canvas.Arrange() }},
		{Name: "Add a comment frame", Keys: []widget.Chord{widget.Ctrl(glfw.KeyJ)}, Run: e.addFrame},
	}
}

// glide is the picture catching up with the view, which itself changes at once.
type glide struct {
	from  graph.View
	since time.Time
}

// beginGlide eases the change that is about to be made to the view.
func (e *editor) beginGlide() { e.graph.glide, e.graph.steered = glide{e.shownView(), e.ui.Now}, true }

func (e *editor) shownView() graph.View {
	const duration = 160 * time.Millisecond
	left := 1 - float32(e.ui.Now.Sub(e.graph.glide.since))/float32(duration)
	if left <= 0 || e.graph.glide.since.IsZero() {
		return e.model.Canvas.View
	}
	e.ui.RedrawBy(e.ui.Now.Add(8 * time.Millisecond))
	return e.graph.glide.from.Toward(e.model.Canvas.View, 1-left*left*left)
}

func (e *editor) glideTo(bounds geom.Rect) {
	e.beginGlide()
	e.model.Canvas.View.Show(bounds)
	e.ui.RedrawBy(e.ui.Now)
}

func (e *editor) frameAll() { e.glideTo(e.model.Canvas.Model().Extent()) }

func (e *editor) frameSelection() {
	if bounds, ok := graph.Bounds(e.model.Canvas.Selection()); ok {
		e.glideTo(bounds)
	} else if frame := e.model.Canvas.SelectedFrame(); frame != nil {
		e.glideTo(frame.Rect)
	} else {
		e.frameAll()
	}
}

// graphSpot returns the point of the canvas under the pointer, or in the middle if the pointer is elsewhere.
func (e *editor) graphSpot() geom.Point {
	view := &e.model.Canvas.View
	if view.Area.Contains(widget.Pointer()) {
		return view.ToCanvas(widget.Pointer())
	}
	return view.Visible().Center()
}

func (e *editor) scrollGraph() {
	g := &e.graph
	sideways, wheel := imgui.CurrentIO().MouseWheel()
	if sideways != 0 {
		e.beginGlide()
		e.model.Canvas.View.Pan(geom.Pt(40*sideways, 0))
	}
	g.wheel += wheel
	if steps := int(g.wheel); steps != 0 {
		g.wheel -= float32(steps)
		e.beginGlide()
		e.model.Canvas.View.ZoomAt(widget.Pointer(), steps)
	}
}

// panAtEdge follows a drag that has left the panel, faster the further out it is.
func (e *editor) panAtEdge() {
	const pixelsASecond, farthest = 12, 80 // for each pixel outside
	g, area, at := &e.graph, e.model.Canvas.View.Area, widget.Pointer()
	elapsed := float32(min(e.ui.Now.Sub(g.edgePanned), time.Second/30).Seconds())
	if g.edgePanned = e.ui.Now; area.Contains(at) {
		return
	}
	beyond := func(n, low, high float32) float32 { return min(max(min(max(n, low), high)-n, -farthest), farthest) }
	e.model.Canvas.View.Pan(geom.Pt(beyond(at.X, area.Min.X, area.Max.X), beyond(at.Y, area.Min.Y, area.Max.Y)).Scale(pixelsASecond * elapsed))
	e.ui.RedrawBy(e.ui.Now.Add(8 * time.Millisecond))
}

// minimapInput moves the view to where the map is pressed. It returns the map if that is to be shown.
func (e *editor) minimapInput() *graph.Minimap {
	minimap, useful := e.model.Canvas.Minimap()
	if e.layout.noMinimap || !useful && !e.graph.mapping {
		return nil
	}
	t := widget.Sense("minimap", minimap.Area)
	if t.Pressed {
		e.beginGlide()
	}
	if e.graph.mapping = t.Held; t.Held {
		area, at := minimap.Area, widget.Pointer()
		e.model.Canvas.View.CenterOn(minimap.ToCanvas(geom.Pt(min(max(at.X, area.Min.X), area.Max.X), min(max(at.Y, area.Min.Y), area.Max.Y))))
	}
	return &minimap
}

func (g *graphPainter) minimap(m *graph.Minimap) {
	shown := g.e.model.Canvas.Model()
	g.Fill(m.Area, theme.Shadow.Alpha(0.92), 5)
	g.Clipped(m.Area.Inset(2, 2), func() {
		for _, frame := range shown.Frames {
			g.Fill(m.ToScreen(frame.Rect), frameColor(frame.Color).Alpha(0.22), 0)
		}
		for _, box := range shown.Boxes {
			c := theme.FamilyColor(box.Type.Family).Mix(theme.Node, 0.35)
			if faults := g.faults[box.ID]; len(faults) > 0 {
				c = model.SeverityColor(faults)
			} else if g.e.model.Canvas.IsSelected(box.ID) {
				c = theme.White
			}
			g.Fill(m.ToScreen(box.Rect), c, 0)
		}
		seen := m.ToScreen(g.view.Visible())
		seen.Min, seen.Max = seen.Min.Round(), seen.Max.Round()
		g.Fill(seen, theme.White.Alpha(0.07), 0)
		g.Outline(seen, theme.Text.Alpha(0.7), 0, 1)
	})
	g.Outline(m.Area, theme.Line, 5, 1)
}
